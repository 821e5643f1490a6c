#pragma once

#include "formats/import/imported_map.h"
#include "tiled_properties.h"

#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QSize>
#include <QString>

#include <functional>
#include <map>
#include <set>

namespace tilestep {

// Like a Field, each function here refuses bad input by throwing a ParseError.

/// Reads an orthogonal Tiled map, in XML or JSON, with the tilesets and templates that it names. An infinite map is cut
/// to its tiles and objects.
[[nodiscard]] ImportedMap readTiledMap(std::string bytes, const QString& path);

/// If an imported map is a Tiled map that Tilestep wrote, takes its collision layer, its entities and its boundaries
/// out of it and returns them exactly as they were. Whatever was added in Tiled stays in the imported map. `path` is
/// the map's.
[[nodiscard]] std::optional<Level> takeOwnExport(ImportedMap& imported, const QString& path, const Rules& rules);

// What the parts of the reader share with each other and with the write-back.

/// A template that is an entity type.
struct TiledTemplateType {
    std::string reference; ///< by which the map names its file
    Object whole;          ///< the keys of an instance that overrides nothing
};

/// One map being read.
struct TiledReading {
    explicit TiledReading(QString mapPath) : path(std::move(mapPath)) {}
    Q_DISABLE_COPY_MOVE(TiledReading)
    ~TiledReading() = default;

    QString path;
    ImportedMap imported{.format = "Tiled map"};
    TiledProperties properties{imported, path};
    Cell origin;                                                      ///< the file's cell that is the level's first
    std::map<std::pair<QString, std::string>, QString> templateFiles; ///< by the file that names one, and how
    std::map<QString, Value> templates;                               ///< by file; null if that is missing
    std::map<int, QString> templateTilesets; ///< by first number: those that the map names only through a template
    std::map<std::string, Object> instances; ///< by source id: each instance with what it takes from its template
    std::map<std::string, TiledTemplateType> templateTypes; ///< by the name of the type
};

/// To check a map is to find its faults and the files that it names. That keeps no cells, and suits any orientation.
enum class TiledPurpose : std::uint8_t { Import, Check };

/// Reads what parseTiled() made of a map.
void readTiledMap(const Value& root, TiledReading& reading, TiledPurpose purpose = TiledPurpose::Import);

/// Hands out the source ids of a map's layers, or of its objects, in the file's order. They are Tiled's own where those
/// are present and unique.
class TiledIds {
public:
    [[nodiscard]] std::string next(const Object& keys);

private:
    std::set<double> m_taken;
    int m_count = 0;
};

/// Calls `visit` with the place and the cells of each chunk of a tile layer, or of the whole layer if it has none.
/// Only one chunk is decompressed at a time.
void forEachTiledChunk(const Field& layer, const std::function<void(CellRange, std::string_view)>& visit);

/// Parses a map, a tileset or a template, in XML or JSON.
[[nodiscard]] Value parseTiled(std::string bytes, const QString& path, ImportedMap& imported);

/// As parseTiled(), for a tileset or a template in a file of its own.
[[nodiscard]] Value readTiledFile(const QString& path, ImportedMap& imported);

/// `field`, placed by its line if it came from XML.
[[nodiscard]] Field placedInXml(const Field& field);

/// The size of the image itself, which may have changed since the map was saved, or else the size that is on record.
[[nodiscard]] QSize sizeOfTiledImage(Members& members, const std::string& image, ImportedMap& imported);

/// `class`, or `type` as all but one version of Tiled write it.
[[nodiscard]] std::string readTiledClass(Members& members);

/// A colour as "#rrggbb" or "#aarrggbb". Empty if the member is absent or empty.
[[nodiscard]] std::string readTiledColor(Members& members, std::string_view key);

/// Two members as a point, each of which is `fallback` if absent.
[[nodiscard]] Vec2 readTiledPair(Members& members, std::string_view x, std::string_view y, double fallback = 0);

/// Whether the bytes, in any Unicode encoding, begin as XML does.
[[nodiscard]] bool startsAsXml(std::string_view bytes);

/// An object together with what it takes from its template.
struct TiledInstance {
    Value whole;       ///< its keys; a `gid` that it takes counts in the template's own tileset
    Object properties; ///< plain, and without the defaults of its class
    QString tileFrom;  ///< the template's file, if the `gid` is from there
};

/// `path` is that of the file that holds the object.
[[nodiscard]] TiledInstance withTiledTemplate(const Field& object, const QString& path, TiledReading& reading);

/// Gives the imported map a type for each class of its project that objects may have.
void readTiledClassTypes(TiledReading& reading);

/// Gives the imported map a type for a template, and returns its name. `sample` is an instance that overrides nothing,
/// and `keys` are those of the template's object.
std::string addTiledTemplateType(TiledReading& reading, const QString& file, ImportedObject sample, const Object& keys);

/// Reads where an object without a tile lies and what it covers: its box, its outlines and whether it is a line. The
/// points of a polygon or a line, and the words of a text, become properties.
[[nodiscard]] ImportedObject readTiledOutline(Members& members, Vec2 offset);

/// `point` turned clockwise about `pivot`. Quarter turns are exact.
[[nodiscard]] Vec2 rotatedAbout(Vec2 pivot, Vec2 point, double degrees);

/// Adds a Tiled map's tilesets to an imported map, from the map itself or from the files that it names.
class TiledTilesets {
public:
    explicit TiledTilesets(TiledReading& reading) : m_reading(reading), m_imported(reading.imported) {}

