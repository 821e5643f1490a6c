#include "tool_types.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/queries.h>

namespace tilestep {
namespace {

/// Draws boundaries a point at a time, and edits the points of those that exist.
class BoundaryTool final : public Tool {
public:
    using Tool::Tool;

    bool cancel() override { return !std::exchange(m_points, {}).empty() || Tool::cancel(); }

    void doubleClick(const Pointer& /*pointer*/) override { close(); }

    bool rightClick(const Pointer& pointer) override
    {
        if (!m_points.empty()) {
            m_points.pop_back();
        } else if (const auto vertex = vertexAt(pointer, false)) {
            context().document().edit(tr("Remove boundary point"), [&](Level& edited) {
                std::vector<Vec2>& points = edited.boundaries.edit()[vertex->boundary].polygon.points;
                points.erase(points.begin() + vertex->point);
                std::erase_if(edited.boundaries.edit(),
                              [](const Boundary& boundary) { return boundary.polygon.points.size() < 3; });
            });
        }
        return true;
    }

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        forEachHandle([&](const Vertex& vertex, Vec2 place) {
            vertex.isNew ? overlay.dot(place, colors::kGood, false, 2) : overlay.handle(place, colors::kGood);
        });
        std::vector<Vec2> points = m_points;
        if (pointer && !dragging())
            points.push_back(snapped(pointer->at, *pointer));
        overlay.path(points, {}, {colors::kGood});
        for (const Vec2 point : points)
            overlay.handle(point, colors::kPlain);
    }

private:
    struct Vertex {
        int boundary = 0;
        int point = 0;
        bool isNew = false; ///< the middle of the side before `point`, where one can be pulled out
    };

    template <typename Visit>
    void forEachHandle(Visit visit) const
    {
        for (int boundary = 0; boundary < std::ssize(*level().boundaries); ++boundary) {
            const std::vector<Vec2>& points = (*level().boundaries)[boundary].polygon.points;
            for (int point = 0; point < std::ssize(points); ++point) {
                visit(Vertex{boundary, point, true},
                      (points[point] + points[(point + points.size() - 1) % points.size()]) / 2);
                visit(Vertex{boundary, point}, points[point]);
            }
        }
    }

    [[nodiscard]] std::optional<Vertex> vertexAt(const Pointer& pointer, bool orMiddle) const
    {
        std::optional<Vertex> found;
        forEachHandle([&](const Vertex& vertex, Vec2 place) {
            if ((place - pointer.at).length() <= pointer.reach && (!vertex.isNew || (orMiddle && !found)))
                found = vertex;
        });
        return found;
    }

    void begin(const Pointer& pointer) override
    {
        m_held = m_points.empty() ? vertexAt(pointer, true) : std::nullopt;
        const Vec2 point = snapped(pointer.at, pointer);
        if (m_held)
            return;
        if (!m_points.empty()
            && (point == m_points.front() || (pointer.at - m_points.front()).length() <= pointer.reach))
            close();
        else if (m_points.empty() || point != m_points.back())
            m_points.push_back(point);
    }

    void extend(const Pointer& pointer) override
    {
        if (!m_held)
            return;
        revise(tr("Move boundary point"), [&](Level& edited) {
            std::vector<Vec2>& points = edited.boundaries.edit()[m_held->boundary].polygon.points;
            *(m_held->isNew ? points.emplace(points.begin() + m_held->point) : points.begin() + m_held->point) =
                snapped(pointer.at, pointer);
        });
    }

    void close()
    {
        if (m_points.size() < 3)
            return;
        context().document().edit(tr("Add boundary"), [&](Level& edited) {
            const std::string name = concat("boundary", edited.boundaries->size() + 1);
            edited.boundaries.edit().push_back({.name = name, .polygon = {std::exchange(m_points, {})}});
        });
        context().showLevel();
    }

    std::vector<Vec2> m_points;
    std::optional<Vertex> m_held;
};

/// Measures a line, and shows what a ray along it would hit.
class Ruler final : public Tool {
public:
    using Tool::Tool;

