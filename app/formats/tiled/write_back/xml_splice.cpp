#include "formats/import/packed_cells.h"
#include "formats/strings.h"
#include "formats/tiled/tiled_xml.h"
#include "xml_node.h"
#include "xml_outline.h"

#include <tilestep/geometry/text.h>

#include <QRegularExpression>

#include <algorithm>
#include <optional>
#include <set>

namespace tilestep {
namespace {

constexpr std::string_view kXmlBlanks = " \t\r\n";

/// The last line break in the text before a tag, with the indentation after it.
std::string lineBreakIn(std::string_view lead)
{
    const std::string_view blanks = lead.substr(lead.find_last_not_of(kXmlBlanks) + 1);
    const std::size_t line = blanks.rfind('\n');
    if (line == std::string_view::npos)
        return {};
    return std::string(blanks.substr(line > 0 && blanks[line - 1] == '\r' ? line - 1 : line));
}

const std::string* xmlAttribute(const XmlNode& node, std::string_view name)
{
    const auto found = std::ranges::find(node.attributes, name, &std::pair<std::string, std::string>::first);
    return found == node.attributes.end() ? nullptr : &found->second;
}

/// Elements whose order among each other means something.
std::string_view kindOfTag(std::string_view tag)
{
    return std::ranges::count(kTmxLayerTags, tag) > 0 ? kTmxLayerTags.front() : tag;
}

/// A list of numbers with those replaced that differ. Absent if it holds anything but as many plain numbers as both.
std::optional<std::string> withCellsRespelt(std::string_view list, std::string_view before, std::string_view after)
{
    std::string text;
    std::size_t copied = 0;
    std::size_t index = 0;
    const auto isDigit = [&](std::size_t at) { return at < list.size() && list[at] >= '0' && list[at] <= '9'; };
    for (std::size_t at = 0; at < list.size(); ++at) {
        if (list.substr(at, 4) == "<!--")
            at = std::min(list.find("-->", at), list.size() - 1);
        if (!isDigit(at))
            continue;
        const std::size_t start = at;
        while (isDigit(at + 1))
            ++at;
        if (index < std::min(before.size(), after.size()) / 4
            && packedCellAt(before, index) != packedCellAt(after, index)) {
            text.append(list, copied, start - copied) += concat(static_cast<std::uint32_t>(packedCellAt(after, index)));
            copied = at + 1;
        }
        ++index;
    }
    if (index * 4 != before.size() || before.size() != after.size())
        return std::nullopt;
    return text.append(list, copied);
}

class XmlSplicer {
public:
    XmlSplicer(std::string_view text, const XmlNode& before) : m_spans(outlineOfXml(text))
    {
        static const QRegularExpression legacy(R"(^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf))",
                                               QRegularExpression::CaseInsensitiveOption);
        m_isAsciiOnly = legacy.match(toQt(text.substr(0, 200))).hasMatch();
        locate(before, 0);
    }

    [[nodiscard]] std::string document(std::string_view text, const XmlNode& after)
    {
        const XmlSpan& root = m_spans.at(0);
        std::string spliced(root.lead);
        write(spliced, 0, after);
        return spliced.append(text.substr(root.lead.size() + root.whole.size()));
    }

private:
    /// Notes which of the source's elements each node was read from.
    void locate(const XmlNode& node, int ordinal)
    {
        const auto span = m_spans.find(ordinal);
        // As when an entity stands for elements.
        if (span == m_spans.end() || span->second.tag != node.tag)
            throw ParseError({.cause = "its XML is of a kind that cannot be changed in place"});
        m_before[ordinal] = &node;
        for (const XmlNode& child : node.children) {
            if (child.ordinal >= 0) {
                locate(child, child.ordinal);
            } else if (const int found = childWithTag(span->second, child.tag); found >= 0) {
                locate(child, found);
            }
        }
    }

    [[nodiscard]] int childWithTag(const XmlSpan& parent, std::string_view tag) const
    {
        const auto found = std::ranges::find(parent.children, tag, [&](int child) { return m_spans.at(child).tag; });
        return found == parent.children.end() ? -1 : *found;
    }

    /// The source's element that a node stands for, or -1.
    [[nodiscard]] int sourceOf(const XmlNode& node, const XmlSpan& parent) const
    {
        if (node.ordinal >= 0)
            return m_before.contains(node.ordinal) && m_before.at(node.ordinal)->tag == node.tag ? node.ordinal : -1;
        const bool isOneOfMany = std::ranges::count(kTmxLists, node.tag, &TmxList::tag) > 0 || node.tag == "property"
                                 || node.tag == "item" || node.tag == "chunk" || kindOfTag(node.tag) == "layer";
        return isOneOfMany ? -1 : childWithTag(parent, node.tag);
    }

    void writeAttributes(std::string& out, const XmlSpan& span, const XmlNode& before, const XmlNode& after) const
    {
        const XmlStyle style{.isAsciiOnly = m_isAsciiOnly};
        for (const XmlSpan::Attribute& attribute : span.attributes) {
            const std::string* old = xmlAttribute(before, attribute.name);
            const std::string* now = xmlAttribute(after, attribute.name);
            if (old && !now)
                continue;
            const bool isChanged = now && (!old || *old != *now);
            out.append(attribute.opening).append(isChanged ? escapedXml(*now, true, style) : attribute.value);
            out += attribute.opening.back();
        }
        for (const auto& [name, value] : after.attributes) {
            const std::string* old = xmlAttribute(before, name);
            if ((!old || *old != value) && std::ranges::count(span.attributes, name, &XmlSpan::Attribute::name) == 0)
                out += concat(" ", name, "=\"", escapedXml(value, true, style), "\"");
        }
    }

