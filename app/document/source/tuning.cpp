#include "tuning.h"

#include "document/edits/art_collision.h"
#include "formats/import/hero.h"
#include "formats/import/origin.h"
#include "formats/import/source_id.h"
#include "pairing.h"
#include "type_tuning.h"

namespace tilestep {
namespace {

/// Gives the ids, sheet tiles and layers that `original` has too the meaning that they have there.
void restoreMeanings(Level& level, const Level& original)
{
    std::set<TileId> ids = definedIds(original.map);
    for (const TileId id : original.map.grid().distinctValues())
        ids.insert(id);
    for (const TileId id : ids) {
        if (meaningOf(level.map, id) == meaningOf(original.map, id))
            continue;
        original.map.tile(id) ? level.map.setTile(id, *original.map.tile(id)) : level.map.removeTile(id);
        level.map.setSolid(id, original.map.solidIds().contains(id));
    }
    for (Tileset& tileset : level.tilesets.edit()) {
        const auto was = std::ranges::find(*original.tilesets, tileset.name, &Tileset::name);
        if (was == original.tilesets->end())
            continue;
        for (auto& [index, tile] : tileset.tiles)
            tile.collision.reset();
        std::erase_if(tileset.tiles,
                      [&](const auto& entry) { return entry.second == SheetTile{} && !was->tile(entry.first); });
        for (const auto& [index, tile] : was->tiles)
            tileset.tiles[index].collision = tile.collision;
    }
    for (ArtLayer& layer : level.layers.edit()) {
        if (const auto was = std::ranges::find(*original.layers, layer.name, &ArtLayer::name);
            was != original.layers->end() && sourceIdOf(was->unknown) == sourceIdOf(layer.unknown))
            layer.collides = was->collides;
    }
}

void dropIdsThatNoCellHas(Level& level, const Level& original)
{
    const std::vector<TileId> used = level.map.grid().distinctValues();
    const std::set<TileId> known = definedIds(original.map);
    for (const TileId id : definedIds(level.map)) {
        if (!known.contains(id) && !std::ranges::binary_search(used, id)) {
            level.map.removeTile(id);
            level.map.setSolid(id, false);
        }
    }
}

/// Of an object, a source is told its name, its box and its properties. How it plays is Tilestep's affair.
void restoreEntities(Level& level, const Level& original, Vec2 start, const Rules& rules)
{
    const Entity* hero = findHero(original, rules);
    const Pairs pairs = pairEntities(original, level);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const Entity& was = (*original.entities)[index];
        if (!pairs[index])
            continue;
        const Entity& is = level.entities[*pairs[index]];
        Entity restored = was;
        // A hero that stands for no object is Tilestep's alone.
        if (!sourceIdOf(was.fields).empty() || &was != hero) {
            if (sourceIdOf(was.fields) != sourceIdOf(is.fields))
                continue;
            restored.name = is.name;
            restored.properties = is.properties;
            std::erase_if(restored.ownKeys, [&](const std::string& key) {
                return is.type == was.type && key.starts_with(propertyKey("")) && !is.ownKeys.contains(key);
            });
            if (&was != hero) {
                restored.box = is.box;
                restored.sprite = is.sprite;
            } else if (const Vec2 move = start - feetOf(was.box); move.length() > 1e-6) {
                restored.box = was.box.moved(move);
            }
        }
        if (restored != is)
            level.entities.edit(*pairs[index]) = std::move(restored);
    }
}

/// The effects of `old` that `fresh` lacks, which the user must have added.
Tile withEffectsOf(Tile fresh, const Tile& old)
{
    const auto carry = [&]<typename T>(T Tile::*member) {
        if (fresh.*member == Tile{}.*member)
            fresh.*member = old.*member;
    };
    carry(&Tile::deadly);
    carry(&Tile::climbable);
    carry(&Tile::friction);
    carry(&Tile::conveyor);
    carry(&Tile::blocks);
    carry(&Tile::sound);
    carry(&Tile::color);
    carry(&Tile::properties);
    return fresh;
}

/// Whether the user has made a tile deadly. An import names its own deadly ids so, and the source may have changed its
/// mind about those.
bool isMarkedDeadly(const Level& level, const SheetTile* tile)
{
    const Tile* described = tile && tile->collision ? level.map.tile(*tile->collision) : nullptr;
    return described && described->deadly && described->name != "deadly";
}

bool showsMarkedTile(const Level& level, const ArtLayer& layer)
{
    return std::ranges::any_of(layer.cells.distinctValues(), [&](std::int32_t packed) {
        const int number = ArtCell::unpack(packed).number;
        const Tileset* tileset = level.tilesetOf(number);
        return tileset && isMarkedDeadly(level, tileset->tile(number - tileset->firstNumber));
    });
}

void guessIdTuning(Level& fresh, const Level& old)
{
    std::set<TileId> unmatched = definedIds(old.map);
    std::set<TileId> ids = definedIds(fresh.map);
    for (const TileId id : fresh.map.grid().distinctValues())
        ids.insert(id);
    for (const TileId id : ids) {
        const TileMeaning is = meaningOf(fresh.map, id);
        const auto isSameKind = [&](TileId other) {
            const Tile was = meaningOf(old.map, other).tile;
            return was.name == is.tile.name && was.shape == is.tile.shape
                   && was.collisionShapes == is.tile.collisionShapes && (other == id || !was.name.empty());
        };
        const auto found =
            unmatched.contains(id) && isSameKind(id) ? unmatched.find(id) : std::ranges::find_if(unmatched, isSameKind);
        if (found == unmatched.end())
            continue;
        const Tile tuned = withEffectsOf(is.tile, meaningOf(old.map, *found).tile);
        if (tuned != is.tile && !(fresh.map.tile(id) && fresh.map.tile(id)->turnedFrom))
            describeTile(fresh, id, tuned, is.solid);
        unmatched.erase(found);
    }
}

void guessSheetTuning(Level& fresh, const Level& old)
{
    changeArt(fresh, [&](Level& changed) {
        for (ArtLayer& layer : changed.layers.edit()) {
            const auto was = std::ranges::find(*old.layers, layer.name, &ArtLayer::name);
            layer.collides =
                layer.collides || (was != old.layers->end() && was->collides && showsMarkedTile(old, *was));
        }
    });
    for (int sheet = 0; sheet < std::ssize(*fresh.tilesets); ++sheet) {
        const auto was = std::ranges::find(*old.tilesets, (*fresh.tilesets)[sheet].name, &Tileset::name);
        if (was == old.tilesets->end())
            continue;
        for (const auto& [index, tile] : was->tiles) {
            const Tileset& now = (*fresh.tilesets)[sheet];
            if (isMarkedDeadly(old, &tile) && index < now.tileCount && !isMarkedDeadly(fresh, now.tile(index)))
                setSheetCollision(fresh, sheet, std::array{index},
                                  adoptId(fresh.map, meaningOf(old.map, *tile.collision), *tile.collision));
        }
    }
}

/// `tuned`, moved as far as the start has.
Box guessHeroBox(const Box& start, const Box& tuned)
{
    const bool isAnchored = feetOf(start) == feetOf(tuned)
                            || ((start.x == tuned.x || start.right() == tuned.right())
                                && (start.y == tuned.y || start.bottom() == tuned.bottom()));
    return start.size() == tuned.size() ? start : isAnchored ? tuned : tuned.moved(feetOf(start) - feetOf(tuned));
}

} // namespace

