#include "sim/play.h"
#include "support/suite.h"

#include <tilestep/analysis/reach/jump_arcs.h>

namespace tilestep::test {

class JumpArcsTest : public QObject {
    Q_OBJECT

private slots:
    void arcsEqualRealJumps_data()
    {
        QTest::addColumn<QString>("resolver");
        for (const char* resolver : {"smooth", "pixel", "substep"})
            QTest::newRow(resolver) << resolver;
    }
    void arcsEqualRealJumps()
    {
        QFETCH(QString, resolver);
        std::vector<std::string> rows(6, std::string(20, '.'));
        rows.emplace_back(20, '#');
        const Level level = sketchLevel(rows, {actor("platformer", {160, 84, 12, 12},
                                                     {{"speed", 120}, {"acceleration", 900}}, resolver.toStdString()),
                                               {.name = "crate", .box = {215, 80, 40, 16}, .solid = true}});
        for (std::size_t index = 0; index < 6; ++index) {
            Play play(level);
            const Action toward = index < 3 ? Action::Left : Action::Right;
            play.wait(2).hold({toward}, index % 3 == 0 ? 0 : 12);
            const JumpArc arc = jumpArcs(play.simulation, 0, play.entity().position).at(index);
            QCOMPARE(arc.end, JumpArc::End::Lands);
            QVERIFY(arc.path.size() > 5);
            for (std::size_t frame = 1; frame < arc.path.size(); ++frame) {
                frame == 1 || arc.kind != JumpArc::Kind::Shortest ? play.hold({toward, Action::Jump})
                                                                  : play.hold({toward});
                COMPARE_NEAR(arc.path[frame].x, play.entity().position.x);
                COMPARE_NEAR(arc.path[frame].y, play.entity().position.y);
            }
            QVERIFY(play.entity().contacts.has(Side::Down));
        }
    }

    void takesOffFromTheGroundBelowAndDiesInPits()
    {
        Level level = sketchLevel({"......", "......", "......", "#....."},
                                  {actor("platformer", {0, 0, 8, 8}), actor("top_down", {0, 0, 8, 8})});
        level.map.setPits({Side::Down});
        const Play play(level);
        const std::vector<JumpArc> arcs = jumpArcs(play.simulation, 0, {4, 20});
        QCOMPARE(arcs.at(1).path.front(), (Vec2{4, 40}));
        QCOMPARE(arcs.at(1).end, JumpArc::End::Lands);
        QCOMPARE(arcs.at(4).end, JumpArc::End::Dies);
        QVERIFY(jumpArcs(play.simulation, 1, {4, 20}).empty());
    }
};

TILESTEP_SUITE(JumpArcsTest);

} // namespace tilestep::test

#include "tst_jump_arcs.moc"
