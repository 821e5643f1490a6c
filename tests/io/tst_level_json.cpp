#include "quotes.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/level_json.h>

#include <QStringEncoder>

namespace tilestep::test {

class LevelJsonTest : public QObject {
    Q_OBJECT

    static Level read(const std::string& text, const LoadOptions& options = {})
    {
        return levelFromJson(quotes(text), options)->level;
    }

    static std::string withEntity(const std::string& members)
    {
        return "{'grid': [[0]], 'entities': [{'name': 'a', " + members + "}]}";
    }

    static std::string repeated(const std::string& text, int times)
    {
        return QByteArray::fromStdString(text).repeated(times).toStdString();
    }

    const std::string m_everything =
        "{'tile_size': 8, 'tile_height': 12, 'solid_tiles': [1, -2147483648], 'edges': {'down': 'deadly'},"
        " 'author': {'id': 12345678901234567890, 'scale': 1.50, 'tags': [null, true, 'caf\xc3\xa9']},"
        " 'tiles': {'2': {'name': 'ramp', 'shape': {'type': 'slope', 'left': 0.1, 'right': 1, 'ceiling': true, 'k1': "
        "1}},"
        "  '3': {'shape': {'type': 'mask', 'rows': ['#.', '.#']}, 'deadly': true, 'friction': 0.2, 'k2': 2},"
        "  '4': {'shape': {'type': 'ledge', 'direction': 'left'}, 'conveyor': [1, 2], 'blocks': [], 'climbable': "
        "true}},"
        " 'entities': [{'name': 'hero', 'box': [0.1, 2, 3, 4], 'controller': 'platformer', 'resolver': 'pixel',"
        "  'options': {'step_up': 2}, 'speed': 70, 'mask': ['##'], 'solid': false, 'graze': 2, 'max_damage': 9,"
        "  'sprite': {'image': 'a.png', 'offset': [-1, -2], 'k3': 3}, 'k4': 4}],"
        " 'boundaries': [{'name': 'road', 'points': [[0, 0], [9, 0], [0, 9]], 'deadly': true, 'k5': 5}],"
        " 'tilesets': [{'image': 't.png', 'columns': 2, 'tile_count': 4, 'tiles': {'1': {'collision': 2}}, 'k6': 6}],"
        " 'layers': [{'name': 'art', 'cells': [[2147483650, 0, 1]], 'collides': true, 'k7': 7}],"
        " 'grid': [[1, 2, 2147483647], [3], [], [0, -1]]}";

private slots:
    void gridAloneIsALevel()
    {
        for (const char* text : {"{'grid': [[0, 1]]}", "[[0, 1]]"}) {
            const TileMap map = read(text).map;
            QCOMPARE(map.bounds(), (Box{0, 0, 32, 16}));
            QCOMPARE(map.at({1, 0}), 1);
            QVERIFY(map.solidIds().empty());
        }
    }

    void savesARowALine()
    {
        QCOMPARE(levelToJson(sketchLevel({".#", "#"}, {})), quotes("{\n"
                                                                   "  'format_version': 1,\n"
                                                                   "  'tile_size': 16,\n"
                                                                   "  'solid_tiles': [1],\n"
                                                                   "  'grid': [\n"
                                                                   "    [0, 1],\n"
                                                                   "    [1]\n"
                                                                   "  ]\n"
                                                                   "}\n"));
    }

    void roundTripLosesNothing()
    {
        const Level level = read(m_everything);
        const std::string saved = levelToJson(level);
        QCOMPARE(read(saved), level);
        QCOMPARE(levelToJson(read(saved)), saved);
        for (const char* kept :
             {"'k1': 1", "'k2': 2", "'k3': 3", "'k4': 4", "'k5': 5", "'k6': 6", "'k7': 7", "1.50",
              "12345678901234567890", "caf\xc3\xa9", "[3],\n    [],\n    [0, -1]", "[2147483650, 0, 1]"})
            QVERIFY2(saved.find(quotes(kept)) != std::string::npos, kept);
    }

    void oneChangedTileIsAOneLineDiff()
    {
        Level level = read(m_everything);
        QStringList lines = QString::fromStdString(levelToJson(level)).split('\n');
        lines[lines.indexOf("    [3],")] = "    [4],";
        level.map.set({0, 1}, 4);
        QCOMPARE(QString::fromStdString(levelToJson(level)).split('\n'), lines);
    }

