#include "playback/take_store.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <QDirIterator>
#include <QSignalSpy>
#include <QTemporaryDir>

namespace tilestep::test {

/// One program's hold on the level file in `folder`.
struct KeptLevel {
    explicit KeptLevel(const QTemporaryDir& folder)
        : document(sketchLevel({".."}, {}), folder.filePath("level.json")),
          recoveryCopy(document, folder.filePath("recovery")),
          store(document, playback, recoveryCopy, folder.filePath("takes"))
    {
        store.restore();
    }

    void play(const QString& name, const Object& unknown = {})
    {
        Replay replay{.unknown = unknown};
        replay.inputs.append({}, 2);
        playback.open(replay, name);
    }

    [[nodiscard]] QStringList names() const
    {
        QStringList all;
        std::ranges::transform(playback.takes().all(), std::back_inserter(all), &Take::name);
        return all;
    }

    Document document;
    RecoveryCopy recoveryCopy;
    Playback playback{document};
    TakeStore store;
    QSignalSpy notices{&store, &TakeStore::notice};
};

class TakeStoreTest : public QObject {
    Q_OBJECT

private slots:
    void twoProgramsAddToEachOthersTakes()
    {
        const QTemporaryDir folder;
        KeptLevel first(folder);
        KeptLevel second(folder);
        first.play("a");
        second.play("b");
        VERIFY_OK(first.store.flush());
        VERIFY_OK(second.store.flush());
        QStringList names = KeptLevel(folder).names();
        names.sort();
        QCOMPARE(names, (QStringList{"a", "b"}));
    }

    void damagedTakeIsNamedAndCostsNoOther()
    {
        const QTemporaryDir folder;
        KeptLevel level(folder);
        level.play("a");
        level.play("b");
        VERIFY_OK(level.store.flush());
        const QString file =
            QDirIterator(folder.path(), {"*.replay.json"}, QDir::Files, QDirIterator::Subdirectories).next();
        QVERIFY(QFile::resize(file, 9));
        const KeptLevel again(folder);
        QVERIFY(again.names() == QStringList{"a"} || again.names() == QStringList{"b"});
        QVERIFY(again.notices.value(0).value(0).toString().contains(file));
    }

    void oldestTakesGiveWay()
    {
        const QTemporaryDir folder;
        KeptLevel level(folder);
        for (int take = 0; take < TakeStore::kMostTakes + 2; ++take)
            level.play(QString::number(take));
        VERIFY_OK(level.store.flush());
        QCOMPARE(level.notices.size(), 1);
        QCOMPARE(KeptLevel(folder).names(), level.names().mid(2));

        level.play("huge", {{"note", std::string(TakeStore::kMostBytes, 'x')}});
        VERIFY_OK(level.store.flush());
        QCOMPARE(KeptLevel(folder).names(), QStringList{"huge"});
    }

    void levelsPlayedLongestAgoGiveWay()
    {
        const QTemporaryDir folder;
        for (int other = 0; other < TakeStore::kMostLevels; ++other) {
            const std::filesystem::path path = toPath(folder.filePath(QString("takes/%1").arg(other)));
            std::filesystem::create_directories(path);
            std::filesystem::last_write_time(path,
                                             std::filesystem::last_write_time(path) - std::chrono::hours(other + 1));
        }
        KeptLevel level(folder);
        level.play("a");
        VERIFY_OK(level.store.flush());
        QVERIFY(QFile::exists(folder.filePath(QString("takes/%1").arg(TakeStore::kMostLevels - 2))));
        QVERIFY(!QFile::exists(folder.filePath(QString("takes/%1").arg(TakeStore::kMostLevels - 1))));
        QCOMPARE(KeptLevel(folder).names(), QStringList{"a"});
    }
};

TILESTEP_SUITE(TakeStoreTest);

} // namespace tilestep::test

#include "tst_take_store.moc"
