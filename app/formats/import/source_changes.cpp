#include "source_changes.h"

#include "art_scale.h"
#include "hero.h"
#include "source_id.h"

#include <algorithm>
#include <functional>
#include <map>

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

/// For each column or row, how much there is in it: cells of every layer, entities and pictures.
std::vector<int> contentAlong(const Level& level, Axis axis, Cell tileSize)
{
    std::vector<int> counts(axis == Axis::X ? level.map.cols() : level.map.rows());
    const auto addCells = [&](const Grid& grid) {
        for (const Cell cell : level.map.range())
            counts[cell[axis]] += grid.at(cell) != 0 ? 1 : 0;
    };
    const auto addBox = [&](const Box& box) {
        if (const int line = floorToInt(box.low(axis) / tileSize[axis]); line >= 0 && line < std::ssize(counts))
            ++counts[line];
    };
    addCells(level.map.grid());
    for (const ArtLayer& layer : *level.layers) {
        addCells(layer.cells);
        for (const Decal& decal : *layer.decals)
            addBox(decal.box);
    }
    for (const Entity& entity : *level.entities)
        addBox(entity.box);
    return counts;
}

/// A level does not record how it was resized, so this finds where the smaller of the two fits best in the larger.
int likeliestShift(const std::vector<int>& before, const std::vector<int>& after)
{
    const auto growth = static_cast<int>(std::ssize(after) - std::ssize(before));
    const std::vector<int>& smaller = growth > 0 ? before : after;
    const std::vector<int>& larger = growth > 0 ? after : before;
    std::pair<std::int64_t, int> best{INT64_MAX, 0};
    for (int start = 0; start <= std::abs(growth); ++start) {
        // Steps are compared, since a crop along the other axis lowers all counts alike.
        std::int64_t misfit = 0;
        for (std::size_t line = 1; line < smaller.size(); ++line)
            misfit += std::abs(smaller[line] - smaller[line - 1] - larger[start + line] + larger[start + line - 1]);
        // What a level has gained starts out empty.
        for (int line = 0; growth > 0 && line < std::ssize(larger); ++line)
            misfit += line < start || line >= start + std::ssize(smaller) ? larger[line] : 0;
        best = std::min(best, {misfit, start});
    }
    return growth > 0 ? best.second : -best.second;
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
    const Entity plain;
    for (const SourceChange<Entity>& change : changes.entities) {
        const Entity& old = change.before ? *change.before : plain;
        note(change.after && settingsOf(old) != settingsOf(*change.after), "the controllers and settings of entities");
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
        Vec2 pixels;
        for (const Axis axis : kAxes) {
            changes.shift[axis] = likeliestShift(contentAlong(changes.before, axis, tileSize),
                                                 contentAlong(changes.after, axis, tileSize));
            pixels[axis] = 1.0 * changes.shift[axis] * tileSize[axis];
        }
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
