#include "game_painter.h"

namespace tilestep {

Level levelAsPlayed(Level level, const GameScene& game)
{
    if (game.map().tileSize() != level.map.tileSize() || game.map().range() != level.map.range())
        level.layers = {};
    // The simulation's copy has nothing deadly in it, so it stands in only where the game has a map of its own.
    if (game.isMapChanged)
        level.map = game.map();
    return level;
}

bool hasOwnOutline(const GameScene::Body& body)
{
    return body.shapes || body.form == GameFrame::Form::Circle || body.form == GameFrame::Form::Capsule;
}

void paintGameBodies(OverlayPainter& overlay, const GameScene& game)
{
    QPainter& painter = overlay.painter();
    const Viewport& view = overlay.view();
    for (std::size_t index = 0; index < game.bodies.size(); ++index) {
        const GameScene::Body& body = game.bodies[index];
        if (!body.alive || (index < game.entityCount && !hasOwnOutline(body))
            || !overlaps(body.box.grown(1), view.visible()))
            continue;
        const QColor color = body.oneWay ? colors::kMiss : body.solid ? colors::kPlain : colors::kBox;
        painter.setPen(QPen(color, 1.5));
        painter.setBrush(faded(color, 0.45));
        if (!body.shapes) {
            const QRectF rect = hasOwnOutline(body) ? view.toScreen(body.box) : view.clipped(body.box);
            const double radius = hasOwnOutline(body) ? std::min(rect.width(), rect.height()) / 2 : 0;
            painter.drawRoundedRect(rect, radius, radius);
            continue;
        }
        for (const CollisionShape& shape : *body.shapes) {
            QPolygonF points;
            for (const Vec2 point : shape.points)
                points << view.toScreen(body.box.position() + point);
            shape.isLine ? painter.drawPolyline(points) : painter.drawPolygon(points);
        }
    }
}

} // namespace tilestep
