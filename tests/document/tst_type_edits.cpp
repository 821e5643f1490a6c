#include "document/document.h"
#include "document/edit_context.h"
#include "document/edits/clipping.h"
#include "document/edits/entity_edits.h"
#include "document/edits/links.h"
#include "document/edits/type_edits.h"
#include "document/search_index.h"
#include "support/suite.h"
#include "typed_project.h"

#include <QMimeData>

namespace tilestep::test {

class TypeEditsTest : public QObject {
    Q_OBJECT

    /// In room 1, the first gem is worth 5. Room 2 has a type "gem" of its own.
    static Project game()
    {
        Project project = projectWithGems();
        project.rooms[1].edit().level.entities.edit(1).properties.set("value", 5);
        EntityType own = gemType();
        own.entity.group = "own";
        setTypes(project.rooms[2].edit().level, {{"gem", own}});
        return project;
    }

    /// Each step can be undone and redone, and each room then comes back from its file as it is.
    static void checkHistory(Document& document, const Project& first)
    {
        const Project last = *document.project();
        for (const Shared<Room>& room : last.rooms) {
            const auto read =
                levelFromJson(levelToJson(room->level, inheritedTypeNames(room->level, last.shared->types)),
                              {.types = last.shared->types});
            VERIFY_OK(read);
            QVERIFY2(read->level == room->level, room->name.c_str());
        }
        document.undoStack().setIndex(0);
        QVERIFY(*document.project() == first);
        document.undoStack().setIndex(document.undoStack().count());
        QVERIFY(*document.project() == last);
    }

    static QStringList titlesFor(const Document& document, const QString& words)
    {
        const SearchIndex index(document);
        QStringList titles;
        for (const SearchIndex::Entry* entry : index.find(words).entries)
            titles << entry->title;
        return titles;
    }

private slots:
    void aChangeReachesEveryRoomThatSharesTheType()
    {
        Document document(game(), {}, "game", Rules::builtIn());
        changeType(document, "gem", [](EntityType& type) {
            type.fields[0].fallback = 2;
            type.entity.box.w = 12;
        });
        const Project& project = *document.project();
        QCOMPARE(project.shared->types.at("gem").fields[0].fallback, Value(2));
        QCOMPARE(propertyOf(project[{1, 1}], "value"), Value(5));
        QCOMPARE(propertyOf(project[{1, 2}], "value"), Value(2));
        QCOMPARE((project[{1, 1}].box.w), 12);
        QCOMPARE(propertyOf(project[{2, 1}], "value"), Value(1));
        changeType(document, "gem", [](EntityType& type) { type.fields[0].fallback = "two"; });
        QCOMPARE(document.undoStack().count(), 1);
        checkHistory(document, game());
    }

    void anOverrideThatTheTypeCannotTakeIsDropped()
    {
        Level level = projectWithGems()[0].level;
        level.entities.edit(1).fields.set("speed", "fast");
        level.entities.edit(1).deadly = true;
        Document document(level);
        changeType(document, "gem", [](EntityType& type) { type.entity.controller = "patrol"; });
        const Entity& gem = document.level().entities[1];
        QVERIFY(gem.controller == "patrol" && gem.fields.empty() && gem.deadly);
    }

    void renamingAndDeleting()
    {
        Document document(game(), {}, "game", Rules::builtIn());
        const auto entity = [&](int room, int index) { return (*document.project())[{room, index}]; };
        renameTypeField(document, "gem", "value", "worth");
        QVERIFY(propertyOf(entity(1, 1), "worth") == Value(5) && propertyOf(entity(1, 1), "value").isNull());
        changeFieldKind(document, "gem", "worth", TypeField::Kind::Text);
        changeFieldKind(document, "gem", "worth", TypeField::Kind::Choice);
        QCOMPARE(document.level().types->at("gem").fields[0].choices, (std::vector<std::string>{"1", "5"}));
        QCOMPARE(propertyOf(entity(1, 1), "worth"), Value("5"));

        renameType(document, "gem", "jewel");
        QVERIFY(entity(1, 1).type == "jewel" && entity(2, 1).type == "gem"
                && !document.project()->shared->types.contains("gem"));
        QVERIFY((*document.project())[2].level.types->contains("jewel"));
        checkHistory(document, game());

        const Entity before = entity(1, 1);
        deleteType(document, "jewel");
        QVERIFY(entity(1, 1).type.empty() && differingKeys(entity(1, 1), before).empty()
                && !hasTypeNamed(document, "jewel"));
        checkHistory(document, game());
    }

    void aRenamedFieldTakesUpAPropertyOfItsName()
    {
        Level level = projectWithGems(1, 3)[0].level;
        level.entities.edit(1).properties.set("hp", 7);
        level.entities.edit(2).properties.set("hp", "many");
        Document document(level);
        addTypeField(document, "gem");
        renameTypeField(document, "gem", "field", "hp");
        const auto& entities = document.level().entities;
        QVERIFY(propertyOf(entities[1], "hp") == Value(7) && propertyOf(entities[3], "hp") == Value(0));
        QVERIFY(propertyOf(entities[2], "hp") == Value(0) && propertyOf(entities[2], "hp_2") == Value("many"));
    }

