#include "entity_handles.h"

#include "document/edits/feel.h"
#include "render/link_painter.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

Vec2 takeOffPointOf(const Entity& entity)
{
    return {entity.box.centre().x, entity.box.bottom()};
}

double distanceToArrow(const Segment& arrow, Vec2 point)
{
    const Vec2 step = arrow.to - arrow.from;
    const Vec2 offset = point - arrow.from;
    const double share = (offset.x * step.x + offset.y * step.y) / (step.x * step.x + step.y * step.y);
    return (offset - step * std::clamp(share, 0.0, 1.0)).length();
}

} // namespace

std::optional<Vec2> linkHandleOf(const Entity& entity, const Rules& rules, double zoom)
{
    if (entity.onTouch.empty() && (*rules.controller(entity.controller))->role == ControllerType::Role::Player)
        return std::nullopt;
    return Vec2{entity.box.right() + 12 / zoom, entity.box.centre().y};
}

std::optional<Vec2> jumpHandleOf(const Entity& entity)
{
    const auto jump = freeJumpOf(entity);
    return jump ? std::optional(takeOffPointOf(entity) + jump->top) : std::nullopt;
}

std::optional<Link> linkAt(const Level& level, const Pointer& pointer)
{
    std::optional<Link> nearest;
    double least = pointer.reach;
    for (const Link& link : linksOf(level)) {
        if (const double distance = distanceToArrow(arrowOf(level, link, pointer.zoom), pointer.at); distance < least) {
            least = distance;
            nearest = link;
        }
    }
    return nearest;
}

void paintLinkHandle(OverlayPainter& overlay, Vec2 place, Link::Kind kind)
{
    const QColor color = penOfLink(kind).color;
    overlay.dot(place, color, false, 6);
    const QPointF middle = overlay.view().toScreen(place);
    overlay.polygon(QList{middle + QPointF(4.5, 0), middle + QPointF(-3, -4), middle + QPointF(-3, 4)}, color);
}

void paintJumpHandle(OverlayPainter& overlay, const Entity& entity, Vec2 tileSize)
{
    const auto jump = freeJumpOf(entity);
    if (!jump)
        return;
    const Vec2 top = takeOffPointOf(entity) + jump->top;
    overlay.path(jump->path, takeOffPointOf(entity), {colors::kBox, Qt::DashLine, 1});
    overlay.dot(top, colors::kBox, true, 5);
    overlay.label(top,
                  Tool::tr("jump %1 px (%2 tiles), %3 s")
                      .arg(toQt(roundedText(-jump->top.y, 1)), toQt(roundedText(-jump->top.y / tileSize.y, 1)),
                           toQt(roundedText(jump->time, 2))),
                  colors::kBox, Side::Up, 8);
}

} // namespace tilestep
