#include "project_merge.h"

namespace tilestep {
namespace {

/// Takes our value into theirs if we have changed it. Returns false if they have too, and differently.
template <typename T>
bool takeOurChange(const T& base, const T& ours, T& theirs)
{
    if (ours == base)
        return true;
    const bool agrees = theirs == base || theirs == ours;
    theirs = ours;
    return agrees;
}

bool takeOurRoom(const Room& base, const Room& ours, Room& theirs)
{
    const std::array agreements{
        takeOurChange(base.name, ours.name, theirs.name), takeOurChange(base.at, ours.at, theirs.at),
        takeOurChange(base.layer, ours.layer, theirs.layer), takeOurChange(base.level, ours.level, theirs.level)};
    return std::ranges::all_of(agreements, std::identity());
}

bool isRoomUnedited(const Room& base, const Room& room)
{
    return room.name == base.name && room.at == base.at && room.layer == base.layer && room.level == base.level;
}

} // namespace

ProjectOverFiles mergeProjects(const Project& base, const Project& ours, const std::vector<std::string>& savedNames,
                               const Project& theirs)
{
    ProjectOverFiles merged{theirs};
    Project& project = merged.project;
    project.rooms.clear();
    const auto add = [&](const Shared<Room>& room, const std::string& nameOnDisk) {
        if (project.findRoom(room->name))
            return merged.clashes.push_back(room->name);
        project.rooms.push_back(room);
        merged.namesOnDisk.push_back(nameOnDisk);
    };

    for (int index = 0; index < ours.size(); ++index) {
        const auto was = base.findRoom(savedNames[index]);
        const auto is = was ? theirs.findRoom(savedNames[index]) : std::nullopt;
        if (is) {
            Room room = theirs[*is];
            if (!takeOurRoom(base[*was], ours[index], room))
                merged.clashes.push_back(room.name);
            add(std::move(room), savedNames[index]);
        } else if (!was || !isRoomUnedited(base[*was], ours[index])) {
            if (was)
                merged.clashes.push_back(ours[index].name);
            add(ours.rooms[index], {});
        }
    }
    for (const Shared<Room>& room : theirs.rooms) {
        const auto was = base.findRoom(room->name);
        const bool isDeleted = was && std::ranges::count(savedNames, room->name) == 0;
        // A room that is new to us would lack our changes to what all rooms share.
        if (isDeleted ? !isRoomUnedited(base[*was], *room) : !was && ours.shared != base.shared)
            merged.clashes.push_back(room->name);
        if (!was)
            add(room, room->name);
    }

    const bool hasOurStart = savedNames[ours.start] != base[base.start].name;
    const auto theirStart = std::ranges::find(merged.namesOnDisk, theirs[theirs.start].name);
    project.start = hasOurStart || theirStart == merged.namesOnDisk.end()
                        ? project.findRoom(ours[ours.start].name).value_or(0)
                        : static_cast<int>(theirStart - merged.namesOnDisk.begin());
    if (!takeOurChange(base.shared, ours.shared, project.shared))
        merged.clashes.emplace_back("what the rooms share");
    if (!takeOurChange(base.tests, ours.tests, project.tests))
        merged.clashes.emplace_back("the tests");
    if (project.rooms.empty())
        return {ours, std::vector<std::string>(ours.rooms.size()), {"the list of rooms"}};
    return merged;
}

} // namespace tilestep
