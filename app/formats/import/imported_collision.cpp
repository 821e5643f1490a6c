#include "imported_collision.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

std::optional<RoleHint> hintInTile(const ImportedTile& tile)
{
    auto hint = hintInProperties(tile.properties);
    return hint ? hint : hintInName(tile.type, "Their class");
}

RoleHint guessValue(const ImportedLayer& layer, int number, bool isOnlyLayer)
{
    const auto found = layer.values.find(number);
    const ImportedValue value = found == layer.values.end() ? ImportedValue{} : found->second;
    const auto ofLayer = hintInLayer(layer);
    if (ofLayer && ofLayer->role == Role::None)
        return {.reason = "Its layer is scenery. " + ofLayer->reason};
    if (const auto hint = hintInName(value.name))
        return *hint;
    if (const auto hint = hintInName(value.group, "Its group"))
        return *hint;
    if (hasWord(value.name, {"water", "air", "empty", "door", "path", "spawn", "start", "trigger", "light"}))
        return {.reason = "Its name is that of something to pass through."};
    if (ofLayer)
        return {.role = ofLayer->role, .reason = concat("Its layer's name says ", inQuotes(ofLayer->mark), ".")};
    if (hasWord(value.name, {"dirt", "stone", "rock", "brick", "ground", "earth", "terrain", "platform", "metal"}))
        return {.role = Role::Solid, .reason = "Its name is that of something to stand on."};
    if (number == 1 && value.name.empty() && isOnlyLayer)
        return {.role = Role::Solid, .reason = "It is the first value of the only IntGrid layer."};
    return {.reason = "Nothing says that it collides."};
}

} // namespace

std::optional<RoleHint> hintInLayer(const ImportedLayer& layer)
{
    auto hint = hintInProperties(layer.properties);
    if (!hint && layer.scrolls)
        hint = RoleHint{.reason = "It has parallax."};
    hint = hint ? hint : hintInName(layer.art.name);
    hint = hint ? hint : hintInName(layer.type, "Its class");
    for (const std::string& group : layer.groups)
        hint = hint ? hint : hintInName(group, "Its group's name");
    return hint;
}

CellCollision::CellCollision(ImportedMap& imported, SourceList& sources, CollisionGrid& grid)
    : m_imported(imported), m_sources(sources), m_grid(grid)
{
    for (const ImportedLayer& layer : imported.layers) {
        const auto hint = hintInLayer(layer);
        m_hasValues = m_hasValues || layer.kind == ImportedLayer::Kind::Values;
        m_saysPlainly = m_saysPlainly || m_hasValues || (hint && hint->role == Role::Solid);
    }
}

Role CellCollision::roleOfShapes(int number)
{
    const Tileset* tileset = m_imported.tilesetOf(number);
    const std::string name = tileset ? tileset->name : "";
    return m_sources.add({.key = "shapes:" + name,
                          .label = "Tile shapes of " + name,
                          .guess = Role::Solid,
                          .reason = "These tiles have collision shapes."});
}

CellCollision::OwnRole CellCollision::ownRole(int number)
{
    OwnRole own;
    const Tileset* tileset = m_imported.tilesetOf(number);
    if (!tileset)
        return own;
    const ImportedTile* tile = m_imported.tile(number);
    if (tile && !tile->shapes.empty()) {
        own.role = roleOfShapes(number);
        own.shaped = own.role != Role::None;
    }
    if (const auto hint = tile ? hintInTile(*tile) : std::nullopt) {
        const Role role = m_sources.add({.key = "tiles:" + hint->mark,
                                         .label = "Tiles marked " + hint->mark,
                                         .guess = hint->role,
                                         .reason = hint->reason});
        own.overrules = hint->role == Role::None;
        own.role = role != Role::None || own.overrules ? role : own.role;
    }
    if (const std::string key = keyOfTile(*tileset, number); m_sources.choiceFor(key)) {
        own.role = m_sources.add({.key = key,
                                  .label = concat("Tile ", number - tileset->firstNumber, " of ", tileset->name),
                                  .reason = "It was picked out."});
        own.overrules = own.chosen = true;
    }
    return own;
}

