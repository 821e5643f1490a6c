#pragma once

#include <tilestep/analysis/recording/game_simulation.h>
#include <tilestep/sim/frame_source.h>
#include <tilestep/sim/replay.h>

namespace tilestep {

/// What a game wrote down as it ran.
struct GameRecording {
    /// One of its entities, over all the frames.
    struct Track {
        std::shared_ptr<const GameFrame::Pose> first;
        int frames = 0; ///< that list it
        bool hasDeltas = false;
    };

    double fps = 60;
    std::vector<GameFramePtr> frames; ///< never empty once it has been read
    std::vector<Track> tracks;
    std::vector<std::string> actions; ///< the rules' own, and then the other keys that the game names
    InputTrack inputs;                ///< one for each frame after the first, and blank unless `hasInputs`
    bool hasInputs = false;
    std::vector<std::string> warnings; ///< about the file that it came from, and the game's own notes

    [[nodiscard]] const Track* track(std::string_view name) const;
    [[nodiscard]] GameCast cast() const;

    /// Playing it back steps every track in every frame. Past `mostSteps` of those, this leaves out the shortest-lived
    /// of the entities that `level` lacks, and adds a warning.
    void thinOut(const Level& level, std::int64_t mostSteps = 20'000'000);

    /// Its frame rate, inputs and first frame.
    [[nodiscard]] Replay replay() const;
};

/// Plays a recording back: the recorded entities go as they did in the game, whatever the input. Nothing is deadly,
/// because the recording shows what came of a death.
class RecordingSource final : public FrameSource {
public:
    RecordingSource(GameRecording recording, Rules rules);

    /// As it is now. Any thread may ask.
    [[nodiscard]] std::shared_ptr<const GameRecording> recording() const;

    /// Takes a recording that has the same frames and more. The simulations that it has given out can then play those.
    void lengthen(GameRecording longer);

    /// The frame rate is the recording's.
    [[nodiscard]] Result<Simulation> load(const Level& level, const Options& /*options*/) override
    {
        return replayOn(level);
    }

    /// With a `resolver`, that works out the recorded moves of `entity` anew.
    [[nodiscard]] Result<Simulation> replayOn(const Level& level, const Resolver* resolver = nullptr,
                                              int entity = 0) const;

    /// The first recorded entity that input drives or, failing that, the first that has a resolver to judge.
    [[nodiscard]] std::optional<int> mainEntity(const Simulation& loaded) const override;

    [[nodiscard]] bool takesInput() const override { return false; }

private:
    class Frames;

    std::shared_ptr<Frames> m_frames;
};

} // namespace tilestep
