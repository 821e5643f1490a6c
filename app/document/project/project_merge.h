#pragma once

#include <tilestep/world/project.h>

namespace tilestep {

/// A project with unsaved edits, over the files as they are now.
struct ProjectOverFiles {
    Project project;
    std::vector<std::string> namesOnDisk; ///< for each room; empty for one that the files lack
    std::vector<std::string> clashes;     ///< what was changed on both sides, and is as in the edits
};

/// `ours` and `theirs` have both come from `base`. `savedNames` has each of our rooms' names there, or nothing for a
/// new one. A room's cells and entities count as one thing, and its name, place and layer as one each.
[[nodiscard]] ProjectOverFiles mergeProjects(const Project& base, const Project& ours,
                                             const std::vector<std::string>& savedNames, const Project& theirs);

} // namespace tilestep
