#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tilestep {

/// The cells of a layer or a chunk, which are turned into text only if they have to be written.
struct XmlCells {
    std::string_view packed; ///< see packed_cells.h
    int columns = 1;
    bool areElements = false; ///< a <tile> for each, not numbers with commas

    friend bool operator==(const XmlCells&, const XmlCells&) = default;
};

/// An element of Tiled's XML. It has children, text or cells.
struct XmlNode {
    std::string tag;
    int ordinal = -1; ///< of the source's element that it stands for; without one, it is found by its tag
    std::vector<std::pair<std::string, std::string>> attributes;
    std::vector<XmlNode> children;
    std::string text;
    XmlCells cells;

    friend bool operator==(const XmlNode&, const XmlNode&) = default;
};

/// How new XML is spelt.
struct XmlStyle {
    std::string lineBreak = "\n"; ///< with the indentation of the element at hand
    bool isAsciiOnly = false;     ///< for a file that is not in Unicode

    /// For what is inside the element.
    [[nodiscard]] XmlStyle deeper() const { return {lineBreak.empty() ? "" : lineBreak + ' ', isAsciiOnly}; }
};

/// Safe in text, and with `isAttribute` between either kind of quotes.
[[nodiscard]] std::string escapedXml(std::string_view text, bool isAttribute, const XmlStyle& style);

/// What is between an element's tags.
[[nodiscard]] std::string xmlContent(const XmlNode& node, const XmlStyle& style);

[[nodiscard]] std::string xmlElement(const XmlNode& node, const XmlStyle& style);

/// `text` with the differences between two trees made in it, where `before` is what was read from it. All else keeps
/// every byte: comments, layout, and the elements and attributes that neither tree has. `text` must be well-formed, in
/// an encoding that extends ASCII.
[[nodiscard]] std::string splicedXml(std::string_view text, const XmlNode& before, const XmlNode& after);

} // namespace tilestep
