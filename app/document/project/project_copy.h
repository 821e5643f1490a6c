#pragma once

#include "project_merge.h"

#include <tilestep/sim/rules.h>

#include <QString>

// The recovery copy of a project: a level file for each room that has unsaved edits, in a folder of their own, and an
// outline with the project's own file and a line for each room. The other rooms come from their files again.

namespace tilestep {

/// Writes the rooms of one project's copy, each only when it has changed.
class ProjectCopyWriter {
public:
    /// `saved` is the project as it is on disk, and `savedNames` has each room's name there. Returns the outline.
    [[nodiscard]] Result<Value> write(const QString& folder, const Project& project, const Project& saved,
                                      const std::vector<std::string>& savedNames);

    /// Once the outline is on disk, removes the files that it does not name.
    void removeOthers(const QString& folder) const;

private:
    struct Copied {
        Level level;
        std::string file;
        std::string savedDigest;
    };

    std::map<std::string, Copied> m_rooms; ///< by name
};

/// A project as far as its copy holds it.
struct LostProject {
    struct Line {
        std::string savedName;
        bool isCopied = false;
        std::string savedDigest; ///< of the level that the edits were made to
    };

    Project project;
    std::vector<Line> lines;
    bool hasUnsavedSharedParts = false;
    std::optional<Error> damage; ///< why a room's copy cannot be read

    /// The whole of it again, with the other rooms from `onDisk`, which may have none. A clash is a room with unsaved
    /// edits whose file has changed since.
    [[nodiscard]] ProjectOverFiles over(const Project& onDisk) const;
};

[[nodiscard]] Result<LostProject> readProjectCopy(const Value& outline, const QString& folder, const Rules& rules);

} // namespace tilestep
