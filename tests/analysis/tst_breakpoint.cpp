#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/debug/breakpoint.h>

namespace tilestep::test {

class BreakpointTest : public QObject {
    Q_OBJECT

private slots:
    void triggersOnlyAsItsConditionBegins_data()
    {
        using enum Breakpoint::Kind;
        QTest::addColumn<Breakpoint>("breakpoint");
        QTest::addColumn<double>("y");
        QTest::addColumn<QList<int>>("frames");
        const auto row = [](const char* name, Breakpoint breakpoint, const QList<int>& frames, double y = 8) {
            QTest::newRow(name) << breakpoint << y << frames;
        };
        row("contact begins", {.sides = {Side::Right}}, {41});
        row("on another side", {.sides = {Side::Left}}, {});
        row("disabled", {.enabled = false}, {});
        row("contact ends", {.kind = ContactEnds}, {51});
        row("ends on another side", {.kind = ContactEnds, .sides = {Side::Up}}, {});
        row("cell entered", {.kind = TouchesCell, .cell = {1, 0}}, {9});
        row("cell met", {.kind = TouchesCell, .cell = {3, 0}}, {41});
        row("cell slid past", {.kind = TouchesCell, .cell = {1, 1}}, {});
        row("id", {.kind = TouchesId, .id = 'x'}, {25});
        row("id slid past", {.kind = TouchesId, .id = 'y'}, {});
        row("hit", {.kind = Hit}, {13}, 3);
        row("hit missed", {.kind = Hit}, {}, 4);
        row("flush against solid", {.kind = EndsInsideSolid}, {});
    }
    void triggersOnlyAsItsConditionBegins()
    {
        QFETCH(Breakpoint, breakpoint);
        QFETCH(double, y);
        QTEST(triggered(breakpoint, {"..x#", ".y.#"}, y, "smooth", 60), "frames");
    }

    void sinkingIntoAWallEndsInsideSolid()
    {
        const Breakpoint inside{.kind = Breakpoint::Kind::EndsInsideSolid};
        QCOMPARE(triggered(inside, {".#"}, 8, "span", 18).value(0), 27);
        QCOMPARE(triggered(inside, {".#"}, 8, "smooth", 18), QList<int>());
    }

private:
    /// The frames that trigger while a box goes right for 50 frames and left for 5, past a coin in the top 4 pixels.
    static QList<int> triggered(const Breakpoint& breakpoint, const std::vector<std::string>& rows, double y,
                                const std::string& resolver, double speed)
    {
        const Simulation simulation = *Simulation::create(sketchLevel(rows, {{.name = "hero",
                                                                              .box = {0, y, 8, 8},
                                                                              .controller = "top_down",
                                                                              .resolver = resolver,
                                                                              .fields = {{"speed", speed}}},
                                                                             {.name = "coin", .box = {20, 0, 4, 4}}}));
        Run run(simulation, simulation.start());
        while (run.lastFrame() < 55)
            run.advance(Input::holding({run.lastFrame() < 50 ? Action::Right : Action::Left}));
        QList<int> frames;
        for (int frame = 1; frame <= run.lastFrame(); ++frame) {
            if (breakpoint.triggers(simulation, FrameSnapshot::of(run, frame - 1, 0), FrameSnapshot::of(run, frame, 0)))
                frames << frame;
        }
        return frames;
    }
};

TILESTEP_SUITE(BreakpointTest);

} // namespace tilestep::test

#include "tst_breakpoint.moc"
