#include "art_painter.h"

#include "cell_painter.h"
#include "formats/strings.h"
#include "map_painter.h"

#include <QPainter>

namespace tilestep {
namespace {

/// The sheet index that an animation shows at a time.
int frameAt(const std::vector<AnimationFrame>& animation, double milliseconds)
{
    double length = 0;
    for (const AnimationFrame& frame : animation)
        length += frame.milliseconds;
    double time = std::fmod(milliseconds, length);
    for (const AnimationFrame& frame : animation) {
        if ((time -= frame.milliseconds) < 0)
            return frame.tile;
    }
    return animation.back().tile;
}

} // namespace

QImage artImage(const Level& level, ImageStore& images, ArtCell art, double milliseconds)
{
    if (art.number == 0)
        return {};
    const Tileset* tileset = level.tilesetOf(art.number);
    if (!tileset)
        return images.tile({}, 0);
    const int index = art.number - tileset->firstNumber;
    const SheetTile* tile = tileset->tile(index);
    return images.tile(*tileset, tile && !tile->animation.empty() ? frameAt(tile->animation, milliseconds) : index,
                       art.flips);
}

std::vector<int> animationFramesAt(const Level& level, double milliseconds)
{
    std::vector<int> frames;
    for (const Tileset& tileset : *level.tilesets) {
        for (const auto& [index, tile] : tileset.tiles) {
            if (!tile.animation.empty())
                frames.push_back(frameAt(tile.animation, milliseconds));
        }
    }
    return frames;
}

Box reachOfTiles(const Level& level)
{
    const Box cell = level.map.boundsOf({});
    Box reach = cell;
    for (const Tileset& tileset : *level.tilesets) {
        // A turned tile is as wide as it was high.
        const double side = std::max(tileset.tileWidth, tileset.tileHeight);
        reach = hull(reach, (tileset.fitsCells ? cell : Box{0, cell.h - side, side, side}).moved(tileset.offset));
    }
    return reach;
}

ArtPainter::ArtPainter(QPainter& painter, const Viewport& view, const Level& level, const ArtLayer& layer,
                       ImageStore& images, double milliseconds)
    : m_painter(painter), m_view(view), m_level(level), m_layer(layer), m_images(images), m_milliseconds(milliseconds)
{
    m_view.origin = m_view.origin - layer.offset;
}

QImage ArtPainter::tinted(QImage picture) const
{
    const QColor tint(toQt(m_layer.tint));
    if (!tint.isValid() || picture.isNull())
        return picture;
    picture.convertTo(QImage::Format_ARGB32);
    for (int y = 0; y < picture.height(); ++y) {
        for (QRgb& pixel : std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), picture.width()))
            pixel = qRgba(qRed(pixel) * tint.red() / 255, qGreen(pixel) * tint.green() / 255,
                          qBlue(pixel) * tint.blue() / 255, qAlpha(pixel) * tint.alpha() / 255);
    }
    return picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

const ArtPainter::Placed& ArtPainter::placed(std::int32_t packed)
{
    const auto [known, isNew] = m_placed.try_emplace(packed);
    if (isNew) {
        const ArtCell art = ArtCell::unpack(packed);
        const QImage picture = artImage(m_level, m_images, art, m_milliseconds);
        const Tileset* tileset = m_level.tilesetOf(art.number);
        const Vec2 cell = m_level.map.tileSize();
        const bool fillsCell = !tileset || tileset->fitsCells || ImageStore::isPlaceholder(picture);
        const Vec2 size = fillsCell ? cell : Pixel{picture.width(), picture.height()}.corner();
        known->second = {tinted(picture),
                         Box{0, cell.y - size.y, size.x, size.y}.moved(tileset ? tileset->offset : Vec2{})};
    }
    return known->second;
}

CellRange ArtPainter::cellsReachingView() const
{
    const Box cell = m_level.map.boundsOf({});
    const Box reach = reachOfTiles(m_level);
    const Box visible = m_view.visible();
    return m_level.map
        .cellsUnder(Box::between(visible.position() - Vec2{reach.right() - cell.w, reach.bottom() - cell.h},
                                 visible.position() + visible.size() - reach.position()))
        .clippedTo(m_level.map.range());
}

