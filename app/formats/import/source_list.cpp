#include "source_list.h"

#include "formats/strings.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// "value:Collisions/dirt" also answers to "Collisions/dirt" and to "dirt", in any letter case.
bool answersTo(std::string_view key, std::string_view name)
{
    const std::string_view own = key.substr(key.find(':') + 1);
    const std::string_view last = key.starts_with("tile:") ? own : own.substr(own.rfind('/') + 1);
    return std::ranges::any_of(std::array{key, own, last}, [&](std::string_view spelling) {
        return toQt(spelling).compare(toQt(name), Qt::CaseInsensitive) == 0;
    });
}

} // namespace

std::optional<Role> SourceList::choiceFor(std::string_view key) const
{
    std::optional<Role> chosen;
    for (const auto& [name, role] : m_choices.roles) {
        // Keys may differ only in letter case.
        if (name == key)
            return role;
        if (answersTo(key, name))
            chosen = role;
    }
    return chosen;
}

Role SourceList::add(CollisionSource source)
{
    if (const auto known = m_roles.find(source.key); known != m_roles.end())
        return known->second;
    const bool isLayer = source.key.starts_with("layer:");
    const Role unnamed = isLayer ? Role::ByTile : Role::None;
    source.role = choiceFor(source.key).value_or(m_choices.onlyNamed ? unnamed : source.guess);
    if (source.role == Role::ByTile && !isLayer)
        source.role = Role::None;
    m_roles[source.key] = source.role;
    return m_sources.emplace_back(std::move(source)).role;
}

Result<> SourceList::finish(OpenedLevel& opened)
{
    opened.choices.roles.clear();
    for (const auto& choice : m_choices.roles) {
        if (std::ranges::any_of(m_sources, [&](const auto& source) { return answersTo(source.key, choice.first); }))
            opened.choices.roles.push_back(choice);
        else if (m_forgives)
            opened.warnings.push_back(
                concat("Nothing is named ", inQuotes(choice.first), " now, so its choice is dropped."));
        else
            return Error{.place = "--collision",
                         .cause = concat("nothing is named ", inQuotes(choice.first),
                                         ", or it is empty; 'tilestep info' lists what there is")};
    }
    opened.sources = std::move(m_sources);
    return {};
}

bool giveRole(Tile& tile, Role role)
{
    tile.deadly = role == Role::Deadly;
    tile.shape = {};
    if (role == Role::OneWay || role == Role::Ladder)
        tile.shape.type = role == Role::OneWay ? Shape::Type::OneWay : Shape::Type::Ladder;
    return role == Role::Solid;
}

Result<> chooseAmongIds(OpenedLevel& opened, const ReadOptions& options)
{
    constexpr std::size_t kMostOffered = 1024;
    const TileMap& map = opened.level.map;
    std::set<TileId> solidIds = map.solidIds();
    std::map<TileId, Tile> tiles = map.tiles();
    SourceList sources(options);
    std::size_t offered = 0;
    for (const TileId id : map.grid().distinctValues()) {
        const std::string key = concat("id:", id);
        const bool isSolid = solidIds.contains(id);
        if (options.choices.onlyNamed)
            solidIds.erase(id);
        if (++offered > kMostOffered && !sources.choiceFor(key))
            continue;
        Tile tile = map.tile(id) ? *map.tile(id) : Tile{};
        const Role role = sources.add({.key = key,
                                       .label = concat("Id ", id, tile.name.empty() ? "" : ", ", tile.name),
                                       .guess = isSolid ? Role::Solid : Role::None,
                                       .reason = isSolid ? "It is taken for a wall." : "It is taken for open ground.",
                                       .id = id});
        if (giveRole(tile, role))
            solidIds.insert(id);
        else
            solidIds.erase(id);
        if (tile != Tile{} || tiles.contains(id))
            tiles[id] = std::move(tile);
    }
    if (solidIds != map.solidIds() || tiles != map.tiles())
        opened.level.map = TileMap(map.grid(), map.tileWidth(), map.tileHeight(), solidIds, std::move(tiles));
    return sources.finish(opened);
}

std::string keyOfTile(const Tileset& tileset, int number)
{
    return concat("tile:", tileset.name, "/", number - tileset.firstNumber);
}

void chooseRole(ImportChoices& choices, const std::string& key, Role role)
{
    std::erase_if(choices.roles, [&](const auto& choice) { return choice.first == key; });
    choices.roles.emplace_back(key, role);
}

bool toggleSolidAt(ImportChoices& choices, const OpenedLevel& opened, Cell cell)
{
    const Level& level = opened.level;
    if (!level.map.range().contains(cell))
        return false;
    const auto byId = std::ranges::find(opened.sources, std::optional(level.map.at(cell)), &CollisionSource::id);
    if (byId != opened.sources.end()) {
        chooseRole(choices, byId->key, byId->role == Role::None ? Role::Solid : Role::None);
        return true;
    }
    // The top tile is enough to make a cell solid, but any tile below may be what keeps it so.
    const bool collides = level.map.at(cell) != 0;
    bool changed = false;
    for (auto layer = level.layers->rbegin(); layer != level.layers->rend() && (collides || !changed); ++layer) {
        const int number = ArtCell::unpack(layer->cells.at(cell)).number;
        if (const Tileset* tileset = level.tilesetOf(number);
            tileset && (collides ? layer->collides : layer->visible)) {
            chooseRole(choices, keyOfTile(*tileset, number), collides ? Role::None : Role::Solid);
            changed = true;
        }
    }
    return changed;
}

} // namespace tilestep
