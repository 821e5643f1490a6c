#include "document/edits/art_collision.h"
#include "document/edits/entity_edits.h"
#include "document/edits/layer_painter.h"
#include "document/edits/shape_edits.h"
#include "document/source/source_link.h"
#include "document/source/tuning.h"
#include "formats/import/source_id.h"
#include "formats/map_folder.h"

namespace tilestep::test {

class SideFileTest : public QObject {
    Q_OBJECT

    /// Walls below, and a layer whose tiles say nothing of themselves.
    static QString cave(const QString& moss = "0,0,2,0,0,0", int startX = 1, const QString& first = {})
    {
        return smallTmx(first + csvLayer("Walls", "0,0,0,1,1,1") + csvLayer("Moss", moss)
                        + QString("<objectgroup name='things'><object id='1' name='player' x='%1' y='2' width='4' "
                                  "height='6'/><object id='2' name='sign' x='17' y='1' width='4' height='4'/>"
                                  "</objectgroup>")
                              .arg(startX));
    }

    /// A level that is open in place.
    struct Opened {
        explicit Opened(const QString& file, const ReadOptions& options = {})
            : path(file), link(*readSourceLevel(file, options)), level(link.onDisk().level)
        {
        }

        SavedInPlace save()
        {
            SavedInPlace saved = *link.save(level, path, link.onDisk().format(), {});
            link = saved.link;
            return saved;
        }

        void paint(int layer, Cell cell, std::int32_t value)
        {
            LayerPainter(level, layer, m_everywhere).put(cell, value);
        }

        QString path;
        SourceLink link;
        Level level;

    private:
        CellSet m_everywhere;
    };

    static std::string contentOf(const QString& path) { return readFile(toPath(path)) ? *readFile(toPath(path)) : ""; }

    static void markMossDeadly(Level& level)
    {
        describeTile(level, 9, {.name = "spikes", .deadly = true}, false);
        changeArt(level, [](Level& changed) { changed.layers.edit().back().collides = true; });
        setSheetCollision(level, 0, std::array{1}, 9);
    }

private slots:
    void thereIsASideFileOnlyWhileThereIsSomethingToKeep()
    {
        const MapFolder folder;
        folder.write("cave.tmx", cave());
        Opened opened(folder.path("cave.tmx"));
        const std::string source = contentOf(opened.path);
        const Level asRead = opened.level;
        QVERIFY(!opened.save().wroteSource);
        QVERIFY(!QFile::exists(sideFileOf(opened.path)));

        opened.level.entities.edit(0).box = {2, 4, 2, 4};
        opened.level.entities.edit(0).fields.set("gravity", 123);
        opened.level.map.setPits({Side::Left});
        markMossDeadly(opened.level);
        QVERIFY(!opened.save().wroteSource);
        QVERIFY(contentOf(sideFileOf(opened.path)).find(kSourceIdKey) == std::string::npos);
        QCOMPARE(contentOf(opened.path), source);

        opened.level = asRead;
        opened.save();
        QVERIFY(!QFile::exists(sideFileOf(opened.path)));
    }

    void tuningFollowsTheSourceAsItChanges()
    {
        const MapFolder folder;
        folder.write("cave.tmx", cave());
        Opened opened(folder.path("cave.tmx"));
        opened.level.entities.edit(0).box = {2, 4, 2, 4};
        switchController(opened.level.entities.edit(0), "platformer", Rules::builtIn());
        opened.level.entities.edit(0).fields.set("gravity", 123);
        opened.level.entities.edit(*opened.level.findEntity("sign")).deadly = true;
        Tile ice = *opened.level.map.tileAt({0, 1});
        ice.friction = 0.25;
        describeTile(opened.level, opened.level.map.at({0, 1}), ice, true);
        markMossDeadly(opened.level);
        opened.save();

        // A ladder that comes first takes the id that the walls had.
        folder.write("cave.tmx", cave("2,0,2,0,0,0", 9, csvLayer("Ladders", "0,3,0,0,0,0")));
        const auto read = readTunedLevel(opened.path, {});
        VERIFY_OK(read);
        const Level& level = read->level;
        QCOMPARE(collisionText(level.map), "!H!|###");
        QCOMPARE(level.map.tileAt({0, 1})->friction, 0.25);
        QCOMPARE(level.map.tileAt({1, 0})->friction, 1);
        QVERIFY(level.entities[0].box == (Box{10, 4, 2, 4}));
        QCOMPARE(level.entities[0].controller, "platformer");
        QVERIFY(*level.entities[0].fields.find("gravity") == Value(123));
        QVERIFY(level.entities[*level.findEntity("sign")].deadly);
        QVERIFY(level == withoutSourceIds(level));
    }

