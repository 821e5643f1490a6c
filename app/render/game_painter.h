#pragma once

#include "entity_painter.h"

#include <tilestep/analysis/recording/game_scene.h>

namespace tilestep {

/// `level` with the map that the game has in this frame. The art stays if it still fits.
[[nodiscard]] Level levelAsPlayed(Level level, const GameScene& game);

/// Whether paintGameBodies() shows this body, because a box would not be true to it.
[[nodiscard]] bool hasOwnOutline(const GameScene::Body& body);

/// Paints the bodies that have their own outlines, and those that the game has made since it began.
void paintGameBodies(OverlayPainter& overlay, const GameScene& game);

} // namespace tilestep
