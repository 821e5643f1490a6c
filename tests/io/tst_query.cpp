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
