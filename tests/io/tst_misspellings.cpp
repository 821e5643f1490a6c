#include "quotes.h"
#include "support/suite.h"

#include <tilestep/io/level_json.h>
#include <tilestep/io/query.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/world/spelling.h>

#include <QDirIterator>

namespace tilestep::test {

class MisspellingsTest : public QObject {
    Q_OBJECT

    /// Every kind of object that a level has. Each key that may be left out is marked with `!`.
    static constexpr const char* kWholeLevel =
        "{'!format_version': 1, '!tile_size': 16, '!tile_height': 16, '!solid_tiles': [1], 'grid': [[0, 1]],"
        " '!background_color': '#000000', '!edges': {'down': 'deadly'},"
        " '!tiles': {'2': {'!name': 'ramp', '!friction': 1, '!turned_from': {'id': 1, 'flips': 4},"
        "                  '!shape': {'type': 'slope', 'left': 0, 'right': 1, '!ceiling': true}}},"
        " '!entities': [{'name': 'hero', 'box': [0, 0, 8, 8], '!controller': 'platformer', '!jump_speed': 9,"
        "                '!dash': 1, '!mask': ['#'], '!options': {}, '!sprite': {'!image': 'a.png', '!size': [1, 1]}}],"
        " '!boundaries': [{'!name': 'yard', '!deadly': true, 'points': [[0, 0], [9, 0], [9, 9]]}],"
        " '!tilesets': [{'image': 'a.png', 'columns': 1, 'tile_count': 1, '!spacing': 1,"
        "                '!tiles': {'0': {'!collision': 1}}, '!terrains': [{'!corners': true, 'tiles': {}}]}],"
        " '!layers': [{'cells': [[0]], '!opacity': 1}], '!imported_from': {'file': 'a.tmx', '!no_guess': true}}";
    static constexpr const char* kWholeReplay =
        "{'!format_version': 1, '!fps': 30, 'inputs': [{'!frames': 2, '!keys': [], '!axis': [0, 1]}], '!start': {},"
        " '!expect': {}, '!bookmarks': []}";

    static QStringList warningsOf(const QString& marked, bool isReplay = false)
    {
        const std::string text = quotes(QString(marked).remove('!').toStdString());
        std::vector<std::string> warnings;
        if (isReplay) {
            if (const auto replay = replayFromJson(text, Rules::builtIn(), &warnings); !replay)
                warnings = {replay.error().message()};
        } else {
            const auto loaded = levelFromJson(text);
            warnings = loaded ? loaded->warnings : std::vector{loaded.error().message()};
        }
        QStringList sentences;
        for (const std::string& warning : warnings)
            sentences << QString::fromStdString(warning).replace('"', '\'');
        return sentences;
    }

    static QString levelWithHero(const QString& fields)
    {
        return "{'grid': [[0]], 'entities': [{'name': 'hero', 'box': [0, 0, 8, 8], 'controller': 'platformer', "
               + fields + "}]}";
    }

private slots:
    void oneEditIsAMisspelling()
    {
        for (const char* key : {"sped", "speeed", "spead", "seped", "Speed", "SPEED", "speed ", "spe\u00e9d", "Sped"})
            QVERIFY2(isMisspelling(key, "speed"), key);
        QVERIFY(isMisspelling("jumpSpeed", "jump_speed"));
        QVERIFY(isMisspelling("X", "x"));
        QVERIFY(isMisspelling("fsp", "fps"));
    }

    void aKeyOfTheUsersOwnIsNot()
    {
        for (const char* key : {"speed", "spd", "speedier", "seed", "_speed", "speed2", ""})
            QVERIFY2(!isMisspelling(key, "speed"), key);
        for (const auto& [key, ours] : {std::pair{"z", "x"},
                                        {"dx", "vx"},
                                        {"dx", "x"},
                                        {"uid", "id"},
                                        {"tps", "fps"},
                                        {"Mass", "mask"},
                                        {"loot", "loop"},
                                        {"players", "layers"}})
            QVERIFY2(!isMisspelling(key, ours), key);
    }

