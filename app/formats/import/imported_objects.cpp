#include "formats/sheet_image.h"
#include "imported_collision.h"
#include "source_id.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// 0 for an object that is not the hero's start, and higher the more plainly it is.
int likenessToStart(const ImportedObject& object, const ImportedLayer& layer)
{
    std::string words = concat(object.name, " ", object.type);
    if (words == " " && layer.objects.size() == 1)
        words = layer.art.name;
    if (hasWord(words, {"enemy", "enemies", "mob", "monster", "npc", "boss", "item", "coin", "camera", "trigger"}))
        return 0;
    const bool isPlayer = hasWord(words, {"player", "hero", "playerstart", "playerspawn"});
    const bool isStart = hasWord(words, {"start", "spawn", "spawnpoint", "startpoint", "entrance"});
    return (isPlayer ? 2 : 0) + (isStart ? 1 : 0);
}

bool isUprightRectangle(std::span<const ImportedShape> outlines)
{
    if (outlines.size() != 1 || outlines.front().points.size() != 4)
        return false;
    const std::vector<Vec2>& points = outlines.front().points;
    for (std::size_t index = 0; index < points.size(); ++index) {
        const Vec2 next = points[(index + 1) % points.size()];
        if ((points[index].x == next.x) == (points[index].y == next.y))
            return false;
    }
    return true;
}

struct ObjectImport {
    ImportedMap& imported;
    SourceList& sources;
    CollisionGrid& grid;
    CellCollision& tiles;

    std::optional<Entity> addLayers(std::vector<Entity>& entities, bool findsStart)
    {
        const ImportedObject* start = findsStart ? findStart() : nullptr;
        std::optional<Entity> hero;
        for (ImportedLayer& layer : imported.layers) {
            for (const ImportedObject& object : layer.objects) {
                if (&object != start) {
                    add(object, layer, entities);
                    continue;
                }
                hero = entityOf(object, layer);
                hero->box = object.box;
                hero->sprite = spriteOf(object, layer);
            }
        }
        return hero;
    }

    [[nodiscard]] const ImportedObject* findStart() const
    {
        const ImportedObject* best = nullptr;
        int bestLikeness = 0;
        for (const ImportedLayer& layer : imported.layers) {
            for (const ImportedObject& object : layer.objects) {
                if (const int likeness = likenessToStart(object, layer); likeness > bestLikeness) {
                    best = &object;
                    bestLikeness = likeness;
                }
            }
        }
        return best;
    }

    Role roleOf(const ImportedObject& object, const ImportedLayer& layer)
    {
        if (object.outlines.empty())
            return Role::None;
        const std::string& name = layer.art.name;
        const auto ofLayer = hintInLayer(layer);
        const bool isScenery = ofLayer && ofLayer->role == Role::None;
        auto hint = hintInProperties(object.properties);
        if (!isScenery) {
            hint = hint ? hint : hintInName(object.type, "Their class");
            hint = hint ? hint : hintInName(object.name, "Their name");
        }
        // A choice for the whole layer is about the objects that say nothing else.
        if (hint && (!ofLayer || ofLayer->role != hint->role)) {
            return sources.add({.key = concat("objects:", name, "/", hint->mark),
                                .label = concat("Objects in ", name, " marked ", hint->mark),
                                .guess = hint->role,
                                .reason = hint->reason});
        }
        const RoleHint guess = ofLayer.value_or(RoleHint{.reason = "Nothing says that they collide."});
        const Role role = sources.add(
            {.key = "objects:" + name, .label = "Objects in " + name, .guess = guess.role, .reason = guess.reason});
        if (role == Role::None && object.hasTileShapes && !isScenery && !sources.choiceFor("objects:" + name))
            return tiles.roleOfShapes(ArtCell::unpack(object.picture->tile).number);
        return role;
    }

