#include "value.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

Object::Object() = default;

Object::Object(std::initializer_list<Member> members) : m_members(members) {}

const Value* Object::find(std::string_view key) const
{
    const auto found = std::ranges::find(m_members, key, &Member::first);
    return found == m_members.end() ? nullptr : &found->second;
}

void Object::set(std::string_view key, Value value)
{
    if (const auto found = std::ranges::find(m_members, key, &Member::first); found != m_members.end())
        found->second = std::move(value);
    else
        append(std::string(key), std::move(value));
}

void Object::erase(std::string_view key)
{
    std::erase_if(m_members, [&](const Member& member) { return member.first == key; });
}

void Object::append(std::string key, Value value)
{
    m_members.emplace_back(std::move(key), std::move(value));
}

bool Object::empty() const
{
    return m_members.empty();
}

std::vector<Object::Member>::const_iterator Object::begin() const
{
    return m_members.begin();
}

std::vector<Object::Member>::const_iterator Object::end() const
{
    return m_members.end();
}

bool operator==(const Object& a, const Object& b)
{
    return a.m_members == b.m_members;
}

Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

std::optional<Vec2> Value::asPoint() const
{
    const auto* array = as<Array>();
    if (!array || array->size() != 2 || !array->front().as<Number>() || !array->back().as<Number>())
        return std::nullopt;
    return Vec2{array->front().as<Number>()->value, array->back().as<Number>()->value};
}

std::string Value::summary() const
{
    constexpr std::size_t kLongestQuote = 60;
    if (const auto* flag = as<bool>())
        return *flag ? "true" : "false";
    if (const auto* number = as<Number>())
        return exactText(number->value);
    if (const auto* text = as<std::string>())
        return text->size() > kLongestQuote ? "a long text" : concat("the text \"", *text, "\"");
    if (const auto point = asPoint())
        return concat("[", point->x, ", ", point->y, "]");
    if (const auto* array = as<Array>())
        return array->empty() ? "an empty list" : concat("a list of ", array->size());
    if (as<Grid>())
        return "a list of rows";
    return isNull() ? "null" : "an object";
}

bool operator==(const Value& a, const Value& b)
{
    return a.m_content == b.m_content;
}

} // namespace tilestep
