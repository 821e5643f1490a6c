#include "entity_type.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

bool isColourOrEmpty(const std::string& text)
{
    return text.empty()
           || ((text.size() == 7 || text.size() == 9) && text.front() == '#'
               && text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos);
}

} // namespace

Result<> TypeField::check(const Value& value) const
{
    const auto expect = [&](bool fits, std::string_view what) -> Result<> {
        if (fits || value.isNull())
            return {};
        return Error{.place = name, .cause = concat("expected ", what, ", found ", value.summary())};
    };
    const auto member = [&](const char* key) {
        const Value* found = value.as<Object>() ? value.as<Object>()->find(key) : nullptr;
        return found ? *found : Value();
    };
    if (storage == Storage::Cell)
        return expect(member("cx").as<Number>() && member("cy").as<Number>(), R"(a cell such as {"cx": 1, "cy": 2})");
    if (storage == Storage::Iid)
        return expect(member("entityIid").as<std::string>() != nullptr, R"(an object with an "entityIid")");
    if (storage == Storage::Id)
        return expect(value.as<Number>() != nullptr, "the id of an object");
    const auto* text = value.as<std::string>();
    const auto point = value.asPoint();
    switch (kind) {
    case Kind::Number: return expect(value.as<Number>() != nullptr, "a number");
    case Kind::Text: return expect(text != nullptr, "text");
    case Kind::Flag: return expect(value.as<bool>() != nullptr, "true or false");
    case Kind::Choice: return expect(text && std::ranges::count(choices, *text) > 0, "one of " + commaList(choices));
    case Kind::Colour: return expect(text && isColourOrEmpty(*text), R"(a colour such as "#ff8800")");
    case Kind::Point:
        return expect(point && std::max(std::abs(point->x), std::abs(point->y)) <= limits::kCoordinate,
                      "[x, y] within the limit of 1e9");
    case Kind::Reference: return expect(text != nullptr, "the name of an entity");
    }
    return {};
}

const TypeField* EntityType::field(std::string_view name) const
{
    const auto found = std::ranges::find(fields, name, &TypeField::name);
    return found == fields.end() ? nullptr : &*found;
}

Entity EntityType::instance(std::string typeName) const
{
    Entity made = entity;
    made.type = std::move(typeName);
    made.fields.erase("name");
    made.properties = {};
    for (const TypeField& declared : fields) {
        if (!declared.fallback.isNull())
            made.properties.append(declared.name, declared.fallback);
    }
    for (const auto& [key, value] : entity.properties) {
        if (!made.properties.find(key))
            made.properties.append(key, value);
    }
    return made;
}

} // namespace tilestep
