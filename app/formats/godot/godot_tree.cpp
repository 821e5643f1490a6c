#include "godot_tree.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// The node at a path from the root, or else the scene that could not be read on the way there, or else null.
GodotNode* godotNodeAt(GodotNode& root, std::string_view path)
{
    GodotNode* node = &root;
    for (const std::string_view name : godotPathParts(path)) {
        if (const auto child = node->childByName.find(name); child != node->childByName.end())
            node = child->second;
        else if (name != ".")
            return node->isMissing ? node : nullptr;
    }
    return node;
}

void adoptGodotNode(GodotNode& parent, GodotNode& child, std::optional<int> index = {})
{
    // The order only decides what is drawn on top, which is not worth moving a long list for.
    constexpr std::ptrdiff_t kMostMoved = 1024;
    const auto last = std::ssize(parent.children);
    parent.children.insert(parent.children.begin()
                               + (index && last - *index <= kMostMoved ? std::min<std::ptrdiff_t>(*index, last) : last),
                           &child);
    parent.childByName.emplace(child.name, &child);
    child.parent = &parent;
}

} // namespace

GodotTree::GodotTree(const GodotFile& scene, GodotProject& project) : m_project(project)
{
    place(instantiate(scene), 0);
}

void GodotTree::moveBy(Vec2 delta)
{
    const QTransform move = QTransform::fromTranslate(delta.x, delta.y);
    for (GodotNode* node : m_order)
        node->placing.transform *= move;
    for (GodotTileLayer& layer : m_layers)
        layer.placing.transform *= move;
}

GodotNode& GodotTree::newNode()
{
    m_nodeCount.spend(1);
    return m_nodes.emplace_back();
}

GodotNode& GodotTree::instanceOf(const GodotEntry& reference, bool isInherited)
{
    const auto scene = m_project.scene(reference);
    if (!scene && isInherited)
        reference.refuse(scene.error().message());
    if (!scene) {
        m_project.warn(concat("An instanced scene was left out: ", scene.error().message(), "."));
        GodotNode& gap = newNode();
        gap.type = "Node2D";
        gap.isMissing = true;
        return gap;
    }
    if (std::ranges::count(m_underWay, *scene) > 0)
        reference.refuse(concat("the scene ", QFileInfo((*scene)->path).fileName().toStdString(), " contains itself"));
    if (std::ssize(m_underWay) > limits::kNesting)
        reference.refuse(concat("scenes are instanced past the limit of ", limits::kNesting, " deep"));
    GodotNode& root = instantiate(**scene);
    root.scene = (*scene)->path;
    return root;
}

/// A section makes a node, or changes one that came with an instance. Null if there is no such node to change.
GodotNode* GodotTree::nodeFor(const GodotFile& scene, const GodotSection& section, GodotNode* root)
{
    const GodotObject& heading = section.heading;
    const std::string name = heading.text("name");
    const GodotEntry* instance = heading.find("instance");
    const bool isPlaceholder = heading.find("instance_placeholder") != nullptr;
    const bool isNew = instance || isPlaceholder || heading.find("type");
    if ((root == nullptr) == (heading.find("parent") != nullptr) || (!root && !isNew))
        throw ParseError({.place = scene.label + section.place,
                          .cause = root ? "only the first node may be without a parent"
                                        : "the first node must have a type or an instance, and no parent"});

    const std::string path = concat(heading.text("parent"), isNew ? "" : "/" + name);
    GodotNode* found = root ? godotNodeAt(*root, path) : nullptr;
    if (root && !found) {
        m_project.warn(
            concat("The node ", inQuotes(name), " was left out, since the scene has no ", inQuotes(path), "."));
        return nullptr;
    }
    if (!isNew)
        return found->isMissing ? nullptr : found;

    GodotNode& node = instance ? instanceOf(*instance, !root) : newNode();
    node.name = name;
    if (!instance)
        node.type = isPlaceholder ? "Node2D" : section.body.type;
    if (isPlaceholder) {
        node.isMissing = true;
        m_project.warn(concat("The placeholder ", inQuotes(name), " was left empty, since only a script loads it."));
    }
    const GodotEntry* index = heading.find("index");
    if (found)
        adoptGodotNode(*found, node, index ? godotIndex(godotId(index->value)) : std::nullopt);
    return &node;
}

