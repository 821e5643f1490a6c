#pragma once

#include "guess.h"
#include "patch.h"

#include <functional>

namespace tilestep {

/// A rough picture of an imported map, or of the part around its start if it is large, so that guessing costs the same
/// for any map. When very many patches have been asked for, further ones are empty.
class Sketch {
public:
    Sketch(const ImportedMap& imported, const HeroStart& start);

    [[nodiscard]] Patch blank() const { return Patch(m_window); }

    /// The cells of a layer whose value passes `test`, which is never asked about 0.
    [[nodiscard]] Patch ofCells(const ImportedLayer& layer, const std::function<bool(std::int32_t)>& test);
    void addObject(Patch& patch, const ImportedObject& object);

    /// The cell of the start's middle.
    [[nodiscard]] std::optional<Cell> startCell() const;
    [[nodiscard]] bool startStandsOn(const Patch& patch) const;

    /// Whether the start, or failing that most of the players, enemies and items, are on top of the patch's cells.
    /// Absent if there are too few to tell.
    [[nodiscard]] std::optional<bool> isWalkedOver(const Patch& patch) const;

    /// Whether most of those are on top of its cells, whatever the start does.
    [[nodiscard]] bool liesUnderMostThings(const Patch& patch) const;

    /// Whether those have the patch under their feet much more often than over their heads. Absent as above.
    [[nodiscard]] std::optional<bool> isStoodOn(const Patch& patch) const;

private:
    void findThings(const ImportedMap& imported);
    [[nodiscard]] Cell cellAt(Vec2 point) const;
    [[nodiscard]] bool liesOn(const Box& thing, const Patch& patch) const;
    [[nodiscard]] bool touches(const Box& thing, const Patch& patch, Side side) const;
    [[nodiscard]] bool spend(double cells);
    void addOutline(Patch& patch, const ImportedShape& outline);

    const ImportedMap& m_imported;
    HeroStart m_start;
    Vec2 m_tileSize;
    CellRange m_window;
    std::vector<Box> m_things;
    double m_cellsLeft = 4e6;
};

} // namespace tilestep
