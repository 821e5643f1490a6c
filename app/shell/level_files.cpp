#include "level_files.h"

#include "document/disk_file.h"
#include "export_commands.h"
#include "file_choice.h"
#include "formats/import/origin.h"
#include "formats/references.h"
#include "panels/dialogs/import_dialog.h"
#include "panels/dialogs/sheet_dialogs.h"
#include "panels/widgets.h"
#include "take_files.h"
#include "tools/long_work.h"

#include <QFileDialog>
#include <QImageReader>

namespace tilestep {
namespace {

/// The file's name, with the level's if the file holds several, so that each is saved under a name of its own.
QString nameOfImport(const Level& level)
{
    const QFileInfo file(importedFrom(level));
    const auto options = level.origin ? rememberedImport(*level.origin) : ReadOptions();
    QString name = options ? toQt(options->choices.level).replace('/', '-') : QString();
    if (name.isEmpty() || name == file.completeBaseName())
        return file.fileName();
    return QString("%1-%2.%3").arg(file.completeBaseName(), name, file.suffix());
}

/// Take it before reading the level, so that a change in between draws a question and is not lost.
QString digestWithProgress(const QString& path)
{
    return *runLongWork(
        LevelFiles::tr("Reading %1…").arg(QFileInfo(path).fileName()),
        [=](const KeepGoing&) { return digestOfFile(path); }, Cancelling::Refused);
}

} // namespace

LevelFiles::LevelFiles(LevelTabs& tabs) : m_tabs(tabs)
{
    connect(&tabs, &QTabWidget::tabCloseRequested, this, [this](int index) { close(*m_tabs.all()[index]); });
    connect(&tabs, &LevelTabs::opened, this, [this](Workspace& workspace) {
        connect(&workspace.document(), &Document::changedOnDisk, &workspace,
                [this, &workspace] { onChangedOnDisk(workspace); });
    });
}

std::optional<OpenedLevel> LevelFiles::read(const QString& path, const ReadOptions& options)
{
    const auto loaded = runLongWork(
        tr("Reading %1…").arg(QFileInfo(path).fileName()),
        [path, reading = m_tabs.project().reading(options)](const KeepGoing&) { return readLevelFile(path, reading); });
    if (loaded && *loaded)
        return **loaded;
    if (loaded)
        showError(&m_tabs, loaded->error());
    return std::nullopt;
}

bool LevelFiles::write(const QString& path, const Document& document)
{
    const InputFiles inputs = document.inputs().without(InputFiles::Kind::Level);
    const auto written = *runLongWork(
        tr("Writing %1…").arg(QFileInfo(path).fileName()),
        [=, level = document.level()](const KeepGoing&) { return writeLevelFile(path, level, inputs); },
        Cancelling::Refused);
    if (!written)
        showError(&m_tabs, written.error());
    return static_cast<bool>(written);
}

void LevelFiles::askAndOpen()
{
    QStringList extensions;
    QStringList filters;
    for (const Format& format : *m_tabs.project().reading().formats) {
        if (!format.read)
            continue;
        filters << Format::filter(format.name, format.extensions);
        extensions << (format.isSeldomALevel ? QStringList() : format.extensions);
    }
    filters.prepend(Format::filter(tr("Levels"), extensions));
    filters.append(tr("All files (*)"));
    for (const QString& path : QFileDialog::getOpenFileNames(
             &m_tabs, tr("Open Level"), QFileInfo(recentFiles().value(0)).path(), filters.join(";;")))
        open(path);
}

bool LevelFiles::open(const QString& path, const ReadOptions& options)
{
    if (Workspace* workspace = m_tabs.find(path)) {
        m_tabs.setCurrentWidget(workspace);
        return true;
    }
    ReadOptions offering = options;
    offering.offersHero = true;
    const QString digest = digestWithProgress(path);
    const auto loaded = read(path, offering);
    if (!loaded)
        return false;
    if (!loaded->format.empty()) {
        const auto level = askHowToImport(*loaded, offering);
        if (level) {
            m_tabs.open(*level, {.name = nameOfImport(*level)}).document().filesRead().addNamedBy(*loaded);
            rememberRecent(importedFrom(*level));
        }
        return level.has_value();
    }
    const Workspace& workspace = m_tabs.open(loaded->level, {.path = path, .digest = digest});
    rememberRecent(workspace.document().path());

    QStringList notices = toQtList(loaded->warnings) + toQtList(unreadableImageWarnings(loaded->level));
    for (const QString& image : missingImages(loaded->level))
        notices << tr("The image %1 is missing.").arg(QFileInfo(image).fileName());
    if (!missingImages({.tilesets = loaded->level.tilesets}).empty())
        notices << tr("Find a sheet's image from the Sheets panel.");
    if (!notices.empty())
        emit m_tabs.notice(notices.join(' '));
    return true;
}

std::optional<Level> LevelFiles::askHowToImport(OpenedLevel opened, const ReadOptions& options)
{
    const QString path = importedFrom(opened.level);
    ImportDialog dialog(
        &m_tabs, std::move(opened), m_tabs.project().reading(options),
        [&](const ReadOptions& changed) { return read(path, changed); }, m_tabs.current().bench().images);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.level()) : std::nullopt;
}