GodotNode& GodotTree::instantiate(const GodotFile& scene)
{
    m_underWay.push_back(&scene);
    m_project.spendOnCopy(scene.sections.size());
    GodotNode* root = nullptr;
    for (const GodotSection& section : scene.sections) {
        GodotNode* node = section.tag == "node" ? nodeFor(scene, section, root) : nullptr;
        if (!node)
            continue;
        root = root ? root : node;
        for (const auto& [key, entry] : section.heading.entries)
            m_project.spendOnCopy(entry->value.weight() - 1);
        for (const auto& [key, entry] : section.body.entries) {
            m_project.spendOnCopy(key.starts_with("metadata/") ? entry->value.weight() : 1);
            node->entries[key] = entry;
        }
        if (const GodotEntry* groups = section.heading.find("groups")) {

            for (const GodotValue& group : groups->value.items)
                node->groups.push_back(group.text);
        }
    }
    if (!root)
        throw ParseError({.cause = scene.label + "the scene has no nodes"});
    m_underWay.pop_back();
    return *root;
}

void GodotTree::place(GodotNode& node, int depth)
{
    constexpr int kDeepest = 200;
    if (depth > kDeepest)
        throw ParseError({.cause = concat("nodes are nested past the limit of ", kDeepest,
                                          " deep; a scene may be a tile of itself")});
    node.placing = godotPlacingOf(node);
    m_order.push_back(&node);
    if (node.type == "TileMap" || node.type == "TileMapLayer")
        readTileLayers(node);
    for (GodotNode* child : node.children)
        place(*child, depth + 1);
}

void GodotTree::readTileLayers(GodotNode& node)
{
    GodotTileLayer whole{.node = &node, .name = node.name, .placing = node.placing};
    whole.placing.tint = godotTinted(whole.placing.tint, node, "self_modulate");
    if (const GodotEntry* data = node.find("tile_map_data")) {
        whole.cells = readGodotLayerCells(*data);
        whole.collides = node.flag("enabled", true) && node.flag("collision_enabled", true);
        whole.placing.isVisible = whole.placing.isVisible && node.flag("enabled", true);
        return addTileLayer(node, std::move(whole), node.flag("enabled", true));
    }

    std::map<int, const GodotEntry*> layers;
    for (const auto& [name, entry] : node.entries) {
        const std::vector<std::string_view> key = godotPathParts(name);
        if (key.back() == "tile_data" && node.find(name))
            layers[godotIndex(key.front(), "layer_").value_or(0)] = entry;
    }
    const int format = node.find("format") ? node.find("format")->integer(0, 2) : 2;
    if (format < 2)
        m_project.warn(concat("The cells of ", inQuotes(node.name),
                              " are still in Godot 3's format; each tile's id was taken for that of its source."));
    for (const auto& [index, data] : layers) {
        const std::string prefix = concat("layer_", index, "/");
        GodotTileLayer layer = whole;
        layer.name = node.text(prefix + "name");
        if (layer.name.empty())
            layer.name = index == 0 ? node.name : concat(node.name, " ", index);
        layer.cells = readGodotMapCells(*data, format);
        layer.collides = node.flag(prefix + "enabled", true);
        layer.placing.isVisible = layer.placing.isVisible && layer.collides;
        layer.placing.z += floorToInt(node.number(prefix + "z_index", 0));
        layer.placing.tint = godotTinted(layer.placing.tint, node, prefix + "modulate");
        addTileLayer(node, std::move(layer), node.flag(prefix + "enabled", true));
    }
}

void GodotTree::addTileLayer(GodotNode& node, GodotTileLayer layer, bool makesScenes)
{
    m_cellCount.spend(layer.cells.size());
    if (layer.cells.empty())
        return;
    const GodotEntry* reference = node.find("tile_set");
    if (!reference)
        return m_project.warn(concat("The layer ", inQuotes(layer.name), " has no tile set, and was left out."));
    const auto resource = m_project.resource(*reference);
    if (!resource)
        reference->refuse(resource.error().message());
    if (!m_sets.contains(*resource))
        m_sets[*resource] = readGodotTileSet(**resource, *reference, m_project);
    layer.set = &m_sets[*resource];

    bool hasUnknown = false;
    std::vector<GodotCell> drawn;
    for (const GodotCell& cell : layer.cells) {
        const GodotEntry* scene = layer.set->scene(cell.tile);
        if (layer.set->tile(cell.tile)) {
            drawn.push_back(cell);
        } else if (!scene) {
            hasUnknown = true;
        } else if (makesScenes) {
            GodotNode& instance = instanceOf(*scene, false);
            const Vec2 size = layer.set->cellSize();
            instance.cell = godotFlipping(cell.tile.flips)
                            * QTransform::fromTranslate((cell.at.col + 0.5) * size.x, (cell.at.row + 0.5) * size.y);
            adoptGodotNode(node, instance);
        }
    }
    if (hasUnknown)
        m_project.warn(concat("The layer ", inQuotes(layer.name),
                              " has tiles that its tile set lacks. As in Godot, those cells are empty."));
    layer.cells = std::move(drawn);
    if (!layer.cells.empty())
        m_layers.push_back(std::move(layer));
}

} // namespace tilestep
