#pragma once

#include "stored_project.h"

#include <tilestep/io/field.h>

// What a project says besides its levels: in a .tilestep, or under `project` in the side file of a world or an LDtk
// project.

namespace tilestep {

/// Calls `change` on the path of each image that the shared parts name.
void changeSharedImages(Project& project, const std::function<QString(const QString&)>& change);

/// Makes the paths of the shared images and the replays, which `file` names, absolute.
void resolveProjectPaths(Project& project, const QString& file);

/// The other way, for the file that `files` write. `replays` are the copies of some of them.
void referFromProject(Project& project, OutputFiles& files, const std::map<std::string, QString>& replays);

/// A room as a world or an LDtk project has it.
struct ListedRoom {
    std::string key; ///< the name of its map's file, relative to the world, or of its level
    std::string name;
    Vec2 at;
    int layer = 0;
};

[[nodiscard]] ListedRoom listedInWorld(const WorldMap& map, const QString& world);

/// Applies the side file to a project whose rooms are as `listed`. Returns the warnings.
[[nodiscard]] Result<std::vector<std::string>> applySideFile(StoredProject& stored,
                                                             const std::vector<ListedRoom>& listed);

/// What a side file has to keep of a project whose rooms read as `listed`. Its paths are already those of the file.
[[nodiscard]] Object keysForSideFile(const Project& project, const std::vector<ListedRoom>& listed, bool statesStart);

} // namespace tilestep
