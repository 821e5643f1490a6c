#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QString>

namespace tilestep {

// Like a Field, each function here refuses bad input by throwing a ParseError.

/// Reads an orthogonal Tiled map, in XML or JSON, with the tilesets and templates that it names. An infinite map is cut
/// to the cells that are filled.
[[nodiscard]] ImportedMap readTiledMap(std::string bytes, const QString& path);

/// If an imported map is a Tiled map that Tilestep wrote, takes its collision layer, its entities and its boundaries
/// out of it and returns them exactly as they were. Whatever was added in Tiled stays in the imported map. `path` is
/// the map's.
[[nodiscard]] std::optional<Level> takeOwnExport(ImportedMap& imported, const QString& path, const Rules& rules);

// What the parts of the reader share.

/// Parses a map, a tileset or a template, in XML or JSON.
[[nodiscard]] Value parseTiled(std::string bytes, const QString& path, ImportedMap& imported);

/// As parseTiled(), for a tileset or a template in a file of its own.
[[nodiscard]] Value readTiledFile(const QString& path, ImportedMap& imported);

/// `field`, placed by its line if it came from XML.
[[nodiscard]] Field placedInXml(const Field& field);

/// The custom properties of a map, layer, tileset, tile or object.
[[nodiscard]] Object readTiledProperties(Members& members);

/// `class`, or `type` as all but one version of Tiled write it.
[[nodiscard]] std::string readTiledClass(Members& members);

/// A colour as "#rrggbb" or "#aarrggbb". Empty if the member is absent or empty.
[[nodiscard]] std::string readTiledColor(Members& members, std::string_view key);

/// Two members as a point, each of which is `fallback` if absent.
[[nodiscard]] Vec2 readTiledPair(Members& members, std::string_view x, std::string_view y, double fallback = 0);

/// Whether the bytes, in any Unicode encoding, begin as XML does.
[[nodiscard]] bool startsAsXml(std::string_view bytes);

/// The member in which tiledXmlAsJson() keeps an element's line and tag, for error messages.
inline constexpr std::string_view kXmlPlace = "place in XML";

/// The root's member that lists the tags that were skipped because Tiled's format has no such thing.
inline constexpr std::string_view kXmlSkipped = "skipped in XML";

/// Reads a Tiled map, tileset or template in XML as the document that Tiled would write in JSON, so that one reader
/// serves both. The root's `type` is its tag.
[[nodiscard]] Value tiledXmlAsJson(const std::string& bytes);

/// Reads where an object without a tile lies and what it covers: its box, its outlines and whether it is a line. The
/// points of a polygon or a line, and the words of a text, become properties.
[[nodiscard]] ImportedObject readTiledOutline(Members& members, Vec2 offset);

/// `point` turned clockwise about `pivot`. Quarter turns are exact.
[[nodiscard]] Vec2 rotatedAbout(Vec2 pivot, Vec2 point, double degrees);

/// Adds a Tiled map's tilesets to an imported map, from the map itself or from the files that it names.
class TiledTilesets {
public:
    explicit TiledTilesets(ImportedMap& imported) : m_imported(imported) {}

    /// Reads the map's own list. `path` is the map's.
    void readAll(const std::vector<Field>& entries, const QString& path);

    /// The first number of the tileset that a template at `path` names, which is added if the map lacks it.
    [[nodiscard]] int firstNumberOf(const Field& entry, const QString& path);

    /// The point of a tile's picture that a tile object's position means, from (0, 0) to (1, 1).
    [[nodiscard]] Vec2 anchorOf(int number) const;

private:
    void add(const Field& entry, const QString& path, int firstNumber, int mostTiles);
    void read(const Field& field, const QString& path, Tileset& tileset, int mostTiles);
    void readSheet(Members& members, const QString& path, Tileset& tileset);
    void readTile(const Field& field, int index, const QString& path, Tileset& tileset);

    ImportedMap& m_imported;
    std::map<QString, int> m_firstNumbers; ///< by file
    std::map<int, Vec2> m_anchors;         ///< by first number
};

/// Reads the objects of a Tiled map, each with what it takes from its template and its tile.
class TiledObjects {
public:
    /// `path` is the map's.
    TiledObjects(ImportedMap& imported, TiledTilesets& tilesets, QString path)
        : m_imported(imported), m_tilesets(tilesets), m_path(std::move(path))
    {
    }

    /// `offset` is added to its position.
    [[nodiscard]] ImportedObject read(const Field& field, Vec2 offset);

private:
    /// A template's object, with its tile numbered as in the map. Empty if the file is missing.
    [[nodiscard]] const Object& objectOfTemplate(const Field& reference);
    [[nodiscard]] ImportedObject readTileObject(Members& members, ArtCell art, Vec2 offset) const;

    ImportedMap& m_imported;
    TiledTilesets& m_tilesets;
    QString m_path;
    std::map<std::string, Object> m_templates;
    int m_count = 0;
    std::int64_t m_propertyCount = 0;
};

} // namespace tilestep
