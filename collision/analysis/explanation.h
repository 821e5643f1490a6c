#pragma once

#include <tilestep/sim/simulation.h>

namespace tilestep {

/// One line of the answer to "why did it end there?", with the lines that support it.
struct Reason {
    enum class Tone : std::uint8_t { Plain, Contact, Miss };

    std::string text;
    Tone tone = Tone::Plain;
    std::optional<int> stage; ///< its place among all the stages of the frame, counted from 0
    std::vector<Box> areas;   ///< what to light up
    std::optional<Vec2> point;
    std::vector<Reason> details;
    std::vector<Segment> edges; ///< of collision shapes: to light up as well
};

/// Explains a traced entity's frame: its controller's decisions, each move stage by stage, the entities that it met,
/// and its events.
[[nodiscard]] std::vector<Reason> explain(const Simulation& anyRoom, const FrameReport& report);

/// The few sentences that matter most about a traced entity's moves.
[[nodiscard]] std::string summarise(const Simulation& simulation, const EntityTrace& trace);

/// "hero was crushed by lift."
[[nodiscard]] std::string tell(const Simulation& simulation, const Event& event);

/// "takes 1 key and goes"
[[nodiscard]] std::string effectsOf(const TouchRule& rule);

/// "hero touched door, which takes 1 key and goes."
[[nodiscard]] std::string tellReaction(const Simulation& simulation, const Reaction& reaction);

} // namespace tilestep
