#include "source_changes.h"

#include "art_scale.h"
#include "hero.h"
#include "source_id.h"

#include <tilestep/geometry/limits.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <map>
#include <tuple>
#include <unordered_map>

namespace tilestep {
namespace {

void placeThingsAnew(Level& level, const std::function<Box(const Box&)>& place)
{
    for (Entity& entity : level.entities.edit())
        entity.box = place(entity.box);
    std::vector<CollisionShape> shapes = level.map.collisionShapes();
    for (CollisionShape& shape : shapes) {
        for (Vec2& point : shape.points)
            point = place(Box{}.at(point)).position();
    }
    level.map.setCollisionShapes(std::move(shapes));
}

Level inPixelsOfFile(Level level, Cell tileSize)
{
    const Vec2 factor{tileSize.col / level.map.tileSize().x, tileSize.row / level.map.tileSize().y};
    if (factor == Vec2{1, 1})
        return level;
    scaleArt(level, factor);
    placeThingsAnew(level, [&](const Box& box) {
        return Box{box.x * factor.x, box.y * factor.y, box.w * factor.x, box.h * factor.y};
    });
    return level;
}

Grid shiftedGrid(const Grid& old, Cell size, Cell shift)
{
    Grid grid;
    for (std::vector<std::int32_t> row(size.col); grid.rows() < size.row; grid.appendRow(row)) {
        for (int col = 0; col < size.col; ++col)
            row[col] = old.at(Cell{col, grid.rows()} - shift);
    }
    return grid;
}

void shiftIntoFrame(Level& level, Cell size, Cell shift, Vec2 pixels)
{
    level.map.setGrid(shiftedGrid(level.map.grid(), size, shift));
    for (ArtLayer& layer : level.layers.edit()) {
        layer.cells = shiftedGrid(layer.cells, size, shift);
        for (Decal& decal : layer.decals.edit())
            decal.box = decal.box.moved(pixels);
    }
    placeThingsAnew(level, [&](const Box& box) { return box.moved(pixels); });
}

/// The first and the last place of each pattern of cells, by a hash of it. Patterns are one cell and two by two,
/// through all layers in any order.
std::unordered_map<std::uint64_t, std::pair<Cell, Cell>> landmarksOf(const Level& level)
{
    constexpr std::size_t kMostLandmarks = 1'000'000;
    constexpr std::uint64_t kOdd = 0x9e37'79b9'7f4a'7c15;
    std::unordered_map<std::uint64_t, std::pair<Cell, Cell>> landmarks;
    const auto note = [&](std::uint64_t pattern, Cell cell) {
        if (pattern != 0 && landmarks.size() < kMostLandmarks)
            landmarks.try_emplace(pattern, cell, cell).first->second.second = cell;
    };
    std::vector<std::uint64_t> above(level.map.cols());
    std::vector<std::uint64_t> row = above;
    for (const Cell cell : level.map.range()) {
        if (cell.col == 0)
            std::swap(above, row);
        std::uint64_t& here = row[cell.col] = static_cast<std::uint32_t>(level.map.grid().at(cell));
        // What rules paint depends on where a cell is, so it does not move along.
        for (const ArtLayer& layer : *level.layers) {
            if (!layer.rules && !layer.isOverflow)
                here += std::rotl(static_cast<std::uint32_t>(layer.cells.at(cell)) * kOdd, 29) * kOdd;
        }
        note(here, cell);
        if (cell.col > 0 && cell.row > 0)
            note((((above[cell.col - 1] * kOdd + above[cell.col]) * kOdd + row[cell.col - 1]) * kOdd + here) * kOdd,
                 cell);
    }
    return landmarks;
}

/// A level does not record how it was resized, so this finds the move that most of its content has made.
Cell likeliestShift(const Level& before, const Level& after, Cell tileSize)
{
    std::map<Cell, int> votes{{{}, 0}};
    const auto old = landmarksOf(before);
    for (const auto& [pattern, places] : landmarksOf(after)) {
        if (const auto found = old.find(pattern); found != old.end()) {
            // A pattern that lost a place to a crop says two different things, and one that is whole says one twice.
            const Cell shift = places.first - found->second.first;
            votes[shift] += shift == places.second - found->second.second ? 4 : 1;
        }
    }
    const auto voteByMove = [&](Vec2 move) {
        const Vec2 cells{move.x / tileSize.col, move.y / tileSize.row};
        const Pixel whole = Pixel::containing(cells + Vec2{0.5, 0.5});
        if ((cells - whole.corner()).length() < 1e-6 && cells.length() <= 2 * limits::kCellsPerSide)
            votes[{whole.x, whole.y}] += 4;
    };
    std::map<std::string, Vec2> places;
    for (const Entity& entity : *before.entities)
        places[entity.name] = entity.box.position();
    for (const Entity& entity : *after.entities) {
        if (places.contains(entity.name))
            voteByMove(entity.box.position() - places[entity.name]);
    }
    for (const ArtLayer& layer : *after.layers) {
        const auto same = std::ranges::find(*before.layers, layer.name, &ArtLayer::name);
        if (same != before.layers->end() && !same->decals->empty() && !layer.decals->empty() && !layer.rules
            && !layer.isOverflow)
            voteByMove(layer.decals->front().box.position() - same->decals->front().box.position());
    }
    return std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; })->first;
}