    void sourceThatIsNotWrittenBackKeepsEveryEditBesideIt()
    {
        const MapFolder folder;
        folder.write("grid.csv", "0,0,0,0\n0,0,0,2\n1,1,1,1\n");
        Opened opened(folder.path("grid.csv"));
        opened.paint(kCollisionLayer, {0, 0}, 1);
        opened.paint(kCollisionLayer, {1, 2}, 0);
        opened.paint(kCollisionLayer, {1, 0}, 7);
        describeTile(opened.level, 2, {.deadly = true}, false);
        describeTile(opened.level, 5, {.name = "for later"}, true);
        moveEntity(opened.level.entities.edit(0), {-20, -3});
        opened.level.entities.edit().push_back(presetEntity(opened.level, "path", {1, 1}, Rules::builtIn()));
        opened.level.map.setCollisionShapes({{{{0, 1.5}, {20, 7}}, true, CollisionShape::Role::OneWay, "plank"}});
        opened.level.boundaries.edit().push_back({.name = "road", .polygon = {{{0, 0}, {9, 0}, {0, 9}}}});
        QVERIFY(opened.link.hasItsArt(opened.level));
        QVERIFY(opened.save().isAsGiven);
        QCOMPARE(contentOf(opened.path), "0,0,0,0\n0,0,0,2\n1,1,1,1\n");

        Opened again(opened.path);
        QCOMPARE(levelToJson(again.level), levelToJson(opened.level));
        const std::string kept = contentOf(sideFileOf(opened.path));
        again.save();
        QCOMPARE(contentOf(sideFileOf(opened.path)), kept);
    }

    void whatTheSourceHoldsInAnotherFormIsNotKeptTwice()
    {
        const MapFolder folder;
        folder.write("cave.tmx", cave());
        Opened opened(folder.path("cave.tmx"));
        opened.level.map.setCollisionShapes(
            {CollisionShape::rectangle({8, 0, 8, 8}), CollisionShape{{{17, 1}, {22, 0}, {23, 3}}}});
        opened.level.entities.edit().push_back({.name = "block", .box = {17.5, 6, 3, 1}, .solid = true});
        const SavedInPlace saved = opened.save();
        QVERIFY(saved.wroteSource && !saved.isAsGiven);
        QCOMPARE(collisionText(saved.link.onDisk().level.map), ".#.|###");
        QCOMPARE(saved.link.onDisk().level.map.collisionShapes().size(), 2);
        QVERIFY2(!QFile::exists(sideFileOf(opened.path)), contentOf(sideFileOf(opened.path)).c_str());
    }

    void wallThatBecomesATileIsReadBackAndNothingCountsAsLost()
    {
        const MapFolder folder;
        folder.write("cave.tmx", cave());
        Opened opened(folder.path("cave.tmx"));
        opened.paint(kCollisionLayer, {1, 0}, opened.level.map.at({0, 1}));
        opened.paint(1, {0, 1}, 2);
        QVERIFY(!opened.link.hasItsArt(opened.level));
        const SavedInPlace saved = opened.save();
        QVERIFY(!saved.isAsGiven && saved.lost.empty() && saved.link.onDisk().kept.empty());
        QCOMPARE(collisionText(saved.link.onDisk().untuned().map), ".#.|###");
    }

    void choicesLastAndFlagsWin()
    {
        const MapFolder folder;
        folder.write("cave.tmx", cave());
        Opened opened(folder.path("cave.tmx"),
                      {.choices = {.roles = {{"layer:Moss", Role::Ladder}}, .hero = "platformer"}});
        opened.level.entities.edit(0).box = {2, 4, 2, 4};
        opened.level.entities.edit(0).fields.set("gravity", 123);
        opened.save();

        const auto readWith = [&](const ImportChoices& choices) {
            return readTunedLevel(opened.path, {.choices = choices});
        };
        QCOMPARE(collisionText(readWith({})->level.map), "..H|###");
        QCOMPARE(collisionText(readWith({.roles = {{"moss", Role::Deadly}}})->level.map), "..!|###");
        QCOMPARE(collisionText(readWith({.roles = {{"Walls", Role::None}}})->level.map), "..H|...");
        QVERIFY(!readWith({.roles = {{"nothing", Role::Solid}}}));
        QVERIFY(readWith({.hero = "platformer"})->level.entities[0].fields.find("gravity"));
        const Entity walker = readWith({.hero = "top_down"})->level.entities[0];
        QVERIFY(walker.controller == "top_down" && !walker.fields.find("gravity") && walker.box == (Box{2, 4, 2, 4}));

        folder.write("cave.tmx", cave().replace("Moss", "Lichen"));
        QVERIFY(warnsOf(*readWith({}), "layer:Moss"));
        folder.write("cave.tmx.tilestep.json", "{'import': {'hero': 'pilot'}}");
        QCOMPARE(toQt(readWith({}).error().file), sideFileOf(opened.path));
    }

