#include "take_queries.h"

#include "formats/strings.h"

#include <tilestep/analysis/debug/source_comparison.h>

namespace tilestep {

TakeQueries::TakeQueries(Playback& playback) : m_playback(playback)
{
    const auto refreshIfGrown = [this] {
        if (m_playback.lastFrame() != m_lengthAnswered && m_playback.mode() != Playback::Mode::Live)
            m_settle.start();
    };
    connect(&playback.takes(), &Takes::rerun, &m_settle, qOverload<>(&QTimer::start));
    connect(&playback.takes(), &Takes::listChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&playback, &Playback::modeChanged, this, refreshIfGrown);
    connect(&playback, &Playback::moved, this, [this, refreshIfGrown] {
        m_litReason.reset();
        refreshIfGrown();
        lightUpIfThere();
    });
    const auto stopAwaiting = [this] { m_awaited.reset(); };
    connect(&playback.takes(), &Takes::rerun, this, stopAwaiting);
    connect(&playback, &Playback::modeChanged, this, stopAwaiting);
}

void TakeQueries::compare(std::vector<std::string> resolvers)
{
    m_resolvers = std::move(resolvers);
    refresh();
}

void TakeQueries::askAbout(std::optional<Cell> cell, int room)
{
    m_room = room;
    m_cell = cell;
    refresh();
    if (cell)
        emit cellChosen();
}

void TakeQueries::lightUp(Reason reason, int frame)
{
    m_playback.seek(frame);
    m_awaited.emplace(std::move(reason), frame);
    lightUpIfThere();
}

void TakeQueries::lightUpIfThere()
{
    if (!m_awaited || m_awaited->second != m_playback.frame())
        return;
    Reason reason = std::exchange(m_awaited, {})->first;
    m_playback.setStage(reason.stage < std::ssize(m_playback.snapshot().stages()) ? reason.stage : std::nullopt);
    m_litReason = std::move(reason);
    emit changed();
}

std::function<Result<Comparison>(KeepGoing)> TakeQueries::comparing(std::vector<std::string> resolvers) const
{
    const Takes& takes = m_playback.takes();
    const Recording& recording = takes.recording();
    const std::shared_ptr<FrameSource> source = takes.liveSource();
    Replay replay = takes.replay();
    // Every side must accept the start, whether or not the engine is its controller.
    replay.start = startWithin(recording.simulation(), std::move(replay.start));
    if (const Project* project = recording.simulation().project())
        return [project = *project, replay, id = recording.actor().id, resolvers, source](const KeepGoing& keepGoing) {
            return compareInProject(project, replay, id, resolvers, source->rules(), keepGoing);
        };
    replay.start =
        startWithin(*Simulation::create(takes.level(), replay.fps, source->rules()), std::move(replay.start));
    return [level = takes.level(), replay, entity = *recording.entity(), resolvers = std::move(resolvers),
            source](const KeepGoing& keepGoing) {
        return compareOnSource(*source, level, replay, entity, resolvers, true, keepGoing);
    };
}

void TakeQueries::refresh()
{
    const Takes& takes = m_playback.takes();
    const Recording& recording = takes.recording();
    const std::optional<int> entity = takes.isRerunning() ? std::nullopt : recording.entity();
    m_lengthAnswered = m_playback.lastFrame();
    m_comparing.cancel();
    m_comparison.reset();
    m_searching.cancel();
    m_touches.reset();

    std::vector<std::string> resolvers = m_resolvers;
    const std::shared_ptr<FrameSource> source = takes.liveSource();
    if (entity && recording.actor().resolver->name == source->name())
        resolvers.insert(resolvers.begin(), source->name());
    if (entity && resolvers.size() > 1 && !takes.playsGame()
        && (recording.simulation().project() || *entity < takes.level().entities.size())) {
        m_comparing.start(comparing(std::move(resolvers)), [this](const Result<Comparison>& result) {
            if (result)
                m_comparison = *result;
            else
                emit m_playback.notice(toQt(result.error().message()));
            emit changed();
        });
    }
    if (entity && m_cell) {
        m_searching.start(
            [run = recording.run(), inputs = takes.replay().inputs, entity, cell = *m_cell,
             room = m_room](const KeepGoing& keepGoing) {
                return framesTouching(finished(run, inputs, keepGoing), *entity, cell, keepGoing, room);
            },
            [this](std::vector<FrameSpan> spans) {
                m_touches = std::move(spans);
                emit changed();
            });
    }
    emit changed();
}

} // namespace tilestep

#include "moc_take_queries.cpp"
