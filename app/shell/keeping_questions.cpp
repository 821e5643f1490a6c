#include "keeping_questions.h"

#include "panels/widgets.h"

#include <QFileInfo>

namespace tilestep {
namespace {

/// Says whether the file at `path` is newer than `other`, which is from `time`.
QString whichIsNewer(const QString& path, const QString& other, const QDateTime& time)
{
    const QDateTime fileTime = QFileInfo(path).lastModified();
    const auto shown = [](const QDateTime& when) { return when.toLocalTime().toString("yyyy-MM-dd HH:mm:ss"); };
    return (fileTime >= time ? QMessageBox::tr("The file on disk, from %1, is newer than %2, from %3.")
                             : QMessageBox::tr("The file on disk, from %1, is older than %2, from %3."))
        .arg(shown(fileTime), other, shown(time));
}

} // namespace

QMessageBox::StandardButton askToRecover(QWidget* parent, const Recoverable& lost, bool fileIsOpen)
{
    const QString cause = lost.damage ? toQt(lost.damage->message()) : QString();
    const std::map<QMessageBox::StandardButton, QString> labels{{QMessageBox::Discard, QMessageBox::tr("&Discard")},
                                                                {QMessageBox::Cancel, QMessageBox::tr("&Later")}};
    if (!lost.level)
        return showMessage(
            parent, QMessageBox::Warning,
            QMessageBox::tr("Tilestep stopped with unsaved work, but its recovery copy cannot be read.\n\n"
                            "%1\n\nLater leaves the copy where it is, and asks again at the next start.")
                .arg(cause),
            QMessageBox::Discard | QMessageBox::Cancel, labels);

    QStringList paragraphs{QMessageBox::tr("Tilestep stopped with unsaved work on %1.")
                               .arg(lost.name.isEmpty() ? QMessageBox::tr("a level") : lost.name)};
    if (lost.damage)
        paragraphs << QMessageBox::tr("The latest edits cannot be read, and will be missing. %1").arg(cause);
    if (lost.fileHasChanged)
        paragraphs << (QFileInfo::exists(lost.path)
                           ? QMessageBox::tr("Its file has changed meanwhile. %1")
                                 .arg(whichIsNewer(lost.path, QMessageBox::tr("the unsaved work"), lost.editedAt))
                           : QMessageBox::tr("Its file has been deleted or moved meanwhile."));
    if (fileIsOpen)
        paragraphs << (lost.project ? QMessageBox::tr(
                           "That file is open already, so this work would open as a project of its own.")
                                    : QMessageBox::tr(
                                        "That file is open already, so this work would open as a level of its own."));
    paragraphs << QMessageBox::tr("Open the work now? That changes no file. Later keeps it for the next start.");
    return showMessage(parent, QMessageBox::Question, paragraphs.join("\n\n"),
                       QMessageBox::Open | QMessageBox::Discard | QMessageBox::Cancel, labels);
}

Overwrite askToOverwrite(QWidget* parent, const Document& document)
{
    const bool exists = QFileInfo::exists(document.path());
    const QString text =
        exists ? QMessageBox::tr("%1 has been changed elsewhere. Replacing it loses those changes.\n\n%2")
                     .arg(document.name(), whichIsNewer(document.path(), QMessageBox::tr("the level in this window"),
                                                        document.editedAt()))
               : QMessageBox::tr("%1 has been deleted or moved. Save it in the same place again?").arg(document.name());
    // Return presses Save, so that is the answer that loses nothing.
    const auto answer =
        showMessage(parent, QMessageBox::Warning, text, QMessageBox::Save | QMessageBox::Yes | QMessageBox::Cancel,
                    {{QMessageBox::Save, QMessageBox::tr("Save &As…")},
                     {QMessageBox::Yes, exists ? QMessageBox::tr("&Replace") : QMessageBox::tr("&Save")}});
    return answer == QMessageBox::Yes    ? Overwrite::Yes
           : answer == QMessageBox::Save ? Overwrite::SaveElsewhere
                                         : Overwrite::Cancel;
}

bool askToReload(QWidget* parent, const Document& document)
{
    const QString question = QMessageBox::tr("%1 has changed on disk, and you have unsaved edits. Load the new file? "
                                             "Undo brings your edits back.");
    return showMessage(parent, QMessageBox::Question, question.arg(document.name()), QMessageBox::Yes | QMessageBox::No)
           == QMessageBox::Yes;
}

} // namespace tilestep
