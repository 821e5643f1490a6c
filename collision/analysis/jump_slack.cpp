#include "reach.h"

#include <deque>

namespace tilestep {
namespace {

/// Where the hero next lands when `inputs` are played from `state` and the last is then held. Absent if it dies first.
std::optional<Vec2> landing(const Simulation& simulation, State state, int hero, const InputTrack& inputs, int takeOff)
{
    constexpr int kLongestFlight = 600;
    FrameReport report;
    for (int frame = 0; frame < takeOff + kLongestFlight; ++frame) {
        simulation.step(state, inputs.at(std::min(frame, inputs.size() - 1)), &report);
        if (isFatal(report, hero))
            break;
        if (frame >= takeOff && state.entities[hero].contacts.has(Side::Down))
            return state.entities[hero].position;
    }
    return std::nullopt;
}

} // namespace

std::vector<JumpSlack> jumpSlacks(const Simulation& simulation, const State& start, int hero, const InputTrack& inputs)
{
    constexpr int kMostSlack = 30;
    std::vector<JumpSlack> jumps;
    std::deque<State> recent{start}; // the states before this frame, the latest first
    for (int frame = 0; frame < inputs.size(); ++frame) {
        State next = recent.front();
        simulation.step(next, inputs.at(frame));
        const bool takesOff = inputs.at(frame).has(Action::Jump) && recent.front().entities[hero].velocity.y >= 0
                              && next.entities[hero].velocity.y < 0 && simulation.actors()[hero].type->rides;
        const InputTrack flight = inputs.slice(frame, inputs.size());
        if (const auto intended = takesOff ? landing(simulation, recent.front(), hero, flight, 0) : std::nullopt) {
            const Vec2 origin = recent.front().entities[hero].position;
            const auto works = [&](int shift) {
                InputTrack shifted;
                Input runUp = inputs.at(frame);
                runUp.set(Action::Jump, false);
                shifted.append(runUp, shift);
                // The keys of the take-off are held throughout, as a player would hold them.
                shifted.append(inputs.at(frame));
                const auto end = landing(simulation, recent[std::max(-shift, 0)], hero, shifted, std::max(shift, 0));
                return end && std::abs(end->y - intended->y) < 1 && (end->x - origin.x) * (intended->x - origin.x) >= 0
                       && std::abs(end->x - intended->x) <= std::abs(end->x - origin.x);
            };
            JumpSlack slack{.frame = frame + 1};
            while (slack.earlier + 1 < std::ssize(recent) && works(-slack.earlier - 1))
                ++slack.earlier;
            while (slack.later < kMostSlack && works(slack.later + 1))
                ++slack.later;
            jumps.push_back(slack);
        }
        recent.push_front(std::move(next));
        recent.resize(std::min<std::size_t>(recent.size(), kMostSlack + 1));
    }
    return jumps;
}

} // namespace tilestep