/// Pairs things that have one source. Several may share it, as copies and the shapes of one tile do, so those that are
/// equal are paired first, then those of one name, and then the rest in order.
template <typename Thing>
std::vector<SourceChange<Thing>> pairedBySource(const std::vector<Thing>& before, const std::vector<Thing>& after,
                                                Object Thing::*keys)
{
    std::map<std::string, std::vector<const Thing*>> unpaired;
    for (auto thing = before.rbegin(); thing != before.rend(); ++thing)
        unpaired[sourceIdOf((*thing).*keys)].push_back(&*thing);
    const auto all = unpaired;
    std::vector<SourceChange<Thing>> changes;
    changes.reserve(after.size());
    for (const Thing& thing : after)
        changes.push_back({.after = &thing, .sourceId = sourceIdOf(thing.*keys)});

    const auto pairIf = [&](auto fits) {
        for (SourceChange<Thing>& change : changes) {
            std::vector<const Thing*>& left = unpaired[change.sourceId];
            const auto found = std::find_if(change.before ? left.rend() : left.rbegin(), left.rend(),
                                            [&](const Thing* old) { return fits(*old, change); });
            if (found != left.rend()) {
                change.before = *found;
                left.erase(std::next(found).base());
            }
        }
    };
    pairIf([](const Thing& old, const auto& change) { return old == *change.after; });
    pairIf([](const Thing& old, const auto& change) { return !old.name.empty() && old.name == change.after->name; });
    pairIf([](const Thing&, const auto& change) { return !change.sourceId.empty(); });
    for (SourceChange<Thing>& change : changes) {
        if (change.before || change.sourceId.empty())
            continue;
        const auto originals = all.find(change.sourceId);
        change.isCopy = originals != all.end();
        change.before = change.isCopy ? originals->second.back() : nullptr;
        change.sourceId = change.isCopy ? change.sourceId : "";
    }
    for (const auto& [id, left] : unpaired) {
        for (const Thing* thing : left)
            changes.push_back({.before = thing, .sourceId = id});
    }
    return changes;
}

/// A hero that the import made up has no mark, and would pass for a new entity once it has another name.
void pairMadeUpHero(SourceChanges& changes, const Rules& rules)
{
    using Change = SourceChange<Entity>;
    const auto gone = std::ranges::find(changes.entities, findHero(changes.before, rules), &Change::before);
    const auto come = std::ranges::find(changes.entities, findHero(changes.after, rules), &Change::after);
    if (gone == changes.entities.end() || come == changes.entities.end() || gone->after || come->before
        || !gone->sourceId.empty())
        return;
    come->before = gone->before;
    changes.entities.erase(gone);
}

