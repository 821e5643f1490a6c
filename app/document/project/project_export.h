#pragma once

#include "formats/format.h"

#include <tilestep/world/project.h>

namespace tilestep {

/// Whether a name ends in .tilestep, .world or .ldtk.
[[nodiscard]] bool namesWholeProject(const QString& path);

/// Writes every room as a level that stands alone, all or nothing, and returns sentences about what is lost.
///
/// `path` is a .tilestep, a Tiled .world or an LDtk project, or else an index of the rooms and their places. The rooms'
/// files go beside it, in `format` if that is given. They replace those that an earlier export listed there, and no
/// others; nor is any of `inputs` replaced.
[[nodiscard]] Result<std::vector<std::string>> exportProject(const Project& project, const QString& path,
                                                             InputFiles inputs, const Format* format = nullptr,
                                                             const Rules& rules = Rules::builtIn());

} // namespace tilestep
