#include "quotes.h"
#include "support/suite.h"

#include <tilestep/io/replay_json.h>

#include <QTemporaryDir>

namespace tilestep::test {

class ReplayJsonTest : public QObject {
    Q_OBJECT

    static std::string refusalOf(const std::string& text)
    {
        const auto replay = replayFromJson(quotes(text));
        return replay ? "accepted" : replay.error().message();
    }

private slots:
    void readsAndRoundTrips()
    {
        const auto replay =
            replayFromJson(quotes("{'fps': 50, 'note': 'snag', 'bookmarks': [3], 'start': {'hero': [1, 0.1]},"
                                  " 'inputs': [{'frames': 30, 'keys': ['right', 'jump']}, {'axis': [0.5, 0]}],"
                                  " 'expect': {'hero': {'x': 52, 'contacts': ['right', 'down']}}}"));
        VERIFY_OK(replay);
        QCOMPARE(replay->fps, 50.0);
        QCOMPARE(replay->inputs.size(), 31);
        QCOMPARE(replay->inputs.at(29), Input::holding({Action::Right, Action::Jump}));
        QCOMPARE(replay->inputs.at(30).direction(), (Vec2{0.5, 0}));
        QCOMPARE(replay->start.at("hero"), (PartialState{.x = 1, .y = 0.1}));
        QCOMPARE(replay->expect.at("hero"), (PartialState{.x = 52, .contacts = Contacts{Side::Right, Side::Down}}));
        QCOMPARE(replay->unknown, (Object{{"note", "snag"}}));

        const QTemporaryDir folder;
        const std::filesystem::path path = folder.filePath("take.json").toStdU16String();
        QVERIFY(loadReplay(path).error().message().find("take.json: cannot be read") != std::string::npos);
        VERIFY_OK(saveReplay(path, *replay));
        QCOMPARE(*loadReplay(path), *replay);
    }

    void refusalNamesPlaceAndCause()
    {
        QCOMPARE(refusalOf("{}"), quotes("top level: 'inputs' is missing"));
        QCOMPARE(refusalOf("{'fps': 0}"), "fps: expected a number from 1 to the limit of 10000, found 0");
        QCOMPARE(refusalOf("{'inputs': [{'keys': ['fly']}]}"),
                 quotes("inputs[0].keys[0]: unknown key 'fly': expected one of left, right, up, down, jump, dash"));
        QCOMPARE(refusalOf("{'inputs': [{'frames': 10000000}, {}]}"), "inputs[1]: past the limit of 10000000 frames");
        QVERIFY(refusalOf("{'inputs': [], 'expect': {'hero': {'X': 1}}}").starts_with("expect.hero.X: unknown key"));
    }
};

TILESTEP_SUITE(ReplayJsonTest);

} // namespace tilestep::test

#include "tst_replay_json.moc"
