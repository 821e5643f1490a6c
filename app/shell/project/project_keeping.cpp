#include "project_keeping.h"

#include "document/disk_file.h"
#include "document/project/room_edits.h"
#include "formats/references.h"
#include "panels/widgets.h"
#include "shell/file_choice.h"
#include "shell/keeping_questions.h"
#include "shell/source/source_questions.h"
#include "tools/long_work.h"

#include <tilestep/io/project_json.h>

#include <QDir>

namespace tilestep {
namespace {

/// The first few, and how many more there are.
QString firstOfMany(const QStringList& all, const QString& separator)
{
    constexpr qsizetype kMostShown = 5;
    const QString shown = all.mid(0, kMostShown).join(separator);
    return all.size() <= kMostShown
               ? shown
               : shown + separator + ProjectKeeping::tr("and %1 more").arg(all.size() - kMostShown);
}

QStringList failuresOfRooms(const Project& project)
{
    QStringList lines;
    for (const Shared<Room>& room : project.rooms) {
        if (room->failure)
            lines << toQt(room->name) + ": " + toQt(room->failure->message());
    }
    return lines;
}

QStringList missingImagesOfRooms(const Project& project)
{
    QStringList sentences;
    for (const Shared<Room>& room : project.rooms) {
        for (const QString& image : missingImages(room->level))
            sentences << ProjectKeeping::tr("The image %1 is missing.").arg(QFileInfo(image).fileName());
    }
    sentences.removeDuplicates();
    return sentences;
}

QStringList filesChangedOnDisk(const Document& document)
{
    return *runLongWork(
        ProjectKeeping::tr("Reading %1…").arg(document.name()),
        [link = document.projectLink()](const KeepGoing&) { return link.changedOnDisk(); }, Cancelling::Refused);
}

QString namesOfChangedFiles(QStringList files)
{
    for (QString& file : files)
        file = QFileInfo(file).fileName();
    return firstOfMany(files, ", ");
}

Overwrite askToOverwriteProject(QWidget* parent, const Document& document, const QStringList& files)
{
    const QString text = ProjectKeeping::tr("Files of %1 have been changed or deleted elsewhere%2. Saving over them "
                                            "loses those changes.")
                             .arg(document.name(), files.empty() ? QString() : ": " + namesOfChangedFiles(files));
    // Return presses Save, so that is the answer that loses nothing.
    const auto answer = showMessage(
        parent, QMessageBox::Warning, text, QMessageBox::Save | QMessageBox::Yes | QMessageBox::Cancel,
        {{QMessageBox::Save, ProjectKeeping::tr("Save &As…")}, {QMessageBox::Yes, ProjectKeeping::tr("&Replace")}});
    return answer == QMessageBox::Yes    ? Overwrite::Yes
           : answer == QMessageBox::Save ? Overwrite::SaveElsewhere
                                         : Overwrite::Cancel;
}

/// Makes `merged` the document's project, as a step that can be undone, over files that now hold `fresh`.
void takeReloadedProject(Document& document, const OpenedProject& fresh, const ProjectOverFiles& merged)
{
    const std::vector<std::string> savedNames = document.savedNames();
    std::vector<std::string> formerNames;
    for (int room = 0; room < merged.project.size(); ++room) {
        const std::string& onDisk = merged.namesOnDisk[room];
        const auto own = onDisk.empty() ? savedNames.end() : std::ranges::find(savedNames, onDisk);
        formerNames.push_back(own != savedNames.end()
                                  ? (*document.project())[static_cast<int>(own - savedNames.begin())].name
                              : onDisk.empty() ? merged.project[room].name
                                               : std::string());
    }
    document.replaceProject(ProjectKeeping::tr("Reload"), merged.project, formerNames);
    document.setProjectLink(fresh.link);
    document.markSaved(document.path(), digestOfFile(document.path()));
    document.setSavedProject(fresh.project, merged.namesOnDisk);
    if (merged.project != fresh.project)
        document.undoStack().resetClean();
}

} // namespace

std::optional<Result<OpenedProject>> ProjectKeeping::read(const QString& path, const ReadOptions& options,
                                                          bool mayCancel)
{
    return runLongWork(
        tr("Reading %1…").arg(QFileInfo(path).fileName()),
        [path, reading = m_tabs.openLevels().reading(options)](const KeepGoing&) {
            return readProjectFile(path, reading);
        },
        mayCancel ? Cancelling::Offered : Cancelling::Refused);
}

Workspace* ProjectKeeping::open(const QString& path, ReadOptions options)
{
    const std::string wanted = std::exchange(options.choices.level, {});
    options.offersHero = true;
    const auto found = read(path, options, true);
    if (found && !*found)
        showError(&m_tabs, found->error());
    if (!found || !*found)
        return nullptr;

    const OpenedProject& opened = **found;
    const QString file = opened.link.path();
    Workspace& workspace = m_tabs.open(opened.project, {file, QFileInfo(path).completeBaseName(), opened.link});
    if (!file.isEmpty())
        rememberRecent(workspace.document().path());

    QStringList notices = toQtList(opened.warnings) + missingImagesOfRooms(opened.project);
    if (const auto room = opened.project.findRoom(wanted)) {
        workspace.document().showRoom(*room);
        workspace.showWorld(false);
    } else if (!wanted.empty()) {
        notices.prepend(tr("No room is called %1.").arg(toQt(wanted)));
    }
    if (!notices.empty())
        emit m_tabs.notice(firstOfMany(notices, " "));
    if (const QStringList failures = failuresOfRooms(opened.project); !failures.empty())
        showMessage(&m_tabs, QMessageBox::Warning,
                    tr("Some rooms of %1 could not be read. The others are open, and saving leaves these as they "
                       "are.\n\n%2")
                        .arg(workspace.document().name(), firstOfMany(failures, "\n")));
    return &workspace;
}

bool ProjectKeeping::showRoomOfFile(const QString& path)
{
    const QString wanted = resolvedPath(path);
    for (Workspace* workspace : m_tabs.all()) {
        Document& document = workspace->document();
        for (int index = 0; document.project() && index < document.project()->size(); ++index) {
            const Room& room = (*document.project())[index];
            const QString file = room.failure || !room.part.empty() ? QString() : document.projectLink().fileOf(room);
            if (!file.isEmpty() && resolvedPath(file) == wanted) {
                m_tabs.setCurrentWidget(workspace);
                document.showRoom(index);
                workspace->showWorld(false);
                return true;
            }
        }
    }
    return false;
}

Workspace* ProjectKeeping::openAround(const Document& level)
{
    const QString name = QFileInfo(level.name()).completeBaseName();
    if (level.path().isEmpty()) {
        Workspace& workspace = m_tabs.open(projectOfLevel(level.level(), name.toStdString()), {.name = name});
        workspace.document().undoStack().resetClean();
        return &workspace;
    }

    const QString path = askWhereToWrite(&m_tabs, tr("Save Project"), pathBeside(level, kProjectEnding),
                                         {tr("Projects (*%1)").arg(kProjectEnding)});
    if (path.isEmpty())
        return nullptr;
    Project project = projectOfLevel({}, name.toStdString());
    Room& room = project.rooms.front().edit();
    room.file = QFileInfo(path).dir().relativeFilePath(level.path()).toStdString();
    room.part = level.part().mid(1).toStdString();
    const Result<> written = !path.endsWith(kProjectEnding, Qt::CaseInsensitive)
                                 ? fileError(path, tr("a project's name ends in %1").arg(kProjectEnding))
                             : m_tabs.find(path)
                                 ? fileError(path, tr("that project is open; close it first, or choose another name"))
                                 : OutputFiles(path, level.inputs()).commit(projectToJson(project));
    if (!written)
        showError(&m_tabs, written.error());
    return written ? open(path) : nullptr;
}

QString ProjectKeeping::askWhereToSave(const Document& document) const
{
    QStringList filters{tr("Projects (*%1)").arg(kProjectEnding)};
    if (const QString own = QFileInfo(document.path()).suffix(); document.projectLink().isInPlace())
        filters << tr("Of its own kind (*.%1)").arg(own);
    return askWhereToWrite(&m_tabs, tr("Save Project"), pathBeside(document, kProjectEnding), filters);
}

ProjectKeeping::Saved ProjectKeeping::save(Workspace& workspace, const QString& path)
{
    Document& document = workspace.document();
    const auto refusal = [](Overwrite answer) {
        return answer == Overwrite::SaveElsewhere ? Saved::AskWhere : Saved::No;
    };
    const bool isOwnFile = !document.path().isEmpty() && resolvedPath(path) == resolvedPath(document.path());
    if (!isOwnFile && m_tabs.find(path)) {
        showError(&m_tabs, fileError(path, tr("that project is open; close it first, or choose another name")));
        return Saved::No;
    }
    if (isOwnFile && document.projectLink().isInPlace()) {
        if (const Overwrite answer = askOnceToSaveProjectInPlace(&m_tabs, path); answer != Overwrite::Yes)
            return refusal(answer);
    }

    SaveOptions options{.renamed = document.renamedRooms()};
    const auto write = [&] {
        return *runLongWork(
            tr("Writing %1…").arg(QFileInfo(path).fileName()),
            [path, options, link = document.projectLink(), project = *document.project()](const KeepGoing&) {
                return link.save(project, path, options);
            },
            Cancelling::Refused);
    };
    const bool isStale = isOwnFile && digestOfFile(path) != document.fileDigest();
    Result<SavedProject> saved = isStale ? Error() : write();
    if (const QStringList changed = saved || !isOwnFile ? QStringList() : filesChangedOnDisk(document);
        isStale || (!saved && changed.contains(toQt(saved.error().file)))) {
        if (const Overwrite answer = askToOverwriteProject(&m_tabs, document, changed); answer != Overwrite::Yes)
            return refusal(answer);
        options.overwritesChanges = true;
        saved = write();
    }
    if (!saved) {
        showError(&m_tabs, saved.error());
        return Saved::No;
    }

    document.setProjectLink(saved->link);
    document.markSaved(path, digestOfFile(path));
    if (!isOwnFile && saved->link.isInPlace())
        rememberSavingInPlace(path);
    if (!saved->lost.empty()) {
        document.undoStack().resetClean();
        return sayWhatWasLeftOut(&m_tabs, path, saved->lost) ? Saved::AskWhere : Saved::No;
    }
    const QString written = saved->written.empty() ? tr("Saved %1.").arg(document.name())
                                                   : tr("Saved %1.").arg(namesOfChangedFiles(saved->written));
    emit m_tabs.notice((QStringList{written} + toQtList(saved->warnings)).join(' '));
    return Saved::Yes;
}

void ProjectKeeping::follow(Workspace& workspace)
{
    Document& document = workspace.document();
    const QStringList changed = filesChangedOnDisk(document);
    if (changed.empty())
        return;
    const Result<OpenedProject> fresh = *read(document.path(), document.projectLink().options(), false);
    finishTyping();

    // The other program may still be writing, and will be heard from again. Meanwhile the window has the only copy.
    const Project saved = document.savedProject();
    std::optional<Error> failure = fresh ? std::nullopt : std::optional(fresh.error());
    for (int room = 0; fresh && room < fresh->project.size(); ++room) {
        const Room& now = fresh->project[room];
        if (const auto was = now.failure ? saved.findRoom(now.name) : std::nullopt; was && !saved[*was].failure)
            failure = now.failure;
    }
    if (failure) {
        document.undoStack().resetClean();
        return emit m_tabs.notice(
            tr("The project stays as it was until its files can be read. %1").arg(toQt(failure->message())));
    }

    ProjectOverFiles merged = mergeProjects(saved, *document.project(), document.savedNames(), fresh->project);
    if (!merged.clashes.empty()) {
        const QString question = tr("%1 has changed on disk, where you have unsaved edits: %2. Load the new files in "
                                    "place of all your edits? Undo brings them back.");
        if (showMessage(&m_tabs, QMessageBox::Question,
                        question.arg(document.name(), firstOfMany(toQtList(merged.clashes), ", ")),
                        QMessageBox::Yes | QMessageBox::No)
            != QMessageBox::Yes)
            return document.undoStack().resetClean();
    }
    if (!merged.clashes.empty() || *document.project() == saved) {
        merged = {fresh->project};
        for (const Shared<Room>& room : fresh->project.rooms)
            merged.namesOnDisk.push_back(room->name);
    }
    takeReloadedProject(document, *fresh, merged);
    emit m_tabs.notice(tr("Reloaded %1, which changed on disk.").arg(namesOfChangedFiles(changed)));
}

bool ProjectKeeping::offerRecovery(Recoverable lost)
{
    ReadOptions options;
    options.offersHero = true;
    const auto onDisk = lost.path.isEmpty() ? Error() : *read(lost.path, options, false);
    const ProjectOverFiles whole = lost.project->over(onDisk ? onDisk->project : Project());
    const bool fileIsOpen = m_tabs.find(lost.path) != nullptr;
    lost.fileHasChanged = lost.fileHasChanged || !whole.clashes.empty();

    const auto answer = askToRecover(&m_tabs, lost, fileIsOpen);
    if (answer == QMessageBox::Discard)
        lost.discard();
    if (answer != QMessageBox::Open)
        return false;

    if (!onDisk || fileIsOpen) {
        const QString name = QFileInfo(lost.name).completeBaseName();
        m_tabs.open(whole.project,
                    {.name = lost.path.isEmpty() ? lost.name : tr("%1 (recovered)").arg(name),
                     .link = onDisk ? std::optional(onDisk->link) : std::nullopt},
                    &lost);
        return true;
    }
    // With a digest that no file has, the first save asks before it replaces what has changed.
    const QString digest = lost.fileHasChanged ? "unknown" : lost.fileDigest;
    m_tabs.open(whole.project, {lost.path, lost.name, onDisk->link, digest}, &lost)
        .document()
        .setSavedProject(onDisk->project, whole.namesOnDisk);
    return true;
}

} // namespace tilestep
