#include "playback.h"

#include <tilestep/analysis/explanation.h>

namespace tilestep {
namespace {

/// The first of `conditions` that triggers between two consecutive snapshots.
std::optional<Break> breakBetween(const Simulation& simulation, const FrameSnapshot& before, const FrameSnapshot& now,
                                  const BreakConditions& conditions)
{
    for (const Breakpoint& breakpoint : conditions.breakpoints) {
        if (breakpoint.triggers(simulation, before, now))
            return Break{now.state.frame, breakpoint.text()};
    }
    if (!conditions.ruleFires || !now.report.trace)
        return std::nullopt;
    const int followed = now.report.trace->entity;
    for (const Reaction& reaction : now.report.reactions) {
        if (reaction.kind == Reaction::Kind::Fired && (reaction.player == followed || reaction.entity == followed)) {
            std::string sentence = tellReaction(simulation.in(now.played()), reaction);
            sentence.pop_back(); // the notice has its own full stop
            return Break{now.state.frame, sentence};
        }
    }
    return std::nullopt;
}

/// The first break after frame `from` of `run`. Absent if there is none, or if it is stopped.
std::optional<Break> nextBreak(const Run& run, int entity, int from, const BreakConditions& conditions,
                               const KeepGoing& keepGoing)
{
    std::optional<Break> found;
    std::optional<FrameSnapshot> before;
    forEachSnapshot(run, from, entity, [&](const FrameSnapshot& now) {
        if (before)
            found = breakBetween(run.simulation(), *before, now, conditions);
        before = now;
        return !found && keepGoing(0);
    });
    return found;
}

/// Whether a rule, a hit, a death, a boundary or another room comes with a frame.
bool hasIncident(const std::vector<Sample>& samples, int frame)
{
    const Sample& sample = samples[frame];
    return sample.hasFiring || sample.hasRefusal || sample.has(Event::Kind::Died) || sample.has(Event::Kind::Crushed)
           || sample.has(Event::Kind::Hit) || sample.has(Event::Kind::LeftBoundary)
           || sample.room != samples[frame - 1].room;
}

QString breakNotice(const Break& found)
{
    return Playback::tr("Breakpoint in frame %1: %2.").arg(found.frame).arg(toQt(found.condition));
}

} // namespace

Playback::Playback(const Document& document) : m_document(document), m_takes(document)
{
    connect(&m_clock, &FrameClock::ticked, this, &Playback::playDueFrames);
    connect(&runner(), &Runner::caughtUp, this, &Playback::playDueFrames);
    connect(&runner(), &Runner::moved, this, &Playback::onMoved);
    connect(&runner(), &Runner::stalled, this, [this](bool waiting) {
        const QString cause =
            recording().mayWait() ? tr("Waiting for the engine…") : tr("Running up to frame %1…").arg(wantedFrame());
        emit notice(waiting ? cause : QString());
    });
    connect(&document, &Document::levelChanged, this, [this](const LevelDiff& diff, bool continuing) {
        if (!m_takes.playsProject())
            onEdited(diff.affectsPlay(), continuing);
    });
    connect(&document, &Document::projectChanged, this, [this](const Project& before, bool continuing) {
        if (m_takes.playsProject())
            onEdited(affectsPlay(before, *m_document.project()), continuing);
    });
    connect(&m_takes, &Takes::rerun, this, [this] {
        m_search.cancel();
        m_stage.reset();
        if (m_owesVerdict)
            giveVerdict();
    });
    connect(&m_takes, &Takes::listChanged, this, [this] {
        if (m_loop && m_loop->last > lastFrame())
            setLoop({});
    });
}

void Playback::onEdited(bool affectsPlay, bool continuing)
{
    m_gestureHasRun = m_gestureHasRun && continuing;
    if (!affectsPlay)
        return;
    // A gesture may replace only the take or ghost that it made itself.
    continuing = std::exchange(m_gestureHasRun, true);
    if (m_mode != Mode::Live)
        return m_takes.levelEdited(continuing);
    runner().rewind();
    const auto carriedInto = [this](const auto& edited) {
        return carriedOver(*m_takes.source(), recording().simulation(), snapshot().state, edited);
    };
    m_takes.add(
        {.fps = m_takes.replay().fps,
         .start = m_takes.playsProject() ? carriedInto(*m_document.project()) : carriedInto(m_document.level())},
        {}, continuing);
}

void Playback::show(int frame)
{
    m_search.cancel();
    m_entering = 0;
    if (std::clamp(frame, 0, lastFrame()) == this->frame())
        setStage({});
    runner().show(frame);
}

void Playback::onMoved(const FrameSnapshot* previous)
{
    m_stage.reset();
    if (!runner().isBehind())
        enterFrame(std::exchange(m_entering, 0));
    const bool runsOn = previous && (m_mode == Mode::Live || m_mode == Mode::Forward);
    const auto found = runsOn ? breakBetween(recording().simulation(), *previous, snapshot(), m_breaks) : std::nullopt;
    emit moved();
    if (found) {
        pause();
        emit notice(breakNotice(*found));
    }
}

void Playback::enterFrame(int direction)
{
    if (const int count = static_cast<int>(snapshot().stages().size()); direction != 0 && count > 0)
        setStage(direction > 0 ? 0 : count - 1);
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
    runner().rewind();
    m_resumeMode = Mode::Forward;
}

void Playback::open(Replay replay, const QString& name, std::shared_ptr<FrameSource> source)
{
    rewind();
    m_takes.add(std::move(replay), name, false, std::move(source));
}

void Playback::restore(std::vector<Take> takes)
{
    rewind();
    m_takes.restore(std::move(takes));
}

void Playback::removeTake()
{
    rewind();
    m_takes.removeCurrent();
}

void Playback::giveVerdict()
{
    const Replay& replay = m_takes.replay();
    m_owesVerdict = m_takes.isRerunning();
    if (m_owesVerdict || replay.expect.empty() || recording().lastFrame() < replay.inputs.size())
        return;
    const auto unmet = unmetExpectations(recording().simulation(), recording().run().last(), replay.expect);
    emit notice(unmet.empty() ? tr("This test passes.") : tr("This test fails. %1").arg(toQt(unmet.front())));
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

void Playback::playDueFrames()
{
    while (!runner().isBehind() && m_clock.takeFrame(1 / (m_speed * recording().simulation().fps())))
        advanceOneFrame();
}

bool Playback::record()
{
    if (!m_takes.source()->takesInput()) {
        emit notice(tr("A game's recording cannot be added to. Play from the start for a take of your own."));
        return false;
    }
    if (wantedFrame() >= limits::kFrames) {
        emit notice(tr("The take has reached the limit of %L1 frames.").arg(limits::kFrames));
        return false;
    }
    if (!runner().canRecord())
        return false;
    m_search.cancel();
    m_takes.record({m_held.keys | std::exchange(m_tapped, 0), m_held.axis});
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

    if (m_mode == Mode::Forward)
        show(frame() + 1);
    else if (!record())
        pause();
}

void Playback::seek(int frame)
{
    pause();
    show(frame);
}

void Playback::step(int frames)
{
    pause();
    if (frames < 0)
        return show(wantedFrame() + frames);
    for (int count = 0; count < frames; ++count) {
        const InputTrack& inputs = m_takes.replay().inputs;
        if (wantedFrame() < inputs.size() && (m_held == Input{} || m_held == inputs.at(wantedFrame())))
            show(wantedFrame() + 1);
        else
            record();
    }
}

void Playback::stepStage(int direction)
{
    pause();
    if (runner().isBehind())
        return;
    // A whole frame stands just after its last stage.
    const int count = static_cast<int>(snapshot().stages().size());
    const int next = m_stage.value_or(count) + direction;
    if (next >= 0 && next < count)
        return setStage(next);
    if (direction < 0 && frame() == 0)
        return;
    step(direction);
    if (runner().isBehind())
        m_entering = direction;
    else
        enterFrame(direction);
}

void Playback::stepToContactChange(int direction)
{
    pause();
    const std::vector<Sample>& samples = recording().samples();
    for (int other = std::min(wantedFrame(), recording().lastFrame()) + direction;
         other > 0 && other < std::ssize(samples); other += direction) {
        if (samples[other].contacts != samples[other - 1].contacts || hasIncident(samples, other))
            return show(other);
    }
    const auto report = [this, direction](const std::optional<Break>& found) {
        if (!found)
            emit notice(direction > 0 ? tr("No contact changes after this frame.")
                                      : tr("No contact changes before this frame."));
    };
    if (direction > 0 && recording().lastFrame() < lastFrame() && recording().entity())
        searchOn(recording().lastFrame(),
                 {.breakpoints = {{.kind = Breakpoint::Kind::ContactBegins}, {.kind = Breakpoint::Kind::ContactEnds}}},
                 report);
    else
        report({});
}

void Playback::stepToEvent(int direction)
{
    pause();
    const std::vector<Sample>& samples = recording().samples();
    for (int other = std::min(wantedFrame(), recording().lastFrame() + 1) + direction;
         other > 0 && other < std::ssize(samples); other += direction) {
        if (hasIncident(samples, other))
            return show(other);
    }
    emit notice(direction > 0 ? tr("No event comes after this frame.") : tr("No event comes before this frame."));
}

void Playback::stepToBookmark(int direction)
{
    const std::set<int>& bookmarks = m_takes.replay().bookmarks;
    const auto after = direction > 0 ? bookmarks.upper_bound(wantedFrame()) : bookmarks.lower_bound(wantedFrame());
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
    m_breaks.breakpoints = std::move(breakpoints);
    emit breakpointsChanged();
}

void Playback::setBreaksOnRules(bool breaks)
{
    m_breaks.ruleFires = breaks;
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
    searchOn(frame(), m_breaks, [this](const std::optional<Break>& found) {
        emit notice(found ? breakNotice(*found) : tr("No breakpoint is reached in the rest of this take."));
    });
}

void Playback::searchOn(int from, const BreakConditions& conditions,
                        const std::function<void(const std::optional<Break>&)>& report)
{
    m_search.start(
        [run = recording().run(), inputs = m_takes.replay().inputs, entity = *recording().entity(), from,
         conditions](const KeepGoing& keepGoing) {
            return nextBreak(finished(run, inputs, keepGoing), entity, from, conditions, keepGoing);
        },
        [this, report](const std::optional<Break>& found) {
            if (found)
                seek(found->frame);
            report(found);
        });
}

} // namespace tilestep

#include "moc_playback.cpp"
