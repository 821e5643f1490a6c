#include "document/document.h"
#include "document/edits/type_edits.h"
#include "document/project/project_files.h"
#include "document/source/source_link.h"
#include "document/source/tuning.h"
#include "formats/import/imported_types.h"
#include "formats/import/source_id.h"
#include "formats/map_folder.h"
#include "typed_project.h"

#include <tilestep/io/json.h>

namespace tilestep::test {

class ImportedTypesTest : public QObject {
    Q_OBJECT

    /// A level that is open in place.
    struct InPlace {
        explicit InPlace(const QString& file, const ReadOptions& options = {})
            : path(file), link(*readSourceLevel(file, options)), document(link.onDisk().level)
        {
        }

        [[nodiscard]] const Entity& operator[](std::string_view name) const
        {
            return document.level().entities[document.level().findEntity(name).value()];
        }

        void change(std::string_view name, const std::function<void(Entity&, const EntityTypes&)>& apply)
        {
            document.edit("", [&](Level& level) { apply(level.entities.edit(*level.findEntity(name)), *level.types); });
        }

        void place(const std::string& type, Cell cell)
        {
            document.edit("", [&](Level& level) { placePreset(level, presetOfType(type), cell); });
        }

        void reset(std::string_view name)
        {
            change(name, [](Entity& entity, const EntityTypes& types) {
                entity = withoutOverrides(
                    entity, [](const std::string&) { return true; }, types, Rules::builtIn());
            });
        }

        /// Returns whether the source was written.
        bool save()
        {
            const SavedInPlace saved = *link.save(document.level(), path, link.onDisk().format(), {});
            link = saved.link;
            return saved.wroteSource;
        }

        [[nodiscard]] QString text() const { return toQt(*readFile(toPath(path))); }

        QString path;
        SourceLink link;
        Document document;
    };

    static EntityKeys ownKeysOf(const InPlace& level, std::string_view name)
    {
        EntityKeys keys = overridesOf(level[name], baseOf(level[name], *level.document.level().types));
        std::erase_if(keys, isIdentityKey);
        return keys;
    }

    static QString tiledMap(const MapFolder& folder)
    {
        folder.write(
            "game.tiled-project",
            "{'propertyTypes': [{'type': 'enum', 'name': 'Mood', 'storageType': 'string', 'values': ['calm', 'wild']},"
            "{'type': 'class', 'name': 'Floor', 'useAs': ['tile'], 'members': []},"
            "{'type': 'class', 'name': 'Bat', 'color': '#ff102030', 'useAs': ['object'], 'members': ["
            "{'name': 'hp', 'type': 'int', 'value': 3}, {'name': 'mate', 'type': 'object', 'value': 0},"
            "{'name': 'mood', 'type': 'string', 'propertyType': 'Mood', 'value': 'calm'}]}]}");
        folder.write("set.tsx",
                     "<tileset name='more' tilewidth='8' tileheight='8'><image source='sheet.png'/></tileset>");
        folder.write("gem.tx",
                     "<template><tileset firstgid='1' source='set.tsx'/><object gid='2' width='8' height='8'>"
                     "<properties><property name='worth' type='float' value='1.5'/></properties></object></template>");
        folder.write(
            "map.tmx",
            smallTmx(
                csvLayer("Walls", "0,0,0,1,1,1")
                + "<objectgroup name='things'><object id='1' name='a' type='Bat' x='1' y='1' width='4' height='4'/>"
                  "<object id='2' name='b' type='Bat' x='9' y='1' width='4' height='4'><properties>"
                  "<property name='hp' type='int' value='3'/></properties></object>"
                  "<object id='3' name='c' template='gem.tx' x='16' y='8'/>"
                  "<object id='4' name='d' type='sign' x='5' y='1' width='2' height='2'/></objectgroup>"));
        return folder.path("map.tmx");
    }

