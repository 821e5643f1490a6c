#pragma once

#include "document/document.h"
#include "playback/job.h"
#include "project_test.h"

namespace tilestep {

/// The outcomes of a project's tests. Once they have been started, each is run again in the background whenever an edit
/// can have changed it.
class TestRuns : public QObject {
    Q_OBJECT

public:
    struct Entry {
        ProjectTest test;
        std::optional<TestOutcome> outcome; ///< absent while it waits to be run
    };

    explicit TestRuns(const Document& document);

    /// Empty for a level alone.
    [[nodiscard]] const std::vector<Entry>& entries() const { return m_entries; }

    void runAll();
    /// Nothing more is run until runAll().
    void stop();

    /// Runs a test again, whose file has been written.
    void forget(const ProjectTest& test);

    [[nodiscard]] bool isRunning() const { return m_job.isRunning() || m_settle.isActive(); }

signals:
    void changed();

private:
    void follow(const Project& before);
    void runNext();

    const Document& m_document;
    std::vector<Entry> m_entries;
    bool m_isStarted = false;
    Delay m_settle{400, [this] { runNext(); }};
    Job<std::vector<Entry>> m_job;
};

} // namespace tilestep
