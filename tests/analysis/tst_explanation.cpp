#include "sim/play.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/explanation.h>

namespace tilestep::test {

class ExplanationTest : public QObject {
    Q_OBJECT

    /// The top-level reasons for entity 0's next frame.
    static QStringList why(Play& play, std::initializer_list<Action> keys)
    {
        FrameReport report{.trace = EntityTrace{}};
        play.simulation.step(play.state, Input::holding(keys), &report);
        QStringList lines;
        for (const Reason& reason : explain(play.simulation, report))
            lines << QString::fromStdString(reason.text);
        return lines;
    }

    static Replay walkRight(int frames)
    {
        Replay replay;
        replay.inputs.append(Input::holding({Action::Right}), frames);
        return replay;
    }

private slots:
    void tellsDecisionsMovesAndEvents()
    {
        Play play({".", "."}, {actor("platformer", {0, 24, 8, 8})});
        QCOMPARE(why(play.wait(), {Action::Jump}),
                 (QStringList{"It jumped.", "Moved by smooth: wanted (0, -4.75), moved (0, -4.75). Contacts: none.",
                              "platformer: the down contact ended."}));
    }

    void lightsUpTheTileThatStoppedTheBox()
    {
        Play play({".#"}, {actor("top_down", {7, 0, 8, 8})});
        FrameReport report{.trace = EntityTrace{}};
        play.simulation.step(play.state, Input::holding({Action::Right}), &report);
        const Reason sweep = explain(play.simulation, report).at(0).details.at(0);
        QCOMPARE(sweep.tone, Reason::Tone::Contact);
        QCOMPARE(sweep.areas, (std::vector<Box>{{16, 0, 16, 16}}));
    }

    void saysWhyAnOverlapWasNotAHit()
    {
        Entity ship = actor("top_down", {0, 0, 8, 8});
        ship.graze = 5;
        Play play({"."}, {ship,
                          {.name = "mine", .box = {6, 6, 4, 4}},
                          {.name = "spark", .box = {7, 0, 2, 1}, .mask = drawMask({".#"})}});
        QCOMPARE(why(play, {}).mid(1),
                 (QStringList{"It shares 4 pixels with mine, fewer than its graze of 5: not a hit.",
                              "Its box overlaps that of spark, but no opaque pixels do: not a hit."}));
    }

    void namesThePlatformAndTheCauseOfDeath()
    {
        Play play({"."}, {actor("top_down", {0, 0, 8, 8}),
                          actor("path", {8, 0, 8, 16}, {{"speed", 60}, {"points", Array{Vec2{0, 0}}}})});
        QCOMPARE(why(play, {}), (QStringList{"Pushed by path: wanted (-1, 0), moved (0, 0). Contacts: left.",
                                             "It shares 8 pixels with path: a hit.", "top_down was crushed by path.",
                                             "top_down touched path.", "top_down died: it was crushed."}));
    }

    void comparisonFindsWhereResolversPart()
    {
        const Level level = sketchLevel({".#"}, {actor("top_down", {6, 4, 8, 8}, {{"speed", 30}})});
        const auto comparison = compareResolvers(level, walkRight(9), 0, std::vector<std::string>{"smooth", "span"});
        VERIFY_OK(comparison);
        QCOMPARE(comparison->firstDifference, 5);
        QCOMPARE(std::ssize(comparison->sides[0].path), 10);
        QCOMPARE(comparison->sides[1].path[5].x, 8.5);
        QVERIFY(comparison->sides[0].reason.ends_with("The right edge met tile 1 at column 1, row 0."));
        QVERIFY(comparison->sides[1].reason.ends_with("The box ends 0.5 deep in tile 1 at column 1, row 0."));
    }

    void comparisonDropsForeignOptionsAndRefusesUnknownNames()
    {
        Level level = sketchLevel({".#"}, {actor("top_down", {0, 4, 8, 8})});
        level.entities.edit()[0].options = {{"step_up", 2}};
        const auto agreeing = compareResolvers(level, walkRight(20), 0, std::vector<std::string>{"smooth", "substep"});
        VERIFY_OK(agreeing);
        QCOMPARE(agreeing->firstDifference, std::nullopt);
        QVERIFY(compareResolvers(level, {}, 0, std::vector<std::string>{"magic"})
                    .error()
                    .cause.starts_with("unknown resolver \"magic\""));
    }
};

TILESTEP_SUITE(ExplanationTest);

} // namespace tilestep::test

#include "tst_explanation.moc"
