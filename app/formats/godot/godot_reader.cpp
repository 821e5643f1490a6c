#include "godot_own_export.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

/// The layer whose grid the level takes: the fullest, among those that collide if any does. Null if none is upright.
const GodotTileLayer* mainGodotLayer(const GodotTree& tree)
{
    const GodotTileLayer* best = nullptr;
    std::pair<bool, std::size_t> bestRank;
    for (const GodotTileLayer& layer : tree.tileLayers()) {
        if (const std::pair rank{godotLayerHasPolygons(layer), layer.cells.size()};
            godotGridOf(layer) && rank > bestRank) {
            best = &layer;
            bestRank = rank;
        }
    }
    return best;
}

/// Around the tiles and the bodies. Of an area that is made huge so that nothing gets past it, only the middle counts.
Box measureGodotScene(GodotReader& reader)
{
    constexpr double kLargestCells = 16;
    std::optional<Box> all;
    const auto include = [&](const Box& box) { all = hull(all.value_or(box), box); };
    for (const GodotTileLayer& layer : reader.tree.tileLayers())
        include(godotBoundsOf(layer));
    for (const GodotNode* node : reader.tree.nodes()) {
        const auto object = godotObjectOf(reader, *node);
        if (!object)
            continue;
        const bool isHuge = std::max(object->box.w, object->box.h) > kLargestCells * reader.imported.tileSize.col;
        include(isHuge && !object->isPlayer && object->stated != Role::Solid ? Box{}.at(object->box.centre())
                                                                             : object->box);
    }
    if (!all)
        throw ParseError({.cause = "the scene has no tiles and no 2D bodies; if a script builds or loads the level, "
                                   "open the scene that it loads"});
    return *all;
}

/// Where the map begins along one axis. The scene's own coordinates are kept unless they are negative or far away.
double godotOriginAlong(Axis axis, const Box& content, double cell, double gridLine)
{
    if (content.low(axis) >= 0 && content.high(axis) <= cell * limits::kCellsPerSide)
        return 0;
    return gridLine + std::floor((content.low(axis) - gridLine) / cell + 1e-9) * cell;
}

/// Chooses the map's cells and size, and moves the scene so that the map begins at 0, 0.
void frameGodotScene(GodotReader& reader)
{
    ImportedMap& imported = reader.imported;
    const GodotTileLayer* grid = mainGodotLayer(reader.tree);
    imported.tileSize = grid ? *godotGridOf(*grid) : Cell{16, 16};
    Box content = measureGodotScene(reader);
    // The map's top is a wall, which must not keep a player off the highest platform.
    constexpr double kHeadroomCells = 6;
    if (imported.isSideView == true && content.y < 0)
        content = content.swept({0, -kHeadroomCells * imported.tileSize.row});
    constexpr int kMostEmptyCells = 1024;
    while (!grid && std::max(content.w, content.h) > imported.tileSize.col * kMostEmptyCells
           && imported.tileSize.col < limits::kPixelsPerSide)
        imported.tileSize = imported.tileSize + imported.tileSize;

    const Vec2 gridCorner = grid ? godotMapped(grid->placing.transform, {}) : Vec2{};
    Vec2 origin;
    for (const Axis axis : kAxes) {
        const double cell = imported.tileSize[axis];
        origin[axis] = godotOriginAlong(axis, content, cell, gridCorner[axis]);
        imported.size[axis] = std::max(ceilToInt((content.high(axis) - origin[axis]) / cell - 1e-9), 1);
    }
    if (std::max(imported.size.col, imported.size.row) > limits::kCellsPerSide)
        throw ParseError({.cause = concat("the scene spans ", imported.size.col, " by ", imported.size.row,
                                          " cells, which is past the limit of ", limits::kCellsPerSide)});
    reader.bounds = {0, 0, 1.0 * imported.size.col * imported.tileSize.col,
                     1.0 * imported.size.row * imported.tileSize.row};
    reader.tree.moveBy(Vec2{} - origin);
    if (origin != Vec2{})
        imported.properties.set("godot_origin", origin);
}

void importGodotObjects(GodotReader& reader, ImportedLayer& bodies, ImportedLayer& others)
{
    for (const GodotNode* node : reader.tree.nodes()) {
        auto object = godotObjectOf(reader, *node);
        if (!object)
            continue;
        if (object->stated == Role::None)
            object->picture = takeGodotSprite(reader, *node);
        (object->stated == Role::Solid ? bodies : others).objects.push_back(std::move(*object));
    }
}

