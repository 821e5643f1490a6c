#include "runner.h"

namespace tilestep {
namespace {

bool isQuick(const Recording& recording, std::int64_t frames)
{
    constexpr std::int64_t kEntityFramesAtOnce = 100'000;
    return frames == 0
           || (!recording.mayWait()
               && frames * std::max<std::int64_t>(std::ssize(recording.simulation().actors()), 4)
                      <= kEntityFramesAtOnce);
}

/// A task as work for another thread.
std::function<SeekTask(KeepGoing)> toRun(SeekTask task)
{
    return [task = std::move(task)](const KeepGoing& keepGoing) mutable {
        task.run(keepGoing);
        return std::move(task);
    };
}

} // namespace

Runner::Runner(Recording empty) : m_recording(std::move(empty)), m_snapshot(m_recording.snapshotAt(0))
{
    m_thread.setMaxThreadCount(1);
}

void Runner::show(int frame)
{
    m_wanted = std::clamp(frame, 0, m_inputs.size());
    seekWantedFrame();
}

void Runner::restart(const std::function<Recording()>& makeEmpty, InputTrack inputs, bool isSlowToMake)
{
    m_inputs = std::move(inputs);
    m_wanted = std::min(m_wanted, m_inputs.size());
    m_base.reset();
    isSlowToMake ? runOn(makeEmpty, m_inputs.size(), false) : runOn(makeEmpty(), m_inputs.size());
}

void Runner::lengthen(InputTrack inputs)
{
    m_inputs = std::move(inputs);
    if (isRerunning() || m_task.isRunning())
        return;
    m_lookahead.reset();
    if (isQuick(m_recording, m_inputs.size() - m_recording.lastFrame()))
        m_recording.catchUp(m_inputs);
    else
        runOn(m_recording, m_inputs.size());
}

bool Runner::canRecord() const
{
    return m_wanted == m_inputs.size() || (!isRerunning() && m_snapshot.state.frame <= m_wanted);
}

void Runner::record(const Input& input)
{
    if (m_wanted < m_inputs.size()) {
        endTask();
        m_inputs = m_inputs.slice(0, m_wanted);
        m_recording.truncate(m_snapshot.state);
        m_recent.forgetFrom(m_snapshot.state.frame);
    }
    m_inputs.append(input);
    show(m_inputs.size());
}

void Runner::cancelRerun()
{
    if (!isRerunning())
        return;
    m_rerun.cutShort();
    if (!m_base || !m_base->mayWait())
        return m_rerun.deliver();
    abandonRerun();
}

void Runner::abandonRerun()
{
    m_rerun.cancel();
    const Recording base = m_base.value_or(m_recording); // there is no base if making it is what failed
    adopt({base, base.snapshotAt(0)});
}

void Runner::runOn(Recording base, int lastFrame)
{
    m_base = base;
    const bool atOnce = isQuick(base, lastFrame - base.lastFrame());
    runOn([base = std::move(base)] { return base; }, lastFrame, atOnce);
}

void Runner::runOn(const std::function<Recording()>& base, int lastFrame, bool atOnce)
{
    m_rerun.cancel();
    endTask();
    const auto work = [base, inputs = m_inputs.slice(0, lastFrame), wanted = m_wanted](const KeepGoing& keepGoing) {
        Recording recording = base();
        recording.catchUp(inputs, keepGoing);
        const bool complete = keepGoing(0);
        FrameSnapshot snapshot = recording.snapshotAt(complete ? wanted : 0);
        return Replacement{std::move(recording), std::move(snapshot), complete};
    };
    if (atOnce)
        return adopt(work(always));

    m_rerun.start(
        work, [this](Replacement replacement) { adopt(std::move(replacement)); }, [this] { abandonRerun(); });
    emit rerun();
}

void Runner::adopt(Replacement replacement)
{
    m_base.reset();
    m_recent.forgetFrom(0);
    m_recording = std::move(replacement.recording);
    m_snapshot = std::move(replacement.snapshot);
    if (!replacement.complete)
        m_wanted = std::min(m_wanted, m_recording.lastFrame());
    m_rest.start();
    emit rerun();
    emit moved(nullptr);
    seekWantedFrame();
}

/// Takes the next step toward the wanted frame. During a re-run, that is only to show the old recording's if it can.
void Runner::seekWantedFrame()
{
    constexpr int kMostFramesOneByOne = 64;
    const int last = m_recording.lastFrame();
    const int frame = std::min(m_wanted, isRerunning() ? last : last + 1);
    if (m_task.isRunning() || frame == m_snapshot.state.frame)
        return;
    if (m_wanted > last + kMostFramesOneByOne && !isRerunning())
        return runOn(m_recording, m_wanted);

    if (m_lookahead && frame == m_snapshot.state.frame + 1 && m_lookahead->input == m_inputs.at(frame - 1))
        return showResultOf(resultOf(std::exchange(m_lookahead, {})->task));

    SeekTask task = taskTo(frame, m_inputs.at(last));
    if (isQuick(m_recording, std::ssize(task.inputs))) {
        task.run(always);
        showResultOf(std::move(task));
    } else if (!isRerunning()) {
        m_stall.start();
        const auto arrived = [this](SeekTask done) {
            endTask();
            showResultOf(std::move(done));
            if (!isBehind())
                emit caughtUp();
        };
        m_task.start(toRun(std::move(task)), arrived, [this] { endTask(); });
    }
}

SeekTask Runner::taskTo(int frame, const Input& onward) const
{
    if (frame > m_recording.lastFrame())
        return m_recording.taskOnward(onward);
    if (const FrameSnapshot* ready = m_recent.at(frame))
        return {m_recording.simulation(), *ready};
    const State* before = m_recent.before(frame);
    const bool isNearer = before && (m_snapshot.state.frame >= frame || before->frame > m_snapshot.state.frame);
    return m_recording.taskTo(frame, isNearer ? *before : m_snapshot.state);
}

void Runner::showResultOf(SeekTask task)
{
    const FrameSnapshot previous = std::exchange(m_snapshot, m_recording.accept(std::move(task)));
    const bool advanced = previous.state.frame + 1 == m_snapshot.state.frame;
    m_lookahead.reset();
    advanced ? lookAhead() : lookBack();
    emit moved(advanced ? &previous : nullptr);
    seekWantedFrame();
}

/// Whether a step takes long enough to be worth doing ahead of time.
bool Runner::isCrowded() const
{
    constexpr std::size_t kCrowded = 1000;
    return m_snapshot.state.entities.size() >= kCrowded && !m_recording.mayWait() && !isRerunning();
}

/// Steps a crowded level on another core while this frame is painted. Keys seldom change from one frame to the next,
/// and a wrong guess is only thrown away.
void Runner::lookAhead()
{
    if (!isCrowded())
        return;
    m_rest.start();
    const int frame = m_snapshot.state.frame;
    const Input input = m_inputs.at(std::min(frame, m_inputs.size() - 1));
    m_lookahead = {input, QtConcurrent::run(&m_thread, toRun(taskTo(frame + 1, input)), KeepGoing(always))};
}

void Runner::lookBack()
{
    if (isCrowded())
        m_recent.prepare(m_recording, m_snapshot.state.frame);
}

void Runner::endTask()
{
    m_lookahead.reset();
    m_task.cancel();
    m_stall.stop();
    setStalled(false);
}

void Runner::setStalled(bool waiting)
{
    if (std::exchange(m_stalled, waiting) != waiting)
        emit stalled(waiting);
}

} // namespace tilestep
