#include "laid_collision.h"

#include "formats/import/guess/hints.h"
#include "formats/import/source_id.h"
#include "layer_collision.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

CollisionShape shapeOfObject(const ImportedObject& object, const ImportedShape& outline, Role role)
{
    CollisionShape shape{.points = outline.points,
                         .isLine = outline.isLine,
                         .role = shapeRoleOf(role),
                         .name = !object.name.empty()   ? object.name
                                 : !object.type.empty() ? object.type
                                                        : outline.name,
                         .properties = object.properties};
    shape.properties.erase("points");
    if (!object.type.empty() && !shape.properties.find("class"))
        shape.properties.set("class", object.type);
    markSource(shape.unknown, object.sourceId);
    return shape;
}

/// Lays the objects of one layer on a collision grid.
struct ObjectCollision {
    const ImportedMap& imported;
    const ImportedLayer& layer;
    const LayerGuess& guess;
    const HeroStart& start;
    SourceRoles& roles;
    CollisionGrid& grid;
    std::set<std::string> offeredKinds;

    Role roleOfMarked(const RoleHint& hint)
    {
        return roles.of(keyOfObjects(layer, hint), concat("Objects in ", layer.art.name, " marked ", hint.mark), hint);
    }

    /// What the user has chosen for all objects of its class or name, which otherwise do as the layer does.
    std::optional<Role> roleOfKind(const ImportedObject& object, Role ofLayer)
    {
        constexpr std::size_t kMostOffered = 16;
        const std::string& kind = object.type.empty() ? object.name : object.type;
        const std::string key = keyOfObjects(layer, {.mark = kind});
        const bool isChosen = roles.isChosen(key);
        if (kind.empty() || (!isChosen && offeredKinds.size() >= kMostOffered))
            return std::nullopt;
        offeredKinds.insert(kind);
        const Role role = roles.of(key, concat("Each ", kind, " in ", layer.art.name),
                                   {ofLayer, "", "They do as the rest of their layer does."});
        return isChosen ? std::optional(role) : std::nullopt;
    }

    Role roleOf(const ImportedObject& object)
    {
        // A choice for the whole layer is about the objects that say nothing else.
        if (const auto hint = hintInObject(imported, object, guess))
            return roleOfMarked(*hint);
        const Role role = roles.of(guess.key, "Objects in " + layer.art.name, guess.hint);
        if (const auto chosen = guess.isStated ? std::nullopt : roleOfKind(object, role))
            return *chosen;
        if (role == Role::None && object.hasTileShapes && object.picture && guess.hint.mark.empty()
            && !guess.hint.isScenery && !roles.isChosen(guess.key) && !marksItemOrCharacter(object))
            return roles.ofTile(ArtCell::unpack(object.picture->tile).number).role;
        return role;
    }

    /// A point has no area, but a saw that is put at one still hurts.
    bool isDeadlyPoint(const ImportedObject& object)
    {
        const auto hint = hintInObject(imported, object, guess);
        const std::string& name = object.type.empty() ? object.name : object.type;
        return hint && hint->role == Role::Deadly && hint->mark == headWordOf(name) && !hasWord(name, {"death", "kill"})
               && roleOfMarked(*hint) == Role::Deadly;
    }

    Role roleOf(const ImportedShape& outline, const ImportedObject& object, Role fallback)
    {
        if (object.hasTileShapes)
            return fallback == Role::Solid ? roles.ofShape(outline, fallback) : fallback;
        const bool speaks = outline.stated && outline.stated != object.stated.value_or(guess.hint.role);
        const auto hint = speaks ? hintInShape(outline) : std::nullopt;
        return hint ? roleOfMarked(*hint) : fallback;
    }

    std::optional<LaidCollision::Form> add(const ImportedObject& object)
    {
        if (object.outlines.empty())
            return isDeadlyPoint(object) ? std::optional(LaidCollision::Form::DeadlyEntity) : std::nullopt;
        const Role fallback = roleOf(object);
        std::optional<LaidCollision::Form> form;
        for (const ImportedShape& outline : object.outlines) {
            const Role role = roleOf(outline, object, fallback);
            if (role == Role::None)
                continue;
            CollisionShape shape = shapeOfObject(object, outline, role);
            if (role == Role::Solid && !object.stated && !object.picture && isDrawnAround(imported, outline, start)) {
                shape.isLine = true;
                shape.points.push_back(outline.points.front());
            }
            const bool fillsCells = object.outlines.size() == 1 && grid.fillCells(shape);
            if (!fillsCells)
                grid.addShape(std::move(shape));
            form = fillsCells ? LaidCollision::Form::Cells : LaidCollision::Form::Shapes;
        }
        return form;
    }
};

/// Sums of a file's numbers may pass the limit that each of them keeps to, and the level could not be read again.
void checkShapePlaces(const TileMap& map)
{
    for (const CollisionShape& shape : map.collisionShapes()) {
        if (std::ranges::any_of(shape.points, [](Vec2 point) { return limits::clamped(point) != point; }))
            throw ParseError({.place = shape.name.empty() ? "a collision shape" : "the object " + inQuotes(shape.name),
                              .cause = "a point of it is past the limit of 1e9"});
    }
}

} // namespace

LaidCollision layCollision(const ImportedMap& imported, const Guess& guess, TileArt& art, const ReadOptions& options)
{
    LaidCollision laid{.sources = SourceList(options)};
    SourceRoles roles(imported, guess, laid.sources);
    CollisionGrid grid(imported.size, imported.tileSize);
    LayerCollision(imported, roles, art, grid).addLayers(guess, laid);
    for (std::size_t index = 0; index < imported.layers.size(); ++index) {
        ObjectCollision objects{imported, imported.layers[index], guess.layers[index], guess.start, roles, grid};
        for (const ImportedObject& object : objects.layer.objects) {
            if (const auto form = &object == guess.start.object ? std::nullopt : objects.add(object))
                laid.objects.emplace(&object, *form);
        }
    }
    laid.map = grid.finish();
    checkShapePlaces(laid.map);
    return laid;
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
