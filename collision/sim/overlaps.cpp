#include "overlaps.h"

#include <tilestep/geometry/sorting.h>
#include <tilestep/geometry/text.h>

namespace tilestep {

std::optional<std::vector<BroadPhase::Pair>> overlappingPairs(std::span<const Box> boxes,
                                                              const std::function<bool(int)>& moves)
{
    constexpr std::size_t kUsualPairsForABox = 64;
    const BroadPhase index(boxes);
    auto pairs = index.pairsUpTo(std::min(kUsualPairsForABox * boxes.size(), limits::kOverlaps));
    if (pairs) {
        std::erase_if(*pairs, [&](const BroadPhase::Pair& pair) { return !moves(pair.first) && !moves(pair.second); });
    } else {
        // The pile may be of boxes that do not move, which a search from those that do never pairs up.
        pairs.emplace();
        std::vector<int> near;
        for (int box = 0; box < std::ssize(boxes); ++box) {
            near.clear();
            if (moves(box))
                index.collect(boxes[box], near);
            for (const int other : near) {
                if (other > box || !moves(other))
                    pairs->emplace_back(std::min(box, other), std::max(box, other));
            }
            if (pairs->size() > limits::kOverlaps)
                return std::nullopt;
        }
    }
    sortBy(*pairs);
    return pairs;
}

Result<> checkOverlapsWithSolids(const Simulation& simulation, const State& state)
{
    const auto& actors = simulation.actors();
    std::vector<int> solids;
    std::vector<Box> boxes;
    for (int entity = 0; entity < std::ssize(actors); ++entity) {
        if (actors[entity].solid && state.entities[entity].isInPlay()) {
            solids.push_back(entity);
            boxes.push_back(simulation.boxOf(state, entity));
        }
    }
    const BroadPhase index(boxes);
    std::vector<int> near;
    std::size_t count = 0;
    for (int entity = 0; entity < std::ssize(actors); ++entity) {
        if (!state.entities[entity].isInPlay() || !actors[entity].usesResolver())
            continue;
        near.clear();
        index.collect(simulation.boxOf(state, entity), near);
        // Two solid movers find each other, and are one pair.
        count += std::ranges::count_if(near, [&](int solid) {
            return solids[solid] > entity || !actors[entity].solid || !actors[solids[solid]].usesResolver();
        });
        if (count > limits::kOverlaps)
            return tooManyOverlapsIn(state.frame);
    }
    return {};
}

Error tooManyOverlapsIn(int frame)
{
    return {.place = concat("frame ", frame),
            .cause = concat("past the limit of ", limits::kOverlaps, " pairs of overlapping entities")};
}

} // namespace tilestep
