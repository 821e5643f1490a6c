#include "program_user.h"

#include <QDir>

#include <csignal>

namespace tilestep::test {

/// What `hunt` and `match` report, and what they leave out.
class FindingsTest : public QObject, ProgramUser {
    Q_OBJECT

    int match(const QStringList& options)
    {
        return execute(QStringList{"match", "room.json", "--recording", "game.jsonl"} + options);
    }

    int huntRoom(const QStringList& options)
    {
        return execute(QStringList{"hunt", "room.json", "--out", "found", "--frames", "1500"} + options);
    }

private slots:
    void init()
    {
        m_folder.emplace();
        write("room.json",
              "{'tile_size': 16, 'solid_tiles': [1], 'grid': [[0, 0, 1, 0]], 'entities': [{'name': 'hero', "
              "'box': [4, 4, 8, 8], 'controller': 'top_down', 'resolver': 'probe'}]}");
        write("game.jsonl", "{'entities': [{'name': 'hero', 'x': 20, 'y': 4}]}\n"
                            "{'entities': [{'name': 'hero', 'x': 23.9, 'y': 4, 'delta': [6, 0]}]}\n"
                            "{'entities': [{'name': 'hero', 'x': 26, 'y': 4}]}\n");
    }

    void toleranceAndIgnoreLeaveFindingsOut()
    {
        QCOMPARE(match({}), 1);
        QVERIFY(m_out.indexOf("embedded") < m_out.indexOf("a gap of 0.1 px before tile 1 at column 2, row 0"));
        QCOMPARE(match({"--tolerance", "0.2"}), 1);
        QVERIFY(m_out.contains("2 px deep") && !m_out.contains("not_flush"));
        QCOMPARE(match({"--tolerance", "0.2", "--ignore", "jitter, embedded"}), 0);
        QCOMPARE(match({"--ignore", "embeded"}), 2);
        QVERIFY(m_err.contains("--ignore") && m_err.contains("embeded"));
        QCOMPARE(match({"--tolerance", "-1"}), 2);
    }

    void onlyWhatABaselineLacksIsReported()
    {
        QCOMPARE(huntRoom({"--json", "--ignore", "pushed_back"}), 1);
        write("some.json", m_out.toStdString());
        QCOMPARE(huntRoom({"--json"}), 1);
        write("all.json", m_out.toStdString());

        QCOMPARE(huntRoom({"--baseline", "all.json", "--seed", "1"}), 0);
        QVERIFY(m_out.contains("0 findings") && m_out.contains("in the baseline") && m_err.isEmpty());
        QCOMPARE(huntRoom({"--baseline", "some.json"}), 1);
        QCOMPARE(m_out.count("pushed_back: "), m_out.count(".replay.json"));

        write("old.json",
              "{'findings': [{'kind': 'embedded', 'entity': 'hero'}, {'kind': 'not_flush', 'entity': 'hero'}]}");
        QCOMPARE(match({"--baseline", "old.json"}), 0);
        QCOMPARE(match({"--baseline", "room.json"}), 2);
        QVERIFY(m_err.contains("room.json") && m_err.contains("findings"));
    }

    void findingsComeAsTheyAreFoundAndOutliveCtrlC()
    {
        QProcess hunt;
        hunt.setWorkingDirectory(m_folder->path());
        hunt.setChildProcessModifier([] { std::ignore = std::signal(SIGINT, SIG_DFL); });
        hunt.setReadChannel(QProcess::StandardError);
        hunt.start(TILESTEP_PROGRAM,
                   {"hunt", "room.json", "--out", "found", "--frames", "2000000000", "--threads", "1"});
        QVERIFY(hunt.waitForReadyRead(60'000));
        QVERIFY(hunt.readLine().startsWith("Found "));
        kill(static_cast<pid_t>(hunt.processId()), SIGINT);
        QVERIFY(hunt.waitForFinished(60'000));

        const QStringList replays = QDir(m_folder->filePath("found")).entryList(QDir::Files);
        QVERIFY(!replays.empty());
        QCOMPARE(hunt.readAllStandardOutput().count(".replay.json"), replays.size());
        QCOMPARE(execute({"run", "room.json", "--replay", "found/" + replays.first()}), 0);
    }
};

TILESTEP_SUITE(FindingsTest);

} // namespace tilestep::test

#include "tst_findings.moc"
