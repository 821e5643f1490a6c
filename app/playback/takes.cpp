#include "takes.h"

#include "formats/strings.h"

#include <tilestep/analysis/comparison.h>

namespace tilestep {
namespace {

/// An edit can take away the entity that a recording or an engine needs, until another brings it back. Meanwhile the
/// next source stands in. The last is the built-in one, which takes any level.
std::pair<const FrameSource*, Simulation> loadOnFirst(const std::vector<std::shared_ptr<FrameSource>>& sources,
                                                      const Level& level, const FrameSource::Options& options)
{
    for (auto source = sources.begin();; ++source) {
        if (auto loaded = (*source)->load(level, options); loaded || source + 1 == sources.end())
            return {source->get(), *std::move(loaded)};
    }
}

Recording emptyRecordingOf(const Project& project, const Replay& replay, const std::string& followed,
                           const Rules& rules)
{
    const Simulation first = *Simulation::ofProject(project, replay.fps, rules);
    State start = *startState(first, startWithin(first, replay.start));
    const auto id = project.findEntity(followed, project.start);
    const Simulation room = first.inRoom(id ? id->room : project.start);
    const auto entity = id ? room.indexOf(*id) : std::nullopt;
    return {entity ? room : first, std::move(start), entity ? entity : first.mainEntity()};
}

} // namespace

Takes::Takes(const Document& document)
    : m_document(document), m_takes{{.name = tr("Take 1")}}, m_runner(emptyRecording()())
{
    connect(&m_runner, &Runner::rerun, this, [this] {
        if (m_ghost && !isRerunning())
            compareWithGhost();
        emit rerun();
    });
    connect(&document, &Document::roomsRenamed, this, [this](const RoomNames& names) {
        for (Take& take : m_takes)
            renameRooms(take.replay, names);
        emit edited();
    });
}

Takes::~Takes()
{
    m_liveSource->stop();
}

Simulation Takes::playable(bool lean) const
{
    if (m_document.project() && m_liveSource == m_builtIn)
        return *Simulation::ofProject(*m_document.project(), replay().fps, m_document.rules());
    return loadOnFirst({m_liveSource, m_builtIn}, level(), {.fps = replay().fps, .lean = lean}).second;
}

std::function<Recording()> Takes::emptyRecording() const
{
    if (playsProject())
        return
            [project = *m_document.project(), begun = Replay{.fps = replay().fps, .start = replay().start},
             name = m_followed, &rules = m_document.rules()] { return emptyRecordingOf(project, begun, name, rules); };
    return [sources = std::vector{source(), m_liveSource, m_builtIn}, level = level(), fps = replay().fps,
            start = replay().start, name = m_followed] {
        const auto [used, simulation] = loadOnFirst(sources, level, {.fps = fps, .forgiving = true});
        auto entity = simulation.level().findEntity(name);
        entity = entity ? entity : used->mainEntity(simulation);
        entity = entity ? entity : simulation.mainEntity();
        return Recording(simulation,
                         *startState(simulation, used->isGame() ? PartialStates() : startWithin(simulation, start)),
                         entity, used->mayWait());
    };
}

void Takes::runAgain(bool afterEdit)
{
    constexpr int kCrowded = 2000;
    m_runner.restart(emptyRecording(), replay().inputs,
                     afterEdit && level().entities.size() > kCrowded && !m_liveSource->mayWait());
}

void Takes::compareWithGhost()
{
    const std::vector<Vec2> path = recording().path();
    const auto [ours, theirs] = std::ranges::mismatch(path, m_ghost->path, std::not_fn(differ));
    const bool parts = ours != path.end() && theirs != m_ghost->path.end();
    m_ghost->firstDifference = parts ? std::optional(static_cast<int>(ours - path.begin())) : std::nullopt;
}

void Takes::clearGhost()
{
    m_ghost.reset();
    emit listChanged();
}

void Takes::levelEdited(bool continuing)
{
    if ((!continuing || !m_ghost) && recording().entity() && recording().lastFrame() > 0)
        m_ghost = Ghost{.path = recording().path()};
    runAgain(true);
}

void Takes::setInputs(InputTrack inputs, bool continuing)
{
    if (inputs == replay().inputs || !source()->takesInput())
        return;
    m_takes[m_current].replay.inputs = std::move(inputs);
    emit edited();
    levelEdited(continuing);
}

void Takes::lengthen(const FrameSource& recorded, const InputTrack& inputs, bool runsAgain)
{
    for (Take& take : m_takes) {
        if (take.source.get() == &recorded)
            take.replay.inputs = inputs;
    }
    if (source().get() != &recorded)
        return;
    runsAgain ? runAgain() : m_runner.lengthen(inputs);
    emit lengthened();
}

void Takes::insert(Replay replay, const QString& name)
{
    Take take{name, std::move(replay)};
    for (auto number = m_takes.size() + 1; take.name.isEmpty(); ++number) {
        if (const QString numbered = tr("Take %1").arg(number); std::ranges::count(m_takes, numbered, &Take::name) == 0)
            take.name = numbered;
    }
    if (!m_takes.empty())
        take.began = std::max(take.began, m_takes.back().began + 1);
    m_takes.push_back(std::move(take));
    m_current = static_cast<int>(m_takes.size()) - 1;
    emit edited();
}

void Takes::add(Replay replay, const QString& name, bool replacing, std::shared_ptr<FrameSource> source)
{
    if (m_current + 1 == std::ssize(m_takes) && (replacing || this->replay().inputs.size() == 0))
        m_takes.pop_back();
    insert(std::move(replay), name);
    m_takes.back().source = std::move(source);
    select(m_current);
}

void Takes::useSource(std::shared_ptr<FrameSource> source)
{
    std::exchange(m_liveSource, source ? std::move(source) : m_builtIn)->stop();
    emit sourceChanged();
    const auto fallBack = [this, failed = std::weak_ptr(m_liveSource)](const QString& message) {
        if (failed.lock() != m_liveSource)
            return;
        useSource(nullptr);
        clearGhost();
        emit sourceFailed(message);
    };
    m_liveSource->onFailure([this, fallBack](const std::string& message) {
        QMetaObject::invokeMethod(this, std::bind_front(fallBack, toQt(message)), Qt::QueuedConnection);
    });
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

void Takes::restore(std::vector<Take> takes)
{
    m_takes = std::move(takes);
    select(static_cast<int>(m_takes.size()) - 1);
}

void Takes::removeCurrent()
{
    m_takes.erase(m_takes.begin() + m_current);
    if (m_takes.empty())
        insert({}, {});
    select(std::min(m_current, static_cast<int>(m_takes.size()) - 1));
    emit edited();
}

void Takes::record(const Input& input)
{
    const int frame = m_runner.wantedFrame();
    const bool branches = frame < replay().inputs.size();
    if (branches) {
        Replay branch{.fps = replay().fps, .inputs = replay().inputs.slice(0, frame), .start = replay().start};
        branch.bookmarks.insert(replay().bookmarks.begin(), replay().bookmarks.upper_bound(frame));
        insert(std::move(branch), {});
        m_ghost.reset();
    }
    m_takes[m_current].replay.inputs.append(input);
    m_takes[m_current].replay.expect.clear();
    m_runner.record(input);
    emit edited();
    if (branches)
        emit listChanged();
}

void Takes::follow(const std::string& name)
{
    const Project* project = playsProject() ? m_document.project() : nullptr;
    const auto id = project ? project->findEntity(name, m_document.room()) : std::nullopt;
    m_followed = id ? project->nameOf(*id) : name;
    const bool isFollowed = project ? recording().entity() && recording().actor().id == id
                                    : recording().simulation().level().findEntity(name) == recording().entity();
    if (isFollowed && !isRerunning())
        return;
    m_ghost.reset();
    runAgain();
}

void Takes::toggleBookmark(int frame)
{
    std::set<int>& bookmarks = m_takes[m_current].replay.bookmarks;
    if (bookmarks.erase(frame) == 0)
        bookmarks.insert(frame);
    emit edited();
    emit listChanged();
}

} // namespace tilestep

#include "moc_takes.cpp"
