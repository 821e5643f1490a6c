#include "formats/import/source_id.h"
#include "formats/map_folder.h"
#include "user.h"

#include <QComboBox>

namespace tilestep::test {

class InPlaceTest : public QObject {
    Q_OBJECT

    /// A Tiled map of 4 by 4 with things in it that Tilestep has no word for.
    static QString caveMap(const QString& ledge = "0,0,0,0")
    {
        return "<map orientation='orthogonal' width='4' height='4' tilewidth='8' tileheight='8' nextobjectid='43'>\n"
               "<properties><property name='gravity' type='int' value='1'/></properties>\n"
               "<tileset firstgid='1' source='set.tsx'/>\n"
               "<layer id='7' name='Walls' width='4' height='4'><data encoding='csv'>\n0,0,0,0,\n0,0,0,0,\n"
               + ledge
               + ",\n1,1,1,1\n</data></layer>\n"
                 "<objectgroup id='9' name='things'>\n<object id='41' name='player' x='1' y='1' width='6' "
                 "height='7'/>\n"
                 "<object id='42' name='sign' x='20' y='4' width='6' height='6'><ellipse/></object>\n"
                 "</objectgroup>\n</map>\n";
    }

    static QString tileset(const QString& tiles = {})
    {
        return "<tileset name='set' tilewidth='8' tileheight='8' tilecount='8' columns='4'>"
               "<image source='sheet.png' width='32' height='16'/>"
               + tiles + "</tileset>";
    }

    struct Cave : MapFolder {
        Cave()
        {
            write("cave.tmx", caveMap());
            write("set.tsx", tileset());
        }

        [[nodiscard]] QString text(const QString& name = "cave.tmx") const
        {
            const auto bytes = readFile(toPath(path(name)));
            return bytes ? toQt(*bytes).replace('"', '\'') : QString();
        }

        void openIn(User& user, const QString& name = "cave.tmx") const
        {
            user.willChooseFile(path(name));
            if (!QFile::exists(sideFileOf(path(name))))
                user.onDialog([&user](QDialog&) { user.press("Return"); });
            user.press("Ctrl+O");
        }
    };

    static void paintWall(User& user, Cell cell)
    {
        user.context().chooseSheetTiles({0, {0}});
        user.clickCell(cell);
    }

    static void selectAt(User& user, Cell cell)
    {
        user.workspace().canvas().setFocus();
        user.press("V");
        user.clickCell(cell);
    }

    static void saveForTheFirstTime(User& user)
    {
        user.willAnswer(QMessageBox::Save);
        user.press("Ctrl+S");
    }

private slots:
    void tileRulesAreKeptBesideATiledMapThatGetsTheirTiles()
    {
        const Cave cave;
        cave.write("cave.tmx", smallTmx(csvLayer("walls", "0,0,0,1,2,3")));
        Level saved;
        {
            User user;
            cave.openIn(user);
            user.press("Ctrl+A");
            user.command("make rules");
            user.press("E");
            user.clickCell({2, 1});
            saved = user.level();
            QCOMPARE(saved.layers->front().cells.at({2, 1}), 0);
            user.willAnswer(QMessageBox::Save);
            user.press("Ctrl+S");
            QVERIFY(!user.workspace().document().isModified());
        }
        User user;
        cave.openIn(user);
        QVERIFY(user.level().layers->front().rules);
        QVERIFY(user.level().layers->front().cells == saved.layers->front().cells);
        QCOMPARE(collisionText(user.level().map), "...|##.");
        user.clickCell({2, 1});
        QCOMPARE(user.level().layers->front().cells.at({2, 1}), 3);
    }

