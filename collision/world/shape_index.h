#pragma once

#include <tilestep/geometry/box_grid.h>
#include <tilestep/geometry/box_tree.h>
#include <tilestep/geometry/function_ref.h>
#include <tilestep/geometry/trapezoid.h>
#include <tilestep/world/collision_shape.h>

#include <span>
#include <vector>

namespace tilestep {

/// A list of collision shapes, sorted by place in two forms: as the edges that were drawn, and cut into trapezoids.
/// The resolvers use the trapezoids, and the detectors that judge them use the edges.
class ShapeIndex {
public:
    struct Part {
        int shape = 0;
        double steepness = 0; ///< the rise over the run of the steeper of its top and bottom; infinite if upright
        Trapezoid trapezoid;
    };

    explicit ShapeIndex(std::span<const CollisionShape> shapes);

    [[nodiscard]] const Box& bounds() const { return m_bounds; }

    /// Calls `visit(shape, trapezoid)` for each trapezoid that overlaps `area`, with the index of its shape.
    template <typename Visit>
    void forEachPart(const Box& area, Visit visit) const
    {
        forEachPartNear(area, [&](const Part& part) {
            if (part.trapezoid.overlaps(area))
                visit(part.shape, part.trapezoid);
        });
    }

    /// Calls `visit(part)` for each part whose bounds touch `area`.
    template <typename Visit>
    void forEachPartNear(const Box& area, Visit visit) const
    {
        using Ref = FunctionRef<void(const Part&)>;
        if constexpr (kSharesCode<Visit, Ref>)
            return forEachPartNear(area, Ref(visit));
        const auto visitPart = [&](int index) { visit(m_parts[index]); };
        if (!m_partGrid.forEachTouching(area, visitPart))
            m_partTree.forEachTouching(area, visitPart);
    }

    /// Calls `visit(shape, segment)` for each edge whose bounds touch `area`.
    template <typename Visit>
    void forEachEdge(const Box& area, Visit visit) const
    {
        m_edgeTree.forEachTouching(area, [&](int index) { visit(m_edges[index].shape, m_edges[index].segment); });
    }

private:
    struct Edge {
        Segment segment;
        int shape = 0;
    };

    Box m_bounds;
    std::vector<Part> m_parts;
    std::vector<Edge> m_edges;
    BoxTree m_partTree;
    BoxGrid m_partGrid;
    BoxTree m_edgeTree;
};

/// A shape as convex parts. A line, and a polygon too tangled to have an inside, has one for each edge.
[[nodiscard]] std::vector<Trapezoid> partsOf(const CollisionShape& shape);

} // namespace tilestep
