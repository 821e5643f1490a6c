#include "broad_phase.h"

#include <tilestep/geometry/sorting.h>

#include <bit>
#include <numeric>

namespace tilestep {
namespace {

constexpr int kStepBits = 5;
constexpr int kStepsPerBucket = 1 << kStepBits;
constexpr int kLanes = 8; ///< sketches that are compared at once

/// From the lowest byte: the left and top edges, and the right and bottom ones negated, all modulo 256. Neighbours are
/// fewer than 128 steps apart, so the sign of a difference survives the wrapping.
std::uint32_t sketchOf(std::int64_t left, std::int64_t top, std::int64_t right, std::int64_t bottom)
{
    const auto byte = [](std::int64_t step) { return static_cast<std::uint32_t>(step) & 0xffU; };
    return byte(left) | byte(top) << 8U | byte(~right) << 16U | byte(~bottom) << 24U;
}

/// A bit for each of kLanes sketches that may overlap `sketch`. The loop is shaped for the compiler to vectorise.
unsigned mayOverlap(std::uint32_t sketch, const std::uint32_t* others)
{
    static constexpr std::array<unsigned, kLanes> kBits{1, 2, 4, 8, 16, 32, 64, 128};

    // Each edge of the other box must not be past the opposite edge of this one. The extra step pays for a borrow
    // between bytes.
    const std::uint32_t limits = ~std::rotl(sketch, 16) + 0x0101'0100U;
    unsigned bits = 0;
#pragma GCC unroll 1
    for (int lane = 0; lane < kLanes; ++lane)
        bits |= kBits[lane] & -static_cast<unsigned>(((limits - others[lane]) & 0x8080'8080U) == 0);
    return bits;
}

/// Up to kLanes entries in a row.
struct LaneGroup {
    int first;
    unsigned suspects; ///< a bit for each
};

template <typename Visit>
void forEachBit(std::uint64_t bits, Visit visit)
{
    for (; bits != 0; bits &= bits - 1)
        visit(std::countr_zero(bits));
}

BroadPhase::Pair inOrder(int a, int b)
{
    return {std::min(a, b), std::max(a, b)};
}

/// Empties `suspects`, and appends those whose boxes overlap to `found`.
void moveOverlapping(std::span<const Box> boxes, std::vector<BroadPhase::Pair>& suspects,
                     std::vector<BroadPhase::Pair>& found)
{
    // The boxes are far apart in memory. With nothing waiting on the verdicts, all of them are fetched at once.
    for (auto& [first, second] : suspects) {
        const Box& a = boxes[first];
        const Box& b = boxes[second];
        const int overlap = int{a.x < b.right()} & int{b.x < a.right()} & int{a.y < b.bottom()} & int{b.y < a.bottom()};
        second *= overlap; // the higher of two indices is never 0
    }
    auto kept = suspects.begin();
    for (const BroadPhase::Pair& pair : suspects) {
        *kept = pair;
        kept += pair.second != 0 ? 1 : 0;
    }
    found.insert(found.end(), suspects.begin(), kept);
    suspects.clear();
}

} // namespace

void BroadPhase::update(std::span<const Box> boxes)
{
    constexpr std::size_t kTooFewForBuckets = 32;
    m_boxes.assign(boxes.begin(), boxes.end());
    m_boxOfLarger.clear();
    m_bucketCount = 0;
    if (boxes.size() <= kTooFewForBuckets)
        return;
    chooseGrid();
    fileBoxes();
    sortByBucket();
    if (m_boxOfLarger.empty())
        return;

    std::vector<Box> large;
    large.reserve(m_boxOfLarger.size());
    for (const int index : m_boxOfLarger)
        large.push_back(m_boxes[index]);
    if (!m_larger)
        m_larger = std::make_unique<BroadPhase>();
    m_larger->update(large);
}

void BroadPhase::chooseGrid()
{
    // With buckets of twice the median size, about half of the boxes or more stay in this grid.
    std::array<double, 31> extents{};
    for (std::size_t sample = 0; sample < extents.size(); ++sample) {
        const Box& box = m_boxes[sample * m_boxes.size() / extents.size()];
        extents[sample] = std::max(box.w, box.h);
    }
    const std::size_t median = extents.size() / 2;
    partitionAt(extents, median);
    m_stepsPerPixel = kStepsPerBucket / std::max(2 * extents[median], 1.0);

    // Sketches repeat every 8 buckets. An odd stride that is halfway between two repeats keeps the places that share a
    // bucket from looking like neighbours.
    m_bucketCount = std::bit_ceil(static_cast<std::uint32_t>(m_boxes.size()));
    m_rowStride = static_cast<std::uint32_t>(1.1 * std::sqrt(m_bucketCount)) / 8 * 8 + 5;
}

std::int64_t BroadPhase::stepAt(double coordinate) const
{
    return static_cast<std::int64_t>(coordinate * m_stepsPerPixel);
}

std::uint32_t BroadPhase::bucketAt(std::int64_t col, std::int64_t row) const
{
    return (static_cast<std::uint32_t>(row) * m_rowStride + static_cast<std::uint32_t>(col)) & (m_bucketCount - 1);
}

std::uint32_t BroadPhase::bucketBelowLeftOf(std::uint32_t bucket) const
{
    return (bucket + m_rowStride - 1) & (m_bucketCount - 1);
}

/// Large boxes are filed in a spare bucket after the last, where no search looks.
void BroadPhase::fileBoxes()
{
    m_filings.resize(m_boxes.size());
    m_starts.assign(m_bucketCount + 1, 0);
    for (int index = 0; const Box& box : m_boxes) {
        const std::int64_t left = stepAt(box.x);
        const std::int64_t top = stepAt(box.y);
        const std::int64_t right = stepAt(box.right());
        const std::int64_t bottom = stepAt(box.bottom());
        std::uint32_t bucket = bucketAt(left >> kStepBits, top >> kStepBits);
        if (std::max(right - left, bottom - top) > kStepsPerBucket) [[unlikely]] {
            bucket = m_bucketCount;
            m_boxOfLarger.push_back(int{index});
        }
        ++m_starts[bucket];
        m_filings[index++] = {bucket, sketchOf(left, top, right, bottom)};
    }
}

void BroadPhase::sortByBucket()
{
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
    m_boxOfEntry.resize(m_boxes.size());
    m_bucketOfEntry.resize(m_boxes.size());
    m_sketchOfEntry.resize(m_boxes.size() + kLanes);
    for (int index = 0; const Filing filing : m_filings)
        m_boxOfEntry[--m_starts[filing.bucket]] = index++;
    // Scattered reads cost less than scattered writes.
    for (std::size_t entry = 0; entry < m_boxes.size(); ++entry) {
        const Filing filing = m_filings[m_boxOfEntry[entry]];
        m_bucketOfEntry[entry] = filing.bucket;
        m_sketchOfEntry[entry] = filing.sketch;
    }
}

template <typename Visit>
void BroadPhase::forEachStretch(std::uint32_t firstBucket, std::uint32_t count, Visit visit) const
{
    const std::uint32_t end = firstBucket + count;
    visit(m_starts[firstBucket], m_starts[std::min(end, m_bucketCount)]);
    if (end > m_bucketCount) [[unlikely]]
        visit(0, m_starts[end - m_bucketCount]);
}

void BroadPhase::collect(const Box& area, std::vector<int>& indices) const
{
    // A box reaches at most one bucket past its own.
    const std::int64_t firstCol = (stepAt(area.x) >> kStepBits) - 1;
    const std::int64_t firstRow = (stepAt(area.y) >> kStepBits) - 1;
    const std::int64_t cols = (stepAt(area.right()) >> kStepBits) - firstCol + 1;
    const std::int64_t rows = (stepAt(area.bottom()) >> kStepBits) - firstRow + 1;
    if (area.empty() || static_cast<double>(cols) * static_cast<double>(rows) >= m_bucketCount) {
        for (int index = 0; index < std::ssize(m_boxes); ++index) {
            if (overlaps(m_boxes[index], area))
                indices.push_back(index);
        }
        return;
    }

    for (std::int64_t row = firstRow; row < firstRow + rows; ++row) {
        forEachStretch(bucketAt(firstCol, row), static_cast<std::uint32_t>(cols), [&](int first, int end) {
            for (const int index : std::span(m_boxOfEntry).subspan(first, end - first)) {
                // The rows of a wide area share buckets, and a box counts only in its own row.
                if (overlaps(m_boxes[index], area) && stepAt(m_boxes[index].y) >> kStepBits == row)
                    indices.push_back(index);
            }
        });
    }
    if (m_boxOfLarger.empty())
        return;
    const std::size_t firstLarge = indices.size();
    m_larger->collect(area, indices);
    for (int& index : std::span(indices).subspan(firstLarge))
        index = m_boxOfLarger[index];
}

std::optional<std::vector<BroadPhase::Pair>> BroadPhase::pairsUpTo(std::size_t most) const
{
    std::vector<Pair> found;
    addPairs(found, most);
    return found.size() > most ? std::nullopt : std::optional(std::move(found));
}

void BroadPhase::addPairs(std::vector<Pair>& found, std::size_t most) const
{
    if (m_bucketCount > 0) {
        addPairsInGrid(found, most);
        return addPairsWithLarger(found, most);
    }
    for (int a = 0; a < std::ssize(m_boxes); ++a) {
        for (int b = a + 1; b < std::ssize(m_boxes); ++b) {
            if (overlaps(m_boxes[a], m_boxes[b]))
                found.emplace_back(a, b);
        }
    }
}

/// Each entry meets those after it in its own bucket and the next, and those in the three buckets below.
///
/// Whether two neighbours overlap is a toss of a coin, which a branch would guess wrongly. So entries go in batches
/// through passes that hardly branch: compare sketches, list the suspects, and try those exactly.
void BroadPhase::addPairsInGrid(std::vector<Pair>& found, std::size_t most) const
{
    constexpr int kBatch = 32;
    constexpr std::size_t kEnoughSuspects = 512;
    std::vector<Pair> suspects;
    suspects.reserve(2 * kEnoughSuspects);
    const int entries = m_starts[m_bucketCount];
    for (int batch = 0; batch < entries && found.size() <= most; batch += kBatch) {
        std::array<LaneGroup, std::size_t{2} * kBatch> groups; // two for each entry
        std::uint64_t suspicious = 0;                          // a bit for each of them
        for (int entry = batch; entry < std::min(batch + kBatch, entries); ++entry) {
            const std::uint32_t bucket = m_bucketOfEntry[entry];
            const std::uint32_t below = bucketBelowLeftOf(bucket);
            if (std::max(bucket, below) + 3 > m_bucketCount || m_starts[bucket + 2] - (entry + 1) > kLanes
                || m_starts[below + 3] - m_starts[below] > kLanes) [[unlikely]] {
                addPairsOneByOne(entry, found);
                continue;
            }
            const auto compare = [&](int slot, int first, int end) {
                const unsigned present = (1U << (end - first)) - 1;
                groups[slot] = {first, mayOverlap(m_sketchOfEntry[entry], &m_sketchOfEntry[first]) & present};
                suspicious |= std::uint64_t{groups[slot].suspects != 0} << slot;
            };
            compare(2 * (entry - batch), entry + 1, m_starts[bucket + 2]);
            compare(2 * (entry - batch) + 1, m_starts[below], m_starts[below + 3]);
        }

        forEachBit(suspicious, [&](int slot) {
            forEachBit(groups[slot].suspects, [&](int lane) {
                suspects.push_back(inOrder(m_boxOfEntry[batch + slot / 2], m_boxOfEntry[groups[slot].first + lane]));
            });
        });
        if (suspects.size() >= kEnoughSuspects || batch + kBatch >= entries)
            moveOverlapping(m_boxes, suspects, found);
    }
}

/// For an entry in a crowd, or where the table wraps.
void BroadPhase::addPairsOneByOne(int entry, std::vector<Pair>& found) const
{
    const int box = m_boxOfEntry[entry];
    const auto compare = [&](int first, int end) {
        for (const int other : std::span(m_boxOfEntry).subspan(first, end - first)) {
            if (overlaps(m_boxes[box], m_boxes[other]))
                found.push_back(inOrder(box, other));
        }
    };
    const std::uint32_t bucket = m_bucketOfEntry[entry];
    compare(entry + 1, m_starts[bucket + 1]);
    forEachStretch((bucket + 1) & (m_bucketCount - 1), 1, compare);
    forEachStretch(bucketBelowLeftOf(bucket), 3, compare);
}

void BroadPhase::addPairsWithLarger(std::vector<Pair>& found, std::size_t most) const
{
    if (m_boxOfLarger.empty())
        return;
    const std::size_t firstLarge = found.size();
    m_larger->addPairs(found, most);
    for (Pair& pair : std::span(found).subspan(firstLarge))
        pair = {m_boxOfLarger[pair.first], m_boxOfLarger[pair.second]};
    std::vector<int> large;
    for (const int small : std::span(m_boxOfEntry).first(m_starts[m_bucketCount])) {
        if (found.size() > most)
            return;
        large.clear();
        m_larger->collect(m_boxes[small], large);
        for (const int index : large)
            found.push_back(inOrder(small, m_boxOfLarger[index]));
    }
}

} // namespace tilestep
