#include "io/quotes.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/analysis/recording/game_recording_json.h>
#include <tilestep/analysis/recording/match.h>
#include <tilestep/geometry/text.h>

namespace tilestep::test {

class GameRecordingTest : public QObject {
    Q_OBJECT

    const std::string m_line =
        quotes("{'keys': ['left'], 'note': 'caf\u00e9 \\u00e9 \u20ac', 'entities': [{'name': 'hero', "
               "'box': [-1.5e1, 20, 8, 8], 'alive': true, 'from': null}]}");
    const std::string m_twoLines = m_line + "\r\n" + m_line + "\n";

private slots:
    void aCrowdedRecordingKeepsTheLevelsEntitiesAndTheLongestLived()
    {
        GameRecording game;
        game.inputs.append({}, 9);
        const auto named = [](const std::string& name) {
            return std::make_shared<const GameFrame::Pose>(GameFrame::Pose{.name = name});
        };
        for (int index = 0; index < 300; ++index)
            game.tracks.push_back({named(concat("bullet", index)), index == 250 ? 5 : 2});
        game.tracks.push_back({named("hero"), 1});
        const Level level{.entities = std::vector<Entity>{{.name = "hero"}}};

        game.thinOut(level, 3010);
        QVERIFY(game.tracks.size() == 301 && game.warnings.empty());
        game.thinOut(level, 1500);
        QVERIFY(game.tracks.size() == 150 && game.track("hero") && game.track("bullet250"));
        QVERIFY(game.warnings.at(0).starts_with("151 short-lived"));
    }

    void theWholeLinesAreReadWhereverTheLastIsCut()
    {
        for (std::size_t length = 1; length < m_line.size(); ++length) {
            for (const std::string& padding : {std::string(), std::string(9, '\0'), std::string("\r\n")}) {
                const auto recording = gameRecordingFromJson(concat(m_twoLines, m_line.substr(0, length), padding));
                VERIFY_OK(recording);
                QCOMPARE(recording->frames.size(), 2U);
                QCOMPARE(recording->warnings,
                         std::vector<std::string>{
                             "Line 3 is cut off, by a crash or because it is still being written, and is left out."});
            }
        }
    }

    void zeroBytesAfterWholeLinesAreWarnedOf()
    {
        QVERIFY(gameRecordingFromJson(m_twoLines + m_line)->warnings.empty());
        const auto recording = gameRecordingFromJson(m_twoLines + std::string(4096, '\0'));
        VERIFY_OK(recording);
        QCOMPARE(recording->frames.size(), 2U);
        QVERIFY(recording->warnings.at(0).starts_with("The file ends in zero bytes"));
    }

    void anyOtherBrokenLineIsAnError()
    {
        const std::string cut = m_line.substr(0, 30);
        QVERIFY(gameRecordingFromJson(m_twoLines + cut + "\n" + m_line).error().place.starts_with("line 3"));
        QVERIFY(gameRecordingFromJson(m_twoLines + "{oops}").error().place.starts_with("line 3"));
        QVERIFY(gameRecordingFromJson(m_twoLines + "{}").error().place.starts_with("line 3"));
        QVERIFY(gameRecordingFromJson(cut).error().place.starts_with("line 1"));
    }

    void bytesMayComeInAnyPieces()
    {
        for (const std::size_t size : {1U, 7U, 200U}) {
            GameRecordingReader reader(Rules::builtIn());
            for (std::size_t at = 0; at < m_twoLines.size(); at += size) {
                VERIFY_OK(reader.read(m_twoLines.substr(at, size)));
                QCOMPARE(reader.frames(), std::ranges::count(m_twoLines.substr(0, at + size), '\n'));
            }
            QCOMPARE(reader.recording().frames.back()->poses.at(0).position.x, -15);
        }
    }

