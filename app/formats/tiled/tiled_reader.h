#pragma once

#include "formats/import/imported_map.h"
#include "formats/strings.h"

#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QString>

namespace tilestep {

// Like a Field, each function here refuses bad input by throwing a ParseError.

/// Reads an orthogonal Tiled map, in XML or JSON, with the tilesets and templates that it names. An infinite map is cut
/// to the cells that are filled.
[[nodiscard]] ImportedMap readTiledMap(std::string bytes, const QString& path);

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

} // namespace tilestep
