#include "input_files.h"

#include "level_file.h"
#include "references.h"
#include "strings.h"

namespace tilestep {

void InputFiles::add(Kind kind, const QString& path)
{
    if (!path.isEmpty())
        m_files.emplace(kind, path);
}

void InputFiles::addNamedBy(const Level& level)
{
    add(Kind::Source, importedFrom(level));
    for (const QString& image : imagesOf(level))
        add(Kind::Image, fileOfImage(image));
}

void InputFiles::addNamedBy(const OpenedLevel& opened)
{
    for (const QString& path : opened.namedFiles)
        add(Kind::Named, path);
}

InputFiles InputFiles::without(Kind kind) const
{
    InputFiles others = *this;
    std::erase_if(others.m_files, [kind](const auto& file) { return file.first == kind; });
    return others;
}

Result<> InputFiles::allow(const QString& output) const
{
    constexpr std::array kRoles{"the level was imported from this file",
                                "this is the level's own file",
                                "the level uses this image",
                                "the imported map needs this file",
                                "a replay was read from this file",
                                "a recording was read from this file",
                                "this file is a part of the engine",
                                "this file is a part of the project"};
    const std::filesystem::path target = toPath(resolvedPath(output));
    std::error_code missing;
    if (!std::filesystem::exists(target, missing))
        return {};
    for (const auto& [kind, path] : m_files) {
        // As leadToSameFile(), which is too slow for each room of a large project against every other.
        if (std::filesystem::equivalent(target, toPath(path.contains("..") ? resolvedPath(path) : path), missing))
            return fileError(output, kRoles[static_cast<std::size_t>(kind)] + QString("; write under another name"));
    }
    return {};
}

} // namespace tilestep