RoleHint CellCollision::guessLayer(const ImportedLayer& layer, std::span<const std::int32_t> used)
{
    if (m_hasValues && layer.type == kAutoLayerType)
        return {.reason = "Its tiles only dress an IntGrid layer."};
    const auto hint = hintInLayer(layer);
    if (hint)
        return *hint;
    const auto speaks = [&](std::int32_t packed) {
        const ImportedTile* tile = m_imported.tile(ArtCell::unpack(packed).number);
        const auto own = tile ? hintInTile(*tile) : std::nullopt;
        return tile && (!tile->shapes.empty() || (own && own->role != Role::None));
    };
    if (std::ranges::any_of(used, speaks))
        return {.role = Role::ByTile, .reason = "Some of its tiles have collision shapes or properties."};

    // Seen from above, the ground is what one walks on, and it is nearly everywhere.
    constexpr double kFullest = 0.6;
    const auto filled = static_cast<double>(layer.art.cells.filledCount());
    if (!m_saysPlainly && hasWord(layer.art.name, {"platform", "terrain", "ground", "static"}) && filled > 0
        && filled <= kFullest * m_imported.size.col * m_imported.size.row)
        return {.role = Role::Solid, .reason = "Its name hints at it, and it leaves room to move."};
    return {.reason = "Nothing says that it collides."};
}

CollisionGrid::Footprint CellCollision::footprintOf(ArtCell art, Role role, bool shaped)
{
    if (!shaped)
        return {{Cell{}, m_grid.idFor(role)}};
    const std::pair key{art.packed(), role};
    if (const auto known = m_footprints.find(key); known != m_footprints.end())
        return known->second;

    const Tileset& tileset = *m_imported.tilesetOf(art.number);
    const Vec2 cell = m_grid.layout().tileSize();
    Vec2 size = m_imported.pictureSize(art.number);
    if ((art.flips & ArtCell::kFlipDiagonal) != 0)
        std::swap(size.x, size.y);
    size = tileset.fitsCells ? cell : size;
    const Box picture = Box{0, cell.y - size.y, size.x, size.y}.moved(tileset.offset);
    auto footprint =
        m_grid.footprintOf(m_imported.shapesOver(art, picture), role, m_grid.layout().cellsUnder(picture).grown(1));

    // The editor keeps a turned tile's id in step with the upright one's.
    if (art.flips != 0 && size == cell && footprint.size() == 1) {
        const auto upright = footprintOf({art.number}, role, shaped);
        if (TileId& id = footprint.front().second; upright.size() == 1 && upright.front().second != id)
            id = m_grid.idFor(role, m_grid.shapeOf(id), TurnedFrom{upright.front().second, art.flips});
    }
    return m_footprints[key] = footprint;
}

CollisionGrid::Footprint CellCollision::footprintOn(ImportedLayer& layer, Role layerRole, ArtCell art)
{
    const OwnRole own = ownRole(art.number);
    Role role = layerRole == Role::ByTile ? Role::None : layerRole;
    const bool yields = layerRole == Role::Solid || layerRole == Role::ByTile;
    if (own.chosen || (yields && (own.role != Role::None || own.overrules)))
        role = own.role;
    if (role == Role::None)
        return {};

    layer.art.collides = true;
    const auto tileset =
        std::ranges::find_if(m_imported.tilesets, [&](const Tileset& set) { return set.holds(art.number); });
    if (const auto upright = footprintOf({art.number}, role, own.shaped);
        tileset != m_imported.tilesets.end() && upright.size() == 1 && upright.front().first == Cell{})
        tileset->tiles[art.number - tileset->firstNumber].collision = upright.front().second;
    return footprintOf(art, role, own.shaped);
}

