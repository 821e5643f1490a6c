#include "project_keys.h"

#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/project_value.h>

namespace tilestep {
namespace {

void applyRoomEntry(const Field& field, Project& project, const std::vector<ListedRoom>& listed,
                    std::vector<std::string>& warnings)
{
    Members members(field);
    const std::string& key = members.require("for").text();
    const auto found = std::ranges::find(listed, key, &ListedRoom::key);
    if (found == listed.end()) {
        warnings.push_back(
            concat("There is no ", inQuotes(key), " now, so what the side file says of it is not used."));
        return;
    }
    Room& room = project.rooms[found - listed.begin()].edit();
    members.read("name", room.name);
    if (room.name.empty())
        field.refuse("a level needs a name");
    readRoomPlace(members, room);
    if (const auto placed = members.find("placed"); placed && !placed->flag())
        room.at.reset();
    room.unknown = members.rest();
}

void numberRoomsOfOneName(Project& project)
{
    std::set<std::string> taken;
    for (Shared<Room>& room : project.rooms) {
        const std::string name = room->name;
        for (int number = 2; !taken.insert(room->name).second; ++number)
            room.edit().name = concat(name, " ", number);
    }
}

} // namespace

void changeSharedImages(Project& project, const std::function<QString(const QString&)>& change)
{
    SharedParts& shared = project.shared.edit();
    Level level{.tilesets = shared.tilesets, .types = shared.types};
    changeImagePaths(level, change);
    shared.tilesets = *level.tilesets;
    shared.types = *level.types;
}

void resolveProjectPaths(Project& project, const QString& file)
{
    changeSharedImages(project, [&](const QString& image) { return referencedPath(file, image.toStdString()); });
    for (std::string& replay : project.tests.replays)
        replay = referencedPath(file, replay).toStdString();
}

void referFromProject(Project& project, OutputFiles& files, const std::map<std::string, QString>& replays)
{
    changeSharedImages(project, [&](const QString& image) { return toQt(files.refer(image.toStdString())); });
    for (std::string& replay : project.tests.replays)
        replay = files.refer(replays.contains(replay) ? replays.at(replay).toStdString() : replay);
}

Result<std::vector<std::string>> applySideFile(StoredProject& stored, const std::vector<ListedRoom>& listed)
{
    Project& project = stored.project;
    const QString path = sideFileOf(stored.path);
    const Value keys = stored.side.project().isNull() ? Object() : stored.side.project();
    const auto applied = guarded([&] {
        std::vector<std::string> warnings;
        Misspellings misspellings;
        Members members(Field(keys, "project", &misspellings));
        for (const Field& element : members.elements("levels", kMostRooms))
            applyRoomEntry(element, project, listed, warnings);
        numberRoomsOfOneName(project);
        if (const auto start = members.find("start")) {
            const auto room = project.findRoom(start->text());
            stored.statesStart = room.has_value();
            project.start = room.value_or(0);
            if (!room)
                warnings.push_back(
                    concat("No room is named ", inQuotes(start->text()), " now, so it is not the start."));
        }
        readProjectSettings(members, project, *stored.options.rules, "project", misspellings);
        project.unknown = members.rest();
        resolveProjectPaths(project, path);
        std::ranges::move(misspellings.warnings(), std::back_inserter(warnings));
        return warnings;
    });
    return applied ? applied : inFile(toPath(path), applied.error());
}

Object keysForSideFile(const Project& project, const std::vector<ListedRoom>& listed, bool statesStart)
{
    std::map<std::string, int> uses;
    for (const ListedRoom& room : listed)
        ++uses[room.name];
    Array entries;
    for (int index = 0; index < project.size(); ++index) {
        const Room& room = project[index];
        const ListedRoom& read = listed[index];
        Object entry;
        if (room.name != read.name || uses[read.name] > 1)
            entry.append("name", room.name);
        if (room.at != read.at)
            room.at ? entry.append("at", *room.at) : entry.append("placed", false);
        if (room.layer != read.layer)
            entry.append("layer", room.layer);
        if (!entry.empty() || !room.unknown.empty())
            entries.emplace_back(merged(merged({{"for", read.key}}, entry), room.unknown));
    }
    Object keys;
    if (statesStart)
        keys.append("start", project[project.start].name);
    if (!entries.empty())
        keys.append("levels", std::move(entries));
    return merged(keys, projectSettingsOf(project));
}

} // namespace tilestep
