#pragma once

#include "formats/format.h"
#include "tiled_text.h"

namespace tilestep {

/// Format::writeBack for a Tiled map in either syntax.
[[nodiscard]] Result<Written> writeBackTiledMap(const Level& level, const SourceFile& source, OutputFiles& files,
                                                TiledSyntax syntax);

/// Format::rewrite for a Tiled map in either syntax.
[[nodiscard]] Result<Rewritten> rewriteTiledMap(std::string bytes, const QString& path, OutputFiles& files,
                                                TiledSyntax syntax);

} // namespace tilestep