std::map<std::int32_t, CollisionGrid::Footprint> CellCollision::idsOfTiles(ImportedLayer& layer)
{
    std::vector<std::int32_t> used = layer.art.cells.distinctValues();
    std::erase(used, 0);
    for (const Decal& decal : *layer.art.decals)
        used.push_back(decal.tile);
    const RoleHint guess = guessLayer(layer, used);
    const std::string key = "layer:" + (layer.stacksOn.empty() ? layer.art.name : layer.stacksOn);
    const Role role = m_sources.add({.key = layer.stacksOn.empty() ? m_sources.unusedKey(key) : key,
                                     .label = "Layer " + layer.art.name,
                                     .guess = guess.role,
                                     .reason = guess.reason});
    std::map<std::int32_t, CollisionGrid::Footprint> footprints;
    for (const std::int32_t packed : used) {
        if (auto footprint =
                packed == 0 ? CollisionGrid::Footprint() : footprintOn(layer, role, ArtCell::unpack(packed));
            !footprint.empty())
            footprints[packed] = std::move(footprint);
    }
    return footprints;
}

std::map<std::int32_t, CollisionGrid::Footprint> CellCollision::idsOfValues(const ImportedLayer& layer)
{
    const bool isOnlyLayer =
        std::ranges::count(m_imported.layers, ImportedLayer::Kind::Values, &ImportedLayer::kind) == 1;
    std::map<int, ImportedValue> values = layer.values;
    for (const std::int32_t number : layer.art.cells.distinctValues())
        values.try_emplace(number);
    values.erase(0);
    std::map<std::int32_t, CollisionGrid::Footprint> footprints;
    for (const auto& [number, value] : values) {
        const std::string name = value.name.empty() ? concat(number) : value.name;
        const RoleHint guess = guessValue(layer, number, isOnlyLayer);
        CollisionSource source{.key = m_sources.unusedKey(concat("value:", layer.art.name, "/", name)),
                               .label = concat(layer.art.name, ": ", name),
                               .guess = guess.role,
                               .reason = guess.reason,
                               .id = m_grid.freeId(number)};
        const Role role = m_sources.add(std::move(source));
        footprints[number] = {{Cell{}, m_grid.addId(number, {.name = value.name, .color = value.color}, role)}};
    }
    return footprints;
}

void CellCollision::addLayers()
{
    // Values come first, so that they keep their numbers as ids.
    std::vector<std::map<std::int32_t, CollisionGrid::Footprint>> footprints(m_imported.layers.size());
    for (const auto kind : {ImportedLayer::Kind::Values, ImportedLayer::Kind::Tiles}) {
        for (std::size_t index = 0; index < footprints.size(); ++index) {
            if (ImportedLayer& layer = m_imported.layers[index]; layer.kind == kind)
                footprints[index] = kind == ImportedLayer::Kind::Values ? idsOfValues(layer) : idsOfTiles(layer);
        }
    }

    const TileMap& layout = m_grid.layout();
    for (std::size_t index = 0; index < footprints.size(); ++index) {
        if (footprints[index].empty())
            continue;
        const ArtLayer& art = m_imported.layers[index].art;
        const Cell shift = layout.cellAt(art.offset + layout.tileSize() / 2);
        if (layout.boundsOf(shift).position() != art.offset)
            m_imported.warn(
                concat("The layer ", inQuotes(art.name), " is off the grid; its collision is in the nearest cells."));
        const auto lay = [&](Cell cell, std::int32_t value) {
            const auto found = value == 0 ? footprints[index].end() : footprints[index].find(value);
            if (found != footprints[index].end())
                m_grid.put(found->second, cell + shift);
        };
        for (const Cell cell : art.cells.range())
            lay(cell, art.cells.at(cell));
        for (const Decal& decal : *art.decals) {
            if (layout.bounds().contains(decal.box.centre()))
                lay(layout.cellAt(decal.box.centre()), decal.tile);
        }
    }
}

TileMap mapOfTileNumbers(const ImportedMap& imported, const std::set<TileId>& solidNumbers)
{
    Grid grid(imported.size.col, imported.size.row);
    for (const ImportedLayer& layer : imported.layers) {
        for (const Cell cell : layer.kind == ImportedLayer::Kind::Tiles ? grid.range() : CellRange{}) {
            const int number = ArtCell::unpack(layer.art.cells.at(cell)).number;
            if (number != 0 && (grid.at(cell) == 0 || !solidNumbers.contains(grid.at(cell))))
                grid.set(cell, number);
        }
    }
    return {grid, imported.tileSize.col, imported.tileSize.row, solidNumbers};
}

} // namespace tilestep