void noteLostSettings(SourceChanges& changes)
{
    const auto note = [&](bool isChanged, const char* phrase) {
        if (isChanged)
            changes.lost.insert(phrase);
    };
    const auto settingsOf = [](const Entity& entity) {
        Object fields = entity.fields;
        fields.erase(kSourceIdKey);
        return std::tuple(entity.controller, entity.resolver, entity.options, fields, entity.group, entity.graze,
                          entity.maxDamage);
    };
    const auto reactionsOf = [](const Entity& entity) {
        return std::tie(entity.onTouch, entity.present, entity.oneWay, entity.mirrorMask);
    };
    const Entity plain;
    for (const SourceChange<Entity>& change : changes.entities) {
        const Entity& old = change.before ? *change.before : plain;
        note(change.after && settingsOf(old) != settingsOf(*change.after), "the controllers and settings of entities");
        note(change.after && reactionsOf(old) != reactionsOf(*change.after), "the rules and flags of entities");
        note(change.after && (old.mask != change.after->mask || old.sprite != change.after->sprite),
             "the masks and sprites of entities");
    }
    for (const SourceChange<CollisionShape>& change : changes.shapes) {
        note(change.after && change.after->blocks != (change.before ? change.before->blocks : std::nullopt),
             "the groups that a shape blocks");
    }
    const TileMap& old = changes.before.map;
    const TileMap& now = changes.after.map;
    const auto isRedefined = [&](const auto& entry) {
        return now.tile(entry.first) && *now.tile(entry.first) != entry.second;
    };
    const auto isSoftened = [&](TileId id) { return !now.solidIds().contains(id); };
    note(std::ranges::any_of(old.tiles(), isRedefined) || std::ranges::any_of(old.solidIds(), isSoftened),
         "changes to what a collision id means");
    note(old.tileSize() != now.tileSize(), "the new size of the cells");
    note(old.pits() != now.pits(), "which edges are pits");
    note(changes.before.boundaries != changes.after.boundaries, "boundaries");
}

} // namespace

SourceChanges changesSince(const Level& source, const Level& level, Cell tileSize, const Rules& rules)
{
    SourceChanges changes{.before = inPixelsOfFile(source, tileSize),
                          .after = inPixelsOfFile(level, tileSize),
                          .isResized = source.map.range() != level.map.range()};
    if (changes.isResized) {
        changes.shift = likeliestShift(changes.before, changes.after, tileSize);
        const Vec2 pixels{1.0 * changes.shift.col * tileSize.col, 1.0 * changes.shift.row * tileSize.row};
        shiftIntoFrame(changes.before, {level.map.cols(), level.map.rows()}, changes.shift, pixels);
    }
    changes.layers = pairedBySource(*changes.before.layers, *changes.after.layers, &ArtLayer::unknown);
    changes.entities = pairedBySource(*changes.before.entities, *changes.after.entities, &Entity::fields);
    changes.shapes = pairedBySource(changes.before.map.collisionShapes(), changes.after.map.collisionShapes(),
                                    &CollisionShape::unknown);
    pairMadeUpHero(changes, rules);
    noteLostSettings(changes);
    return changes;
}

std::vector<Cell> changedCells(const Grid& before, const Grid& after)
{
    std::vector<Cell> cells;
    for (const CellRange& chunk : after.chunksNotSharedWith(before)) {
        for (const Cell cell : chunk) {
            if (before.at(cell) != after.at(cell))
                cells.push_back(cell);
        }
    }
    std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.row, cell.col); });
    return cells;
}

bool collidesAlike(const TileMap& a, TileId idInA, const TileMap& b, TileId idInB)
{
    const auto effectOf = [](const TileMap& map, TileId id) {
        const Tile tile = map.tile(id) ? *map.tile(id) : Tile{};
        const bool isPlain = tile.shape.type == Shape::Type::None && tile.collisionShapes.empty();
        return std::tuple(isPlain && map.solidIds().contains(id), tile.shape, tile.deadly, tile.climbable,
                          tile.collisionShapes);
    };
    return effectOf(a, idInA) == effectOf(b, idInB);
}

} // namespace tilestep
