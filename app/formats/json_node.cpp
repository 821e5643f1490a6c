#include "json_node.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/json_text.h>

namespace tilestep {
namespace {

constexpr std::string_view kJsonBlanks = " \t\r\n";

std::size_t pastJsonBlanks(std::string_view text, std::size_t at)
{
    while (at < text.size() && (text[at] == '/' || kJsonBlanks.find(text[at]) != std::string_view::npos))
        at = endOfStringOrComment(text, at);
    return at;
}

std::size_t pastJsonValue(std::string_view text, std::size_t at)
{
    if (text[at] != '"' && text[at] != '[' && text[at] != '{')
        return std::min(text.find_first_of(",]}/ \t\r\n", at + 1), text.size());
    int depth = 0;
    do {
        const char letter = text[at];
        if (letter == '[' || letter == '{')
            ++depth;
        else if (letter == ']' || letter == '}')
            --depth;
        at = letter == '"' || letter == '/' ? endOfStringOrComment(text, at) : at + 1;
    } while (depth > 0 && at < text.size());
    return at;
}

/// The last line break in `text` with the indentation after it, or a space if the text has one and no line break.
std::string jsonIndentIn(std::string_view text)
{
    const std::size_t line = text.rfind('\n');
    if (line == std::string_view::npos)
        return text.starts_with(' ') ? " " : "";
    const std::size_t start = line > 0 && text[line - 1] == '\r' ? line - 1 : line;
    return std::string(text.substr(start, text.find_first_not_of(kJsonBlanks, start) - start));
}

} // namespace

void JsonNode::open()
{
    const std::size_t start = m_closing.empty() ? pastJsonBlanks(m_text, 0) : m_text.size();
    if (start >= m_text.size() || (m_text[start] != '[' && m_text[start] != '{'))
        return;
    const std::string whole = std::exchange(m_text, m_text.substr(0, start + 1));
    std::size_t end = start + 1; // of the last value
    for (std::size_t from = end, at = pastJsonBlanks(whole, from); whole.at(at) != ']' && whole[at] != '}';) {
        if (!m_parts.empty())
            m_parts.back().m_after = whole.substr(end, from - 1 - end);
        JsonNode& part = m_parts.emplace_back();
        if (whole[start] == '{') {
            const std::size_t keyEnd = pastJsonValue(whole, at);
            part.m_key = whole.substr(at + 1, keyEnd - at - 2);
            if (part.m_key.find('\\') != std::string::npos)
                part.m_key = *JsonNode(whole.substr(at, keyEnd - at)).value().as<std::string>();
            at = pastJsonBlanks(whole, pastJsonBlanks(whole, keyEnd) + 1);
        }
        end = pastJsonValue(whole, at);
        part.m_before = whole.substr(from, at - from);
        part.m_text = whole.substr(at, end - at);
        at = pastJsonBlanks(whole, end);
        if (whole.at(at) == ',')
            at = pastJsonBlanks(whole, from = at + 1);
    }
    m_closing = whole.substr(end);
}

void JsonNode::write(std::string& out) const
{
    out += m_text;
    for (const JsonNode& part : m_parts) {
        out += part.m_before;
        part.write(out);
        if (&part != &m_parts.back())
            out.append(part.m_after) += ',';
    }
    // A comma may trail the last part, but cannot stand alone.
    const std::size_t next = pastJsonBlanks(m_closing, 0);
    out +=
        m_parts.empty() && next < m_closing.size() && m_closing[next] == ',' ? m_closing.substr(next + 1) : m_closing;
}

std::string JsonNode::text() const
{
    std::string out;
    write(out);
    return out;
}

Value JsonNode::value() const
{
    return orThrow(parseJson(text())).root;
}

std::list<JsonNode>& JsonNode::parts()
{
    open();
    return m_parts;
}

JsonNode* JsonNode::find(std::string_view name)
{
    const auto found = std::ranges::find(parts(), name, &JsonNode::m_key);
    return found == m_parts.end() || found->m_text == "null" ? nullptr : &*found;
}

std::vector<JsonNode*> JsonNode::partsOf(std::string_view name)
{
    std::vector<JsonNode*> found;
    if (JsonNode* member = find(name)) {
        for (JsonNode& part : member->parts())
            found.push_back(&part);
    }
    return found;
}

Value JsonNode::valueOf(std::string_view name)
{
    const JsonNode* member = find(name);
    return member ? member->value() : Value();
}

double JsonNode::numberOf(std::string_view name, double fallback)
{
    const Value found = valueOf(name);
    return found.as<Number>() ? found.as<Number>()->value : fallback;
}

Vec2 JsonNode::pointOf(std::string_view name, Vec2 fallback)
{
    return valueOf(name).asPoint().value_or(fallback);
}

std::string JsonNode::textOf(std::string_view name)
{
    const Value found = valueOf(name);
    return found.as<std::string>() ? *found.as<std::string>() : std::string();
}

void JsonNode::assign(const Value& wanted)
{
    constexpr std::size_t kShortList = 4;
    const Value present = value();
    if (present == wanted)
        return;
    const auto* list = wanted.as<Array>();
    const auto* object = wanted.as<Object>();
    if (list && present.as<Array>() && list->size() == parts().size()) {
        auto part = m_parts.begin();
        for (const Value& element : *list)
            (part++)->assign(element);
    } else if (list && present.as<Array>() && std::min(list->size(), parts().size()) > kShortList) {
        // Only the elements between those that the two lists begin and end with are written anew.
        const Array& old = *present.as<Array>();
        const auto [oldFirst, first] = std::ranges::mismatch(old, *list);
        const auto [oldLast, last] = std::mismatch(old.rbegin(), std::make_reverse_iterator(oldFirst), list->rbegin(),
                                                   std::make_reverse_iterator(first));
        const auto from = std::next(m_parts.begin(), oldFirst - old.begin());
        const auto to = std::next(from, oldLast.base() - oldFirst);
        std::for_each(first, last.base(), [&](const Value& element) { insert(from, element); });
        m_parts.erase(from, to);
    } else if (object && present.as<Object>()
               && std::ranges::equal(*object, parts(), {}, &Object::Member::first, &JsonNode::m_key)) {
        auto part = m_parts.begin();
        for (const auto& [name, member] : *object)
            (part++)->assign(member);
    } else {
        m_text = toJsonLine(wanted);
        m_parts.clear();
        m_closing.clear();
    }
}

JsonNode& JsonNode::set(std::string_view name, const Value& wanted)
{
    if (const auto found = std::ranges::find(parts(), name, &JsonNode::m_key); found != m_parts.end()) {
        found->assign(wanted);
        return *found;
    }
    if (!m_text.ends_with('{'))
        Field(value()).expected("an object");
    JsonNode& member = insert(m_parts.end(), wanted);
    member.m_key = name;
    member.m_before += toJsonLine(name) + ": ";
    return member;
}

void JsonNode::update(std::string_view name, const Value& wanted)
{
    if (JsonNode* member = find(name))
        member->assign(wanted);
}

JsonNode& JsonNode::insert(std::list<JsonNode>::iterator before, const Value& element)
{
    if (m_closing.empty())
        Field(value()).expected("a list");
    JsonNode part(toJsonLine(element));
    part.m_before = m_parts.empty() ? "" : jsonIndentIn(m_parts.back().m_before);
    return *m_parts.insert(before, std::move(part));
}

void JsonNode::indentParts(const std::string& indent)
{
    for (JsonNode& part : parts())
        part.m_before = indent;
}

void JsonNode::spreadOver(const std::string& indent)
{
    indentParts(indent);
    m_closing.insert(0, indent);
}

void JsonNode::assignCells(std::span<const std::int32_t> cells, int columns, bool isUnsigned)
{
    const auto numberAt = [&](std::size_t index) {
        return isUnsigned ? std::int64_t{static_cast<std::uint32_t>(cells[index])} : cells[index];
    };
    const std::string old = text();
    m_parts.clear();
    m_closing.clear();
    m_text.clear();
    std::size_t count = 0;
    std::size_t end = 0;
    for (std::size_t at = pastJsonBlanks(old, 1); old.starts_with('[') && old.at(at) != ']'; ++count) {
        m_text.append(old, end, at - end).append(concat(count < cells.size() ? numberAt(count) : 0));
        end = pastJsonValue(old, at);
        at = pastJsonBlanks(old, end);
        at = old.at(at) == ',' ? pastJsonBlanks(old, at + 1) : at;
    }
    m_text.append(old, end);
    if (count == cells.size())
        return;

    const std::string indent = jsonIndentIn(old.substr(0, pastJsonBlanks(old, 1)));
    m_text = "[";
    for (std::size_t index = 0; index < cells.size(); ++index)
        m_text += concat(index == 0 ? "" : ",", index % columns == 0 ? indent : "", numberAt(index));
    m_text += jsonIndentIn(old.substr(end)) + "]";
}

JsonFile::JsonFile(std::string bytes) : m_bytes(std::move(bytes)), m_root(orThrow(toUtf8(m_bytes))) {}

bool JsonFile::isChanged() const
{
    return m_root.text() != *toUtf8(m_bytes);
}

std::string JsonFile::bytes() const
{
    constexpr std::string_view kMark = "\xef\xbb\xbf";
    return isChanged() ? concat(m_bytes.starts_with(kMark) ? kMark : "", m_root.text()) : m_bytes;
}

} // namespace tilestep