    void savesAfterAskingOnceAndUndoGoesBackPastASave()
    {
        const Cave cave;
        User user;
        cave.openIn(user);
        paintWall(user, {2, 2});
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QCOMPARE(cave.text(), caveMap());
        saveForTheFirstTime(user);
        QCOMPARE(cave.text(), caveMap("0,0,1,0"));

        selectAt(user, {2, 0});
        user.press("Del");
        user.press("Ctrl+S");
        QVERIFY(!cave.text().contains("sign"));
        user.press("Ctrl+Z");
        user.press("Ctrl+Z");
        user.press("Ctrl+S");
        QCOMPARE(cave.text(), caveMap());
        QVERIFY(user.allDialogsCame() && !user.window().isWindowModified());
        QVERIFY(!QFile::exists(sideFileOf(cave.path("cave.tmx"))));
    }

    void heroIsTunedBesideTheMapAndMovedInIt()
    {
        const Cave cave;
        User user;
        cave.openIn(user);
        selectAt(user, {0, 0});
        user.enter("Size x", "4");
        user.enter("Gravity", "321");
        saveForTheFirstTime(user);
        QCOMPARE(cave.text(), caveMap());
        user.enter("Position x", "9");
        user.press("Ctrl+S");
        QCOMPARE(cave.text(), caveMap().replace("x='1'", "x='9'"));

        const Entity tuned = withoutSourceIds(user.level()).entities[0];
        user.press("Ctrl+W");
        cave.openIn(user);
        QVERIFY(withoutSourceIds(user.level()).entities[0] == tuned && !user.window().isWindowModified());
    }

    void ghostMovesOnEachSaveInTheOtherEditorAndUnsavedTuningStays()
    {
        const Cave cave;
        User user;
        cave.openIn(user);
        selectAt(user, {0, 0});
        user.enter("Size x", "4");
        user.stepHolding(Qt::Key_Down, 40);
        QCOMPARE(user.hero().position.y, 17);

        QStringList notices;
        connect(&user.window().tabs(), &LevelTabs::notice, this, [&](const QString& text) { notices << text; });
        cave.write("cave.tmx", caveMap("1,0,0,0").left(300));
        QTRY_VERIFY(notices.join(' ').contains("stays as it was"));
        user.window().tabs().disconnect(this);
        cave.write("cave.tmx", caveMap("1,0,0,0"));
        QTRY_COMPARE(user.hero().position.y, 9);
        QVERIFY(user.playback().takes().ghost()->firstDifference);
        QVERIFY(user.level().entities[0].box.w == 4 && user.window().isWindowModified());

        cave.write("set.tsx", tileset("<tile id='0' type='ladder'/>"));
        QTRY_VERIFY(!user.level().map.isSolid({0, 2}));
    }

    void editsOnBothSidesDrawAQuestion()
    {
        const Cave cave;
        User user;
        cave.openIn(user);
        paintWall(user, {2, 2});
        user.willAnswer(QMessageBox::No);
        cave.write("cave.tmx", caveMap("1,0,0,0"));
        QTRY_VERIFY(user.allDialogsCame());
        QCOMPARE(user.row(2), "..#.");

        user.willAnswer(QMessageBox::Save);
        user.willAnswer(QMessageBox::Cancel);
        user.press("Ctrl+S");
        QVERIFY(user.lastMessage().contains("changed elsewhere"));
        QCOMPARE(cave.text(), caveMap("1,0,0,0"));

        user.willAnswer(QMessageBox::Yes);
        cave.write("cave.tmx", caveMap("1,1,0,0"));
        QTRY_COMPARE(user.row(2), "##..");
        user.press("Ctrl+Z");
        user.press("Ctrl+S");
        QCOMPARE(cave.text(), caveMap("0,0,1,0"));
    }

    void changeThatIsNoPartOfTheLevelSurvivesASave()
    {
        const Cave cave;
        User user;
        cave.openIn(user);
        paintWall(user, {2, 2});
        cave.write("cave.tmx", caveMap() + "<!-- later -->\n");
        saveForTheFirstTime(user);
        QCOMPARE(cave.text(), caveMap("0,0,1,0") + "<!-- later -->\n");
    }

