#pragma once

#include "document/image_store.h"

#include <QRectF>

class QPainter;

namespace tilestep {

/// What a test asks, in words, such as "not 3 ladder".
[[nodiscard]] QString labelOfTest(const TileMap& map, const CellTest& test);

/// An id's or a set's colour, struck through if the test is negated, or plain red if it `isSmall`. A test that asks
/// nothing paints nothing.
void paintCellTest(QPainter& painter, const QRectF& rect, const TileMap& map, const CellTest& test,
                   bool isSmall = false);

/// Fitted into `rect`. A tile that is missing shows as a placeholder.
void paintTileBlock(QPainter& painter, const QRectF& rect, const Level& level, ImageStore& images, const TileRule& rule,
                    const TileBlock& block);

/// The pattern beside the first of the tiles, each a square of `side` pixels.
[[nodiscard]] QImage pictureOfRule(const Level& level, ImageStore& images, const TileRule& rule, int side);

} // namespace tilestep