Object tuningOf(const LevelVersions& versions, const LevelKeys& keys)
{
    Object tuning;
    // Entities are compared as they are once they follow the types.
    Level original = versions.original;
    Level written = versions.written;
    if (const Object types = typeTuningOf(versions, keys); !types.empty()) {
        tuning.set("types", types);
        std::ignore = guarded([&] {
            applyTypeTuning(written, Field(Value(types)), keys);
            return true;
        });
    }
    followTypes(original, *versions.edited.types, keys.rules);
    noteObjectTuning(tuning, {original, versions.edited, written}, keys);
    noteTileTuning(tuning, versions, keys);
    const Level& edited = versions.edited;
    if (edited.map.pits() != versions.written.map.pits()) {
        Level part;
        part.map.setPits(edited.map.pits());
        const Value edges = LevelKeys::keyOf(part, "edges");
        if (edited.map.pits() != versions.original.map.pits())
            tuning.set("edges", edges.isNull() ? Value(Object()) : edges);
    }
    if (edited.boundaries != versions.written.boundaries && edited.boundaries != versions.original.boundaries) {
        const Value boundaries = LevelKeys::keyOf({.boundaries = edited.boundaries}, "boundaries");
        tuning.set("boundaries", boundaries.isNull() ? Value(Array()) : boundaries);
    }
    return tuning;
}

