#pragma once

#include "tiled_tilesets.h"

namespace tilestep {

/// Reads the objects of a Tiled map, each with what it takes from its template and its tile.
class TiledObjects {
public:
    /// `path` is the map's.
    TiledObjects(ImportedMap& imported, TiledTilesets& tilesets, QString path)
        : m_imported(imported), m_tilesets(tilesets), m_path(std::move(path))
    {
    }

    /// `offset` is added to its position.
    [[nodiscard]] ImportedObject read(const Field& field, Vec2 offset);

private:
    /// A template's object, with its tile numbered as in the map. Empty if the file is missing.
    [[nodiscard]] const Object& objectOfTemplate(const Field& reference);
    [[nodiscard]] ImportedObject readTileObject(Members& members, ArtCell art, Vec2 offset) const;

    ImportedMap& m_imported;
    TiledTilesets& m_tilesets;
    QString m_path;
    std::map<std::string, Object> m_templates;
    int m_count = 0;
    std::int64_t m_propertyCount = 0;
};

} // namespace tilestep
