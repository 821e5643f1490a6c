#include "edit_context.h"

#include "document/edits/shape_edits.h"
#include "formats/tiling/rule_painting.h"

namespace tilestep {

EditContext::EditContext(Document& document) : m_document(document)
{
    const std::set<TileId>& solid = level().map.solidIds();
    m_tileId = solid.empty() ? 1 : *solid.begin();
    m_collisionStamp = Stamp::single(m_tileId);
    m_usedIds.follow(level().map.grid());
    keepRuleInHand();
    connect(&document, &Document::levelChanged, this, &EditContext::followLevel);
    connect(&document, &Document::refused, this, &EditContext::notice);
    // The levelChanged() that follows tells the views.
    connect(&document, &Document::roomChanged, this, [this] {
        m_cells = {};
        m_entities.clear();
        m_entityIndices.clear();
        m_shapes.clear();
        m_picture.reset();
    });
}

EditContext::Subject EditContext::subject() const
{
    const bool isEmpty =
        (m_subject == Subject::Entity && m_entities.empty()) || (m_subject == Subject::Shape && m_shapes.empty())
        || (m_subject == Subject::Type && !level().types->contains(m_type))
        || (m_subject == Subject::Layer && !onArtLayer()) || (m_subject == Subject::Picture && !m_picture)
        || (m_subject == Subject::Sheet && m_sheet.indices.empty());
    return isEmpty ? Subject::Level : m_subject;
}

void EditContext::choose(Subject subject)
{
    m_subject = subject;
    if (subject == Subject::Entity || subject == Subject::Shape)
        m_picture.reset();
    emit changed();
    emit subjectChosen();
}

void EditContext::setLayer(int layer)
{
    layer = ruleLayerOf(level(), layer).value_or(layer);
    if (std::exchange(m_layer, layer) != layer)
        m_picture.reset();
    if (onArtLayer())
        m_lastArtLayer = layer;
    if (const auto ruled = ruleLayerOf(level(), layer); ruled && std::exchange(m_ruleLayer, ruled) != ruled)
        m_rulePlace = {};
    emit changed();
}

void EditContext::chooseLayer(int layer)
{
    setLayer(layer);
    if (onArtLayer())
        choose(Subject::Layer);
}

void EditContext::selectPicture(int layer, int picture)
{
    selectNothing();
    setLayer(layer);
    m_picture = picture;
    choose(Subject::Picture);
}

void EditContext::editPicture(const QString& text, const std::function<void(Decal&)>& change, const QString& gesture)
{
    if (checkPaintable())
        m_document.edit(
            text, [&](Level& edited) { change(edited.layers.edit()[m_layer].decals.edit()[*m_picture]); }, gesture);
}

bool EditContext::checkPaintable()
{
    if (!onArtLayer())
        return true;
    const ArtLayer& layer = (*level().layers)[m_layer];
    if (ruleLayerOf(level(), m_layer)) {
        emit notice(tr("Rules paint the layer %1. Paint the collision, or use Fix Rules (U).").arg(toQt(layer.name)));
        return false;
    }
    if (layer.visible && !layer.locked)
        return true;
    emit notice((layer.locked ? tr("The layer %1 is locked.") : tr("The layer %1 is hidden.")).arg(toQt(layer.name)));
    return false;
}

void EditContext::setStamp(Stamp stamp)
{
    const std::vector<ArtLayer>& layers = *level().layers;
    int layer = kCollisionLayer;
    if (stamp.art && !layers.empty()) {
        const auto colliding =
            std::find_if(layers.rbegin(), layers.rend(), [](const ArtLayer& candidate) { return candidate.collides; });
        layer =
            m_lastArtLayer.value_or(colliding == layers.rend() ? 0 : static_cast<int>(layers.rend() - colliding) - 1);
    }
    m_paintsTerrain = m_paintsTerrain && !stamp.art;
    (stamp.art ? m_artStamp : m_collisionStamp) = std::move(stamp);
    // Not setLayer(): choosing tiles for a rule must leave that rule in hand.
    layer = ruleLayerOf(level(), layer).value_or(layer);
    if (std::exchange(m_layer, layer) != layer)
        m_picture.reset();
    if (onArtLayer())
        m_lastArtLayer = layer;
    emit changed();
}

std::vector<TileId> EditContext::knownIds() const
{
    std::set<TileId> ids = level().map.solidIds();
    ids.insert({0, 1});
    for (const auto& [id, count] : m_usedIds.chunkCounts())
        ids.insert(id);
    for (const auto& [id, tile] : level().map.tiles())
        ids.insert(id);
    return {ids.begin(), ids.end()};
}

void EditContext::chooseTile(TileId id)
{
    m_tileId = id;
    setStamp(Stamp::single(id));
    choose(Subject::Tile);
}

const Tileset* EditContext::tileset() const
{
    return m_sheet.tileset < std::ssize(*level().tilesets) ? &(*level().tilesets)[m_sheet.tileset] : nullptr;
}

void EditContext::chooseSheetTiles(SheetSelection selection)
{
    if (selection.tileset != m_sheet.tileset) {
        m_terrain = 0;
        m_paintsTerrain = false;
    }
    m_sheet = std::move(selection);
    const Tileset* sheet = tileset();
    if (!sheet || m_sheet.indices.empty()) {
        emit changed();
        return;
    }

    Grid numbers(sheet->columns, m_sheet.indices.back() / sheet->columns + 1);
    CellSet chosen(numbers.range());
    for (const int index : m_sheet.indices) {
        const Cell cell{index % sheet->columns, index / sheet->columns};
        numbers.set(cell, sheet->firstNumber + index);
        chosen.insert(cell);
    }
    setStamp(Stamp::capture(numbers, chosen, true));
    choose(Subject::Sheet);
}

void EditContext::chooseTerrain(int terrain)
{
    m_terrain = terrain;
    const Tileset* sheet = tileset();
    const bool hasTiles = sheet && terrain < std::ssize(sheet->terrains) && !sheet->terrains[terrain].tiles.empty();
    setStamp(hasTiles ? Stamp::single(sheet->firstNumber + sheet->terrains[terrain].tiles.rbegin()->second, true)
                      : Stamp{.art = true});
    m_paintsTerrain = hasTiles;
    emit changed();
}

std::optional<TerrainPaint> EditContext::terrainPaint() const
{
    if (!m_paintsTerrain || !onArtLayer())
        return std::nullopt;
    return TerrainPaint{level().tilesets, m_sheet.tileset, m_terrain, m_terrainsLeaveMap};
}

const TileRules* EditContext::tileRules() const
{
    return m_ruleLayer ? &**(*level().layers)[*m_ruleLayer].rules : nullptr;
}

const TileRule* EditContext::tileRule() const
{
    return m_rulePlace.rule < 0 ? nullptr : &tileRules()->groups[m_rulePlace.group].rules[m_rulePlace.rule];
}

void EditContext::chooseRule(int layer, RulePlace place)
{
    m_ruleLayer = layer;
    m_rulePlace = place;
    keepRuleInHand();
    emit changed();
}

void EditContext::showRuleMatches(bool show)
{
    m_showsRuleMatches = show;
    emit changed();
}

void EditContext::keepRuleInHand()
{
    const std::vector<ArtLayer>& layers = *level().layers;
    if (!m_ruleLayer || *m_ruleLayer >= std::ssize(layers) || !layers[*m_ruleLayer].rules) {
        const auto first = std::ranges::find_if(layers, [](const ArtLayer& layer) { return layer.rules.has_value(); });
        m_ruleLayer = first == layers.end() ? std::nullopt : std::optional(static_cast<int>(first - layers.begin()));
        m_rulePlace = {};
    }
    const TileRules* rules = tileRules();
    if (!rules || m_rulePlace.group >= std::ssize(rules->groups))
        m_rulePlace = {};
    else
        m_rulePlace.rule =
            std::min(m_rulePlace.rule, static_cast<int>(rules->groups[m_rulePlace.group].rules.size()) - 1);
}

void EditContext::followLayers(const Level& before)
{
    const std::vector<ArtLayer>& layers = *level().layers;
    // Overflow layers come and go with their rules, which moves those above them.
    const auto overflowOf = [](const Level& owner) {
        return std::ranges::count(*owner.layers, true, &ArtLayer::isOverflow);
    };
    const auto follow = [&](int& index) {
        if (index < 0 || index >= std::ssize(*before.layers) || overflowOf(before) == overflowOf(level()))
            return;
        const auto same = std::ranges::find(layers, (*before.layers)[index].name, &ArtLayer::name);
        index = same == layers.end() ? index : static_cast<int>(same - layers.begin());
    };
    follow(m_layer);
    for (std::optional<int>* index : {&m_lastArtLayer, &m_ruleLayer}) {
        if (*index)
            follow(**index);
    }
    const int lastLayer = static_cast<int>(layers.size()) - 1;
    m_layer = std::min(m_layer, lastLayer);
    m_layer = ruleLayerOf(level(), m_layer).value_or(m_layer);
    if (m_lastArtLayer > lastLayer)
        m_lastArtLayer.reset();
    keepRuleInHand();
}

void EditContext::selectCells(CellSet cells)
{
    m_cells = std::move(cells);
    emit changed();
}

void EditContext::selectEntities(std::set<std::string> names)
{
    m_entities = std::move(names);
    findSelectedEntities();
    if (m_entities.empty())
        return emit changed();
    m_shapes.clear();
    choose(Subject::Entity);
}

void EditContext::chooseType(std::string name)
{
    m_type = std::move(name);
    choose(Subject::Type);
}

void EditContext::selectShapes(std::vector<int> indices)
{
    m_shapes = std::move(indices);
    if (m_shapes.empty())
        return emit changed();
    m_entities.clear();
    m_entityIndices.clear();
    choose(Subject::Shape);
}

void EditContext::selectNothing()
{
    m_picture.reset();
    selectCells({});
    selectEntities({});
    selectShapes({});
}

void EditContext::findSelectedEntities()
{
    const std::set<std::string> wanted = std::exchange(m_entities, {});
    m_entityIndices.clear();
    for (int index = 0; index < level().entities.size() && m_entities.size() < wanted.size(); ++index) {
        if (const std::string& name = level().entities[index].name; wanted.contains(name)) {
            m_entities.insert(name);
            m_entityIndices.push_back(index);
        }
    }
}

void EditContext::paint(const QString& text, const std::function<void(LayerPainter&)>& strokes, const QString& gesture)
{
    if (!checkPaintable())
        return;
    m_document.edit(
        text, [&](Level& edited) { paintLayer(edited, m_layer, m_cells, terrainPaint(), strokes); }, gesture);
}

void EditContext::editEntities(const QString& text, const std::function<void(Entity&)>& change, const QString& gesture)
{
    const auto changeAll = [&](Level& edited) {
        for (const int index : m_entityIndices)
            change(edited.entities.edit(index));
    };
    m_document.edit(text, changeAll, gesture);
}

void EditContext::editShapes(const QString& text, const std::function<void(CollisionShape&)>& change,
                             const QString& gesture)
{
    const auto changeAll = [&](std::vector<CollisionShape>& all) {
        for (const int index : m_shapes)
            change(all[index]);
    };
    m_document.edit(
        text, [&](Level& edited) { changeShapes(edited, changeAll); }, gesture);
}

void EditContext::followLevel(const LevelDiff& diff)
{
    const Level& before = diff.before;
    m_usedIds.follow(level().map.grid());
    followLayers(before);
    if (m_picture
        && (ruleLayerOf(level(), m_layer) || before.layers->size() != level().layers->size()
            || *m_picture >= std::ssize(*(*level().layers)[m_layer].decals)))
        m_picture.reset();
    if (!tileset())
        m_sheet = {};
    std::erase_if(m_sheet.indices, [this](int index) { return index >= tileset()->tileCount; });
    if (!tileset() || m_terrain >= std::ssize(tileset()->terrains))
        m_terrain = 0;
    if (before.tilesets != level().tilesets && m_paintsTerrain) {
        const auto tile = m_artStamp.at({});
        m_paintsTerrain = tileset() && !tileset()->terrains.empty() && tile
                          && TerrainPaint{level().tilesets, m_sheet.tileset, m_terrain}.holds(*tile);
    }
    const auto isRenumbered = [&](std::int32_t packed) {
        const int number = ArtCell::unpack(packed).number;
        const Tileset* was = before.tilesetOf(number);
        const Tileset* is = level().tilesetOf(number);
        return was && (!is || is->firstNumber != was->firstNumber || is->columns != was->columns);
    };
    if (before.tilesets != level().tilesets && std::ranges::any_of(m_artStamp.values.distinctValues(), isRenumbered))
        m_artStamp = {.art = true};
    if (before.map.range() != level().map.range())
        m_cells = {};
    // The chosen type stays chosen when it is renamed, by an edit or by undo.
    if (const auto was = before.types->find(m_type); was != before.types->end() && !level().types->contains(m_type)) {
        for (const auto& [name, type] : *level().types)
            m_type = !before.types->contains(name) && type == was->second ? name : m_type;
    }
    if (!diff.keepsEntityNames())
        findSelectedEntities();
    // Shapes have no names to be found by, and one that comes or goes moves those after it.
    const std::vector<CollisionShape>& were = before.map.collisionShapes();
    if (const std::vector<CollisionShape>& are = level().map.collisionShapes(); are.size() != were.size())
        std::erase_if(m_shapes, [&](int index) { return index >= std::ssize(are) || are[index] != were[index]; });
    emit changed();
}

} // namespace tilestep

#include "moc_edit_context.cpp"
