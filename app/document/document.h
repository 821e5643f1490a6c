#pragma once

#include "document/delay.h"
#include "document/project/project_files.h"
#include "document/project/room_names.h"
#include "document/source/source_link.h"
#include "formats/input_files.h"
#include "formats/level_file.h"
#include "level_diff.h"

#include <tilestep/world/project.h>

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QUndoStack>

namespace tilestep {

/// An open level, with its file and its undo history.
class Document : public QObject {
    Q_OBJECT

public:
    /// `path` is empty for a level that has no file yet, which then goes by `name`. Without a `fileDigest`, the level
    /// is taken to be what the file holds now. `rules` must outlive all work on the level.
    explicit Document(Level level, const QString& path = {}, QString name = {},
                      const std::optional<QString>& fileDigest = {}, const Rules& rules = Rules::builtIn(),
                      std::optional<SourceLink> source = {});

    /// A project, with its start room in hand.
    Document(Project project, const QString& path, QString name, const Rules& rules, ProjectLink link = ProjectLink());

    /// In a project, that of the room in hand.
    [[nodiscard]] const Level& level() const { return m_level; }

    /// Null for a level alone.
    [[nodiscard]] const Project* project() const { return m_project ? &*m_project : nullptr; }
    /// Makes it a project's document, with the start room in hand. It must have no edits yet.
    void setProject(Project project);
    [[nodiscard]] int room() const { return m_room; }
    /// Takes another room in hand. That is no edit, but undoing one takes its room in hand again.
    void showRoom(int room);

    /// What tells a room from all others for as long as the document lasts, whatever its name and index.
    [[nodiscard]] int idOfRoom(int room) const { return (*m_roomIds)[room]; }
    [[nodiscard]] std::optional<int> roomWithId(int id) const;
    /// The project as it was last read or saved. It has no rooms if it has no file.
    [[nodiscard]] Project savedProject() const { return m_saved.project.value_or(Project()); }
    /// Each room's name there, or nothing for one that is new.
    [[nodiscard]] std::vector<std::string> savedNames() const;
    /// Records that the files hold `onDisk`, in which the rooms have these names.
    void setSavedProject(Project onDisk, const std::vector<std::string>& namesOnDisk);
    /// The rooms whose names are not those that they were last read or saved with.
    [[nodiscard]] RoomNames renamedRooms() const;

    [[nodiscard]] const Rules& rules() const { return m_rules; }
    [[nodiscard]] const QString& path() const { return m_path; }
    [[nodiscard]] QString name() const;
    /// What tells it from the other levels of its file, such as "#Cave". Empty if the file's levels have no names.
    [[nodiscard]] QString part() const;
    [[nodiscard]] bool isModified() const { return !m_undoStack.isClean(); }
    /// Its own file, those that it names, and those that were read for it.
    [[nodiscard]] InputFiles inputs() const;
    [[nodiscard]] InputFiles& filesRead() { return m_filesRead; }
    [[nodiscard]] QUndoStack& undoStack() { return m_undoStack; }

    /// The digest of what the file held when the level was read from it or saved to it. If the file's digest is
    /// another, saving would lose someone's changes.
    [[nodiscard]] const QString& fileDigest() const { return m_fileDigest; }

    /// Set while the level's file is another program's, which is open in place.
    [[nodiscard]] const std::optional<SourceLink>& source() const { return m_source; }
    /// The files that it names are watched from the next markSaved() on.
    void setSource(std::optional<SourceLink> source) { m_source = std::move(source); }

    /// What ties a project to its files, which are watched from the next markSaved() on.
    [[nodiscard]] const ProjectLink& projectLink() const { return *m_projectLink; }
    void setProjectLink(ProjectLink link) { m_projectLink = std::move(link); }

    /// When the level last changed, or else when it was opened.
    [[nodiscard]] const QDateTime& editedAt() const { return m_editedAt; }

