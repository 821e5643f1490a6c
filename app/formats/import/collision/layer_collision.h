#pragma once

#include "collision_grid.h"
#include "laid_collision.h"
#include "source_roles.h"

namespace tilestep {

/// Lays an imported map's layers of tiles and values on a collision grid.
class LayerCollision {
public:
    LayerCollision(const ImportedMap& imported, SourceRoles& roles, TileArt& art, CollisionGrid& grid)
        : m_imported(imported), m_roles(roles), m_art(art), m_grid(grid)
    {
    }

    /// Also notes in `laid` which tiles and layers write which ids.
    void addLayers(const Guess& guess, LaidCollision& laid);

private:
    /// A layer of tiles with its role settled.
    struct TileLayer {
        const ImportedLayer& layer;
        const LayerGuess& guess;
        Role role = Role::None;
    };

    /// How one tile collides on one layer.
    struct TileShapes {
        std::vector<CollisionShape> shapes;
        double slack = 0;
    };

    [[nodiscard]] CollisionGrid::Footprints footprintsOfValues(const ImportedLayer& layer, const LayerGuess& guess);
    [[nodiscard]] CollisionGrid::Footprints footprintsOfTiles(const TileLayer& on, LaidCollision& laid);
    [[nodiscard]] CollisionGrid::Footprint footprintOf(const TileLayer& on, ArtCell art);
    [[nodiscard]] Role roleOn(const TileLayer& on, int number, const SourceRoles::OwnRole& own);
    [[nodiscard]] std::optional<Shape> slopeOn(const TileLayer& on, int number);
    [[nodiscard]] TileShapes shapesOf(const TileLayer& on, ArtCell art, const Box& picture, const Box& block);
    [[nodiscard]] Box pictureOf(ArtCell art) const;
    void addDecals(const TileLayer& on);

    const ImportedMap& m_imported;
    SourceRoles& m_roles;
    TileArt& m_art;
    CollisionGrid& m_grid;
};

} // namespace tilestep
