#pragma once

#include <tilestep/sim/simulation.h>

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

// Questions that change nothing: what a ray or a moving box would meet, and what lies in an area.
//
// They see a map as the resolvers that know shapes do. One-way tiles, shapes and entities stop only what comes through
// their top, and ledges all but what enters in their direction. Beyond the map is solid, except at a pit. Masks count
// pixel by pixel, an entity's from its position rounded down.
//
// As for a Move, all numbers are finite and within limits::kCoordinate, and a box's size is positive.

namespace tilestep {

/// What a query takes into account. What it points to need only outlive the call.
struct QueryFilter {
    bool map = true;      ///< tiles, collision shapes and the map's edges
    bool entities = true; ///< those in play

    /// Leaves out the entities that are not solid. For findInArea(), it leaves out all that a box may overlap: ladders,
    /// ledges, and what is one-way or stops nothing.
    bool solidOnly = false;

    bool dropThrough = false;  ///< leaves out all that is one-way
    bool masksAsBoxes = false; ///< as `smooth` has it: a tile's mask is the box around it, and an entity is its box

    /// Tiles and shapes that block only other groups are left out. If it is empty, it is the group of `asker`.
    std::string_view group;

    /// The entity that asks, or -1. It is left out, and if it is a project's player the rooms next door are seen.
    int asker = -1;

    /// If it is set, an entity counts only if it returns true. It is asked about those nearby, perhaps more than once.
    std::function<bool(int entity)> accepts;
};

/// Something that a query found.
struct QueryTarget {
    enum class Kind : std::uint8_t { Tile, Shape, Edge, Entity };
    static constexpr std::array<std::string_view, 4> kKindNames{"tile", "shape", "edge", "entity"};

    Kind kind = Kind::Tile;
    std::optional<Cell> cell; ///< of a tile, or of the tile that a shape belongs to
    int index = -1;           ///< of an entity, or of a shape among its tile's or else the map's
    Side side = Side::Left;   ///< of the map, for an edge

    [[nodiscard]] std::string_view kindName() const { return kKindNames[static_cast<std::size_t>(kind)]; }

    friend bool operator==(const QueryTarget&, const QueryTarget&) = default;
};

/// Where a ray or a box first meets something.
struct QueryHit {
    double time = 0; ///< the share of the way that is free, from 0 to 1
    Vec2 at;         ///< the point that the ray meets, or the top-left corner of the box when it touches
    Vec2 normal;     ///< of length 1, out of the surface that was met
    QueryTarget target;
    bool inside = false; ///< it starts in something that would stop it from every side; `time` and `normal` are zero

    friend bool operator==(const QueryHit&, const QueryHit&) = default;
};

/// The first thing on the straight way from `from` to `to`.
///
/// A ray that ends on a surface hits it, and one that starts on a surface hits it only by heading in. A ray may graze
/// faces and corners, as long as they are all on one side of it, so it never slips between things that touch.
[[nodiscard]] std::optional<QueryHit> raycast(const TileMap& map, Vec2 from, Vec2 to, const QueryFilter& filter = {});

/// The first thing that `box` would run into on a straight move by `delta`. Touching is no hit: a box can slide along
/// a surface, leave it, or end flush against it.
[[nodiscard]] std::optional<QueryHit> sweepBox(const TileMap& map, const Box& box, Vec2 delta,
                                               const QueryFilter& filter = {});

/// All that overlaps `area`, each once: tiles row by row, then shapes, edges and entities. Touching does not count.
/// A ladder, and a tile that stops nothing but which the level describes, count with their whole cell.
[[nodiscard]] std::vector<QueryTarget> findInArea(const TileMap& map, const Box& area, const QueryFilter& filter = {});

// The same with the entities, in the room of `state`. Where the map and an entity are met at once, it is the map.

[[nodiscard]] std::optional<QueryHit> raycast(const Simulation& simulation, const State& state, Vec2 from, Vec2 to,
                                              const QueryFilter& filter = {});
[[nodiscard]] std::optional<QueryHit> sweepBox(const Simulation& simulation, const State& state, const Box& box,
                                               Vec2 delta, const QueryFilter& filter = {});
[[nodiscard]] std::vector<QueryTarget> findInArea(const Simulation& simulation, const State& state, const Box& area,
                                                  const QueryFilter& filter = {});

} // namespace tilestep
