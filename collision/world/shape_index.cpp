#include "shape_index.h"

#include <utility>

namespace tilestep {
namespace {

double steepnessOf(const Segment& edge)
{
    const Vec2 run = edge.to - edge.from;
    return run.x == 0 ? HUGE_VAL : std::abs(run.y / run.x);
}

} // namespace

ShapeIndex::ShapeIndex(std::span<const CollisionShape> shapes)
{
    std::vector<Box> partBounds;
    std::vector<Box> edgeBounds;
    for (int index = 0; index < std::ssize(shapes); ++index) {
        const CollisionShape& shape = shapes[index];
        m_bounds = index == 0 ? shape.bounds() : hull(m_bounds, shape.bounds());
        for (const Trapezoid& part : partsOf(shape)) {
            m_parts.push_back({index, std::max(steepnessOf(part.topEdge), steepnessOf(part.bottomEdge)), part});
            partBounds.push_back(part.bounds());
        }
        for (int edge = 0; edge < shape.edgeCount(); ++edge) {
            m_edges.push_back({shape.edge(edge), index});
            edgeBounds.push_back(shape.edge(edge).bounds());
        }
    }
    m_partTree = BoxTree(partBounds);
    m_partGrid = BoxGrid(partBounds, m_partTree.order());
    m_edgeTree = BoxTree(edgeBounds);
}

std::vector<Trapezoid> partsOf(const CollisionShape& shape)
{
    if (auto inside = shape.isLine ? std::nullopt : cutIntoTrapezoids(shape.points); inside && !inside->empty())
        return *std::move(inside);
    std::vector<Trapezoid> lines;
    lines.reserve(shape.edgeCount());
    for (int edge = 0; edge < shape.edgeCount(); ++edge)
        lines.push_back(Trapezoid::ofLine(shape.edge(edge)));
    return lines;
}

} // namespace tilestep
