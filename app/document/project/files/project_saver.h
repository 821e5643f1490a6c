#pragma once

#include "project_keys.h"
#include "room_file_names.h"
#include "room_warnings.h"
#include "source_rooms.h"

namespace tilestep {

/// One save. It works out what every file that may have to change should hold, and then writes those that do not. Each
/// step refuses by throwing a ParseError.
class ProjectSaver {
public:
    ProjectSaver(const LinkedFiles& before, const Project& project, const QString& path, ProjectKind kind,
                 const SaveOptions& options);

    [[nodiscard]] SavedProject save();

private:
    struct RoomPlan {
        const Room* room = nullptr;
        std::optional<int> stored;          ///< the room that it was first read as
        std::optional<WrittenRoom> written; ///< as it was last saved here
        QString file;
        Vec2 corner; ///< see OpenedLevel

        [[nodiscard]] RoomKey key() const { return stored ? RoomKey(*stored) : RoomKey(room->name); }
    };

    /// A room on its way into another program's file.
    struct SourceDraft {
        SourceLevel source; ///< as it was first read, in the project as that is now
        Level level;        ///< the room, without what the project gives it
    };

    // project_saver.cpp
    void planRooms();
    void separateSharedFiles();
    void placeRooms();
    [[nodiscard]] QString usualFileOf(const RoomPlan& plan);
    [[nodiscard]] bool isAsWritten(const RoomPlan& plan) const;
    void writeNativeRoom(const RoomPlan& plan);
    void writeReplays();
    [[nodiscard]] std::string ownText(Project project, const std::function<std::string(int)>& referenceOf);
    void writeOwnProject();
    void dropUnchangedFiles();

    // source_saver.cpp
    [[nodiscard]] const StoredRoom* sourceOf(const RoomPlan& plan) const;
    [[nodiscard]] SourceDraft draftOf(const Room& room, const StoredRoom& stored) const;
    [[nodiscard]] KeptSettings keptFor(const Room& room, const StoredRoom& stored, const SourceDraft& draft,
                                       const OpenedLevel& written, const Written& said, const QString& file);
    void writeSourceRoom(RoomPlan& plan);
    void exportRoom(const RoomPlan& plan);
    void writeWorld();
    /// Returns the levels as they will be read, one for each plan.
    std::vector<ListedRoom> writeLdtk(const StoredFile& file, const std::vector<RoomPlan*>& plans, SideFile& side);
    void writeLdtkRooms();
    void writeSideFile(SideFile side, const std::vector<ListedRoom>& listed);

    const LinkedFiles& m_before;
    const StoredProject& m_first;
    const Project& m_project;
    const SharedParts& m_shared;
    const SaveOptions& m_options;
    LinkedFiles m_after;
    QDir m_folder;
    bool m_isHome;     ///< it goes back where it was first read
    InputFiles m_kept; ///< what must not be written over
    NamesByIid m_names;
    std::vector<RoomPlan> m_plans;
    RoomFileNames m_fileNames;
    FileChanges m_changes;
    RoomWarnings m_warnings;
    RoomWarnings m_lost;
    std::vector<std::string> m_projectWarnings;
};

/// The room of another program's file that a new one is most like.
struct RoomModel {
    int room = 0;
    bool hasItsArt = false; ///< both have the same sheets and layers
    bool isCopied = false;  ///< and much the same in them
};

/// Absent if no room is of such a file.
[[nodiscard]] std::optional<RoomModel> findModel(const StoredProject& stored, const Level& level);

} // namespace tilestep
