#pragma once

#include "stored_project.h"

// What a project adds to a room that lies in another program's file, and how that is kept out of the file.

namespace tilestep {

/// The room and the name of each entity that came from LDtk, by its iid.
using NamesByIid = std::map<std::string, std::pair<std::string, std::string>>;

void addNamesByIid(NamesByIid& names, const std::string& room, const Level& level);

/// The level that a room's tuning starts from: it has the shared types, and a `go_to` for each reference into another
/// room that stands for a teleport.
[[nodiscard]] Level untunedInProject(const OpenedLevel& opened, const std::string& room, const SharedParts& shared,
                                     const NamesByIid& names);

/// As withSharedParts(), but an id that the import has made up keeps all of its meaning.
[[nodiscard]] Level withSharedPartsInSource(Level level, const OpenedLevel& opened, SharedParts shared);

/// A level without the shared tiles and sheets that its source lacks, and has no need of.
[[nodiscard]] Level withoutSharedPartsInSource(Level level, const Level& untuned, const SharedParts& shared,
                                               bool isWrittenBack);

} // namespace tilestep
