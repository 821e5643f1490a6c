#include "setting.h"

#include <tilestep/geometry/text.h>

#include <cassert>

namespace tilestep {
namespace {

bool isPointWithinLimits(const Value& value)
{
    const auto point = value.asPoint();
    return point && std::abs(point->x) <= limits::kCoordinate && std::abs(point->y) <= limits::kCoordinate;
}

} // namespace

Result<> Setting::check(const Value& value) const
{
    const auto require = [&](bool met, const std::string& expected) -> Result<> {
        if (met)
            return {};
        return Error{.place = name, .cause = concat("expected ", expected, ", found ", value.summary())};
    };
    const auto* number = value.as<Number>();
    const bool inRange = number && number->value >= minimum && number->value <= maximum;
    const auto* text = value.as<std::string>();
    const auto* array = value.as<Array>();

    switch (kind) {
    case Kind::Number:
        return require(inRange || (whenTrue && value.as<bool>()),
                       concat("a number from ", minimum, " to the limit of ", maximum));
    case Kind::Integer:
        return require(inRange && number->value == std::trunc(number->value),
                       concat("a whole number from ", minimum, " to the limit of ", maximum));
    case Kind::Flag: return require(value.as<bool>() != nullptr, "true or false");
    case Kind::Choice:
        return require(text && std::ranges::count(choices, *text) > 0, concat("one of ", commaList(choices)));
    case Kind::Point: return require(isPointWithinLimits(value), "[x, y] within the limit of 1e9");
    case Kind::Points:
        return require(array && std::ranges::all_of(*array, isPointWithinLimits),
                       "a list of [x, y] within the limit of 1e9");
    }
    return {};
}

Result<> Settings::check() const
{
    for (const Setting& setting : m_declared) {
        const Value* given = m_values->find(setting.name);
        if (auto checked = given && !given->isNull() ? setting.check(*given) : Result<>(); !checked)
            return checked;
    }
    return {};
}

const Setting& Settings::declaration(std::string_view name) const
{
    const auto found = std::ranges::find(m_declared, name, &Setting::name);
    assert(found != m_declared.end());
    return *found;
}

const Value& Settings::value(std::string_view name) const
{
    const Value* given = m_values->find(name);
    return given && !given->isNull() ? *given : declaration(name).fallback;
}

double Settings::number(std::string_view name) const
{
    if (const auto* on = value(name).as<bool>())
        return *on ? *declaration(name).whenTrue : 0;
    return value(name).as<Number>()->value;
}

std::vector<Vec2> Settings::points(std::string_view name) const
{
    std::vector<Vec2> result;
    for (const Value& element : *value(name).as<Array>())
        result.push_back(*element.asPoint());
    return result;
}

} // namespace tilestep
