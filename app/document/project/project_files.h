#pragma once

#include "formats/format.h"

#include <tilestep/world/project.h>

// Projects on disk: a .tilestep file with its levels, a Tiled world, or an LDtk project.
//
// While a project is open, Room::file, ProjectTests::replays and the paths of images are absolute. A room's `file` and
// `part` say which room it was when the project was read, and never change; a new room has none.

namespace tilestep {

inline constexpr QLatin1StringView kProjectEnding(".tilestep");

/// Whether a file holds no level itself, and only lists others: a .tilestep or a .world.
[[nodiscard]] bool listsLevelFiles(const QString& path);

/// True of such a list, and of an LDtk project of several levels, unless the options ask for one level.
[[nodiscard]] bool opensAsProject(const QString& path, const ReadOptions& options = {});

struct SaveOptions {
    bool overwritesChanges = false;             ///< a file is written even if another program has changed it
    std::map<std::string, std::string> renamed; ///< the names of rooms now, by those that they were last saved with
    std::function<void()> onStep;               ///< see FileChanges::commit()
};

struct LinkedFiles;
struct SavedProject;

/// What ties an open project to its files. Copies are cheap, and safe to use on other threads.
///
/// As with a SourceLink, each save writes the whole difference from what was first read. So a room that is deleted,
/// saved and brought back by undo is again all that it was.
class ProjectLink {
public:
    /// For a project that has no files yet.
    explicit ProjectLink(const ReadOptions& options = {});
    explicit ProjectLink(LinkedFiles files);

    /// Empty if it has never been saved, or lies in the program's resources.
    [[nodiscard]] QString path() const;

    /// Whether it is another program's world or project.
    [[nodiscard]] bool isInPlace() const;

    /// What it was read with.
    [[nodiscard]] const ReadOptions& options() const;

    /// All that it was read from or saved to, other than images and replays, and the side files that it might have.
    [[nodiscard]] QStringList files() const;

    /// Those of files() that hold something else now.
    [[nodiscard]] QStringList changedOnDisk() const;

    /// files() and the images, for an export to leave alone.
    [[nodiscard]] InputFiles inputs() const;

    /// Where a room was last read from or saved to. Empty if it has never been.
    [[nodiscard]] QString fileOf(const Room& room) const;

    /// Where one of ProjectTests::replays is now, since saving under another name copies it.
    [[nodiscard]] QString fileOfReplay(const std::string& replay) const;

    /// How a room was read from another program's file. Null for any other room.
    [[nodiscard]] const OpenedLevel* importOf(const Room& room) const;

    /// Writes the files that have to change, all or none. Under another name, which is a .tilestep or of the project's
    /// own kind, every room gets a new file beside it, and the old ones stay as they are.
    [[nodiscard]] Result<SavedProject> save(const Project& project, const QString& path,
                                            const SaveOptions& options = {}) const;

private:
    std::shared_ptr<const LinkedFiles> m_files;
};

struct SavedProject {
    ProjectLink link;
    std::vector<std::string> warnings;
    std::vector<std::string> lost; ///< sentences about art that neither another program's file nor its side file holds
    QStringList written;           ///< or removed
};

struct OpenedProject {
    Project project;
    ProjectLink link;
    std::vector<std::string> warnings;
};

/// Reads a project from disk or from the program's resources, after finishing a save that was cut short. A room that
/// cannot be read gets a `failure` and a warning. The options' choices apply to every room, and their hero to the
/// start.
[[nodiscard]] Result<OpenedProject> readProjectFile(const QString& path, const ReadOptions& options = {});

/// As missingImageWarnings() for a level, with each image looked at once.
[[nodiscard]] std::vector<std::string> missingImageWarnings(const Project& project);

/// One room as a level that stands alone, with the shared parts in it.
[[nodiscard]] Result<OpenedLevel> roomAlone(const OpenedProject& opened, int room);

/// How commands read one level of any file. Of a list of levels that is the one which the options name, or else the
/// start of a .tilestep and the first of a .world.
[[nodiscard]] Result<OpenedLevel> readLevelOrRoom(const QString& path, const ReadOptions& options);

} // namespace tilestep
