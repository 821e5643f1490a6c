#pragma once

#include "document/document.h"

#include <QFuture>
#include <QLockFile>
#include <QTimer>

namespace tilestep {

/// Keeps a copy of a document's unsaved edits in `folder`, and removes it when they are saved or given up.
/// Once a large level has been written whole, further edits go into a patch beside it.
/// A copy that is still there when its program has gone is what a crash left behind.
class RecoveryCopy : public QObject {
    Q_OBJECT

public:
    RecoveryCopy(const Document& document, const QString& folder, QObject* parent = nullptr);
    ~RecoveryCopy() override;

    /// Writes the copy now, and waits for it. Returns whether there is one.
    bool flush();

signals:
    void failed(const QString& message);

private:
    struct WholeCopy {
        Level level;
        QString id;
    };

    void schedule();
    void write();

    const Document& m_document;
    QString m_file;
    QLockFile m_lock;
    QTimer m_timer;
    QFuture<void> m_writing;
    std::optional<WholeCopy> m_whole; ///< what m_file holds; it belongs to m_writing while that runs
};

/// Unsaved edits from a program that crashed.
struct Recoverable {
    QString file; ///< the copy
    QString path; ///< the file that the level came from, if any
    QString name;
    Level level;

    void discard() const;
};

/// The copies in `folder` that no running program holds.
[[nodiscard]] std::vector<Recoverable> findRecoverable(const QString& folder);

} // namespace tilestep
