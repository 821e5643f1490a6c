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
        for (int index = 0; index < 300; ++index)
            game.tracks.push_back(
                {concat("bullet", index), Vec2{1, 1}, std::vector<GameRecording::Pose>(index == 250 ? 5 : 2)});
        game.tracks.push_back({"hero", {}, {{}}});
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
                QCOMPARE(recording->tracks[0].poses.size(), 2U);
                QCOMPARE(recording->warnings,
                         std::vector<std::string>{"Line 3 is cut off, as by a crash, and is left out."});
            }
        }
    }

    void zeroBytesAfterWholeLinesAreWarnedOf()
    {
        QVERIFY(gameRecordingFromJson(m_twoLines + m_line)->warnings.empty());
        const auto recording = gameRecordingFromJson(m_twoLines + std::string(4096, '\0'));
        VERIFY_OK(recording);
        QCOMPARE(recording->tracks[0].poses.size(), 2U);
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

    void aMatchStepsOnlyWhatCanAffectItsEntity()
    {
        // Stepping every bullet in every frame would take minutes.
        constexpr int kFrames = 3000;
        GameRecording game;
        GameRecording::Track ghost{.name = "ghost", .size = Vec2{8, 8}};
        for (int frame = 0; frame <= kFrames; ++frame) {
            game.tracks.push_back({concat("bullet", frame), Vec2{2, 2}, {{.frame = frame, .position = {4, 4}}}});
            ghost.poses.push_back({.frame = frame, .position = {frame < kFrames ? 4.0 : 20.0, 4}});
        }
        game.tracks.push_back(ghost);
        game.inputs.append({}, kFrames);
        const Level level = sketchLevel(
            {"..."}, {{.name = "coin", .box = {0, 0, 4, 4}}, {.name = "crate", .box = {16, 0, 16, 16}, .solid = true}});

        const auto match = matchRecording({game, Rules::builtIn()}, level, "ghost");
        VERIFY_OK(match);
        QCOMPARE(match->findings.size(), 1U);
        QCOMPARE(match->findings[0].kind, Finding::Kind::Embedded);
        QCOMPARE(match->findings[0].frame, kFrames);
        QCOMPARE(match->findings[0].entity, *game.appliedTo(level)->findEntity("ghost"));
    }
};

TILESTEP_SUITE(GameRecordingTest);

} // namespace tilestep::test

#include "tst_game_recording.moc"