    /// Returns false if the object is better off as an entity.
    bool layOnGrid(const ImportedObject& object, Role role)
    {
        const TileMap& layout = grid.layout();
        const Box area = boundsOf(object.outlines);
        const CellRange cells = layout.cellsUnder(area);
        const bool isRectangle = isUprightRectangle(object.outlines);
        const bool isOnGrid = isRectangle && area == hull(layout.boundsOf(cells.first), layout.boundsOf(cells.last));
        if (role == Role::Solid || role == Role::Deadly) {
            if (isRectangle && (!isOnGrid || cells.clippedTo(layout.range()) != cells))
                return false;
            for (const ImportedShape& outline : object.outlines)
                grid.put(grid.footprintOf({&outline, 1}, role, layout.range()));
            return true;
        }

        if (!isOnGrid)
            imported.warn("Ladders and one-way platforms that lay off the grid were moved to the nearest cells.");
        const Vec2 half = layout.tileSize() / 2;
        const Cell first = layout.cellAt(area.position() + half);
        Cell last = layout.cellAt(area.position() + area.size() + half) - Cell{1, 1};
        // Only a platform's top is stood on.
        last = {std::max(last.col, first.col), role == Role::OneWay ? first.row : std::max(last.row, first.row)};
        const ImportedShape snapped = outlineOf(hull(layout.boundsOf(first), layout.boundsOf(last)));
        grid.put(grid.footprintOf({&snapped, 1}, role, layout.range()));
        return true;
    }

    void add(const ImportedObject& object, ImportedLayer& layer, std::vector<Entity>& entities)
    {
        const Role role = roleOf(object, layer);
        const bool isOnGrid = role != Role::None && layOnGrid(object, role);
        const bool hasFacts = !object.name.empty() || !object.type.empty() || !object.properties.empty();
        const bool hasOwnName = !object.name.empty() || !object.type.empty();
        std::optional<Sprite> sprite;
        if (hasFacts || (!isOnGrid && (role != Role::None || !object.picture))) {
            Entity entity = entityOf(object, layer);
            if (role != Role::None && !isOnGrid) {
                entity.box = boundsOf(object.outlines);
                entity.solid = role == Role::Solid;
                entity.deadly = role == Role::Deadly;
            } else if (role == Role::None && hasOwnName) {
                sprite = spriteOf(object, layer);
            }
            // An empty sprite leaves the art in sight.
            entity.sprite = sprite.value_or(Sprite{});
            entities.push_back(std::move(entity));
        }
        if (object.picture && !sprite)
            layer.art.decals.edit().push_back(*object.picture);
    }

    Entity entityOf(const ImportedObject& object, const ImportedLayer& layer)
    {
        Entity entity{.name = object.name.empty() ? object.type : object.name,
                      .box = object.box,
                      .properties = object.properties};
        markSource(entity.fields, object.sourceId);
        if (entity.name.empty())
            entity.name = layer.art.name.empty() ? "object" : layer.art.name;
        if (!object.type.empty() && !entity.properties.find("class"))
            entity.properties.set("class", object.type);
        if (entity.box.empty())
            entity.box = entity.box.grown(std::min(imported.tileSize.col, imported.tileSize.row) / 4.0);
        return entity;
    }

    [[nodiscard]] std::optional<Sprite> spriteOf(const ImportedObject& object, const ImportedLayer& layer) const
    {
        if (!object.picture || !layer.art.visible || layer.art.opacity != 1 || !layer.art.tint.empty())
            return std::nullopt;
        const Decal& picture = *object.picture;
        const ArtCell art = ArtCell::unpack(picture.tile);
        Sprite sprite{
            .image = picture.image, .rect = picture.rect, .offset = picture.box.position() - object.box.position()};
        if (const Tileset* tileset = imported.tilesetOf(art.number)) {
            const int index = art.number - tileset->firstNumber;
            const SheetTile own = tileset->tile(index) ? *tileset->tile(index) : SheetTile{};
            if (!own.animation.empty() || !tileset->transparent.empty())
                return std::nullopt;
            const QRectF rect = tileRect(*tileset, index);
            sprite.image = own.image.empty() ? tileset->image : own.image;
            sprite.rect = own.image.empty() ? Box{rect.x(), rect.y(), rect.width(), rect.height()} : own.rect;
        }
        if (sprite.image.empty() || art.flips != 0 || picture.rotation != 0 || picture.opacity != 1)
            return std::nullopt;
        if (!sprite.rect || sprite.rect->size() != picture.box.size())
            sprite.size = picture.box.size();
        return sprite;
    }
};

} // namespace

std::optional<Entity> importObjects(ImportedMap& imported, SourceList& sources, CollisionGrid& grid,
                                    CellCollision& tiles, std::vector<Entity>& entities, bool findsStart)
{
    return ObjectImport{imported, sources, grid, tiles}.addLayers(entities, findsStart);
}

} // namespace tilestep