/// Adds the tile layers and the sprites in the order in which Godot draws them.
void importGodotArt(GodotReader& reader, ImportedLayer& bodies)
{
    struct Drawn {
        int z = 0;
        const GodotNode* node = nullptr;
        const GodotTileLayer* tiles = nullptr;
    };
    std::vector<Drawn> order;
    auto next = reader.tree.tileLayers().begin();
    for (const GodotNode* node : reader.tree.nodes()) {
        for (; next != reader.tree.tileLayers().end() && next->node == node; ++next) {
            if (!reader.taken.contains(node))
                order.push_back({next->placing.z, node, &*next});
        }
        if (!reader.taken.contains(node) && (!reader.player || node->owningBody() != reader.player))
            order.push_back({node->placing.z, node});
    }
    std::ranges::stable_sort(order, {}, &Drawn::z);

    std::vector<ImportedLayer>& layers = reader.imported.layers;
    std::vector<Decal> pictures;
    std::vector<Decal> moving;
    const auto endPictures = [&] {
        if (!pictures.empty())
            layers.push_back({.kind = ImportedLayer::Kind::Pictures,
                              .art = {.name = "Sprites", .decals = std::exchange(pictures, {})},
                              .stated = Role::None});
    };
    for (const Drawn& drawn : order) {
        if (!drawn.tiles) {
            const GodotNode* body = drawn.node->owningBody();
            const bool moves = body && body->type != "StaticBody2D" && body->type != "Area2D";
            if (auto picture = godotSpriteOf(reader, *drawn.node))
                (moves ? moving : pictures).push_back(std::move(*picture));
            continue;
        }
        // Room is kept for the pictures on either side of this layer, and for those of objects.
        const bool hasRoom = std::ssize(layers) + 6 <= limits::kLayers;
        if (ImportedLayer layer = importGodotTiles(reader, *drawn.tiles, hasRoom, pictures, bodies);
            layer.art.cells.filledCount() > 0) {
            endPictures();
            reader.imported.filledCells.emplace_back(layer.art.name, layer.art.cells.filledCount());
            layers.push_back(std::move(layer));
        }
    }
    endPictures();
    if (!moving.empty())
        layers.push_back({.kind = ImportedLayer::Kind::Pictures,
                          .art = {.name = "Moving sprites", .decals = std::move(moving)},
                          .properties = {{"moves_in_game", true}},
                          .stated = Role::None});
}

void importGodotLayers(GodotReader& reader)
{
    ImportedLayer bodies{.kind = ImportedLayer::Kind::Objects, .art = {.name = "Bodies"}};
    ImportedLayer others{.kind = ImportedLayer::Kind::Objects, .art = {.name = "Nodes"}};
    importGodotObjects(reader, bodies, others);
    importGodotArt(reader, bodies);

    // A game that has no physics for its tiles, as many on a grid have not, leaves only their names to go by.
    const auto hasPhysics = [](const GodotTileLayer& layer) { return !layer.set->physics.empty(); };
    if (bodies.objects.empty() && std::ranges::none_of(reader.tree.tileLayers(), hasPhysics)) {
        if (!reader.tree.tileLayers().empty())
            reader.imported.warn("No tile set has a physics layer, so what is solid is only a guess.");
        for (ImportedLayer& layer : reader.imported.layers) {
            if (layer.stated == Role::ByTile)
                layer.stated.reset();
        }
        for (auto& [number, tile] : reader.imported.tiles)
            tile.stated.reset();
    }
    reader.imported.layers.push_back(std::move(bodies));
    reader.imported.layers.push_back(std::move(others));
}

} // namespace

OpenedLevel readGodotScene(std::string bytes, const QString& path, const ReadOptions& options)
{
    ImportedMap imported{.format = "Godot scene"};
    GodotProject project(path, imported);
    GodotTree tree(project.open(std::move(bytes)), project);
    GodotReader reader{
        .project = project, .tree = tree, .imported = imported, .player = findGodotPlayer(tree, project)};

    imported.properties = tree.nodes().front()->metadata();
    if (reader.player)
        imported.isSideView = isGodotSideView(*reader.player, project);
    const auto exported = takeGodotExport(reader, options);
    if (!exported)
        frameGodotScene(reader);
    importGodotLayers(reader);

    if (exported)
        return levelFromGodotExport(*exported, std::move(imported), path, options);
    OpenedLevel opened = levelFromImport(std::move(imported), path, options);
    // Godot's world has no edges, and the one that a platformer is sure to meet is below.
    if (opened.choices.hero == "platformer")
        opened.level.map.setPits({Side::Down});
    return opened;
}

} // namespace tilestep
