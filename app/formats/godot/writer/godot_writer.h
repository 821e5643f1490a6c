#pragma once

#include "formats/format.h"
#include "formats/godot/godot_tile_set.h"

#include <tilestep/world/level.h>

namespace tilestep {

/// The lines under a heading: keys, and values as Godot spells them.
using GodotLines = std::vector<std::pair<std::string, std::string>>;

/// One export under way.
class GodotWriter {
public:
    GodotWriter(const Level& written, OutputFiles& output) : level(written), files(output) {}

    /// Each returns the text that refers to what it added.
    [[nodiscard]] std::string addResource(std::string_view type, const GodotLines& lines);
    [[nodiscard]] std::string addImageFile(const std::string& path);

    /// An image where Godot can load it, with any `transparent` colour taken out. Empty if it cannot be read.
    [[nodiscard]] std::string texture(const std::string& image, const std::string& transparent = {});

    /// Adds an atlas to the scene's one tile set, and returns its id.
    int addSource(const GodotLines& lines);
    [[nodiscard]] int nextSource() const { return m_nextSource; }

    /// Returns the node's path. Its name is changed if Godot forbids it, or a sibling has it. The root's path is ".".
    std::string addNode(const std::string& parent, std::string_view name, std::string_view type,
                        const GodotLines& lines);

    /// The name that addNode() would give next.
    [[nodiscard]] std::string nameFor(const std::string& parent, std::string_view name);

    /// A TileMapLayer under the root.
    std::string addTileLayer(std::string_view name, std::span<const GodotCell> cells, GodotLines lines);

    /// A CollisionShape2D that covers `box`, in the pixels of `body`.
    void addRectangle(const std::string& body, std::string_view name, const Box& box, GodotLines lines = {});

    /// The whole scene, once all that is below the root has been added.
    [[nodiscard]] std::string text(std::string_view name, const GodotLines& root) const;

    const Level& level;
    OutputFiles& files;
    GodotLines tileSet; ///< its physics and data layers, and then its sources
    std::set<std::string> lost;

private:
    std::string m_external;
    std::string m_internal;
    std::string m_nodes;
    int m_nextId = 1;
    int m_nextSource = 0;
    std::map<std::pair<std::string, std::string>, std::string> m_textures;
    std::map<std::string, int> m_paths; ///< those taken, with the last number that was tried after each
};

/// JSON is also Godot's way to write a value.
[[nodiscard]] std::string godotText(const Value& value);

/// Such as "Vector2(1, 2)".
[[nodiscard]] std::string godotCall(std::string_view type, std::initializer_list<double> numbers);
[[nodiscard]] std::string godotVector(Vec2 point);
[[nodiscard]] std::string godotPoints(std::span<const Vec2> points);

/// The metadata that marks a node as a part of an export.
[[nodiscard]] GodotLines godotPartLines(std::string_view part);

/// Adds each property that Godot allows as metadata, and returns the others.
Object addGodotMetadata(GodotLines& lines, const Object& properties);

/// `described` is the level's `tiles`, as its own file has them.
void addGodotCollisionLayer(GodotWriter& writer, const Object& described);

/// The shapes that belong to no tile, ledges, and the walls around the map.
void addGodotBodies(GodotWriter& writer);

/// The tiles of the scene's tile set, by packed ArtCell. A tile that only a sprite can show is not among them.
using GodotArtTiles = std::map<std::int32_t, GodotTileRef>;

/// Adds the atlases that the art layers use.
[[nodiscard]] GodotArtTiles addGodotArtSources(GodotWriter& writer);

void addGodotArtLayer(GodotWriter& writer, const ArtLayer& layer, const GodotArtTiles& tiles);

/// A Sprite2D, unless its picture cannot be read.
void addGodotSprite(GodotWriter& writer, const std::string& parent, const Decal& decal);

/// Adds to `files` the images that the scene needs beside it. It refuses a level by throwing a ParseError.
[[nodiscard]] Written writeGodotScene(const Level& level, OutputFiles& files);

} // namespace tilestep
