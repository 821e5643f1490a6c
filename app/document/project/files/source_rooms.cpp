#include "source_rooms.h"

#include "document/edits/tile_meaning.h"
#include "formats/import/role_words.h"
#include "formats/import/source_id.h"

#include <tilestep/io/project_value.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

/// Whether its ids are the file's own numbers, as in a CSV file or an export of ours.
bool hasIdsOfItsFile(const OpenedLevel& opened)
{
    return std::ranges::all_of(opened.sources,
                               [](const CollisionSource& source) { return source.key.starts_with("id:"); });
}

bool namesTeleport(const Entity& entity, std::string_view field)
{
    const Value* type = entity.properties.find("class");
    const std::string& kind = type && type->as<std::string>() ? *type->as<std::string>() : entity.name;
    const auto carries = [](std::string_view name) {
        return hasWord(name, {"teleport", "teleporter", "portal", "warp"});
    };
    const bool leads = hasWord(field, {"target", "destination", "dest", "to", "link", "exit", "other"});
    return carries(field) || (leads && (carries(kind) || hasWord(kind, {"door", "exit", "stair", "entrance"})));
}

void addTeleports(Level& level, const std::string& room, const NamesByIid& names)
{
    for (int index = 0; index < level.entities.size(); ++index) {
        const Entity entity = level.entities[index];
        for (const auto& [field, value] : entity.properties) {
            const Value* iid = value.as<Object>() ? value.as<Object>()->find("entityIid") : &value;
            const auto target = iid && iid->as<std::string>() ? names.find(*iid->as<std::string>()) : names.end();
            if (target == names.end() || target->second.first == room || !level.entities[index].onTouch.empty()
                || !namesTeleport(entity, field))
                continue;
            TouchRule rule;
            rule.goTo = target->second.first + '/' + target->second.second;
            level.entities.edit(index).onTouch = {rule};
        }
    }
}

} // namespace

void addNamesByIid(NamesByIid& names, const std::string& room, const Level& level)
{
    for (const Entity& entity : *level.entities) {
        if (const Value* iid = entity.properties.find("iid"); iid && *iid == Value(sourceIdOf(entity.fields)))
            names.try_emplace(*iid->as<std::string>(), room, entity.name);
    }
}

Level untunedInProject(const OpenedLevel& opened, const std::string& room, const SharedParts& shared,
                       const NamesByIid& names)
{
    Level level = opened.level;
    // The project says where a room comes from, and a room is not imported again by itself.
    level.origin.reset();
    for (const CollisionSource& source : opened.sources) {
        if (source.key.starts_with("id:") && source.id && source.role == source.guess
            && (shared.tiles.contains(*source.id) || shared.solidIds.contains(*source.id)))
            level.map.setSolid(*source.id, false);
    }
    inheritTypes(level, shared.types);
    if (!names.empty())
        addTeleports(level, room, names);
    return level;
}

Level withSharedPartsInSource(Level level, const OpenedLevel& opened, SharedParts shared)
{
    for (const TileId id : hasIdsOfItsFile(opened) ? std::set<TileId>() : definedIds(level.map)) {
        shared.tiles.erase(id);
        shared.solidIds.erase(id);
    }
    return withSharedParts(std::move(level), shared);
}

Level withoutSharedPartsInSource(Level level, const Level& untuned, const SharedParts& shared, bool isWrittenBack)
{
    const std::vector<TileId> used = level.map.grid().distinctValues();
    const std::vector<TileId> usedInSource = untuned.map.grid().distinctValues();
    // A source can only find its own tile for a cell if it is told what the cell means.
    const auto isNeeded = [&](TileId id) {
        return isWrittenBack && std::ranges::binary_search(used, id) && !std::ranges::binary_search(usedInSource, id)
               && meaningOf(untuned.map, id) == TileMeaning{};
    };
    for (const auto& [id, tile] : shared.tiles) {
        if (level.map.tile(id) && *level.map.tile(id) == tile && !untuned.map.tile(id) && !isNeeded(id))
            level.map.removeTile(id);
    }
    for (const TileId id : shared.solidIds) {
        if (meaningOf(untuned.map, id) == TileMeaning{} && !isNeeded(id))
            level.map.setSolid(id, false);
    }
    const Level whole = level;
    std::erase_if(level.tilesets.edit(), [&](const Tileset& sheet) {
        const auto isIt = [&](const Tileset& model) { return isSharedSheet(sheet, model, whole.map); };
        return std::ranges::any_of(shared.tilesets, isIt)
               && std::ranges::count(*untuned.tilesets, sheet.name, &Tileset::name) == 0 && !showsSheet(whole, sheet);
    });
    return level;
}

} // namespace tilestep
