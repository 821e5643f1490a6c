#include "source_link.h"

#include "formats/import/hero.h"
#include "formats/import/origin.h"
#include "formats/import/source_id.h"
#include "formats/level_file.h"
#include "formats/tiling/rule_painting.h"
#include "tuning.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

Vec2 heroFeet(const Level& level, const Rules& rules)
{
    const Entity* hero = findHero(level, rules);
    return hero ? feetOf(hero->box) : Vec2{};
}

/// A level's sheets and layers, without their cells and without what a side file can keep.
std::pair<std::vector<Tileset>, std::vector<ArtLayer>> bareArt(const Level& level)
{
    std::pair art{*level.tilesets, *withoutSourceIds({.layers = level.layers}).layers};
    for (Tileset& tileset : art.first) {
        for (auto& [index, tile] : tileset.tiles)
            tile.collision.reset();
        std::erase_if(tileset.tiles, [](const auto& entry) { return entry.second == SheetTile{}; });
    }
    std::erase_if(art.second, [](const ArtLayer& layer) { return layer.isOverflow; });
    for (ArtLayer& layer : art.second) {
        layer.cells = {};
        if (layer.rules)
            layer.decals = {};
        layer.collides = layer.visible = layer.locked = false;
    }
    return art;
}

const ArtLayer* sameLayerIn(const Level& level, const ArtLayer& layer)
{
    const std::vector<ArtLayer>& layers = *level.layers;
    const std::string mark = sourceIdOf(layer.unknown);
    auto found = std::ranges::find_if(
        layers, [&](const ArtLayer& other) { return !mark.empty() && sourceIdOf(other.unknown) == mark; });
    found = found != layers.end() ? found : std::ranges::find(layers, layer.name, &ArtLayer::name);
    return found == layers.end() ? nullptr : &*found;
}

/// Whether the source has each cell that the user painted on a layer.
bool keepsPaint(const ArtLayer& layer, const LevelVersions& versions)
{
    const ArtLayer* was = sameLayerIn(versions.original, layer);
    const ArtLayer* kept = sameLayerIn(versions.written, layer);
    if (layer.isOverflow || layer.rules || (was && was->cells == layer.cells))
        return true;
    for (const Cell cell : layer.cells.range()) {
        const std::int32_t value = layer.cells.at(cell);
        if (value != (was ? was->cells.at(cell) : 0) && value != (kept ? kept->cells.at(cell) : 0))
            return false;
    }
    return true;
}

/// Rules that a source lacks go in the side file, and to the source their tiles are like any others.
Level withRulesOfSource(Level level, const Level& written)
{
    for (int layer = 0; layer < std::ssize(*level.layers); ++layer) {
        const ArtLayer* kept = sameLayerIn(written, (*level.layers)[layer]);
        if (!(*level.layers)[layer].rules || (kept && kept->rules))
            continue;
        for (int index = endOfOverflow(level, layer) - 1; index >= layer; --index) {
            level.layers.edit()[index].isOverflow = false;
            level.layers.edit()[index].rules.reset();
        }
    }
    return level;
}

/// Whether each kind of change to the art has left some trace in the source.
bool keepsArt(const LevelVersions& versions)
{
    const Level edited = withRulesOfSource(versions.edited, versions.written);
    const auto was = bareArt(versions.original);
    const auto is = bareArt(edited);
    const auto kept = bareArt(versions.written);
    return edited.map.range() == versions.written.map.range()
           && edited.map.tileSize() == versions.written.map.tileSize()
           && (is.first == was.first || kept.first != was.first)
           && (is.second == was.second || kept.second != was.second)
           && std::ranges::all_of(*edited.layers, [&](const ArtLayer& layer) { return keepsPaint(layer, versions); });
}

std::vector<Grid> cellsPaintedByHand(const Level& level)
{
    std::vector<Grid> cells;
    for (const ArtLayer& layer : *level.layers) {
        if (!layer.rules && !layer.isOverflow)
            cells.push_back(layer.cells);
    }
    return cells;
}

std::vector<std::string> sentencesOfLoss(const Written& written, const Format& format)
{
    std::vector<std::string> sentences = written.warnings;
    if (!written.lost.empty())
        sentences.insert(sentences.begin(), concat(format.noun, " leaves out ", commaList(written.lost), "."));
    return sentences;
}

bool collideAlike(const Level& a, const Level& b)
{
    if (a.map.range() != b.map.range() || a.map.collisionShapes().size() != b.map.collisionShapes().size()
        || a.entities.size() != b.entities.size())
        return false;
    std::set<std::pair<TileId, TileId>> pairs;
    for (const Cell cell : a.map.range())
        pairs.insert({a.map.at(cell), b.map.at(cell)});
    return std::ranges::all_of(
        pairs, [&](const auto& ids) { return meaningOf(a.map, ids.first) == meaningOf(b.map, ids.second); });
}

} // namespace

SourceLink::SourceLink(SourceLevel source)
    : m_saved(source.level), m_start(heroFeet(source.untuned(), *source.file.options.rules))
{
    rebase(std::move(source));
}

Result<SourceLevel> SourceLink::readAgain() const
{
    return readSourceLevel(m_onDisk->file.path, m_onDisk->file.options);
}

