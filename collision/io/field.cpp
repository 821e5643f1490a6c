#include "field.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/spelling.h>

#include <charconv>

namespace tilestep {

void Field::refuse(std::string cause) const
{
    throwParseError({.place = m_path.empty() ? "top level" : m_path, .cause = std::move(cause)});
}

void Field::expected(std::string_view what) const
{
    refuse(concat("expected ", what, ", found ", m_value->summary()));
}

Field Field::child(const Value& value, std::string_view key) const
{
    return Field(value, concat(m_path, m_path.empty() || key.empty() ? "" : ".", key), m_misspellings);
}

double Field::number(double minimum, double maximum) const
{
    const double found = content<Number>("a number").value;
    if (found < minimum || found > maximum)
        expected(concat("a number from ", minimum, " to the limit of ", maximum));
    return found;
}

int Field::integer(int minimum, int maximum) const
{
    const auto* found = m_value->as<Number>();
    if (!found || found->value != std::trunc(found->value))
        expected("a whole number");
    return static_cast<int>(number(minimum, maximum));
}

Vec2 Field::point() const
{
    if (!m_value->asPoint())
        expected("[x, y]");
    const std::vector<Field> parts = elements();
    return {parts[0].number(), parts[1].number()};
}

Box Field::box() const
{
    if (!m_value->as<Array>() || m_value->as<Array>()->size() != 4)
        expected("[x, y, width, height]");
    const std::vector<Field> parts = elements();
    const Box result{parts[0].number(), parts[1].number(), parts[2].number(), parts[3].number()};
    if (const auto checked = checkBox(result); !checked)
        refuse(checked.error().cause);
    return result;
}

Contacts Field::contacts() const
{
    Contacts result;
    for (const Field& element : elements())
        result.set(element.side());
    return result;
}

Mask Field::mask() const
{
    if (m_value->as<Array>())
        return require(Mask::fromRows(texts()));
    Members members(*this);
    if (const auto bitmap = members.find("bitmap")) {
        std::vector<std::uint8_t> bytes;
        for (const Field& byte : bitmap->elements())
            bytes.push_back(static_cast<std::uint8_t>(byte.integer(0, UINT8_MAX)));
        return require(Mask::fromBitmap(bytes, members.require("width").integer()));
    }
    const Field rows = members.require("rows");
    members.noteMisspellings();
    return rows.require(Mask::fromRows(rows.texts()));
}

std::size_t Field::choice(std::span<const std::string_view> names) const
{
    const auto found = m_value->as<std::string>() ? std::ranges::find(names, text()) : names.end();
    if (found == names.end())
        expected(concat("one of ", commaList(names)));
    return found - names.begin();
}

std::vector<Field> Field::elements(std::size_t limit) const
{
    const auto& array = content<Array>("a list");
    if (array.size() > limit)
        refuse(concat(array.size(), " entries are past the limit of ", limit));
    std::vector<Field> result;
    result.reserve(array.size());
    for (const Value& element : array)
        result.emplace_back(element, concat(m_path, "[", result.size(), "]"), m_misspellings);
    return result;
}

std::vector<std::string> Field::texts() const
{
    std::vector<std::string> result;
    for (const Field& element : elements())
        result.push_back(element.text());
    return result;
}

std::vector<std::pair<int, Field>> Field::numberedMembers(int minimum, int maximum) const
{
    std::vector<std::pair<int, Field>> result;
    for (const auto& [key, member] : object()) {
        int number = 0;
        std::from_chars(key.data(), key.data() + key.size(), number);
        if (concat(number) != key || number < minimum || number > maximum)
            child(member, key).refuse(concat("the key must be a whole number from ", minimum, " to ", maximum));
        result.emplace_back(number, child(member, key));
    }
    return result;
}

std::optional<Field> Members::find(std::string_view key)
{
    m_asked.push_back(key);
    const Value* value = m_object.find(key);
    return value && !value->isNull() ? std::optional(m_field.child(*value, key)) : std::nullopt;
}

Field Members::require(std::string_view key)
{
    if (const auto field = find(key))
        return *field;
    const auto misspelt =
        std::ranges::find_if(m_object, [&](const Object::Member& member) { return isMisspelling(member.first, key); });
    const bool hasHint = m_field.m_misspellings && misspelt != m_object.end();
    m_field.refuse(
        concat("\"", key, "\" is missing", hasHint ? concat(", but there is \"", misspelt->first, "\"") : ""));
}

std::vector<Field> Members::elements(std::string_view key, std::size_t limit)
{
    const auto field = find(key);
    return field ? field->elements(limit) : std::vector<Field>();
}

void Members::read(std::string_view key, int& target, int minimum, int maximum)
{
    if (const auto field = find(key))
        target = field->integer(minimum, maximum);
}

void Members::read(std::string_view key, double& target, double minimum, double maximum)
{
    if (const auto field = find(key))
        target = field->number(minimum, maximum);
}

int Members::checkVersion(int supported)
{
    const auto field = find("format_version");
    if (field && field->integer(1) > supported)
        field->refuse(concat("version ", field->integer(), " is newer than this Tilestep reads, which is ", supported));
    return field ? field->integer() : supported;
}

void Members::noteMisspellings(std::span<const std::string_view> alsoKnown) const
{
    if (!m_field.m_misspellings)
        return;
    for (const auto& [key, value] : m_object) {
        if (value.isNull() || std::ranges::count(m_asked, key) > 0 || std::ranges::count(alsoKnown, key) > 0)
            continue;
        const auto asked = meantKey(m_object, key, m_asked);
        if (const auto meant = asked ? asked : meantKey(m_object, key, alsoKnown))
            m_field.m_misspellings->add(m_field.m_path, key, *meant);
    }
}

Object Members::rest(std::span<const std::string_view> alsoKnown) const
{
    noteMisspellings(alsoKnown);
    Object result;
    for (const auto& [key, value] : m_object) {
        if (std::ranges::find(m_asked, key) == m_asked.end())
            result.append(key, value);
    }
    return result;
}

void Members::refuseRest() const
{
    for (const auto& [key, value] : rest())
        m_field.child(value, key)
            .refuse(concat("unknown key: expected one of ", commaList(m_asked),
                           didYouMean(meantKey(m_object, key, m_asked))));
}

Value toValue(const Box& box)
{
    return Array{box.x, box.y, box.w, box.h};
}

Value toValue(Contacts contacts)
{
    Array names;
    for (const Side side : kSides) {
        if (contacts.has(side))
            names.emplace_back(nameOf(side));
    }
    return names;
}

Object merged(Object object, const Object& others)
{
    const Object own = object;
    for (const auto& [key, value] : others) {
        if (!own.find(key))
            object.append(key, value);
    }
    return object;
}

} // namespace tilestep
