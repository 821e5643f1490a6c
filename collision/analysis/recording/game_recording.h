#pragma once

#include <tilestep/sim/frame_source.h>
#include <tilestep/sim/replay.h>

namespace tilestep {

/// What a game wrote down as it ran: where its entities were in each frame.
struct GameRecording {
    /// One entity in one frame.
    struct Pose {
        int frame = 0;
        Vec2 position;
        std::optional<Vec2> velocity;
        std::optional<Vec2> delta; ///< what it asked of the game's collision code on the way here
        std::optional<Vec2> from;  ///< where that move began, if something else moved it first
        Contacts contacts;
        bool teleported = false; ///< it was put here, and did not travel
        bool alive = true;
    };

    struct Track {
        std::string name;
        std::optional<Vec2> size; ///< absent for the size that the level gives
        std::vector<Pose> poses;  ///< by frame, and never empty

        /// Null if that frame leaves the entity out.
        [[nodiscard]] const Pose* poseAt(int frame) const;

        /// The last position up to `frame`, or failing that the first.
        [[nodiscard]] Vec2 positionAt(int frame) const;
    };

    double fps = 60;
    std::vector<Track> tracks;
    InputTrack inputs; ///< one for each frame after the first, and blank unless `hasInputs`
    bool hasInputs = false;
    std::vector<std::string> warnings; ///< about the file that it came from

    [[nodiscard]] const Track* track(std::string_view name) const;

    /// Playing it back steps every entity in every frame. Past `mostSteps` of those, this leaves out the shortest-lived
    /// of the entities that `level` lacks, which can affect no other, and adds a warning.
    void thinOut(const Level& level, std::int64_t mostSteps = 20'000'000);

    /// Its frame rate, inputs and first frame.
    [[nodiscard]] Replay replay() const;

    /// A level with the recorded sizes, and with the recorded entities that it lacks. Those must have a size.
    [[nodiscard]] Result<Level> appliedTo(const Level& original) const;
};

/// Plays a recording back: the recorded entities go as they did in the game, whatever the input. Nothing is deadly,
/// because the recording shows what came of a death. Run it from `recording().replay()`.
class RecordingSource final : public FrameSource {
public:
    RecordingSource(GameRecording recording, Rules rules);

    [[nodiscard]] const GameRecording& recording() const { return *m_recording; }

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
    std::shared_ptr<const GameRecording> m_recording;
};

} // namespace tilestep
