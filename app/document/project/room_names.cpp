#include "room_names.h"

#include "document/edits/links.h"
#include "formats/strings.h"

#include <QObject>

namespace tilestep {
namespace {

std::string newNameOfRoom(const std::string& room, const RoomNames& names)
{
    const auto found = names.find(room);
    return found == names.end() ? room : found->second;
}

template <typename T>
void renameRoomsInKeys(std::map<std::string, T>& byName, const RoomNames& names)
{
    for (auto& [name, value] : std::exchange(byName, {}))
        byName[withRoomRenamed(name, names)] = std::move(value);
}

/// An entity of the level in which the name stands goes first, whatever its name looks like.
void followRoomName(std::string& name, const RoomNames& names, const Level* level)
{
    if (std::string renamed = withRoomRenamed(name, names); renamed != name && !(level && level->findEntity(name)))
        name = std::move(renamed);
}

} // namespace

std::string withRoomRenamed(const std::string& name, const RoomNames& names)
{
    // A room's name may have a slash in it.
    for (std::size_t slash = name.find('/'); slash != std::string::npos; slash = name.find('/', slash + 1)) {
        if (const auto found = names.find(name.substr(0, slash)); found != names.end())
            return found->second + name.substr(slash);
    }
    return name;
}

void renameRooms(Replay& replay, const RoomNames& names)
{
    for (PartialStates* states : {&replay.start, &replay.expect}) {
        renameRoomsInKeys(*states, names);
        for (auto& [name, state] : *states) {
            state.level = newNameOfRoom(state.level, names);
            state.checkpoint = withRoomRenamed(state.checkpoint, names);
            renameRoomsInKeys(state.touches, names);
        }
    }
}

void redirectToRoom(Project& project, int room, int from, const std::string& to)
{
    const RoomNames names{{project[from].name, to}};
    const Level& before = project[room].level;
    Level level = before;
    changeReferences(level, [&](std::string& name) { followRoomName(name, names, &before); });
    level.types = before.types; // which it shares with other rooms
    project.rooms[room].edit().level = level;
}

void renameRoom(Project& project, int room, const std::string& name)
{
    const RoomNames names{{project[room].name, name}};
    const Project before = project;
    changeReferences(project, [&](std::string& reference, std::optional<int> where) {
        followRoomName(reference, names, where ? &before[*where].level : nullptr);
    });
    for (std::string& goal : project.tests.reach)
        goal = names.contains(goal) ? name : withRoomRenamed(goal, names);
    project.rooms[room].edit().name = name;
}

Result<> checkRoomName(const Project& project, int room, const std::string& name)
{
    const auto refusal = [](const QString& why) { return Error{.cause = why.toStdString()}; };
    if (name.empty())
        return refusal(QObject::tr("A room needs a name."));
    if (name != project[room].name && name.find('/') != std::string::npos)
        return refusal(QObject::tr("A room's name cannot have a slash, which parts it from an entity's."));
    if (project.findRoom(name).value_or(room) != room)
        return refusal(QObject::tr("Another room is called %1.").arg(toQt(name)));
    return {};
}

std::string freeRoomName(const Project& project, const std::string& wanted)
{
    std::set<std::string_view> taken;
    for (const Shared<Room>& room : project.rooms)
        taken.insert(room->name);
    std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
    if (stem == wanted)
        stem += '_';
    std::string name = wanted;
    for (int number = 2; taken.contains(name); ++number)
        name = stem + std::to_string(number);
    return name;
}

} // namespace tilestep
