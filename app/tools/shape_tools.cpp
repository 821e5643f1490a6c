#include "document/edits/shape_edits.h"
#include "render/canvas_overlays.h"
#include "tool_types.h"

#include <set>

namespace tilestep {
namespace {

/// What the tools for collision shapes share.
class ShapeToolBase : public Tool {
public:
    using Tool::Tool;

protected:
    [[nodiscard]] const std::vector<CollisionShape>& shapes() const { return level().map.collisionShapes(); }

    /// A point of one of `others` that is in reach, so that ground can be joined with no gap, or else snapped().
    [[nodiscard]] Vec2 placeOf(const Pointer& pointer, std::span<const CollisionShape> others, int except = -1) const
    {
        Vec2 place = snapped(pointer.at, pointer);
        double least = pointer.control() ? 0 : pointer.reach;
        for (int shape = 0; shape < std::ssize(others); ++shape) {
            for (const Vec2 point : others[shape].points) {
                if (const double distance = (point - pointer.at).length(); distance < least && shape != except) {
                    place = point;
                    least = distance;
                }
            }
        }
        return place;
    }

    /// Whether the pointer has left the place of the press, by more than a hand shakes.
    [[nodiscard]] bool isAway(const Pointer& pointer) const
    {
        return (pointer.at - pressed().at).length() > pointer.reach / 2;
    }
};

/// Draws polygons and polylines a point at a time, and rectangles by a drag.
class DrawShapeTool final : public ShapeToolBase {
public:
    using ShapeToolBase::ShapeToolBase;

    bool cancel() override
    {
        const bool wasDragging = Tool::cancel();
        return !std::exchange(m_points, {}).empty() || wasDragging;
    }

    void doubleClick(const Pointer& pointer) override
    {
        if (m_points.size() >= 2)
            press(pointer);
    }

    bool rightClick(const Pointer& /*pointer*/) override
    {
        if (!m_points.empty() && !dragging())
            m_points.pop_back();
        return true;
    }

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        std::vector<Vec2> points = m_points;
        if (pointer && !dragging())
            points.push_back(nextPoint(*pointer));
        overlay.path(points, {}, {colors::kBox});
        for (const Vec2 point : points)
            overlay.handle(point, colors::kPlain);
        if (points.size() <= m_points.size())
            return;
        if (m_points.size() >= 3 && points.back() == m_points.front())
            overlay.label(points.back(), tr("close the polygon"), colors::kBox, Side::Up, 8);
        else if (m_points.size() >= 2 && points.back() == m_points.back())
            overlay.label(points.back(), tr("again to end the line"), colors::kBox, Side::Up, 8);
    }

private:
    [[nodiscard]] Vec2 nextPoint(const Pointer& pointer) const
    {
        const Vec2 place = placeOf(pointer, shapes());
        if (m_points.empty() || place == m_points.back())
            return place;
        for (const Vec2 end : {m_points.front(), m_points.back()}) {
            if ((end - pointer.at).length() <= pointer.reach)
                return end;
        }
        return place;
    }

    void begin(const Pointer& pointer) override
    {
        const Vec2 point = nextPoint(pointer);
        m_corner = m_points.empty() ? std::optional(point) : std::nullopt;
        if (m_points.size() >= 3 && point == m_points.front())
            add({.points = std::exchange(m_points, {})});
        else if (m_points.size() >= 2 && point == m_points.back())
            add({.points = std::exchange(m_points, {}), .isLine = true});
        else if (m_points.empty() || point != m_points.back())
            m_points.push_back(point);
    }

    void extend(const Pointer& pointer) override
    {
        if (!m_corner || (!m_points.empty() && !isAway(pointer)))
            return;
        const Vec2 opposite = placeOf(pointer, levelAtPress().map.collisionShapes());
        const Box box = hull(Box{}.at(*m_corner), Box{}.at(opposite));
        if (opposite == *m_corner) {
            m_points = {opposite};
            return revise(tr("Draw shape"), [](Level&) {});
        }
        m_points.clear();
        add(box.empty() ? CollisionShape{.points = {*m_corner, opposite}, .isLine = true}
                        : CollisionShape::rectangle(box));
    }

    /// It has the role of the shape that was chosen last, so that several ladders are as quick as several walls.
    void add(CollisionShape shape)
    {
        if (!context().shapes().empty())
            m_role = context().firstShape().role;
        shape.role = m_role;
        moveShape(shape, {});
        revise(tr("Draw shape"), [&](Level& edited) {
            changeShapes(edited, [&](std::vector<CollisionShape>& all) { all.push_back(shape); });
        });
        context().selectShapes({static_cast<int>(shapes().size()) - 1});
    }

