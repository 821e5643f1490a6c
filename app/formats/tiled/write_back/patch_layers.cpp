#include "formats/tiled/tiled_writer.h"
#include "tiled_patch.h"

#include <algorithm>

namespace tilestep {
namespace {

using LayerChange = SourceChange<ArtLayer>;

std::list<TiledNode>::iterator placeOfNode(const TiledNode& layer)
{
    return std::ranges::find(layer.parent->layers, &layer, [](const TiledNode& node) { return &node; });
}

bool isInGroup(const TiledNode* layer, const TiledNode* group)
{
    return layer && (layer == group || isInGroup(layer->parent, group));
}

/// What a layer's groups make of its looks.
ArtLayer looksOfGroups(const TiledNode& layer)
{
    ArtLayer looks;
    for (const TiledNode* group = layer.parent; group->parent; group = group->parent) {
        const auto says = [&](const char* key, bool flag) {
            return group->keys.find(key) && *group->keys.find(key) == Value(flag);
        };
        looks.visible = looks.visible && !says("visible", false);
        looks.locked = looks.locked || says("locked", true);
        looks.opacity *= numberMember(group->keys, "opacity", 1);
        looks.parallax.x *= numberMember(group->keys, "parallaxx", 1);
        looks.parallax.y *= numberMember(group->keys, "parallaxy", 1);
        if (group->is("group"))
            looks.group = textMember(group->keys, "name") + (looks.group.empty() ? "" : "/") + looks.group;
    }
    return looks;
}

/// Which layers can stay where they are: the most that are still in their old order.
std::vector<bool> layersInOrder(const std::vector<const LayerChange*>& changes)
{
    std::vector<std::vector<std::size_t>> runs(changes.size());
    for (std::size_t index = 0; index < changes.size(); ++index) {
        if (changes[index]->isNew())
            continue;
        for (std::size_t below = 0; below < index; ++below) {
            if (runs[below].size() > runs[index].size() && changes[below]->before < changes[index]->before)
                runs[index] = runs[below];
        }
        runs[index].push_back(index);
    }
    std::vector<bool> stays(changes.size());
    if (!runs.empty()) {
        for (const std::size_t index : *std::ranges::max_element(runs, {}, &std::vector<std::size_t>::size))
            stays[index] = true;
    }
    return stays;
}

/// Puts a layer between two others, either of which may be null. It enters another group only if it has to.
void placeBetween(TiledNode& layer, TiledNode* below, TiledNode* above)
{
    const bool goesUnder = !below || (above && above->parent == layer.parent && below->parent != layer.parent);
    TiledNode* beside = goesUnder ? above : below;
    if (!beside)
        return;
    while (beside->parent->parent && beside->parent != layer.parent
           && !isInGroup(goesUnder ? below : above, beside->parent))
        beside = beside->parent;
    const Vec2 offset = layer.offset();
    beside->parent->layers.splice(std::next(placeOfNode(*beside), goesUnder ? 0 : 1), layer.parent->layers,
                                  placeOfNode(layer));
    layer.parent = beside->parent;
    moveTiledLayer(layer.keys, offset - layer.offset());
}

class LayerPatcher {
public:
    explicit LayerPatcher(TiledPatch& patch) : m_patch(patch) {}

    void patchAll()
    {
        std::vector<const LayerChange*> kept;
        std::vector<TiledNode*> nodes;
        for (const LayerChange& change : m_patch.changes.layers) {
            const auto found = m_patch.layers.find(change.sourceId);
            const bool isInFile = !change.isNew() && found != m_patch.layers.end();
            if (change.after) {
                kept.push_back(&change);
                nodes.push_back(isInFile ? found->second : &newLayer(*change.after));
            } else if (isInFile) {
                remove(*found->second);
            }
        }
        const std::vector<bool> stays = layersInOrder(kept);
        for (std::size_t index = 0; index < kept.size(); ++index) {
            TiledNode& node = *nodes[index];
            const TiledNode* group = node.parent;
            if (!stays[index]) {
                const auto above = std::find(stays.begin() + static_cast<std::ptrdiff_t>(index), stays.end(), true);
                placeBetween(node, index == 0 ? nullptr : nodes[index - 1],
                             above == stays.end() ? nullptr : nodes[above - stays.begin()]);
            }
            const ArtLayer& after = *kept[index]->after;
            const ArtLayer before = node.sourceId.empty() ? ArtLayer{.name = after.name} : *kept[index]->before;
            patchLooks(node, before, after, node.parent != group);
            patchMeaning(node, before, after);
            patchContent(node, before, after);
        }
    }

private:
    TiledNode& newTileLayer(const ArtLayer& layer)
    {
        TiledNode& node = m_patch.addLayer("tilelayer", layer.name);
        giveEmptyCells(m_patch, node);
        return node;
    }

    TiledNode& newLayer(const ArtLayer& layer)
    {
        if (layer.cells.filledCount() > 0 || layer.decals->size() != 1 || !suitsImageLayer(layer.decals->front()))
            return newTileLayer(layer);
        const Decal& decal = layer.decals->front();
        TiledNode& node = m_patch.addLayer("imagelayer", layer.name);
        node.keys = merged(
            node.keys,
            {{"image", m_patch.files.refer(decal.image)}, {"imagewidth", decal.box.w}, {"imageheight", decal.box.h}});
        return node;
    }

