#pragma once

#include <tilestep/world/level.h>

#include <unordered_map>

// How art writes collision. A cell follows the art as long as it holds the id that the art names; a cell that was
// painted directly with another id keeps it.

namespace tilestep {

/// Finds the id that the art names for a cell: that of the topmost colliding layer whose tile names one, or else 0.
/// Turned tiles get their ids added to the level as they are met.
class ArtCollision {
public:
    explicit ArtCollision(Level& level) : m_level(level) {}

    [[nodiscard]] TileId idAt(Cell cell);

    /// The id that one packed ArtCell names, if any.
    [[nodiscard]] std::optional<TileId> idOf(std::int32_t packed);

private:
    Level& m_level;
    std::unordered_map<std::int32_t, std::optional<TileId>> m_known;
};

/// Makes a change to the layers or sheets, and updates the cells that follow the art.
void changeArt(Level& level, const std::function<void(Level&)>& change);

/// Gives each cell that `wanted` accepts the id that the art names, even if it was painted directly.
void resetCollisionFromArt(Level& level, const std::function<bool(Cell)>& wanted);

/// Makes tiles of a sheet name `id`, or nothing.
void setSheetCollision(Level& level, int tileset, std::span<const int> indices, std::optional<TileId> id);

/// As describeTile() for a map. A new shape can also make turned art need ids of its own, or no longer need them, so
/// the cells that follow the art are updated.
void describeTile(Level& level, TileId id, const Tile& tile, bool solid);

/// An id that has `shape` and no other effect, added if there is none. With no shape it is a plain solid id.
TileId idForShape(TileMap& map, const Shape& shape);

/// Adds an id with `shape`, even if another has it.
TileId addIdWithShape(TileMap& map, const Shape& shape);

/// Changes every cell and sheet tile that has the id `from`.
void replaceId(Level& level, TileId from, TileId to);

} // namespace tilestep
