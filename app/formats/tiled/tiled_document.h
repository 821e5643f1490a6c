#pragma once

#include "formats/import/imported_map.h"
#include "formats/strings.h"

#include <tilestep/io/field.h>

// What the parts of the Tiled reader share. Like a Field, each function refuses bad input by throwing a ParseError.

namespace tilestep {

/// Parses a map, a tileset or a template, in XML or JSON.
[[nodiscard]] Result<Value> parseTiled(std::string bytes, const QString& path, ImportedMap& imported);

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

} // namespace tilestep