    void eachLevelOfAProjectHasItsOwnSettings()
    {
        const MapFolder folder;
        const QString path = folder.path("game.ldtk");
        VERIFY_OK(writeKeptSettings(path, "Cave", {.choices = {{"hero", "top_down"}}}));
        VERIFY_OK(writeKeptSettings(path, "Hall", {.tuning = {{"edges", Object{{"down", "deadly"}}}}}));
        QVERIFY(readKeptSettings(path, "Cave")->tuning.empty() && !readKeptSettings(path, "Cave")->choices.empty());
        VERIFY_OK(writeKeptSettings(path, "Cave", {}));
        QVERIFY(readKeptSettings(path, "Cave")->empty() && readKeptSettings(path, "Hall")->tuning.find("edges"));
        VERIFY_OK(writeKeptSettings(path, "Hall", {}));
        QVERIFY(!QFile::exists(sideFileOf(path)));
    }

    void badSideFileIsNamedWithThePlaceAndNeverWrittenOver_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("place");
        QTest::newRow("cut off") << "{'hero': {"
                                 << "line 1";
        QTest::newRow("newer") << "{'format_version': 2}"
                               << "format_version";
        QTest::newRow("a list") << "[]"
                                << "";
        QTest::newRow("misspelt") << "{'heros': {}}"
                                  << "heros";
        QTest::newRow("role") << "{'import': {'collision': {'layer:Moss': 'wet'}}}"
                              << "import.collision.layer:Moss";
        QTest::newRow("field") << "{'hero': {'controller': 'platformer', 'gravity': 'much'}}"
                               << "hero.gravity";
        QTest::newRow("box") << "{'hero': {'box': [1, 2]}}"
                             << "hero.box";
        QTest::newRow("tile") << "{'tiles': [{'id': 1, 'was': {}, 'is': {'deadly': 3}}]}"
                              << "tiles[0].is.deadly";
        QTest::newRow("shape") << "{'added_shapes': [{'polygon': [[0, 0]]}]}"
                               << "added_shapes[0].polygon";
    }

    void badSideFileIsNamedWithThePlaceAndNeverWrittenOver()
    {
        QFETCH(QString, text);
        QFETCH(QString, place);
        const MapFolder folder;
        folder.write("cave.tmx", cave());
        Opened opened(folder.path("cave.tmx"));
        folder.write("cave.tmx.tilestep.json", text);
        const std::string bad = contentOf(sideFileOf(opened.path));

        const auto read = readTunedLevel(opened.path, {});
        QVERIFY(!read);
        QCOMPARE(toQt(read.error().file), sideFileOf(opened.path));
        QVERIFY2(toQt(read.error().place).startsWith(place), read.error().message().c_str());

        opened.level.map.setPits({Side::Left});
        const auto saved = opened.link.save(opened.level, opened.path, opened.link.onDisk().format(), {});
        QVERIFY(!saved || saved->failure);
        QCOMPARE(contentOf(sideFileOf(opened.path)), bad);
    }

    void levelWithOtherIdsIsNoChange()
    {
        const MapFolder folder;
        folder.write("cave.tmx", smallTmx(csvLayer("Walls", "0,0,0,1,1,1") + csvLayer("Ladders", "0,3,0,0,0,0")));
        const Level earlier = Opened(folder.path("cave.tmx")).level;
        folder.write("cave.tmx", smallTmx(csvLayer("Ladders", "0,3,0,0,0,0") + csvLayer("Walls", "0,0,0,1,1,1")));
        const Opened later(folder.path("cave.tmx"));
        QVERIFY(earlier.map.grid() != later.level.map.grid());
        QVERIFY(withIdsOf(earlier, later.level.map).map == later.level.map);
        QVERIFY(later.link.tuningOf(earlier).empty());
    }

    void reimportOfASavedLevelKeepsTheBoxAndWhatWasMarkedDeadly()
    {
        const MapFolder folder;
        Level old = folder.read(cave())->level;
        old.entities.edit(0).box = {2, 4, 2, 4};
        old.entities.edit(*old.findEntity("sign")).deadly = true;
        Tile wall = *old.map.tileAt({0, 1});
        wall.deadly = true;
        describeTile(old, old.map.at({0, 1}), wall, true);
        markMossDeadly(old);

        Level fresh = folder.read(cave("2,0,2,0,0,0", 9))->level;
        guessTuning(fresh, old, Rules::builtIn());
        QCOMPARE(collisionText(fresh.map), "!.!|!!!");
        QVERIFY(fresh.entities[0].box == (Box{10, 4, 2, 4}));
        QVERIFY(fresh.entities[*fresh.findEntity("sign")].deadly);
    }
};

TILESTEP_SUITE(SideFileTest);

} // namespace tilestep::test

#include "tst_side_file.moc"
