#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>

#include <QString>

namespace tilestep {

/// What an LDtk project says once for all of its levels. Like a Field, it refuses bad input by throwing a ParseError.
class LdtkDefinitions {
public:
    /// `defs` is absent for a level whose project was not found. `path` is the project's.
    LdtkDefinitions(const std::optional<Field>& defs, QString path, ImportedMap& imported);

    /// The tileset with this uid, added to the imported map when first asked for. Absent if there is none, or it has no
    /// image. The pointer lasts until the next call.
    [[nodiscard]] const Tileset* tileset(int uid);

    /// The names and colours of an IntGrid layer's values.
    [[nodiscard]] std::map<int, ImportedValue> valuesOf(int layerUid) const;

    [[nodiscard]] bool hasParallax(int layerUid) const;

    /// How an entity's picture fills its box: "Stretch", "FitInside" and so on.
    [[nodiscard]] std::string pictureModeOf(int entityUid) const;

    /// The absolute path of a file that the project names.
    [[nodiscard]] QString pathOf(std::string_view relative) const;

    /// Lists a file that the project names, even if the level in hand has no need of it.
    void noteFileOf(const Field& owner, std::string_view key);

private:
    [[nodiscard]] const Field* find(std::string_view list, int uid) const;
    void describeTiles(Members& members, Tileset& tileset);

    QString m_path;
    ImportedMap& m_imported;
    std::map<std::pair<std::string_view, int>, Field> m_definitions; ///< by list and uid
    std::map<int, std::size_t> m_added;                              ///< indices of the imported map's tilesets, by uid
};

/// Reads one LDtk level, with its layers in place, into an imported map. Its cells are those of the finest IntGrid
/// layer.
void readLdtkLevel(const Field& level, LdtkDefinitions& definitions, ImportedMap& imported);

} // namespace tilestep
