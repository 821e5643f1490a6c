#include "document/project/project_merge.h"
#include "document/project/room_selection.h"
#include "small_world.h"
#include "support/suite.h"

#include <QSignalSpy>

namespace tilestep::test {

class RoomEditsTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> namesOf(const Project& project)
    {
        std::vector<std::string> names;
        for (const Shared<Room>& room : project.rooms)
            names.push_back(room->name);
        return names;
    }

private slots:
    void renamingFollowsRulesReferencesAndGoals()
    {
        Project project = smallWorld();
        Level& hall = project.rooms[1].edit().level;
        hall.types.edit()["sign"].fields = {{.name = "about", .kind = TypeField::Kind::Reference}};
        hall.entities.edit().push_back({.name = "sign",
                                        .box = {0, 0, 8, 8},
                                        .properties = {{"about", "attic/mat"}, {"text", "attic/mat"}},
                                        .onTouch = {{.toggle = {"attic/mat", "attic/own", "attic2/mat"}}},
                                        .type = "sign"});
        hall.entities.edit().push_back({.name = "attic/own", .box = {0, 0, 8, 8}});
        project.tests.reach = {"attic", "attic/mat", "attic/3,4", "hall"};
        const Project before = project;

        renameRoom(project, 4, "loft");
        const Entity& sign = project[EntityId{1, 1}];
        QCOMPARE(project[2].level.entities[0].onTouch[0].goTo, "loft/mat");
        QCOMPARE(sign.onTouch[0].toggle, (std::vector<std::string>{"loft/mat", "attic/own", "attic2/mat"}));
        QVERIFY(sign.properties == (Object{{"about", "loft/mat"}, {"text", "attic/mat"}}));
        QCOMPARE(project.tests.reach, (std::vector<std::string>{"loft", "loft/mat", "loft/3,4", "hall"}));
        QCOMPARE(&project[0], &before[0]);
    }

    void replaysFollowRoomsThatSwapNames()
    {
        Replay replay{.start = {{"hero", {.checkpoint = "a/flag", .touches = {{"b/x", true}}, .level = "a"}},
                                {"a/key", {.present = false}},
                                {"b/key", {.present = true}}},
                      .expect = {{"hero", {.level = "b"}}}};
        renameRooms(replay, {{"a", "b"}, {"b", "a"}});
        QVERIFY(replay.start["hero"]
                == (PartialState{.checkpoint = "b/flag", .touches = {{"a/x", true}}, .level = "b"}));
        QCOMPARE(replay.start["b/key"].present, false);
        QCOMPARE(replay.start["a/key"].present, true);
        QCOMPARE(replay.expect["hero"].level, "a");
    }

    void renamesSinceTheSaveSurviveDeletingAndUndo()
    {
        const QTemporaryDir folder;
        Document document(smallWorld(), writeSmallWorld(folder.path()), {}, Rules::builtIn());
        RoomSelection rooms(document);
        rooms.select({3});
        rooms.remove();
        QVERIFY(rooms.rename(1, "tomb"));
        QVERIFY(rooms.rename(1, "crypt"));
        QVERIFY(document.renamedRooms() == (RoomNames{{"hall", "crypt"}}));

        document.markSaved(document.path(), {});
        QVERIFY(document.renamedRooms().empty());
        document.undoStack().setIndex(0);
        QVERIFY(document.renamedRooms() == (RoomNames{{"crypt", "hall"}}));
        QVERIFY(*document.project() == smallWorld());
    }

    void undoingAMoveLeavesTheRoomInHand()
    {
        Document document(smallWorld(), {}, {}, Rules::builtIn());
        document.edit("Paint", [](Level& level) { level.map.set({1, 1}, 1); });
        document.editProject("Move", [](Project& project) { moveRooms(project, {3}, {16, 0}); });
        document.showRoom(2);
        document.undoStack().undo();
        QCOMPARE(document.room(), 2);
        document.undoStack().undo();
        QCOMPARE(document.room(), 0);
    }

    void deletingTheRoomInHandIsAChangeOfRoom()
    {
        Document document(smallWorld(), {}, {}, Rules::builtIn());
        const QSignalSpy changes(&document, &Document::roomChanged);
        document.editProject("Delete", [](Project& project) { deleteRooms(project, {0, 2}, Rules::builtIn()); });
        QCOMPARE(changes.size(), 1);
        QCOMPARE(placesOfRooms(*document.project()), "hall 160,0; tomb 0,96; attic");
        QCOMPARE(document.project()->start, 0);
        const Box hero = document.level().entities[*document.level().findEntity("hero")].box;
        QCOMPARE(hero.bottom(), 80);
    }

    void copiesLeadToEachOther()
    {
        Project project = smallWorld();
        QCOMPARE(duplicateRooms(project, {2, 4}), (RoomList{5, 6}));
        QVERIFY(placesOfRooms(project).endsWith("attic; vault_2 480,0; attic_2"));
        QCOMPARE(project[5].level.entities[0].onTouch[0].goTo, "attic_2/mat");
        QCOMPARE(project[2].level.entities[0].onTouch[0].goTo, "attic/mat");
        QVERIFY(project[5].file.empty());
    }

    void snapsToAnEdgeOrElseToTheNeighboursGrid()
    {
        Project project = smallWorld();
        moveRooms(project, {2}, {3, 5});
        const auto snapped = [&](Vec2 at) { return snappedPlace(project, {3}, 0, Box{0, 0, 100, 50}.at(at), 6); };
        QVERIFY(snapped({487, 48}) == (Vec2{483, 51}));
        QVERIFY(snapped({520, 30}) == (Vec2{515, 37}));
    }

    void aFreePlaceIsCutToItsGap()
    {
        Project project = smallWorld();
        moveRooms(project, {2}, {-72, 96});
        QVERIFY(freePlaceAt(project, 0, {200, 100}, 20) == (FreePlace{1, {160, 96, 80, 96}}));
        QVERIFY(!freePlaceAt(project, 0, {200, 90}, 20));
        QVERIFY(!freePlaceAt(project, 0, {200, 150}, 20));
        QVERIFY(!freePlaceAt(project, 1, {200, 100}, 20));
    }

    void mergesChangesToDifferentThings()
    {
        const Project base = smallWorld();
        Project ours = base;
        Project theirs = base;
        ours.rooms[1].edit().name = "aisle";
        ours.rooms[0].edit().level.map.set({1, 1}, 1);
        ours.rooms.pop_back();
        theirs.rooms[1].edit().level.map.set({2, 2}, 1);
        moveRooms(theirs, {0}, {0, -16});
        theirs.rooms[3].edit().name = "grave";
        std::vector<std::string> savedNames = namesOf(base);
        savedNames.pop_back();

        ProjectOverFiles merged = mergeProjects(base, ours, savedNames, theirs);
        QVERIFY(merged.clashes.empty());
        QCOMPARE(placesOfRooms(merged.project), "cave 0,-16; aisle 160,0; vault 320,0; grave 0,96");
        QCOMPARE(merged.namesOnDisk, (std::vector<std::string>{"cave", "hall", "vault", "grave"}));
        QVERIFY(merged.project[0].level == ours[0].level && merged.project[1].level == theirs[1].level);

        theirs.rooms[0].edit().level.map.set({3, 3}, 1);
        theirs.rooms[4].edit().level.map.set({3, 3}, 1);
        merged = mergeProjects(base, ours, savedNames, theirs);
        QCOMPARE(merged.clashes, (std::vector<std::string>{"cave", "attic"}));
    }
};

TILESTEP_SUITE(RoomEditsTest);

} // namespace tilestep::test

#include "tst_room_edits.moc"
