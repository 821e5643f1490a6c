#pragma once

#include "document/delay.h"
#include "document/document.h"
#include "document/project/project_copy.h"

#include <QFuture>
#include <QLockFile>

namespace tilestep {

/// What a recovery copy says of itself.
struct RecoveryLabel {
    QString path; ///< the file that the level came from, if any
    QString name;
    QString copyId;     ///< shared by a whole copy and the patches to it
    QString fileDigest; ///< as Document::fileDigest()
    QDateTime editedAt;
};

/// Unsaved work from a program that stopped. No other program is offered it while this exists.
struct Recoverable : RecoveryLabel {
    QString file; ///< the copy
    std::shared_ptr<QLockFile> lock;
    std::optional<Level> level;         ///< absent if the copy cannot be read
    std::optional<Error> damage;        ///< why the copy, or the patch with its latest edits, cannot be read
    bool fileHasChanged = false;        ///< since the level came from it
    std::optional<LostProject> project; ///< if it is one; `level` then says nothing

    void discard() const;
};

/// The copies in `folder` that no running program holds, the latest first.
[[nodiscard]] std::vector<Recoverable> findRecoverable(const QString& folder, const Rules& rules = Rules::builtIn());

/// Keeps a copy of a document's unsaved edits in `folder`, until they are saved or discard() gives them up.
/// Once a large level has been written whole, further edits go into a patch beside it. Of a project, the rooms
/// that have unsaved edits go into a folder beside it.
/// A copy that is still there when its program has gone is what a crash left behind.
class RecoveryCopy : public QObject {
    Q_OBJECT

public:
    RecoveryCopy(const Document& document, const QString& folder);
    ~RecoveryCopy() override;

    /// Goes on in the files of `lost`, from which the document was just made, so that its work is never off the disk.
    void adopt(const Recoverable& lost);

    /// Brings the copy up to date now, and waits for it. Returns false if it could not be written.
    bool flush();
    void discard();

    /// A folder that is removed with the copy, for the takes of a level that has no file.
    [[nodiscard]] QString takesFolder() const;

    /// While it holds takes, there is a copy even of a level that has no edits.
    void setHoldsTakes(bool holds);

signals:
    void failed(const QString& message);

private:
    struct WholeCopy {
        Level level;
        QString id;
    };

    [[nodiscard]] bool isNeeded() const { return m_document.isModified() || m_holdsTakes; }
    void write();
    /// These run on another thread.
    [[nodiscard]] Result<> writeLevel(const Level& level, RecoveryLabel label);
    [[nodiscard]] Result<> writeProject(const Project& project, const Project& saved,
                                        const std::vector<std::string>& savedNames, const RecoveryLabel& label);

    const Document& m_document;
    QString m_file;
    std::shared_ptr<QLockFile> m_lock;
    bool m_holdsTakes = false;
    Delay m_timer{2000, [this] { write(); }};
    QFuture<bool> m_writing;
    std::optional<WholeCopy> m_whole; ///< what m_file holds; it belongs to m_writing while that runs
    ProjectCopyWriter m_rooms;        ///< likewise
};

} // namespace tilestep
