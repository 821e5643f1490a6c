#include "resolve/random_scene.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/detector.h>
#include <tilestep/geometry/text.h>

namespace tilestep::test {

class DetectorTest : public QObject {
    Q_OBJECT

    static QString kindsOf(const std::vector<Finding>& findings)
    {
        QStringList kinds;
        for (const Finding& finding : findings)
            kinds << QString::fromStdString(std::string(finding.kindName()));
        return kinds.join(' ');
    }

    static QString findingsIn(const Level& level, int frames, const Rules& rules = Rules::builtIn())
    {
        const Simulation simulation = *Simulation::create(level, 60, rules);
        Detector detector(simulation);
        State state = simulation.start();
        std::vector<Finding> all = detector.atStart(state);
        while (state.frame < frames)
            std::ranges::copy(detector.step(state, Input::holding({Action::Right})), std::back_inserter(all));
        return kindsOf(all);
    }

private slots:
    void judgesAMove_data()
    {
        QTest::addColumn<QString>("resolver");
        QTest::addColumn<QPointF>("from");
        QTest::addColumn<QPointF>("delta");
        QTest::addColumn<QPointF>("to");
        QTest::addColumn<QString>("kinds");
        const auto row = [](const char* name, QPointF from, QPointF delta, QPointF to, const char* kinds,
                            const char* resolver = "smooth") {
            QTest::newRow(name) << resolver << from << delta << to << kinds;
        };
        row("sinks into the wall", {20, 24}, {5, 0}, {24.00001, 24}, "embedded");
        row("stops flush", {20, 24}, {5, 0}, {24, 24}, "");
        row("was already inside", {30, 24}, {1, 0}, {31, 24}, "");
        row("leaves the map", {2, 24}, {-3, 0}, {-1, 24}, "out_of_bounds");
        row("stops at the edge", {2, 24}, {-3, 0}, {0, 24}, "");
        row("passes through the wall", {20, 24}, {30, 0}, {50, 24}, "tunnelled");
        row("passes over the wall", {20, 2}, {30, 22}, {50, 24}, "");
        row("could only have gone round", {20, 9}, {30, 15}, {50, 24}, "tunnelled");
        row("is thrown back", {20, 24}, {5, 0}, {19, 24}, "pushed_back");
        row("is thrown sideways", {10, 20}, {0, 4}, {12, 24}, "pushed_back");
        row("is lifted by a slope", {56, 24}, {4, 0.5}, {60, 20}, "");
        row("is lifted clear of a slope", {56, 24}, {4, 0.5}, {60, 18}, "pushed_back");
        row("follows a slope down", {62, 18}, {-2, 0}, {60, 20}, "");
        row("hangs above a slope", {60, 17}, {1, 1}, {61, 17.5}, "snagged");
        row("stops short of a slope", {60, 17}, {1, 3}, {61, 18.5}, "not_flush");
        row("lands on a slope", {60, 17}, {1, 3}, {61, 19}, "");
        row("stops rising beside a slope", {60, 19}, {-1, -3}, {59, 18}, "snagged");
        row("is lifted by a slope that it cannot know", {56, 24}, {4, 0}, {60, 20}, "pushed_back", "span");
        row("leaves a gap", {20, 24}, {5, 0}, {23.9, 24}, "not_flush");
        row("slides down the wall", {24, 18}, {5, 3}, {24, 21}, "");
        row("stops in the open", {4, 24}, {5, 1}, {6, 24}, "snagged");
        row("rests on the floor", {4, 24}, {5, 1}, {9, 24}, "");
        row("needs 257 substeps", {4, 24}, {257 * 16, 0}, {24, 24}, "substep_cap", "substep");
        row("needs 256 substeps", {4, 24}, {256 * 16, 0}, {24, 24}, "", "substep");
        row("keeps its whole pixel", {20.5, 24}, {6, 0}, {24, 24}, "", "pixel");
        row("rounds to no cell", {4, 24}, {7, 0}, {4, 24}, "", "grid");
    }

