#pragma once

#include "formats/tiled/tiled_properties.h"
#include "xml_node.h"

#include <set>
#include <string>

// From a map as parseTiled() gives it, back to text.

namespace tilestep {

enum class TiledSyntax : std::uint8_t { Xml, Json };

/// The text of `after`. In the syntax of `bytes`, from which `before` was parsed, only what differs is written anew.
/// What that syntax cannot hold is added to `lost`.
[[nodiscard]] std::string tiledText(const std::string& bytes, const Value& before, const Value& after,
                                    TiledSyntax syntax, TiledProperties& properties, std::set<std::string>& lost);

/// It refers to the cells of `map`, which must outlive it.
[[nodiscard]] XmlNode tmxTree(const Object& map, TiledProperties& properties, std::set<std::string>& lost);

/// Without what only XML has. With `completes`, it gains the keys that JSON must have and XML may leave out.
[[nodiscard]] Value tmjValue(const Value& map, bool completes);

/// A new file's text.
[[nodiscard]] std::string tmjDocument(const Value& map);

/// `text`, from which `before` was parsed, with what differs in `after` written anew.
[[nodiscard]] std::string splicedTmj(std::string text, const Value& before, const Value& after);

/// The bytes of a flat list of cells, or null for any other value.
[[nodiscard]] const std::string* packedCellsIn(const Value& value);

} // namespace tilestep