    void aTypeIsMadeOfEntitiesWithoutChangingThem()
    {
        Project first = game();
        Level& level = first.rooms[0].edit().level;
        placePreset(level, "enemy", {12, 10});
        placePreset(level, "enemy", {16, 10});
        level.entities.edit(3).properties = {{"hp", 3}, {"tint", "#ff0000"}, {"loot", Array{1}}};
        level.entities.edit(4).fields.set("speed", 99);
        Document document(first, {}, "game", Rules::builtIn());
        QCOMPARE(makeTypeFrom(document, {3, 4}), "enemy");
        QCOMPARE(addBlankType(document), "type");
        QCOMPARE(addBlankType(document), "type2");
        const EntityType& type = (*document.project())[2].level.types->at("enemy");
        QVERIFY(type.fields.size() == 2 && type.fields[1].kind == TypeField::Kind::Colour
                && type.entity.onTouch.size() == 1);
        for (const int index : {3, 4})
            QVERIFY(document.level().entities[index].type == "enemy"
                    && differingKeys(document.level().entities[index], level.entities[index]).empty());
        QVERIFY(overridesOf(document.level().entities[3], type.instance("enemy")).empty());
        checkHistory(document, first);
    }

    void anEntityTakesATypeAndResetsItsOverrides()
    {
        const EntityTypes types{{"gem", gemType()}};
        const Rules& rules = Rules::builtIn();
        const Entity plain{
            .name = "a", .box = {1, 2, 30, 30}, .deadly = true, .properties = {{"value", 4}, {"cut", 9}}};
        const Entity gem = withType(plain, "gem", types, rules);
        QVERIFY(gem.box == (Box{1, 2, 8, 8}) && gem.onTouch.size() == 1);
        QCOMPARE(overridesOf(gem, baseOf(gem, types)), (EntityKeys{"deadly", "properties.value"}));

        Entity edited = gem;
        edited.properties.set("value", 1);
        QCOMPARE(keepingOverrides(gem, edited, types).ownKeys, EntityKeys{"properties.value"});

        switchController(edited, "patrol", rules);
        edited.fields.set("speed", 9);
        edited = withoutOverrides(
            edited, [](const std::string& key) { return key == "controller"; }, types, rules);
        QCOMPARE(overridesOf(edited, baseOf(edited, types)), EntityKeys{"deadly"});
    }

    void renamingAnEntityUpdatesWhatRefersToIt()
    {
        Project project = projectWithGems();
        const auto entity = [&](int room, int index) -> Entity& {
            return project.rooms[room].edit().level.entities.edit(index);
        };
        entity(0, 1).onTouch[0].goTo = "room1/gem2";
        entity(0, 2).properties.set("twin", "room1/gem2");
        entity(1, 1).onTouch[0].toggle = {"gem2", "room0/gem2"};
        entity(2, 1).properties.set("twin", "gem2");
        project.tests.reach = {"room1/gem2", "room1"};
        Document document(project, {}, "game", Rules::builtIn());
        changeType(document, "gem", [](EntityType& type) { type.fields[2].fallback = "room1/gem2"; });
        project = *document.project();

        renameEntity(project, {1, 2}, "exit");
        QVERIFY(entity(0, 1).onTouch[0].goTo == "room1/exit"
                && propertyOf(entity(0, 2), "twin") == Value("room1/exit"));
        QCOMPARE(entity(1, 1).onTouch[0].toggle, (std::vector<std::string>{"exit", "room0/gem2"}));
        QCOMPARE(propertyOf(entity(2, 1), "twin"), Value("gem2"));
        QCOMPARE(project.tests.reach, (std::vector<std::string>{"room1/exit", "room1"}));
        QCOMPARE(project.shared->types.at("gem").fields[2].fallback, Value("room1/exit"));
        QVERIFY(*project[2].level.types == project.shared->types
                && overridesOf(entity(2, 2), baseOf(entity(2, 2), project.shared->types)).empty());
    }

    void aPastedInstanceBringsItsTypeOrFollowsTheOneThatIsThere()
    {
        Document from(projectWithGems()[0].level);
        EditContext copying(from);
        copying.selectEntities({"gem"});
        const auto data = copySelection(copying);

        Document to(roomWithHero());
        EditContext pasting(to);
        paste(pasting, *data);
        QVERIFY(to.level().types->at("gem") == gemType() && to.level().entities[1].type == "gem");
        changeType(to, "gem", [](EntityType& type) { type.fields[0].fallback = 8; });
        paste(pasting, *data);
        QCOMPARE(propertyOf(to.level().entities[2], "value"), Value(8));
    }

    void findsRoomsEntitiesAndUses()
    {
        Project project = projectWithGems(12, 1);
        placePreset(project.rooms[4].edit().level, "door", {9, 10});
        placePreset(project.rooms[7].edit().level, "key", {9, 10});
        Document document(project, {}, "game", Rules::builtIn());
        document.showRoom(3);
        QCOMPARE(titlesFor(document, "ROOM1").first(), "Room: room1");
        QCOMPARE(titlesFor(document, "key"),
                 (QStringList{"Entity: room7/key", "Item key: room4/door", "Item key: room7/key"}));
        QCOMPARE(titlesFor(document, "spends key"), QStringList{"Item key: room4/door"});
        QCOMPARE(titlesFor(document, "type gem").mid(0, 3),
                 (QStringList{"Type: gem", "Entity: room3/gem", "Entity: room0/gem"}));
        QCOMPARE(titlesFor(document, "type gem").size(), 13);
        QCOMPARE(titlesFor(Document(project[4].level), "door"), (QStringList{"Entity: door", "Item key: door"}));
    }
};

TILESTEP_SUITE(TypeEditsTest);

} // namespace tilestep::test

#include "tst_type_edits.moc"
