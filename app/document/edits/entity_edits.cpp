#include "entity_edits.h"

#include "formats/import/hero.h"
#include "links.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/sim/controllers.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

/// Hands out names that no entity has, trying each number only once.
class UnusedNames {
public:
    explicit UnusedNames(const Level& level) : m_taken(entityNames(level)) {}

    /// `wanted`, or if that is taken, the same with the lowest free number after it.
    std::string take(const std::string& wanted)
    {
        const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
        int& number = m_nextNumbers.try_emplace(stem, 2).first->second;
        std::string name = wanted;
        while (!m_taken.insert(name).second)
            name = stem + std::to_string(number++);
        return name;
    }

private:
    std::unordered_set<std::string> m_taken;
    std::map<std::string, int> m_nextNumbers;
};

} // namespace

std::unordered_set<std::string> entityNames(const Level& level)
{
    std::unordered_set<std::string> names(level.entities.size());
    for (int index = 0; index < level.entities.size(); ++index)
        names.insert(level.entities[index].name);
    return names;
}

Entity presetEntity(const Level& level, const std::string& controller, Cell cell, const Rules& rules)
{
    const Box tile = level.map.boundsOf(cell);
    const ControllerType& type = **rules.controller(controller);
    Entity entity{.name = type.role == ControllerType::Role::Player ? "hero" : controller,
                  .box = standingIn(tile, {0.75, 0.875}),
                  .controller = controller};
    if (type.preset)
        type.preset(entity, tile, level);
    scaleSpeeds(entity, tile.h / 16, rules); // the defaults suit tiles of 16 pixels
    entity.name = UnusedNames(level).take(entity.name);
    return entity;
}

void switchController(Entity& entity, const std::string& controller, const Rules& rules)
{
    const std::vector<Setting>& fields = (*rules.controller(controller))->fields;
    std::set<std::string> inUse;
    for (const Setting& old : (*rules.controller(entity.controller))->fields) {
        if (entity.idleFields.contains(old.name))
            continue;
        inUse.insert(old.name);
        if (std::ranges::count(fields, old.name, &Setting::name) == 0)
            entity.fields.erase(old.name);
    }
    entity.idleFields.clear();
    for (const Setting& field : fields) {
        const Value* value = entity.fields.find(field.name);
        // A key that the user may have written before there was such a field stays the user's own.
        if (value && field.formatVersion > 1 && !inUse.contains(field.name))
            entity.idleFields.insert(field.name);
        else if (value && !field.check(*value))
            entity.fields.erase(field.name);
    }
    entity.controller = controller;
    if (entity.resolver.empty()) {
        switchResolver(entity, **rules.resolverOf(entity));
        entity.resolver.clear();
    }
}

std::vector<Vec2> waypointsOf(const Entity& entity)
{
    static const ControllerType path = pathController();
    return entity.controller == path.name ? Settings(path.fields, entity.fields).points("points") : std::vector<Vec2>();
}

void setWaypoints(Entity& entity, const std::vector<Vec2>& points)
{
    entity.setField("points", Value::arrayOf(points));
}

void changeWaypoints(Entity& entity, const std::function<Vec2(Vec2)>& change)
{
    std::vector<Vec2> points = waypointsOf(entity);
    for (Vec2& point : points)
        point = heldWithinLimits(Box{}.at(change(point))).position();
    if (!points.empty())
        setWaypoints(entity, points);
}

void moveEntity(Entity& entity, Vec2 delta)
{
    entity.box = heldWithinLimits(entity.box.moved(delta));
    changeWaypoints(entity, [&](Vec2 point) { return point + delta; });
}

void scaleRules(Entity& entity, double factor, const Rules& rules)
{
    const auto scaled = [factor](double speed) {
        return std::clamp(speed * factor, -limits::kCoordinate, limits::kCoordinate);
    };
    for (TouchRule& rule : entity.onTouch) {
        for (std::optional<double>* speed : {&rule.launch.x, &rule.launch.y}) {
            if (*speed)
                *speed = scaled(**speed);
        }
        const Object unscaled = rule.set;
        for (const ControllerType& type : rules.controllers) {
            for (const Setting& field : type.fields) {
                const Value* value = unscaled.find(field.name);
                if (!value || type.role != ControllerType::Role::Player || !field.inPixels
                    || field.kind != Setting::Kind::Number || !field.check(*value) || factor == 1)
                    continue;
                if (const Value larger = scaled(Settings(type.fields, unscaled).number(field.name));
                    field.check(larger))
                    rule.set.set(field.name, larger);
            }
        }
    }
}

std::vector<Entity> copiesFor(const Level& level, std::vector<Entity> entities)
{
    UnusedNames unused(level);
    std::map<std::string, std::string> newNames;
    for (Entity& copy : entities) {
        const std::string old = std::exchange(copy.name, unused.take(copy.name));
        newNames.try_emplace(old, copy.name);
    }
    for (Entity& copy : entities) {
        changeReferences(copy, typeOf(copy, *level.types), [&](std::string& name) {
            if (const auto found = newNames.find(name); found != newNames.end())
                name = found->second;
        });
    }
    return entities;
}

std::set<std::string> addCopies(Level& level, const std::vector<Entity>& entities, Vec2 offset)
{
    std::set<std::string> names;
    for (Entity& copy : copiesFor(level, entities)) {
        moveEntity(copy, offset);
        names.insert(copy.name);
        level.entities.edit().push_back(std::move(copy));
    }
    return names;
}

std::vector<Entity> entitiesNamed(const Level& level, const std::set<std::string>& names)
{
    std::vector<Entity> found;
    std::ranges::copy_if(*level.entities, std::back_inserter(found),
                         [&](const Entity& entity) { return names.contains(entity.name); });
    return found;
}

Box heldWithinLimits(const Box& box)
{
    const auto held = [](double value) { return std::clamp(value, -limits::kCoordinate, limits::kCoordinate); };
    return {held(box.x), held(box.y), held(box.w), held(box.h)};
}

} // namespace tilestep
