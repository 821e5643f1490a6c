#pragma once

#include <map>
#include <string_view>
#include <vector>

namespace tilestep {

/// The pieces of text that an element consists of.
struct XmlSpan {
    struct Attribute {
        std::string_view name;
        std::string_view opening; ///< from the blanks before its name to its opening quote
        std::string_view value;   ///< as it is spelt
    };

    std::string_view whole;
    std::string_view lead; ///< between it and the element or start tag before it
    std::string_view tag;
    std::vector<Attribute> attributes;
    std::string_view tagEnd; ///< the blanks after the attributes, and ">" or "/>"
    std::string_view content;
    std::string_view tail;     ///< the content after its last child
    std::vector<int> children; ///< their ordinals; the <tile> of a cell is only content
};

/// The elements of well-formed XML, by how many start before each. QXmlStreamReader tells what a text means, and not
/// which bytes say so.
[[nodiscard]] std::map<int, XmlSpan> outlineOfXml(std::string_view text);

} // namespace tilestep