    void keysMayHaveAnyName()
    {
        const auto recording = gameRecordingFromJson(
            m_twoLines + quotes("{'keys': ['fire', 'left'], 'notes': ['Guessed.', 'Guessed.'], 'entities': []}"));
        VERIFY_OK(recording);
        const auto simulation = RecordingSource(*recording, Rules::builtIn()).replayOn(sketchLevel({"..."}, {}));
        QCOMPARE(recording->inputs.at(1), Input::holding({Action::Left, *simulation->rules().action("fire")}));
        QCOMPARE(recording->warnings, std::vector<std::string>{"Guessed."});
    }

    void aGamesOwnUseOfOneOfOurKeysIsNoError()
    {
        const auto recording = gameRecordingFromJson(
            quotes("{'level': 3, 'tiles': 40, 'entities': [{'name': 'hero', 'x': 0, 'y': 0, 'shape': 'star'}]}"));
        VERIFY_OK(recording);
        QCOMPARE(recording->warnings.size(), 2U);
        QVERIFY(recording->warnings[0].starts_with(quotes("'shape' is ignored. entities[0].shape: expected")));
    }

    void misspellingsAreNamedByLine()
    {
        const auto recording = gameRecordingFromJson(
            m_twoLines
            + quotes("{'key': [], 'entities': [{'name': 'hero', 'x': 0, 'y': 0, 'z': 0, 'dx': 1, 'detla': [1, 0]}]}"));
        VERIFY_OK(recording);
        QCOMPARE(recording->warnings,
                 (std::vector{quotes("The key 'detla' has no effect in entities[0] of line 3. Did you mean 'delta'?"),
                              quotes("The key 'key' has no effect in line 3. Did you mean 'keys'?")}));
    }

    void aMatchFollowsTheLevelsRules()
    {
        const Level level = sketchLevel({"........", "########"},
                                        {{.name = "hero", .box = {0, 4, 12, 12}, .controller = "platformer"},
                                         {.name = "portal", .box = {20, 8, 4, 4}, .onTouch = {{.goTo = "far"}}},
                                         {.name = "far", .box = {80, 8, 8, 8}}});
        const Simulation simulation = *Simulation::create(level);
        State state = simulation.start();
        std::string lines;
        for (; state.frame < 20; simulation.step(state, Input::holding({Action::Right})))
            lines += concat("{'keys': ['right'], 'entities': [{'name': 'hero', 'x': ", state.entities[0].position.x,
                            ", 'y': 4}]}\n");
        QVERIFY(state.entities[0].position.x > 70);

        const auto match = matchRecording({*gameRecordingFromJson(quotes(lines)), Rules::builtIn()}, level, "hero");
        VERIFY_OK(match);
        QCOMPARE(match->candidates.front().text(), "smooth matches every frame.");
    }

    void aMatchStepsOnlyWhatCanAffectItsEntity()
    {
        constexpr int kFrames = 1000;
        std::string lines;
        for (int frame = 0; frame <= kFrames; ++frame)
            lines +=
                concat("{'entities': [{'name': 'bullet", frame, "', 'box': [4, 4, 2, 2]}, {'name': 'ghost', 'box': [",
                       frame < kFrames ? 4 : 20, ", 4, 8, 8]}]}\n");
        const GameRecording game = *gameRecordingFromJson(quotes(lines));
        const Level level = sketchLevel(
            {"..."}, {{.name = "coin", .box = {0, 0, 4, 4}}, {.name = "crate", .box = {16, 0, 16, 16}, .solid = true}});

        const auto match = matchRecording({game, Rules::builtIn()}, level, "ghost");
        VERIFY_OK(match);
        QCOMPARE(match->faults.size(), 1U);
        QCOMPARE(match->faults[0].finding.kind, Finding::Kind::Embedded);
        QCOMPARE(match->faults[0].finding.frame, kFrames);
        QCOMPARE(match->faults[0].finding.entity, *levelWithCast(level, game.cast())->findEntity("ghost"));
    }
};

TILESTEP_SUITE(GameRecordingTest);

} // namespace tilestep::test

#include "tst_game_recording.moc"
