#pragma once

#include <tilestep/geometry/box.h>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace tilestep {

/// Finds overlapping boxes without trying every pair. Answers are exact. Their order follows from the boxes alone,
/// and has no meaning.
///
/// Boxes are sorted into a grid of buckets by their top-left corner. The grid's rows wrap around one table, so its size
/// follows the number of boxes and not how far apart they are. Boxes larger than a bucket go to a coarser grid.
class BroadPhase {
public:
    using Pair = std::pair<int, int>;

    BroadPhase() = default;
    explicit BroadPhase(std::span<const Box> boxes) { update(boxes); }

    /// Replaces the boxes, reusing the memory. They are copied, and none has a negative size.
    void update(std::span<const Box> boxes);

    /// Appends the index of every box that overlaps `area`.
    void collect(const Box& area, std::vector<int>& indices) const;

    /// Every two boxes that overlap, the lower index first.
    [[nodiscard]] std::vector<Pair> pairs() const { return *pairsUpTo(SIZE_MAX); }

    /// As pairs(), but gives up soon after finding more than `most`.
    [[nodiscard]] std::optional<std::vector<Pair>> pairsUpTo(std::size_t most) const;

private:
    /// A box's four edges, a byte each, in steps of a fraction of a bucket. Enough to rule out most neighbours.
    using Sketch = std::uint32_t;

    /// What is known of a box before it is sorted.
    struct Filing {
        std::uint32_t bucket;
        Sketch sketch;
    };

    void chooseGrid();
    void fileBoxes();
    void sortByBucket();

    /// The step in which a coordinate lies.
    [[nodiscard]] std::int64_t stepAt(double coordinate) const;
    [[nodiscard]] std::uint32_t bucketAt(std::int64_t col, std::int64_t row) const;

    [[nodiscard]] std::uint32_t bucketBelowLeftOf(std::uint32_t bucket) const;

    /// Calls `visit(first, end)` for the entries of `count` buckets in a row, in two parts if they wrap around.
    template <typename Visit>
    void forEachStretch(std::uint32_t firstBucket, std::uint32_t count, Visit visit) const;

    void addPairs(std::vector<Pair>& found, std::size_t most) const;
    void addPairsInGrid(std::vector<Pair>& found, std::size_t most) const;
    void addPairsOneByOne(int entry, std::vector<Pair>& found) const;
    void addPairsWithLarger(std::vector<Pair>& found, std::size_t most) const;

    std::vector<Box> m_boxes;
    double m_stepsPerPixel = 1;
    std::uint32_t m_bucketCount = 0; ///< a power of two, or 0 when there are too few boxes for buckets to pay
    std::uint32_t m_rowStride = 0;   ///< from a bucket to the one below it
    std::vector<Filing> m_filings;   ///< by box

    std::vector<int> m_starts; ///< each bucket's first entry, and then the number of entries
    std::vector<int> m_boxOfEntry;
    std::vector<std::uint32_t> m_bucketOfEntry;
    std::vector<Sketch> m_sketchOfEntry;

    std::unique_ptr<BroadPhase> m_larger;
    std::vector<int> m_boxOfLarger;
};

} // namespace tilestep
