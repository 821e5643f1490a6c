#pragma once

#include "godot_tree.h"

namespace tilestep {

/// Gives numbers to the pictures that a scene uses, in tilesets that it adds to an imported map.
class GodotTilesets {
public:
    explicit GodotTilesets(ImportedMap& imported) : m_imported(imported) {}

    /// The number of a tile in a sheet, for which `like` has all but the numbers. `owner` tells sheets apart.
    [[nodiscard]] int inSheet(const void* owner, const Tileset& like, int index);

    /// Adds a tile and then its further frames, if any, to a collection. Their animations count from the first.
    [[nodiscard]] int inCollection(const void* owner, const Tileset& like, std::vector<SheetTile> tiles);

    /// A picture of `area` of an image, where `transform` takes that area's pixels. A skew is left out.
    [[nodiscard]] std::optional<Decal> decal(const GodotTexture& texture, const Box& area, const QTransform& transform);

    [[nodiscard]] SheetTile& tile(int number);

private:
    using Key = std::tuple<const void*, bool, int, int, double, double, bool>;

    [[nodiscard]] Tileset& setFor(const void* owner, const Tileset& like, int room);

    ImportedMap& m_imported;
    std::map<Key, std::size_t> m_open;
    std::map<std::pair<std::string, std::array<double, 4>>, int> m_mirrored;
    int m_nextNumber = 1;
    GodotLimit m_numbers{100'000'000, "tiles in tile sets"};
    GodotLimit m_sets{4096, "sheets, counting each size and origin of their tiles"};
};

/// One import under way.
struct GodotReader {
    GodotProject& project;
    GodotTree& tree;
    ImportedMap& imported;
    GodotTilesets tilesets{imported};
    const GodotNode* player = nullptr;
    Box bounds;                       ///< of the map; empty while the scene is being measured
    std::set<const GodotNode*> taken; ///< the nodes that are dealt with, such as the sprite of an entity
    std::map<std::tuple<const GodotTileSet*, GodotTileRef, bool>, std::optional<ArtCell>> tileArt;
    GodotLimit points{4'000'000, "corners of shapes"};
    GodotLimit looseTiles{200'000, "tiles that are off the level's grid"};

    /// What a shape on some collision layers is to the player. `name` is the layers' own, if they have one.
    [[nodiscard]] Role roleOnLayers(std::uint32_t bits, std::string_view name = {}) const;

    /// A shape with the role of `body`, or one-way. `down` is the direction in which a one-way shape stops things.
    /// Absent, with a warning that names `owner`, where that is not downward.
    [[nodiscard]] std::optional<ImportedShape> placed(ImportedShape shape, const QTransform& transform, Role role,
                                                      std::optional<Vec2> down, std::string_view owner);
};

/// The body that the player steers, or null.
[[nodiscard]] const GodotNode* findGodotPlayer(const GodotTree& tree, GodotProject& project);

/// Whether a player's body falls. Absent if the scene does not show it.
[[nodiscard]] std::optional<bool> isGodotSideView(const GodotNode& player, GodotProject& project);

/// The enabled shapes of a body or an area, in the scene's pixels.
[[nodiscard]] std::vector<ImportedShape> godotShapesOf(GodotReader& reader, const GodotNode& body, Role role);

/// What a node is in the level, without its picture. Absent if it is nothing there. What is only collision has no name.
[[nodiscard]] std::optional<ImportedObject> godotObjectOf(GodotReader& reader, const GodotNode& node);

/// Absent unless the node is a visible sprite with a picture.
[[nodiscard]] std::optional<Decal> godotSpriteOf(GodotReader& reader, const GodotNode& node);

/// The first sprite at or below a node, which is then taken.
[[nodiscard]] std::optional<Decal> takeGodotSprite(GodotReader& reader, const GodotNode& node);

/// The size of a layer's cells in the scene, if they are upright and a whole number of pixels.
[[nodiscard]] std::optional<Cell> godotGridOf(const GodotTileLayer& layer);

/// Around a layer's cells, in the scene's pixels.
[[nodiscard]] Box godotBoundsOf(const GodotTileLayer& layer);

/// Whether some tile of a layer has a collision polygon that is in use.
[[nodiscard]] bool godotLayerHasPolygons(const GodotTileLayer& layer);

/// Returns the cells that keep to the map's grid, as a layer. Each of the others, which is all of them without
/// `usesGrid`, goes to `pictures` as a decal and to `bodies` as an object.
[[nodiscard]] ImportedLayer importGodotTiles(GodotReader& reader, const GodotTileLayer& layer, bool usesGrid,
                                             std::vector<Decal>& pictures, ImportedLayer& bodies);

/// Reads a scene, or a project's main scene. It refuses bad input by throwing a ParseError.
[[nodiscard]] OpenedLevel readGodotScene(std::string bytes, const QString& path, const ReadOptions& options);

} // namespace tilestep