std::vector<std::string> applyTuning(Level& level, const Field& tuning, const LevelKeys& keys)
{
    Members members(tuning);
    std::vector<std::string> warnings;
    applyTileTuning(level, members, keys, warnings);
    if (const auto types = members.find("types"))
        applyTypeTuning(level, *types, keys);
    applyObjectTuning(level, members, keys, warnings);
    if (const auto edges = members.find("edges"))
        level.map.setPits(keys.levelWith("edges", edges->value(), *edges).map.pits());
    if (const auto boundaries = members.find("boundaries"))
        level.boundaries = keys.levelWith("boundaries", boundaries->value(), *boundaries).boundaries;
    members.refuseRest();
    return warnings;
}

void yieldToController(Object& tuning, const std::string& controller)
{
    const Object* hero = tuning.find("hero") ? tuning.find("hero")->as<Object>() : nullptr;
    if (!hero || !hero->find("controller") || *hero->find("controller") == Value(controller))
        return;
    Object box;
    for (const char* key : {"box", "box_in_source"}) {
        if (const Value* value = hero->find(key))
            box.set(key, *value);
    }
    controller == "none" ? tuning.erase("hero") : tuning.set("hero", std::move(box));
}

Level withoutTuning(Level edited, const Level& original, Vec2 start, const Rules& rules)
{
    changeArt(edited, [&](Level& changed) { restoreMeanings(changed, original); });
    dropIdsThatNoCellHas(edited, original);
    restoreTypes(edited, original, rules);
    restoreEntities(edited, original, start, rules);
    edited.map.setPits(original.map.pits());
    edited.boundaries = original.boundaries;
    edited.origin = original.origin;
    return edited;
}

void guessTuning(Level& fresh, const Level& old, const Rules& rules)
{
    keepPlaySettings(fresh, old, rules);
    guessTypeTuning(fresh, old, rules);
    guessIdTuning(fresh, old);
    guessSheetTuning(fresh, old);
    const Entity* hero = findHero(old, rules);
    if (const Entity* start = findHero(fresh, rules); start && hero) {
        const Box box = guessHeroBox(start->box, hero->box);
        fresh.entities.edit(static_cast<int>(start - fresh.entities->data())).box = box;
    }
    const Pairs pairs = pairEntities(old, fresh);
    for (int index = 0; index < old.entities.size(); ++index) {
        if (!pairs[index])
            continue;
        const Entity& was = old.entities[index];
        Entity& is = fresh.entities.edit(*pairs[index]);
        is.deadly = is.deadly || was.deadly;
        is.present = is.present && was.present;
        is.oneWay = is.oneWay || was.oneWay;
        is.mirrorMask = is.mirrorMask || was.mirrorMask;
        if (is.onTouch.empty())
            is.onTouch = was.onTouch;
    }
    if (fresh.boundaries->empty())
        fresh.boundaries = old.boundaries;
}

} // namespace tilestep
