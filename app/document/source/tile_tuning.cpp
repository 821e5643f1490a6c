#include "document/edits/art_collision.h"
#include "formats/strings.h"
#include "layer_tuning.h"
#include "tuning.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

template <typename Item>
std::optional<int> placeOfNamed(const std::vector<Item>& items, const std::string& name)
{
    const auto found = std::ranges::find(items, name, &Item::name);
    return found == items.end() ? std::nullopt : std::optional(static_cast<int>(found - items.begin()));
}

bool isTurnedCopy(const TileMap& map, TileId id)
{
    return map.tile(id) && map.tile(id)->turnedFrom;
}

std::optional<TileId> idOfSheetTile(const Level& level, const std::string& sheet, int index)
{
    const auto place = placeOfNamed(*level.tilesets, sheet);
    const SheetTile* tile = place ? (*level.tilesets)[*place].tile(index) : nullptr;
    return tile ? tile->collision : std::nullopt;
}

/// Notes one kind of change after another. Each is applied to copies of the other two versions before the next is
/// looked for, so that a tile which now means something else does not count again for each of its cells.
class TileTuningWriter {
public:
    TileTuningWriter(Object& tuning, const LevelVersions& versions, const LevelKeys& keys)
        : m_tuning(tuning), m_keys(keys), m_edited(versions.edited), m_original(versions.original),
          m_written(versions.written)
    {
    }

    void noteAll()
    {
        note("tiles", redefinedIds());
        note("layers", layerTuningOf({m_original, m_edited, m_written}, m_keys));
        note("sheet_tiles", sheetTiles());
        setUnlessEmpty(m_tuning, "cells", paintedCells());
    }

private:
    void note(const std::string& key, Array changes)
    {
        if (changes.empty())
            return;
        m_tuning.set(key, changes);
        const Value part = Object{{key, std::move(changes)}};
        for (Level* level : {&m_original, &m_written}) {
            Members members{Field(part)};
            std::vector<std::string> unused;
            applyTileTuning(*level, members, m_keys, unused);
        }
    }

    [[nodiscard]] Array redefinedIds() const
    {
        const std::vector<TileId> used = m_original.map.grid().distinctValues();
        std::set<TileId> ids = definedIds(m_original.map);
        ids.insert(used.begin(), used.end());
        const std::vector<TileId> stillUsed = m_edited.map.grid().distinctValues();
        Array changes;
        for (const TileId id : ids) {
            const TileMeaning was = meaningOf(m_original.map, id);
            const TileMeaning is = meaningOf(m_edited.map, id);
            const bool isGone = is == TileMeaning{} && !std::ranges::binary_search(stillUsed, id);
            if (was != is && !isGone && !isTurnedCopy(m_edited.map, id) && findId(m_written.map, was, id))
                changes.emplace_back(Object{{"id", id}, {"was", m_keys.of(was)}, {"is", m_keys.of(is)}});
        }
        return changes;
    }

    [[nodiscard]] Array sheetTiles() const
    {
        Array changes;
        for (const Tileset& sheet : *m_edited.tilesets) {
            std::set<int> indices;
            for (const Level* level : {&m_edited, &m_original}) {
                if (const auto place = placeOfNamed(*level->tilesets, sheet.name)) {
                    for (const auto& [index, tile] : (*level->tilesets)[*place].tiles)
                        indices.insert(index);
                }
            }
            std::map<std::optional<TileId>, Array> byId;
            for (const int index : indices) {
                const auto meaningIn = [&](const Level& level) {
                    const auto id = idOfSheetTile(level, sheet.name, index);
                    return id ? std::optional(meaningOf(level.map, *id)) : std::nullopt;
                };
                if (meaningIn(m_edited) != meaningIn(m_original) && meaningIn(m_edited) != meaningIn(m_written))
                    byId[idOfSheetTile(m_edited, sheet.name, index)].emplace_back(index);
            }
            for (const auto& [id, tiles] : byId)
                changes.emplace_back(merged({{"sheet", sheet.name}, {"tiles", tiles}}, id ? keysOfId(*id) : Object()));
        }
        return changes;
    }

    [[nodiscard]] Object keysOfId(TileId id) const
    {
        return {{"id", id}, {"is", m_keys.of(meaningOf(m_edited.map, id))}};
    }

    /// Whether a cell of `other` means something else than that of the edited level.
    [[nodiscard]] auto differsFrom(const TileMap& other) const
    {
        return [this, &other, known = std::map<std::pair<TileId, TileId>, bool>()](Cell cell) mutable {
            const std::pair ids{m_edited.map.at(cell), other.at(cell)};
            const auto [entry, isNew] = known.try_emplace(ids);
            if (isNew) {
                // Ids that the level says nothing about are still not the same.
                const TileMeaning meaning = meaningOf(m_edited.map, ids.first);
                entry->second =
                    meaning != meaningOf(other, ids.second) || (meaning.tile == Tile{} && ids.first != ids.second);
            }
            return entry->second;
        };
    }

