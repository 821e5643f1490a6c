#pragma once

#include "godot_tile_set.h"

#include <QColor>

#include <deque>

namespace tilestep {

/// What a node takes from those above it, with its own settings applied.
struct GodotPlacing {
    QTransform transform;
    int z = 0;
    QColor tint = Qt::white;
    bool isVisible = true;
    bool isOnScreen = false; ///< it is drawn with the camera or with parallax, and not in the world
    bool isPaused = false;   ///< its processing is disabled
};

struct GodotNode : GodotObject {
    std::string name;
    std::vector<std::string> groups;
    QString scene; ///< the file that it is an instance of, if any
    GodotNode* parent = nullptr;
    std::vector<GodotNode*> children;
    std::map<std::string, GodotNode*, std::less<>> childByName;
    bool isMissing = false; ///< it stands for a scene that could not be read
    QTransform cell;        ///< where a scene that is used as a tile lies in its layer
    GodotPlacing placing;

    /// Whether it is a body or an area, whose children are its shapes.
    [[nodiscard]] bool isCollisionObject() const;
    [[nodiscard]] bool isStaticBody() const { return type == "StaticBody2D" || type == "AnimatableBody2D"; }

    /// The nearest collision object above it, or null.
    [[nodiscard]] const GodotNode* owningBody() const;
};

/// A TileMapLayer, or one layer of a TileMap.
struct GodotTileLayer {
    const GodotNode* node = nullptr;
    std::string name;
    const GodotTileSet* set = nullptr;
    std::vector<GodotCell> cells; ///< those whose tiles are in an atlas
    bool collides = true;
    GodotPlacing placing;
};

/// A scene as Godot makes it before any script runs, with its instances, what it inherits and its scene tiles.
class GodotTree {
public:
    GodotTree(const GodotFile& scene, GodotProject& project);

    /// Each comes before its children, so the first is the root.
    [[nodiscard]] const std::vector<GodotNode*>& nodes() const { return m_order; }
    [[nodiscard]] const std::vector<GodotTileLayer>& tileLayers() const { return m_layers; }

    void moveBy(Vec2 delta);

private:
    [[nodiscard]] GodotNode& newNode();
    [[nodiscard]] GodotNode& instantiate(const GodotFile& scene);
    [[nodiscard]] GodotNode& instanceOf(const GodotEntry& reference, bool isInherited);
    [[nodiscard]] GodotNode* nodeFor(const GodotFile& scene, const GodotSection& section, GodotNode* root);
    void place(GodotNode& node, int depth);
    void readTileLayers(GodotNode& node);
    void addTileLayer(GodotNode& node, GodotTileLayer layer, bool makesScenes);

    GodotProject& m_project;
    std::deque<GodotNode> m_nodes;
    std::vector<GodotNode*> m_order;
    std::vector<GodotTileLayer> m_layers;
    std::map<const GodotObject*, GodotTileSet> m_sets;
    std::vector<const GodotFile*> m_underWay;
    GodotLimit m_nodeCount{200'000, "nodes"};
    GodotLimit m_cellCount{16'000'000, "filled cells"};
};

/// The node's own settings on top of its parent's placing.
[[nodiscard]] GodotPlacing godotPlacingOf(const GodotNode& node);

/// `tint` times the colour that a node has under `key`.
[[nodiscard]] QColor godotTinted(const QColor& tint, const GodotObject& node, std::string_view key);

/// A transformed point, without the noise in the last digits of Godot's 32-bit numbers. It refuses one that lies past
/// the limit of coordinates.
[[nodiscard]] Vec2 godotMapped(const QTransform& transform, Vec2 point);

} // namespace tilestep
