#include "quotes.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/query.h>

namespace tilestep::test {

class QueryTest : public QObject {
    Q_OBJECT

private slots:
    void answers_data()
    {
        QTest::addColumn<QString>("request");
        QTest::addColumn<QString>("expected");
        QTest::newRow("move") << "{'op': 'move', 'resolver': 'smooth', 'box': [0, 8, 8, 8], 'delta': [20, 0]}"
                              << "{'x': 8, 'y': 8, 'contacts': ['right', 'down']}";
        QTest::newRow("mask")
            << "{'op': 'move', 'resolver': 'pixel', 'box': [0, 15, 2, 1], 'delta': [20, 0], 'mask': {'rows': ['#.']}}"
            << "{'x': 15, 'y': 15, 'contacts': ['right', 'down'], 'ground': 1, 'wall': 1, 'grip': 1}";
        QTest::newRow("walk")
            << "{'op': 'walk', 'resolver': 'substep', 'box': [0, 0, 4, 4], 'direction': [3, 4], 'speed': 10, 'dt': 0.5}"
            << "{'x': 3, 'y': 4, 'contacts': [], 'velocity': [6, 8]}";
        QTest::newRow("tile") << "{'op': 'tile', 'at': [-1, 0]}"
                              << "{'col': -1, 'row': 0, 'id': -1, 'solid': true}";
        QTest::newRow("boxes") << "{'op': 'boxes_overlap', 'a': [0, 0, 4, 4], 'b': [4, 0, 4, 4]}"
                               << "{'overlap': false}";
        QTest::newRow("point") << "{'op': 'box_contains', 'box': [0, 0, 4, 4], 'at': [4, 4]}"
                               << "{'inside': true}";
        QTest::newRow("masks")
            << "{'op': 'masks_overlap', 'a': {'rows': ['###']}, 'b': {'rows': ['###'], 'at': [1, 0]}}"
            << "{'count': 2}";
        QTest::newRow("on solid") << "{'op': 'mask_on_solid', 'mask': {'rows': ['###'], 'at': [15, 0]}}"
                                  << "{'count': 2}";
        QTest::newRow("ray") << "{'op': 'raycast', 'from': [8, 4], 'to': [24, 4]}"
                             << "{'hit': true, 'at': [16, 4], 'normal': [-1, 0], 'time': 0.5, 'kind': 'tile', 'col': "
                                "1, 'row': 0, 'id': 1}";
        QTest::newRow("ray misses") << "{'op': 'raycast', 'from': [8, 4], 'to': [9, 4]}"
                                    << "{'hit': false}";
        QTest::newRow("ray at the edge") << "{'op': 'raycast', 'from': [8, 4], 'to': [-8, 4]}"
                                         << "{'hit': true, 'at': [0, 4], 'normal': [1, 0], 'time': 0.5, 'kind': "
                                            "'edge', 'side': 'left', 'col': -1, 'row': 0}";
        QTest::newRow("sweep") << "{'op': 'sweep', 'box': [14, 4, 4, 4], 'delta': [1, 0]}"
                               << "{'hit': true, 'at': [14, 4], 'normal': [0, 0], 'time': 0, 'inside': true, 'kind': "
                                  "'tile', 'col': 1, 'row': 0, 'id': 1}";
        QTest::newRow("area")
            << "{'op': 'area', 'box': [14, -1, 4, 4]}"
            << "{'found': [{'kind': 'tile', 'col': 1, 'row': 0, 'id': 1}, {'kind': 'edge', 'side': 'up'}]}";
        QTest::newRow("unknown entity") << "{'op': 'area', 'box': [0, 0, 4, 4], 'ignore': ['bat']}"
                                        << "{'error': 'ignore[0]: the level has no entity named \\'bat\\''}";
        QTest::newRow("zero size") << "{'op': 'move', 'box': [0, 0, 0, 1], 'delta': [0, 0]}"
                                   << "{'error': 'box: the size must be above zero, but is 0 by 1'}";
        QTest::newRow("bad map") << "{'op': 'load', 'map': {'grid': [[0, null]]}}"
                                 << "{'error': 'map.grid[0][1]: expected a whole number, found null'}";
        QTest::newRow("too far") << "{'op': 'walk', 'box': [0, 0, 1, 1], 'direction': [1, 0], 'speed': 1e9, 'dt': 2}"
                                 << "{'error': 'dt: the displacement is past the limit of 1e9'}";
    }
    void answers()
    {
        QFETCH(QString, request);
        QFETCH(QString, expected);
        QueryServer server(sketch({".#"}));
        QCOMPARE(server.answer(quotes(request.toStdString())), quotes(expected.toStdString()));
    }

