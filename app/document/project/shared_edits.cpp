#include "shared_edits.h"

#include "document/edits/art_collision.h"
#include "document/edits/layer_edits.h"
#include "document/edits/tile_meaning.h"

#include <tilestep/io/project_value.h>

namespace tilestep {
namespace {

/// All that is said of an id, in a room or in the shared parts.
struct IdDefinition {
    std::optional<Tile> tile;
    bool solid = false;

    IdDefinition(const std::map<TileId, Tile>& tiles, const std::set<TileId>& solidIds, TileId id)
        : tile(tiles.contains(id) ? std::optional(tiles.at(id)) : std::nullopt), solid(solidIds.contains(id))
    {
    }
    IdDefinition(const TileMap& map, TileId id) : IdDefinition(map.tiles(), map.solidIds(), id) {}

    [[nodiscard]] bool empty() const { return !tile && !solid; }

    friend bool operator==(const IdDefinition&, const IdDefinition&) = default;
};

bool usesId(const Level& level, TileId id)
{
    return std::ranges::binary_search(level.map.grid().distinctValues(), id);
}

bool isImportedRoom(const Room& room)
{
    return !room.part.empty() || (!room.file.empty() && !room.file.ends_with(".json"));
}

class EditSharing {
public:
    EditSharing(Project& project, int room, const Level& before)
        : m_project(project), m_room(room), m_before(before), m_after(project[room].level)
    {
    }

    void shareTiles()
    {
        if (m_before.map.tiles() == m_after.map.tiles() && m_before.map.solidIds() == m_after.map.solidIds())
            return;
        std::set<TileId> ids = definedIds(m_before.map);
        ids.merge(definedIds(m_after.map));
        for (const TileId id : ids) {
            const IdDefinition was(m_before.map, id);
            const IdDefinition is(m_after.map, id);
            const IdDefinition shared(m_project.shared->tiles, m_project.shared->solidIds, id);
            if (was == is)
                continue;
            if (was == shared && (!was.empty() || canShare(id, is)))
                share(id, was, is);
            else if (shared.solid && !is.solid)
                stopSharingSolidity(id);
            else if (was.tile && is.tile && !was.tile->name.empty() && isImportedRoom(m_project[m_room]))
                followMeaning(id, is);
        }
    }

    void shareSheets()
    {
        if (m_before.tilesets == m_after.tilesets)
            return;
        const std::vector<Tileset>& old = *m_before.tilesets;
        const std::vector<Tileset>& now = *m_after.tilesets;
        for (std::size_t index = 0; index < old.size(); ++index) {
            const auto kept = now.size() == old.size()
                                  ? now.begin() + static_cast<std::ptrdiff_t>(index)
                                  : std::ranges::find(now, old[index].firstNumber, &Tileset::firstNumber);
            if (kept == now.end() || *kept != old[index])
                changeSheet(old[index], kept == now.end() ? nullptr : &*kept);
        }
        for (std::size_t index = old.size(); index < now.size(); ++index)
            addSheet(now[index]);
    }

    /// Layers of one name whose rules were alike stay alike. Each keeps its seed, and which groups are switched on.
    void shareTileRules()
    {
        for (const ArtLayer& layer : *m_after.layers) {
            const auto was = std::ranges::find(*m_before.layers, layer.name, &ArtLayer::name);
            if (!layer.rules || was == m_before.layers->end() || !was->rules || was->rules == layer.rules)
                continue;
            const TileRules& old = **was->rules;
            const auto isAlike = [&](const ArtLayer& other) {
                return other.name == layer.name && other.rules && (*other.rules)->sets == old.sets
                       && std::ranges::equal((*other.rules)->groups, old.groups, {}, &TileRuleGroup::rules,
                                             &TileRuleGroup::rules);
            };
            for (const int room :
                 otherRooms([&](const Level& level) { return std::ranges::any_of(*level.layers, isAlike); })) {
                ArtLayer& other = *std::ranges::find_if(levelOf(room).layers.edit(), isAlike);
                followRules(other.rules->edit(), **layer.rules);
            }
        }
    }

private:
    static void followRules(TileRules& own, const TileRules& model)
    {
        const std::vector<TileRuleGroup> had = std::exchange(own.groups, model.groups);
        own.sets = model.sets;
        for (std::size_t index = 0; index < own.groups.size(); ++index) {
            const auto named = std::ranges::find(had, own.groups[index].name, &TileRuleGroup::name);
            if (named != had.end() || had.size() == own.groups.size())
                own.groups[index].enabled = (named != had.end() ? *named : had[index]).enabled;
        }
    }

    template <typename Holds>
    [[nodiscard]] std::vector<int> otherRooms(Holds holds) const
    {
        std::vector<int> rooms;
        for (int room = 0; room < m_project.size(); ++room) {
            if (room != m_room && !m_project[room].failure && holds(m_project[room].level))
                rooms.push_back(room);
        }
        return rooms;
    }

    Level& levelOf(int room) { return m_project.rooms[room].edit().level; }

