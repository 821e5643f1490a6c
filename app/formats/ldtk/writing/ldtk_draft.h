#pragma once

#include "formats/json_node.h"
#include "ldtk_records.h"
#include "ldtk_writer.h"

#include <deque>

// What the parts of the writer of a new LDtk project share.

namespace tilestep {

/// `name` as an identifier that is not yet `taken`.
[[nodiscard]] std::string takeLdtkName(std::string_view name, std::set<std::string>& taken);

/// One level of a project that is being written.
struct LdtkLevelDraft {
    const NewLdtkLevel& given;
    std::string seed; ///< of its iids
    Cell step;        ///< how many of LDtk's cells make one of ours
    Cell size;        ///< in LDtk's cells
    JsonNode list{"[]"};
    std::vector<JsonNode*> layers; ///< the parts of `list`, one for each definition
};

struct LdtkDraft {
    OutputFiles& files;
    std::string name;
    int gridSize = 0;
    int nextUid = 1;
    std::deque<LdtkLevelDraft> levels;
    Array layerDefinitions;
    Array tilesetDefinitions;
    std::set<std::string> layerNames{std::string(kLdtkCollisionLayer)};
    std::set<std::string> lost;
    int collisionUid = 0;
    std::set<int> freeRuleSeeds;               ///< kept out of `nextUid`'s way, and not yet a rule's uid
    std::vector<std::set<TileId>> valueGroups; ///< those that rules name; their uids count from 1

    /// Each goes under those before it, in every level. Returns its index.
    std::size_t addLayer(const Object& definition);

    [[nodiscard]] std::string imagePath(const std::string& image) const;
};

/// Adds the tile layers and their sheets.
class LdtkNewArt {
public:
    explicit LdtkNewArt(LdtkDraft& draft) : m_draft(draft) {}

    /// The art of all levels that is in front of the entities, or that behind them.
    void add(bool front);

private:
    struct AutoLayer {
        std::size_t index = 0;
        TileRules rules; ///< with their uids as their seeds
    };

    /// Null if LDtk has no such sheets.
    const Object* tilesetDefinition(const Tileset* tileset, Cell step);

    /// The keys of a layer's definition that say how it is drawn.
    Object looksOf(const ArtLayer& art, Vec2 offset, const Object& sheet);

    /// A layer of LDtk's has one sheet, and draws a tile from its cell's top, not from its bottom. Returns the index of
    /// one that is not above `first`, which another level may have added.
    std::size_t tileLayerFor(const ArtLayer& art, const Tileset& tileset, const Object& sheet, std::size_t first);

    /// Returns the index below the layers that it has painted on.
    std::size_t addArtLayer(LdtkLevelDraft& draft, const ArtLayer& art, std::size_t first);

    /// The same for a layer that has rules, with its overflow. Absent if LDtk cannot hold the rules.
    std::optional<std::size_t> addAutoLayer(LdtkLevelDraft& draft, const ArtLayer& art, std::size_t first);
    Result<AutoLayer> autoLayerFor(const Level& level, const ArtLayer& art, const Tileset& tileset,
                                   const Object& sheet);

    LdtkDraft& m_draft;
    std::map<std::string, AutoLayer> m_autoLayers;                                       ///< by name, looks and rules
    std::map<std::tuple<std::string, std::string, std::array<int, 3>>, Object> m_sheets; ///< by name, image and cut
    std::map<std::string, std::set<std::size_t>> m_tileLayers;                           ///< by name and looks
    std::set<std::string> m_sheetNames;
};

} // namespace tilestep
