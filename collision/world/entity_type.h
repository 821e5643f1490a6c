#pragma once

#include <tilestep/geometry/result.h>
#include <tilestep/world/entity.h>

#include <map>

namespace tilestep {

/// A value of the designer's own that each entity of a type has, in its `properties`.
struct TypeField {
    enum class Kind : std::uint8_t { Number, Text, Flag, Choice, Colour, Point, Reference };
    static constexpr std::array<std::string_view, 7> kKindNames{"number", "text",  "flag",     "choice",
                                                                "color",  "point", "reference"};

    /// How a value is written. A field from another editor keeps to that editor's way: a point as a cell of
    /// `{"cx", "cy"}`, and a reference as LDtk's `{"entityIid"}` or as the id of a Tiled object.
    enum class Storage : std::uint8_t { Plain, Cell, Iid, Id };
    static constexpr std::array<std::string_view, 4> kStorageNames{"plain", "cell", "iid", "id"};

    std::string name;
    Kind kind = Kind::Text;
    Value fallback; ///< the value of an entity that has none of its own; null for no value
    std::vector<std::string> choices;
    Storage storage = Storage::Plain;
    Object unknown;

    /// Succeeds if `value` is null or of this field's kind. The error's place is the field's name.
    [[nodiscard]] Result<> check(const Value& value) const;

    friend bool operator==(const TypeField&, const TypeField&) = default;
};

/// What several entities have in common.
struct EntityType {
    Entity entity; ///< with no name and no position. Its box is empty if each entity must give its own size.
    std::vector<TypeField> fields;

    /// Null if there is none of that name.
    [[nodiscard]] const TypeField* field(std::string_view name) const;

    /// An entity that overrides nothing, with the defaults of the fields among its properties.
    [[nodiscard]] Entity instance(std::string typeName) const;

    friend bool operator==(const EntityType&, const EntityType&) = default;
};

/// By name.
using EntityTypes = std::map<std::string, EntityType>;

} // namespace tilestep
