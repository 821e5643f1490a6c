#include "playback.h"

#include <tilestep/analysis/comparison.h>

namespace tilestep {
namespace {

std::optional<Breakpoint> firstTriggered(const std::vector<Breakpoint>& breakpoints, const Simulation& simulation,
                                         const Moment& before, const Moment& now)
{
    const auto found = std::ranges::find_if(
        breakpoints, [&](const Breakpoint& breakpoint) { return breakpoint.triggers(simulation, before, now); });
    return found == breakpoints.end() ? std::nullopt : std::optional(*found);
}

QString breakpointNotice(int frame, const Breakpoint& breakpoint)
{
    return Playback::tr("Breakpoint in frame %1: %2.").arg(frame).arg(toQt(breakpoint.text()));
}

/// The state of each moving entity that `level` still has, unmoved and with the same controller.
PartialStates carriedOver(const Simulation& simulation, const State& state, const Level& level)
{
    PartialStates states;
    for (std::size_t index = 0; index < state.entities.size(); ++index) {
        const Simulation::Actor& actor = simulation.actors()[index];
        const auto kept = actor.controller ? level.findEntity(actor.entity->name) : std::nullopt;
        if (kept && (*level.entities)[*kept].box == actor.entity->box
            && ((*level.entities)[*kept].controller == actor.entity->controller || actor.type->name == kEngineName))
            states[actor.entity->name] = PartialState::whole(state.entities[index], *actor.type);
    }
    return states;
}

} // namespace

Playback::Playback(const Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_takes(document), m_moment(recording().momentAt(0))
{
    m_clock.setTimerType(Qt::PreciseTimer);
    m_clock.setInterval(8);
    connect(&m_clock, &QTimer::timeout, this, &Playback::tick);
    connect(&document, &Document::levelChanged, this, &Playback::onLevelChanged);
    connect(&m_takes, &Takes::listChanged, this, [this] {
        if (m_loop && m_loop->last > lastFrame())
            setLoop({});
    });
    connect(&m_takes, &Takes::rerun, this, [this] {
        const int wanted = m_wantedFrame;
        show(std::min(wanted, recording().lastFrame()));
        m_wantedFrame = m_takes.isRerunning() ? wanted : m_wantedFrame;
    });
}

void Playback::onLevelChanged(const Level& before, bool continuing)
{
    const Level& level = m_document.level();
    m_gestureHasRun = m_gestureHasRun && continuing;
    if (playsAlike(before, level))
        return;
    // A gesture may replace only the take or ghost that it made itself.
    continuing = std::exchange(m_gestureHasRun, true);
    if (m_mode != Mode::Live)
        return m_takes.levelEdited(continuing);
    m_wantedFrame = 0;
    m_takes.add({.fps = m_takes.replay().fps, .start = carriedOver(recording().simulation(), m_moment.state, level)},
                {}, continuing);
}

void Playback::show(int frame)
{
    m_search.cancel();
    m_wantedFrame = std::clamp(frame, 0, lastFrame());
    m_takes.reach(m_wantedFrame);
    m_moment = recording().momentAt(m_wantedFrame);
    m_stage.reset();
    emit moved();
}

void Playback::setStage(std::optional<int> stage)
{
    if (std::exchange(m_stage, stage) != stage)
        emit moved();
}

void Playback::setMode(Mode mode)
{
    if (mode == m_mode)
        return;
    m_mode = mode;
    m_gestureHasRun = false;
    m_tapped = 0;
    if (mode == Mode::Paused) {
        m_clock.stop();
    } else {
        m_resumeMode = mode;
        m_framesOwed = 0;
        m_sinceTick.start();
        m_clock.start();
    }
    emit modeChanged();
}

void Playback::play(PartialStates start)
{
    open({.start = std::move(start)}, {});
    setMode(Mode::Live);
}

void Playback::rewind()
{
    pause();
    setLoop({});
    m_wantedFrame = 0;
    m_resumeMode = Mode::Forward;
}

void Playback::open(Replay replay, const QString& name)
{
    rewind();
    m_takes.add(std::move(replay), name);
}

void Playback::open(std::shared_ptr<const GameRecording> game, const QString& name)
{
    rewind();
    m_takes.addGame(std::move(game), name);
}

void Playback::watch(Mode direction)
{
    if (!m_loop && frame() == (direction == Mode::Forward ? lastFrame() : 0))
        show(lastFrame() - frame());
    setMode(direction);
}

void Playback::togglePause()
{
    const bool nothingToWatch = !m_loop && frame() == (m_resumeMode == Mode::Backward ? 0 : lastFrame());
    setMode(m_mode != Mode::Paused ? Mode::Paused : nothingToWatch ? Mode::Live : m_resumeMode);
}

void Playback::setSpeed(double speed)
{
    m_speed = speed;
    emit modeChanged();
}

void Playback::setHeld(const Input& input)
{
    const std::uint32_t pressed = input.keys & ~m_held.keys;
    m_held = input;
    // A key pressed while watching takes over the run from there.
    if (pressed != 0 && m_mode == Mode::Forward)
        setMode(Mode::Live);
    if (m_mode == Mode::Live)
        m_tapped |= pressed;
}

void Playback::tick()
{
    // After a stall the run slows down rather than leaping ahead.
    constexpr double kLongestCatchUp = 0.1;
    const double seconds = std::min(static_cast<double>(m_sinceTick.nsecsElapsed()) * 1e-9, kLongestCatchUp);
    m_sinceTick.start();
    if (m_takes.isRerunning())
        return;
    for (m_framesOwed += seconds * m_speed * m_takes.replay().fps; m_framesOwed >= 1 && m_mode != Mode::Paused;
         m_framesOwed -= 1)
        advanceOneFrame();
}

bool Playback::record()
{
    if (m_takes.game()) {
        emit notice(tr("A game's recording cannot be added to. Play from the start for a take of your own."));
        return false;
    }
    if (frame() >= limits::kFrames) {
        emit notice(tr("The take has reached the limit of %L1 frames.").arg(limits::kFrames));
        return false;
    }
    const int from = frame();
    m_takes.record(from, {m_held.keys | std::exchange(m_tapped, 0), m_held.axis});
    show(from + 1);
    return true;
}

void Playback::advanceOneFrame()
{
    const FrameSpan span = m_loop ? FrameSpan{std::min(m_loop->first, lastFrame()), std::min(m_loop->last, lastFrame())}
                                  : FrameSpan{0, lastFrame()};
    if (m_mode == Mode::Backward) {
        if (frame() > span.first || m_loop)
            return show(frame() > span.first ? frame() - 1 : span.last);
        return pause();
    }
    if (m_mode == Mode::Forward && frame() >= span.last)
        return m_loop ? show(span.first) : pause();

    const Moment before = m_moment;
    if (m_mode == Mode::Forward)
        show(frame() + 1);
    else if (!record())
        return pause();
    if (const auto breakpoint = firstTriggered(m_breakpoints, recording().simulation(), before, m_moment)) {
        pause();
        emit notice(breakpointNotice(frame(), *breakpoint));
    }
}

void Playback::seek(int frame)
{
    pause();
    show(frame);
}

void Playback::step(int frames)
{
    pause();
    if (frames < 0 || m_takes.isRerunning())
        return show(frame() + frames);
    for (int count = 0; count < frames; ++count) {
        const bool asRecorded =
            frame() < lastFrame() && (m_held == Input{} || m_held == m_takes.replay().inputs.at(frame()));
        if (asRecorded)
            show(frame() + 1);
        else
            record();
    }
}

void Playback::stepStage(int direction)
{
    pause();
    const auto count = [this] { return static_cast<int>(m_moment.stages().size()); };
    // A whole frame stands just after its last stage.
    const int next = m_stage.value_or(count()) + direction;
    if (next >= 0 && next < count())
        return setStage(next);
    if (direction < 0 && frame() == 0)
        return;
    step(direction);
    if (count() > 0)
        setStage(direction > 0 ? 0 : count() - 1);
}

void Playback::stepToContactChange(int direction)
{
    const std::vector<Sample>& samples = recording().samples();
    for (int other = frame() + direction; other > 0 && other <= lastFrame(); other += direction) {
        m_takes.reach(other);
        if (samples[other].contacts != samples[other - 1].contacts)
            return seek(other);
    }
    pause();
    emit notice(direction > 0 ? tr("No contact changes after this frame.")
                              : tr("No contact changes before this frame."));
}

void Playback::stepToBookmark(int direction)
{
    const std::set<int>& bookmarks = m_takes.replay().bookmarks;
    const auto after = direction > 0 ? bookmarks.upper_bound(frame()) : bookmarks.lower_bound(frame());
    if (after != (direction > 0 ? bookmarks.end() : bookmarks.begin()))
        seek(direction > 0 ? *after : *std::prev(after));
}

void Playback::setLoop(std::optional<FrameSpan> loop)
{
    m_loop = loop;
    emit modeChanged();
}

void Playback::setBreakpoints(std::vector<Breakpoint> breakpoints)
{
    m_breakpoints = std::move(breakpoints);
    emit breakpointsChanged();
}

void Playback::runToBreakpoint()
{
    pause();
    if (m_takes.isRerunning()) {
        emit notice(tr("The take is still being run again."));
        return;
    }
    if (!recording().entity())
        return;
    using Found = std::optional<std::pair<int, Breakpoint>>;
    const auto search = [partial = recording().run(), inputs = m_takes.replay().inputs, entity = *recording().entity(),
                         from = frame(), breakpoints = m_breakpoints](const std::stop_token& stop) {
        const Run run = finished(partial, inputs, stop);
        Found found;
        std::optional<Moment> before;
        forEachMoment(run, from, entity, [&](const Moment& now) {
            if (const auto breakpoint =
                    before ? firstTriggered(breakpoints, run.simulation(), *before, now) : std::nullopt)
                found = {now.state.frame, *breakpoint};
            before = now;
            return !found && !stop.stop_requested();
        });
        return found;
    };
    m_search.start(search, [this](const Found& found) {
        if (found)
            seek(found->first);
        emit notice(found ? breakpointNotice(found->first, found->second)
                          : tr("No breakpoint is reached in the rest of this take."));
    });
}

} // namespace tilestep

#include "moc_playback.cpp"
