#include "art_painter.h"

#include "animation.h"
#include "formats/strings.h"

#include <QPainter>

namespace tilestep {

QImage artImage(const Level& level, ImageStore& images, ArtCell art, double milliseconds)
{
    if (art.number == 0)
        return {};
    const Tileset* tileset = level.tilesetOf(art.number);
    if (!tileset)
        return images.tile({}, 0);
    const int index = art.number - tileset->firstNumber;
    const SheetTile* tile = tileset->tile(index);
    return images.tile(*tileset, tile && !tile->animation.empty() ? frameAt(tile->animation, milliseconds).tile : index,
                       art.flips);
}

std::vector<int> animationFramesAt(const Level& level, double milliseconds)
{
    std::vector<int> frames;
    for (const Tileset& tileset : *level.tilesets) {
        for (const auto& [index, tile] : tileset.tiles) {
            if (!tile.animation.empty())
                frames.push_back(frameAt(tile.animation, milliseconds).tile);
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

ArtPainter::ArtPainter(const Level& level, int layer, ImageStore& images, double milliseconds)
    : m_level(level), m_layer(layer), m_images(images), m_milliseconds(milliseconds),
      m_colors([this](std::int32_t packed) { return averageColor(placed(packed).picture); }),
      m_pictures([this](std::int32_t packed, QSize) { return placed(packed).picture; })
{
}

void ArtPainter::paint(QPainter& painter, Viewport view, bool asPictures, std::optional<Vec2> camera)
{
    const Vec2 scroll = camera ? layer().shiftFor(*camera, m_level.map.bounds()) * view.zoom : Vec2{};
    m_shift = layer().offset + Vec2{std::round(scroll.x), std::round(scroll.y)} / view.zoom;
    view.origin = view.origin - m_shift;
    if (asPictures)
        paintPictures(painter, view);
    else
        m_colors.paint(painter, view, {layer().cells, m_level.map.tileSize()});
    paintDecals(painter, view);
}

QImage ArtPainter::tinted(QImage picture) const
{
    const QColor tint(toQt(layer().tint));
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

CellRange ArtPainter::cellsReaching(const Viewport& view) const
{
    const Box cell = m_level.map.boundsOf({});
    const Box reach = reachOfTiles(m_level);
    const Box visible = view.visible();
    return m_level.map
        .cellsUnder(Box::between(visible.position() - Vec2{reach.right() - cell.w, reach.bottom() - cell.h},
                                 visible.position() + visible.size() - reach.position()))
        .clippedTo(m_level.map.range());
}

bool ArtPainter::tilesKeepToTheirCells(const Viewport& view)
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
    for (const Cell place : cellsReaching(view)) {
        if (const std::int32_t packed = layer().cells.at(place); packed != 0 && placed(packed).box != cell)
            return false;
    }
    return true;
}

void ArtPainter::paintPictures(QPainter& painter, const Viewport& view)
{
    constexpr double kMostStretchedPixels = 1 << 18;
    const TileMap& map = m_level.map;
    const double side = std::max(map.tileWidth(), map.tileHeight());
    if (paintsPixels(painter) && side * side * view.zoom <= kMostStretchedPixels && tilesKeepToTheirCells(view))
        return m_pictures.paint(painter, view, {layer().cells, map.tileSize()});
    for (const Cell cell : cellsReaching(view)) {
        if (const std::int32_t packed = layer().cells.at(cell); packed != 0) {
            const Placed& tile = placed(packed);
            painter.drawImage(view.snapped(tile.box.moved(map.boundsOf(cell).position())), tile.picture);
        }
    }
}

void ArtPainter::paintDecals(QPainter& painter, const Viewport& view)
{
    const double opacity = painter.opacity();
    for (const Decal& decal : *layer().decals) {
        const bool repeats = decal.repeatsX || decal.repeatsY;
        const Box reach = decal.rotation == 0 ? decal.box : decal.box.grown(decal.box.w + decal.box.h);
        if (!repeats && !overlaps(reach, view.visible()))
            continue;
        const QImage picture = decal.tile != 0 ? placed(decal.tile).picture : tinted(m_images.decal(decal));
        painter.setOpacity(opacity * decal.opacity);
        if (repeats) {
            paintRepeated(painter, view, decal, picture);
        } else if (decal.rotation == 0) {
            painter.drawImage(view.snapped(decal.box), picture);
        } else {
            painter.save();
            painter.translate(view.toScreen(decal.box.position()));
            painter.rotate(decal.rotation);
            painter.drawImage(QRectF({}, view.toScreen(decal.box).size()), picture);
            painter.restore();
        }
    }
    painter.setOpacity(opacity);
}

void ArtPainter::paintRepeated(QPainter& painter, const Viewport& view, const Decal& decal, const QImage& picture) const
{
    const Box map = m_level.map.bounds().moved(Vec2{} - m_shift);
    const Box band{decal.repeatsX ? map.x : decal.box.x, decal.repeatsY ? map.y : decal.box.y,
                   decal.repeatsX ? map.w : decal.box.w, decal.repeatsY ? map.h : decal.box.h};
    const Box area = intersection(band, view.visible());
    if (area.empty() || picture.isNull())
        return;
    const QRectF first = view.toScreen(decal.box);
    QBrush pattern(picture);
    pattern.setTransform(QTransform::fromTranslate(Viewport::wholePixel(first.x()), Viewport::wholePixel(first.y()))
                             .scale(first.width() / picture.width(), first.height() / picture.height()));
    painter.fillRect(view.snapped(area), pattern);
}

} // namespace tilestep
