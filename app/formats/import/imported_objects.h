#pragma once

#include "imported_collision.h"

namespace tilestep {

/// Turns an imported map's objects into collision, entities and decals. An area that collides is laid on the grid,
/// except that an off-grid rectangle becomes an entity. A bare picture becomes a decal, and anything else a static
/// entity.
class ObjectImport {
public:
    ObjectImport(ImportedMap& imported, SourceList& sources, CollisionGrid& grid, CellCollision& cells)
        : m_imported(imported), m_sources(sources), m_grid(grid), m_cells(cells)
    {
    }

    /// Appends to `entities`. With `findsStart`, the object that marks the hero's start is held back for start().
    void addLayers(std::vector<Entity>& entities, bool findsStart);

    /// Its box has no size if the object is a point.
    [[nodiscard]] const std::optional<Entity>& start() const { return m_start; }

private:
    [[nodiscard]] const ImportedObject* findStart() const;
    [[nodiscard]] Role roleOf(const ImportedObject& object, const ImportedLayer& layer);
    void add(const ImportedObject& object, ImportedLayer& layer, std::vector<Entity>& entities);

    /// Returns false if the object is better off as an entity.
    bool layOnGrid(const ImportedObject& object, Role role);

    [[nodiscard]] Entity entityOf(const ImportedObject& object, const ImportedLayer& layer);
    [[nodiscard]] std::optional<Sprite> spriteOf(const ImportedObject& object, const ImportedLayer& layer) const;

    ImportedMap& m_imported;
    SourceList& m_sources;
    CollisionGrid& m_grid;
    CellCollision& m_cells;
    std::optional<Entity> m_start;
};

} // namespace tilestep