    void plainExportSaysWhatItLoses()
    {
        const Level level = sketchLevel({"#/"}, {{.name = "coin", .box = {0, 0, 1, 1}}});
        QCOMPARE(levelToPlainJson(level),
                 quotes("{\n  'tile_size': 16,\n  'solid_tiles': [1],\n  'grid': [\n    [1, 47]\n  ]\n}\n"));
        QCOMPARE(lostInPlainJson(level), (std::vector<std::string>{"1 tile shape", "1 tile description", "1 entity"}));
    }

    void overridesWinOverTheFile()
    {
        const TileMap map = read(m_everything, {.tileSize = 32, .solidIds = std::set{3}}).map;
        QCOMPARE(map.tileSize(), (Vec2{32, 32}));
        QCOMPARE(map.solidIds(), std::set{3});
        QCOMPARE(levelFromJson("[[0]]", {.tileSize = 0}).error().place, "tile size");
    }

    void readsJsonAsPeopleSaveIt()
    {
        const std::string plain = "{'note': 'a//b,] \xf0\x9f\x99\x82', 'tile_size': 8, 'grid': [[0, 1]]}";
        std::vector<std::string> variants{"\xef\xbb\xbf" + plain,
                                          "{\r\n'note': 'a//b,] \xf0\x9f\x99\x82', // why\r\n'tile_size': 8.0, /* "
                                          "and\r\n*/ 'grid': [[0, 1.0,],],\r\n}\r\n"};
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE, QStringEncoder::Utf32LE}) {
            for (const auto flag : {QStringEncoder::Flag::Default, QStringEncoder::Flag::WriteBom})
                variants.push_back(
                    QByteArray(QStringEncoder(encoding, flag)(QString::fromStdString(quotes(plain)))).toStdString());
        }
        for (std::size_t index = 0; index < variants.size(); ++index) {
            const auto loaded = levelFromJson(index < 2 ? quotes(variants[index]) : variants[index]);
            VERIFY_OK(loaded);
            QCOMPARE(loaded->level, read(plain));
            QCOMPARE(std::ssize(loaded->warnings), index == 1 ? 1 : 0);
        }
    }

    void refusalNamesPlaceAndCause_data()
    {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* name, const std::string& text, const std::string& message) {
            QTest::newRow(name) << QByteArray::fromStdString(quotes(text)) << QString::fromStdString(quotes(message));
        };
        row("empty", " \n", "line 1, column 1: it is empty");
        row("cut off", "{'grid':\n [[0,", "line 2, column 6: not valid JSON: the text ends too soon, as if cut off");
        row("NaN", "{'tile_size': NaN}", "line 1, column 15: not valid JSON: invalid literal");
        row("not a level", "3", "top level: expected an object, found 3");
        row("no grid", "{}", "top level: 'grid' is missing");
        row("flat grid", "{'grid': [1]}", "grid[0]: expected a row of cells, found 1");
        row("text cell", "{'grid': [[0], [0, 'x']]}", "grid[1][1]: expected a whole number, found the text 'x'");
        row("fraction", "{'grid': [[0.5]]}",
            "grid[0][0]: expected a whole number from -2147483648 to 2147483647, found 0.5");
        row("33 bits", "{'grid': [[2147483648]]}",
            "grid[0][0]: expected a whole number from -2147483648 to 2147483647, found 2147483648");
        row("33 bits in a row", "{'grid': [[1, -2147483649, 1]]}",
            "grid[0][1]: expected a whole number from -2147483648 to 2147483647, found -2147483649");
        row("twice", "{'grid': [], 'x': {'a': 1, 'a': 2}}", "x: the key 'a' appears twice");
        row("twice at the top", "{'grid': [], 'grid': []}", "top level: the key 'grid' appears twice");
        row("newer", "{'format_version': 3}",
            "format_version: version 3 is newer than this Tilestep reads, which is 2");
        row("tile size", "{'grid': [], 'tile_size': 0}",
            "tile_size: expected a number from 1 to the limit of 4096, found 0");
        row("slope", "{'grid': [], 'tiles': {'2': {'shape': {'type': 'slope', 'left': 2}}}}",
            "tiles.2.shape.left: expected a number from 0 to the limit of 1, found 2");
        row("edge", "{'grid': [], 'edges': {'bottom': 'deadly'}}",
            "edges.bottom: unknown key: expected one of left, right, up, down");
        row("zero size", withEntity("'box': [0, 0, 0, 4]"),
            "entities[0].box: the size must be above zero, but is 0 by 4");
        row("far away", withEntity("'box': [2e9, 0, 1, 1]"),
            "entities[0].box[0]: expected a number from -1000000000 to the limit of 1000000000, found 2000000000");
        row("same name", withEntity("'box': [0, 0, 1, 1]}, {'name': 'a', 'box': [0, 0, 1, 1]"),
            "entities[1].name: another entity is already named 'a'");
        row("resolver", withEntity("'box': [0, 0, 1, 1], 'resolver': 'x'"),
            "entities[0].resolver: unknown resolver 'x': expected one of smooth, pixel, grid, substep, probe, span");
        row("option", withEntity("'box': [0, 0, 1, 1], 'resolver': 'span', 'options': {'x': 1}"),
            "entities[0].options.x: unknown option 'x': the span resolver takes stale_rect");
        row("approximation", withEntity("'box': [0, 0, 1, 1], 'resolver': 'probe', 'options': {'approximation': 0}"),
            "entities[0].options.approximation: expected a number from 1 to the limit of 1000000000, found 0");
        row("columns", "{'grid': [[" + repeated("0,", 8193) + "]]}", "grid[0][8192]: past the limit of 8192 columns");
        row("rows", "{'grid': [" + repeated("[],", 8193) + "]}", "grid[8192]: past the limit of 8192 rows");
        row("layers", "{'grid': [], 'layers': [" + repeated("{},", 65) + "]}",
            "layers: 65 entries are past the limit of 64");
        row("entities", "{'grid': [], 'entities': [" + repeated("0,", 100'001) + "]}",
            "entities: 100001 entries are past the limit of 100000");
        row("nesting", "{'x': " + repeated("[", 64), "x" + repeated("[0]", 63) + ": past the limit of nesting 64 deep");
    }
    void refusalNamesPlaceAndCause()
    {
        QFETCH(QByteArray, text);
        const auto loaded = levelFromJson(text.toStdString());
        QVERIFY(!loaded);
        QTEST(QString::fromStdString(loaded.error().message()), "message");
    }

    void cellsMayBeSpacedAndSpelledInAnyWay()
    {
        const Level plain = read("{'grid': [[0, 7, -1, 20, 2147483647, -2147483648, 0, 3]]}");
        QCOMPARE(plain.map.at({5, 0}), INT32_MIN);
        QCOMPARE(read("{'grid':[[0,7,-1,20,2147483647,-2147483648,-0,3]]}"), plain);
        QCOMPARE(read("{'grid':[[\r\n\t0,\n7 , -1, 2e1, 2147483647.0, /**/ -2147483648,0,3,]]}"), plain);
    }

    void badSyntaxAmongCellsHasItsPlace()
    {
        const auto placeIn = [](const char* text) { return levelFromJson(text).error().place; };
        QCOMPARE(placeIn("[[1, 2, 3],\n [4, 05, 6]]"), "line 2, column 7");
        QCOMPARE(placeIn("[[1, 2,, 3]]"), "line 1, column 8");
        QCOMPARE(placeIn("[[1, 2, -, 3]]"), "line 1, column 10");
    }

    void infinityIsRefused()
    {
        QCOMPARE(levelFromJson(quotes("{'tile_size': 1e999}")).error().cause,
                 "not valid JSON: number overflow parsing '1e999'");
    }

    void everyCutOffFileIsRefusedWithAPlace()
    {
        for (std::size_t length = 0; length < m_everything.size(); ++length) {
            const auto loaded = levelFromJson(quotes(m_everything.substr(0, length)));
            QVERIFY(!loaded && loaded.error().place.starts_with("line 1, column "));
        }
    }
};

TILESTEP_SUITE(LevelJsonTest);

} // namespace tilestep::test

#include "tst_level_json.moc"
