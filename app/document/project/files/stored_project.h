#pragma once

#include "document/project/project_files.h"
#include "document/source/source_link.h"
#include "formats/ldtk/ldtk_world.h"
#include "formats/tiled/tiled_world.h"

#include <variant>

// What a ProjectLink holds.

namespace tilestep {

enum class ProjectKind : std::uint8_t { Own, TiledWorld, Ldtk };

[[nodiscard]] std::optional<ProjectKind> projectKindByName(const QString& path);

/// A file of another program that has one or more of the rooms.
struct StoredFile {
    QString path;
    std::string bytes;
    SideFile side;
    bool isLdtkProject = false;
    std::map<QString, std::string> apart; ///< of an LDtk project: the levels that have files of their own
};

/// A room in such a file.
struct StoredRoom {
    std::shared_ptr<const StoredFile> file;
    int index = 0;       ///< among the levels of an LDtk project
    ReadOptions options; ///< with the project's choices, and without its types
    OpenedLevel opened;
    KeptSettings kept; ///< as the side file has them
    Level tuned;       ///< without the shared tiles and sheets
};

/// A project as it was first read. That of a new project has no rooms.
struct StoredProject {
    QString path;
    ProjectKind kind = ProjectKind::Own;
    ReadOptions options;
    std::string bytes;
    SideFile side; ///< of a world or an LDtk project
    Project project;
    bool statesStart = false; ///< the start is in a file, and was not worked out
    InputFiles images;

    // For each room.
    std::vector<std::optional<StoredRoom>> sources; ///< absent for Tilestep's own JSON, and after a failure
    std::vector<std::string> references;            ///< how a .tilestep names its file
    std::vector<WorldMap> maps;                     ///< what a world says of it

    std::shared_ptr<const StoredFile> ldtk; ///< the project itself, if it is LDtk's

    /// The room that this one was.
    [[nodiscard]] std::optional<int> indexOf(const Room& room) const;
};

/// What a file held at one time.
struct DiskState {
    QString digest; ///< empty if it was not there
    FileStamps stamp;

    [[nodiscard]] static DiskState of(const QString& path);
    [[nodiscard]] bool isCurrent(const QString& path) const;
};

/// A room's index among those first read, or the name of one that has come since.
using RoomKey = std::variant<int, std::string>;

/// A room as its file has it.
struct WrittenRoom {
    QString file;
    Shared<Room> room;
    Shared<SharedParts> shared;
    Vec2 corner; ///< see OpenedLevel
};

struct LinkedFiles {
    std::shared_ptr<const StoredProject> first;
    QString path;
    ProjectKind kind = ProjectKind::Own;
    std::optional<Project> saved;         ///< what the files hold, if they hold all of it
    std::map<RoomKey, WrittenRoom> rooms; ///< with those that have been deleted since
    std::map<std::string, QString> replays;
    std::map<QString, DiskState> onDisk;
    std::set<std::string> said; ///< the warnings of the last save, which the next would give again
};

/// Reads the levels of a project whose rooms have only their names, files and places so far. `parsed` is set if
/// the project is LDtk's. Returns the warnings.
[[nodiscard]] Result<std::vector<std::string>> readRooms(StoredProject& stored, const ReadOptions& flags,
                                                         const std::shared_ptr<const LdtkWorld>& parsed,
                                                         std::map<QString, DiskState>& onDisk);

/// A room in Tilestep's own JSON, with the shared parts. `options` have the shared types.
[[nodiscard]] Result<OpenedLevel> readNativeRoom(std::string bytes, const QString& path, ReadOptions options,
                                                 const SharedParts& shared);

/// See ProjectLink::save().
[[nodiscard]] Result<SavedProject> saveProject(const LinkedFiles& files, const Project& project, const QString& path,
                                               const SaveOptions& options);

} // namespace tilestep
