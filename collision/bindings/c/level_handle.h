#pragma once

#include "tilestep.h"

#include <tilestep/world/project.h>

namespace tilestep::c {

/// What one call has loaded. A level alone is a project of one room that has no name.
struct LoadedRooms {
    Project project;
    bool isProject = false;
    std::vector<std::string> warnings;
};

} // namespace tilestep::c

struct TilestepLevel {
    TilestepLevel(std::shared_ptr<const tilestep::c::LoadedRooms> rooms, int index);

    std::shared_ptr<const tilestep::c::LoadedRooms> loaded;
    const tilestep::Room* room;

    /// With the rooms around it, as the resolvers that know shapes see it, and as the others do.
    tilestep::TileMap shapedMap;
    tilestep::TileMap plainMap;
};
