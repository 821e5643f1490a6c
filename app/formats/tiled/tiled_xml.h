#pragma once

#include <tilestep/world/value.h>

#include <array>
#include <string>
#include <string_view>

// Tiled's XML is read as the document that Tiled would write in JSON, so that one reader and one patcher serve both.

namespace tilestep {

/// How the keys end that only a document from XML has.
inline constexpr std::string_view kXmlKeyEnding = " in XML";

/// An element's line and tag, for error messages.
inline constexpr std::string_view kXmlPlace = "place in XML";

/// How many elements start before this one.
inline constexpr std::string_view kXmlOrdinal = "ordinal in XML";

/// On a layer that has an element for each cell.
inline constexpr std::string_view kXmlCellElements = "cell elements in XML";

/// The root's list of the tags that were skipped because Tiled's format has no such thing.
inline constexpr std::string_view kXmlSkipped = "skipped in XML";

/// Elements that JSON has as a list.
struct TmxList {
    std::string_view tag;
    std::string_view key;
    std::string_view wrapper; ///< the tag around them all, if any
};

/// In the order in which Tiled writes them. Layers, whose tags differ, come last.
inline constexpr std::array<TmxList, 11> kTmxLists{{{"tileset", "tilesets", ""},
                                                    {"terrain", "terrains", "terraintypes"},
                                                    {"tile", "tiles", ""},
                                                    {"frame", "animation", "animation"},
                                                    {"wangset", "wangsets", "wangsets"},
                                                    {"wangcolor", "colors", ""},
                                                    {"wangcornercolor", "cornercolors", ""},
                                                    {"wangedgecolor", "edgecolors", ""},
                                                    {"wangtile", "wangtiles", ""},
                                                    {"object", "objects", ""},
                                                    {"objecttype", "objecttypes", ""}}};

/// Elements that JSON has as one member of the same name.
inline constexpr std::array<std::string_view, 6> kTmxMembers{"editorsettings", "chunksize", "export",
                                                             "tileoffset",     "grid",      "transformations"};

/// Empty elements that JSON has as true.
inline constexpr std::array<std::string_view, 3> kTmxMarks{"ellipse", "point", "capsule"};

inline constexpr std::array<std::string_view, 4> kTmxLayerTags{"layer", "objectgroup", "imagelayer", "group"};

/// Reads a map, a tileset or a template. The root's `type` is its tag. Unlike in JSON, the `value` of a class is a list
/// of typed properties.
[[nodiscard]] Value tiledXmlAsJson(const std::string& bytes);

} // namespace tilestep
