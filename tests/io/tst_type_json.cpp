#include "quotes.h"
#include "support/suite.h"

#include <tilestep/io/level_json.h>
#include <tilestep/world/instances.h>

namespace tilestep::test {

class TypeJsonTest : public QObject {
    Q_OBJECT

    static constexpr const char* kTypes =
        "'types': {'slime': {'size': [8, 6], 'controller': 'patrol', 'speed': 20, 'deadly': true, 'sprite': 'a.png',"
        " 'on_touch': {'remove': true}, 'properties': {'note': 'x'}, 'fields': {'hp': {'kind': 'number', 'default': 3},"
        " 'mood': {'kind': 'choice', 'choices': ['calm', 'wild'], 'default': 'calm'}, 'home': {'kind': 'point'},"
        " 'tint': {'kind': 'color'}, 'boss': {'kind': 'flag'}, 'mate': {'kind': 'reference'}}}, 'zone': {}}, ";

    static Result<LoadedLevel> withEntity(const std::string& members, const std::string& rest = kTypes,
                                          const LoadOptions& options = {})
    {
        return levelFromJson(quotes("{" + rest + "'grid': [[0]], 'entities': [{'name': 'a', " + members + "}]}"),
                             options);
    }

    static bool has(const std::string& json, const std::string& part)
    {
        return json.find(quotes(part)) != std::string::npos;
    }

private slots:
    void anEntityTakesItsTypesKeysAndItsOwnWin()
    {
        for (const char* place : {"'box': [1, 2]", "'at': [1, 2]"}) {
            const auto loaded =
                withEntity(std::string("'type': 'slime', 'speed': 5, 'properties': {'hp': 9}, ") + place);
            VERIFY_OK(loaded);
            const Entity& slime = loaded->level.entities[0];
            QVERIFY(loaded->warnings.empty() && slime.box == (Box{1, 2, 8, 6}) && slime.controller == "patrol");
            QVERIFY(slime.deadly && slime.onTouch.size() == 1 && slime.fields == (Object{{"speed", 5}}));
            QVERIFY(slime.properties == (Object{{"hp", 9}, {"mood", "calm"}, {"note", "x"}}));
        }
        QVERIFY(withEntity("'type': 'slime', 'box': [1, 2, 3, 4]")->level.entities[0].box == (Box{1, 2, 3, 4}));
        QVERIFY(withEntity("'type': 'zone', 'at': [1, 2], 'size': [3, 4]")->level.entities[0].box == (Box{1, 2, 3, 4}));
    }

    void aSaveWritesWhatIsOverridden_data()
    {
        QTest::addColumn<QString>("members");
        for (const char* members :
             {"'box': [1, 2]", "'box': [1, 2, 8, 6]", "'box': [1, 2], 'speed': 20, 'deadly': true",
              "'box': [1, 2], 'on_touch': [], 'deadly': false", "'box': [1, 2], 'controller': 'static', 'mine': 1",
              "'box': [1, 2], 'properties': {'hp': 3, 'more': 1}", "'box': [1, 2], 'properties': {'hp': null}",
              "'box': [1, 2], 'without': ['properties.note', 'speed', 'sprite']"})
            QTest::newRow(members) << members;
    }

    void aSaveWritesWhatIsOverridden()
    {
        QFETCH(QString, members);
        const auto loaded = withEntity("'type': 'slime', " + members.toStdString());
        VERIFY_OK(loaded);
        const std::string json = levelToJson(loaded->level);
        QVERIFY2(has(json, "{'name': 'a', 'type': 'slime', " + members.toStdString() + "}"), json.c_str());
        QVERIFY(levelFromJson(json)->level == loaded->level);
    }

    void instancesFollowTheirTypeApartFromTheirOverrides()
    {
        Level level = withEntity("'type': 'slime', 'box': [1, 2], 'speed': 20, 'properties': {'mood': 'wild'}")->level;
        EntityTypes types = *level.types;
        types["slime"].entity.box.w = 10;
        types["slime"].entity.fields.set("speed", 40);
        types["slime"].fields[0].fallback = 7;
        types["slime"].fields[1].fallback = "wild";
        setTypes(level, types);
        QVERIFY(level.entities[0].box == (Box{1, 2, 10, 6}) && level.entities[0].fields == (Object{{"speed", 20}}));
        QCOMPARE(*level.entities[0].properties.find("hp"), Value(7));

        types["slime"].fields[1].fallback = "calm";
        setTypes(level, types);
        QCOMPARE(*level.entities[0].properties.find("mood"), Value("wild"));
        types["slime"].fields[1].choices = {"calm"};
        setTypes(level, types);
        QCOMPARE(*level.entities[0].properties.find("mood"), Value("calm"));

        const Entity before = level.entities[0];
        setTypes(level, {});
        QVERIFY(level.entities[0].type.empty() && differingKeys(level.entities[0], before).empty());
    }

    void inheritedTypesAreLeftOutAndOwnOnesWin()
    {
        const LoadOptions options{.types = withEntity("'box': [0, 0, 1, 1]")->level.types};
        const Level room =
            withEntity("'type': 'slime', 'at': [1, 2]", "'types': {'zone': {'solid': true}}, ", options)->level;
        QVERIFY(room.entities[0].deadly && room.types->at("zone").entity.solid);
        const std::string json = levelToJson(room, inheritedTypeNames(room, *options.types));
        QVERIFY(has(json, "'zone'") && !has(json, "patrol"));
        QVERIFY(levelFromJson(json, options)->level == room);
        QVERIFY(levelFromJson(levelToJson(room))->level == room);
        QVERIFY(has(levelFromJson(json).error().message(), "open the project"));
        QVERIFY(has(levelToJson(withoutTypes(room)), "'box': [1, 2, 8, 6], 'controller': 'patrol', 'speed': 20"));
    }