    static QString ldtkProject(const MapFolder& folder)
    {
        const auto field = [](const char* name, const char* type, const char* value, const char* entered = "") {
            return QString("{'__identifier': '%1', '__type': '%2', '__value': %3, 'realEditorValues': [%4]}")
                .arg(name, type, value, entered);
        };
        const auto chest = [&](int number, const QString& gold) {
            return QString(
                       "{'__identifier': 'Chest', 'defUid': 7, 'iid': 'i%1', 'px': [%1, 0], 'width': 8, 'height': 8,"
                       " '__tile': {'tilesetUid': 2, 'x': 8, 'y': 0, 'w': 8, 'h': 8}, 'fieldInstances': [%2]}")
                .arg(number)
                .arg(QStringList{gold, field("loot", "LocalEnum.Loot", "null"), field("key", "EntityRef", "null"),
                                 field("exit", "Point", "null"), field("more", "Array<Int>", "[]")}
                         .join(", "));
        };
        folder.write(
            "game.ldtk",
            "{'jsonVersion': '1.5.3', 'dummyWorldIid': 'w', 'nextUid': 50, 'defs': {'layers': [], 'enums': "
            "[{'identifier': 'Loot', 'values': [{'id': 'Bow'}, {'id': 'Axe'}]}],"
            " 'tilesets': [{'uid': 2, 'identifier': 'set', 'relPath': 'sheet.png', 'tileGridSize': 8, 'pxWid': 32, "
            "'pxHei': 16}],"
            " 'entities': [{'identifier': 'Ghost', 'uid': 6, 'width': 4, 'height': 6, 'color': '#112233'},"
            " {'identifier': 'Chest', 'uid': 7, 'width': 8, 'height': 8, 'tileRect': {'tilesetUid': 2, 'x': 8, 'y': 0, "
            "'w': 8, 'h': 8},"
            " 'fieldDefs': [{'identifier': 'gold', '__type': 'Int', 'uid': 8, 'defaultOverride': {'id': 'V_Int', "
            "'params': [10]}},"
            " {'identifier': 'loot', '__type': 'LocalEnum.Loot', 'uid': 9}, {'identifier': 'key', '__type': "
            "'EntityRef', 'uid': 10},"
            " {'identifier': 'exit', '__type': 'Point', 'uid': 11}, {'identifier': 'more', '__type': 'Array<Int>', "
            "'uid': 12}]}]},"
            " 'levels': [{'identifier': 'One', 'iid': 'one', 'pxWid': 24, 'pxHei': 16, 'layerInstances': "
            "[{'__identifier': 'Things',"
            " '__type': 'Entities', 'iid': 'things', '__gridSize': 8, '__cWid': 3, '__cHei': 2, 'entityInstances': ["
                + chest(0, field("gold", "Int", "10")) + ", "
                + chest(8, field("gold", "Int", "10", "{'id': 'V_Int', 'params': [10]}")) + "]}]}]}");
        return folder.path("game.ldtk");
    }

private slots:
    void tiledClassesAndTemplatesBecomeTypes()
    {
        const MapFolder folder;
        InPlace map(tiledMap(folder));
        const EntityTypes& types = *map.document.level().types;
        QVERIFY(types.size() == 3 && types.contains("sign"));
        const EntityType& bat = types.at("Bat");
        QVERIFY(bat.field("hp")->fallback == Value(3) && bat.field("mate")->kind == TypeField::Kind::Reference);
        QCOMPARE(bat.field("mood")->choices, (std::vector<std::string>{"calm", "wild"}));
        QVERIFY(types.at("gem").entity.sprite->rect == (Box{8, 0, 8, 8}) && types.at("gem").field("worth"));
        QCOMPARE(ownKeysOf(map, "a"), EntityKeys{"box"});
        QCOMPARE(ownKeysOf(map, "b"), (EntityKeys{"box", "properties.hp"}));
        QCOMPARE(ownKeysOf(map, "c"), EntityKeys());
        QVERIFY(!map.save() && !QFile::exists(sideFileOf(map.path)));

        const Level level = withoutSourceIds(map.document.level());
        QVERIFY(levelFromJson(levelToJson(level))->level.entities == level.entities);
        QVERIFY(toQt(levelToJson(withImportedKeysStated(level)))
                    .contains(R"("type": "gem", "box": [16, 0, 8, 8], "controller": "static")"));
    }

    void anEditedTypeIsKeptBesideItsSource()
    {
        const MapFolder folder;
        InPlace map(tiledMap(folder));
        changeType(map.document, "Bat", [](EntityType& type) {
            type.entity.deadly = true;
            type.fields[0].fallback = 9;
        });
        renameType(map.document, "Bat", "Vampire");
        deleteType(map.document, "sign");
        QVERIFY(!map.save());
        QVERIFY(!map.link.onDisk().kept.tuning.find("entities"));
        const InPlace again(map.path);
        QVERIFY(again.document.level().types == map.document.level().types);
        QVERIFY(again.document.level().entities == map.document.level().entities);
        QVERIFY(again["a"].deadly && propertyOf(again["a"], "hp") == Value(9)
                && propertyOf(again["b"], "hp") == Value(3));

        Level fresh = withoutSourceIds(map.link.onDisk().untuned());
        Document copy(fresh);
        changeType(copy, "gem", [](EntityType& type) { type.entity.group = "loot"; });
        guessTuning(fresh, copy.level(), Rules::builtIn());
        QCOMPARE(fresh.entities[*fresh.findEntity("c")].group, "loot");
    }