    bool cancel() override
    {
        const bool wasDragging = Tool::cancel();
        return std::exchange(m_measured, {}).has_value() || wasDragging;
    }

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& /*pointer*/) const override
    {
        if (!m_measured)
            return;
        const auto [from, to] = *m_measured;
        overlay.path(std::array{from, Vec2{to.x, from.y}, to}, {}, {colors::kSweep, Qt::DotLine, 1});
        overlay.line(from, to, {colors::kSweep});
        overlay.dot(from, colors::kSweep);
        overlay.dot(to, colors::kSweep);
        if (const auto hit = firstHit())
            paintHit(overlay, *hit);
        for (const QString& line : readOut())
            overlay.label(to, line, colors::kSweep, Side::Up, 10);
    }

private:
    void paintHit(OverlayPainter& overlay, const QueryHit& hit) const
    {
        constexpr double kNormalOnScreen = 28;
        if (!hit.inside) {
            overlay.line(m_measured->from, hit.at, {colors::kContact, Qt::SolidLine, 2});
            overlay.arrow(hit.at, hit.at + hit.normal * (kNormalOnScreen / overlay.view().zoom), {colors::kGood});
        }
        overlay.dot(hit.at, colors::kContact);
        for (const QString& line : readOut(hit))
            overlay.label(hit.at, line, colors::kContact, hit.normal.y > 0 ? Side::Up : Side::Down, 10);
    }

    static QString number(double value) { return toQt(roundedText(value)); }

    /// The ray leaves out the entities that it starts in, so that it can be drawn from one of them.
    [[nodiscard]] std::optional<QueryHit> firstHit() const
    {
        const Vec2 from = m_measured->from;
        if (!m_simulation || m_simulation->level() != level()) {
            const auto made = Simulation::create(level(), 60, context().rules());
            if (!made)
                return raycast(level().map, from, m_measured->to);
            m_simulation = *made;
            m_start = made->start();
        }
        return raycast(*m_simulation, m_start, from, m_measured->to,
                       {.accepts = [&](int entity) { return !level().entities[entity].box.contains(from); }});
    }

    [[nodiscard]] QString nameOfTarget(const QueryTarget& target) const
    {
        if (target.kind == QueryTarget::Kind::Entity)
            return toQt(level().entities[target.index].name);
        if (target.kind == QueryTarget::Kind::Edge)
            return tr("the map's edge");
        if (const auto cell = target.cell)
            return tr("tile %1 at column %2, row %3").arg(level().map.at(*cell)).arg(cell->col).arg(cell->row);
        const std::string& name = level().map.collisionShapes()[target.index].name;
        return name.empty() ? tr("shape %1").arg(target.index) : toQt(name);
    }

    [[nodiscard]] QStringList readOut(const QueryHit& hit) const
    {
        if (hit.inside)
            return {tr("starts in %1").arg(nameOfTarget(hit.target))};
        return {tr("hits %1 after %2 px").arg(nameOfTarget(hit.target), number((hit.at - m_measured->from).length())),
                tr("at (%1, %2), normal (%3, %4)")
                    .arg(number(hit.at.x), number(hit.at.y), number(hit.normal.x), number(hit.normal.y))};
    }

    [[nodiscard]] QStringList readOut() const
    {
        const auto [from, to] = *m_measured;
        const Vec2 size{std::abs(to.x - from.x), std::abs(to.y - from.y)};
        const Vec2 tile = level().map.tileSize();
        return {tr("%1 × %2 tiles").arg(number(size.x / tile.x), number(size.y / tile.y)),
                tr("%1 × %2 px, %3 long").arg(number(size.x), number(size.y), number(size.length()))};
    }

    void finish(const Pointer& /*pointer*/) override
    {
        const auto hit = firstHit();
        emit context().notice((readOut() + (hit ? readOut(*hit) : QStringList())).join("; "));
    }

    void extend(const Pointer& pointer) override
    {
        m_measured = {snapped(pressed().at, pointer), snapped(pointer.at, pointer)};
    }

    std::optional<Segment> m_measured;
    mutable std::optional<Simulation> m_simulation; ///< of the level as it was at the latest ray
    mutable State m_start;
};

} // namespace

std::vector<ToolType> outlineTools()
{
    return {
        {"boundary", Tool::tr("Boundary"), "O",
         Tool::tr("Click points, then the first again. Drag a point to move it; right-click removes it."),
         ToolType::of<BoundaryTool>()},
        {"ruler", Tool::tr("Ruler"), "M",
         Tool::tr("Drag to measure, and to see what a ray would hit. Ctrl inverts snapping."), ToolType::of<Ruler>()},
    };
}

} // namespace tilestep