    /// The cells that were painted on the collision layer itself, and the ids that were made and not yet used.
    [[nodiscard]] Array paintedCells() const
    {
        Level withTurnedIds = m_edited;
        ArtCollision art(withTurnedIds);
        const bool isRearranged =
            m_edited.map.range() != m_original.map.range() || m_edited.layers->size() != m_original.layers->size();
        const auto followsNewArt = [&](Cell cell) {
            const auto isAlike = [cell](const ArtLayer& a, const ArtLayer& b) {
                return a.cells.at(cell) == b.cells.at(cell);
            };
            return art.idAt(cell) == m_edited.map.at(cell)
                   && (isRearranged || !std::ranges::equal(*m_edited.layers, *m_original.layers, isAlike));
        };
        auto isChanged = differsFrom(m_original.map);
        auto isMissing = differsFrom(m_written.map);

        std::map<TileId, Array> byId;
        for (const Cell cell : m_edited.map.range().clippedTo(m_written.map.range())) {
            if (isMissing(cell) && (m_edited.map.range() != m_original.map.range() || isChanged(cell))
                && !followsNewArt(cell))
                byId[m_edited.map.at(cell)].emplace_back(Array{cell.col, cell.row});
        }
        for (const auto& [id, tile] : m_edited.map.tiles()) {
            const TileMeaning meaning = meaningOf(m_edited.map, id);
            if (!tile.turnedFrom && !findId(m_original.map, meaning, id) && !findId(m_written.map, meaning, id))
                byId.try_emplace(id);
        }
        Array changes;
        for (const auto& [id, cells] : byId)
            changes.emplace_back(merged(keysOfId(id), {{"at", cells}}));
        return changes;
    }

    Object& m_tuning;
    const LevelKeys& m_keys;
    const Level& m_edited;
    Level m_original;
    Level m_written;
};

/// The id in `level` for an entry's `id` and `is`.
TileId adoptTunedId(Level& level, Members& entry, const LevelKeys& keys)
{
    const TileId id = entry.require("id").integer();
    const TileMeaning meaning = keys.meaning(entry.require("is"));
    // A plain id stays the number that it was, if the level has no other use for that.
    const bool isFree = id != 0 && id != kOutside && meaningOf(level.map, id) == TileMeaning{}
                        && !std::ranges::binary_search(level.map.grid().distinctValues(), id);
    if (!isFree || findId(level.map, meaning, id))
        return adoptId(level.map, meaning, id);
    describeTile(level, id, meaning.tile, meaning.solid);
    return id;
}

void redefineIds(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings)
{
    const TileMap before = level.map;
    for (const Field& field : tuning.elements("tiles")) {
        Members entry(field);
        const TileId likely = entry.require("id").integer();
        const TileMeaning was = keys.meaning(entry.require("was"));
        const TileMeaning is = keys.meaning(entry.require("is"));
        entry.refuseRest();
        if (const auto id = findId(before, was, likely))
            describeTile(level, *id, is.tile, is.solid);
        else
            warnings.push_back(concat("No tile is now as ",
                                      was.tile.name.empty() ? concat("id ", likely) : inQuotes(was.tile.name),
                                      " was, so its tuning is not used."));
    }
}

void setSheetTiles(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings)
{
    for (const Field& field : tuning.elements("sheet_tiles")) {
        Members entry(field);
        const std::string& name = entry.require("sheet").text();
        std::vector<int> indices;
        for (const Field& index : entry.require("tiles").elements())
            indices.push_back(index.integer(0));
        const auto id = entry.find("id") ? std::optional(adoptTunedId(level, entry, keys)) : std::nullopt;
        entry.refuseRest();
        if (const auto sheet = placeOfNamed(*level.tilesets, name)) {
            std::erase_if(indices, [&](int index) { return index >= (*level.tilesets)[*sheet].tileCount; });
            setSheetCollision(level, *sheet, indices, id);
        } else {
            warnings.push_back(concat("No tileset is named ", inQuotes(name), " now, so its tuning is not used."));
        }
    }
}

void paintTunedCells(Level& level, Members& tuning, const LevelKeys& keys)
{
    for (const Field& field : tuning.elements("cells")) {
        Members entry(field);
        const TileId id = adoptTunedId(level, entry, keys);
        for (const Field& cell : entry.require("at").elements())
            level.map.set({floorToInt(cell.point().x), floorToInt(cell.point().y)}, id);
        entry.refuseRest();
    }
}

} // namespace

void noteTileTuning(Object& tuning, const LevelVersions& versions, const LevelKeys& keys)
{
    TileTuningWriter(tuning, versions, keys).noteAll();
}

void applyTileTuning(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings)
{
    redefineIds(level, tuning, keys, warnings);
    applyLayerTuning(level, tuning, keys, warnings);
    setSheetTiles(level, tuning, keys, warnings);
    paintTunedCells(level, tuning, keys);
}

} // namespace tilestep
