#pragma once

#include "keep_going.h"

#include <tilestep/sim/simulation.h>

#include <variant>

namespace tilestep {

/// An entity to touch, by its index, or a cell to overlap.
using Target = std::variant<int, Cell>;

/// A game is so much slower that this suits it better than ReachOptions' default.
inline constexpr std::int64_t kFramesToReachInAGame = 500'000;

struct ReachOptions {
    std::int64_t frames = 6'000'000; ///< how many the search may simulate, and exploring as many again
    bool explore = false;            ///< afterwards, map all that the hero can reach
    KeepGoing keepGoing;
};

/// One jump on a way, and how much earlier or later it could have been taken.
struct JumpSlack {
    int frame = 0; ///< in which jump is pressed
    int earlier = 0;
    int later = 0;

    [[nodiscard]] int frames() const { return earlier + later; }
};

struct ReachResult {
    enum class Outcome : std::uint8_t {
        Reached,
        Unreachable, ///< every state that any player's keys can lead to has been tried, after deaths too
        NotFound,    ///< similar states were merged, or the frames ran out
    };
    static constexpr std::array<std::string_view, 3> kOutcomeNames{"reached", "unreachable", "not_found"};

    Outcome outcome = Outcome::NotFound;
    InputTrack inputs; ///< the way there, which has been run again from the start to prove it
    std::vector<JumpSlack> jumps;
    std::int64_t frames = 0;

    // What exploring adds. The last two are filled only if it ran to its end.
    Grid visited;            ///< 1 for each cell that the hero was in
    bool explored = false;   ///< it ran to its end
    std::vector<int> missed; ///< harmless fixtures, such as pickups, that the hero never touched
    std::vector<Cell> traps; ///< places to stand from which it can neither go on, go back nor die
};

/// Searches the real controller of `hero` for a way to `target` without dying. `start` becomes frame 0.
[[nodiscard]] ReachResult reach(const Simulation& simulation, State start, int hero, const Target& target,
                                const ReachOptions& options = {});

} // namespace tilestep
