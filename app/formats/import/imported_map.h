#pragma once

#include "formats/strings.h"
#include "import.h"

#include <QString>

#include <set>

// Another program's map as it stands in its file, before anything is decided about collision. Each reader of a
// file with layers makes one. Its pixels count from the top-left corner of the level that it will become.

namespace tilestep {

/// A polygon or a line. Its name, class and properties are evidence of what it is for.
struct ImportedShape {
    std::vector<Vec2> points;
    bool isLine = false;
    std::string name;
    std::string type;
    Object properties;
    std::optional<Role> stated; ///< where the format itself says what it is to a player, so that nothing is guessed
};

/// A label on tiles whose meaning only the reader can guess. It is offered as the source "tiles:NAME".
struct ImportedMark {
    std::string name;
    Role guess = Role::None;
    std::string reason;
};

/// What a tileset says about a tile, beyond its picture.
struct ImportedTile {
    std::string type;
    Object properties;
    std::vector<ImportedShape> shapes; ///< in the pixels of its picture, and perhaps beyond it
    std::optional<Role> stated;        ///< as for a shape
    std::vector<ImportedMark> marks;   ///< the first whose role is not None counts
};

struct ImportedObject {
    std::string name;
    std::string type;
    Box box;                             ///< around all of it; a point has no size
    std::vector<ImportedShape> outlines; ///< the area that it covers; none for a point
    Object properties;
    std::optional<Decal> picture;
    bool hasTileShapes = false;    ///< `outlines` are the collision shapes of its picture's tile
    std::optional<Role> stated;    ///< as for a shape
    bool isPlayer = false;         ///< the format says so, and `box` is the player's true body
    std::string sourceId;          ///< what its writer finds it by; see source_id.h
    std::string templateName;      ///< its entity type, if that is not its class
    std::set<std::string> ownKeys; ///< as an Entity's: what it states itself, be it the default or not
};

/// A class, a template or a definition, which becomes an entity type.
struct ImportedType {
    ImportedObject sample; ///< one that overrides nothing
    bool hasSize = false;
    std::string color;
    std::vector<TypeField> fields; ///< their defaults are the sample's properties
};

/// One of the values that a layer of numbers can hold.
struct ImportedValue {
    std::string name;
    std::string color;
    std::string group;
};

/// The `type` of a layer whose tiles were placed by rules, and so only dress a layer of values.
inline constexpr std::string_view kAutoLayerType = "auto-layer";

struct ImportedLayer {
    enum class Kind : std::uint8_t { Tiles, Values, Objects, Pictures };

    Kind kind = Kind::Tiles;
    ArtLayer art; ///< its `cells` are as large as the map, and hold the numbers in a layer of values
    std::string type;
    std::string stacksOn;            ///< the name of the layer whose further tiles it holds, if any
    std::vector<std::string> groups; ///< the names of those that it is in, innermost first
    Object properties;
    bool scrolls = false; ///< it has parallax, so it is scenery
    std::vector<ImportedObject> objects;
    std::map<int, ImportedValue> values;
    std::optional<Role> stated;  ///< as for a shape
    std::string sourceId;        ///< as for an object
    bool coversPictures = false; ///< a tile with no shapes collides over its whole picture, not over one cell
    std::string ruleSource;      ///< the source id of the layer whose values its rules name
};

struct ImportedMap {
    std::string format;
    std::vector<std::string> levels;
    std::string level; ///< the one of `levels` that this is
    Cell size;
    Cell tileSize;
    std::string background;
    Object properties;
    std::vector<Tileset> tilesets;
    std::map<int, ImportedTile> tiles; ///< by ArtCell number
    std::vector<ImportedLayer> layers; ///< bottom to top
    std::map<std::string, ImportedType> types;
    bool classesAreTypes = false; ///< even those that `types` lacks
    std::vector<std::pair<std::string, std::int64_t>> filledCells;
    std::vector<std::string> warnings;
    std::set<QString> namedFiles;
    std::optional<Level> exact;     ///< the exact collision and entities of a file that Tilestep wrote
    std::optional<bool> isSideView; ///< where the file says whether things fall
    ReadMemo* memo = nullptr;       ///< see ReadOptions

    /// As referencedPath(), and adds the file to `namedFiles`.
    QString follow(const QString& from, std::string_view reference);

    /// Adds a warning, unless it has been given already or there are more than anyone would read.
    void warn(std::string text);

    [[nodiscard]] const Tileset* tilesetOf(int number) const;

    /// Null if the tileset says nothing about the tile.
    [[nodiscard]] const ImportedTile* tile(int number) const;

    /// The size of a tile's picture, before it is turned or stretched.
    [[nodiscard]] Vec2 pictureSize(int number) const;

    /// A tile's collision shapes as they lie when its picture is turned and stretched over `box`.
    [[nodiscard]] std::vector<ImportedShape> shapesOver(ArtCell art, const Box& box) const;

    /// The same for any shapes in the pixels of the tile's picture.
    [[nodiscard]] std::vector<ImportedShape> shapesOver(ArtCell art, const Box& box,
                                                        std::vector<ImportedShape> shapes) const;
};

[[nodiscard]] ImportedShape outlineOf(const Box& box);
[[nodiscard]] Box boundsOf(std::span<const ImportedShape> shapes);

/// Decides what collides and who plays. `path` is the map's. It refuses bad input by throwing a ParseError.
[[nodiscard]] OpenedLevel levelFromImport(ImportedMap imported, const QString& path, const ReadOptions& options);

} // namespace tilestep
