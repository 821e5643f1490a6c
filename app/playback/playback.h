#pragma once

#include "playback/frame_clock.h"
#include "playback/takes.h"

namespace tilestep {

/// All that pauses a run.
struct BreakConditions {
    std::vector<Breakpoint> breakpoints;
    bool ruleFires = false; ///< one of the followed entity, or at its touch
};

/// A condition, and the frame in which it triggered.
struct Break {
    int frame = 0;
    std::string condition;
};

/// The play head on the current take, and the clock that moves it.
class Playback : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t {
        Paused,
        Live, ///< recording the held keys
        Forward,
        Backward,
    };

    static constexpr std::array kSpeeds{1.0 / 16, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1.0, 2.0, 4.0, 8.0};

    explicit Playback(const Document& document);

    [[nodiscard]] Takes& takes() { return m_takes; }
    [[nodiscard]] const Takes& takes() const { return m_takes; }
    [[nodiscard]] const Recording& recording() const { return m_takes.recording(); }

    [[nodiscard]] Mode mode() const { return m_mode; }
    [[nodiscard]] int frame() const { return snapshot().state.frame; }
    [[nodiscard]] int lastFrame() const
    {
        return m_takes.isRerunning() ? recording().lastFrame() : m_takes.replay().inputs.size();
    }

    /// On an engine, or after a long seek, this follows a command a little later, with moved().
    [[nodiscard]] const FrameSnapshot& snapshot() const { return m_takes.runner().snapshot(); }

    /// The simulation whose entities and places snapshot()'s report and played() are about.
    [[nodiscard]] Simulation playedRoom() const { return recording().simulation().in(snapshot().played()); }

    /// The stage of this frame at which the play head stands, if it is inside the frame.
    [[nodiscard]] std::optional<int> stage() const { return m_stage; }
    void setStage(std::optional<int> stage);

    /// Starts a new take, with the entities at `start` or where the level puts them.
    void play(PartialStates start = {});

    /// Plays what is recorded, Forward or Backward.
    void watch(Mode direction);
    void pause() { setMode(Mode::Paused); }

    /// Pauses, or goes on as before the pause. Going on live from an earlier frame branches off a new take.
    void togglePause();

    [[nodiscard]] double speed() const { return m_speed; }
    void setSpeed(double speed);

    /// The keys that are down, which are the input of every frame that is recorded.
    void setHeld(const Input& input);

    void seek(int frame);

    /// Forward, held keys count as the input, and past the end of the take frames are added.
    void step(int frames);

    /// To the next (+1) or previous (-1) stage, into the neighbouring frame if need be.
    void stepStage(int direction);
    void stepToContactChange(int direction);

    /// To the next or previous death, hit, crossing of a boundary, touch of something that has rules, or new room.
    void stepToEvent(int direction);
    void stepToBookmark(int direction);

    /// Watching wraps around within these frames.
    [[nodiscard]] std::optional<FrameSpan> loop() const { return m_loop; }
    void setLoop(std::optional<FrameSpan> loop);

    [[nodiscard]] const std::vector<Breakpoint>& breakpoints() const { return m_breaks.breakpoints; }
    void setBreakpoints(std::vector<Breakpoint> breakpoints);
    [[nodiscard]] bool breaksOnRules() const { return m_breaks.ruleFires; }
    void setBreaksOnRules(bool breaks);

    /// Searches the rest of the take for a breakpoint, in the background, and goes there.
    void runToBreakpoint();

    /// Makes `replay` a take and shows its first frame.
    void open(Replay replay, const QString& name, std::shared_ptr<FrameSource> source = {});

    /// As those of Takes, and then the first frame is shown.
    void restore(std::vector<Take> takes);
    void removeTake();

    /// If the take is a test, a notice says how it came out, as soon as it has been run.
    void giveVerdict();

signals:
    /// The snapshot or the stage is different.
    void moved();

    /// The mode, the speed or the loop is different.
    void modeChanged();
    void breakpointsChanged();
    void notice(const QString& text);

private:
    [[nodiscard]] Runner& runner() { return m_takes.runner(); }
    [[nodiscard]] int wantedFrame() const { return m_takes.runner().wantedFrame(); }

    void setMode(Mode mode);
    void rewind();
    void playDueFrames();
    void advanceOneFrame();
    bool record();
    void show(int frame);
    void enterFrame(int direction);

    /// Goes to the next break after `from`, if a search in the background finds one.
    void searchOn(int from, const BreakConditions& conditions,
                  const std::function<void(const std::optional<Break>&)>& report);

    void onMoved(const FrameSnapshot* previous);
    void onEdited(bool affectsPlay, bool continuing);

    const Document& m_document;
    Takes m_takes;
    int m_entering = 0; ///< the direction in which stepStage() is waiting to enter the wanted frame
    std::optional<int> m_stage;
    Mode m_mode = Mode::Paused;
    Mode m_resumeMode = Mode::Live;
    bool m_gestureHasRun = false; ///< the gesture under way has changed the run since the mode last changed
    bool m_owesVerdict = false;   ///< giveVerdict() is waiting for a re-run
    double m_speed = 1;
    Input m_held;
    std::uint32_t m_tapped = 0; ///< keys pressed since the last frame, so that a short tap is never lost
    std::optional<FrameSpan> m_loop;
    BreakConditions m_breaks;
    Job<std::optional<Break>> m_search;
    FrameClock m_clock;
};

} // namespace tilestep
