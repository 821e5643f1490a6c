#include "quotes.h"
#include "support/suite.h"

#include <tilestep/io/level_json.h>
#include <tilestep/io/query.h>

namespace tilestep::test {

class ShapeJsonTest : public QObject {
    Q_OBJECT

    static Result<LoadedLevel> load(const std::string& members)
    {
        return levelFromJson(quotes("{'grid': [[0, 2]], " + members + "}"));
    }

    static bool holds(const std::string& json, const std::string& part)
    {
        return json.find(quotes(part)) != std::string::npos;
    }

    static Level withAFence(Level level)
    {
        level.map.setCollisionShapes({{.points = {{8, 0}, {8, 16}}, .isLine = true}});
        return level;
    }

private slots:
    void comeBackAsTheyWere()
    {
        const auto loaded = load(
            "'collision_shapes': [{'polygon': [[0, 0], [9.125, 0.1], [0, -9]], 'name': 'hill', 'blocks': ['enemy'],"
            " 'properties': {'a': 1}, 'mine': [2]}, {'polyline': [[0, 0], [5, 5]], 'role': 'one_way'}],"
            " 'tiles': {'2': {'collision_shapes': [{'polygon': [[0, 0], [4, 0], [0, 4]], 'role': 'deadly'}]}}");
        VERIFY_OK(loaded);
        QVERIFY(loaded->warnings.empty());
        const TileMap& map = loaded->level.map;
        QCOMPARE(map.collisionShapes().size(), 2);
        QVERIFY(map.collisionShapes()[0].points[1] == (Vec2{9.125, 0.1}) && !map.collisionShapes()[0].blocksGroup(""));
        QVERIFY(map.collisionShapes()[1].isLine && map.collisionShapes()[1].role == CollisionShape::Role::OneWay);
        QVERIFY(map.collisionShape({0, Cell{1, 0}})->role == CollisionShape::Role::Deadly);

        const std::string saved = levelToJson(loaded->level);
        QVERIFY(holds(saved, "'format_version': 2") && holds(saved, "'mine': [2]"));
        QVERIFY(levelFromJson(saved)->level == loaded->level);
        QCOMPARE(lostInPlainJson(loaded->level).at(1), "2 collision shapes");
    }

    void aSaveWritesVersion1UnlessTheLevelNeeds2()
    {
        QVERIFY(holds(levelToJson(load("'format_version': 2, 'collision_shapes': []")->level), "'format_version': 1"));
        Level level = load("'tiles': {'2': {'collision_shapes': [{'polyline': [[0, 0], [4, 0]]}]}}")->level;
        QVERIFY(holds(levelToJson(level), "'format_version': 2"));
        level.map.removeTile(2);
        QVERIFY(holds(levelToJson(level), "'format_version': 1"));
    }

    void inVersion1TheKeyIsTheUsersOwn()
    {
        const auto loaded =
            load("'format_version': 1, 'collision_shapes': 'mine', 'tiles': {'2': {'collision_shapes': 7}}");
        VERIFY_OK(loaded);
        QVERIFY(loaded->warnings.empty() && !loaded->level.map.hasCollisionShapes());
        const std::string saved = levelToJson(loaded->level);
        QVERIFY(holds(saved, "'format_version': 1") && holds(saved, "\n  'collision_shapes': 'mine'")
                && holds(saved, "'2': {'collision_shapes': 7}"));
    }

    void shapesInVersion1DoNothingAndSaySo()
    {
        const auto loaded = load("'format_version': 1, 'collision_shapes': [{'polyline': [[0, 0], [4, 0]]}]");
        QVERIFY(!loaded->level.map.hasCollisionShapes());
        QCOMPARE(loaded->warnings.at(0),
                 quotes("'collision_shapes' does nothing while 'format_version' is 1. Make that 2."));
    }