    /// An image layer's picture can be moved and repeated. Returns false if more than that has changed.
    bool patchImage(TiledNode& node, const ArtLayer& before, const ArtLayer& after) const
    {
        if (!node.is("imagelayer") || after.decals->size() != 1)
            return false;
        const Decal& is = after.decals->front();
        Decal was = before.decals->empty()
                        ? Decal{.box = is.box.at(m_patch.pixelsOf(m_patch.origin) * -1), .image = is.image}
                        : before.decals->front();
        if (is.box.position() != was.box.position())
            moveTiledLayer(node.keys, is.box.position() - was.box.position());
        was.box = was.box.at(is.box.position());
        if (std::exchange(was.repeatsX, is.repeatsX) != is.repeatsX)
            node.keys.set("repeatx", is.repeatsX);
        if (std::exchange(was.repeatsY, is.repeatsY) != is.repeatsY)
            node.keys.set("repeaty", is.repeatsY);
        return was == is;
    }

    /// An object layer is an art layer only for its pictures, so its other objects stay.
    void remove(TiledNode& layer)
    {
        std::set<std::string> pictures;
        for (const ImportedLayer& imported : m_patch.reading.imported.layers) {
            for (const ImportedObject& object : imported.objects) {
                if (object.picture && imported.sourceId == layer.sourceId)
                    pictures.insert(object.sourceId);
            }
        }
        for (const SourceChange<Entity>& change : m_patch.changes.entities)
            pictures.erase(change.sourceId);
        for (const SourceChange<CollisionShape>& change : m_patch.changes.shapes)
            pictures.erase(change.sourceId);
        layer.objects.remove_if([&](const TiledObjectNode& object) { return pictures.contains(object.sourceId); });
        if (layer.objects.empty()) {
            m_patch.layers.erase(layer.sourceId);
            layer.parent->layers.erase(placeOfNode(layer));
        }
    }

    void patchLooks(TiledNode& node, const ArtLayer& before, const ArtLayer& after, bool hasNewGroup)
    {
        Object& keys = node.keys;
        const ArtLayer groups = looksOfGroups(node);
        if (before.name != after.name)
            keys.set("name", after.name);
        if (before.visible != after.visible || hasNewGroup)
            keys.set("visible", after.visible);
        if (before.locked != after.locked)
            keys.set("locked", after.locked);
        if ((before.opacity != after.opacity || hasNewGroup) && groups.opacity > 0)
            keys.set("opacity", std::min(1.0, after.opacity / groups.opacity));
        if ((after.visible && !groups.visible) || (groups.locked && !after.locked)
            || after.opacity > groups.opacity + 1e-9)
            m_patch.lost.insert("changes to a layer that its group overrules");
        for (const Axis axis : kAxes) {
            if ((before.parallax[axis] != after.parallax[axis] || (hasNewGroup && groups.hasParallax()))
                && groups.parallax[axis] != 0)
                keys.set(axis == Axis::X ? "parallaxx" : "parallaxy", after.parallax[axis] / groups.parallax[axis]);
        }
        if (before.group != after.group && after.group != groups.group)
            m_patch.lost.insert("changes to the groups of layers");
        if (before.tint != after.tint && after.tint.empty())
            keys.erase("tintcolor");
        else if (before.tint != after.tint)
            keys.set("tintcolor", after.tint);
        if ((after.offset - before.offset).length() > 1e-9)
            moveTiledLayer(keys, after.offset - before.offset);
    }

    void patchMeaning(TiledNode& node, const ArtLayer& before, const ArtLayer& after)
    {
        Object old = customPropertiesIn(before.unknown);
        Object now = customPropertiesIn(after.unknown);
        const bool isNew = node.sourceId.empty();
        const bool differs = before.front != after.front || before.collides != after.collides;
        if (m_patch.ownCollision && (isNew || differs))
            now = overridden(now, {{"tilestep_collides", after.collides}, {"tilestep_front", after.front}});
        else if (isNew && after.collides)
            now.set("collides", true);
        else if (before.collides != after.collides)
            m_patch.lost.insert("which layers collide");
        if (!m_patch.ownCollision && before.front != after.front)
            m_patch.lost.insert("which layers are in front of the entities");
        m_patch.patchProperties(node.keys, old, now);
    }

    void patchContent(TiledNode& node, const ArtLayer& before, const ArtLayer& after)
    {
        const auto liesAlike = [](const Decal& a, const Decal& b) {
            return std::tie(a.tile, a.image, a.flips, a.rotation, a.opacity, a.repeatsX, a.repeatsY)
                       == std::tie(b.tile, b.image, b.flips, b.rotation, b.opacity, b.repeatsX, b.repeatsY)
                   && (a.box.centre() - b.box.centre()).length() < 1e-6
                   && (a.box.size() - b.box.size()).length() < 1e-6;
        };
        if (!std::ranges::equal(*before.decals, *after.decals, liesAlike) && !patchImage(node, before, after))
            m_patch.lost.insert("changes to pictures that keep to no cell");
        const Grid& cells = m_patch.cells[&after];
        if (node.is("tilelayer"))
            return patchCells(m_patch, node, before.cells, cells);
        if (cells.filledCount() == 0)
            return;
        // Tiles were painted on a layer of pictures, which are drawn over them.
        TiledNode& tiles = newTileLayer(after);
        placeBetween(tiles, nullptr, &node);
        patchLooks(tiles, {.name = after.name}, after, true);
        patchCells(m_patch, tiles, {}, cells);
    }

    TiledPatch& m_patch;
};

} // namespace

void patchLayers(TiledPatch& patch)
{
    LayerPatcher(patch).patchAll();
}

} // namespace tilestep
