#pragma once

#include "formats/draft_collision.h"

namespace tilestep {

/// Turns a draft's objects into collision, entities and decals. An area that collides is laid on the grid, except that
/// an off-grid rectangle becomes an entity. A bare picture becomes a decal, and anything else a static entity.
class ObjectImport {
public:
    ObjectImport(Draft& draft, SourceList& sources, CollisionGrid& grid, CellCollision& cells)
        : m_draft(draft), m_sources(sources), m_grid(grid), m_cells(cells)
    {
    }

    /// Appends to `entities`. With `findsStart`, the object that marks the hero's start is held back for start().
    void addLayers(std::vector<Entity>& entities, bool findsStart);

    /// Its box has no size if the object is a point.
    [[nodiscard]] const std::optional<Entity>& start() const { return m_start; }

private:
    [[nodiscard]] const DraftObject* findStart() const;
    [[nodiscard]] Role roleOf(const DraftObject& object, const DraftLayer& layer);
    void add(const DraftObject& object, DraftLayer& layer, std::vector<Entity>& entities);

    /// Returns false if the object is better off as an entity.
    bool layOnGrid(const DraftObject& object, Role role);

    [[nodiscard]] Entity entityOf(const DraftObject& object, const DraftLayer& layer);
    [[nodiscard]] std::optional<Sprite> spriteOf(const DraftObject& object, const DraftLayer& layer) const;

    Draft& m_draft;
    SourceList& m_sources;
    CollisionGrid& m_grid;
    CellCollision& m_cells;
    std::optional<Entity> m_start;
};

} // namespace tilestep
