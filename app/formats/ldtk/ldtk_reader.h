#pragma once

#include "formats/import/imported_map.h"

#include <tilestep/io/field.h>

#include <QString>

// All that is here refuses bad input by throwing a ParseError, as a Field does.

namespace tilestep {

/// What an LDtk project says once for all of its levels.
class LdtkDefinitions {
public:
    /// `defs` is absent for a level whose project was not found. `path` is the project's.
    LdtkDefinitions(const std::optional<Field>& defs, QString path, ImportedMap& imported);

    /// The definition among "layers", "entities" or "tilesets" that has this uid or name, or else an empty object.
    [[nodiscard]] Members definition(std::string_view list, int uid) const;
    [[nodiscard]] Members definition(std::string_view list, std::string_view identifier) const;

    /// The tileset with this uid, added to the imported map when first asked for. Null if there is none, or it has no
    /// image. The pointer lasts until another tileset is added.
    [[nodiscard]] const Tileset* tileset(int uid);

    /// The ArtCell number of the tile whose corner is at `source` in a tileset that has been added.
    [[nodiscard]] int tileNumber(int uid, Vec2 source);

    /// The absolute path of a file that the project names.
    [[nodiscard]] QString pathOf(std::string_view relative) const;

    /// Lists a file that the project names, even if the level in hand has no need of it.
    void noteFileOf(const Field& owner, std::string_view key);

private:
    struct Added {
        std::size_t index = 0;            ///< among the imported map's tilesets
        std::map<Cell, Object> described; ///< the tags and custom data of its tiles, by column and row
    };

    void describeTile(int number, const Object& properties);

    QString m_path;
    ImportedMap& m_imported;
    std::map<std::pair<std::string_view, int>, Field> m_definitions; ///< by list and uid
    std::map<int, Added> m_added;                                    ///< by uid
};

[[nodiscard]] Value parseLdtk(std::string bytes);

/// -1 if it is absent.
[[nodiscard]] int ldtkUidIn(Members& members, std::string_view key);

/// The names and colours of the values in an IntGrid layer's definition.
[[nodiscard]] std::map<int, ImportedValue> ldtkValuesOf(Members definition);

/// The values of an IntGrid layer, in its own cells.
[[nodiscard]] Grid readLdtkIntGrid(Members& layer);

/// From a tile's `px` to the corner of its picture, which may be larger or smaller than its layer's cells.
[[nodiscard]] Vec2 ldtkTileShift(Vec2 pivot, int gridSize, int tileSize, std::uint32_t flips);

/// The custom fields of a level or an entity.
[[nodiscard]] Object readLdtkFields(Members& owner);

/// `offset` is the layer's.
[[nodiscard]] ImportedObject readLdtkEntity(const Field& entity, Vec2 offset, LdtkDefinitions& definitions,
                                            ImportedMap& imported);

/// Gives the imported map a type for each entity definition. One that cannot be read is left out.
void readLdtkTypes(const Field& defs, LdtkDefinitions& definitions, ImportedMap& imported);

/// Lays the part of a tileset that `tile` names over an entity's box, as its definition says. It has no image yet.
[[nodiscard]] Decal ldtkPictureOf(Members tile, const Box& box, std::string_view mode, Vec2 pivot);

/// Reads one LDtk level, with its layers in place, into an imported map. A layer's source id is its index in the file.
/// An entity's is its iid, or "LAYER/INDEX" in a project from before those.
void readLdtkLevel(const Field& level, LdtkDefinitions& definitions, ImportedMap& imported);

/// Reads the `data.json` of a Super Simple Export, and the files beside it.
[[nodiscard]] ImportedMap readLdtkSimpleExport(const Field& data, const QString& path);

// A project that Tilestep wrote keeps in fields what LDtk has no place for. They hold JSON, in which `%` and `\` are
// escaped as in a URL, since LDtk's editor does not keep backslashes.
inline constexpr std::string_view kLdtkLevelField = "tilestep_level";
inline constexpr std::string_view kLdtkEntityField = "tilestep_entity";
inline constexpr std::string_view kLdtkSpriteField = "tilestep_sprite";

/// If Tilestep wrote the level, moves its collision and entities into `imported.exact`. `path` is the project's.
void takeOwnLdtkExport(ImportedMap& imported, const QString& path, const Rules& rules);

} // namespace tilestep
