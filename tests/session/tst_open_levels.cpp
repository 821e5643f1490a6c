#include "session/open_levels.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <QTemporaryDir>

namespace tilestep::test {

class OpenLevelsTest : public QObject {
    Q_OBJECT

private slots:
    void aLevelIsEditedPlayedAndOpenedAgainWithNoWindow()
    {
        QVERIFY(!QCoreApplication::instance()->inherits("QApplication"));
        const QTemporaryDir folder;
        const LevelSource file{folder.filePath("room.json")};
        const Level room = sketchLevel({"...."}, {{.name = "hero", .box = {0, 0, 8, 8}, .controller = "top_down"}});
        OpenLevels levels(Rules::builtIn(), builtInFormats());
        const auto heroX = [](const LevelSession& session) {
            return session.playback.snapshot().state.entities[0].position.x;
        };

        LevelSession& first = levels.open(room, file);
        const LevelSession& other = levels.open(room);
        first.playback.setHeld(Input::holding({Action::Right}));
        first.playback.step(20);
        QCOMPARE(std::pair(heroX(first), heroX(other)), std::pair(30.0, 0.0));
        first.document.edit("Paint", [](Level& level) { level.map.set({1, 0}, 1); });
        QCOMPARE(heroX(first), 8);

        first.keepWork();
        first.discardUnsavedWork();
        levels.close(first);
        QCOMPARE(levels.levels().size(), 1U);
        LevelSession& again = levels.open(room, file);
        again.restore();
        QCOMPARE(again.playback.lastFrame(), 20);
    }
};

TILESTEP_SUITE(OpenLevelsTest);

} // namespace tilestep::test

#include "tst_open_levels.moc"
