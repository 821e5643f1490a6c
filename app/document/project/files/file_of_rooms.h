#pragma once

#include "stored_project.h"

namespace tilestep {

/// A file that one or more of the rooms lie in.
struct FileOfRooms {
    std::shared_ptr<StoredFile> stored = std::make_shared<StoredFile>();
    std::shared_ptr<const LdtkWorld> ldtk;
    bool isNative = false;
    std::optional<Error> failure;
    DiskState state;
    DiskState sideState;
};

/// Reads the bytes at its path and its side file, and parses an LDtk project, unless that has been done. `kind` is that
/// of the project.
void loadFileOfRooms(FileOfRooms& file, const Formats& formats, ProjectKind kind);

} // namespace tilestep
