#include "file_of_rooms.h"

#include "formats/level_file.h"

namespace tilestep {

void loadFileOfRooms(FileOfRooms& file, const Formats& formats, ProjectKind kind)
{
    StoredFile& stored = *file.stored;
    const auto loaded = guarded([&] {
        if (file.ldtk)
            return true;
        file.state.stamp = stampsOf({stored.path});
        stored.bytes = orThrow(bytesOfLevelFile(stored.path, formats));
        file.state.digest = digestOf(stored.bytes);
        if (listsLevelFiles(stored.path))
            throw ParseError({.cause = "this is a project, not a level"});
        const FileSample sample(stored.bytes, stored.path);
        const QString& format = formatOfFile(formats, sample).id;
        file.isNative = format == nativeFormat().id;
        if (file.isNative)
            return true;
        file.sideState = DiskState::of(sideFileOf(stored.path));
        stored.side = orThrow(SideFile::of(stored.path));
        stored.isLdtkProject = format == ldtkFormat().id && !sample.hasJsonKey({"layerInstances"});
        if (stored.isLdtkProject && kind == ProjectKind::TiledWorld)
            throw ParseError({.cause = "this is an LDtk project, not a map"});
        if (stored.isLdtkProject)
            file.ldtk = orThrow(LdtkWorld::parse(stored.bytes, stored.path));
        return true;
    });
    if (!loaded)
        file.failure = loaded.error().file.empty() ? inFile(toPath(stored.path), loaded.error()) : loaded.error();
}

} // namespace tilestep
