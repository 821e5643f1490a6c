#include "document/recovery.h"
#include "support/suite.h"

#include <QDir>
#include <QTemporaryDir>

namespace tilestep::test {

class ReleasedRecoveryTest : public QObject {
    Q_OBJECT

private slots:
    void aCopyAndItsPatchFromTheFirstReleaseAreRecovered()
    {
        const QTemporaryDir folder;
        for (const QFileInfo& file :
             QDir(TILESTEP_SOURCE_DIR "/tests/released/0.1.0/recovery").entryInfoList(QDir::Files))
            QVERIFY(QFile::copy(file.filePath(), folder.filePath(file.fileName())));

        const auto found = findRecoverable(folder.path());
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found.front().path, "/game/wide.json");
        const Level& level = found.front().level.value();
        QCOMPARE(*level.unknown, (Object{{"author", "me"}}));
        QCOMPARE(level.map.range(), (CellRange{{0, 0}, {129, 129}}));
        QCOMPARE(level.map.grid().filledCount(), 2);
        QVERIFY(level.map.isSolid(Cell{48, 37})); // in the copy
        QVERIFY(level.map.isSolid(Cell{50, 37})); // in the patch
    }
};

TILESTEP_SUITE(ReleasedRecoveryTest);

} // namespace tilestep::test

#include "tst_released_recovery.moc"
