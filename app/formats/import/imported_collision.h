#pragma once

#include "collision_grid.h"
#include "imported_map.h"
#include "role_words.h"
#include "source_list.h"

namespace tilestep {

/// Guesses what an imported map's layers of tiles and values are, and lays them on a collision grid. Tiles that collide
/// come to name their ids, so that painting with them goes on writing collision.
class CellCollision {
public:
    CellCollision(ImportedMap& imported, SourceList& sources, CollisionGrid& grid);

    void addLayers();

    /// The role of the collision shapes in the tileset of a tile that has some.
    Role roleOfShapes(int number);

private:
    /// What a tile says about itself.
    struct OwnRole {
        Role role = Role::None;
        bool overrules = false; ///< None means that it does not collide even on a layer that does
        bool chosen = false;    ///< by the user, so it holds on any layer
        bool shaped = false;
    };

    [[nodiscard]] OwnRole ownRole(int number);
    [[nodiscard]] RoleHint guessLayer(const ImportedLayer& layer, std::span<const std::int32_t> used);
    [[nodiscard]] std::map<std::int32_t, CollisionGrid::Footprint> idsOfValues(const ImportedLayer& layer);
    [[nodiscard]] std::map<std::int32_t, CollisionGrid::Footprint> idsOfTiles(ImportedLayer& layer);
    [[nodiscard]] CollisionGrid::Footprint footprintOf(ArtCell art, Role role, bool shaped);
    [[nodiscard]] CollisionGrid::Footprint footprintOn(ImportedLayer& layer, Role layerRole, ArtCell art);

    ImportedMap& m_imported;
    SourceList& m_sources;
    CollisionGrid& m_grid;
    bool m_hasValues = false;
    bool m_saysPlainly = false; ///< some layer or tile is marked, so vaguer hints are not needed
    std::map<std::pair<std::int32_t, Role>, CollisionGrid::Footprint> m_footprints;
};

/// What a layer's properties, name, class or groups say that it is.
[[nodiscard]] std::optional<RoleHint> hintInLayer(const ImportedLayer& layer);

/// The collision layer in which each cell holds the number of its top tile, or of a solid one below that.
[[nodiscard]] TileMap mapOfTileNumbers(const ImportedMap& imported, const std::set<TileId>& solidNumbers);

/// Turns an imported map's objects into collision, entities and decals. An area that collides is laid on the grid,
/// except that an off-grid rectangle becomes an entity. A bare picture becomes a decal, and anything else a static
/// entity. With `findsStart`, the object that marks the hero's start is returned and not added; a point has no size.
[[nodiscard]] std::optional<Entity> importObjects(ImportedMap& imported, SourceList& sources, CollisionGrid& grid,
                                                  CellCollision& tiles, std::vector<Entity>& entities, bool findsStart);

} // namespace tilestep
