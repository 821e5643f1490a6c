#pragma once

#include "document/document.h"
#include "document/edits/layer_painter.h"
#include "document/edits/terrain.h"
#include "document/used_ids.h"
#include "formats/tiling/rule_matcher.h"

namespace tilestep {

/// Some tiles of one sheet.
struct SheetSelection {
    int tileset = 0;
    std::vector<int> indices; ///< ascending
};

/// What the user has chosen in one level: the layer, the stamp and the selections. None of it is saved or undone, and
/// it stays valid whatever happens to the level.
class EditContext : public QObject {
    Q_OBJECT

public:
    /// The kind of thing that was chosen last, whose properties are shown.
    enum class Subject : std::uint8_t { Level, Tile, Sheet, Entity, Shape, Type, Layer, Picture };

    explicit EditContext(Document& document);

    [[nodiscard]] Document& document() const { return m_document; }
    [[nodiscard]] const Level& level() const { return m_document.level(); }
    [[nodiscard]] const Rules& rules() const { return m_document.rules(); }

    /// The level, while the selection that was chosen last is empty.
    [[nodiscard]] Subject subject() const;
    void showLevel() { choose(Subject::Level); }

    /// An index into the art layers, or kCollisionLayer.
    [[nodiscard]] int layer() const { return m_layer; }
    [[nodiscard]] bool onArtLayer() const { return m_layer != kCollisionLayer; }
    void setLayer(int layer);

    /// Also makes it the subject().
    void chooseLayer(int layer);

    /// The selected place among the current layer's decals.
    [[nodiscard]] std::optional<int> picture() const { return m_picture; }
    /// There must be one.
    [[nodiscard]] const Decal& selectedPicture() const { return (*(*level().layers)[m_layer].decals)[*m_picture]; }
    void selectPicture(int layer, int picture);
    void editPicture(const QString& text, const std::function<void(Decal&)>& change, const QString& gesture = {});

    /// Whether the current layer can be painted. If not, a notice says why.
    [[nodiscard]] bool checkPaintable();

    /// The stamp for the current kind of layer.
    [[nodiscard]] const Stamp& stamp() const { return onArtLayer() ? m_artStamp : m_collisionStamp; }

    [[nodiscard]] const Stamp& artStamp() const { return m_artStamp; }

    /// Also goes to a layer of the stamp's kind, if there is one.
    void setStamp(Stamp stamp);

    /// The ids to choose from, in ascending order: 0, 1, and those that the map uses, describes or lists as solid.
    [[nodiscard]] std::vector<TileId> knownIds() const;

    [[nodiscard]] TileId tileId() const { return m_tileId; }
    void chooseTile(TileId id);

    [[nodiscard]] const SheetSelection& sheet() const { return m_sheet; }
    [[nodiscard]] const Tileset* tileset() const;
    void chooseSheetTiles(SheetSelection selection);

    /// An index into the chosen tileset's terrains.
    [[nodiscard]] int terrain() const { return m_terrain; }
    /// The tools paint with it until another stamp is set.
    void chooseTerrain(int terrain);
    /// Absent unless the current layer's stamp is the terrain.
    [[nodiscard]] std::optional<TerrainPaint> terrainPaint() const;
    /// Whether terrains are taken to go on beyond the map, and so have no border along its edges.
    [[nodiscard]] bool terrainsLeaveMap() const { return m_terrainsLeaveMap; }
    void setTerrainsLeaveMap(bool leave) { m_terrainsLeaveMap = leave; }

    /// The layer whose rules are in hand, which need not be the current one. Absent only if no layer has rules.
    [[nodiscard]] std::optional<int> ruleLayer() const { return m_ruleLayer; }
    [[nodiscard]] const TileRules* tileRules() const;
    /// Among those rules, unless they have no groups.
    [[nodiscard]] RulePlace rulePlace() const { return m_rulePlace; }
    /// Null if a group is in hand, or nothing.
    [[nodiscard]] const TileRule* tileRule() const;
    void chooseRule(int layer, RulePlace place = {});
    /// Whether the canvas marks where the rule in hand applies.
    [[nodiscard]] bool showsRuleMatches() const { return m_showsRuleMatches; }
    void showRuleMatches(bool show);

    [[nodiscard]] const CellSet& cells() const { return m_cells; }
    void selectCells(CellSet cells);

    [[nodiscard]] const std::set<std::string>& entities() const { return m_entities; }
    /// Their places in the level's list, ascending.
    [[nodiscard]] const std::vector<int>& entityIndices() const { return m_entityIndices; }
    /// There must be one.
    [[nodiscard]] const Entity& firstEntity() const { return level().entities[m_entityIndices.front()]; }
    void selectEntities(std::set<std::string> names);

    /// The name of the type that was chosen last. The level has it while it is the subject().
    [[nodiscard]] const std::string& type() const { return m_type; }
    void chooseType(std::string name);

    /// The selected places in the map's list of collision shapes, ascending.
    [[nodiscard]] const std::vector<int>& shapes() const { return m_shapes; }
    /// There must be one.
    [[nodiscard]] const CollisionShape& firstShape() const { return level().map.collisionShapes()[m_shapes.front()]; }
    /// Shapes and entities are never selected together.
    void selectShapes(std::vector<int> indices);

    void selectNothing();

    /// Edits the current layer, inside the selected cells if there are any.
    void paint(const QString& text, const std::function<void(LayerPainter&)>& strokes, const QString& gesture = {});

    /// Changes each selected entity.
    void editEntities(const QString& text, const std::function<void(Entity&)>& change, const QString& gesture = {});

    /// Changes each selected shape.
    void editShapes(const QString& text, const std::function<void(CollisionShape&)>& change,
                    const QString& gesture = {});

signals:
    void changed();

    /// The user has chosen something whose properties can be edited.
    void subjectChosen();

    /// Something to tell the user in passing.
    void notice(const QString& text);

private:
    void choose(Subject subject);
    void followLevel(const LevelDiff& diff);
    void followLayers(const Level& before);
    void keepRuleInHand();
    void findSelectedEntities();

    Document& m_document;
    Subject m_subject = Subject::Level;
    int m_layer = kCollisionLayer;
    std::optional<int> m_lastArtLayer;
    std::optional<int> m_picture;
    UsedIds m_usedIds;
    TileId m_tileId = 1;
    Stamp m_collisionStamp;
    Stamp m_artStamp;
    SheetSelection m_sheet;
    int m_terrain = 0;
    bool m_paintsTerrain = false;
    bool m_terrainsLeaveMap = true;
    std::optional<int> m_ruleLayer;
    RulePlace m_rulePlace;
    bool m_showsRuleMatches = false;
    CellSet m_cells;
    std::set<std::string> m_entities;
    std::vector<int> m_entityIndices;
    std::vector<int> m_shapes;
    std::string m_type;
};

} // namespace tilestep
