#pragma once

#include <tilestep/geometry/box.h>

#include <memory>
#include <span>
#include <vector>

namespace tilestep {

/// Finds overlapping boxes without trying every pair.
///
/// Boxes are sorted into a grid of buckets by their top-left corner. The grid wraps around, so its size follows the
/// number of boxes and not how far apart they are. Boxes larger than a bucket go to a coarser grid of their own.
class BroadPhase {
public:
    using Pair = std::pair<int, int>;

    BroadPhase() = default;
    explicit BroadPhase(std::span<const Box> boxes);

    /// Appends the index of every box that overlaps `area`, in no particular order.
    void collect(const Box& area, std::vector<int>& indices) const;

    /// Every two boxes that overlap, the lower index first, in ascending order.
    [[nodiscard]] std::vector<Pair> pairs() const;

private:
    struct Entry {
        Box box;
        int index = 0;
    };

    void build(std::vector<Entry> entries);
    [[nodiscard]] std::size_t bucketOf(int col, int row) const;

    template <typename Visit>
    void forEachOverlapping(const Box& area, Visit visit) const;

    double m_bucketSize = 1;
    unsigned m_bucketsPerSide = 1;   ///< a power of two
    std::vector<Entry> m_entries;    ///< by bucket
    std::vector<int> m_bucketStarts; ///< empty when there are too few boxes for buckets to pay
    std::unique_ptr<BroadPhase> m_larger;
};

} // namespace tilestep