void SourceLink::rebase(SourceLevel source)
{
    m_first = m_onDisk = std::make_shared<const SourceLevel>(std::move(source));
    m_written = m_first->untuned();
}

Vec2 SourceLink::startFor(const Level& level) const
{
    const Entity* was = findHero(m_saved, rules());
    const Entity* is = findHero(level, rules());
    // A box that has changed its size has moved its feet too, which is no reason to move the start.
    if (!was || !is || (is->box.size() != was->box.size() && overlaps(is->box, was->box)))
        return m_start;
    return m_start + feetOf(is->box) - feetOf(was->box);
}

Level SourceLink::forSource(const Level& level) const
{
    return withoutTuning(withIdsOf(level, m_first->untuned().map), m_first->untuned(), startFor(level), rules());
}

bool SourceLink::hasOnlyTuning(const Level& level) const
{
    return level.origin == m_onDisk->untuned().origin && forSource(level) == forSource(m_saved);
}

bool SourceLink::hasItsArt(const Level& level) const
{
    return keepsArt({m_first->untuned(), level, m_first->untuned()});
}

Object SourceLink::tuningOf(const Level& level) const
{
    const Level& original = m_first->untuned();
    return tilestep::tuningOf({original, withIdsOf(level, original.map), m_onDisk->untuned()},
                              {sideFileOf(m_onDisk->file.path), level.map.tileSize(), rules()});
}

Remainder SourceLink::remainderOf(const Level& level, const Level& written, const Written& said,
                                  const QString& path) const
{
    const Level& original = m_first->untuned();
    Remainder rest{tilestep::tuningOf({original, withIdsOf(level, original.map), written},
                                      {sideFileOf(path), level.map.tileSize(), rules()})};
    if (keepsArt({original, level, written}))
        rest.warnings = rest.tuning.find("cells") ? rest.warnings : said.warnings;
    else if (m_first->canBeWrittenBack())
        rest.lost = sentencesOfLoss(said, m_first->format());
    else
        rest.lost = {"Tilestep does not write its file, so changes to its art and its size are not kept."};
    return rest;
}

Result<SourceLink> SourceLink::withChoicesOf(const Level& level) const
{
    // Undo can go back past a change of choices.
    if (!level.origin || level.origin->choices == m_first->untuned().origin->choices)
        return *this;
    auto options = rememberedImport(*level.origin);
    if (!options)
        return options.error();
    options->rules = &rules();
    options->formats = m_first->file.options.formats;
    auto source = readSourceLevel(m_onDisk->file.path, *options);
    if (!source)
        return source.error();
    SourceLink link(*std::move(source));
    link.m_saved = level;
    return link;
}

Result<SavedInPlace> SourceLink::save(const Level& level, const QString& path, const Format& format,
                                      const InputFiles& inputs) const
{
    auto current = withChoicesOf(level);
    if (!current)
        return current.error();
    SavedInPlace saved{.link = *current};
    SourceLink& link = saved.link;
    const SourceFile& first = current->m_first->file;
    const std::string& name = first.opened.choices.level;
    // A side file that cannot be read cannot be added to, and it is better to learn that before the source is written.
    if (const auto kept = readKeptSettings(path, name); !kept)
        return kept.error();

    Written written;
    const Level given = current->forSource(level);
    saved.wroteSource = m_first->canBeWrittenBack() && (given != link.m_written || path != m_onDisk->file.path);
    if (saved.wroteSource) {
        OutputFiles files(path, inputs);
        auto bytes = format.writeBack(given, first, files);
        if (const auto committed = bytes ? files.commit(bytes->bytes) : bytes.error(); !committed)
            return committed.error().file.empty() ? inFile(toPath(path), committed.error()) : committed.error();
        written = *std::move(bytes);
        link.m_written = given;
    }

    const auto readBack = [&]() -> Result<> {
        auto source = readSourceLevel(path, first.options);
        if (!source)
            return source.error();
        link.m_onDisk = std::make_shared<const SourceLevel>(*std::move(source));
        return {};
    };
    Result<> outcome = readBack();
    if (const KeptSettings kept{choicesToKeep(first.options), link.tuningOf(level)};
        outcome && kept != link.onDisk().kept) {
        outcome = writeKeptSettings(path, name, kept);
        outcome = outcome ? readBack() : outcome;
    }
    if (!outcome) {
        saved.failure = outcome.error();
        return saved;
    }

    link.m_start = current->startFor(level);
    link.m_saved = level;
    saved.isAsGiven = collideAlike(level, link.onDisk().level);
    const bool hasAllArt = keepsArt({first.opened.level, level, link.onDisk().untuned()});
    // A cell that was painted on the collision layer alone may have been written as a tile.
    if (hasAllArt && cellsPaintedByHand(level) != cellsPaintedByHand(link.onDisk().level))
        saved.isAsGiven = false;
    if (!hasAllArt) {
        saved.lost = sentencesOfLoss(written, format);
        // So that the next save says it again.
        if (!saved.lost.empty())
            link.m_written.reset();
    } else if (!link.onDisk().kept.tuning.find("cells")) {
        saved.warnings = written.warnings;
    }
    return saved;
}

} // namespace tilestep
