#include "map_painter.h"

#include "art_painter.h"
#include "formats/strings.h"

#include <QPaintEngine>
#include <QPainter>

namespace tilestep {

MapPainter::MapPainter(QPainter& painter, const Viewport& view, const Level& level, ImageStore& images,
                       const Theme& theme)
    : m_painter(painter), m_view(view), m_level(level), m_images(images), m_theme(theme),
      m_tooSmall(view.cellSize(level.map) < 6)
{
}

void MapPainter::paintBackground(MapLook look, double milliseconds)
{
    m_painter.fillRect(m_view.rect(), m_theme.outside);
    const bool showsArt = look != MapLook::Collision && std::ranges::any_of(*m_level.layers, &ArtLayer::visible);
    const QRectF paper = m_view.snapped(intersection(m_level.map.bounds(), m_view.visible().grown(1))) & m_view.rect();
    m_painter.fillRect(paper, m_theme.paper);
    if (const QColor own(toQt(m_level.background)); showsArt && own.isValid())
        m_painter.fillRect(paper, own);
    if (showsArt)
        paintArt(false, milliseconds);
    if (look != MapLook::Art || !showsArt)
        paintCollision(showsArt);

    for (const Side side : kSides) {
        const Box bounds = m_level.map.bounds();
        const Axis axis = axisOf(side);
        const Box beyond = bounds.moved(axis, signOf(side) * bounds.size()[axis]);
        if (m_level.map.pits().has(side) && look != MapLook::Art)
            m_painter.fillRect(m_view.clipped(intersection(beyond, bounds.grown(6 / m_view.zoom))),
                               QBrush(colors::kContact, Qt::BDiagPattern));
    }
}

void MapPainter::paintForeground(MapLook look, double milliseconds)
{
    if (look != MapLook::Collision)
        paintArt(true, milliseconds);
}

void MapPainter::paintArt(bool front, double milliseconds)
{
    for (const ArtLayer& layer : *m_level.layers) {
        if (layer.front != front || !layer.visible)
            continue;
        m_painter.setOpacity(layer.opacity);
        if (m_painter.paintEngine()->type() == QPaintEngine::SVG) {
            // One picture for the layer, where a picture for each cell would make the file huge.
            QImage flat(m_view.size.toSize(), QImage::Format_ARGB32_Premultiplied);
            flat.fill(Qt::transparent);
            QPainter flattening(&flat);
            paintLayer(flattening, layer, milliseconds);
            flattening.end();
            m_painter.drawImage(0, 0, flat);
        } else {
            paintLayer(m_painter, layer, milliseconds);
        }
        m_painter.setOpacity(1);
    }
}

void MapPainter::paintLayer(QPainter& painter, const ArtLayer& layer, double milliseconds)
{
    ArtPainter art(painter, m_view, m_level, layer, m_images, milliseconds);
    if (m_tooSmall) {
        const Cell shift = m_level.map.cellAt(layer.offset + m_level.map.tileSize() / 2);
        paintSampled(
            painter, [&](Cell cell) { return layer.cells.at(cell - shift); },
            [&](std::int32_t packed) {
                return packed == 0 ? QColor(Qt::transparent)
                                   : art.pictureOf(packed)
                                         .scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                                         .pixelColor(0, 0);
            });
    } else {
        art.paintCells();
    }
    art.paintDecals();
}

void MapPainter::paintCollision(bool overArt)
{
    const TileMap& map = m_level.map;
    const bool zeroShows = map.solidIds().contains(0) || (map.tile(0) && map.tile(0)->shape.type != Shape::Type::None);
    if (m_tooSmall) {
        return paintSampled(
            m_painter, [&](Cell cell) { return map.at(cell); },
            [&](TileId id) {
                const bool blocks = id == kOutside || map.solidIds().contains(id)
                                    || (map.tile(id) && map.tile(id)->shape.type != Shape::Type::None);
                return id == 0 && !zeroShows ? QColor(Qt::transparent)
                                             : faded(tileColor(map, id), (blocks ? 1 : 0.35) * (overArt ? 0.4 : 1));
            });
    }

    // Smoothed lines are slow, so on a bitmap each id is painted once, if it is small, and copied from then on.
    const QSizeF cellSize = m_view.toScreen(map.boundsOf({})).size();
    const bool copies =
        m_painter.paintEngine()->type() == QPaintEngine::Raster && std::max(cellSize.width(), cellSize.height()) <= 64;
    QHash<std::pair<TileId, int>, QImage> pictures;
    for (const Cell cell : m_view.visibleCells(map)) {
        const TileId id = map.at(cell);
        if (id == 0 && !zeroShows)
            continue;
        const QRectF rect = m_view.snapped(map.boundsOf(cell));
        if (!copies) {
            paintTile(m_painter, rect, map, id, overArt);
            continue;
        }
        QImage& picture = pictures[{id, static_cast<int>(rect.width() * 256 + rect.height())}];
        if (picture.isNull()) {
            const double ratio = m_painter.device()->devicePixelRatioF();
            picture = QImage((rect.size() * ratio).toSize(), QImage::Format_ARGB32_Premultiplied);
            picture.setDevicePixelRatio(ratio);
            picture.fill(Qt::transparent);
            QPainter onPicture(&picture);
            paintTile(onPicture, {{}, rect.size()}, map, id, overArt);
        }
        m_painter.drawImage(rect, picture);
    }
}

void MapPainter::paintSampled(QPainter& painter, const std::function<std::int32_t(Cell)>& valueAt,
                              const std::function<QColor(std::int32_t)>& colorOf)
{
    const CellRange cells = m_view.visibleCells(m_level.map);
    if (cells.empty())
        return;
    const QRectF target = m_view.snapped(hull(m_level.map.boundsOf(cells.first), m_level.map.boundsOf(cells.last)));
    QImage image(std::clamp(floorToInt(target.width()), 1, cells.cols()),
                 std::clamp(floorToInt(target.height()), 1, cells.rows()), QImage::Format_ARGB32_Premultiplied);

    QHash<std::int32_t, QRgb> known;
    std::pair<std::int32_t, QRgb> last{0, qPremultiply(colorOf(0).rgba())};
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const std::int32_t value =
                valueAt(cells.first + Cell{x * cells.cols() / image.width(), y * cells.rows() / image.height()});
            if (value != last.first) {
                const auto found = known.constFind(value);
                last = {value,
                        found != known.cend() ? *found : *known.insert(value, qPremultiply(colorOf(value).rgba()))};
            }
            line[x] = last.second;
        }
    }
    painter.drawImage(target, image);
}

