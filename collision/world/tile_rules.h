#pragma once

#include <tilestep/geometry/vec2.h>
#include <tilestep/world/value.h>

#include <map>
#include <set>

// The rules by which the editor paints an art layer from the collision ids. A game has no need of them, since a level
// also holds the tiles that they painted.

namespace tilestep {

/// What a rule asks of one cell.
struct CellTest {
    enum class Kind : std::uint8_t {
        Any,   ///< nothing
        Id,    ///< that it holds `id`
        Solid, ///< that its id is solid, or a slope
        Set,   ///< that its id is in the set named `set`
    };

    Kind kind = Kind::Any;
    bool negated = false;
    TileId id = 0;
    std::string set;

    friend bool operator==(const CellTest&, const CellTest&) = default;
};

/// Rows of tiles that are painted together. Each is an index into the sheet, with the flip bits of an ArtCell, or is
/// absent for a gap. With no rows it paints nothing.
using TileBlock = std::vector<std::vector<std::optional<std::int32_t>>>;

/// Limits a rule to patches: the half of the map in which gradient noise is not negative.
struct RuleNoise {
    int seed = 0;
    double scale = 0.2; ///< the noise's periods in a cell
    int octaves = 2;

    friend bool operator==(const RuleNoise&, const RuleNoise&) = default;
};

/// Paints tiles on each cell around which the ids make a pattern.
struct TileRule {
    static constexpr int kLargestSide = 9;   ///< of a pattern
    static constexpr int kLargestBlock = 64; ///< tiles on a side
    static constexpr int kMostOctaves = 16;

    /// Which lines of the `modulo` lattice are shifted by a cell, every other time.
    enum class Checker : std::uint8_t { None, Rows, Columns };
    static constexpr std::array<std::string_view, 3> kCheckerNames{"none", "rows", "columns"};

    std::vector<CellTest> pattern{1}; ///< a square with an odd side, row by row; the cell is in its middle
    std::optional<TileId> outside;    ///< the id beyond the map; with none, any test there fails
    bool flipsX = false;              ///< it also matches mirrored, and then mirrors its tiles
    bool flipsY = false;

    double chance = 1;
    Cell modulo{1, 1}; ///< it applies to every so many columns and rows
    Cell phase;        ///< beginning with these
    Checker checker = Checker::None;
    std::optional<RuleNoise> noise;
    int seed = 0; ///< tells its random choices from those of other rules

    std::string sheet;            ///< a tileset's name
    std::vector<TileBlock> tiles; ///< one is chosen at random
    Vec2 pivot;                   ///< the part of a block that lies on the cell: 0 is its first tile, and 1 its last
    Vec2 offset;                  ///< pixels by which the tiles are moved
    CellRange jitter{{}, {}};     ///< the least and the most pixels by which they are moved further, at random
    double opacity = 1;

    bool enabled = true;
    bool stops = true;     ///< later rules leave the cell alone; otherwise their tiles go under these
    std::set<int> stopsOn; ///< tiles that stop later rules even so, as opaque ones should
    Object unknown;

    [[nodiscard]] int side() const
    {
        int length = 1;
        while (length * length < std::ssize(pattern))
            length += 2;
        return length;
    }

    friend bool operator==(const TileRule&, const TileRule&) = default;
};

struct TileRuleGroup {
    std::string name;
    bool enabled = true;
    bool guesses = false; ///< its rules only stand in for better ones, so their cells count as not covered
    std::vector<TileRule> rules;
    Object unknown;

    friend bool operator==(const TileRuleGroup&, const TileRuleGroup&) = default;
};

struct TileRules {
    static constexpr int kLargestStep = 64;
    static constexpr int kMostRules = 10'000;

    std::vector<TileRuleGroup> groups; ///< earlier rules come first, and paint on top
    std::map<std::string, std::set<TileId>> sets;
    std::set<TileId> ignored; ///< ids that count as 0
    int seed = 0;
    int step = 1;         ///< a cell of the rules is a square of the map's cells, with so many on a side
    std::string yieldsTo; ///< the name of an art layer: where that has a tile, no rule applies
    Object unknown;

    friend bool operator==(const TileRules&, const TileRules&) = default;
};

} // namespace tilestep
