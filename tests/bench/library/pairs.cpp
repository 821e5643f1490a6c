#include "bench.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/broad_phase.h>

#include <chipmunk/chipmunk.h>

#include <random>

namespace tilestep::bench {
namespace {

/// Chipmunk's spatial hash over boxes that move in place.
class SpatialHash {
public:
    explicit SpatialHash(std::vector<Box>& boxes, double cellSize, int cells)
        : m_boxes(boxes), m_index(cpSpaceHashNew(cellSize, cells, boundsOf, nullptr), cpSpatialIndexFree)
    {
        for (Box& box : boxes)
            cpSpatialIndexInsert(m_index.get(), &box, &box - boxes.data());
    }

    const std::vector<BroadPhase::Pair>& pairs()
    {
        m_pairs.clear();
        cpSpatialIndexReindexQuery(m_index.get(), consider, this);
        return m_pairs;
    }

private:
    static cpBB boundsOf(void* object)
    {
        const Box& box = *static_cast<const Box*>(object);
        return {box.x, box.y, box.right(), box.bottom()};
    }

    static cpCollisionID consider(void* first, void* second, cpCollisionID id, void* self)
    {
        auto& hash = *static_cast<SpatialHash*>(self);
        const auto* a = static_cast<const Box*>(std::min(first, second));
        const auto* b = static_cast<const Box*>(std::max(first, second));
        if (overlaps(*a, *b))
            hash.m_pairs.emplace_back(a - hash.m_boxes.data(), b - hash.m_boxes.data());
        return id;
    }

    const std::vector<Box>& m_boxes;
    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> m_index;
    std::vector<BroadPhase::Pair> m_pairs;
};

std::vector<BroadPhase::Pair> sorted(std::vector<BroadPhase::Pair> pairs)
{
    std::ranges::sort(pairs);
    return pairs;
}

/// Boxes of 12 by 14 drift about a square that has 40 by 40 pixels for each of them.
bool findPairs(int count, double target)
{
    std::mt19937 engine(1);
    const auto upTo = [&](double most) { return std::ldexp(static_cast<double>(engine()), -32) * most; };
    const double side = 40 * std::sqrt(count);
    std::vector<Box> boxes;
    std::vector<Vec2> velocities;
    for (int index = 0; index < count; ++index) {
        boxes.push_back({upTo(side), upTo(side), 12, 14});
        velocities.push_back({upTo(8) - 4, upTo(8) - 4});
    }

    // The peer gets the best of several tunings.
    std::vector<SpatialHash> hashes;
    for (const double cellSize : {16, 32, 64}) {
        for (const int cells : {2 * count, 10 * count})
            hashes.emplace_back(boxes, cellSize, cells);
    }
    const auto overFrames = [&](auto findAll) {
        double best = HUGE_VAL;
        for (int frame = 0; frame < 1'000'000 / count; ++frame) {
            for (int index = 0; index < count; ++index)
                boxes[index] = boxes[index].moved(velocities[index] * (frame % 10 < 5 ? 1 : -1));
            best = std::min(best, milliseconds(findAll));
        }
        return best;
    };
    BroadPhase broadPhase;
    std::vector<BroadPhase::Pair> pairs;
    const auto findOurs = [&] {
        broadPhase.update(boxes);
        pairs = broadPhase.pairs();
    };
    double theirs = HUGE_VAL;
    double ours = HUGE_VAL;
    for (SpatialHash& hash : hashes) {
        theirs = std::min(theirs, overFrames([&] { hash.pairs(); }));
        ours = std::min(ours, overFrames(findOurs));
    }
    report({concat(pairs.size(), " pairs among ", count, " moving boxes"), "ms", ours, "Chipmunk's spatial hash",
            theirs, target});
    return sorted(pairs) == sorted(hashes.front().pairs());
}

const bool kPairs = add("pairs", [] { return findPairs(10'000, 5) && findPairs(100'000, 10); });

} // namespace
} // namespace tilestep::bench