    void everyKeyIsWatchedAtEveryDepth()
    {
        int count = 0;
        for (const bool isReplay : {false, true}) {
            const QString whole = isReplay ? kWholeReplay : kWholeLevel;
            QCOMPARE(warningsOf(whole, isReplay), QStringList());
            for (const auto& match : QRegularExpression("!(\\w+)").globalMatch(whole)) {
                const QString key = match.captured(1);
                const QString typed = key[1] + key.left(1) + key.mid(2);
                const QStringList warnings =
                    warningsOf(QString(whole).replace(match.capturedStart(1), key.size(), typed), isReplay);
                QVERIFY2(warnings.size() == 1 && warnings[0].startsWith("The key '" + typed + "'")
                             && warnings[0].endsWith("Did you mean '" + key + "'?"),
                         qPrintable(typed + ": " + warnings.join(' ')));
                ++count;
            }
        }
        QCOMPARE(count, QString(kWholeLevel).count('!') + QString(kWholeReplay).count('!'));
    }

    void theKeyIsKeptAndItsPlaceNamed()
    {
        const QString level = levelWithHero("'jump_sped': 400");
        QCOMPARE(warningsOf(level),
                 QStringList("The key 'jump_sped' has no effect in entities[0]. Did you mean 'jump_speed'?"));
        const std::string saved = levelToJson(levelFromJson(quotes(level.toStdString()))->level);
        QVERIFY(saved.find("\"jump_sped\": 400") != std::string::npos);
    }

    void aRepeatedMisspellingIsOneWarning()
    {
        const QString stretches = QString("{'key': ['left']}, ").repeated(10);
        QCOMPARE(warningsOf("{'inputs': [" + stretches + "]}", true),
                 QStringList("The key 'key' has no effect in inputs[0], inputs[1], inputs[2] and 7 more. Did you mean "
                             "'keys'?"));
    }

    void noAlarmIsFalse()
    {
        for (const char* fields : {"'favourite_food': 'figs'", "'properties': {'sped': 1, 'nme': 2}", "'lop': true",
                                   "'speed': 1, 'speeds': [2]", "'names': []", "'mass': 3", "'sped': null"})
            QCOMPARE(warningsOf(levelWithHero(fields)), QStringList());

        int count = 0;
        for (QDirIterator files(TILESTEP_SOURCE_DIR "/resources/examples", {"*.json"}); files.hasNext(); ++count) {
            QFile file(files.next());
            QVERIFY(file.open(QFile::ReadOnly));
            const QString text = QString(file.readAll()).replace('\'', ' ');
            QCOMPARE(warningsOf(text, file.fileName().endsWith(".replay.json")), QStringList());
        }
        QVERIFY(count > 1);
    }

    void aRefusalNamesTheKeyThatWasMeant()
    {
        QVERIFY(warningsOf(levelWithHero("'options': {'stepup': 2}"))[0].endsWith("Did you mean 'step_up'?"));
        QVERIFY(warningsOf("{'inputs': [], 'expect': {'hero': {'contact': []}}}", true)[0].endsWith(
            "Did you mean 'contacts'?"));
        QCOMPARE(warningsOf("{'input': []}", true),
                 QStringList("top level: 'inputs' is missing, but there is 'input'"));
    }

    void aQueryIsAnsweredWithItsWarnings()
    {
        QCOMPARE(QueryServer().answer(quotes("{'op': 'load', 'map': {'grid': [[1]], 'solid_tile': [1]}}")),
                 quotes("{'ok': true, 'warnings': ['The key \\'solid_tile\\' has no effect in map. Did you mean "
                        "\\'solid_tiles\\'?']}"));
    }
};

TILESTEP_SUITE(MisspellingsTest);

} // namespace tilestep::test

#include "tst_misspellings.moc"