    void anImportedClassBecomesAnInstance()
    {
        Level level =
            withEntity("'box': [1, 2, 3, 4], 'sprite': {}, 'properties': {'class': 'slime', 'hp': 'x'}", "")->level;
        inheritTypes(level, *withEntity("'box': [0, 0, 1, 1]")->level.types);
        const Entity& slime = level.entities[0];
        QVERIFY(slime.type == "slime" && slime.deadly && slime.box == (Box{1, 2, 3, 4}));
        QVERIFY(slime.sprite->image == "a.png" && *slime.properties.find("hp") == Value(3));
    }

    void aTypeThatIsNotThereLoadsAndSurvives()
    {
        const auto alone = withEntity("'type': 'crate', 'box': [1, 2, 3, 4], 'deadly': false", "'type': 'map', ");
        QVERIFY(alone->warnings.empty());
        QVERIFY(has(levelToJson(alone->level), "{'name': 'a', 'type': 'crate', 'box': [1, 2, 3, 4], 'deadly': false}"));
        QCOMPARE(withEntity("'type': 'slim', 'box': [1, 2, 3, 4]")->warnings,
                 std::vector{quotes("There is no type 'slim', so 'a' has only its own keys. Did you mean 'slime'?")});
        QVERIFY(has(levelToJson(withEntity("'type': 7, 'box': [1, 2, 3, 4]")->level), "'type': 7"));
        QVERIFY(has(levelToJson(withEntity("'box': [1, 2, 3, 4]", "'types': [1], ")->level), "'types': [1]"));
    }

    void inVersion1TheKeysAreTheUsersOwn()
    {
        const auto loaded =
            withEntity("'type': 'slime', 'box': [1, 2, 3, 4]", std::string("'format_version': 1, ") + kTypes);
        VERIFY_OK(loaded);
        Level level = loaded->level;
        QVERIFY(level.types->empty() && !level.entities[0].deadly && has(loaded->warnings.at(0), "does nothing"));
        QVERIFY(has(levelToJson(level), "'format_version': 1") && levelFromJson(levelToJson(level))->level == level);

        setTypes(level, {{"slime", {}}});
        const Level upgraded = levelFromJson(levelToJson(level))->level;
        QVERIFY(upgraded.entities[0].type.empty() && upgraded.entities[0].properties == (Object{{"type", "slime"}}));
        QVERIFY(upgraded.unknown->find("properties")->as<Object>()->find("types"));
    }

    void refusesWithThePlace_data()
    {
        QTest::addColumn<QString>("members");
        QTest::addColumn<QString>("type");
        QTest::addColumn<QString>("message");
        const auto entity = [](const char* members, const char* message) {
            QTest::newRow(members) << members << "" << QString("entities[0].") + message;
        };
        const auto type = [](const char* keys, const char* message) {
            QTest::newRow(keys) << "" << keys << QString("types.t") + message;
        };
        entity("'type': 'zone', 'at': [1, 2]", "at: a position needs a size, but the type 'zone' has none");
        entity("'box': [1, 2]", "box: expected [x, y, width, height]");
        entity("'type': 'slime', 'at': [1, 2], 'size': [0, 1]", "box: the size must be above zero");
        entity("'type': 'slime', 'at': [1, 2], 'speed': 'x'", "speed: expected");
        entity("'type': 'slime', 'at': [1, 2], 'properties': {'hp': '3'}", "properties.hp: expected a number");
        entity("'type': 'slime', 'at': [1, 2], 'properties': {'mood': 'x'}",
               "properties.mood: expected one of calm, wild");
        entity("'type': 'slime', 'at': [1, 2], 'properties': {'tint': 'red'}", "properties.tint: expected a colour");
        entity("'type': 'slime', 'at': [1, 2], 'properties': {'home': [1]}", "properties.home: expected [x, y]");
        entity("'type': 'slime', 'at': [1, 2], 'properties': {'boss': 1}", "properties.boss: expected true or false");
        entity("'type': 'slime', 'at': [1, 2], 'properties': {'mate': 1}", "properties.mate: expected the name");
        type("5", ": expected an object");
        type("{'size': [0, 1]}", ".size: the size must be above zero");
        type("{'box': [0, 0, 1, 1]}", ".box: a type has no place");
        type("{'type': 't'}", ".type: a type cannot have a type");
        type("{'controller': 'x'}", ".controller: unknown controller");
        type("{'on_touch': {'giv': {}}}", ".on_touch.giv: unknown key");
        type("{'fields': {'f': {'kind': 'x'}}}", ".fields.f.kind: expected one of number");
        type("{'fields': {'f': {'kind': 'choice'}}}", ".fields.f: 'choices' is missing");
        type("{'fields': {'f': {'kind': 'text', 'default': 1}}}", ".fields.f.default: expected text");
    }

    void refusesWithThePlace()
    {
        QFETCH(QString, members);
        QFETCH(QString, type);
        QFETCH(QString, message);
        const auto loaded = type.isEmpty() ? withEntity(members.toStdString())
                                           : withEntity("'type': 't', 'box': [0, 0, 1, 1]",
                                                        "'types': {'t': " + type.toStdString() + "}, ");
        QVERIFY(!loaded);
        QVERIFY2(loaded.error().message().starts_with(quotes(message.toStdString())), loaded.error().message().c_str());
    }
};

TILESTEP_SUITE(TypeJsonTest);

} // namespace tilestep::test

#include "tst_type_json.moc"