    void write(std::string& out, int ordinal, const XmlNode& after)
    {
        const XmlSpan& span = m_spans.at(ordinal);
        const XmlNode none;
        const XmlNode& before = m_before.contains(ordinal) ? *m_before.at(ordinal) : none;
        if (before == after) {
            out += span.whole;
            return;
        }
        // A value may be an attribute or the content, and the source need not have it where the tree does.
        const bool hasTextValue = !before.text.empty() || (span.children.empty() && !span.content.empty());
        if ((span.tag == "property" || span.tag == "item") && hasTextValue) {
            out += xmlElement(after, {lineBreakIn(span.lead), m_isAsciiOnly});
            return;
        }
        out.append("<").append(span.tag);
        writeAttributes(out, span, before, after);
        const std::string content = contentOf(span, before, after);
        if (content.empty() && span.tagEnd.ends_with("/>"))
            out += span.tagEnd;
        else
            out.append(span.tagEnd.ends_with("/>") ? ">" : span.tagEnd).append(content) += concat("</", span.tag, ">");
    }

    [[nodiscard]] std::string contentOf(const XmlSpan& span, const XmlNode& before, const XmlNode& after)
    {
        XmlStyle style{lineBreakIn(span.lead), m_isAsciiOnly};
        if (before.cells != after.cells) {
            const auto respelt = withCellsRespelt(span.content, before.cells.packed, after.cells.packed);
            return respelt && before.cells.columns == after.cells.columns ? *respelt : xmlContent(after, style);
        }
        if (before.text != after.text) {
            // Base64 is on a line of its own.
            const std::size_t start = span.tag == "text" ? std::string::npos : span.content.find(before.text);
            if (start == std::string::npos || before.text.empty())
                return xmlContent(after, style);
            return std::string(span.content).replace(start, before.text.size(), xmlContent(after, style));
        }
        if (before.children == after.children)
            return std::string(span.content);
        if (span.children.empty() && span.content.find_first_not_of(kXmlBlanks) == std::string_view::npos)
            return childrenOf(span, after, style.deeper()) + style.lineBreak;
        style = span.children.empty() ? style.deeper()
                                      : XmlStyle{lineBreakIn(m_spans.at(span.children.back()).lead), m_isAsciiOnly};
        return childrenOf(span, after, style).append(span.tail);
    }

    /// What goes in the place of each of an element's children, and after the last. Those that stay fill the places of
    /// their kind in their new order, and each new one goes beside its neighbour.
    [[nodiscard]] std::vector<std::vector<const XmlNode*>> placed(const XmlSpan& span, const XmlNode& after) const
    {
        std::set<int> unclaimed(span.children.begin(), span.children.end());
        std::vector<bool> stays;
        for (const XmlNode& child : after.children)
            stays.push_back(unclaimed.erase(sourceOf(child, span)) > 0);
        std::map<std::string_view, std::vector<std::size_t>> freePlaces;
        for (std::size_t place = span.children.size(); place-- > 0;) {
            if (!unclaimed.contains(span.children[place]))
                freePlaces[kindOfTag(m_spans.at(span.children[place]).tag)].push_back(place);
        }

        std::vector<std::vector<const XmlNode*>> places(span.children.size() + 1);
        std::vector<const XmlNode*> waiting; // for the next that stays
        std::optional<std::size_t> last;
        for (std::size_t index = 0; index < after.children.size(); ++index) {
            const XmlNode& child = after.children[index];
            if (stays[index]) {
                std::vector<std::size_t>& free = freePlaces[kindOfTag(child.tag)];
                last = free.back();
                free.pop_back();
                places[*last] = std::exchange(waiting, {});
            } else if (last && kindOfTag(places[*last].back()->tag) != kindOfTag(child.tag)) {
                last.reset();
            }
            (last ? places[*last] : waiting).push_back(&child);
        }
        places.back() = std::move(waiting);
        return places;
    }

    [[nodiscard]] std::string childrenOf(const XmlSpan& span, const XmlNode& after, const XmlStyle& style)
    {
        const auto places = placed(span, after);
        std::set<int> leadsLeft(span.children.begin(), span.children.end());
        std::string text;
        for (std::size_t place = 0; place < places.size(); ++place) {
            if (places[place].empty() && place < span.children.size()) {
                // An element that is not known stays, and so does a comment above one that goes.
                const XmlSpan& old = m_spans.at(span.children[place]);
                if (m_before.contains(span.children[place]))
                    text += old.lead.substr(0, old.lead.find_last_not_of(kXmlBlanks) + 1);
                else
                    text.append(old.lead).append(old.whole);
            }
            for (const XmlNode* child : places[place]) {
                const int source = sourceOf(*child, span);
                text += leadsLeft.erase(source) > 0 ? m_spans.at(source).lead : std::string_view(style.lineBreak);
                if (source >= 0)
                    write(text, source, *child);
                else
                    text += xmlElement(*child, style);
            }
        }
        return text;
    }

    std::map<int, XmlSpan> m_spans;
    std::map<int, const XmlNode*> m_before; ///< by ordinal
    bool m_isAsciiOnly = false;
};

} // namespace

std::string splicedXml(std::string_view text, const XmlNode& before, const XmlNode& after)
{
    return XmlSplicer(text, before).document(text, after);
}

} // namespace tilestep
