#include "ldtk_draft.h"

#include "formats/references.h"
#include "formats/sheet_image.h"
#include "formats/tiling/rule_painting.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {

std::string takeLdtkName(std::string_view name, std::set<std::string>& taken)
{
    std::string unused = ldtkIdentifier(name);
    for (int number = 2; !taken.insert(unused).second; ++number)
        unused = concat(ldtkIdentifier(name), "_", number);
    return unused;
}

std::size_t LdtkDraft::addLayer(const Object& definition)
{
    layerDefinitions.emplace_back(definition);
    for (LdtkLevelDraft& draft : levels)
        draft.layers.push_back(&draft.list.append(
            ldtkLayerRecord(definition, ldtkIid(concat(draft.seed, "/layer", nextUid)), draft.size)));
    return layerDefinitions.size() - 1;
}

std::string LdtkDraft::imagePath(const std::string& image) const
{
    return isAsepritePath(toQt(image)) ? files.refer(image) : files.referToPicture(image);
}

const Object* LdtkNewArt::tilesetDefinition(const Tileset* tileset, Cell step)
{
    if (!tileset || tileset->image.empty() || tileset->tileWidth != tileset->tileHeight || step != Cell{1, 1}
        || (tileset->fitsCells && tileset->tileWidth != m_draft.gridSize)) {
        m_draft.lost.insert("tiles that are not square, are stretched, or are not cut from a sheet");
        return nullptr;
    }
    const auto [known, isNew] =
        m_sheets.try_emplace({tileset->name, tileset->image, {tileset->tileWidth, tileset->margin, tileset->spacing}});
    if (!isNew)
        return &known->second;
    const QRect last =
        tileRect(*tileset, (tileset->tileCount - 1) / tileset->columns * tileset->columns + tileset->columns - 1);
    const QSize size = imageSize(toQt(tileset->image)).expandedTo({last.right() + 1, last.bottom() + 1});
    known->second = ldtkTilesetDefinition(takeLdtkName(tileset->name, m_sheetNames), m_draft.nextUid++, *tileset,
                                          m_draft.imagePath(tileset->image), {size.width(), size.height()});
    m_draft.tilesetDefinitions.emplace_back(known->second);
    const auto isMoreThanPicture = [](const auto& entry) {
        return !entry.second.animation.empty() || entry.second.collision || !entry.second.image.empty();
    };
    if (!tileset->terrains.empty() || !tileset->transparent.empty()
        || std::ranges::any_of(tileset->tiles, isMoreThanPicture))
        m_draft.lost.insert("what sheets say about their tiles (animations, terrains, the ids that they paint)");
    return &known->second;
}

Object LdtkNewArt::looksOf(const ArtLayer& art, Vec2 offset, const Object& sheet)
{
    Object looks{{"pxOffsetX", std::round(offset.x)},
                 {"pxOffsetY", std::round(offset.y)},
                 {"displayOpacity", art.opacity},
                 {"tilesetDefUid", *sheet.find("uid")}};
    if (art.hasParallax())
        looks = merged(looks, {{"parallaxFactorX", std::clamp(1 - art.parallax.x, -1.0, 1.0)},
                               {"parallaxFactorY", std::clamp(1 - art.parallax.y, -1.0, 1.0)},
                               {"parallaxScaling", false}});
    if (!art.group.empty() || art.parallaxOrigin)
        m_draft.lost.insert("the groups of layers, and the origins of their parallax");
    return looks;
}

std::size_t LdtkNewArt::tileLayerFor(const ArtLayer& art, const Tileset& tileset, const Object& sheet,
                                     std::size_t first)
{
    const Vec2 offset = art.offset + tileset.offset + Pixel{0, m_draft.gridSize - tileset.tileHeight}.corner();
    const Object looks = looksOf(art, offset, sheet);
    std::set<std::size_t>& known = m_tileLayers[art.name + toJsonLine(looks)];
    if (const auto found = known.lower_bound(first); found != known.end())
        return *found;
    Object definition =
        ldtkLayerDefinition(takeLdtkName(art.name, m_draft.layerNames), "Tiles", m_draft.nextUid++, m_draft.gridSize);
    for (const auto& [key, value] : looks)
        definition.set(key, value);
    const std::size_t layer = *known.insert(m_draft.addLayer(definition)).first;
    for (LdtkLevelDraft& draft : m_draft.levels)
        draft.layers[layer]->set("__tilesetRelPath", *sheet.find("relPath"));
    return layer;
}

std::size_t LdtkNewArt::addArtLayer(LdtkLevelDraft& draft, const ArtLayer& art, std::size_t first)
{
    if (!art.decals->empty() || !art.tint.empty())
        m_draft.lost.insert("tints, and pictures that keep to no cell");
    const Level& level = draft.given.level;
    std::size_t next = first;
    std::map<const Tileset*, const Object*> sheets;
    std::map<const Tileset*, JsonNode*> lists;
    for (const Cell cell : art.cells.range().clippedTo(level.map.range())) {
        ArtCell tile = ArtCell::unpack(art.cells.at(cell));
        const Tileset* tileset = level.tilesetOf(tile.number);
        if (tile.number != 0 && !sheets.contains(tileset))
            sheets[tileset] = tilesetDefinition(tileset, draft.step);
        const Object* sheet = tile.number == 0 ? nullptr : sheets[tileset];
        if (!sheet)
            continue;
        if ((tile.flips & ArtCell::kFlipDiagonal) != 0 || (tile.flips != 0 && tileset->tileWidth != m_draft.gridSize)) {
            m_draft.lost.insert("the turns of tiles, and the flips of those that do not fit their cells");
            tile.flips = 0;
        }
        if (!lists.contains(tileset)) {
            const std::size_t layer = tileLayerFor(art, *tileset, *sheet, first);
            next = std::max(next, layer + 1);
            draft.layers[layer]->set("visible", art.visible);
            lists[tileset] = draft.layers[layer]->find("gridTiles");
        }
        const QRect source = tileRect(*tileset, tile.number - tileset->firstNumber);
        lists[tileset]->append(ldtkTileRecord(*sheet, Pixel{source.x(), source.y()}.corner(), tile.flips, cell,
                                              draft.size.col, m_draft.gridSize));
    }
    for (const auto& [tileset, list] : lists)
        list->spreadOver("\n      ");
    return next;
}

void LdtkNewArt::add(bool front)
{
    const std::size_t first = m_draft.layerDefinitions.size();
    for (LdtkLevelDraft& draft : m_draft.levels) {
        const std::vector<ArtLayer>& layers = *draft.given.level.layers;
        std::size_t next = first;
        for (int top = static_cast<int>(layers.size()) - 1; top >= 0;) {
            const int base = ruleLayerOf(draft.given.level, top).value_or(top);
            const auto below = layers[base].rules && layers[base].front == front
                                   ? addAutoLayer(draft, layers[base], next)
                                   : std::nullopt;
            for (; top >= base; --top)
                next = below ? *below : layers[top].front == front ? addArtLayer(draft, layers[top], next) : next;
        }
    }
}

} // namespace tilestep
