#include <tilestep/analysis/reach.h>
#include <tilestep/geometry/text.h>

#include <charconv>

namespace tilestep {
namespace {

/// Such as "3,4".
std::optional<Cell> cellNamed(std::string_view name)
{
    Cell cell;
    const char* end = name.data() + name.size();
    const auto first = std::from_chars(name.data(), end, cell.col);
    if (first.ec != std::errc() || first.ptr == end || *first.ptr != ',')
        return std::nullopt;
    const auto second = std::from_chars(first.ptr + 1, end, cell.row);
    return second.ec == std::errc() && second.ptr == end ? std::optional(cell) : std::nullopt;
}

/// Absent if the name is neither an entity's nor a cell's.
std::optional<Result<Destination>> destinationIn(const Simulation& room, std::string_view name)
{
    const Level& level = room.level();
    if (const auto written = (room.project() ? (*room.project())[room.room()].level : level).findEntity(name)) {
        const auto entity = room.indexOf({room.room(), *written});
        // A room's own player marks the place at which the project's stands there.
        const bool isPlace = !entity || (room.spansRooms() && *entity == 0);
        return Destination{room.room(),
                           isPlace ? Target(level.map.cellAt(level.entities[0].box.centre())) : Target(*entity)};
    }
    const auto cell = cellNamed(name);
    if (!cell)
        return std::nullopt;
    if (level.map.range().contains(*cell))
        return Destination{room.room(), *cell};
    return Error{.cause = concat("the cell ", name, " is off the map of ", level.map.cols(), " by ", level.map.rows(),
                                 " cells, which count from 0")};
}

Error unreadable(const Room& room)
{
    return {.cause = concat("the room \"", room.name, "\" could not be read")};
}

} // namespace

std::int64_t framesToReachIn(const Project& project)
{
    constexpr std::int64_t kFramesForARoom = 2'000'000;
    constexpr std::int64_t kMostFrames = 30'000'000;
    return std::clamp(kFramesForARoom * project.size(), ReachOptions().frames, kMostFrames);
}

Result<Destination> findDestination(const Simulation& simulation, std::string_view name)
{
    const Project* project = simulation.project();
    if (const auto room = project ? project->findRoom(name) : std::nullopt)
        return (*project)[*room].failure ? unreadable((*project)[*room]) : Result(Destination{*room});
    if (auto own = destinationIn(simulation, name))
        return *std::move(own);
    if (!project)
        return Error{.cause = concat("the level has no entity named \"", name, "\"")};

    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1)) {
        const auto room = project->findRoom(name.substr(0, slash));
        if (room && (*project)[*room].failure)
            return unreadable((*project)[*room]);
        if (auto there = room ? destinationIn(simulation.inRoom(*room), name.substr(slash + 1)) : std::nullopt)
            return *std::move(there);
    }
    std::vector<std::string> holders;
    for (int room = 0; room < project->size(); ++room) {
        if ((*project)[room].level.findEntity(name))
            holders.push_back(concat((*project)[room].name, "/", name));
    }
    if (holders.size() == 1)
        return findDestination(simulation, holders.front());
    return Error{.cause = holders.empty() ? concat("the project has no room or entity named \"", name, "\"")
                                          : concat("several rooms have an entity named \"", name,
                                                   "\"; say which, as in \"", holders.front(), "\"")};
}

} // namespace tilestep
