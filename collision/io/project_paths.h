#pragma once

#include <filesystem>
#include <string>

namespace tilestep {

[[nodiscard]] std::filesystem::path pathOfUtf8(std::string_view text);

/// What the level in `file` calls the file that its project, which is in `folder`, calls `path`.
[[nodiscard]] std::string pathSeenFrom(const std::string& path, const std::filesystem::path& folder,
                                       const std::string& file);

} // namespace tilestep