void MapPainter::paintGrid(bool cellLines)
{
    const Box area = intersection(m_view.visible(), m_level.map.bounds());
    if (area.empty())
        return;
    const QRectF rect = m_view.snapped(area);
    const auto rule = [&](Vec2 spacing, const QColor& color) {
        for (const Axis axis : kAxes) {
            for (int index = ceilToInt(area.low(axis) / spacing[axis]); index * spacing[axis] <= area.high(axis);
                 ++index) {
                const QPointF at = m_view.snapped(Box{}.at(axis, index * spacing[axis])).topLeft();
                m_painter.fillRect(axis == Axis::X ? QRectF(at.x(), rect.y(), 1, rect.height())
                                                   : QRectF(rect.x(), at.y(), rect.width(), 1),
                                   color);
            }
        }
    };
    if (m_view.zoom >= 8)
        rule({1, 1}, QColor(128, 128, 128, 56));
    if ((cellLines && !m_tooSmall) || m_view.zoom >= 8)
        rule(m_level.map.tileSize(), m_theme.grid);
}

QImage artImage(const Level& level, ImageStore& images, ArtCell art, double milliseconds)
{
    if (art.number == 0)
        return {};
    const Tileset* tileset = level.tilesetOf(art.number);
    if (!tileset)
        return images.tile({}, 0);

    int index = art.number - tileset->firstNumber;
    if (const SheetTile* tile = tileset->tile(index); tile && !tile->animation.empty()) {
        double length = 0;
        for (const AnimationFrame& frame : tile->animation)
            length += frame.milliseconds;
        double time = std::fmod(milliseconds, length);
        for (auto frame = tile->animation.begin(); frame != tile->animation.end() && time >= 0;
             time -= (frame++)->milliseconds)
            index = frame->tile;
    }
    return images.tile(*tileset, index, art.flips);
}

} // namespace tilestep
