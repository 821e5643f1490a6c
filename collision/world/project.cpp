#include "project.h"

namespace tilestep {

std::optional<Box> Room::bounds() const
{
    return at && !level.map.range().empty() ? std::optional(level.map.bounds().at(*at)) : std::nullopt;
}

bool Project::isWhole() const
{
    return std::ranges::none_of(rooms, [](const Shared<Room>& room) { return room->failure.has_value(); });
}

std::optional<int> Project::findRoom(std::string_view name) const
{
    const auto found = std::ranges::find_if(rooms, [&](const Shared<Room>& room) { return room->name == name; });
    return found == rooms.end() ? std::nullopt : std::optional(static_cast<int>(found - rooms.begin()));
}

std::optional<EntityId> Project::findEntity(std::string_view name, int from) const
{
    if (const auto own = rooms[from]->level.findEntity(name))
        return EntityId{from, *own};
    // Either name may have a slash in it.
    for (std::size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1)) {
        const auto room = findRoom(name.substr(0, slash));
        if (const auto entity = room ? rooms[*room]->level.findEntity(name.substr(slash + 1)) : std::nullopt)
            return EntityId{*room, *entity};
    }
    return std::nullopt;
}

std::vector<int> Project::roomsNear(int room, double distance) const
{
    constexpr double kTouching = 1e-6;
    std::vector<int> near;
    const auto own = rooms[room]->bounds();
    for (int other = 0; own && other < size(); ++other) {
        const auto bounds = rooms[other]->bounds();
        if (other != room && bounds && rooms[other]->layer == rooms[room]->layer
            && overlaps(own->grown(distance + kTouching), *bounds))
            near.push_back(other);
    }
    return near;
}

} // namespace tilestep
