#include "formats/engines/engine_formats.h"
#include "formats/engines/engine_geometry.h"
#include "formats/engines/engine_map.h"
#include "formats/engines/shape_pieces.h"
#include "formats/map_folder.h"
#include "support/sketch.h"

#include <QProcess>
#include <QStandardPaths>

#include <numeric>

namespace tilestep::test {

/// tests/engines/tst_engine_maps.py loads these exports in the engines themselves.
class EngineFormatsTest : public QObject {
    Q_OBJECT

    using ShapeRole = CollisionShape::Role;

    static Level shapedLevel()
    {
        Level level =
            sketchLevel({".s-H", "#/##"}, {{.name = "hero", .box = {1, 1, 4, 4}, .controller = "platformer"}});
        level.map.setTile(
            's', {.collisionShapes = {CollisionShape::rectangle({0, 9, 16, 7}),
                                      {.points = {{0, 2}, {16, 2}}, .isLine = true, .role = ShapeRole::OneWay}}});
        level.map.setCollisionShapes(
            {{.points = {{1.0 / 3, 0}, {1234.56789, 7}, {9, 9}},
              .name = "<a & \"b\">",
              .blocks = std::vector<std::string>{"enemy"},
              .properties = {{"wet", true}}},
             {.points = {{0, 3}, {20, 5}, {30, 3}}, .isLine = true, .role = ShapeRole::Deadly}});
        return level;
    }

    static Result<std::vector<std::string>> exportFor(const QString& engine, const QString& path, const Level& level)
    {
        const auto format = engine.isEmpty() ? writtenFormatFor(builtInFormats(), path)
                                             : formatForEngine(builtInFormats(), engine, path);
        return format ? writeLevelFile(path, level, {}, **format) : format.error();
    }

private slots:
    void readsBackExactly_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("name");
        const std::vector<std::pair<const char*, const char*>> exports{
            {"", "a.tmx"},       {"", "a.tmj"},        {"phaser", "a.json"},   {"phaser", "a.TMJ"},
            {"pygame", "a.tmx"}, {"pygame", "a.json"}, {"excalibur", "a.tmx"}, {"excalibur", "a.tmj"}};
        for (const auto& [engine, name] : exports)
            QTest::addRow("%s %s", engine, name) << engine << name;
    }

    void readsBackExactly()
    {
        QFETCH(QString, engine);
        QFETCH(QString, name);
        const MapFolder folder;
        const Level level = shapedLevel();
        VERIFY_OK(exportFor(engine, folder.path(name), level));
        const auto opened = readLevelFile(folder.path(name));
        VERIFY_OK(opened);
        QCOMPARE(opened->warnings, std::vector<std::string>());
        QVERIFY(opened->level.map == level.map);
        QVERIFY(*opened->level.entities == *level.entities);
        QVERIFY(opened->level.layers->empty() && opened->level.unknown->empty());
    }

    void shapesSurviveASaveInTiled()
    {
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("Tiled is not installed");
        const MapFolder folder;
        VERIFY_OK(exportFor("phaser", folder.path("a.tmj"), shapedLevel()));
        QProcess tiled;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("XDG_CONFIG_HOME", folder.path("config"));
        tiled.setProcessEnvironment(environment);
        tiled.start("tiled", {"--export-map", "tmx", folder.path("a.tmj"), folder.path("b.tmx")});
        QVERIFY(tiled.waitForFinished());
        const auto opened = readLevelFile(folder.path("b.tmx"));
        VERIFY_OK(opened);
        QVERIFY(opened->level.map == shapedLevel().map);
    }

    void shapeThatWasMovedInTiledIsMoved()
    {
        const MapFolder folder;
        VERIFY_OK(exportFor("", folder.path("a.tmx"), shapedLevel()));
        QString text = toQt(*readFile(toPath(folder.path("a.tmx"))));
        folder.write("a.tmx", text.replace("0,3 20,5 30,3", "0,3 20,8").replace("type=\"deadly\"", "type=\"one_way\""));
        const auto opened = readLevelFile(folder.path("a.tmx"));
        VERIFY_OK(opened);
        const CollisionShape moved{.points = {{0, 3}, {20, 8}}, .isLine = true, .role = ShapeRole::OneWay};
        QVERIFY(opened->level.map.collisionShapes().back() == moved);
    }

