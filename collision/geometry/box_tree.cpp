#include "box_tree.h"

#include <tilestep/geometry/sorting.h>

#include <utility>

namespace tilestep {

BoxTree::BoxTree(std::span<const Box> boxes)
{
    std::vector<Node> leaves;
    leaves.reserve(boxes.size());
    for (const Box& box : boxes)
        leaves.push_back({box.position(), box.position() + box.size(), static_cast<int>(leaves.size())});
    m_nodes.reserve(2 * leaves.size());
    if (!leaves.empty())
        add(leaves);
}

std::vector<int> BoxTree::order() const
{
    std::vector<int> boxes;
    for (const Node& node : m_nodes) {
        if (node.box >= 0)
            boxes.push_back(node.box);
    }
    return boxes;
}

void BoxTree::add(std::span<Node> leaves)
{
    if (leaves.size() == 1) {
        m_nodes.push_back(leaves.front());
        return;
    }
    Node all{.low = leaves[0].low, .high = leaves[0].high, .size = static_cast<unsigned>(2 * leaves.size() - 1)};
    for (const Node& leaf : leaves) {
        all.low = {std::min(all.low.x, leaf.low.x), std::min(all.low.y, leaf.low.y)};
        all.high = {std::max(all.high.x, leaf.high.x), std::max(all.high.y, leaf.high.y)};
    }
    m_nodes.push_back(all);

    // With ties broken by index, the two halves are the same with every standard library.
    const Axis axis = all.high.x - all.low.x >= all.high.y - all.low.y ? Axis::X : Axis::Y;
    const auto placeOf = [axis](const Node& leaf) { return std::pair(leaf.low[axis] + leaf.high[axis], leaf.box); };
    const std::size_t half = leaves.size() / 2;
    partitionAt(leaves, half, placeOf);
    add(leaves.first(half));
    add(leaves.subspan(half));
}

} // namespace tilestep
