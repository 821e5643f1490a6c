#pragma once

#include "document/delay.h"
#include "playback/job.h"
#include "playback/recent_frames.h"
#include "playback/recording.h"

#include <QThreadPool>

namespace tilestep {

/// Turns a take's inputs into a recording, and brings up the frame that is wanted.
///
/// Quick work is done at once. Long work, and every step that asks an outside engine, is done in the background, so no
/// call waits for either. Meanwhile recording() and snapshot() stay as they were, and always belong together.
class Runner : public QObject {
    Q_OBJECT

public:
    explicit Runner(Recording empty);

    [[nodiscard]] const Recording& recording() const { return m_recording; }
    [[nodiscard]] const FrameSnapshot& snapshot() const { return m_snapshot; }

    /// The frame that snapshot() is, or soon will be.
    [[nodiscard]] int wantedFrame() const { return m_wanted; }
    [[nodiscard]] bool isBehind() const { return isRerunning() || m_snapshot.state.frame != m_wanted; }
    void show(int frame);

    /// Plays `inputs` into an empty recording, which then replaces this one at the wanted frame.
    /// If `isSlowToMake`, even making that is left to the background.
    void restart(const std::function<Recording()>& makeEmpty, InputTrack inputs, bool isSlowToMake);

    /// Takes inputs that begin with those that it has, and plays the rest of them. The wanted frame stays.
    void lengthen(InputTrack inputs);

    /// Makes the next restart() end on frame 0.
    void rewind() { m_wanted = 0; }

    /// False if the frames to be replaced are still being worked on.
    [[nodiscard]] bool canRecord() const;

    /// Replaces all inputs after the wanted frame with this one, and shows the frame that it leads to.
    void record(const Input& input);

    [[nodiscard]] bool isRerunning() const { return m_rerun.isRunning(); }
    [[nodiscard]] double rerunProgress() const { return isRerunning() ? m_rerun.progress() : 1; }

    /// The new recording takes over as far as it has got, or on an engine with no frames. The rest are run when they
    /// are shown.
    void cancelRerun();

signals:
    /// The recording was replaced, or a re-run began.
    void rerun();

    /// snapshot() has changed. `previous` is the one that it replaced if that is the frame before, and otherwise null.
    void moved(const tilestep::FrameSnapshot* previous);

    /// Background work has brought up the wanted frame.
    void caughtUp();

    /// A frame has been awaited for long enough to be noticed, or that wait is over.
    void stalled(bool waiting);

private:
    /// What a re-run gives.
    struct Replacement {
        Recording recording;
        FrameSnapshot snapshot;
        bool complete = false;
    };

    /// The frame after snapshot(), begun on a guess at its input.
    struct Lookahead {
        Input input;
        QFuture<SeekTask> task;
    };

    /// `onward` is the input to take if `frame` is the one after the recording's last.
    [[nodiscard]] SeekTask taskTo(int frame, const Input& onward) const;

    void runOn(Recording base, int lastFrame);
    void runOn(const std::function<Recording()>& base, int lastFrame, bool atOnce);
    void adopt(Replacement replacement);
    void abandonRerun();
    void seekWantedFrame();
    void showResultOf(SeekTask task);
    [[nodiscard]] bool isCrowded() const;
    void lookAhead();
    void lookBack();
    void endTask();
    void setStalled(bool waiting);

    Recording m_recording;
    FrameSnapshot m_snapshot;
    InputTrack m_inputs;
    int m_wanted = 0;
    std::optional<Recording> m_base; ///< what the re-run under way set out from
    std::optional<Lookahead> m_lookahead;
    RecentFrames m_recent; ///< of m_recording, if it is crowded
    Delay m_stall{500, [this] { setStalled(true); }};
    Delay m_rest{100, [this] { lookBack(); }}; ///< once the play head has stopped
    bool m_stalled = false;
    QThreadPool m_thread; ///< of one, so that superseded work never starts a second engine
    Job<Replacement> m_rerun{m_thread};
    Job<SeekTask> m_task{m_thread};
};

} // namespace tilestep
