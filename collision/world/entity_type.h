#pragma once

#include <tilestep/world/value.h>

#include <map>

namespace tilestep {

/// A value of the designer's own that each entity of a type has, in its `properties`.
struct TypeField {
    enum class Kind : std::uint8_t { Number, Text, Flag, Choice, Colour, Point, Reference };
    static constexpr std::array<std::string_view, 7> kKindNames{"number", "text",  "flag",     "choice",
                                                                "color",  "point", "reference"};

    std::string name;
    Kind kind = Kind::Text;
    Value fallback; ///< the value of an entity that has none of its own
    std::vector<std::string> choices;
    Object unknown;

    friend bool operator==(const TypeField&, const TypeField&) = default;
};

/// What several entities have in common.
struct EntityType {
    Object keys; ///< those of an entity in a level file, with `size` in place of `box`
    std::vector<TypeField> fields;

    friend bool operator==(const EntityType&, const EntityType&) = default;
};

/// By name.
using EntityTypes = std::map<std::string, EntityType>;

} // namespace tilestep