    void refusesWhatAnEngineCannotLoad()
    {
        const auto refusal = [](const char* engine, const char* path) {
            return toQt(formatForEngine(builtInFormats(), engine, path).error().message());
        };
        QCOMPARE(refusal("phaser", "a.tmx"),
                 "a.tmx: phaser cannot load that kind of file: expected a name that ends in .json or .tmj");
        QCOMPARE(refusal("love", "json"),
                 "json: love cannot load that kind of file: expected a name that ends in .lua");
        QVERIFY(refusal("unity", "a.json").contains("phaser, pygame, love"));
        QVERIFY(!formatForEngine(builtInFormats(), "", "a.json"));
    }

    void warnsOfWhatAnEngineCannotHold()
    {
        const MapFolder folder;
        const auto warnings = [&](const char* engine, const char* name, const Level& level) {
            const std::vector<std::string> sentences = *exportFor(engine, folder.path(name), level);
            return toQt(std::accumulate(sentences.begin(), sentences.end(), std::string()));
        };
        QVERIFY(warnings("phaser", "a.json", shapedLevel()).contains("Arcade physics has only boxes"));
        QVERIFY(warnings("love", "a.lua", shapedLevel()).contains("must act on them: ladders, deadly areas"));
        QVERIFY(warnings("pygame", "a.tmx", shapedLevel()).contains("only some groups"));
        QVERIFY(!warnings("excalibur", "a.tmx", shapedLevel()).contains("only boxes"));
        QCOMPARE(warnings("phaser", "a.json", sketchLevel({"-.", "##"}, {})), "");
    }

    void pitsHaveNoWall()
    {
        Level level = sketchLevel({"..", ".#"}, {});
        level.map.setPits({Side::Left, Side::Up, Side::Down});
        const std::vector<Box> solids{{16, 16, 16, 16}, {32, -64, 64, 160}};
        QVERIFY(engineGeometry(level, "", true)->solids == solids);
        QCOMPARE(engineGeometry(level, "", false)->solids.size(), 1U);
    }

    void sliversAreLeftOut()
    {
        const std::vector<Polygon> pieces = convexPiecesOfShape({.points = {{0, 0}, {9, 0}, {9.01, 5}, {0, 0.01}}});
        QCOMPARE(pieces.size(), 1U);
        QCOMPARE(pieces.front().points.size(), 3U);
    }

    void longSlopesGetWiderSteps()
    {
        const Staircase staircase = staircaseOf({{{{0, 100}, {100'000, 0}, {100'000, 100}}}});
        QCOMPARE(staircase.stepWidth, 5.0);
        QCOMPARE(staircase.steps.size(), 20'000U);
        QCOMPARE(staircase.steps.back().y, 0.0);
    }

    void tilesAreCountedForLove()
    {
        const MapFolder folder;
        const std::string image = folder.path("sheet.png").toStdString();
        Level level = sketchLevel({"..."}, {});
        level.tilesets = std::vector<Tileset>{
            {.firstNumber = 3, .tileCount = 8, .tiles = {{2, {.image = image}}, {7, {.image = image}}}},
            {.image = image, .firstNumber = 20, .tileWidth = 8, .tileHeight = 8, .columns = 4, .tileCount = 4}};
        ArtLayer layer{.cells = Grid(3, 1)};
        layer.cells.set({0, 0}, 10);
        layer.cells.set({1, 0}, ArtCell{21, ArtCell::kFlipX}.packed());
        layer.cells.set({2, 0}, 4);
        level.layers = std::vector{layer};
        std::vector<std::int32_t> row;
        withTilesCounted(level).layers->front().cells.readRow(0, row);
        QCOMPARE(row, (std::vector<std::int32_t>{2, ArtCell{4, ArtCell::kFlipX}.packed(), 0}));
    }
};

TILESTEP_SUITE(EngineFormatsTest);

} // namespace tilestep::test

#include "tst_engine_formats.moc"
