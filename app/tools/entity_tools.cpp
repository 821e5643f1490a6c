#include "document/edits/entity_edits.h"
#include "document/edits/feel.h"
#include "document/edits/presets.h"
#include "entity_handles.h"
#include "render/entity_painter.h"
#include "render/link_painter.h"
#include "tool_types.h"

namespace tilestep {
namespace {

/// Selects, moves and resizes entities, and edits their waypoints, links and jumps.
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
        } else if (const auto link = linkAt(level(), pointer); link && !dragging()) {
            context().document().edit(tr("Remove link"), [&](Level& edited) { removeLink(edited, *link); });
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
            paintJumpHandle(overlay, *entity, level().map.tileSize());
            paintLinking(overlay, *entity);
        }
    }

private:
    enum class Grip : std::uint8_t { Band, Body, Corner, Waypoint, Link, Jump };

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

    /// Shift asks for the kind that the entity's links do not have.
    [[nodiscard]] static Link::Kind kindOfNewLink(const Entity& entity, const Pointer& pointer)
    {
        return (usualLinkKind(entity) == Link::Kind::GoTo) != pointer.shift() ? Link::Kind::GoTo : Link::Kind::Toggle;
    }

    void paintLinking(OverlayPainter& overlay, const Entity& entity) const
    {
        const auto handle = linkHandleOf(entity, context().rules(), overlay.view().zoom);
        if (!handle)
            return;
        if (!dragging() || m_grip != Grip::Link)
            return paintLinkHandle(overlay, *handle, usualLinkKind(entity));
        const Link::Kind kind = kindOfNewLink(entity, previous());
        const OverlayPainter::Pen pen = penOfLink(kind);
        overlay.arrow(entity.box.centre(), previous().at, pen);
        if (const Entity* target = entityAt(previous()); target && target != &entity)
            overlay.outline(target->box, {pen.color, Qt::SolidLine, 2});
        overlay.label(previous().at,
                      kind == Link::Kind::GoTo ? tr("sends to (Shift: toggles)") : tr("toggles (Shift: sends to)"),
                      pen.color, Side::Down, 18);
    }

    void dropLink(const Pointer& pointer)
    {
        const Entity* source = soleSelected();
        const Entity* target = entityAt(pointer);
        if (!source || !target || target == source || !m_moved) {
            emit context().notice(tr("Drag this handle onto another entity to link the two."));
            return;
        }
        context().editEntities(tr("Link entities"), [&, name = target->name](Entity& edited) {
            addLink(edited, kindOfNewLink(edited, pointer), name);
        });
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
        const auto isAt = [&](std::optional<Vec2> handle) {
            return handle && (*handle - pointer.at).length() <= pointer.reach && !sole->box.contains(pointer.at);
        };
        if (sole && (isAt(jumpHandleOf(*sole)) || isAt(linkHandleOf(*sole, context().rules(), pointer.zoom)))) {
            m_grip = isAt(jumpHandleOf(*sole)) ? Grip::Jump : Grip::Link;
            return;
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
        if (!m_moved || m_grip == Grip::Band || m_grip == Grip::Link)
            return;
        const Vec2 delta = snapped(pointer.at - pressed().at, pointer);
        const QString text = m_grip == Grip::Body     ? tr("Move entities")
                             : m_grip == Grip::Corner ? tr("Resize entity")
                             : m_grip == Grip::Jump   ? tr("Change jump")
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
        if (m_grip == Grip::Jump)
            return moveJumpTop(entity, pointer.at - pressed().at);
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
        if (m_grip == Grip::Link)
            return dropLink(pointer);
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
        // What was just placed is not hidden under the next.
        if (!pointer || dragging() || pointer->cell == m_placedAt)
            return;
        const bool isController = static_cast<bool>(context().rules().controller(options().preset));
        for (const Entity& entity :
             presetEntities(level(), options().preset, pointer->cell, pointer->cell, context().rules())) {
            overlay.painter().setOpacity(0.6);
            EntityPainter(overlay.painter(), overlay.view(), context().rules(), images(), !entity.type.empty())
                .paint(entity);
            overlay.painter().setOpacity(1);
            overlay.label({entity.box.centre().x, entity.box.y}, toQt(isController ? entity.controller : entity.name),
                          colors::kPlain);
        }
    }

private:
    void extend(const Pointer& pointer) override
    {
        const std::vector<Entity> placed =
            presetEntities(levelAtPress(), options().preset, pressed().cell, pointer.cell, context().rules());
        if (placed.empty()) {
            emit context().notice(tr("This level has no such type. Choose what to place in the Entities panel."));
            return;
        }
        if (levelAtPress().entities.size() + std::ssize(placed) > limits::kEntities) {
            emit context().notice(tr("The level has reached the limit of %L1 entities.").arg(limits::kEntities));
            return;
        }
        revise(tr("Place entity"),
               [&](Level& edited) { std::ranges::copy(placed, std::back_inserter(edited.entities.edit())); });
        context().selectEntities({placed.front().name});
        m_placedAt = pointer.cell;
    }

    std::optional<Cell> m_placedAt;
};

} // namespace

std::vector<ToolType> entityTools()
{
    return {
        {"entity", Tool::tr("Edit Entities"), "V",
         Tool::tr(
             "Drag an entity or a handle; Ctrl inverts snapping. Double-click adds a waypoint; right-click removes "
             "one, or a link."),
         ToolType::of<EntityTool>()},
        {"place", Tool::tr("Place Entity"), "N",
         Tool::tr("Click to place an entity, or drag out its box, or to the second of a pair."),
         ToolType::of<PlaceTool>()},
    };
}

} // namespace tilestep