    void anUpgradeMovesTheUsersKeyIntoProperties_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("expected");
        QTest::newRow("level") << "'collision_shapes': 1"
                               << "'properties': {'collision_shapes': 1}";
        QTest::newRow("name taken") << "'collision_shapes': 1, 'properties': {'collision_shapes': 2}"
                                    << "'properties': {'collision_shapes': 2, 'collision_shapes_2': 1}";
        QTest::newRow("no object") << "'collision_shapes': 1, 'properties': [2]"
                                   << "'properties': {'properties': [2], 'collision_shapes': 1}";
        QTest::newRow("tile") << "'tiles': {'2': {'collision_shapes': 1, 'properties': {'a': 2}}}"
                              << "'2': {'properties': {'a': 2, 'collision_shapes': 1}}";
    }
    void anUpgradeMovesTheUsersKeyIntoProperties()
    {
        QFETCH(QString, members);
        QFETCH(QString, expected);
        const std::string saved = levelToJson(withAFence(load("'format_version': 1, " + members.toStdString())->level));
        QVERIFY2(holds(saved, expected.toStdString()), saved.c_str());
        QCOMPARE(levelFromJson(saved)->level.map.collisionShapes().size(), 1);
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const QString& shape, const QString& error) {
            QTest::newRow(name) << "'collision_shapes': [" + shape + "]"
                                << "collision_shapes[0]" + error;
        };
        row("neither", "{}", ": 'polygon' or 'polyline' is missing");
        row("misspelt", "{'poligon': []}", ": 'polygon' or 'polyline' is missing. Did you mean 'polygon'?");
        row("both", "{'polygon': [], 'polyline': []}", ": expected 'polygon' or 'polyline', found both");
        row("two corners", "{'polygon': [[0, 0], [1, 1]]}", ".polygon: expected at least 3 points, found a list of 2");
        row("one point", "{'polyline': [[0, 0]]}", ".polyline: expected at least 2 points, found a list of 1");
        row("no point", "{'polyline': [0, 0]}", ".polyline[0]: expected [x, y], found 0");
        row("role", "{'polyline': [[0, 0], [1, 1]], 'role': 'lava'}",
            ".role: expected one of solid, one_way, ladder, deadly, found the text 'lava'");
        row("too many", "{'polyline': [" + QString("0,").repeated(100'000) + "0]}",
            ".polyline: 100001 entries are past the limit of 100000");
        QTest::newRow("far from its cell")
            << "'tiles': {'2': {'collision_shapes': [{'polyline': [[0, 0], [1, 9000]]}]}}"
            << "tiles.2.collision_shapes[0].polyline[1][1]: expected a number from -8192 to the limit of 8192, found "
               "9000";
    }
    void refuses()
    {
        QFETCH(QString, members);
        QFETCH(QString, expected);
        const auto loaded = load(members.toStdString());
        QVERIFY(!loaded);
        QCOMPARE(QString::fromStdString(loaded.error().message()), expected.replace('\'', '"'));
    }

    void warnsOfMisspeltKeys()
    {
        QVERIFY(holds(load("'collision_shape': []")->warnings.at(0), "'collision_shapes'"));
        QVERIFY(
            holds(load("'collision_shapes': [{'polyline': [[0, 0], [1, 1]], 'roles': 1}]")->warnings.at(0), "'role'"));
    }

    void aQueryLoadsThemAndNamesThemInItsTrace()
    {
        QueryServer server;
        QCOMPARE(server.answer(quotes("{'op': 'load', 'map': {'grid': [[0, 0]], 'collision_shapes': "
                                      "[{'polyline': [[20, 0], [20, 16]]}]}}")),
                 quotes("{'ok': true}"));
        const std::string answer =
            server.answer(quotes("{'op': 'move', 'box': [0, 4, 8, 8], 'delta': [16, 0], 'trace': true}"));
        QVERIFY2(holds(answer, "'x': 12") && holds(answer, "'shape': 0, 'edge': [[20, 0], [20, 16]]"), answer.c_str());
    }
};

TILESTEP_SUITE(ShapeJsonTest);

} // namespace tilestep::test

#include "tst_shape_json.moc"
