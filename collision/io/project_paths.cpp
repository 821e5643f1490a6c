#include "project_paths.h"

namespace tilestep {

std::filesystem::path pathOfUtf8(std::string_view text)
{
    return std::u8string(text.begin(), text.end());
}

std::string pathSeenFrom(const std::string& path, const std::filesystem::path& folder, const std::string& file)
{
    if (path.empty() || !pathOfUtf8(path).is_relative())
        return path;
    const std::filesystem::path from = (folder / pathOfUtf8(file)).parent_path().lexically_normal();
    const std::u8string text =
        (folder / pathOfUtf8(path)).lexically_normal().lexically_proximate(from).generic_u8string();
    return {text.begin(), text.end()};
}

} // namespace tilestep
