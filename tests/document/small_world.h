#pragma once

#include "formats/strings.h"
#include "support/sketch.h"

#include <tilestep/io/files.h>
#include <tilestep/io/project_json.h>

#include <QDir>

namespace tilestep::test {

/// Rooms of 160 by 96. The key opens the gate to the vault, whose portal leads to the attic, which has no place.
///
///     cave  hall  vault
///     tomb
[[nodiscard]] inline Project smallWorld()
{
    const auto room = [](const std::string& name, std::optional<Vec2> at, const std::string& doorway,
                         std::vector<Entity> entities) {
        const std::string walls = "#........#";
        return Room{.name = name,
                    .file = name + ".json",
                    .at = at,
                    .level =
                        sketchLevel({"##########", walls, walls, doorway, doorway, "##########"}, std::move(entities))};
    };
    const Entity hero{.name = "hero", .box = {34, 66, 12, 14}, .controller = "platformer"};
    const Entity key{.name = "key", .box = {20, 68, 8, 8}, .onTouch = {{.give = {{"key", 1}}, .remove = true}}};
    const Entity gate{
        .name = "gate", .box = {144, 48, 16, 32}, .solid = true, .onTouch = {{.spend = {{"key", 1}}, .remove = true}}};
    const Entity portal{.name = "portal", .box = {120, 64, 12, 16}, .onTouch = {{.goTo = "attic/mat"}}};
    const Entity mat{.name = "mat", .box = {32, 64, 16, 16}};

    Project project;
    project.rooms = {room("cave", Vec2{0, 0}, "#.........", {hero, key}),
                     room("hall", Vec2{160, 0}, "..........", {gate}),
                     room("vault", Vec2{320, 0}, ".........#", {portal}), room("tomb", Vec2{0, 96}, "#........#", {}),
                     room("attic", {}, "#........#", {mat})};
    project.tests.reach = {"attic/mat"};
    return project;
}

/// Writes a project as game.tilestep, with its rooms beside it, and returns that file.
inline QString writeSmallWorld(const QDir& folder, const Project& project = smallWorld())
{
    bool isWritten = !!writeFile(toPath(folder.filePath("game.tilestep")), projectToJson(project));
    for (const Shared<Room>& room : project.rooms)
        isWritten = isWritten && saveLevel(toPath(folder.filePath(toQt(room->file))), room->level);
    if (!isWritten)
        qFatal("The test's project cannot be written.");
    return folder.filePath("game.tilestep");
}

/// Such as "cave 0,0; attic".
[[nodiscard]] inline QString placesOfRooms(const Project& project)
{
    QStringList places;
    for (const Shared<Room>& room : project.rooms)
        places << toQt(room->name) + (room->at ? QString(" %1,%2").arg(room->at->x).arg(room->at->y) : QString());
    return places.join("; ");
}

} // namespace tilestep::test
