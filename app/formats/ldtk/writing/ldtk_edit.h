#pragma once

#include "formats/format.h"
#include "formats/import/source_changes.h"
#include "formats/json_node.h"

// The steps of writing a level back into its LDtk project. Each refuses by throwing a ParseError.

namespace tilestep {

struct LdtkEdit {
    const SourceFile& source;
    const SourceChanges& changes;
    JsonNode& project; ///< an empty object if it was not found
    QString projectPath;
    bool writesProject = true; ///< false if only the level's own file is written
    JsonNode& world;           ///< the project itself, unless it has worlds
    JsonNode& level;           ///< with its layers
    Vec2 cellSize;             ///< of the level that it reads as, in the file's pixels
    std::set<std::string> lost;
    std::set<std::string> warnings;
    std::map<double, std::set<Cell>> paintedCells; ///< each layer's own, by the uid of its definition

    /// The entry of one of the project's lists of definitions that has this uid, or null.
    [[nodiscard]] JsonNode* definition(std::string_view list, double uid) const;

    /// Top to bottom, as the file has them.
    [[nodiscard]] std::vector<JsonNode*> layers() const { return level.partsOf("layerInstances"); }

    /// Whether levels have places of their own in the world, and do not simply follow one another.
    [[nodiscard]] bool hasWorldPlaces() const;
};

/// As LdtkEdit::definition().
[[nodiscard]] JsonNode* ldtkDefinitionIn(JsonNode& project, std::string_view list, double uid);

/// A level as the project lists it, which is without its layers if it is saved apart.
struct LdtkListedLevel {
    JsonNode* world = nullptr;
    JsonNode* level = nullptr;
};

[[nodiscard]] std::vector<LdtkListedLevel> ldtkLevelsOf(JsonNode& project);

/// All of the steps below. `place` has the level with its layers. Returns what is lost and the warnings.
[[nodiscard]] Written changeLdtkLevel(const Level& level, const SourceFile& source, JsonNode& project,
                                      const QString& projectPath, bool writesProject, LdtkListedLevel place);

/// A project repeats some of what a level's own file says.
void repeatInLdtkProject(JsonNode& own, JsonNode& listed);

/// Where a layer's cells lie in the level.
struct LdtkLayerGrid {
    explicit LdtkLayerGrid(JsonNode& layer);

    [[nodiscard]] CellRange range() const { return {{}, size - Cell{1, 1}}; }
    [[nodiscard]] Cell cellAt(Vec2 pixel) const;

    int gridSize;
    Cell size;
    Vec2 offset;
};

[[nodiscard]] Grid ldtkValuesIn(JsonNode& layer);
void setLdtkValues(JsonNode& layer, const Grid& values);

/// Sets both the value that games read and the one that the editor does. Returns false if the field cannot hold it.
bool setLdtkField(const LdtkEdit& edit, JsonNode& field, const Value& value);

/// Writes the properties that differ into the fields of a level or an entity.
void changeLdtkFields(LdtkEdit& edit, JsonNode& owner, const Object& before, const Object& after);

inline constexpr std::string_view kLdtkResizeWarning =
    "The resized level's neighbours and the place of its background image are as they were, until LDtk next saves the "
    "project.";

/// Comes first: the other steps count in the resized level.
void resizeLdtkLevel(LdtkEdit& edit);

/// Returns the cells whose collision follows from the tiles that changed.
[[nodiscard]] std::set<Cell> paintLdtkTiles(LdtkEdit& edit);

void paintLdtkValues(LdtkEdit& edit, const std::set<Cell>& paintedByTiles);
void changeLdtkEntities(LdtkEdit& edit);

/// The ids that the import gave the values of each of the level's IntGrid layers.
[[nodiscard]] std::map<JsonNode*, std::map<int, TileId>> ldtkIdsOfValues(LdtkEdit& edit);

/// All that the rules of a layer work with.
struct LdtkAutoLayerParts {
    JsonNode* definition = nullptr;
    JsonNode* source = nullptr; ///< the IntGrid layer that they read
    JsonNode* sourceDefinition = nullptr;
    JsonNode* tileset = nullptr;
};

/// Absent if the layer can have no rules, or a part is missing.
[[nodiscard]] std::optional<LdtkAutoLayerParts> ldtkAutoLayerParts(JsonNode& project, JsonNode& level, JsonNode& layer);

/// Paints the auto-layers near the cells that were painted.
void paintLdtkAutoLayers(LdtkEdit& edit);

/// Paints all of a level's auto-layers anew, or the one whose definition has this uid.
void retileLdtkLevel(JsonNode& project, JsonNode& level, std::optional<double> onlyUid = {});

/// Also paints the layers whose rules changed, in every level that the project's own file holds.
void changeLdtkRules(LdtkEdit& edit);

/// The project's table of contents lists the entities of some types again, for all levels at once.
void refreshLdtkContents(LdtkEdit& edit, JsonNode& layer, JsonNode& entity, bool isDeleted);

/// Keeps the paths in a project or a level leading to the same files when the project moves `from` one path `to`
/// another. `project` tells which fields are paths.
void rebaseLdtkPaths(JsonNode& node, JsonNode& project, const QString& from, const QString& to);

} // namespace tilestep
