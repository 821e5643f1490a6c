#pragma once

#include <tilestep/geometry/box.h>

#include <cstddef>
#include <span>
#include <vector>

namespace tilestep {

/// Finds boxes that never move by place, however much their sizes differ: a bounding volume hierarchy.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box> boxes);

    /// Calls `visit(index)` for each box that overlaps or touches `area`, in an order that follows from the boxes.
    template <typename Visit>
    void forEachTouching(const Box& area, Visit visit) const
    {
        const Vec2 high = area.position() + area.size();
        for (std::size_t index = 0; index < m_nodes.size();) {
            const Node& node = m_nodes[index];
            const bool touches =
                node.low.x <= high.x && area.x <= node.high.x && node.low.y <= high.y && area.y <= node.high.y;
            if (touches && node.box >= 0)
                visit(node.box);
            index += touches ? 1 : node.size;
        }
    }

    /// The indices of all boxes, in the order in which they are visited.
    [[nodiscard]] std::vector<int> order() const;

private:
    /// Each node is followed by all of those under it.
    struct Node {
        Vec2 low;
        Vec2 high;
        int box = -1;      ///< of a leaf
        unsigned size = 1; ///< this node and those under it
    };

    void add(std::span<Node> leaves);

    std::vector<Node> m_nodes;
};

} // namespace tilestep
