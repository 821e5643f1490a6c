#include "xml_node.h"

#include "formats/import/packed_cells.h"
#include "formats/strings.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// Tiled does not indent rows of numbers.
std::string xmlOfCells(const XmlCells& cells, const XmlStyle& style)
{
    const std::string rowBreak = style.lineBreak.starts_with('\r') ? "\r\n" : "\n";
    const std::string elementBreak = style.deeper().lineBreak;
    std::string text;
    for (std::size_t index = 0; index < cells.packed.size() / 4; ++index) {
        const auto number = static_cast<std::uint32_t>(packedCellAt(cells.packed, index));
        if (cells.areElements)
            text.append(elementBreak).append(number == 0 ? "<tile/>" : concat("<tile gid=\"", number, "\"/>"));
        else
            text.append(index > 0 ? "," : "").append(index % cells.columns == 0 ? rowBreak : "") +=
                std::to_string(number);
    }
    return text + (cells.areElements ? style.lineBreak : rowBreak);
}

} // namespace

std::string escapedXml(std::string_view text, bool isAttribute, const XmlStyle& style)
{
    std::u32string escaped;
    const auto add = [&](const std::string& ascii) { escaped.append(ascii.begin(), ascii.end()); };
    for (const char32_t letter : toQt(text).toStdU32String()) {
        // A parser would turn these into other blanks, or take them for the end of the value.
        const bool isFragile = letter == '\r' || (isAttribute && (letter < ' ' || letter == '\''));
        if (letter == '&' || letter == '<')
            add(letter == '&' ? "&amp;" : "&lt;");
        else if (letter == '>' || letter == '"')
            add(letter == '>' ? "&gt;" : "&quot;");
        else if (isFragile || (style.isAsciiOnly && letter > '~'))
            add(concat("&#", static_cast<std::uint32_t>(letter), ";"));
        else
            escaped += letter;
    }
    return QString::fromStdU32String(escaped).toStdString();
}

std::string xmlContent(const XmlNode& node, const XmlStyle& style)
{
    if (!node.cells.packed.empty())
        return xmlOfCells(node.cells, style);
    std::string text = escapedXml(node.text, false, style);
    const XmlStyle inner = style.deeper();
    for (const XmlNode& child : node.children)
        text.append(inner.lineBreak).append(xmlElement(child, inner));
    return node.children.empty() ? text : text + style.lineBreak;
}

std::string xmlElement(const XmlNode& node, const XmlStyle& style)
{
    std::string text = '<' + node.tag;
    for (const auto& [name, value] : node.attributes)
        text += concat(" ", name, "=\"", escapedXml(value, true, style), "\"");
    const std::string content = xmlContent(node, style);
    return content.empty() ? text + "/>" : concat(text, ">", content, "</", node.tag, ">");
}

} // namespace tilestep
