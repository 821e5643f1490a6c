#include "xml_outline.h"

#include <tilestep/io/field.h>

#include <algorithm>
#include <array>

namespace tilestep {
namespace {

class XmlOutliner {
public:
    explicit XmlOutliner(std::string_view text) : m_text(text) {}

    std::map<int, XmlSpan> outline() &&
    {
        skipToTag();
        readElements();
        return std::move(m_spans);
    }

private:
    [[nodiscard]] std::string_view since(std::size_t start) const { return m_text.substr(start, m_at - start); }
    [[nodiscard]] bool isAt(std::string_view start) const { return m_text.substr(m_at).starts_with(start); }

    void moveTo(std::size_t found)
    {
        if (found == std::string_view::npos)
            throw ParseError({.cause = "its XML is of a kind that cannot be changed in place"});
        m_at = found;
    }

    /// Past text, comments and declarations, to the next start or end tag.
    void skipToTag()
    {
        constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kSkipped{
            {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}, {"<!", ">"}}};
        for (;;) {
            moveTo(m_text.find('<', m_at));
            const auto skipped = std::ranges::find_if(kSkipped, [&](const auto& kind) { return isAt(kind.first); });
            if (skipped == kSkipped.end())
                return;
            moveTo(m_text.find(skipped->second, m_at + skipped->first.size()));
        }
    }

    void readStartTag(XmlSpan& span)
    {
        std::size_t start = ++m_at;
        moveTo(m_text.find_first_of(" \t\r\n/>", m_at));
        span.tag = since(start);
        for (start = m_at;; start = ++m_at) {
            moveTo(m_text.find_first_not_of(" \t\r\n", m_at));
            if (isAt("/") || isAt(">"))
                break;
            XmlSpan::Attribute& attribute = span.attributes.emplace_back();
            const std::size_t name = m_at;
            moveTo(m_text.find_first_of(" \t\r\n=", m_at));
            attribute.name = since(name);
            moveTo(m_text.find_first_of("\"'", m_at));
            const std::size_t value = ++m_at;
            attribute.opening = since(start);
            moveTo(m_text.find(attribute.opening.back(), m_at));
            attribute.value = since(value);
        }
        moveTo(m_text.find('>', m_at));
        ++m_at;
        span.tagEnd = since(start);
    }

    /// An element whose end is still to come.
    struct Open {
        XmlSpan span;
        int ordinal = 0;
        std::size_t start = 0;
        std::size_t content = 0;
    };

    void readElements()
    {
        std::vector<Open> open;
        std::size_t afterLastTag = 0;
        for (int count = 0;; afterLastTag = m_at, skipToTag()) {
            const std::string_view gap = since(afterLastTag);
            if (isAt("</") && !open.empty()) {
                open.back().span.tail = gap;
                open.back().span.content = since(open.back().content);
                moveTo(m_text.find('>', m_at));
                ++m_at;
            } else {
                open.push_back({.span = {.lead = gap}, .ordinal = count++, .start = m_at});
                readStartTag(open.back().span);
                open.back().content = m_at;
                if (!open.back().span.tagEnd.ends_with("/>"))
                    continue;
            }
            close(open);
            if (open.empty())
                return;
        }
    }

    void close(std::vector<Open>& open)
    {
        Open closed = std::move(open.back());
        open.pop_back();
        closed.span.whole = since(closed.start);
        XmlSpan* parent = open.empty() ? nullptr : &open.back().span;
        if (parent && closed.span.tag == "tile" && (parent->tag == "data" || parent->tag == "chunk"))
            return;
        if (parent)
            parent->children.push_back(closed.ordinal);
        m_spans.emplace(closed.ordinal, std::move(closed.span));
    }

    std::string_view m_text;
    std::size_t m_at = 0;
    std::map<int, XmlSpan> m_spans;
};

} // namespace

std::map<int, XmlSpan> outlineOfXml(std::string_view text)
{
    return XmlOutliner(text).outline();
}

} // namespace tilestep
