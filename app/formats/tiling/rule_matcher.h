#pragma once

#include "neighbourhoods.h"

#include <tilestep/world/level.h>

#include <functional>
#include <unordered_map>

namespace tilestep {

/// Where a rule is among a layer's. A `rule` of -1 means the group as a whole.
struct RulePlace {
    int group = 0;
    int rule = -1;

    friend auto operator<=>(RulePlace, RulePlace) = default;
};

/// The first with that name, or null.
[[nodiscard]] const Tileset* sheetNamed(const Level& level, std::string_view name);

/// Why a rule cannot paint, as a sentence. Absent if it can.
[[nodiscard]] std::optional<std::string> faultOf(const Level& level, const TileRule& rule);

/// The ids that pass the test `solid`.
[[nodiscard]] std::set<TileId> groundIds(const TileMap& map);

/// Finds where a layer's rules apply, and what they paint there. Its cells are those of the rules, which may be larger
/// than the map's. The level and the rules must outlive it.
class RuleMatcher {
public:
    struct Match {
        const TileRule* rule = nullptr;
        const Tileset* sheet = nullptr;
        RulePlace place;
        Cell cell;
        int mirrors = 0; ///< 1 for x, 2 for y
        const TileBlock* block = nullptr;
    };

    struct PlacedTile {
        ArtCell art;
        Box box; ///< in the layer's pixels, without the sheet's offset
    };

    RuleMatcher(const Level& level, const TileRules& rules);
    RuleMatcher(const RuleMatcher&) = delete;
    RuleMatcher& operator=(const RuleMatcher&) = delete;
    ~RuleMatcher() = default;

    [[nodiscard]] CellRange range() const { return m_range; }
    /// The cells that hold these of the map's.
    [[nodiscard]] CellRange cellsOver(const CellRange& mapCells) const;
    /// The map's cells that these hold.
    [[nodiscard]] CellRange mapCellsOf(const CellRange& cells) const;

    /// How far from its cell a pattern looks, and how far its tiles can land.
    [[nodiscard]] int radius() const { return m_radius; }
    [[nodiscard]] int reach() const { return m_reach; }

    /// The first id in a cell that is neither 0 nor ignored, or else 0.
    [[nodiscard]] TileId idAt(Cell cell) const;

    /// Whether the layer that the rules yield to has a tile there.
    [[nodiscard]] bool yields(Cell cell) const;

    /// Goes row by row, and in each cell through the rules in order until one stops the rest.
    void forEachMatch(CellRange cells, const std::function<void(const Match&)>& visit);

    void forEachTile(const Match& match, const std::function<void(const PlacedTile&)>& visit) const;

private:
    /// All tests of a pattern that put one question.
    struct Tests {
        int question = 0;
        bool holdsOutside = false;
        std::array<Neighbourhoods::Bits, 4> asked{}; ///< by mirror image
        std::array<Neighbourhoods::Bits, 4> wanted{};
    };

    struct Compiled {
        const TileRule* rule = nullptr;
        const Tileset* sheet = nullptr;
        RulePlace place;
        int mirrors = 0;
        int middleQuestion = -1;
        bool middleAnswer = true;
        std::size_t firstTests = 0;
        std::size_t endOfTests = 0;
    };

    /// One mirror image of a rule, with its first tests at hand, by which most cells are ruled out.
    struct Candidate {
        Neighbourhoods::Bits asked{};
        Neighbourhoods::Bits wanted{};
        int question = -1;
        const Compiled* compiled = nullptr;
    };

    void compile(const TileRule& rule, RulePlace place);
    void addTest(Compiled& compiled, const CellTest& test, Cell offset);
    [[nodiscard]] Vec2 pictureSize(const Tileset& sheet, std::uint32_t flips) const;
    [[nodiscard]] const std::vector<Candidate>& rulesFor(TileId middle);
    void applyRules(const std::vector<Candidate>& candidates, Cell cell,
                    const std::function<void(const Match&)>& visit);
    [[nodiscard]] bool fits(const Compiled& compiled, int mirrors);
    [[nodiscard]] bool isLucky(const TileRule& rule, Cell cell) const;
    /// Returns whether it stops the later rules.
    bool apply(const Compiled& compiled, Cell cell, const std::function<void(const Match&)>& visit);

    const Level& m_level;
    const TileRules& m_rules;
    std::set<TileId> m_ground;
    std::vector<const Grid*> m_yieldedTo;
    CellRange m_range;
    Vec2 m_cellSize;
    int m_radius = 0;
    int m_reach = 0;
    std::vector<Compiled> m_compiled;
    std::unordered_map<TileId, std::vector<Candidate>> m_byMiddle;
    std::vector<Tests> m_tests;
    Neighbourhoods m_around;
};

} // namespace tilestep
