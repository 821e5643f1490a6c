#pragma once

#include "import.h"

namespace tilestep {

/// Keeps in an imported level how it was read, so that it can be read again in the same way, even after a save.
void rememberImport(Level& level, const ReadOptions& options);

/// The options that rememberImport() kept.
[[nodiscard]] Result<ReadOptions> rememberedImport(const Origin& origin);

/// Carries over into a level that has been imported again what its file has no place for: how the hero moves, unless
/// its controller has changed, and the edges that are pits.
void keepPlaySettings(Level& fresh, const Level& old, const Rules& rules);

} // namespace tilestep
