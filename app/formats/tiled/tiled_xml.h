#pragma once

#include <tilestep/io/json.h>

namespace tilestep {

/// The member in which tiledXmlAsJson() keeps an element's line and tag, for error messages.
inline constexpr std::string_view kXmlPlace = "place in XML";

/// The root's member that lists the tags that were skipped because Tiled's format has no such thing.
inline constexpr std::string_view kXmlSkipped = "skipped in XML";

/// Reads a Tiled map, tileset or template in XML as the document that Tiled would write in JSON, so that one reader
/// serves both. The root's `type` is its tag.
[[nodiscard]] Result<Value> tiledXmlAsJson(const std::string& bytes);

} // namespace tilestep
