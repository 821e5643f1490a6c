#include "level_analysis.h"

#include "formats/import/start_trial.h"

#include <mutex>

namespace tilestep {

LevelAnalysis::LevelAnalysis(Document& document, Playback& playback) : m_document(document), m_playback(playback)
{
    connect(&document, &Document::levelChanged, this, [this](const LevelDiff& diff) {
        if (!diff.affectsPlay())
            return;
        checkSoon();
        if (!m_searched || !m_searched->project())
            clearSearches();
    });
    connect(&document, &Document::projectChanged, this, [this](const Project& before) {
        if (!affectsPlay(before, *m_document.project()))
            return;
        checkSoon();
        clearSearches();
    });
    connect(&document, &Document::roomChanged, this, [this] {
        m_pointedAt.reset();
        checkSoon();
        emit changed();
    });
    connect(&playback.takes(), &Takes::sourceChanged, this, &LevelAnalysis::clearSearches);
    startCheck();
}

void LevelAnalysis::checkSoon()
{
    m_checking.cancel();
    m_problems.reset();
    m_settle.start();
}

void LevelAnalysis::startCheck()
{
    const Project* whole = m_document.project();
    const auto work = [earlier = m_check, level = m_document.level(),
                       project = whole ? std::optional(*whole) : std::nullopt, room = m_document.room(),
                       &rules = m_document.rules()](const KeepGoing& keepGoing) {
        LevelCheck check = earlier;
        auto problems = check.run(project ? Simulation::ofProject(*project, 60, rules)->inRoom(room)
                                          : *Simulation::create(level, 60, rules),
                                  keepGoing);
        if (const auto doubt = problems && !project ? tryImportedHero(level, rules) : std::nullopt) {
            const QString advice =
                tr("File > Reimport with Other Choices offers the next best guess at what collides.");
            problems->insert(problems->begin(),
                             {doubt->kind, doubt->message + " " + advice.toStdString(), doubt->area});
        }
        return Checked{check, std::move(problems)};
    };
    m_checking.start(work, [this](Checked checked) {
        std::tie(m_check, m_problems) = std::move(checked);
        emit changed();
    });
    emit changed();
}

template <typename T>
void LevelAnalysis::search(Job<Result<T>>& job, std::optional<T>& result, bool lean,
                           std::function<T(const Simulation&, const KeepGoing&)> work)
{
    // The canvas shows a reach in place of a hunt's heat map. A hunt's findings take longer to get, so they stay.
    stop(Task::Hunt);
    clear(Task::Reach);
    result.reset();
    m_playback.takes().cancelRerun();
    const Simulation simulation = m_playback.takes().playable(lean);
    m_searched = simulation;
    const auto guardedWork = [work, simulation](const KeepGoing& keepGoing) -> Result<T> {
        try {
            return work(simulation, keepGoing);
        } catch (const std::runtime_error& failure) { // of the user's own engine
            return Error{.cause = failure.what()};
        }
    };
    job.start(guardedWork, [this, &result](Result<T> outcome) {
        if (outcome)
            result = std::move(*outcome);
        else
            emit m_playback.notice(toQt(outcome.error().message()));
        emit changed();
    });
    emit changed();
}

void LevelAnalysis::startHunt(std::int64_t frames, std::uint64_t seed)
{
    struct Found {
        std::mutex mutex;
        std::vector<HuntFinding> findings;
    };
    const auto found = std::make_shared<Found>();
    const auto keep = [found](const HuntFinding& finding) {
        const std::scoped_lock lock(found->mutex);
        found->findings.push_back(finding);
    };
    m_foundSoFar.clear();
    m_huntWatch.disconnect(this);
    connect(&m_huntWatch, &QTimer::timeout, this, [this, found] {
        if (!m_hunting.isRunning())
            return m_huntWatch.stop();
        std::unique_lock lock(found->mutex);
        if (found->findings.size() == m_foundSoFar.size())
            return;
        m_foundSoFar = found->findings;
        lock.unlock();
        emit changed();
    });
    constexpr int kMillisecondsBetweenUpdates = 200;
    m_huntWatch.start(kMillisecondsBetweenUpdates);
    search<HuntResult>(m_hunting, m_hunted, true, [=](const Simulation& simulation, const KeepGoing& keepGoing) {
        return hunt(simulation, simulation.start(),
                    {.frames = frames, .seed = seed, .keepGoing = keepGoing, .onFound = keep});
    });
}

void LevelAnalysis::startReach(const Target& target, bool findsSoftlocks)
{
    m_playback.takes().cancelRerun();
    const Recording& recording = m_playback.recording();
    const Simulation playable = m_playback.takes().playable();
    const auto isPlayer = [&](std::optional<int> entity) {
        return entity && *entity < std::ssize(playable.actors())
               && playable.actors()[*entity].is(ControllerType::Role::Player);
    };
    const auto hero = isPlayer(recording.entity()) ? recording.entity() : playable.mainEntity();
    if (!isPlayer(hero)) {
        emit m_playback.notice(tr("First place a hero (N)."));
        return;
    }
    m_soughtSoftlocks = findsSoftlocks;
    m_heroBox = playable.actors()[*hero].entity->box;
    search<ReachResult>(m_reaching, m_reached, false, [=](const Simulation& simulation, const KeepGoing& keepGoing) {
        ReachOptions options{.explore = true, .keepGoing = keepGoing, .findsSoftlocks = findsSoftlocks};
        options.frames = simulation.isSteppedOutside() ? kFramesToReachInAGame : options.frames;
        return reach(simulation, simulation.start(), *hero, target, options);
    });
}

void LevelAnalysis::startReachTo(const std::string& goal, bool findsSoftlocks)
{
    const Simulation playable = m_playback.takes().playable();
    if (!playable.spansRooms())
        return emit m_playback.notice(tr("First place a hero (N) in the start room."));
    const auto destination = findDestination(playable.inRoom(m_document.room()), goal);
    if (!destination)
        return emit m_playback.notice(toQt(destination.error().message()));
    m_soughtSoftlocks = findsSoftlocks;
    m_heroBox = playable.actors().front().entity->box;
    search<ReachResult>(m_reaching, m_reached, false, [=](const Simulation& simulation, const KeepGoing& keepGoing) {
        return reachDestination(simulation, simulation.start(), *destination,
                                {.frames = framesToReachIn(*simulation.project()),
                                 .explore = true,
                                 .keepGoing = keepGoing,
                                 .findsSoftlocks = findsSoftlocks});
    });
}

const Grid* LevelAnalysis::heatIn(int room) const
{
    if (!m_searched->project())
        return &m_hunted->heat;
    const auto found = m_hunted->heatByRoom.find(room);
    return found == m_hunted->heatByRoom.end() ? nullptr : &found->second;
}

ReachResult::RoomMap LevelAnalysis::reachedIn(int room) const
{
    const auto found = m_reached->rooms.find(room);
    return found != m_reached->rooms.end()
               ? found->second
               : ReachResult::RoomMap{m_reached->visited, m_reached->missed, m_reached->traps, m_reached->within};
}

void LevelAnalysis::showFinding(const HuntFinding& hunted)
{
    showFinding(hunted, {.fps = m_playback.takes().replay().fps, .inputs = hunted.inputs}, *m_searched);
}

void LevelAnalysis::showFinding(const HuntFinding& hunted, const Replay& replay, const Simulation& played)
{
    m_playback.open(replay, toQt(hunted.finding.kindName()));
    const Simulation room = played.inRoom(hunted.finding.room);
    const Simulation::Actor& actor = room.actors()[hunted.finding.entity];
    m_playback.takes().follow(room.project() ? room.project()->nameOf(actor.id) : actor.entity->name);
    m_playback.seek(hunted.finding.frame);
    emit findingShown();
}

void LevelAnalysis::showSoftlock(const Softlock& softlock)
{
    const Replay replay{.fps = m_playback.takes().replay().fps, .inputs = softlock.inputs};
    if (m_playback.takes().replay() != replay)
        m_playback.open(replay, tr("Softlock"));
    m_playback.seek(softlock.inputs.size());
    pointAt(boxOf(softlock), softlock.room);
}

void LevelAnalysis::showWay(int frame)
{
    if (m_playback.takes().replay().inputs != m_reached->inputs)
        m_playback.open({.fps = m_playback.takes().replay().fps, .inputs = m_reached->inputs}, tr("Way"));
    m_playback.seek(frame);
}

bool LevelAnalysis::isRunning(Task task) const
{
    if (task == Task::Check)
        return m_settle.isActive() || m_checking.isRunning();
    return task == Task::Hunt ? m_hunting.isRunning() : m_reaching.isRunning();
}

double LevelAnalysis::progress(Task task) const
{
    if (task == Task::Check)
        return m_checking.isRunning() ? m_checking.progress() : 0;
    return task == Task::Hunt ? m_hunting.progress() : m_reaching.progress();
}

void LevelAnalysis::stop(Task task)
{
    switch (task) {
    case Task::Check: break;
    case Task::Hunt: return m_hunting.cutShort();
    case Task::Reach: return m_reaching.cutShort();
    }
    m_settle.stop();
    m_checking.cancel();
    emit changed();
}

void LevelAnalysis::clear(Task task)
{
    if (task == Task::Hunt) {
        m_hunting.cancel();
        m_hunted.reset();
    } else {
        m_reaching.cancel();
        m_reached.reset();
    }
    m_pointedAt.reset();
    emit changed();
}

void LevelAnalysis::clearSearches()
{
    clear(Task::Hunt);
    clear(Task::Reach);
}

void LevelAnalysis::pointAt(const Box& area, std::optional<int> room)
{
    if (room && m_searched && m_searched->project())
        m_document.showRoom(*room);
    m_pointedAt = area;
    emit pointed(area);
}

} // namespace tilestep

#include "moc_level_analysis.cpp"