    void eachExtensionGetsItsFormatOrARefusal()
    {
        const Cave cave;
        User user;
        cave.openIn(user);
        paintWall(user, {2, 2});
        const auto saveAs = [&](const QString& name, bool isTold) {
            user.willChooseFile(cave.path(name));
            if (isTold)
                user.willAnswer(QMessageBox::Ok);
            user.press("Ctrl+Shift+S");
        };
        for (const char* name : {"out.ldtkl", "out.png", "out.tsx", "out.tmx.tilestep.json"}) {
            saveAs(name, true);
            QVERIFY(!QFile::exists(cave.path(name)));
        }
        saveAs("out.csv", true);
        QVERIFY(cave.text("out.csv").startsWith("0,0,0,0\n") && user.window().isWindowModified());

        saveAs("copy.tmx", false);
        QCOMPARE(cave.text("copy.tmx"), caveMap("0,0,1,0"));
        paintWall(user, {3, 2});
        user.press("Ctrl+S");
        QCOMPARE(cave.text("copy.tmx"), caveMap("0,0,1,1"));
        QCOMPARE(cave.text(), caveMap());

        saveAs("own.json", false);
        QVERIFY(cave.text("own.json").contains("'grid'") && !cave.text("own.json").contains(toQt(kSourceIdKey)));
        QVERIFY(user.allDialogsCame() && !user.workspace().document().source());
    }

    void workComesBackInPlaceAfterACrash()
    {
        const Cave cave;
        {
            User user;
            cave.openIn(user);
            selectAt(user, {2, 0});
            user.enter("Name", "notice");
            user.window().keepWork();
            user.willCrash();
        }
        User user;
        user.willAnswer(QMessageBox::Open);
        QTRY_VERIFY(user.allDialogsCame() && user.window().tabs().count() == 1 && user.level().findEntity("notice"));
        saveForTheFirstTime(user);
        QCOMPARE(cave.text(), caveMap().replace("sign", "notice"));
    }

    void levelsOfOneProjectAreOpenSideBySide()
    {
        const QString level =
            "{'identifier': '%1', 'iid': '%1', 'pxWid': 24, 'pxHei': 16, 'layerInstances': [{'__identifier': "
            "'Walls', '__type': 'IntGrid', '__cWid': 3, '__cHei': 2, '__gridSize': 8, 'iid': '%1-walls', "
            "'layerDefUid': 1, 'intGridCsv': [0,0,0,1,1,1]}]}";
        const Cave cave;
        cave.write("game.ldtk",
                   "{'jsonVersion': '1.5.3', 'defaultGridSize': 8, 'defs': {'layers': [{'uid': 1, 'identifier': "
                   "'Walls', 'intGridValues': [{'value': 1}]}]}, 'levels': ["
                       + level.arg("Cave") + ", " + level.arg("Hall") + "]}");
        User user;
        user.willChooseFile(cave.path("game.ldtk"));
        user.onDialog([&user](QDialog&) { user.press("Return"); });
        user.command("Open One Level");
        user.clickCell({0, 0});
        Workspace& first = user.workspace();

        user.willChooseFile(cave.path("game.ldtk"));
        user.onDialog([&](QDialog&) {
            QTest::keyClick(&user.find<QComboBox>("Level"), Qt::Key_Down);
            user.press("Return");
        });
        user.command("Open One Level");
        QCOMPARE(user.workspace().document().name(), "game-Hall.ldtk");
        user.clickCell({2, 0});
        saveForTheFirstTime(user);
        user.window().tabs().setCurrentWidget(&first);
        user.press("Ctrl+S");

        QVERIFY(user.allDialogsCame());
        QCOMPARE(collisionText(readLevelFile(cave.path("game.ldtk"), {.choices = {"Cave"}})->level.map), "#..|###");
        QCOMPARE(collisionText(readLevelFile(cave.path("game.ldtk"), {.choices = {"Hall"}})->level.map), "..#|###");
    }
};

TILESTEP_SUITE(InPlaceTest);

} // namespace tilestep::test

#include "tst_in_place.moc"
