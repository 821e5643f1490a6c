#pragma once

#include <tilestep/resolve/colliders.h>
#include <tilestep/sim/queries.h>

namespace tilestep {

/// A convex part of something, with upright sides. It may have no width or no height, and so be a line.
struct ConvexPart {
    /// What can be overlapped but stops nothing is Open.
    enum class Kind : std::uint8_t { Solid, OneWay, Ledge, Open };

    Segment top; ///< from left to right
    Segment bottom;
    QueryTarget target;
    Kind kind = Kind::Solid;
    Side direction = Side::Down; ///< in which a ledge can be entered
    Vec2 topNormal{0, -1};
    Vec2 bottomNormal{0, 1};

    /// Whether it stops what comes from outside through a face with this normal.
    [[nodiscard]] bool stopsAt(Vec2 normal) const
    {
        if (kind == Kind::Ledge)
            return normal != Vec2::along(axisOf(direction), -signOf(direction));
        return kind == Kind::Solid || (kind == Kind::OneWay && normal.y < 0);
    }
};

/// A box on a straight move. For a ray it has no size, and for an area there is no move.
struct QueryPath {
    Box box;
    Vec2 delta;

    /// The shares of the move between which the box overlaps `area`. The first is the greater if it never does.
    [[nodiscard]] std::pair<double, double> timesIn(const Box& area) const;

    /// What the box passes over between two shares of the move.
    [[nodiscard]] Box between(double begin, double end) const
    {
        return box.moved(delta * begin).swept(delta * (end - begin));
    }
};

/// Is shown the parts near a path, perhaps more than once each.
class PartVisitor {
public:
    virtual ~PartVisitor() = default;

    virtual void visit(const ConvexPart& part) = 0;

    /// The share of the path beyond which nothing matters any more.
    [[nodiscard]] virtual double horizon() const { return 1; }
};

/// All that one query can meet, as convex parts. It owns nothing.
class QueryScene {
public:
    QueryScene(const TileMap& map, const QueryFilter& filter) : m_map(map), m_filter(filter), m_group(filter.group) {}

    /// `simulation` is that of the state's room.
    QueryScene(const Simulation& simulation, const State& state, const QueryFilter& filter);

    [[nodiscard]] const TileMap& map() const { return m_map; }
    [[nodiscard]] const QueryFilter& filter() const { return m_filter; }

    /// Shows what can stop something on `path`, nearest first.
    void visitMapAlong(const QueryPath& path, PartVisitor& visitor) const;

    /// Shows all that is near `area`, even if it stops nothing.
    void visitMapIn(const Box& area, PartVisitor& visitor) const;

    void visitEntities(const QueryPath& path, PartVisitor& visitor) const;

private:
    void visitRegion(const Box& region, const QueryPath& path, bool withOpen, PartVisitor& visitor) const;
    void visitCell(Cell cell, const QueryPath& path, bool withOpen, PartVisitor& visitor) const;
    void visitShape(const PlacedShape& placed, const Trapezoid& trapezoid, bool withOpen, PartVisitor& visitor) const;
    void visitEdges(const QueryPath& path, PartVisitor& visitor) const;

    const TileMap& m_map;
    const QueryFilter& m_filter;
    std::string_view m_group;
    const Simulation* m_simulation = nullptr;
    const State* m_state = nullptr;
};

/// Of two hits at the same time, whether `a` is the one to tell of: the surface that faces the move most squarely, a
/// floor before a wall, the map before an entity, and the tile nearest to the middle of what moves.
[[nodiscard]] bool winsTie(const QueryHit& a, const QueryHit& b, const QueryPath& path, const TileMap& map);

} // namespace tilestep
