#include "source_questions.h"

#include "panels/widgets.h"

#include <QFileInfo>
#include <QSettings>

namespace tilestep {
namespace {

constexpr const char* kSavedInPlaceKey = "saved_in_place";

QString shownFileName(const QString& path)
{
    return QFileInfo(path).fileName();
}

bool offerSaveAs(QWidget* parent, const QString& text)
{
    return showMessage(parent, QMessageBox::Warning,
                       text + "\n\n" + QMessageBox::tr("Save As keeps all of it, in a Tilestep level."),
                       QMessageBox::Save | QMessageBox::Cancel, {{QMessageBox::Save, QMessageBox::tr("Save &As…")}})
           == QMessageBox::Save;
}

Overwrite askOnceAboutFile(QWidget* parent, const QString& path, const QString& question, const QString& yes)
{
    if (QSettings().value(kSavedInPlaceKey).toStringList().contains(resolvedPath(path)))
        return Overwrite::Yes;
    const auto answer = showMessage(parent, QMessageBox::Question,
                                    question + "\n\n" + QMessageBox::tr("You are asked only once for this file."),
                                    QMessageBox::Save | QMessageBox::No | QMessageBox::Cancel,
                                    {{QMessageBox::Save, yes}, {QMessageBox::No, QMessageBox::tr("Save &As…")}});
    if (answer == QMessageBox::Save)
        rememberSavingInPlace(path);
    return answer == QMessageBox::Save ? Overwrite::Yes
           : answer == QMessageBox::No ? Overwrite::SaveElsewhere
                                       : Overwrite::Cancel;
}

} // namespace

Overwrite askOnceToSaveInPlace(QWidget* parent, const SourceLevel& source)
{
    const QString& path = source.file.path;
    const bool writesBack = source.canBeWrittenBack();
    const QString text =
        writesBack ? QMessageBox::tr("Write your changes back into %1?\n\nWhat you have not changed stays as it is. "
                                     "Collision choices, the hero's tuning and whatever else the file cannot hold go "
                                     "beside it, in %2.")
                   : QMessageBox::tr("Keep your changes beside %1, in %2?\n\nTilestep reads them each time, but leaves "
                                     "%1 as it is, so your game will not see them.");
    return askOnceAboutFile(parent, path, text.arg(shownFileName(path), shownFileName(sideFileOf(path))),
                            writesBack ? QMessageBox::tr("&Write Back") : QMessageBox::tr("&Keep Beside It"));
}

Overwrite askOnceToSaveProjectInPlace(QWidget* parent, const QString& path)
{
    const QString text = QMessageBox::tr("Write your changes back into %1 and its levels?\n\nWhat you have not changed "
                                         "stays as it is. Whatever those files cannot hold goes beside them.");
    return askOnceAboutFile(parent, path, text.arg(shownFileName(path)), QMessageBox::tr("&Write Back"));
}

void rememberSavingInPlace(const QString& path)
{
    QStringList paths = QSettings().value(kSavedInPlaceKey).toStringList() << resolvedPath(path);
    paths.removeDuplicates();
    QSettings().setValue(kSavedInPlaceKey, paths);
}

bool sayArtCannotBeKept(QWidget* parent, const SourceLevel& source)
{
    return offerSaveAs(parent,
                       QMessageBox::tr("Tilestep does not write %1 back, and changes to the art or to the map's "
                                       "size cannot be kept beside it.")
                           .arg(shownFileName(source.file.path)));
}

bool sayWhatWasLeftOut(QWidget* parent, const QString& path, const std::vector<std::string>& sentences)
{
    constexpr qsizetype kMostSentences = 8;
    return offerSaveAs(parent, QMessageBox::tr("%1 was saved, but without some changes to the art.\n\n%2")
                                   .arg(shownFileName(path), toQtList(sentences).mid(0, kMostSentences).join(' ')));
}

QString sentenceOfSave(const SavedInPlace& saved)
{
    const SourceLevel& source = saved.link.onDisk();
    const QString name = shownFileName(source.file.path);
    const QString side = shownFileName(sideFileOf(source.file.path));
    QStringList sentences;
    if (source.kept.empty())
        sentences << (saved.wroteSource ? QMessageBox::tr("Saved %1.")
                                        : QMessageBox::tr("%1 holds all that there is to save."))
                         .arg(name);
    else
        sentences << (saved.wroteSource ? QMessageBox::tr("Saved %1. What it cannot hold is in %2.")
                                        : QMessageBox::tr("Saved %2. %1 is as it was."))
                         .arg(name, side);
    if (!saved.isAsGiven)
        sentences << QMessageBox::tr("It holds some changes in another form, so the level was read again.");
    return (sentences + toQtList(saved.warnings)).join(' ');
}

} // namespace tilestep
