#include "user.h"

#include <tilestep/io/files.h>

#include <QComboBox>

namespace tilestep::test {

class ImportingTest : public QObject {
    Q_OBJECT

    /// A Tiled map of 4 by 2 with a layer of walls and a layer that says nothing of itself.
    static std::string tiledMap(const char* moss)
    {
        const QString layer = "<layer name='%1' width='4' height='2'><data encoding='csv'>%2</data></layer>";
        return ("<map orientation='orthogonal' width='4' height='2' tilewidth='16' tileheight='16'>"
                "<tileset firstgid='1' name='cave' tilewidth='16' tileheight='16' tilecount='2' columns='2'>"
                "<image source='cave.png' width='32' height='16'/></tileset>"
                + layer.arg("Walls", "0,0,0,0,1,1,1,1") + layer.arg("Moss", moss) + "</map>")
            .toStdString();
    }

    static QString solidsOf(User& user, int row)
    {
        QString text;
        for (int col = 0; col < 4; ++col)
            text += user.level().map.isSolid({col, row}) ? '#' : '.';
        return text;
    }

private slots:
    void guessIsChangedAndKeptThroughAReimportAndTheSourceIsNeverOverwritten()
    {
        User user;
        const QString source = user.path("cave.tmx");
        VERIFY_OK(writeFile(toPath(source), tiledMap("0,0,0,2,0,0,0,0")));
        user.willChooseFile(source);
        user.onDialog([&](QDialog& dialog) {
            for (QComboBox* role : dialog.findChildren<QComboBox*>()) {
                if (role->accessibleName().contains("Moss"))
                    QTest::keyClick(role, Qt::Key_Down);
            }
            user.press("Return");
        });
        user.press("Ctrl+O");
        QCOMPARE(solidsOf(user, 0), "...#");
        QCOMPARE(solidsOf(user, 1), "####");
        QVERIFY(user.playback().recording().entity().has_value());

        const std::string changed = tiledMap("0,0,2,2,0,0,0,0");
        VERIFY_OK(writeFile(toPath(source), changed));
        user.press("Ctrl+Shift+R");
        QCOMPARE(solidsOf(user, 0), "..##");

        user.willAnswer(QMessageBox::No);
        user.willChooseFile(user.path("saved.json"));
        user.press("Ctrl+S");
        QVERIFY(user.allDialogsCame());
        QCOMPARE(*readFile(toPath(source)), changed);

        user.workspace().bench().context.selectEntities({user.level().entities[0].name});
        user.enter("Size x", "5");
        user.workspace().bench().context.chooseTile(user.level().map.at({0, 1}));
        user.click("Deadly");
        VERIFY_OK(writeFile(toPath(source), tiledMap("2,0,0,2,0,0,0,0")));
        user.press("Ctrl+Shift+R");
        QCOMPARE(solidsOf(user, 0), "#..#");
        QVERIFY(user.level().entities[0].box.w == 5 && user.level().map.tileAt({0, 1})->deadly);
    }

    void aStartThatFallsOutOffersTheNextBestGuess()
    {
        User user;
        const QString source = user.path("cave.tmx");
        const QString start = "<objectgroup name='things'><object name='player' x='18' y='2' width='12' "
                              "height='14'/></objectgroup></map>";
        VERIFY_OK(writeFile(toPath(source), toQt(tiledMap("0,0,0,0,0,0,0,0")).replace("</map>", start).toStdString()));
        user.onDialog([&](QDialog&) {
            user.press("Alt+N");
            QTRY_COMPARE(user.find<QComboBox>("Layer Walls").currentText(), "Solid");
            user.press("Return");
        });
        QVERIFY(
            user.window().files().open(source, {.choices = {.roles = {{"Walls", Role::None}}, .hero = "platformer"}}));
        QCOMPARE(solidsOf(user, 1), "####");
    }
};

TILESTEP_SUITE(ImportingTest);

} // namespace tilestep::test

#include "tst_importing.moc"
