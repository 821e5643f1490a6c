#pragma once

#include <tilestep/sim/rules.h>
#include <tilestep/world/level.h>

// The query protocol from the asking side: what an outside engine is sent, and what it may answer.

namespace tilestep {

/// Asks an engine to take on `level`, less its art, and names the entity that it will move.
[[nodiscard]] std::string loadRequest(Level level, const std::string& entity);

/// `resolver` and `options` are the entity's own, so that `tilestep query` answers as that resolver would.
[[nodiscard]] std::string moveRequest(const Resolver& resolver, Object options, const Move& move, bool traced);

/// One frame, for an engine that owns the movement.
struct EngineStep {
    Input input;
    double dt = 0;
    Box box;
    std::vector<Box> obstacles;
    std::string state = "null"; ///< JSON, as the engine last gave it
};

[[nodiscard]] std::string stepRequest(const EngineStep& step, std::span<const std::string> actions, bool traced);

/// What an engine says of itself when it has loaded a map.
struct EngineTraits {
    bool steps = false;
    std::optional<bool> knowsShapes;
    std::optional<double> tolerance;
};

[[nodiscard]] Result<EngineTraits> readLoadAnswer(std::string line);

/// The answer to `move` or `step`.
struct EngineAnswer {
    Resolution resolution;
    Vec2 delta;        ///< of a step
    std::string state; ///< of a step, as JSON with its keys in order
    Trace trace;

    /// Whether two answers agree, their traces aside.
    [[nodiscard]] bool agreesWith(const EngineAnswer& other) const
    {
        return resolution == other.resolution && delta == other.delta && state == other.state;
    }
};

/// `from` is the box that was asked about.
[[nodiscard]] Result<EngineAnswer> readEngineAnswer(std::string line, const Box& from, bool isStep);

} // namespace tilestep
