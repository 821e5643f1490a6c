#include "reach.h"

#include "hops.h"
#include "way_search.h"

namespace tilestep {
namespace {

/// Returns whether `way` gets there when it is run again from the start.
bool adoptWay(ReachResult& result, const Quest& quest, const State& start, const InputTrack& way,
              const std::function<bool()>& goOn)
{
    const InputTrack tidy = withoutNeedlessHops(quest, start, way, goOn);
    if (quest.arrival(start, tidy) != tidy.size())
        return false;
    result.inputs = tidy;
    result.jumps = jumpSlacks(quest, start, tidy, goOn);
    return true;
}

} // namespace

ReachResult reach(const Simulation& simulation, const State& start, int hero, const Target& target,
                  const ReachOptions& options)
{
    const Quest quest{simulation, hero, target};
    ReachResult result;
    const auto goOn = [&] {
        return !options.keepGoing
               || options.keepGoing(static_cast<double>(result.frames) / static_cast<double>(options.frames));
    };

    for (const auto grain : {SearchSpace::Grain::Coarse, SearchSpace::Grain::Exact}) {
        // An exact search keeps a node for almost every frame, so its share is bounded by memory as well.
        const bool exact = grain == SearchSpace::Grain::Exact;
        const std::int64_t share = exact ? 1'500'000 / (std::ssize(start.entities) / 3 + 1) : options.frames;
        const std::int64_t budget = std::min(options.frames, result.frames + share);

        std::optional<Territory> territory;
        if (options.survey && !exact)
            territory.emplace(quest);
        const SearchSpace space(quest, grain);
        WaySearch search(quest, space, start, territory ? &*territory : nullptr);
        while (!search.isExhausted() && (territory || !search.hasFoundWay()) && result.frames < budget && goOn())
            result.frames += search.expand();

        if (territory)
            result.visited = territory->visited();
        if (territory && search.isExhausted()) {
            result.surveyed = true;
            result.missed = territory->missed();
            result.traps = territory->traps();
        }
        if (search.hasFoundWay() && adoptWay(result, quest, start, search.way(), goOn))
            result.outcome = ReachResult::Outcome::Reached;
        if (search.hasFoundWay() || !search.isExhausted())
            break;
        if (space.isComplete())
            result.outcome = ReachResult::Outcome::Unreachable;
    }
    return result;
}

} // namespace tilestep