bool ArtPainter::tilesKeepToTheirCells()
{
    const Box cell = m_level.map.boundsOf({});
    const auto keepsToCells = [&](const Tileset& tileset) {
        return tileset.offset == Vec2{}
               && (tileset.fitsCells
                   || (!tileset.image.empty() && cell.w == cell.h && tileset.tileWidth == cell.w
                       && tileset.tileHeight == cell.h));
    };
    if (std::ranges::all_of(*m_level.tilesets, keepsToCells))
        return true;
    for (const Cell place : cellsReachingView()) {
        if (const std::int32_t packed = m_layer.cells.at(place); packed != 0 && placed(packed).box != cell)
            return false;
    }
    return true;
}

void ArtPainter::paintCells()
{
    constexpr double kMostStretchedPixels = 1 << 18;
    const TileMap& map = m_level.map;
    const double side = std::max(map.tileWidth(), map.tileHeight());
    if (paintsPixels(m_painter) && side * side * m_view.zoom <= kMostStretchedPixels && tilesKeepToTheirCells()) {
        return CellPainter(m_painter, m_view, map.tileSize(), m_layer.cells)
            .paintPictures([this](std::int32_t packed, QSize) { return placed(packed).picture; });
    }
    for (const Cell cell : cellsReachingView()) {
        if (const std::int32_t packed = m_layer.cells.at(cell); packed != 0) {
            const Placed& tile = placed(packed);
            m_painter.drawImage(m_view.snapped(tile.box.moved(map.boundsOf(cell).position())), tile.picture);
        }
    }
}

void ArtPainter::paintCellColors()
{
    CellPainter(m_painter, m_view, m_level.map.tileSize(), m_layer.cells).paintColors([this](std::int32_t packed) {
        return averageColor(placed(packed).picture);
    });
}

void ArtPainter::paintDecals()
{
    const double opacity = m_painter.opacity();
    for (const Decal& decal : *m_layer.decals) {
        const bool repeats = decal.repeatsX || decal.repeatsY;
        const Box reach = decal.rotation == 0 ? decal.box : decal.box.grown(decal.box.w + decal.box.h);
        if (!repeats && !overlaps(reach, m_view.visible()))
            continue;
        const QImage picture = decal.tile != 0 ? placed(decal.tile).picture : tinted(m_images.decal(decal));
        m_painter.setOpacity(opacity * decal.opacity);
        if (repeats) {
            paintRepeated(decal, picture);
        } else if (decal.rotation == 0) {
            m_painter.drawImage(m_view.snapped(decal.box), picture);
        } else {
            m_painter.save();
            m_painter.translate(m_view.toScreen(decal.box.position()));
            m_painter.rotate(decal.rotation);
            m_painter.drawImage(QRectF({}, m_view.toScreen(decal.box).size()), picture);
            m_painter.restore();
        }
    }
    m_painter.setOpacity(opacity);
}

void ArtPainter::paintRepeated(const Decal& decal, const QImage& picture)
{
    const Box map = m_level.map.bounds().moved(Vec2{} - m_layer.offset);
    const Box band{decal.repeatsX ? map.x : decal.box.x, decal.repeatsY ? map.y : decal.box.y,
                   decal.repeatsX ? map.w : decal.box.w, decal.repeatsY ? map.h : decal.box.h};
    const Box area = intersection(band, m_view.visible());
    if (area.empty() || picture.isNull())
        return;
    const QRectF first = m_view.toScreen(decal.box);
    QBrush pattern(picture);
    pattern.setTransform(QTransform::fromTranslate(Viewport::wholePixel(first.x()), Viewport::wholePixel(first.y()))
                             .scale(first.width() / picture.width(), first.height() / picture.height()));
    m_painter.fillRect(m_view.snapped(area), pattern);
}

} // namespace tilestep
