#pragma once

#include <tilestep/analysis/recording/game_frame.h>

// A game's frames, handed out as a Simulation, so that rewinding, Why, the detectors and the searches work on them.

namespace tilestep {

/// Supplies the frames of a game. Any number of threads may ask at once.
class GameFrames {
public:
    virtual ~GameFrames() = default;

    [[nodiscard]] virtual GameFramePtr first() const = 0;

    /// What `input` makes of `frame`, which this object gave out and which is number `number` of its run. If it is
    /// null, nothing moves. It may throw.
    [[nodiscard]] virtual GameFramePtr after(const GameFramePtr& frame, int number, const Input& input) const = 0;

    /// As Simulation::expect().
    virtual void expect(const GameFramePtr& /*frame*/, int /*number*/, std::span<const Input> /*inputs*/) const {}
};

/// An entity that a game moves, as it first appears.
using GameCast = std::vector<std::shared_ptr<const GameFrame::Pose>>;

/// A level with the sizes of the cast, and with those of it that it lacks. Those must have a size.
[[nodiscard]] Result<Level> levelWithCast(const Level& original, const GameCast& cast);

/// Plays a running game. The first entity of its first frame is the one player, and only that is judged. The level's
/// entities that the game does not name stand still. The frame rate is the game's.
[[nodiscard]] Result<Simulation> simulationOfGame(const Level& level, const Rules& rules,
                                                  std::shared_ptr<const GameFrames> frames);

struct RecordedRun {
    std::shared_ptr<const GameFrames> frames;
    GameCast cast;
    double fps = 60;

    /// If it is set, this works out the recorded moves of `entity` anew.
    const Resolver* resolver = nullptr;
    int entity = 0;
};

/// Plays a recording. The level's entities that are not in the cast move as they would.
[[nodiscard]] Result<Simulation> simulationOfRecording(const Level& level, const Rules& rules, const RecordedRun& run);

} // namespace tilestep
