#include "entity_edits.h"

#include <tilestep/analysis/comparison.h>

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
    std::unordered_set<std::string> names(level.entities->size());
    for (const Entity& entity : *level.entities)
        names.insert(entity.name);
    return names;
}

Entity presetEntity(const Level& level, const std::string& controller, Cell cell)
{
    const Box tile = level.map.boundsOf(cell);
    const auto standing = [&](double width, double height) {
        const Vec2 size{std::ceil(tile.w * width), std::ceil(tile.h * height)};
        return Box{tile.x + std::floor((tile.w - size.x) / 2), tile.bottom() - size.y, size.x, size.y};
    };
    const ControllerType& type = **Rules::builtIn().controller(controller);
    Entity entity{.name = type.role == ControllerType::Role::Player ? "hero" : controller,
                  .box = standing(0.75, 0.875),
                  .controller = controller};
    if (controller == "grid") {
        entity.box = tile;
    } else if (controller == "patrol") {
        entity.deadly = true;
    } else if (controller == "projectile") {
        entity.box = standing(0.375, 0.375).moved({0, -std::floor(tile.h / 4)});
        entity.fields.set("repeat", true);
        entity.deadly = true;
    } else if (controller == "path") {
        entity.name = "platform";
        entity.box = {tile.x, tile.y, 2 * tile.w, std::ceil(tile.h / 2)};
        setWaypoints(entity, {tile.position() + Vec2{4 * tile.w, 0}});
    } else if (controller == "static") {
        entity.name = level.findEntity("exit") ? "pickup" : "exit";
        entity.box = tile;
    }

    scaleSpeeds(entity, tile.h / 16); // the defaults suit tiles of 16 pixels
    entity.name = UnusedNames(level).take(entity.name);
    return entity;
}

void scaleSpeeds(Entity& entity, double factor)
{
    const std::vector<Setting>& fields = (*Rules::builtIn().controller(entity.controller))->fields;
    for (const char* name :
         {"speed", "acceleration", "gravity", "jump_speed", "max_fall", "climb_speed", "wall_jump", "dash"}) {
        const double value =
            std::ranges::count(fields, name, &Setting::name) > 0 ? Settings(fields, entity.fields).number(name) : 0;
        if (value * factor != value)
            entity.fields.set(name, std::min(value * factor, limits::kCoordinate));
    }
    if (factor != 1 && std::ranges::count(fields, "velocity", &Setting::name) > 0) {
        const Vec2 velocity = Settings(fields, entity.fields).point("velocity") * factor;
        entity.fields.set("velocity", heldWithinLimits(Box{}.at(velocity)).position());
    }
}

void switchController(Entity& entity, const std::string& controller)
{
    const Rules& rules = Rules::builtIn();
    const std::vector<Setting>& fields = (*rules.controller(controller))->fields;
    for (const Setting& old : (*rules.controller(entity.controller))->fields) {
        if (std::ranges::count(fields, old.name, &Setting::name) == 0)
            entity.fields.erase(old.name);
    }
    for (const Setting& field : fields) {
        if (const Value* value = entity.fields.find(field.name); value && !field.check(*value))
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
    if (entity.controller != "path")
        return {};
    return Settings((*Rules::builtIn().controller("path"))->fields, entity.fields).points("points");
}

void setWaypoints(Entity& entity, const std::vector<Vec2>& points)
{
    entity.fields.set("points", Value::arrayOf(points));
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

std::set<std::string> addCopies(Level& level, const std::vector<Entity>& entities, Vec2 offset)
{
    std::set<std::string> names;
    UnusedNames unused(level);
    for (Entity copy : entities) {
        copy.name = unused.take(copy.name);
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
