#include "atlas.h"

namespace tilestep {

Atlas::Atlas(const Simulation& simulation, std::shared_ptr<const AtlasMap> rooms)
    : m_played(simulation), m_rooms(rooms ? std::move(rooms) : std::make_shared<const AtlasMap>(simulation)),
      m_level(*Simulation::create(levelOfAll(), simulation.fps(), simulation.rules()))
{
}

std::vector<int> Atlas::countEntities() const
{
    std::vector<int> firsts{0};
    for (const Shared<Room>& room : project().rooms)
        firsts.push_back(firsts.back() + room->level.entities.size());
    return firsts;
}

EntityId Atlas::idOf(int entity) const
{
    const auto room = static_cast<int>(std::ranges::upper_bound(m_firstOfRoom, entity) - m_firstOfRoom.begin()) - 1;
    return {room, entity - m_firstOfRoom[room]};
}

Entity Atlas::placed(EntityId id) const
{
    Entity entity = project()[id];
    // A room's own player only marks a place.
    if (id.room != project().start
        && (*m_played.rules().controller(entity.controller))->role == ControllerType::Role::Player)
        entity = {
            .box = m_played.inRoom(id.room).actors().front().entity->box, .onTouch = entity.onTouch, .present = false};

    const Vec2 corner = m_rooms->boundsOf(id.room).position();
    entity.name = project().nameOf(id);
    entity.box = entity.box.moved(corner);
    for (const Setting& field : (*m_played.rules().controller(entity.controller))->fields) {
        const Value* value = field.kind == Setting::Kind::Points ? entity.fields.find(field.name) : nullptr;
        if (!value || !value->as<Array>())
            continue;
        Array points;
        for (const Value& point : *value->as<Array>())
            points.emplace_back(limits::clamped(*point.asPoint() + corner));
        entity.fields.set(field.name, std::move(points));
    }
    const auto qualify = [&](std::string& name) {
        const auto other = name.empty() ? std::nullopt : project().findEntity(name, id.room);
        name = other ? project().nameOf(*other) : std::string();
    };
    for (TouchRule& rule : entity.onTouch) {
        qualify(rule.goTo);
        std::ranges::for_each(rule.toggle, qualify);
    }
    return entity;
}

Level Atlas::levelOfAll() const
{
    Level level{.map = m_rooms->map()};
    bool hasOtherDeaths = false;
    for (int room = 0; room < project().size(); ++room) {
        const Level& own = project()[room].level;
        for (int entity = 0; entity < own.entities.size(); ++entity)
            level.entities.edit().push_back(placed({room, entity}));
        hasOtherDeaths =
            hasOtherDeaths || !own.map.pits().empty() || std::ranges::any_of(*own.boundaries, &Boundary::deadly);
    }
    // With a deadly boundary, a proof takes it that the hero may die anywhere.
    if (hasOtherDeaths)
        level.boundaries.edit().push_back(
            {.polygon = {CollisionShape::rectangle(level.map.bounds()).points}, .deadly = true});
    return level;
}

State Atlas::flatten(const State& state) const
{
    const Simulation room = m_played.in(state);
    const auto flat = [&](int entity) { return indexOf(room.actors()[entity].id); };
    const WorldState& world = state.world;
    State all = m_level.start();
    all.frame = state.frame;
    all.frameWasRead = state.frameWasRead;
    for (const EntityId id : world.elsewhere.flipped)
        all.entities[indexOf(id)].present = !all.entities[indexOf(id)].present;
    for (int entity = 0; entity < std::ssize(state.entities); ++entity) {
        EntityState& own = all.entities[flat(entity)];
        own.present = state.entities[entity].present;
        if (room.isNextDoor(entity))
            continue;
        own = state.entities[entity];
        own.position = own.position + m_rooms->boundsOf(room.room()).position();
        own.alive = true; // it is, once the player has left and come back
    }

    all.world.items = world.items;
    for (const auto [entity, rule, age] : world.timers)
        all.world.timers.push_back({flat(entity), rule, age});
    for (const auto [id, rule, age] : world.elsewhere.timers)
        all.world.timers.push_back({indexOf(id), rule, age});
    for (const auto [player, entity, isStomp] : world.touches)
        all.world.touches.push_back({flat(player), flat(entity), isStomp});
    for (const auto [player, change] : world.tunings) {
        if (player == 0)
            all.world.tunings.push_back({hero(), change});
    }
    all.world.checkpoint = world.checkpoint >= 0        ? flat(world.checkpoint)
                           : world.elsewhere.checkpoint ? indexOf(*world.elsewhere.checkpoint)
                                                        : -1;
    return all;
}

} // namespace tilestep
