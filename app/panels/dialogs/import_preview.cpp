#include "import_preview.h"

#include "render/entity_painter.h"
#include "render/map_painter.h"

#include <QMouseEvent>
#include <QPainter>

namespace tilestep {
namespace {

constexpr QColor kImportedSolid{255, 64, 200};

} // namespace

ImportPreview::ImportPreview(const Rules& rules, ImageStore& images, std::function<void(Cell)> clicked)
    : m_rules(rules), m_images(images), m_clicked(std::move(clicked))
{
    setMinimumSize(400, 320);
    setCursor(Qt::PointingHandCursor);
}

void ImportPreview::setLevel(Level level)
{
    const TileMap map = level.map;
    std::map<TileId, Tile> tiles = map.tiles();
    for (const TileId id : map.solidIds())
        tiles.try_emplace(id);
    for (auto& [id, tile] : tiles) {
        QColor color = tile.shape.type == Shape::Type::None ? colors::kGhost : colors::kGood;
        if (tile.deadly || map.solidIds().contains(id))
            color = tile.deadly ? colors::kMiss : kImportedSolid;
        tile.color = color.name().toStdString();
    }
    m_level = std::move(level);
    m_level.map = TileMap(map.grid(), map.tileWidth(), map.tileHeight(), map.solidIds(), std::move(tiles));
    update();
}

void ImportPreview::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    MapPainter map(m_level, m_images, {theme(), MapLook::Art});
    map.paintBehind(painter, viewport());
    map.paintInFront(painter, viewport());
    if (std::ranges::any_of(*m_level.layers, &ArtLayer::visible)) {
        painter.fillRect(viewport().clipped(contentBounds()), faded(colors::kRim, 0.25));
        CollisionPainter(m_level.map, true).paint(painter, viewport());
    }
    EntityPainter entities(painter, viewport(), m_rules, m_images, true);
    for (const Entity& entity : *m_level.entities)
        entities.paint(entity);
    OverlayPainter overlay(painter, viewport());
    for (const Entity& entity : *m_level.entities) {
        if (entity.controller != "static") {
            overlay.outline(entity.box.grown(4 / viewport().zoom), {colors::kBox});
        } else if (entity.deadly || entity.solid.value_or(false)) {
            const QColor color = entity.deadly ? colors::kMiss : kImportedSolid;
            overlay.fill(entity.box, faded(color, 0.3));
            overlay.outline(entity.box, {color});
        }
    }
}

void ImportPreview::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton && !startsPanning(*event))
        m_clicked(m_level.map.cellAt(viewport().toMap(event->position())));
    else
        MapView::mousePressEvent(event);
}

} // namespace tilestep
