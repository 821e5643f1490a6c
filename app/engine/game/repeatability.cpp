#include "repeatability.h"

#include <tilestep/analysis/hunt/random_input.h>
#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// What the game says of itself may hold a time or an address, so only places count.
std::string differenceBetween(const GameFrame& one, const GameFrame& other)
{
    const auto [ours, theirs] = std::ranges::mismatch(one.poses, other.poses, [](const auto& a, const auto& b) {
        return a.name == b.name && a.position == b.position && a.alive == b.alive;
    });
    const bool inOurs = ours != one.poses.end();
    const bool inTheirs = theirs != other.poses.end();
    if (inOurs && inTheirs && ours->name == theirs->name && ours->position != theirs->position)
        return concat(ours->name, " is at (", ours->position.x, ", ", ours->position.y, ") in one and at (",
                      theirs->position.x, ", ", theirs->position.y, ") in the other");
    if (inOurs || inTheirs)
        return concat(inOurs ? ours->name : theirs->name, " moves, comes or goes in only one of them");
    const bool mapsDiffer = one.map && other.map && *one.map != *other.map;
    return mapsDiffer || one.tiles != other.tiles ? "the tiles differ" : "";
}

} // namespace

Result<std::vector<GameFrame>> trialRun(GameProcess& process, int actions)
{
    constexpr int kTrialFrames = 300;
    InputTrack inputs;
    for (RandomInput player(1, actions, {}); inputs.size() < kTrialFrames;)
        inputs.append(player.next());
    auto first = process.restart(false);
    auto frames = first ? process.play(inputs) : first.error();
    if (frames)
        frames->insert(frames->begin(), std::move(*first));
    return frames;
}

std::string firstDifference(std::span<const GameFrame> one, std::span<const GameFrame> other, int number)
{
    const std::size_t both = std::min(one.size(), other.size());
    for (std::size_t index = 0; index < both; ++index) {
        if (const std::string difference = differenceBetween(one[index], other[index]); !difference.empty())
            return concat("in frame ", number + index, ", ", difference);
    }
    return one.size() == other.size() ? "" : concat("only one of them ends in frame ", number + both - 1);
}

std::string noteOn(Repeatability repeatability, const std::string& difference)
{
    if (repeatability == Repeatability::OnlyWhenFresh)
        return concat("The game does not repeat itself after a restart. Of two runs with the same keys, ", difference,
                      ". Something outlives the restart, such as a global variable or a timer. Each rewind will start "
                      "a new process, which is slower.");
    return concat("The game differs from itself. Of two runs with the same keys, ", difference,
                  ". The usual causes are random numbers that are seeded anew, the real clock, threads, and the order "
                  "of a set. Each run is still judged truly, but a replay may not show its finding again.");
}

} // namespace tilestep
