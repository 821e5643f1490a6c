#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>

#include <QSize>

namespace tilestep {

/// What an Ogmo Editor 3 project says once for all of its levels. Like a Field, it refuses bad input by throwing a
/// ParseError.
class OgmoProject {
public:
    struct Picture {
        std::string path; ///< empty if there is none
        QSize size;       ///< empty if it cannot be read
    };

    /// `root` is an empty object for a level whose project was not found.
    OgmoProject(Field root, QString path, ImportedMap& imported);

    /// The template among `list` that a layer or an entity was made from.
    [[nodiscard]] std::optional<Field> templateOf(std::string_view list, const Field& instance) const;

    /// The tileset with this label, added to the imported map when first asked for. One that is unknown has no image,
    /// and tiles of `cellSize`. The reference lasts until another tileset is added.
    [[nodiscard]] const Tileset& tileset(const std::string& label, Cell cellSize);

    /// The file that `owner` names, or where that is missing, the copy that the project holds.
    [[nodiscard]] Picture pictureOf(const Field& owner, std::string_view pathKey, std::string_view copyKey);
    [[nodiscard]] Picture pictureAt(const std::string& relative);

    /// The `rotation` of an entity or a decal.
    [[nodiscard]] double degreesOf(const Field& thing) const;

    [[nodiscard]] std::string background() const;

private:
    Field m_root;
    QString m_path;
    ImportedMap& m_imported;
    std::map<std::string_view, std::vector<Field>> m_templates; ///< by list
    std::map<std::string, std::size_t> m_added;                 ///< indices of the imported map's tilesets, by label
    std::map<std::string, Picture> m_files;
    std::map<const Value*, Picture> m_copies;
};

void readOgmoLevel(const Field& level, OgmoProject& project, ImportedMap& imported);

/// Reads the entities or the decals of a layer.
[[nodiscard]] std::vector<ImportedObject> readOgmoObjects(const Field& layer, Cell cellSize, OgmoProject& project,
                                                          ImportedMap& imported);

} // namespace tilestep
