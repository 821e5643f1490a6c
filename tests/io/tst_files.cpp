#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/files.h>
#include <tilestep/io/level_json.h>

#include <QDir>
#include <QTemporaryDir>

#ifdef Q_OS_UNIX
#include <sys/resource.h>

#include <csignal>
#endif

namespace tilestep::test {

class FilesTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    [[nodiscard]] std::filesystem::path pathOf(const char* name) const
    {
        return m_folder->filePath(name).toStdU16String();
    }
    [[nodiscard]] QStringList entries() const { return QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden); }

private slots:
    void init() { m_folder.emplace(); }

    void savesAndLoadsALevel()
    {
        const Level level = sketchLevel({".#/"}, {});
        QVERIFY(saveLevel(pathOf("caf\xc3\xa9.json"), level));
        QCOMPARE(loadLevel(pathOf("caf\xc3\xa9.json"))->level, level);
        QCOMPARE(entries().size(), 1);
    }

    void errorsNameTheFile()
    {
        QCOMPARE(loadLevel(pathOf("missing.json")).error().file, pathOf("missing.json").string());
        QCOMPARE(loadLevel(pathOf(".")).error().cause, "cannot be read: it is a folder");
        QVERIFY(writeFile(pathOf("no/such/folder"), "x").error().cause.starts_with("cannot be written: "));
        QVERIFY(writeFile(pathOf("empty.json"), ""));
        QCOMPARE(loadLevel(pathOf("empty.json")).error().message(),
                 pathOf("empty.json").string() + ": line 1, column 1: it is empty");
    }

#ifdef Q_OS_UNIX
    void fileOverTheLimitIsNotRead()
    {
        QVERIFY(writeFile(pathOf("sparse"), ""));
        std::filesystem::resize_file(pathOf("sparse"), (1U << 30U) + 1);
        QCOMPARE(readFile(pathOf("sparse")).error().cause,
                 "cannot be read: its 1073741825 bytes are past the limit of 1 GiB");
    }

    void fullDiskLeavesTheOldFileWhole()
    {
        QVERIFY(writeFile(pathOf("level.json"), "old"));
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const Result<> small = writeFile(pathOf("level.json"), std::string(200, 'x')); // fails when it is flushed
        const Result<> large = writeFile(pathOf("level.json"), std::string(200'000, 'x'));
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);

        QVERIFY(!small && !large);
        QCOMPARE(*readFile(pathOf("level.json")), "old");
        QCOMPARE(entries(), QStringList{"level.json"});
    }

    void savingKeepsLinksAndPermissions()
    {
        namespace fs = std::filesystem;
        const fs::perms chosen = fs::perms::owner_read | fs::perms::owner_write | fs::perms::group_read;
        QVERIFY(writeFile(pathOf("real"), "old"));
        fs::permissions(pathOf("real"), chosen);
        fs::create_symlink("real", pathOf("link"));
        QVERIFY(writeFile(pathOf("link"), "new"));
        QVERIFY(fs::is_symlink(pathOf("link")));
        QCOMPARE(*readFile(pathOf("real")), "new");
        QVERIFY(fs::status(pathOf("real")).permissions() == chosen);
    }
#endif
};

TILESTEP_SUITE(FilesTest);

} // namespace tilestep::test

#include "tst_files.moc"