    void instancesGoBackToTiledAsTheirClassOrTemplate()
    {
        const MapFolder folder;
        InPlace map(tiledMap(folder));
        map.place("gem", {1, 0});
        map.place("Bat", {2, 0});
        map.change("Bat", [](Entity& bat, const EntityTypes&) { bat.properties.set("mood", "wild"); });
        map.change("b", [](Entity& bat, const EntityTypes&) { bat.ownKeys.clear(); });
        QVERIFY(map.save());
        QVERIFY2(map.text().contains(R"(template="gem.tx" name="gem" x="8" y="8"/>)")
                     && map.text().contains(R"(name="Bat" type="Bat")"),
                 qPrintable(map.text()));
        QVERIFY2(map.text().contains(R"(propertytype="Mood" value="wild")") && !map.text().contains("hp"),
                 qPrintable(map.text()));
        QVERIFY(!QFile::exists(sideFileOf(map.path)));
        const InPlace again(map.path);
        QVERIFY(again["gem"].box == map["gem"].box && ownKeysOf(again, "gem").empty() && again["Bat"].type == "Bat");
    }

    void aTypeOfOnesOwnSurvivesInPlace()
    {
        const MapFolder folder;
        for (const QString& path : {tiledMap(folder), ldtkProject(folder)}) {
            InPlace map(path);
            const std::string type = addBlankType(map.document);
            changeType(map.document, type, [](EntityType& blank) { blank = gemType(); });
            map.place(type, {2, 0});
            map.save();
            InPlace again(path);
            QVERIFY(again.document.level().types->at(type) == gemType());
            QVERIFY(again[type].type == type && again[type].onTouch == gemType().entity.onTouch);
            changeType(again.document, type, [](EntityType& edited) { edited.fields[0].fallback = 4; });
            again.save();
            QCOMPARE(propertyOf(InPlace(path)[type], "value"), Value(4));
        }
    }

    void aProjectsTypeAppliesToObjectsOfItsClass()
    {
        const MapFolder folder;
        const ReadOptions options{{.types = EntityTypes{{"sign", gemType()}}}};
        InPlace map(tiledMap(folder), options);
        QVERIFY(map["d"].onTouch.size() == 1 && map["d"].box == (Box{5, 1, 2, 2}));
        map.place("sign", {1, 0});
        map.save();
        QVERIFY2(map.text().contains(R"(name="sign" type="sign")") && !map.text().contains("round"),
                 qPrintable(map.text()));
        QVERIFY(!map.link.onDisk().kept.tuning.find("types") && InPlace(map.path, options)["sign"].onTouch.size() == 1);
    }

    void ldtkDefinitionsBecomeTypes()
    {
        const MapFolder folder;
        InPlace map(ldtkProject(folder));
        const EntityTypes& types = *map.document.level().types;
        QVERIFY(types.at("Ghost").entity.box == (Box{0, 0, 4, 6})
                && *types.at("Ghost").entity.sprite->unknown.find("color") == "#112233");
        const EntityType& chest = types.at("Chest");
        QVERIFY(chest.fields.size() == 4 && chest.field("loot")->choices.size() == 2
                && chest.field("exit")->kind == TypeField::Kind::Point);
        QCOMPARE(ownKeysOf(map, "Chest"), EntityKeys());
        QCOMPARE(ownKeysOf(map, "Chest 2"), EntityKeys{"properties.gold"});
        QVERIFY(levelFromJson(levelToJson(map.document.level()))->level.types == map.document.level().types);

        changeType(map.document, "Chest", [](EntityType& type) { type.fields[0].fallback = 20; });
        QVERIFY(!map.save());
        map.reset("Chest 2");
        map.place("Chest", {2, 0});
        map.change("Chest2", [](Entity& entity, const EntityTypes&) {
            entity.properties.set("key", Object{{"entityIid", "i8"}});
        });
        QVERIFY(map.save());
        const QString line = toQt(toJsonLine(parseJson(map.text().toStdString())->root));
        QCOMPARE(line.count("V_Int"), 1);
        QVERIFY2(line.contains(R"({"entityIid": "i8", "layerIid": "things", "levelIid": "one", "worldIid": "w"})"),
                 qPrintable(line));
        const InPlace again(map.path);
        for (const char* name : {"Chest", "Chest 2", "Chest2"})
            QCOMPARE(propertyOf(again[name], "gold"), Value(20));
    }

