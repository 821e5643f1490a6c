#pragma once

#include <tilestep/world/project.h>

namespace tilestep {

/// Follows an edit of one room, whose level was `before`, in the shared tiles and sheets and in the other rooms.
///
/// What the room had as the project has it changes in every room that has it so. A new tile or sheet becomes shared
/// unless another room has a use for its id, its name or its numbers. One that is removed stays, as their own, in the
/// rooms that use it. Rooms from other programs' files have no ids in common, so there a tile goes by its meaning.
/// Tile rules change in every room that had the same on a layer of the same name.
void shareEdits(Project& project, int room, const Level& before);

} // namespace tilestep