    std::vector<Vec2> m_points;
    std::optional<Vec2> m_corner; ///< set while the press of a first point may become a rectangle
    CollisionShape::Role m_role = CollisionShape::Role::Solid;
};

/// Selects and moves shapes, and moves, adds and removes the points of those that are selected.
class EditShapesTool final : public ShapeToolBase {
public:
    using ShapeToolBase::ShapeToolBase;

    bool rightClick(const Pointer& pointer) override
    {
        if (const auto grip = gripUnder(pointer); grip && grip->part == ShapeGrip::Part::Point) {
            context().document().edit(tr("Remove point"), [&](Level& edited) {
                changeShapes(edited, [&](std::vector<CollisionShape>& all) { removePoint(all, *grip); });
            });
        }
        return true;
    }

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (dragging() && !m_grip)
            overlay.outline(band(previous()), {colors::kBox, Qt::DashLine, 1});
        if (const auto grip = pointer && !dragging() ? gripUnder(*pointer) : std::nullopt) {
            const CollisionShape& shape = shapes()[grip->shape];
            paintShapeOutline(overlay, shape, {colors::kPlain, Qt::DashLine, 1});
            if (!shape.name.empty() && grip->part == ShapeGrip::Part::Body)
                overlay.label(pointer->at, toQt(shape.name), colors::kPlain, Side::Up, 10);
        }
        for (const int shape : withHandles())
            paintShapeHandles(overlay, shapes(), shape);
    }

private:
    /// The points of very many shapes would hide them.
    [[nodiscard]] std::span<const int> withHandles() const
    {
        constexpr std::size_t kMostWithHandles = 16;
        return context().shapes().size() <= kMostWithHandles ? context().shapes() : std::span<const int>();
    }

    [[nodiscard]] std::optional<ShapeGrip> gripUnder(const Pointer& pointer) const
    {
        return gripAt(shapes(), withHandles(), pointer.at, pointer.reach);
    }

    [[nodiscard]] Box band(const Pointer& pointer) const
    {
        return Box{}.at(pressed().at).swept(pointer.at - pressed().at);
    }

    void begin(const Pointer& pointer) override
    {
        m_grip = gripUnder(pointer);
        m_moved = false;
        if (m_grip && m_grip->part != ShapeGrip::Part::Body)
            return;
        std::set<int> chosen(context().shapes().begin(), context().shapes().end());
        if (!pointer.shift() && !(m_grip && chosen.contains(m_grip->shape)))
            chosen.clear();
        if (m_grip && !chosen.insert(m_grip->shape).second && pointer.shift())
            chosen.erase(m_grip->shape);
        context().selectCells({});
        context().selectEntities({});
        context().selectShapes({chosen.begin(), chosen.end()});
    }

    void extend(const Pointer& pointer) override
    {
        m_moved = m_moved || isAway(pointer);
        if (!m_moved || !m_grip)
            return;
        const bool isWhole = m_grip->part == ShapeGrip::Part::Body;
        const auto dragShapes = [&](std::vector<CollisionShape>& all) {
            if (!isWhole)
                return dragHandle(all, *m_grip, placeOf(pointer, all, m_grip->shape), pointer.shift());
            for (const int shape : context().shapes())
                moveShape(all[shape], snapped(pointer.at - pressed().at, pointer));
        };
        revise(isWhole ? tr("Move shapes") : tr("Move point"),
               [&](Level& edited) { changeShapes(edited, dragShapes); });
    }

    void finish(const Pointer& pointer) override
    {
        if (m_grip || !m_moved)
            return;
        const Box area = band(pointer);
        std::vector<int> chosen;
        for (int shape = 0; shape < std::ssize(shapes()); ++shape) {
            if (std::ranges::binary_search(context().shapes(), shape)
                || std::ranges::any_of(shapes()[shape].points, [&](Vec2 point) { return area.contains(point); }))
                chosen.push_back(shape);
        }
        context().selectShapes(std::move(chosen));
    }

    std::optional<ShapeGrip> m_grip; ///< absent while a band is dragged
    bool m_moved = false;
};

} // namespace

std::vector<ToolType> shapeTools()
{
    return {
        {"draw-shape", Tool::tr("Draw Shape"), "C",
         Tool::tr("Drag a rectangle, or click points: the first again closes a polygon, and the last again ends a "
                  "line."),
         ToolType::of<DrawShapeTool>()},
        {"edit-shapes", Tool::tr("Edit Shapes"), "Shift+C",
         Tool::tr("Drag a shape, a point, or the middle of a side; Shift keeps a corner square. Right-click removes a "
                  "point."),
         ToolType::of<EditShapesTool>()},
    };
}

} // namespace tilestep
