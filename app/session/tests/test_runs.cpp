#include "test_runs.h"

#include "document/project/room_names.h"

namespace tilestep {

TestRuns::TestRuns(const Document& document) : m_document(document)
{
    connect(&document, &Document::projectChanged, this, &TestRuns::follow);
    if (document.project())
        follow(*document.project());
}

void TestRuns::follow(const Project& before)
{
    const Project& project = *m_document.project();
    const auto isReconfigured = [&](ProjectTest::Kind kind) {
        return kind == ProjectTest::Kind::Reach  ? before.tests.softlocks != project.tests.softlocks
               : kind == ProjectTest::Kind::Hunt ? before.tests.huntFrames != project.tests.huntFrames
                                                       || before.tests.huntSeed != project.tests.huntSeed
                                                 : false;
    };
    if (!m_entries.empty() && before.tests == project.tests && !affectsPlay(before, project))
        return;

    std::map<std::pair<ProjectTest::Kind, std::string>, TestOutcome> kept;
    for (Entry& entry : std::exchange(m_entries, {})) {
        if (entry.outcome && !isReconfigured(entry.test.kind) && !entry.outcome->isAffected(before, project))
            kept[{entry.test.kind, entry.test.subject}] = *std::move(entry.outcome);
    }
    for (const ProjectTest& test : testsOf(project)) {
        const auto known = kept.find({test.kind, test.subject});
        m_entries.push_back({test, known == kept.end() ? std::nullopt : std::optional(known->second)});
    }
    m_job.cancel();
    if (m_isStarted)
        m_settle.start();
    emit changed();
}

void TestRuns::runAll()
{
    for (Entry& entry : m_entries)
        entry.outcome.reset();
    m_isStarted = true;
    runNext();
}

void TestRuns::stop()
{
    m_isStarted = false;
    m_settle.stop();
    m_job.cancel();
    emit changed();
}

void TestRuns::forget(const ProjectTest& test)
{
    if (const auto entry = std::ranges::find(m_entries, test, &Entry::test); entry != m_entries.end())
        entry->outcome.reset();
    if (m_isStarted)
        runNext();
}

/// Checks are quick and many, so they go together. Any other test goes alone, and is shown as soon as it is done.
void TestRuns::runNext()
{
    m_settle.stop();
    m_job.cancel();
    std::vector<Entry> batch;
    for (const Entry& entry : m_entries) {
        if (!entry.outcome && (batch.empty() || entry.test.kind == ProjectTest::Kind::Check))
            batch.push_back(entry);
    }
    if (batch.empty())
        return emit changed();

    const QString file = batch.front().test.kind == ProjectTest::Kind::Replay
                             ? m_document.projectLink().fileOfReplay(batch.front().test.subject)
                             : QString();
    const auto work = [batch, file, project = *m_document.project(), renamed = m_document.renamedRooms(),
                       &rules = m_document.rules()](const KeepGoing& keepGoing) mutable {
        const auto readReplay = [&](const std::string&) {
            auto replay = readReplayFile(file, rules);
            if (replay)
                renameRooms(*replay, renamed);
            return replay;
        };
        const Simulation simulation = *Simulation::ofProject(project, 60, rules);
        for (auto entry = batch.begin(); entry != batch.end() && keepGoing(0); ++entry)
            entry->outcome = runTest(simulation, entry->test, {.readReplay = readReplay, .keepGoing = keepGoing});
        return batch;
    };
    m_job.start(
        work,
        [this](const std::vector<Entry>& done) {
            for (Entry& entry : m_entries) {
                if (const auto found = std::ranges::find(done, entry.test, &Entry::test); found != done.end())
                    entry = *found;
            }
            runNext();
        },
        [this] { stop(); });
    emit changed();
}

} // namespace tilestep
