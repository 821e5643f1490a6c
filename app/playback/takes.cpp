#include "takes.h"

#include <tilestep/analysis/comparison.h>

#include <QCoreApplication>
#include <QPointer>

namespace tilestep {

PartialStates startWithin(const Simulation& simulation, PartialStates start)
{
    std::erase_if(start, [&](const auto& entry) { return !simulation.level().findEntity(entry.first); });
    for (auto& [name, state] : start) {
        const std::vector<std::string>& slotNames =
            simulation.actors()[*simulation.level().findEntity(name)].type->memory;
        std::erase_if(state.memory, [&](const auto& slot) { return std::ranges::count(slotNames, slot.first) == 0; });
    }
    return start;
}

Takes::Takes(const Document& document, QObject* parent)
    : QObject(parent), m_document(document), m_takes{{.name = tr("Take 1")}}, m_recording(emptyRecording())
{
}

Simulation Takes::simulationWith(const EngineUse& use) const
{
    const Simulation builtIn = *Simulation::create(level(), replay().fps);
    const auto driven = use.engine ? withEngine(builtIn, use) : builtIn;
    // An edit can leave the engine with no entity to move, until another brings one back.
    return driven ? *driven : builtIn;
}

Recording Takes::emptyRecording() const
{
    // Likewise it can remove an entity that a game's recording needs, and then only the recorded keys are played.
    const auto playback = game() ? playbackOf(game(), level()) : Error();
    const Simulation simulation = playback ? *playback : simulationWith(m_engineUse);
    auto followed = simulation.level().findEntity(m_followed);
    if (playback && !followed)
        followed = game()->mainEntity(simulation);
    return {simulation, *startState(simulation, startWithin(simulation, replay().start)),
            followed ? followed : simulation.mainEntity()};
}

void Takes::runAgain()
{
    constexpr std::int64_t kEntityFramesAtOnce = 100'000;
    constexpr int kEngineFramesAtOnce = 120;
    m_rerun.cancel();
    Recording fresh = emptyRecording();
    const InputTrack inputs = replay().inputs;
    if (inputs.size() * std::max<std::int64_t>(std::ssize(fresh.simulation().actors()), 4) <= kEntityFramesAtOnce
        && (!m_engineUse.engine || inputs.size() <= kEngineFramesAtOnce)) {
        fresh.catchUp(inputs);
        return adopt(std::move(fresh));
    }

    m_framesRerun = std::make_shared<std::atomic<int>>(0);
    const auto work = [fresh, inputs, done = m_framesRerun](const std::stop_token& stop) {
        Recording recording = fresh;
        recording.catchUp(inputs, [&] {
            done->store(recording.lastFrame(), std::memory_order_relaxed);
            return !stop.stop_requested();
        });
        return recording;
    };
    m_rerun.start(work, [this](Recording recording) { adopt(std::move(recording)); });
    emit rerun();
}

void Takes::adopt(Recording recording)
{
    m_recording = std::move(recording);
    if (m_ghost) {
        const auto& samples = m_recording.samples();
        const auto [ours, theirs] =
            std::ranges::mismatch(samples, m_ghost->path, std::not_fn(differ), &Sample::position);
        const bool parts = ours != samples.end() && theirs != m_ghost->path.end();
        m_ghost->firstDifference = parts ? std::optional(static_cast<int>(ours - samples.begin())) : std::nullopt;
    }
    emit rerun();
}

double Takes::rerunProgress() const
{
    return isRerunning() ? m_framesRerun->load() / static_cast<double>(replay().inputs.size()) : 1;
}

void Takes::leaveGhost(bool continuing)
{
    if ((!continuing || !m_ghost) && m_recording.entity() && m_recording.lastFrame() > 0)
        m_ghost = Ghost{.path = m_recording.path()};
}

void Takes::clearGhost()
{
    m_ghost.reset();
    emit listChanged();
}

void Takes::levelEdited(bool continuing)
{
    leaveGhost(continuing);
    runAgain();
}

void Takes::setInputs(InputTrack inputs, bool continuing)
{
    if (inputs == replay().inputs || game())
        return;
    m_takes[m_current].replay.inputs = std::move(inputs);
    levelEdited(continuing);
}

void Takes::insert(Replay replay, const QString& name)
{
    m_takes.push_back({name.isEmpty() ? tr("Take %1").arg(m_takes.size() + 1) : name, std::move(replay)});
    m_current = static_cast<int>(m_takes.size()) - 1;
}

void Takes::dropIfEmpty(bool replacing)
{
    if (m_current + 1 == std::ssize(m_takes) && (replacing || replay().inputs.size() == 0))
        m_takes.pop_back();
}

void Takes::add(Replay replay, const QString& name, bool replacing)
{
    dropIfEmpty(replacing);
    insert(std::move(replay), name);
    select(m_current);
}

void Takes::addGame(std::shared_ptr<const GameRecording> game, const QString& name)
{
    dropIfEmpty(false);
    insert(game->replay(), name);
    m_takes.back().game = std::move(game);
    select(m_current);
}

void Takes::useEngine(std::shared_ptr<Engine> engine)
{
    // A failure can come on any thread, in the middle of painting, or after this object has gone.
    const auto onFailure = [self = QPointer<Takes>(this), failed = std::weak_ptr(engine),
                            told = std::make_shared<std::atomic<bool>>()](const EngineFailure& failure) {
        const auto fallBack = [self, failed, message = toQt(failure.what())] {
            if (!self || failed.expired() || failed.lock() != self->m_engineUse.engine)
                return;
            self->useEngine(nullptr);
            self->clearGhost();
            emit self->engineFailed(message);
        };
        if (!told->exchange(true))
            QMetaObject::invokeMethod(QCoreApplication::instance(), fallBack, Qt::QueuedConnection);
    };
    m_engineUse = {std::move(engine), onFailure};
    levelEdited(false);
    emit listChanged();
}

void Takes::select(int index)
{
    m_current = index;
    m_ghost.reset();
    runAgain();
    emit listChanged();
}

void Takes::reach(int frame)
{
    if (frame > m_recording.lastFrame() && !isRerunning())
        m_recording.catchUp(replay().inputs, [&] { return m_recording.lastFrame() < frame; });
}

void Takes::record(int frame, const Input& input)
{
    cancelRerun();
    reach(frame);
    if (frame < replay().inputs.size()) {
        Replay branch{.fps = replay().fps, .inputs = replay().inputs.slice(0, frame), .start = replay().start};
        branch.bookmarks.insert(replay().bookmarks.begin(), replay().bookmarks.upper_bound(frame));
        insert(std::move(branch), {});
        m_recording.truncate(frame);
        m_ghost.reset();
        emit listChanged();
    }
    m_takes[m_current].replay.inputs.append(input);
    m_takes[m_current].replay.expect.clear();
    m_recording.advance(input);
}

void Takes::follow(const std::string& name)
{
    m_followed = name;
    if (m_document.level().findEntity(name) == m_recording.entity() && !isRerunning())
        return;
    m_ghost.reset();
    runAgain();
}

void Takes::toggleBookmark(int frame)
{
    std::set<int>& bookmarks = m_takes[m_current].replay.bookmarks;
    if (bookmarks.erase(frame) == 0)
        bookmarks.insert(frame);
    emit listChanged();
}

} // namespace tilestep

#include "moc_takes.cpp"