    /// What a room that cannot be read has in it is not known.
    [[nodiscard]] bool knowsAllRooms() const
    {
        return std::ranges::none_of(m_project.rooms,
                                    [](const Shared<Room>& room) { return room->failure.has_value(); });
    }

    [[nodiscard]] bool canShare(TileId id, const IdDefinition& is) const
    {
        const auto hasOtherUse = [&](const Level& level) {
            const IdDefinition own(level.map, id);
            return own != is && (!own.empty() || usesId(level, id));
        };
        const bool isTurnedOwn =
            is.tile && is.tile->turnedFrom && !m_project.shared->tiles.contains(is.tile->turnedFrom->id);
        return !isTurnedOwn && knowsAllRooms() && otherRooms(hasOtherUse).empty();
    }

    void share(TileId id, const IdDefinition& was, const IdDefinition& is)
    {
        SharedParts& shared = m_project.shared.edit();
        shared.tiles.erase(id);
        shared.solidIds.erase(id);
        if (is.tile)
            shared.tiles[id] = *is.tile;
        if (is.solid)
            shared.solidIds.insert(id);
        const bool isRemoved = is.empty() && was.tile;
        const auto follows = [&](const Level& level) { return !isRemoved || !usesId(level, id); };
        for (const int room : otherRooms(follows)) {
            const IdDefinition own(m_project[room].level.map, id);
            // A room that describes the id itself still takes its solidity from the project, unless it is imported.
            if (own != was && (isImportedRoom(m_project[room]) || was.solid == is.solid))
                continue;
            TileMap& map = levelOf(room).map;
            if (own.tile == was.tile)
                is.tile ? map.setTile(id, *is.tile) : map.removeTile(id);
            map.setSolid(id, is.solid);
        }
    }

    /// A level cannot say that a shared id is not solid, so each of the others now says that it is.
    void stopSharingSolidity(TileId id) { m_project.shared.edit().solidIds.erase(id); }

    void followMeaning(TileId id, const IdDefinition& is)
    {
        const TileMeaning was = meaningOf(m_before.map, id);
        for (const int room : otherRooms([&](const Level& level) { return findId(level.map, was, id).has_value(); })) {
            if (!is.tile->turnedFrom && (isImportedRoom(m_project[room]) || m_project[room].file.empty())) {
                Level& level = levelOf(room);
                describeTile(level, *findId(level.map, was, id), *is.tile, is.solid);
            }
        }
    }

    /// `is` is null if the sheet was removed.
    void changeSheet(const Tileset& was, const Tileset* is)
    {
        const std::vector<Tileset> sheets = m_project.shared->tilesets;
        const auto model =
            std::ranges::find_if(sheets, [&](const Tileset& sheet) { return isSharedSheet(was, sheet, m_before.map); });
        if (model == sheets.end())
            return;
        const auto isModel = [&](const Level& level) {
            return [&](const Tileset& sheet) { return isSharedSheet(sheet, *model, level.map); };
        };
        for (const int room :
             otherRooms([&](const Level& level) { return std::ranges::any_of(*level.tilesets, isModel(level)); })) {
            Level& level = levelOf(room);
            const auto index =
                static_cast<int>(std::ranges::find_if(*level.tilesets, isModel(level)) - level.tilesets->begin());
            if (is)
                followSheet(level, index, *is);
            else if (!showsSheet(level, (*level.tilesets)[index]))
                removeTileset(level, index);
        }
        std::vector<Tileset>& shared = m_project.shared.edit().tilesets;
        const auto place = shared.begin() + (model - sheets.begin());
        if (!is) {
            shared.erase(place);
            return;
        }
        *place = *is;
        if (is->firstNumber == was.firstNumber)
            place->firstNumber = model->firstNumber;
    }

    static void followSheet(Level& level, int index, Tileset is)
    {
        const Tileset own = (*level.tilesets)[index];
        if (is.columns != own.columns || is.tileCount != own.tileCount)
            recutTileset(level, index, is);
        is.firstNumber = (*level.tilesets)[index].firstNumber;
        changeArt(level, [&](Level& changed) { changed.tilesets.edit()[index] = is; });
    }

    void addSheet(const Tileset& sheet)
    {
        const auto clashes = [&](const Tileset& other) {
            return other.name == sheet.name || shareNumbers(other, sheet);
        };
        const auto hasOtherUse = [&](const Level& level) {
            return std::ranges::any_of(*level.tilesets, clashes) || showsSheet(level, sheet);
        };
        if (!knowsAllRooms() || std::ranges::any_of(m_project.shared->tilesets, clashes)
            || !otherRooms(hasOtherUse).empty())
            return;
        m_project.shared.edit().tilesets.push_back(sheet);
        for (const int room : otherRooms([](const Level&) { return true; }))
            levelOf(room).tilesets.edit().push_back(sheet);
    }

    Project& m_project;
    int m_room;
    const Level& m_before;
    Level m_after;
};

} // namespace

void shareEdits(Project& project, int room, const Level& before)
{
    EditSharing sharing(project, room, before);
    sharing.shareTiles();
    sharing.shareSheets();
    sharing.shareTileRules();
}

} // namespace tilestep
