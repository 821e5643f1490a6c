#pragma once

#include "formats/format.h"

namespace tilestep {

/// A new project of one level.
[[nodiscard]] Result<Written> writeLdtkProject(const Level& level, OutputFiles& files);

struct NewLdtkLevel {
    std::string name;
    Level level;
    Vec2 at; ///< in whole pixels
    int depth = 0;
};

/// A new project with a free layout. All of its levels have the layers that any of them needs.
[[nodiscard]] Result<Written> writeLdtkLevels(const std::vector<NewLdtkLevel>& levels, OutputFiles& files);

/// See Format::writeBack.
[[nodiscard]] Result<Written> writeBackLdtk(const Level& level, const SourceFile& source, OutputFiles& files);

} // namespace tilestep
