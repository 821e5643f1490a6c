#include "rooms.h"

#include "reactions.h"
#include "room_margin.h"
#include "roster.h"

namespace tilestep {

Rooms::Rooms(Project project, double fps, Rules rules)
    : m_project(std::move(project)), m_fps(fps), m_rules(std::move(rules))
{
    const std::vector<Entity>& first = *m_project[m_project.start].level.entities;
    if (const auto player = std::ranges::find_if(first, [this](const Entity& entity) { return isPlayer(entity); });
        player != first.end())
        m_player = EntityId{m_project.start, static_cast<int>(player - first.begin())};
    for (int room = 0; room < m_project.size(); ++room) {
        m_terms.addThoseOf(m_project[room].level);
        noteToggledFrom(room);
    }
}

void Rooms::noteToggledFrom(int room)
{
    for (const Entity& entity : *m_project[room].level.entities) {
        for (const TouchRule& rule : entity.onTouch) {
            for (const std::string& name : rule.toggle) {
                if (const auto id = m_project.findEntity(name, room))
                    m_toggled.insert(*id);
            }
        }
    }
}

bool Rooms::isPlayer(const Entity& entity) const
{
    return (*m_rules.controller(entity.controller))->role == ControllerType::Role::Player;
}

std::shared_ptr<const Simulation::Parts> Rooms::partsOf(int room) const
{
    const std::scoped_lock lock(m_mutex);
    if (!m_kept.contains(room)) {
        if (m_kept.size() == kMostKept)
            m_kept.erase(std::ranges::min_element(m_kept, {}, [](const auto& entry) { return entry.second.lastUse; }));
        m_kept.emplace(room, Kept{make(room)});
    }
    Kept& kept = m_kept.at(room);
    kept.lastUse = ++m_uses;
    return kept.parts;
}

Entity Rooms::playerIn(int room) const
{
    Entity player = m_project[*m_player];
    const Level& level = m_project[room].level;
    if (room == m_project.start)
        return player;
    const auto own = std::ranges::find_if(*level.entities, [this](const Entity& entity) { return isPlayer(entity); });
    const Box place = own != level.entities->end() ? own->box : player.box.at(level.map.bounds().centre());
    player.box = player.box.at(arrivalAt(place, false, player.box, **m_rules.resolverOf(player), level.map));
    return player;
}

std::pair<std::vector<Entity>, std::vector<EntityId>> Rooms::castOf(int room) const
{
    std::vector<Entity> entities;
    std::vector<EntityId> ids;
    if (m_player) {
        entities.push_back(playerIn(room));
        ids.push_back(*m_player);
    }
    const Level& level = m_project[room].level;
    for (EntityId id{room, 0}; id.entity < level.entities.size(); ++id.entity) {
        if (!m_player || (room == m_project.start ? id != *m_player : !isPlayer(m_project[id]))) {
            entities.push_back(m_project[id]);
            ids.push_back(id);
            if (m_player && entities.back().name == entities.front().name)
                entities.back().name = m_project.nameOf(id);
        }
    }
    if (!m_player)
        return {std::move(entities), std::move(ids)};

    // A door just beyond a seam stops the player, and is opened, before the player's middle has crossed. What
    // moves waits where it will start once that has happened.
    const double reach = m_project[*m_player].box.size().length() + 2 * level.map.tileSize().length();
    for (const int other : m_project.roomsNear(room, reach)) {
        const Vec2 shift = shiftBetween(m_project[other], m_project[room]);
        for (EntityId id{other, 0}; id.entity < m_project[other].level.entities.size(); ++id.entity) {
            const Entity& entity = m_project[id];
            if (isPlayer(entity) || !entity.solid.value_or((*m_rules.controller(entity.controller))->solid)
                || !overlaps(entity.box.moved(shift), level.map.bounds().grown(reach)))
                continue;
            Entity& still = entities.emplace_back(entity);
            still.name = m_project.nameOf(id);
            still.box = entity.box.moved(shift);
            still.solid = true;
            still.controller = "static";
            still.resolver.clear();
            still.options = {};
            ids.push_back(id);
        }
    }
    return {std::move(entities), std::move(ids)};
}

std::shared_ptr<const Simulation::Parts> Rooms::make(int room) const
{
    auto parts = std::make_shared<Simulation::Parts>(
        Simulation::Parts{.level = m_project[room].level, .rules = m_rules, .fps = m_fps, .room = room});
    auto cast = castOf(room);
    const std::vector<EntityId>& ids = cast.second;
    parts->level.entities = std::move(cast.first);
    Simulation::castActors(*parts);
    for (std::size_t index = 0; index < ids.size(); ++index)
        parts->actors[index].id = ids[index];

    if (m_player) {
        Simulation::Actor& player = parts->actors.front();
        parts->hasProjectsPlayer = true;
        parts->playersMap = mapWithNeighbours(m_project, room, player.size, player.resolver->knowsShapes);
        player.map = parts->playersMap ? &*parts->playersMap : player.map;
        parts->hasDeadlyTiles =
            std::ranges::any_of(player.map->tiles(), [](const auto& entry) { return entry.second.deadly; });
    }

    const auto link = [&](int owner, const std::string& name, bool isJourney) -> RuleBook::Link {
        const auto id = m_project.findEntity(name, ids[owner].room);
        const auto here = id ? std::ranges::find(ids, *id) : ids.end();
        // To go to the player is to go to its start.
        if (here == ids.end() || (isJourney && (id->room != room || id == m_player)))
            return {.away = id};
        return {.here = static_cast<int>(here - ids.begin())};
    };
    parts->ruleBook = std::make_shared<const RuleBook>(parts->level, m_terms, link);
    parts->roster = std::make_shared<const Roster>(parts->actors, *parts->ruleBook, m_toggled);
    return parts;
}

} // namespace tilestep
