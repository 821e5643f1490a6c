#pragma once

#include <tilestep/io/field.h>
#include <tilestep/world/art.h>

// LDtk's auto-layer rules as ours. Their ids are the values of the IntGrid layer that they read, and a rule's seed is
// its uid.

namespace tilestep {

/// In a pattern of LDtk's: any value but 0. Negated, it asks for an empty cell.
inline constexpr int kLdtkAnything = 1'000'001;

/// In a pattern, a group of values is this many times one more than its uid.
inline constexpr int kLdtkGroupFactor = 1000;

/// The sheet that a layer's rules paint from.
struct LdtkRuleSheet {
    /// `cut` is what `tileset` became, and `layer` is the layer's definition.
    LdtkRuleSheet(Tileset cut, Members tileset, Members layer);

    /// One that the sheet lacks for a tile that the image's edge cuts short.
    [[nodiscard]] int indexOf(int tileId) const;
    [[nodiscard]] int tileIdOf(int index) const { return index / sheet.columns * across + index % sheet.columns; }

    /// What our rule's offset has more than LDtk's, whose tiles hang from a cell's top.
    [[nodiscard]] Vec2 shift(bool isStamp) const;

    Tileset sheet;
    int across = 1; ///< the columns that LDtk counts
    int gridSize = 16;
    Vec2 tilePivot;
    std::string opaque; ///< "1" for each tile id with no see-through pixel
};

/// A group of an IntGrid layer's values.
struct LdtkValueGroup {
    int uid = 0;
    std::string name; ///< as a set's
    std::set<TileId> values;
};

[[nodiscard]] std::vector<LdtkValueGroup> ldtkValueGroups(Members definition);

/// The rules of a layer's `definition`, as they hold for its `instance` in `level`. `source` is the definition of the
/// IntGrid layer that they read.
[[nodiscard]] TileRules readLdtkRules(Members definition, Members source, Members instance, Members level,
                                      const LdtkRuleSheet& sheet);

} // namespace tilestep
