#pragma once

#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/keep_going.h>
#include <tilestep/sim/run.h>

namespace tilestep {

/// One frame of a run, with what happened to a traced entity on the way into it.
struct FrameSnapshot {
    State state;
    FrameReport report;            ///< with an `entity`, it has only deaths and crushes of the others
    std::vector<Finding> findings; ///< of the traced entity; of() leaves them out, since some need the frames before
    EntityState before;            ///< the traced entity, a frame earlier

    /// The entity to trace, as the simulation that is given to advance() has it. In a project, the trace has it as the
    /// frame's room does, and is absent while the player is in another.
    std::optional<int> entity;

    /// The end of the frame as it was played. It differs from `state` if a player was then put back after a death, or
    /// left the room of the report.
    [[nodiscard]] const State& played() const
    {
        return report.beforeRespawn ? *report.beforeRespawn : report.departure ? *report.departure : state;
    }

    /// `state`, as if nothing had led to it.
    [[nodiscard]] static FrameSnapshot at(const Simulation& simulation, State state, std::optional<int> entity);
    [[nodiscard]] static FrameSnapshot of(const Run& run, int frame, std::optional<int> entity);

    /// Becomes the next frame. A `detector` must be of the same simulation, and fills in the findings.
    void advance(const Simulation& simulation, const Input& input, Detector* detector = nullptr);

    /// The traced entity's stages, across all of its moves.
    [[nodiscard]] std::vector<const Stage*> stages() const;

private:
    void beginTrace(const Simulation& simulation);
};

/// Calls `visit` with each frame from `first` on, with `entity` traced, until it returns false or the run ends.
void forEachSnapshot(const Run& run, int first, int entity, const std::function<bool(const FrameSnapshot&)>& visit);

/// The cells that the traced entity overlaps, or that stopped it or held it up in this frame.
[[nodiscard]] std::set<Cell> touchedCells(const Simulation& simulation, const FrameSnapshot& snapshot);

/// Whether an entity overlaps solid area, judged by the shapes that its resolver knows.
[[nodiscard]] bool isInsideSolid(const Simulation& anyRoom, const State& state, int entity);

/// A run of consecutive frames, both ends included.
struct FrameSpan {
    int first = 0;
    int last = 0;

    friend bool operator==(FrameSpan, FrameSpan) = default;
};

/// The frames in which `entity` touched `cell`. Stopping it leaves the list unfinished.
[[nodiscard]] std::vector<FrameSpan> framesTouching(const Run& run, int entity, Cell cell,
                                                    const KeepGoing& keepGoing = always, int room = 0);

/// A condition on the traced entity at which a run should pause.
struct Breakpoint {
    enum class Kind : std::uint8_t {
        ContactBegins,
        ContactEnds,
        TouchesCell,
        TouchesId,
        Hit,
        EndsInsideSolid,
        Finding
    };

    Kind kind = Kind::ContactBegins;
    Contacts sides = Contacts::all();
    Cell cell;
    TileId id = 1;
    bool enabled = true;
    int room = 0; ///< that holds `cell`

    /// Whether the condition holds `now` and did not `before`, one frame earlier.
    [[nodiscard]] bool triggers(const Simulation& simulation, const FrameSnapshot& before,
                                const FrameSnapshot& now) const;

    /// "touches column 3, row 4"
    [[nodiscard]] std::string text() const;
};

} // namespace tilestep