    void aSharedTypeIsSavedOnceForRoomsOfAnyFormat()
    {
        const MapFolder folder;
        const QString map = tiledMap(folder);
        const std::string source = *readFile(toPath(map));
        folder.write("cave.json", "{'grid': [[0]], 'entities': [{'name': 'a', 'type': 'sign', 'at': [1, 1]}]}");
        folder.write(
            "game.tilestep",
            "{'start': 'cave', 'levels': [{'name': 'cave', 'file': 'cave.json'}, {'name': 'map', 'file': 'map.tmx'}],"
            " 'types': {'sign': {'size': [2, 2], 'sprite': 'sheet.png', 'fields': {'n': {'kind': 'number', 'default': "
            "1}}}}}");
        const QString path = folder.path("game.tilestep");
        const auto opened = readProjectFile(path);
        VERIFY_OK(opened);
        Document document(opened->project, path, {}, Rules::builtIn());
        changeType(document, "sign", [](EntityType& type) {
            type.entity.deadly = true;
            type.fields[0].fallback = 2;
        });
        auto saved = opened->link.save(*document.project(), path);
        VERIFY_OK(saved);
        QCOMPARE(saved->written, QStringList{path});

        renameType(document, "sign", "post");
        renameTypeField(document, "post", "n", "count");
        VERIFY_OK(saved->link.save(*document.project(), path));
        const Project again = readProjectFile(path)->project;
        for (const char* name : {"cave/a", "map/d"}) {
            const Entity& post = again[again.findEntity(name, 0).value()];
            QVERIFY2(post.type == "post" && post.deadly && propertyOf(post, "count") == Value(2)
                         && post.sprite->image.ends_with("sheet.png"),
                     name);
        }
        QCOMPARE(*readFile(toPath(map)), source);
    }

    void typesOfAnLdtkProjectAreKeptForAllOfItsLevels()
    {
        const MapFolder folder;
        const QString path = ldtkProject(folder);
        folder.write("game.ldtk", toQt(*readFile(toPath(path)))
                                      .replace("\"levels\": [", "'levels': [{'identifier': 'Two', 'iid': 'two', "
                                                                "'pxWid': 24, 'pxHei': 16, 'layerInstances': []}, "));
        const std::string source = *readFile(toPath(path));
        const auto opened = readProjectFile(path);
        VERIFY_OK(opened);
        Document document(opened->project, path, {}, Rules::builtIn());
        document.showRoom(0);
        changeType(document, "Chest", [](EntityType& type) { type.entity.solid = true; });
        const std::string added = addBlankType(document);
        VERIFY_OK(opened->link.save(*document.project(), path));
        QCOMPARE(*readFile(toPath(path)), source);
        const Project again = readProjectFile(path)->project;
        QVERIFY(again[again.findEntity("One/Chest", 0).value()].solid == true);
        QVERIFY(again[0].level.types == again[1].level.types && again[0].level.types->contains(added));
    }

    void typesComeBackFromAnExport()
    {
        const MapFolder folder;
        Level level = projectWithGems()[0].level;
        EntityTypes types = *level.types;
        types["gem"].entity.sprite = Sprite{folder.path("sheet.png").toStdString(), Box{0, 0, 8, 8}};
        types["gem"].entity.deadly = true;
        setTypes(level, types);
        level.entities.edit(2).deadly = false;
        for (const Format& format : {tmxFormat(), tmjFormat(), ldtkFormat(), godotFormat(), nativeFormat()}) {
            const QString path = folder.path("out." + format.extensions.first());
            VERIFY_OK(writeLevelFile(path, level, {}, format));
            const auto read = readLevelFile(path);
            VERIFY_OK(read);
            QVERIFY2(read->level.types == level.types && read->level.entities == level.entities,
                     levelToJson(read->level).c_str());
        }
    }
};

TILESTEP_SUITE(ImportedTypesTest);

} // namespace tilestep::test

#include "tst_imported_types.moc"
