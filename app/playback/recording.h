#pragma once

#include <tilestep/analysis/debug/breakpoint.h>
#include <tilestep/analysis/keep_going.h>
#include <tilestep/sim/replay.h>

namespace tilestep {

/// What the timeline and the trail show of the followed entity in one frame.
struct Sample {
    Vec2 position;
    Vec2 velocity;
    Contacts contacts;
    std::uint8_t events = 0; ///< a bit for each Event::Kind; a hit counts only as it begins
    bool hasFiring = false;  ///< a rule fired, or its timer ran out
    bool hasRefusal = false; ///< a touch began to which no rule applied
    int room = 0;            ///< of a project: that in which the frame was played, and whose pixels `position` is in

    [[nodiscard]] bool has(Event::Kind kind) const { return (events >> static_cast<unsigned>(kind) & 1U) != 0; }
};

/// What rules have given the players, from one frame until it next changes.
struct Holdings {
    int frame = 0;
    Items items;
    std::vector<WorldState::Tuning> tunings;
    std::optional<EntityId> checkpoint;
};

/// `run` with the rest of `inputs` played, which a cancelled re-run leaves out. If stopped, it is unfinished.
[[nodiscard]] Run finished(Run run, const InputTrack& inputs, const KeepGoing& keepGoing);

/// The steps that lead to one snapshot of a recording. It owns all that it reads, so any thread can run it.
struct SeekTask {
    Simulation simulation;
    FrameSnapshot snapshot; ///< where it sets out, and after run() where it has got to
    std::vector<Input> inputs;
    std::optional<Detector> detector; ///< for a frame that has not been judged yet

    /// If stopped, it is of no use.
    void run(const KeepGoing& keepGoing);
};

/// A run, with a sample of one entity for every frame. Only snapshotAt() and catchUp() step the simulation.
class Recording {
public:
    /// In a project, `entity` is one of `simulation`'s room, which need not be that of `start`.
    Recording(Simulation simulation, State start, std::optional<int> entity, bool mayWait = false);

    [[nodiscard]] const Run& run() const { return m_run; }
    [[nodiscard]] const Simulation& simulation() const { return m_run.simulation(); }
    [[nodiscard]] int lastFrame() const { return m_run.lastFrame(); }
    /// As FrameSource::mayWait(), of the source that it came from.
    [[nodiscard]] bool mayWait() const { return m_mayWait; }
    [[nodiscard]] std::optional<int> entity() const { return m_entity; }
    /// Of entity(), which there must be.
    [[nodiscard]] const Simulation::Actor& actor() const { return simulation().actors()[*m_entity]; }

    /// One for each frame. Without an entity they are blank.
    [[nodiscard]] const std::vector<Sample>& samples() const { return m_samples; }
    /// The samples' positions, on the one plane of originOf().
    [[nodiscard]] std::vector<Vec2> path() const;
    [[nodiscard]] Vec2 placeAt(int frame) const;

    /// What the detectors have found wrong with the entity, by frame.
    [[nodiscard]] const std::vector<Finding>& findings() const { return m_findings; }

    /// What the entity's sample of a frame sums up.
    [[nodiscard]] std::vector<Event> eventsAt(int frame) const;
    [[nodiscard]] std::vector<Reaction> reactionsAt(int frame) const;

    /// By frame, from frame 0.
    [[nodiscard]] const std::vector<Holdings>& holdings() const { return m_holdings; }
    [[nodiscard]] const Holdings& holdingsAt(int frame) const;

    [[nodiscard]] FrameSnapshot snapshotAt(int frame) const;

    /// To one of its frames, setting out from another that is `known` if that is nearer than a checkpoint.
    [[nodiscard]] SeekTask taskTo(int frame, const State& known) const;

    /// To the frame after its last.
    [[nodiscard]] SeekTask taskOnward(const Input& input) const;

    /// The snapshot of a task that has been run. A frame after the last is added.
    [[nodiscard]] FrameSnapshot accept(SeekTask task);

    /// Plays the rest of `inputs`, unless `keepGoing` returns false first.
    void catchUp(const InputTrack& inputs, const KeepGoing& keepGoing = always);

    /// Forgets everything after `state`, which is one of its frames.
    void truncate(const State& state);

private:
    struct DatedEvent {
        int frame = 0;
        Event event;
    };

    struct DatedReaction {
        int frame = 0;
        Reaction reaction;
    };

    [[nodiscard]] FrameSnapshot withFindings(FrameSnapshot snapshot) const;
    void note(const FrameSnapshot& snapshot);
    void noteHoldings(const State& state);

    Run m_run;
    std::optional<int> m_entity;
    bool m_mayWait;
    std::optional<Detector> m_detector; ///< of the entity alone
    std::vector<Sample> m_samples;
    std::vector<DatedEvent> m_events;
    std::vector<DatedReaction> m_reactions;
    std::vector<Holdings> m_holdings;
    std::vector<Finding> m_findings;
};

} // namespace tilestep
