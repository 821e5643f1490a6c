#include "io/quotes.h"
#include "random_level.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/explanation.h>
#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/recording/game_recording_json.h>
#include <tilestep/analysis/recording/match.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/replay_json.h>

namespace tilestep::test {

/// Playing and judging the frames that a game has made.
class GameFramesTest : public QObject {
    Q_OBJECT

    /// A floor at y = 48, with a block on it from x = 48 to 64, and a ceiling over the first two columns at y = 16.
    static Level yard() { return sketchLevel({"##......", "........", "...#....", "########"}, {}); }

    /// Each line is what follows the hero's name, and may go on with other entities.
    static GameRecording recorded(const QStringList& heroLines, const std::string& first = {})
    {
        std::string text;
        for (const QString& line : heroLines)
            text +=
                concat("{", text.empty() ? first : "", "'entities': [{'name': 'hero', ", line.toStdString(), "}]}\n");
        return orThrow(gameRecordingFromJson(quotes(text)));
    }

    static QStringList faultsOf(const GameRecording& game, const DetectorOptions& judging = {})
    {
        QStringList lines;
        for (const Match::Fault& fault :
             orThrow(matchRecording({game, Rules::builtIn()}, yard(), {}, always, judging)).faults)
            lines << QString::fromStdString(concat(fault.finding.kindName(), ": ", fault.finding.message));
        return lines;
    }

    /// A hero that walks as the keys say, and does not stop at walls on its right.
    class CarelessGame final : public GameFrames {
    public:
        [[nodiscard]] GameFramePtr first() const override { return at(20); }
        [[nodiscard]] GameFramePtr after(const GameFramePtr& frame, int /*number*/, const Input& input) const override
        {
            return at(std::clamp(frame->poses[0].position.x + 3 * input.direction().x, 0.0, 100.0));
        }