void LevelFiles::reimport(Workspace& workspace, bool asks)
{
    Document& document = workspace.document();
    const std::optional<Origin> origin = document.level().origin;
    if (!origin)
        return;
    const QString path = toQt(origin->file);
    const auto options = rememberedImport(*origin);
    if (!options)
        return showError(&m_tabs, fileError(document.name(), toQt(options.error().message())));
    const auto opened = read(path, *options);
    if (!opened)
        return;
    if (opened->format.empty())
        return showError(&m_tabs, fileError(path, tr("it is a Tilestep level now; open it instead")));

    document.filesRead().addNamedBy(*opened);
    std::optional<Level> fresh = opened->level;
    fresh->origin = origin;
    // A choice that no longer fits may change what is solid, which the user should see.
    if (asks || opened->choices.roles != options->choices.roles)
        fresh = askHowToImport(*opened, *options);
    if (!fresh)
        return;
    keepPlaySettings(*fresh, document.level(), document.rules());
    const bool changes = *fresh != document.level();
    document.edit(tr("Reimport"), [&](Level& level) { level = *fresh; });
    QStringList notices{(changes ? tr("Reimported %1. Undo brings back what was here.") : tr("%1 has not changed."))
                            .arg(QFileInfo(path).fileName())};
    if (changes && !asks)
        notices << toQtList(opened->warnings);
    emit m_tabs.notice(notices.join(' '));
}

void LevelFiles::openExample(const QString& name)
{
    if (const auto loaded = read(":/examples/" + name + ".json")) {
        Workspace& workspace = m_tabs.open(loaded->level, {.name = name});
        const Replay demo = *readReplayFile(":/examples/" + name + ".replay.json", workspace.bench().rules());
        workspace.session().takeStore.setDemo(demo);
        workspace.bench().playback.open(demo, tr("Demo"));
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
    const auto found =
        runLongWork(tr("Looking for unsaved edits…"), [&rules = *m_tabs.project().reading().rules](const KeepGoing&) {
            return findRecoverable(recoveryFolder(), rules);
        });
    for (const Recoverable& lost : found.value_or(std::vector<Recoverable>())) {
        const bool fileIsOpen = m_tabs.find(lost.path) != nullptr;
        const auto answer = askToRecover(&m_tabs, lost, fileIsOpen);
        if (answer == QMessageBox::Open) {
            const QString ownName = tr("%1 (recovered)").arg(QFileInfo(lost.name).completeBaseName());
            m_tabs.open(*lost.level,
                        fileIsOpen ? LevelSource{.name = ownName} : LevelSource{lost.path, lost.name, lost.fileDigest},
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
    const QString earlierPath = document.path();
    if (!path.isEmpty() && resolvedPath(path) == resolvedPath(earlierPath)) {
        if (const Overwrite answer = confirmOverwriting(document); answer != Overwrite::Yes)
            return answer == Overwrite::SaveElsewhere && saveAs(workspace);
    }
    if (path.isEmpty() || !write(path, document))
        return false;
    document.markSaved(path, digestWithProgress(path));
    rememberRecent(document.path());
    emit m_tabs.notice(tr("Saved %1.").arg(document.name()));
    exportAfterSave(workspace, earlierPath);
    return true;
}

bool LevelFiles::save(Workspace& workspace)
{
    return workspace.document().path().isEmpty() ? saveAs(workspace) : saveTo(workspace, workspace.document().path());
}

bool LevelFiles::saveAs(Workspace& workspace)
{
    QString suggestion = pathBeside(workspace.document(), ".json");
    if (!workspace.document().inputs().without(InputFiles::Kind::Level).allow(suggestion))
        suggestion = pathBeside(workspace.document(), ".level.json");
    return saveTo(workspace, askWhereToWrite(&m_tabs, tr("Save Level"), suggestion, {tr("Levels (*.json)")}));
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
    const QString digest = digestWithProgress(document.path());
    if (digest == document.fileDigest())
        return;
    finishTyping();
    const QString question =
        tr("%1 has changed on disk, and you have unsaved edits. Load the new file? Undo brings your edits back.")
            .arg(document.name());
    const bool wanted = !document.isModified()
                        || showMessage(&m_tabs, QMessageBox::Question, question, QMessageBox::Yes | QMessageBox::No)
                               == QMessageBox::Yes;
    if (const auto loaded = wanted ? read(document.path()) : std::nullopt) {
        document.reload(loaded->level, digest);
        emit m_tabs.notice(tr("Reloaded %1, which changed on disk.").arg(document.name()));
    } else {
        document.undoStack().resetClean();
    }
}

} // namespace tilestep

#include "moc_level_files.cpp"
