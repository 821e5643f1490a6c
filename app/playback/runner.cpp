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

/// An errand as work for another thread.
std::function<Errand(KeepGoing)> toRun(Errand errand)
{
    return [errand = std::move(errand)](const KeepGoing& keepGoing) mutable {
        errand.run(keepGoing);
        return std::move(errand);
    };
}

} // namespace

Runner::Runner(Recording empty, QObject* parent)
    : QObject(parent), m_recording(std::move(empty)), m_moment(m_recording.momentAt(0))
{
    m_thread.setMaxThreadCount(1);
    m_stall.setSingleShot(true);
    m_stall.setInterval(500);
    connect(&m_stall, &QTimer::timeout, this, [this] {
        m_stalled = true;
        emit stalled(true);
    });
}

void Runner::show(int frame)
{
    m_wanted = std::clamp(frame, 0, m_inputs.size());
    pursue();
}

void Runner::restart(Recording empty, InputTrack inputs)
{
    m_inputs = std::move(inputs);
    m_wanted = std::min(m_wanted, m_inputs.size());
    runOn(std::move(empty), m_inputs.size());
}

bool Runner::canRecord() const
{
    return m_wanted == m_inputs.size() || (!isRerunning() && m_moment.state.frame <= m_wanted);
}

void Runner::record(const Input& input)
{
    if (m_wanted < m_inputs.size()) {
        endErrand();
        m_inputs = m_inputs.slice(0, m_wanted);
        m_recording.truncate(m_moment.state);
    }
    m_inputs.append(input);
    show(m_inputs.size());
}

void Runner::cancelRerun()
{
    if (!isRerunning())
        return;
    m_rerun.cutShort();
    if (!m_base->mayWait())
        return m_rerun.deliver();
    abandonRerun();
}

void Runner::abandonRerun()
{
    m_rerun.cancel();
    adopt({*m_base, m_base->momentAt(0)});
}

void Runner::runOn(Recording base, int lastFrame)
{
    m_rerun.cancel();
    endErrand();
    const auto work = [base, inputs = m_inputs.slice(0, lastFrame), wanted = m_wanted](const KeepGoing& keepGoing) {
        Recording recording = base;
        recording.catchUp(inputs, keepGoing);
        const bool complete = keepGoing(0);
        Moment moment = recording.momentAt(complete ? wanted : 0);
        return Replacement{std::move(recording), std::move(moment), complete};
    };
    if (isQuick(base, lastFrame - base.lastFrame()))
        return adopt(work(always));

    m_base = std::move(base);
    m_rerun.start(
        work, [this](Replacement replacement) { adopt(std::move(replacement)); }, [this] { abandonRerun(); });
    emit rerun();
}

void Runner::adopt(Replacement replacement)
{
    m_base.reset();
    m_recording = std::move(replacement.recording);
    m_moment = std::move(replacement.moment);
    if (!replacement.complete)
        m_wanted = std::min(m_wanted, m_recording.lastFrame());
    emit rerun();
    emit moved(nullptr);
    pursue();
}

/// Takes the next step toward the wanted frame. During a re-run, that is only to show the old recording's if it can.
void Runner::pursue()
{
    constexpr int kMostFramesOneByOne = 64;
    const int last = m_recording.lastFrame();
    const int frame = std::min(m_wanted, isRerunning() ? last : last + 1);
    if (m_errand.isRunning() || frame == m_moment.state.frame)
        return;
    if (m_wanted > last + kMostFramesOneByOne && !isRerunning())
        return runOn(m_recording, m_wanted);

    if (m_lookahead && frame == m_moment.state.frame + 1 && m_lookahead->input == m_inputs.at(frame - 1))
        return arrive(resultOf(std::exchange(m_lookahead, {})->errand));

    Errand errand = errandTo(frame, m_inputs.at(last));
    if (isQuick(m_recording, std::ssize(errand.inputs))) {
        errand.run(always);
        arrive(std::move(errand));
    } else if (!isRerunning()) {
        m_stall.start();
        const auto arrived = [this](Errand done) {
            endErrand();
            arrive(std::move(done));
            if (!isBehind())
                emit caughtUp();
        };
        m_errand.start(toRun(std::move(errand)), arrived, [this] { endErrand(); });
    }
}

Errand Runner::errandTo(int frame, const Input& onward) const
{
    return frame > m_recording.lastFrame() ? m_recording.errandOnward(onward)
                                           : m_recording.errandTo(frame, m_moment.state);
}

void Runner::arrive(Errand errand)
{
    const Moment previous = std::exchange(m_moment, m_recording.accept(std::move(errand)));
    const bool advanced = previous.state.frame + 1 == m_moment.state.frame;
    m_lookahead.reset();
    if (advanced)
        lookAhead();
    emit moved(advanced ? &previous : nullptr);
    pursue();
}

/// Steps a crowded level on another core while this frame is painted. Keys seldom change from one frame to the next,
/// and a wrong guess is only thrown away.
void Runner::lookAhead()
{
    constexpr std::size_t kCrowded = 1000;
    const Simulation& simulation = m_recording.simulation();
    if (simulation.actors().size() < kCrowded || m_recording.mayWait() || isRerunning())
        return;
    const int frame = m_moment.state.frame;
    const Input input = m_inputs.at(std::min(frame, m_inputs.size() - 1));
    m_lookahead = {input, QtConcurrent::run(&m_thread, toRun(errandTo(frame + 1, input)), KeepGoing(always))};
}

void Runner::endErrand()
{
    m_lookahead.reset();
    m_errand.cancel();
    m_stall.stop();
    if (std::exchange(m_stalled, false))
        emit stalled(false);
}

} // namespace tilestep
