#pragma once

#include <tilestep/geometry/result.h>

#include <filesystem>
#include <functional>
#include <string_view>

namespace tilestep {

/// Judges a large file by its first mebibyte, so that one of the wrong kind is refused without being read whole.
using OpeningCheck = std::function<Result<>(const std::string& opening)>;

[[nodiscard]] Result<> opensAsJsonOrXml(const std::string& opening);

/// The bytes of a regular file within limits::kFileBytes.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path, const OpeningCheck& check = {});

/// Replaces a file in one step: after a full disk, a crash or a kill, it holds either all of the old bytes or all of
/// the new. A symbolic link is followed, and the file's permissions are kept.
[[nodiscard]] Result<> writeFile(const std::filesystem::path& path, std::string_view bytes);

/// `error`, naming the file that it is about.
[[nodiscard]] Error inFile(const std::filesystem::path& path, Error error);

} // namespace tilestep
