#include "document/edits/entity_edits.h"
#include "render/entity_painter.h"
#include "tool_types.h"

namespace tilestep {
namespace {

/// Selects, moves and resizes entities, and edits their waypoints.
class EntityTool final : public Tool {
public:
    using Tool::Tool;

    void doubleClick(const Pointer& pointer) override
    {
        const Entity* entity = soleSelected();
        const std::string name = entity && entity->controller == "path" ? entity->name : m_lastRouted;
        if (const auto index = level().findEntity(name);
            index && level().entities[*index].controller == "path" && !entityAt(pointer)) {
            context().selectEntities({name});
            context().editEntities(tr("Add waypoint"), [&](Entity& edited) {
                std::vector<Vec2> points = waypointsOf(edited);
                points.push_back(snapped(pointer.at - edited.box.size() / 2, pointer));
                setWaypoints(edited, points);
            });
        }
    }

    bool rightClick(const Pointer& pointer) override
    {
        if (const auto waypoint = waypointAt(pointer)) {
            context().editEntities(tr("Remove waypoint"), [&](Entity& edited) {
                std::vector<Vec2> points = waypointsOf(edited);
                points.erase(points.begin() + *waypoint);
                setWaypoints(edited, points);
            });
        }
        return true;
    }

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (dragging() && m_grip == Grip::Band)
            overlay.outline(band(previous()), {colors::kBox, Qt::DashLine, 1});
        if (const Entity* hovered = pointer && !dragging() ? entityAt(*pointer) : nullptr)
            overlay.outline(hovered->box, {colors::kPlain, Qt::DashLine, 1});
        if (const Entity* entity = soleSelected()) {
            for (const Vec2 corner : kCorners)
                overlay.handle(cornerOf(entity->box, corner), colors::kPlain);
            for (const Vec2 point : waypointsOf(*entity)) {
                overlay.outline(entity->box.at(point), {colors::kMiss, Qt::DashLine, 1});
                overlay.handle(entity->box.at(point).centre(), colors::kMiss);
            }
        }
    }

private:
    enum class Grip : std::uint8_t { Band, Body, Corner, Waypoint };

    static constexpr std::array<Vec2, 4> kCorners{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};

    static Vec2 cornerOf(const Box& box, Vec2 corner) { return {box.x + corner.x * box.w, box.y + corner.y * box.h}; }

    [[nodiscard]] Box band(const Pointer& pointer) const
    {
        return Box{}.at(pressed().at).swept(pointer.at - pressed().at);
    }

    [[nodiscard]] const Entity* soleSelected() const
    {
        return context().entities().size() == 1 ? &context().firstEntity() : nullptr;
    }

    /// The smallest entity under the pointer, so that one inside another can be had.
    [[nodiscard]] const Entity* entityAt(const Pointer& pointer) const
    {
        const Entity* found = nullptr;
        for (int index = 0; index < level().entities.size(); ++index) {
            const Entity& entity = level().entities[index];
            if (entity.box.grown(pointer.reach / 2).contains(pointer.at)
                && (!found || entity.box.w * entity.box.h < found->box.w * found->box.h))
                found = &entity;
        }
        return found;
    }

    [[nodiscard]] std::optional<int> waypointAt(const Pointer& pointer) const
    {
        const Entity* entity = soleSelected();
        const std::vector<Vec2> points = entity ? waypointsOf(*entity) : std::vector<Vec2>();
        for (int index = 0; index < std::ssize(points); ++index) {
            if ((entity->box.at(points[index]).centre() - pointer.at).length() <= pointer.reach)
                return index;
        }
        return std::nullopt;
    }

    void begin(const Pointer& pointer) override
    {
        const Entity* sole = soleSelected();
        m_lastRouted = sole ? sole->name : "";
        m_moved = false;
        if (const auto waypoint = waypointAt(pointer)) {
            m_grip = Grip::Waypoint;
            m_waypoint = *waypoint;
            return;
        }
        for (const Vec2 corner : kCorners) {
            // On a small box the middle must stay free for moving it.
            if (sole
                && (cornerOf(sole->box, corner) - pointer.at).length()
                       <= std::min(pointer.reach, sole->box.size().length() / 4)) {
                m_grip = Grip::Corner;
                m_corner = corner;
                return;
            }
        }

        const Entity* entity = entityAt(pointer);
        m_grip = entity ? Grip::Body : Grip::Band;
        std::set<std::string> names = pointer.shift() || (entity && context().entities().contains(entity->name))
                                          ? context().entities()
                                          : std::set<std::string>();
        if (entity && !names.insert(entity->name).second && pointer.shift())
            names.erase(entity->name);
        context().selectCells({});
        context().selectShapes({});
        context().selectEntities(names);
    }

