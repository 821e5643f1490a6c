#pragma once

#include "formats/format.h"

namespace tilestep {

/// A new project of one level.
[[nodiscard]] Result<Written> writeLdtkProject(const Level& level, OutputFiles& files);

/// See Format::writeBack.
[[nodiscard]] Result<Written> writeBackLdtk(const Level& level, const SourceFile& source, OutputFiles& files);

} // namespace tilestep
