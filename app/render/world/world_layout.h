#pragma once

#include "render/viewport.h"

#include <tilestep/world/project.h>

namespace tilestep {

/// Where a project's rooms lie on the surface of a world view. Those that have no place stand on a shelf along its
/// bottom, all at one size. The project must outlive it.
class WorldLayout {
public:
    static constexpr double kShelfHeight = 96;

    /// `offersShelf` leaves a strip for the shelf although it is empty.
    WorldLayout(const Project& project, const Viewport& view, int layer, double shelfScroll = 0,
                bool offersShelf = false);

    [[nodiscard]] const Project& project() const { return m_project; }
    [[nodiscard]] const Viewport& view() const { return m_view; }
    [[nodiscard]] int layer() const { return m_layer; }

    /// Null if there is none.
    [[nodiscard]] const QRectF& shelf() const { return m_shelf; }
    [[nodiscard]] double mostShelfScroll() const { return m_mostShelfScroll; }
    [[nodiscard]] bool isShelved(int room) const { return !m_project[room].at; }
    /// Whether it is of another layer.
    [[nodiscard]] bool isFaint(int room) const { return !isShelved(room) && m_project[room].layer != m_layer; }

    [[nodiscard]] const QRectF& rectOf(int room) const { return m_places[room].rect; }
    /// The part of rectOf() that is on the surface, and not behind the shelf.
    [[nodiscard]] QRectF seenPartOf(int room) const;
    [[nodiscard]] double zoomOf(int room) const { return m_places[room].zoom; }
    /// `point` is in the room's pixels.
    [[nodiscard]] QPointF toScreen(int room, Vec2 point) const;
    [[nodiscard]] QPointF centreOf(EntityId entity) const
    {
        return toScreen(entity.room, m_project[entity].box.centre());
    }

    /// The room on top at a point, of those that are not faint.
    [[nodiscard]] std::optional<int> roomAt(QPointF point) const;

private:
    struct Place {
        QRectF rect;
        double zoom = 1;
    };

    const Project& m_project;
    Viewport m_view;
    int m_layer;
    QRectF m_shelf;
    double m_mostShelfScroll = 0;
    std::vector<Place> m_places;
};

/// A point of the surface, for an OverlayPainter whose view is the surface itself.
[[nodiscard]] inline Vec2 fromQt(QPointF point)
{
    return {point.x(), point.y()};
}

[[nodiscard]] inline Box fromQt(const QRectF& rect)
{
    return {rect.x(), rect.y(), rect.width(), rect.height()};
}

} // namespace tilestep