    /// Reads the map's own list. `path` is the map's.
    void readAll(const std::vector<Field>& entries, const QString& path);

    /// The first number of the tileset that a template at `path` names, which is added if the map lacks it.
    [[nodiscard]] int firstNumberOf(const Field& entry, const QString& path);

    /// From a tile object's position to the top-left corner of its picture, in shares of the picture's size.
    [[nodiscard]] Vec2 cornerOf(int number) const;

private:
    void add(const Field& entry, const QString& path, int firstNumber, int mostTiles);
    void read(const Field& field, const QString& path, Tileset& tileset, int mostTiles);
    void readSheet(Members& members, const QString& path, Tileset& tileset);
    void readTile(const Field& field, int index, const QString& path, Tileset& tileset);
    void readShapes(const Field& group, const QString& path, ImportedTile& tile);

    struct Placing {
        Vec2 anchor{0, 1};
        Vec2 offset; ///< in the pixels of a tile's picture
    };

    TiledReading& m_reading;
    ImportedMap& m_imported;
    std::map<QString, int> m_firstNumbers; ///< by file
    std::map<int, Placing> m_placings;     ///< by first number
};

/// Reads the objects of a Tiled map, each with what it takes from its template and its tile.
class TiledObjects {
public:
    TiledObjects(TiledReading& reading, TiledTilesets& tilesets)
        : m_reading(reading), m_imported(reading.imported), m_tilesets(tilesets)
    {
    }

    /// `offset` is added to its position.
    [[nodiscard]] ImportedObject read(const Field& field, Vec2 offset);

private:
    [[nodiscard]] ImportedObject readWhole(const Field& field, const TiledInstance& instance, Vec2 offset);
    /// The name of the type that an instance's template is. Empty if it cannot be one.
    [[nodiscard]] std::string typeOfTemplate(const Field& reference, const TiledInstance& instance);
    /// A template's tile, numbered as in the map.
    [[nodiscard]] ArtCell tileOfTemplate(const Field& reference, const QString& file);
    [[nodiscard]] ImportedObject readTileObject(Members& members, ArtCell art, Vec2 offset) const;

    TiledReading& m_reading;
    ImportedMap& m_imported;
    TiledTilesets& m_tilesets;
    TiledIds m_ids;
    std::map<QString, ArtCell> m_templateTiles;
    std::map<QString, std::string> m_templateTypes; ///< by file
    int m_count = 0;
    std::int64_t m_propertyCount = 0;
};

} // namespace tilestep