    private:
        static GameFramePtr at(double x)
        {
            return std::make_shared<const GameFrame>(
                GameFrame{.poses = {{.name = "Player", .position = {x, 39.9}, .size = Vec2{8, 8}}}, .tolerance = 0.25});
        }
    };

private slots:
    void judges_data()
    {
        QTest::addColumn<QStringList>("lines");
        QTest::addColumn<QString>("fault");
        const auto row = [](const char* name, const QStringList& lines, const QString& fault = {}) {
            QTest::newRow(name) << lines << fault;
        };
        row("a margin before a wall", {"'box': [38, 39.87, 8, 8]", "'x': 39.87, 'y': 39.87, 'delta': [3, 1]"});
        row("a gap before a wall", {"'box': [38, 40, 8, 8]", "'x': 39, 'y': 40, 'delta': [3, 1]"},
            "not_flush: X wanted +3 and moved +1, which leaves a gap of 1 px before tile 1 at column 3, row 2.");
        row("a seam in the floor", {"'box': [23, 40, 8, 8]", "'x': 24, 'y': 40, 'delta': [3, 1]"},
            "snagged: X wanted +3 and moved +1, with nothing solid in its way.");
        row("a move that ends where it lands", {"'box': [23, 38, 8, 8]", "'x': 24, 'y': 40, 'delta': [3, 6]"});
        row("a snap to the floor", {"'box': [23, 39, 8, 8]", "'x': 26, 'y': 40, 'delta': [3, 0]"});
        row("thrown back", {"'box': [23, 20, 8, 8]", "'x': 21, 'y': 20, 'delta': [3, 0]"},
            "pushed_back: X wanted +3 and moved -2.");
        row("into a wall", {"'box': [38, 40, 8, 8]", "'x': 46, 'y': 40"},
            "embedded: It ends at (46, 40), 6 px deep in tile 1 at column 3, row 2, at 8 px a frame.");
        row("through a wall", {"'box': [38, 40, 8, 8]", "'x': 66, 'y': 40"},
            "tunnelled: No free way leads from (38, 40) to (66, 40): it passed through tile 1 at column 3, row 2, "
            "at 28 px a frame.");
        row("a teleport", {"'box': [38, 40, 8, 8]", "'x': 66, 'y': 40, 'teleported': true"});
        row("round a corner", {"'box': [40, 28, 8, 8]", "'x': 46, 'y': 24"});
        row("off the map", {"'box': [1, 30, 8, 8]", "'x': -2, 'y': 30"},
            "out_of_bounds: It ends at (-2, 30), 2 px past a solid edge of the map, at 3 px a frame.");

        // The corner at (48, 32) is 5.66 px from the middle of a circle of radius 5, and 3 px inside its box.
        row("a circle beside a corner",
            {"'box': [39, 20, 10, 10], 'shape': 'circle'", "'x': 39, 'y': 23, 'delta': [0, 9]"});
        row("a box on that corner", {"'box': [39, 20, 10, 10]", "'x': 39, 'y': 23"},
            "embedded: It ends at (39, 23), 1 px deep in tile 1 at column 3, row 2, at 3 px a frame.");
        row("a capsule in the floor", {"'box': [20, 28, 10, 20], 'shape': 'capsule'", "'x': 20, 'y': 30"},
            "embedded: It ends at (20, 30), 2 px deep in tile 1 at column 1, row 3, at 2 px a frame.");
        row("an unknown form", {"'box': [38, 40, 8, 8], 'shape': 'other'", "'x': 46, 'y': 40"});

        row("crouching", {"'box': [4, 24, 8, 24]", "'box': [5, 36, 8, 12], 'delta': [1, 0]"});
        row("standing up under a ceiling", {"'box': [4, 36, 8, 12]", "'box': [4, 12, 8, 36]"},
            "embedded: It ends at (4, 12), 4 px deep in tile 1 at column 0, row 0, at 12 px a frame.");

        const QString ramp = "}, {'name': 'Ramp', 'box': [80, 32, 16, 16], 'solid': true, "
                             "'collision_shapes': [{'polygon': [[0, 16], [16, 0], [16, 16]]}]";
        row("up a body's slope", {"'box': [72, 40, 8, 8]" + ramp, "'x': 76, 'y': 36, 'delta': [6, 1]"});
        row("into a body's slope", {"'box': [72, 40, 8, 8]" + ramp, "'x': 76, 'y': 40"},
            "embedded: It ends at (76, 40), 4 px deep in Ramp, at 4 px a frame.");
        row("up through a one-way body",
            {"'box': [90, 30, 8, 8]}, {'name': 'Plank', 'box': [80, 20, 32, 4], 'one_way': true", "'x': 90, 'y': 18"});
        row("a lift that the game sees a frame late",
            {"'box': [90, 20, 8, 8]}, {'name': 'Lift', 'box': [80, 30, 32, 4], 'solid': true",
             "'x': 90, 'y': 22, 'delta': [0, 3]}, {'name': 'Lift', 'x': 80, 'y': 29"});
        row("into a body that came later",
            {"'box': [70, 40, 8, 8]", "'x': 70, 'y': 40}, {'name': 'Crate', 'box': [80, 32, 16, 16], 'solid': true",
             "'x': 75, 'y': 40"},
            "embedded: It ends at (75, 40), 3 px deep in Crate, at 5 px a frame.");
    }

    void judges()
    {
        QFETCH(const QStringList, lines);
        QFETCH(const QString, fault);
        QCOMPARE(faultsOf(recorded(lines, "'tolerance': 0.25, ")).join('\n'), fault);
    }

    void theUsersToleranceWinsAndMessagesShowTheCause()
    {
        const GameRecording game = recorded({"'box': [39, 40, 8, 8]", "'x': 40.0003, 'y': 40"}, "'tolerance': 0.25, ");
        QCOMPARE(faultsOf(game), QStringList());
        QCOMPARE(
            faultsOf(game, {.tolerance = 0}),
            QStringList{
                "embedded: It ends at (40.0003, 40), 0.0003 px deep in tile 1 at column 3, row 2, at 1 px a frame."});
        QCOMPARE(faultsOf(game, {.tolerance = 0, .ignored = {Finding::Kind::Embedded}}), QStringList());
        QCOMPARE(faultsOf(recorded({"'box': [39, 40, 8, 8]", "'x': 44, 'y': 40"}, "'ignore': ['embedded'], ")),
                 QStringList());
    }

