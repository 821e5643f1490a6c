#include "broad_phase.h"

#include <bit>
#include <numeric>

namespace tilestep {

BroadPhase::BroadPhase(std::span<const Box> boxes)
{
    std::vector<Entry> entries(boxes.size());
    for (int index = 0; index < std::ssize(boxes); ++index)
        entries[index] = {boxes[index], index};
    build(std::move(entries));
}

void BroadPhase::build(std::vector<Entry> entries)
{
    constexpr std::size_t kTooFewForBuckets = 32;
    if (entries.size() <= kTooFewForBuckets) {
        m_entries = std::move(entries);
        return;
    }

    // With buckets of twice the median size, at least half of the boxes stay at this level.
    const auto extent = [](const Entry& entry) { return std::max(entry.box.w, entry.box.h); };
    const auto median = entries.begin() + std::ssize(entries) / 2;
    std::ranges::nth_element(entries, median, {}, extent);
    m_bucketSize = std::max(2 * extent(*median), 1.0);
    const auto large =
        std::partition(median, entries.end(), [&](const Entry& entry) { return extent(entry) <= m_bucketSize; });
    if (large != entries.end()) {
        m_larger = std::make_unique<BroadPhase>();
        m_larger->build({large, entries.end()});
        entries.erase(large, entries.end());
    }

    m_bucketsPerSide = std::bit_ceil(static_cast<unsigned>(std::sqrt(static_cast<double>(entries.size()))) + 1);
    const auto bucketOfEntry = [this](const Entry& entry) {
        return bucketOf(floorToInt(entry.box.x / m_bucketSize), floorToInt(entry.box.y / m_bucketSize));
    };
    m_bucketStarts.assign(std::size_t{m_bucketsPerSide} * m_bucketsPerSide + 1, 0);
    for (const Entry& entry : entries)
        ++m_bucketStarts[bucketOfEntry(entry)];
    std::partial_sum(m_bucketStarts.begin(), m_bucketStarts.end(), m_bucketStarts.begin());
    m_entries.resize(entries.size());
    for (const Entry& entry : entries)
        m_entries[--m_bucketStarts[bucketOfEntry(entry)]] = entry;
}

std::size_t BroadPhase::bucketOf(int col, int row) const
{
    const unsigned wrap = m_bucketsPerSide - 1;
    return (static_cast<unsigned>(row) & wrap) * m_bucketsPerSide + (static_cast<unsigned>(col) & wrap);
}

template <typename Visit>
void BroadPhase::forEachOverlapping(const Box& area, Visit visit) const
{
    const auto scan = [&](std::ptrdiff_t begin, std::ptrdiff_t end) {
        for (const Entry& entry : std::span(m_entries).subspan(begin, end - begin)) {
            if (overlaps(entry.box, area))
                visit(entry.index);
        }
    };
    if (m_bucketStarts.empty()) {
        scan(0, std::ssize(m_entries));
        return;
    }

    // A box reaches at most one bucket past its own. Once round the grid covers everything.
    const Pixel first = Pixel::containing(area.position() / m_bucketSize - Vec2{1, 1});
    const Pixel last = Pixel::containing((area.position() + area.size()) / m_bucketSize);
    const int wrap = static_cast<int>(m_bucketsPerSide) - 1;
    for (int row = first.y; row <= std::min(last.y, first.y + wrap); ++row) {
        for (int col = first.x; col <= std::min(last.x, first.x + wrap); ++col)
            scan(m_bucketStarts[bucketOf(col, row)], m_bucketStarts[bucketOf(col, row) + 1]);
    }
}

void BroadPhase::collect(const Box& area, std::vector<int>& indices) const
{
    for (const BroadPhase* level = this; level; level = level->m_larger.get())
        level->forEachOverlapping(area, [&](int index) { indices.push_back(index); });
}

std::vector<BroadPhase::Pair> BroadPhase::pairs() const
{
    std::vector<Pair> found;
    for (const BroadPhase* level = this; level; level = level->m_larger.get()) {
        for (const Entry& entry : level->m_entries) {
            level->forEachOverlapping(entry.box, [&](int other) {
                if (entry.index < other)
                    found.emplace_back(entry.index, other);
            });
            for (const BroadPhase* coarser = level->m_larger.get(); coarser; coarser = coarser->m_larger.get())
                coarser->forEachOverlapping(entry.box,
                                            [&](int other) { found.emplace_back(std::minmax(entry.index, other)); });
        }
    }
    std::ranges::sort(found);
    return found;
}

} // namespace tilestep
