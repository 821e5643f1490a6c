#pragma once

#include "document/edit_context.h"
#include "document/project/room_selection.h"
#include "document/recovery.h"
#include "playback/level_analysis.h"
#include "playback/take_queries.h"
#include "playback/take_store.h"
#include "tests/test_runs.h"
#include "world_survey.h"

namespace tilestep {

/// Where unsaved edits are kept in case of a crash.
[[nodiscard]] QString recoveryFolder();

/// Where the takes of level files are kept.
[[nodiscard]] QString takesFolder();

/// Where a level came from. All of it is empty for a new one.
struct LevelSource {
    QString path;
    QString name;                   ///< for a level that has no file
    std::optional<QString> digest;  ///< of the file as it was read
    std::optional<SourceLink> link; ///< if the file is another program's
};

/// Where a project came from. All of it is empty for a new one.
struct ProjectSource {
    QString path;
    QString name; ///< for a project that has no file
    std::optional<ProjectLink> link;
    std::optional<QString> digest; ///< of its own file, if not as that is now
};

/// One open level or project: its document, its takes and what is known about both. It has no widgets.
struct LevelSession {
    LevelSession(Level level, const LevelSource& source, const Rules& rules);
    LevelSession(Project project, const ProjectSource& source, const Rules& rules);

    /// Brings back the level's takes, and takes over the copy that it was made from, if it was `lost` in a crash.
    void restore(const Recoverable* lost = nullptr);

    /// Brings the recovery copy and the kept takes up to date now.
    void keepWork();

    /// Gives up what only the recovery copy holds. Without this, the next start offers it.
    void discardUnsavedWork();

    Document document;
    RecoveryCopy recoveryCopy{document, recoveryFolder()};
    EditContext context{document};
    Playback playback{document};
    TakeStore takeStore{document, playback, recoveryCopy, takesFolder()};
    TakeQueries queries{playback};
    LevelAnalysis analysis{document, playback};
    RoomSelection rooms{document};
    WorldSurvey survey{document, playback};
    TestRuns tests{document};
};

} // namespace tilestep
