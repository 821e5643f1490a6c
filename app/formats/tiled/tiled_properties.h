#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>

#include <QString>

#include <map>
#include <optional>
#include <string>

// A typed property is an object with `name`, `type`, `value` and perhaps `propertytype`, as in Tiled's JSON. A plain
// one is only its value.

namespace tilestep {

/// A custom class of a Tiled project, or one of its enums.
struct TiledClass {
    Array members;                 ///< typed properties, whose values are the defaults
    std::vector<std::string> uses; ///< such as "tile" and "object"; empty for all
    std::string color;
    std::vector<std::string> choices; ///< of an enum that is stored as one word
};

/// The classes of the project that a map belongs to, by name. A project that cannot be read is a warning.
[[nodiscard]] std::map<std::string, TiledClass> readTiledProject(const QString& mapPath, ImportedMap& imported);

/// Whether an object has a member that is not null.
[[nodiscard]] bool hasMember(const Object& object, std::string_view key);

/// A member that is text, or else nothing.
[[nodiscard]] std::string textMember(const Object& object, std::string_view key);

/// A member that is a number, or else `fallback`.
[[nodiscard]] double numberMember(const Object& object, std::string_view key, double fallback = 0);

/// The objects in a member that is a list.
[[nodiscard]] std::vector<Object> objectsMember(const Object& object, std::string_view key);

/// `object` with the values of `overrides` in place of its own.
[[nodiscard]] Object overridden(Object object, const Object& overrides);

/// The typed properties of a map, layer, tileset, tile or object, in whichever version's form it has them.
[[nodiscard]] std::vector<Object> typedPropertiesOf(const Object& holder);

/// The `type` and `value` that suit a plain value. A class's members stay plain.
[[nodiscard]] Object typedValue(const Value& plain);

/// Reads custom properties, and knows the classes of the map's project.
class TiledProperties {
public:
    TiledProperties(ImportedMap& imported, QString mapPath) : m_imported(imported), m_mapPath(std::move(mapPath)) {}

    /// The plain properties that a map, layer, tileset, tile or object states itself.
    [[nodiscard]] Object read(Members& members);

    /// `own` over the defaults of a class, if that is meant for this `use`.
    [[nodiscard]] Object withDefaults(Object own, const std::string& className, std::string_view use);

    /// The members of a property of the type `class`. XML has their types, and JSON leaves them to the project.
    [[nodiscard]] std::vector<Object> typedMembers(const Object& property);

    /// The project's classes and enums, by name.
    [[nodiscard]] const std::map<std::string, TiledClass>& classes();

    /// The latest typed property of that name that was read, or null.
    [[nodiscard]] const Object* declarationOf(const std::string& name) const;

private:
    [[nodiscard]] const TiledClass* classNamed(const std::string& name);
    [[nodiscard]] Object defaultsOf(const TiledClass& described, int depth);
    [[nodiscard]] Value plainValue(const Object& property, int depth);

    ImportedMap& m_imported;
    QString m_mapPath;
    std::optional<std::map<std::string, TiledClass>> m_classes; ///< read when first needed
    std::map<std::string, Object> m_declarations;
    std::int64_t m_valueCount = 0;
};

} // namespace tilestep