    void extend(const Pointer& pointer) override
    {
        m_moved = m_moved || (pointer.at - pressed().at).length() > pointer.reach / 2;
        if (!m_moved || m_grip == Grip::Band)
            return;
        const Vec2 delta = snapped(pointer.at - pressed().at, pointer);
        const QString text = m_grip == Grip::Body     ? tr("Move entities")
                             : m_grip == Grip::Corner ? tr("Resize entity")
                                                      : tr("Move waypoint");
        revise(text, [&](Level& edited) {
            for (const int index : context().entityIndices())
                change(edited.entities.edit(index), delta, pointer);
        });
    }

    void change(Entity& entity, Vec2 delta, const Pointer& pointer) const
    {
        if (m_grip == Grip::Body)
            return moveEntity(entity, delta);
        if (m_grip == Grip::Waypoint) {
            int index = 0;
            return changeWaypoints(entity, [&](Vec2 point) { return index++ == m_waypoint ? point + delta : point; });
        }
        const Vec2 fixed = cornerOf(entity.box, Vec2{1, 1} - m_corner);
        Vec2 size = snapped(pointer.at, pointer) - fixed;
        for (const Axis axis : kAxes)
            size[axis] = m_corner[axis] > 0 ? std::max(size[axis], 1.0) : std::min(size[axis], -1.0);
        entity.box = heldWithinLimits(Box{}.at(fixed).swept(size));
    }

    void finish(const Pointer& pointer) override
    {
        if (m_grip != Grip::Band || !m_moved)
            return;
        std::set<std::string> names = context().entities();
        for (const Entity& entity : *level().entities) {
            if (overlaps(entity.box, band(pointer)))
                names.insert(entity.name);
        }
        context().selectEntities(names);
    }

    Grip m_grip = Grip::Band;
    Vec2 m_corner;
    int m_waypoint = 0;
    bool m_moved = false;
    std::string m_lastRouted; ///< selected before the first click of a double click took the selection away
};

class PlaceTool final : public Tool {
public:
    using Tool::Tool;

    void doubleClick(const Pointer& /*pointer*/) override {}

    void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const override
    {
        if (!pointer || dragging())
            return;
        const Entity entity = presetEntity(level(), options().preset, pointer->cell, context().rules());
        overlay.painter().setOpacity(0.6);
        EntityPainter(overlay.painter(), overlay.view(), context().rules(), images(), false).paint(entity);
        overlay.painter().setOpacity(1);
        overlay.label({entity.box.centre().x, entity.box.y}, toQt(entity.controller), colors::kPlain);
    }

private:
    void extend(const Pointer& pointer) override
    {
        if (levelAtPress().entities.size() >= limits::kEntities) {
            emit context().notice(tr("The level has reached the limit of %L1 entities.").arg(limits::kEntities));
            return;
        }
        Entity entity = presetEntity(levelAtPress(), options().preset, pressed().cell, context().rules());
        if (pointer.cell != pressed().cell)
            entity.box = boundsOf(level().map, CellRange::spanning(pressed().cell, pointer.cell));
        entity.box = heldWithinLimits(entity.box);
        revise(tr("Place entity"), [&](Level& edited) { edited.entities.edit().push_back(entity); });
        context().selectEntities({entity.name});
    }
};

} // namespace

std::vector<ToolType> entityTools()
{
    return {
        {"entity", Tool::tr("Edit Entities"), "V",
         Tool::tr("Drag an entity, a corner or a waypoint; Ctrl inverts snapping. Double-click adds a waypoint, "
                  "right-click removes it."),
         ToolType::of<EntityTool>()},
        {"place", Tool::tr("Place Entity"), "N", Tool::tr("Click to place an entity, or drag out its box."),
         ToolType::of<PlaceTool>()},
    };
}

} // namespace tilestep
