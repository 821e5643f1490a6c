#include "level_files.h"

#include "document/disk_file.h"
#include "export_commands.h"
#include "file_choice.h"
#include "formats/references.h"
#include "panels/dialogs/sheet_dialogs.h"
#include "panels/widgets.h"
#include "take_files.h"
#include "tools/long_work.h"

#include <QFileDialog>
#include <QImageReader>

namespace tilestep {
namespace {

/// Refuses a name that would pass Tilestep's own JSON off as something else.
Result<> checkNameOfLevel(const Formats& formats, const QString& path)
{
    if (path.endsWith(kSideFileEnding, Qt::CaseInsensitive))
        return fileError(path, LevelFiles::tr("that is the name of a side file; choose another"));
    const QString extension = QFileInfo(path).suffix().toLower();
    const QStringList companions{"tsx", "tsj", "tx", "tj", "world", "tres", "godot"};
    const bool isTaken = companions.contains(extension) || std::ranges::any_of(formats, [&](const Format& format) {
                             return format.extensions.contains(extension);
                         });
    if (path.endsWith(kProjectEnding, Qt::CaseInsensitive))
        return fileError(
            path, LevelFiles::tr("that is the name of a project; File > Make a Project of This Level makes one"));
    if (isTaken && !nativeFormat().extensions.contains(extension))
        return fileError(
            path, LevelFiles::tr("Tilestep does not write .%1 files; use a name that ends in .json").arg(extension));
    return {};
}

/// Take it before reading the level, so that a change in between draws a question and is not lost.
QString digestWithProgress(const QString& path)
{
    return *runLongWork(
        LevelFiles::tr("Reading %1…").arg(QFileInfo(path).fileName()),
        [=](const KeepGoing&) { return digestOfFile(path); }, Cancelling::Refused);
}

} // namespace

LevelFiles::LevelFiles(LevelTabs& tabs) : m_tabs(tabs), m_sources(tabs), m_projects(tabs)
{
    connect(&tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { close(*m_tabs.all()[index]); });
    connect(&tabs, &LevelTabs::opened, this, [this](Workspace& workspace) {
        connect(&workspace.document(), &Document::changedOnDisk, &workspace,
                [this, &workspace] { onChangedOnDisk(workspace); });
    });
}

std::optional<FoundLevel> LevelFiles::read(const QString& path, const ReadOptions& options)
{
    const auto found = runLongWork(
        tr("Reading %1…").arg(QFileInfo(path).fileName()),
        [path, reading = m_tabs.openLevels().reading(options)](const KeepGoing&) { return findLevel(path, reading); });
    if (found && *found)
        return **found;
    if (found)
        showError(&m_tabs, found->error());
    return std::nullopt;
}

std::optional<QStringList> LevelFiles::write(const QString& path, const Document& document, const Format& format)
{
    const bool isNative = format.id == nativeFormat().id;
    const InputFiles inputs =
        isNative && !document.source() ? document.inputs().without(InputFiles::Kind::Level) : document.inputs();
    const auto written = *runLongWork(
        tr("Writing %1…").arg(QFileInfo(path).fileName()),
        [=, &format, level = document.level()](const KeepGoing&) {
            return writeLevelFile(path, level, inputs, format);
        },
        Cancelling::Refused);
    if (!written)
        showError(&m_tabs, written.error());
    return written ? std::optional(toQtList(*written)) : std::nullopt;
}

void LevelFiles::askAndOpen(bool oneLevel)
{
    QStringList extensions;
    QStringList filters;
    for (const Format& format : *m_tabs.openLevels().reading().formats) {
        if (!format.read)
            continue;
        filters << Format::filter(format.name, format.extensions);
        extensions << (format.isSeldomALevel ? QStringList() : format.extensions);
    }
    if (!oneLevel) {
        const QStringList ofProjects{"tilestep", "world"};
        filters << Format::filter(tr("Projects and Tiled worlds"), ofProjects);
        extensions << ofProjects;
    }
    filters.prepend(Format::filter(tr("Levels"), extensions));
    filters.append(tr("All files (*)"));
    for (const QString& path : QFileDialog::getOpenFileNames(
             &m_tabs, tr("Open Level"), QFileInfo(recentFiles().value(0)).path(), filters.join(";;")))
        oneLevel && !listsLevelFiles(path) ? openLevel(path) : open(path);
}

bool LevelFiles::open(const QString& path, const ReadOptions& options)
{
    if (const QString source = sourceOfSideFile(path); source != path)
        return open(source, options);
    Workspace* workspace = m_tabs.find(path);
    if (workspace && (options.choices.level.empty() || listsLevelFiles(path))) {
        m_tabs.setCurrentWidget(workspace);
        return true;
    }
    if (m_projects.showRoomOfFile(path))
        return true;
    const auto isProject = runLongWork(tr("Reading %1…").arg(QFileInfo(path).fileName()),
                                       [path, reading = m_tabs.openLevels().reading(options)](const KeepGoing&) {
                                           return listsLevelFiles(path) || opensAsProject(path, reading);
                                       });
    return isProject && (*isProject ? m_projects.open(path, options) != nullptr : openLevel(path, options));
}

bool LevelFiles::openLevel(const QString& path, const ReadOptions& options)
{
    if (Workspace* workspace = m_tabs.find(path); workspace && !workspace->document().project()) {
        m_tabs.setCurrentWidget(workspace);
        return true;
    }

    ReadOptions offering = options;
    offering.offersHero = true;
    const QString digest = digestWithProgress(path);
    auto found = read(path, offering);
    if (!found)
        return false;
    if (!found->opened.format.empty())
        return m_sources.open(path, *std::move(found), m_tabs.openLevels().reading(options));
    const OpenedLevel& loaded = found->opened;
    const Workspace& workspace = m_tabs.open(loaded.level, {.path = path, .digest = digest});
    rememberRecent(workspace.document().path());

    QStringList notices = toQtList(loaded.warnings) + toQtList(unreadableImageWarnings(loaded.level));
    for (const QString& image : missingImages(loaded.level))
        notices << tr("The image %1 is missing.").arg(QFileInfo(image).fileName());
    if (!missingImages({.tilesets = loaded.level.tilesets}).empty())
        notices << tr("Find a sheet's image from the Sheets panel.");
    if (!notices.empty())
        emit m_tabs.notice(notices.join(' '));
    return true;
}

void LevelFiles::makeProjectOf(Workspace& workspace)
{
    const Document& document = workspace.document();
    workspace.bench().playback.pause();
    if (!document.path().isEmpty() && document.isModified()) {
        const QString question = tr("The project will use %1 as it is saved. Save it now?").arg(document.name());
        if (showMessage(&m_tabs, QMessageBox::Question, question, QMessageBox::Save | QMessageBox::Cancel)
                != QMessageBox::Save
            || !save(workspace))
            return;
    }
    Workspace* project = m_projects.openAround(document);
    if (!project)
        return;
    std::vector<Take> takes = workspace.bench().playback.takes().all();
    std::erase_if(takes, [](const Take& take) { return take.source != nullptr; });
    if (!takes.empty()) {
        project->bench().playback.restore(std::move(takes));
        emit project->bench().playback.takes().edited();
    }
    std::ignore = workspace.session().takeStore.flush();
    project->session().keepWork();
    m_tabs.discard(workspace);
}

void LevelFiles::openExample(const QString& name)
{
    // A project has a folder, and may leave the demo to the first replay of its tests.
    const QString folder = ":/examples/" + name + '/';
    QString demoFile = ":/examples/" + name + ".replay.json";
    Workspace* workspace = nullptr;
    if (QFile::exists(folder + name + kProjectEnding)) {
        workspace = m_projects.open(folder + name + kProjectEnding);
        if (workspace && !workspace->document().project()->tests.replays.empty())
            demoFile = toQt(workspace->document().project()->tests.replays.front());
    } else if (const auto found = read(":/examples/" + name + ".json")) {
        workspace = &m_tabs.open(found->opened.level, {.name = name});
    }
    if (const auto demo = workspace ? readReplayFile(demoFile, workspace->bench().rules()) : Error()) {
        workspace->session().takeStore.setDemo(*demo);
        workspace->bench().playback.open(*demo, tr("Demo"));
    }
}

void LevelFiles::openDropped(const QString& path)
{
    if (isAsepritePath(path) || (isPlainImage(path) && !QImageReader::imageFormat(path).isEmpty()))
        addTilesetFromImage(&m_tabs, m_tabs.current().bench(), path);
    else if (path.endsWith(".replay.json", Qt::CaseInsensitive))
        openReplay(m_tabs.current(), path);
    else
        open(path);
}

bool LevelFiles::offerRecovery()
{
    bool recovered = false;
    const auto found = runLongWork(tr("Looking for unsaved edits…"),
                                   [&rules = *m_tabs.openLevels().reading().rules](const KeepGoing&) {
                                       return findRecoverable(recoveryFolder(), rules);
                                   });
    for (const Recoverable& lost : found.value_or(std::vector<Recoverable>())) {
        if (lost.project) {
            recovered = m_projects.offerRecovery(lost) || recovered;
            continue;
        }
        const std::optional<SourceLink> link = lost.level ? m_sources.relink(lost) : std::nullopt;
        const bool fileIsOpen = m_tabs.find(lost.path, link ? link->onDisk().name() : "") != nullptr;
        // Without its source to compare with, the work cannot be written back.
        const bool lacksSource = !link && lost.level && !lost.path.isEmpty() && importedFrom(*lost.level) == lost.path;
        const auto answer = askToRecover(&m_tabs, lost, fileIsOpen);
        if (answer == QMessageBox::Open) {
            const QString ownName = tr("%1 (recovered)").arg(QFileInfo(lost.name).completeBaseName());
            m_tabs.open(*lost.level,
                        fileIsOpen || lacksSource ? LevelSource{.name = ownName}
                                                  : LevelSource{lost.path, lost.name, lost.fileDigest, link},
                        &lost);
            recovered = true;
        } else if (answer == QMessageBox::Discard) {
            lost.discard();
        }
    }
    return recovered;
}

Overwrite LevelFiles::confirmOverwriting(const Document& document)
{
    // The file can change again while the question is open.
    for (QString known = document.fileDigest();;) {
        const QString found = digestWithProgress(document.path());
        if (std::exchange(known, found) == found)
            return Overwrite::Yes;
        if (const Overwrite answer = askToOverwrite(&m_tabs, document); answer != Overwrite::Yes)
            return answer;
    }
}

bool LevelFiles::saveTo(Workspace& workspace, const QString& path)
{
    Document& document = workspace.document();
    const Formats& formats = workspace.bench().catalog.formats;
    const QString earlierPath = document.path();
    const bool isOwnFile = !earlierPath.isEmpty() && resolvedPath(path) == resolvedPath(earlierPath);
    const Format* named = formatForPath(formats, path);
    const SourceLevel* source = document.source() ? &document.source()->onDisk() : nullptr;

    if (document.project()) {
        if (const auto saved = m_projects.save(workspace, path); saved != SourceFiles::Saved::Yes)
            return saved == SourceFiles::Saved::AskWhere && saveAs(workspace);
    } else if (source && (isOwnFile || (named && source->canBeWrittenBack() && named->writesBack(source->format())))) {
        const auto saved = isOwnFile ? m_sources.save(workspace) : m_sources.saveAs(workspace, path, *named);
        if (saved != SourceFiles::Saved::Yes)
            return saved == SourceFiles::Saved::AskWhere && saveAs(workspace);
    } else if (named && named->id != nativeFormat().id) {
        saveCopy(document, path, *named);
        return false;
    } else if (const auto allowed = checkNameOfLevel(formats, path); !allowed) {
        showError(&m_tabs, allowed.error());
        return false;
    } else if (const Overwrite answer = isOwnFile ? confirmOverwriting(document) : Overwrite::Yes;
               answer != Overwrite::Yes) {
        return answer == Overwrite::SaveElsewhere && saveAs(workspace);
    } else if (write(path, document, *formatWithId(formats, nativeFormat().id))) {
        document.setSource({});
        document.markSaved(path, digestWithProgress(path));
        emit m_tabs.notice(tr("Saved %1.").arg(document.name()));
    } else {
        return false;
    }
    rememberRecent(document.path());
    exportAfterSave(workspace, earlierPath);
    return true;
}

void LevelFiles::saveCopy(const Document& document, const QString& path, const Format& format)
{
    if (const auto losses = write(path, document, format)) {
        const QString text = tr("%1 was written as an export, in the format that its name asks for. The open level "
                                "does not become that file; a name that ends in .json saves all of it.");
        showMessage(&m_tabs, QMessageBox::Information,
                    (QStringList{text.arg(QFileInfo(path).fileName())} + *losses).join("\n\n"));
    }
}

bool LevelFiles::save(Workspace& workspace)
{
    return workspace.document().path().isEmpty() ? saveAs(workspace) : saveTo(workspace, workspace.document().path());
}

bool LevelFiles::saveAs(Workspace& workspace)
{
    const Document& document = workspace.document();
    if (document.project()) {
        const QString path = m_projects.askWhereToSave(document);
        return !path.isEmpty() && saveTo(workspace, path);
    }

    QString suggestion = pathBeside(document, ".json");
    if (!document.inputs().without(InputFiles::Kind::Level).allow(suggestion))
        suggestion = pathBeside(document, ".level.json");
    QStringList filters{tr("Levels (*.json)")};
    for (const Format& format : workspace.bench().catalog.formats) {
        if (const auto& link = document.source(); link && link->onDisk().canBeWrittenBack() && format.write
                                                  && format.engine.isEmpty()
                                                  && format.writesBack(link->onDisk().format()))
            filters << Format::filter(format.name, format.extensions.first(1));
    }
    const QString path = askWhereToWrite(&m_tabs, tr("Save Level"), suggestion, filters);
    return !path.isEmpty() && saveTo(workspace, path);
}

bool LevelFiles::confirmClosing(Workspace& workspace)
{
    finishTyping();
    workspace.bench().playback.pause();
    const Document& document = workspace.document();
    const auto ask = [&](const QString& question, QMessageBox::StandardButtons more) {
        m_tabs.setCurrentWidget(&workspace);
        return showMessage(&m_tabs, QMessageBox::Warning, question, more | QMessageBox::Discard | QMessageBox::Cancel);
    };

    const bool hasTakes = workspace.session().takeStore.hasUnsavedTakes();
    if (document.isModified() || hasTakes) {
        const QString question = !hasTakes ? tr("%1 has unsaved edits.")
                                 : document.isModified()
                                     ? tr("%1 has unsaved edits and takes.")
                                     : tr("%1 has takes, which are kept only if the level is saved.");
        const auto answer = ask(question.arg(document.name()), QMessageBox::Save);
        if (answer != QMessageBox::Discard && (answer != QMessageBox::Save || !save(workspace)))
            return false;
    }
    const Result<> kept = document.path().isEmpty() ? Result<>() : workspace.session().takeStore.flush();
    return kept
           || ask(tr("The takes of %1 could not be kept. Save Replay can write one elsewhere.\n\n%2")
                      .arg(document.name(), toQt(kept.error().message())),
                  {})
                  == QMessageBox::Discard;
}

bool LevelFiles::close(Workspace& workspace)
{
    if (!confirmClosing(workspace))
        return false;
    m_tabs.discard(workspace);
    return true;
}

bool LevelFiles::confirmClosingAll()
{
    return std::ranges::all_of(m_tabs.all(), [this](Workspace* workspace) { return confirmClosing(*workspace); });
}

void LevelFiles::onChangedOnDisk(Workspace& workspace)
{
    if (isWindowBusy())
        return QTimer::singleShot(500, &workspace, [this, &workspace] { onChangedOnDisk(workspace); });

    Document& document = workspace.document();
    if (document.project())
        return m_projects.follow(workspace);
    if (document.source())
        return m_sources.follow(workspace);
    const QString digest = digestWithProgress(document.path());
    if (digest == document.fileDigest())
        return;
    finishTyping();
    const bool wanted = !document.isModified() || askToReload(&m_tabs, document);
    if (const auto found = wanted ? read(document.path()) : std::nullopt) {
        document.reload(found->opened.level, digest);
        emit m_tabs.notice(tr("Reloaded %1, which changed on disk.").arg(document.name()));
    } else {
        document.undoStack().resetClean();
    }
}

} // namespace tilestep

#include "moc_level_files.cpp"
