#include "overlaps.h"

#include "locator.h"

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
    std::ranges::sort(*pairs);
    return pairs;
}

Result<> checkOverlapsWithSolids(const Simulation& simulation, const State& state)
{
    const Locator solids(simulation, state, [](const Simulation::Actor& actor) { return actor.solid; });
    std::vector<int> near;
    std::size_t count = 0;
    for (int entity = 0; entity < std::ssize(state.entities); ++entity) {
        if (!state.entities[entity].alive || !simulation.actors()[entity].usesResolver())
            continue;
        solids.findNear(simulation.boxOf(state, entity), near);
        const auto isCountedHere = [&](int other) {
            return other > entity || !simulation.actors()[entity].solid || !simulation.actors()[other].usesResolver();
        };
        count += std::ranges::count_if(near, isCountedHere);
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