    void oneCauseIsOneEntryAndTheWorstComesFirst()
    {
        const GameRecording game = recorded({"'box': [36, 40, 8, 8]", "'x': 37, 'y': 40, 'delta': [2, 0]",
                                             "'x': 41, 'y': 40", "'x': 30, 'y': 40", "'x': 45, 'y': 40"});
        const auto match = matchRecording({game, Rules::builtIn()}, yard());
        QCOMPARE(match->faults.size(), 2U);
        QVERIFY(match->faults[0].text().starts_with("Frame 2, embedded:"));
        QVERIFY(match->faults[0].text().ends_with("Seen 2 times, by up to 5 px."));
        QCOMPARE(match->faults[1].finding.kind, Finding::Kind::Snagged);
    }

    void changedTilesCountFromTheirFrameOn()
    {
        const auto game = gameRecordingFromJson(quotes(
            "{'entities': [{'name': 'hero', 'box': [38, 40, 8, 8]}]}\n"
            "{'tiles': [[3, 2, 0], [5, 2, 1]], 'entities': [{'name': 'hero', 'x': 50, 'y': 40, 'delta': [12, 0]}]}\n"
            "{'entities': [{'name': 'hero', 'x': 72, 'y': 40, 'delta': [30, 0], 'contacts': ['right']}]}\n"));
        const auto match = matchRecording({*game, Rules::builtIn()}, yard());
        QVERIFY(match->faults.empty());
        QCOMPARE(match->candidates.front().text(), "smooth matches every frame.");
    }

    void whyHasTheGamesOwnWords()
    {
        const RecordingSource source(
            recorded({"'box': [4, 24, 8, 24], 'state': {'mode': 'walk'}",
                      "'box': [5, 36, 8, 12], 'state': {'mode': 'duck'}, 'trace': ['It ducked.']"}),
            Rules::builtIn());
        const Simulation simulation = *source.replayOn(yard());
        State state = simulation.start();
        FrameReport report{.trace = EntityTrace{}};
        simulation.step(state, {}, &report);
        QCOMPARE(simulation.boxOf(state, 0), (Box{5, 36, 8, 12}));
        QCOMPARE(report.trace->stateBefore, Value(Object{{"mode", "walk"}}));
        const std::vector<Reason> reasons = explain(simulation, report);
        QCOMPARE(reasons.at(1).text, quotes("Its state is now {'mode': 'duck'}"));
        QCOMPARE(reasons.at(0).details.at(0).text, "It ducked.");
        QCOMPARE(gameFrameFromJson(frameToJson(simulation, state, report.events))->poses.at(0).size, (Vec2{8, 12}));
    }

    void aRunningGameCanBeHunted()
    {
        Level level = yard();
        level.entities = std::vector<Entity>{{.name = "hero", .box = {4, 20, 8, 8}, .controller = "platformer"}};
        const auto simulation = simulationOfGame(level, Rules::builtIn(), std::make_shared<CarelessGame>());
        VERIFY_OK(simulation);
        QCOMPARE(simulation->actors().size(), 1U);
        std::vector<std::string> told;
        const HuntResult result =
            hunt(*simulation, simulation->start(),
                 {.frames = 2000, .onFound = [&](const HuntFinding& found) { told.push_back(found.finding.cause); }});
        QCOMPARE(told, std::vector<std::string>{"sideways into a full tile"});
        QCOMPARE(result.findings.size(), 1U);
        QVERIFY(result.findings[0].count > 1);
        QCOMPARE(result.findings[0].inputs.size(), 7); // from x = 20 to 41
    }

    void aToleranceRaisesNoAlarmOfItsOwn()
    {
        for (int seed = 0; seed < seeds(40); ++seed) {
            const Simulation simulation = *Simulation::create(RandomLevel(seed, "smooth").level());
            const HuntOptions options{
                .frames = 512,
                .threads = 1,
                .shrinks = false,
                .judging = {.tolerance = seed % 2 == 0 ? 0.01 : 0.5, .ignored = {Finding::Kind::Crushed}}};
            for (const HuntFinding& found : hunt(simulation, simulation.start(), options).findings)
                QFAIL(concat("seed ", seed, ", ", found.finding.kindName(), ": ", found.finding.message).c_str());
        }
    }
};

TILESTEP_SUITE(GameFramesTest);

} // namespace tilestep::test

#include "tst_game_frames.moc"
