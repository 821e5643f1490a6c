#pragma once

#include "formats/draft.h"

#include <QString>

namespace tilestep {

/// If a draft is a Tiled map that Tilestep wrote, takes its collision layer, its entities and its boundaries out of it
/// and returns them exactly as they were. Whatever was added in Tiled stays in the draft. `path` is the map's.
[[nodiscard]] Result<std::optional<Level>> takeOwnExport(Draft& draft, const QString& path, const Rules& rules);

} // namespace tilestep