    void findsTheEntitiesOfTheLevelLastLoaded()
    {
        QueryServer server;
        const auto ask = [&](const std::string& request) { return server.answer(quotes(request)); };
        const std::string area = "{'op': 'area', 'box': [1, 1, 20, 8], 'against': 'entities'";
        QVERIFY(ask(area + "}").find("no map is loaded") != std::string::npos);
        QCOMPARE(ask("{'op': 'load', 'map': {'solid_tiles': [1], 'grid': [[0, 1]], 'entities': ["
                     "{'name': 'coin', 'box': [2, 2, 4, 4]}, {'name': 'door', 'box': [8, 0, 4, 16], 'solid': true}]}}"),
                 quotes("{'ok': true}"));
        QCOMPARE(ask(area + ", 'solid_only': true}"), quotes("{'found': [{'kind': 'entity', 'entity': 'door'}]}"));
        QCOMPARE(ask(area + ", 'ignore': ['door']}"), quotes("{'found': [{'kind': 'entity', 'entity': 'coin'}]}"));
        for (const char* bad :
             {"{'op': 'raycast', 'from': [0, 0]}", "{'op': 'raycast', 'from': [0, 0], 'to': [2e9, 0]}",
              "{'op': 'sweep', 'box': [0, 0, 0, 1], 'delta': [0, 0]}",
              "{'op': 'area', 'box': [0, 0, 1, 1], 'against': 'walls'}"})
            QVERIFY2(ask(bad).starts_with(quotes("{'error'")), bad);
        QCOMPARE(ask("{'op': 'load', 'map': {'grid': [[0, 0]]}}"), quotes("{'ok': true}"));
        QCOMPARE(ask(area + "}"), quotes("{'found': []}"));
    }

    void badRequestLeavesTheMapLoaded()
    {
        QueryServer server;
        const std::string tile = quotes("{'op': 'tile', 'at': [0, 0]}");
        QVERIFY(server.answer(tile).starts_with(quotes("{'error': 'no map is loaded")));
        QCOMPARE(server.answer(quotes("{'op': 'load', 'map': {'grid': [[7]]}}")), quotes("{'ok': true}"));
        for (const char* bad : {"", "{", "[]", "\xff", "{'op': 'fly'}", "{'op': 'load', 'map': {}}"})
            QVERIFY2(server.answer(quotes(bad)).starts_with(quotes("{'error': ")), bad);
        QCOMPARE(server.answer(tile), quotes("{'col': 0, 'row': 0, 'id': 7, 'solid': false}"));
    }

    void traceComesWhenAsked()
    {
        const std::string answer =
            QueryServer(sketch({".#"}))
                .answer(quotes(
                    "{'op': 'move', 'resolver': 'substep', 'box': [6, 0, 8, 8], 'delta': [4, 0], 'trace': true}"));
        QVERIFY(answer.starts_with(quotes("{'x': 8, 'y': 0, 'contacts': ['right'], 'trace': [{'text': 'Substep 1 of 1, "
                                          "X: wanted +4, moved +2. The right edge met tile 1 at column 1, row 0.'")));
    }
};

TILESTEP_SUITE(QueryTest);

} // namespace tilestep::test

#include "tst_query.moc"