    void judgesAMove()
    {
        QFETCH(QString, resolver);
        QFETCH(QPointF, from);
        QFETCH(QPointF, delta);
        QFETCH(QPointF, to);
        QFETCH(QString, kinds);
        std::vector<Finding> findings;
        judgeMove(sketch({"......", "..#./.", "######"}), **Rules::builtIn().resolver(resolver.toStdString()),
                  {.box = {from.x(), from.y(), 8, 8}, .delta = {delta.x(), delta.y()}}, {to.x(), to.y(), 8, 8},
                  findings);
        QCOMPARE(kindsOf(findings), kinds);
    }

    void aStepExplainsOnlyItsOwnHeight()
    {
        const auto steppingTo = [](Vec2 from, Vec2 to) {
            std::vector<Finding> findings;
            judgeMove(sketch({"....", "..#.", "####"}), **Rules::builtIn().resolver("smooth"),
                      {.box = {from.x, from.y, 8, 8}, .delta = {4, 0.5}, .options = {.stepUp = 16}}, {to.x, to.y, 8, 8},
                      findings);
            return kindsOf(findings);
        };
        QCOMPARE(steppingTo({22, 24}, {26, 8}), "");
        QCOMPARE(steppingTo({22, 24}, {26, 6}), "pushed_back");
        QCOMPARE(steppingTo({2, 24}, {6, 22}), "pushed_back");
        QCOMPARE(steppingTo({2, 10}, {6, 10}), "snagged");
    }

    void heightsThatResolversReachOnRoughGroundAreNeverFaults()
    {
        for (int seed = 0; seed < seeds(600); ++seed) {
            RandomScene scene(seed);
            const Resolver& resolver = **Rules::builtIn().resolver(seed % 3 == 0 ? "pixel" : "smooth");
            if (seed % 6 == 0)
                scene.mask = scene.dice.mask(ceilToInt(scene.box.w), ceilToInt(scene.box.h));
            scene.options.holdFlush = true;
            for (int step = 0; step < 12; ++step) {
                const Move move = scene.move(scene.delta(2));
                scene.box = resolver.resolve(scene.map, move, {}).box;
                std::vector<Finding> findings;
                judgeMove(scene.map, resolver, move, scene.box, findings);
                for (const Finding& finding : findings)
                    QVERIFY2(!finding.message.starts_with("Y"), concat(seed, ": ", finding.message).c_str());
            }
        }
    }

    void spawnIsJudgedByTheWholeBox()
    {
        const auto spawnedAt = [](double y) {
            return findingsIn(
                sketchLevel({"...", ".#."}, {{.name = "hero", .box = {4, y, 40, 8}, .controller = "top_down"}}), 0);
        };
        QCOMPARE(spawnedAt(8.5), "spawn_in_solid"); // no corner is inside
        QCOMPARE(spawnedAt(8), "");
    }

    void crushIsFoundOnlyWithoutRoom()
    {
        const auto pressedTo = [](double y) {
            return findingsIn(
                sketchLevel({".", ".", "#"}, {{.name = "hero", .box = {4, 24, 12, 8}, .controller = "platformer"},
                                              {.name = "press",
                                               .box = {0, 0, 16, 8},
                                               .controller = "path",
                                               .fields = {{"points", Array{Value(Vec2{0, y})}}}}}),
                27);
        };
        QCOMPARE(pressedTo(30).left(7), "crushed");
        QCOMPARE(pressedTo(16), "");
    }

    void jitterIsAlternationThatNobodyAskedFor()
    {
        Rules rules = Rules::builtIn();
        rules.resolvers.push_back({.name = "blinking", .resolve = [](const TileMap&, const Move& move, Tracer) {
                                       return Resolution{.box = move.box.moved({move.delta.x, 0}),
                                                         .contacts =
                                                             move.options.grounded ? Contacts{} : Contacts{Side::Down}};
                                   }});
        Entity hero{.name = "hero", .box = {0, 8, 8, 8}, .controller = "platformer", .resolver = "blinking"};
        QCOMPARE(findingsIn(sketchLevel({"....", "####"}, {hero}), 20, rules), "jitter");
        QCOMPARE(findingsIn(sketchLevel({"....", "####"}, {hero}), 5, rules), "");

        const Entity ball{
            .name = "ball", .box = {0, 0, 15, 15}, .controller = "projectile", .fields = {{"bounce", true}}};
        QCOMPARE(findingsIn(sketchLevel({"."}, {ball}), 20), "");
    }
};

TILESTEP_SUITE(DetectorTest);

} // namespace tilestep::test

#include "tst_detector.moc"
