#include "godot_own_export.h"

#include "formats/import/art_scale.h"
#include "formats/import/hero.h"
#include "writer/godot_physics.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/level_value.h>

namespace tilestep {
namespace {

const GodotEntry* godotDescriptionOf(const GodotNode& node)
{
    const GodotEntry* entry = node.find(concat("metadata/", kGodotDescription));
    return entry && entry->value.kind == GodotValue::Kind::Dictionary ? entry : nullptr;
}

/// `json` is a level that lacks only its grid.
Level levelOfGodotDescription(Object json, Cell size, const GodotEntry& entry, const Rules& rules)
{
    json.set("grid", Grid(size.col, size.row));
    auto level = levelFromValue(json, "", {.rules = &rules});
    if (!level)
        entry.refuse(level.error().message());
    return *std::move(level);
}

Vec2 sizeInGodotDescription(const GodotEntry& entry, double largest)
{
    const GodotValue* value = entry.value.find("size");
    const auto size = value ? value->plain().asPoint() : std::nullopt;
    if (!size || std::min(size->x, size->y) < 0 || std::max(size->x, size->y) > largest)
        entry.refuse(concat("expected a size of two numbers from 0 to ", largest));
    return *size;
}

/// `version` is the scene's `format_version`, which decides what the entity's keys mean.
Entity takeGodotEntity(GodotReader& reader, const GodotNode& node, const GodotEntry& entry, const Value& version,
                       const Rules& rules)
{
    Box box = boundsOf(godotShapesOf(reader, node, Role::None));
    if (box.empty()) {
        const Vec2 size = sizeInGodotDescription(entry, limits::kCoordinate);
        box = Box::between({}, size).at(godotMapped(node.placing.transform, {}) - size / 2);
    }
    Object json = merged(*entry.value.plain().as<Object>(), {{"name", node.name}});
    json.erase("size");
    json.set("box", toValue(box));
    Entity entity =
        levelOfGodotDescription({{"format_version", version}, {"entities", Array{json}}}, {1, 1}, entry, rules)
            .entities[0];
    entity.properties = merged(node.metadata(), entity.properties);
    entity.properties.erase(kGodotDescription);
    if (const auto picture = takeGodotSprite(reader, node); picture && !picture->image.empty()) {
        entity.sprite = {
            .image = picture->image, .rect = picture->rect, .offset = picture->box.position() - box.position()};
        if (picture->box.size() != picture->rect->size())
            entity.sprite->size = picture->box.size();
    }
    reader.taken.insert(&node);
    return entity;
}

/// Godot keeps six digits when it saves a scene again.
bool isSameGodotPolygon(const GodotPolygon& a, const GodotPolygon& b)
{
    return a.physicsLayer == b.physicsLayer && a.isOneWay == b.isOneWay
           && std::ranges::equal(a.points, b.points, [](Vec2 p, Vec2 q) { return (p - q).length() < 0.01; });
}

/// The id of a tile on the collision layer, if it still has the polygons that it was given.
std::optional<TileId> idOfGodotTile(const GodotTileSet& set, const GodotTileRef& ref, const Level& level)
{
    const GodotTile& tile = *set.tile(ref);
    const Value* value = tile.data.find("id");
    if (!value || !value->as<Number>() || ref.flips != 0)
        return std::nullopt;
    const auto id = static_cast<TileId>(std::clamp<double>(value->as<Number>()->value, INT32_MIN, INT32_MAX));
    std::vector<GodotPolygon> found;
    for (const auto& [key, polygon] : tile.polygons)
        found.push_back(polygon);
    const std::vector<GodotPolygon> written = godotPolygonsOf(level, id, ref.alternative == kGodotLadderTop);
    return std::ranges::equal(found, written, isSameGodotPolygon) ? std::optional(id) : std::nullopt;
}

/// Absent if any tile collides otherwise than the export had it.
std::optional<Grid> godotExportedIds(const GodotReader& reader, const Level& level)
{
    Grid ids(level.map.cols(), level.map.rows());
    for (const GodotTileLayer& layer : reader.tree.tileLayers()) {
        if (!isGodotPart(*layer.node, kGodotCollisionPart)) {
            if (godotLayerHasPolygons(layer))
                return std::nullopt;
            continue;
        }
        if (!layer.collides || !layer.placing.transform.isIdentity() || layer.set->cellSize() != level.map.tileSize()
            || !layer.set->physics.contains(0) || reader.roleOnLayers(layer.set->physics.at(0).bits) != Role::Solid)
            return std::nullopt;
        std::map<GodotTileRef, std::optional<TileId>> known;
        for (const GodotCell& cell : layer.cells) {
            if (!known.contains(cell.tile))
                known[cell.tile] = idOfGodotTile(*layer.set, cell.tile, level);
            if (!known[cell.tile] || !ids.contains(cell.at))
                return std::nullopt;
            ids.set(cell.at, *known[cell.tile]);
        }
    }
    return ids;
}

/// Takes all that collides, so that none of it is laid on the grid.
std::vector<CollisionShape> takeGodotShapes(GodotReader& reader)
{
    static const std::map<Role, CollisionShape::Role> roles{{Role::Solid, CollisionShape::Role::Solid},
                                                            {Role::OneWay, CollisionShape::Role::OneWay},
                                                            {Role::Ladder, CollisionShape::Role::Ladder},
                                                            {Role::Deadly, CollisionShape::Role::Deadly}};
    std::vector<CollisionShape> shapes;
    for (const GodotNode* node : reader.tree.nodes()) {
        if (isGodotPart(*node, kGodotStandInsPart) || isGodotPart(*node, kGodotCollisionPart))
            reader.taken.insert(node);
        const auto object = godotObjectOf(reader, *node);
        if (!object || object->stated == Role::None)
            continue;
        for (const ImportedShape& outline : object->outlines)
            shapes.push_back(
                {.points = outline.points,
                 .isLine = outline.isLine,
                 .role = roles.at(*outline.stated),
                 .name = isGodotPart(*node, kGodotShapesPart) && outline.name == node->name ? "" : outline.name,
                 .properties = outline.properties});
        reader.taken.insert(node);
    }
    return shapes;
}

/// A side is open unless it still has its wall.
Contacts takeGodotEdges(GodotReader& reader)
{
    Contacts pits = Contacts::all();
    for (const GodotNode* node : reader.tree.nodes().front()->children) {
        if (!isGodotPart(*node, kGodotEdgesPart))
            continue;
        reader.taken.insert(node);
        for (const Side side : kSides) {
            const auto wall = node->childByName.find(nameOf(side));
            pits.set(side, wall == node->childByName.end() || wall->second->flag("disabled", false));
        }
    }
    return pits;
}

} // namespace

bool isGodotPart(const GodotNode& node, std::string_view part)
{
    const GodotEntry* mark = node.find(concat("metadata/", kGodotPart));
    return mark && mark->value.text == part;
}

std::optional<GodotExport> takeGodotExport(GodotReader& reader, const ReadOptions& options)
{
    const GodotNode& root = *reader.tree.nodes().front();
    const GodotEntry* entry = godotDescriptionOf(root);
    if (!entry)
        return std::nullopt;
    ImportedMap& imported = reader.imported;
    imported.properties.erase(kGodotDescription);
    const Pixel size = Pixel::containing(sizeInGodotDescription(*entry, limits::kCellsPerSide));
    Object json = *entry->value.plain().as<Object>();
    json.erase("size");
    const Value version = json.find("format_version") ? *json.find("format_version") : Value(kLevelFormatVersion);
    GodotExport exported{levelOfGodotDescription(std::move(json), {size.x, size.y}, *entry, *options.rules)};
    TileMap& map = exported.level.map;
    const auto spills = [&](const GodotTileLayer& layer) {
        return godotLayerHasPolygons(layer) && hull(godotBoundsOf(layer), map.bounds()) != map.bounds();
    };
    if (map.bounds().empty() || std::ranges::any_of(reader.tree.tileLayers(), spills))
        return std::nullopt;

    imported.size = {map.cols(), map.rows()};
    imported.tileSize = {map.tileWidth(), map.tileHeight()};
    imported.background = exported.level.background;
    reader.bounds = map.bounds();
    map.setPits(takeGodotEdges(reader));
    for (const GodotNode* node : reader.tree.nodes()) {
        if (const GodotEntry* described = node == &root ? nullptr : godotDescriptionOf(*node))
            exported.level.entities.edit().push_back(
                takeGodotEntity(reader, *node, *described, version, *options.rules));
    }
    const bool isChosen = !options.choices.roles.empty() || options.choices.onlyNamed || options.solidIds;
    if (auto ids = isChosen ? std::nullopt : godotExportedIds(reader, exported.level)) {
        map.setGrid(std::move(*ids));
        map.setCollisionShapes(takeGodotShapes(reader));
        exported.hasCollision = true;
    }
    return exported;
}

OpenedLevel levelFromGodotExport(const GodotExport& exported, ImportedMap imported, const QString& path,
                                 const ReadOptions& options)
{
    if (exported.hasCollision) {
        imported.exact = exported.level;
        return levelFromImport(std::move(imported), path, options);
    }
    Level described = exported.level;
    if (options.tileSize)
        resizeImportedCells(described, *options.tileSize);
    const bool hasHero = findHero(described, *options.rules) != nullptr;
    ReadOptions forScene = options;
    if (hasHero)
        forScene.choices.hero = "none";
    OpenedLevel opened = levelFromImport(std::move(imported), path, forScene);
    std::vector<Entity>& entities = opened.level.entities.edit();
    entities.insert(entities.end(), described.entities->begin(), described.entities->end());
    opened.level.boundaries = described.boundaries;
    opened.level.map.setPits(described.map.pits());
    if (hasHero)
        orThrow(settleHero(opened, {}, options));
    return opened;
}

} // namespace tilestep