    /// The one way to change the level. Consecutive edits of the same `gesture` make one undo step, and an edit that
    /// changes nothing makes none. Layers that have rules follow the change, in the same step.
    void edit(const QString& text, const std::function<void(Level&)>& change, const QString& gesture = {});

    /// As edit(), for a level whose layers are painted already, and are taken as they are.
    void replace(const QString& text, Level after, const QString& gesture = {});

    /// As edit(), for the project as a whole, which must keep a room. If the room in hand goes, the start takes its
    /// place. An edit that renames rooms must not also add, delete or reorder any.
    void editProject(const QString& text, const std::function<void(Project&)>& change, const QString& gesture = {});

    /// Replaces the project, as a step that can be undone. `formerNames` has the present name of each of its rooms, or
    /// nothing for one that is new.
    void replaceProject(const QString& text, Project project, const std::vector<std::string>& formerNames,
                        const QString& gesture = {});

    /// A gesture that no edit has had yet: one for each drag.
    [[nodiscard]] QString newGesture() { return QString::number(++m_gestures); }

    /// Records that the level as it now is has been written to `path`.
    void markSaved(const QString& path, const QString& fileDigest);

    /// Records that the level holds edits of an earlier time, which were never saved.
    void markRecovered(const QDateTime& editedAt);

    /// Takes the file's new content, as a step that can be undone.
    void reload(const Level& level, const QString& fileDigest);

signals:
    /// `continuing` is set when the change goes on with the gesture of the one before. In a project, level() also
    /// changes when another room is taken in hand.
    void levelChanged(const tilestep::LevelDiff& diff, bool continuing);

    /// Another room is in hand. It comes before the levelChanged() that goes with it.
    void roomChanged();

    /// It comes before the other signals of the edit, or of its undoing.
    void roomsRenamed(const tilestep::RoomNames& names);

    /// An edit was not made, because its room could not be read.
    void refused(const QString& why);

    /// Any edit of a project. It comes after the levelChanged() that goes with it, if there is one.
    void projectChanged(const tilestep::Project& before, bool continuing);

    /// The name, the path or the modified state is different.
    void statusChanged();

    /// The level and its file, which may be a new one, hold the same.
    void saved();

    /// Another program has written the file, or one that goes with its source, though perhaps with the same content.
    void changedOnDisk();

private:
    class EditCommand;

    /// All that an edit can change.
    struct Version {
        Level level;
        std::optional<Project> project;
        int room = 0;
        Shared<std::vector<int>> roomIds;

        [[nodiscard]] std::optional<int> roomWithId(int id) const;
        [[nodiscard]] RoomNames renamedSince(const Version& earlier) const;
    };

    [[nodiscard]] Version version() const { return {m_level, m_project, m_room, m_roomIds}; }

    void replaceRooms(const QString& text, Project after, const QString& gesture);
    void setVersion(const Version& version, const QString& gesture);
    [[nodiscard]] QStringList watchedFiles() const;
    void watchFile();
    void checkFile();

    const Rules& m_rules;
    Level m_level;
    std::optional<Project> m_project;
    int m_room = 0;
    Shared<std::vector<int>> m_roomIds;
    int m_roomsMade = 0;
    std::optional<ProjectLink> m_projectLink;
    Version m_asOpened; ///< of a project, whose stored replays have these names until it is first saved
    Version m_saved;    ///< of a project that has a file
    QString m_path;
    QString m_name;
    InputFiles m_filesRead;
    QString m_fileDigest;
    std::optional<SourceLink> m_source;
    QDateTime m_editedAt = QDateTime::currentDateTimeUtc();
    QUndoStack m_undoStack;
    int m_gestures = 0;
    QString m_lastGesture;
    QFileSystemWatcher m_watcher;
    /// Other programs save in several steps, so the file is looked at once it has been quiet for a moment.
    Delay m_settle{200, [this] { checkFile(); }};
    FileStamps m_knownStamps; ///< of the watchedFiles(), when they were last looked at
};

} // namespace tilestep
