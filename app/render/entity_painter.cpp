#include "entity_painter.h"

#include "document/entity_edits.h"
#include "formats/strings.h"
#include "map_painter.h"

namespace tilestep {
namespace {

QColor entityColor(const Entity& entity)
{
    if (entity.deadly)
        return {214, 84, 78};
    const auto type = Rules::builtIn().controller(entity.controller);
    switch (type ? (*type)->role : ControllerType::Role::Actor) {
    case ControllerType::Role::Player: return {66, 150, 240};
    case ControllerType::Role::Actor: return {176, 112, 220};
    case ControllerType::Role::Platform: return {190, 142, 84};
    case ControllerType::Role::Fixture: break;
    }
    return entity.solid.value_or(false) ? QColor(140, 146, 160) : QColor(84, 186, 120);
}

} // namespace

void paintEntity(QPainter& painter, const Viewport& view, const Entity& entity, const EntityState& state,
                 ImageStore& images, bool withSprite)
{
    const Vec2 position = entity.mask ? Pixel::containing(state.position).corner() : state.position;
    const Box box = entity.box.at(position + state.drawOffset);
    const QImage sprite = withSprite && entity.sprite ? images.sprite(*entity.sprite) : QImage();
    const auto sizeOf = [](const QImage& picture) { return Pixel{picture.width(), picture.height()}.corner(); };
    const Vec2 spriteSize = entity.sprite ? entity.sprite->size.value_or(sizeOf(sprite)) : Vec2{};
    const auto drawPicture = [&](const QImage& picture, Vec2 offset) {
        const Box area = Box::between({}, sprite.isNull() ? sizeOf(picture) : spriteSize).at(box.position() + offset);
        if (overlaps(area, view.visible()))
            painter.drawImage(view.toScreen(area), picture);
    };

    // A mask is never mirrored, so neither is the sprite that shows it.
    if (!sprite.isNull() && state.facesLeft && !entity.mask) {
        drawPicture(sprite.transformed(QTransform::fromScale(-1, 1)),
                    {box.w - entity.sprite->offset.x - spriteSize.x, entity.sprite->offset.y});
    } else if (!sprite.isNull()) {
        drawPicture(sprite, entity.sprite->offset);
    } else if (!overlaps(box, view.visible())) {
        return;
    } else if (entity.mask) {
        drawPicture(maskImage(*entity.mask, entityColor(entity)), {});
    } else {
        const bool isSeeThrough = withSprite && entity.sprite && entity.sprite->image.empty();
        painter.setPen(isSeeThrough ? entityColor(entity) : entityColor(entity).darker(150));
        painter.setBrush(faded(entityColor(entity), isSeeThrough ? 0.12 : 0.85));
        painter.drawRect(view.clipped(box));
    }
}

void paintBoundaries(Marker& marker, const Level& level)
{
    for (const Boundary& boundary : *level.boundaries) {
        std::vector<Vec2> points = boundary.polygon.points;
        points.push_back(points.front());
        const QColor color = boundary.deadly ? colors::kContact : colors::kGood;
        marker.path(points, {}, {color, Qt::DashDotLine});
        marker.label(points.front(), toQt(boundary.name), color);
    }
}

void paintRoute(Marker& marker, const Entity& entity)
{
    std::vector<Vec2> points = waypointsOf(entity);
    if (points.empty())
        return;
    const Vec2 middle = entity.box.size() / 2;
    std::vector<Vec2> route{entity.box.position()};
    route.insert(route.end(), points.begin(), points.end());
    if (const Value* loop = entity.fields.find("loop"); loop && *loop == Value(true))
        route.push_back(entity.box.position());
    marker.path(route, middle, {colors::kMiss, Qt::DotLine});
    for (const Vec2 point : points)
        marker.dot(point + middle, colors::kMiss, false, 3);
}

} // namespace tilestep
