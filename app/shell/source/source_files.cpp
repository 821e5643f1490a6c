#include "source_files.h"

#include "document/source/tuning.h"
#include "formats/import/origin.h"
#include "formats/import/source_id.h"
#include "panels/dialogs/import_dialog.h"
#include "panels/widgets.h"
#include "shell/file_choice.h"
#include "shell/keeping_questions.h"
#include "source_questions.h"
#include "tools/long_work.h"

#include <QFileInfo>

namespace tilestep {
namespace {

/// What `read` returns, with a dialog if it takes long. Absent if it fails, which is shown, or is cancelled.
template <typename Read>
auto readOrSayWhy(QWidget* parent, const QString& path, Read read)
{
    auto outcome = runLongWork(SourceFiles::tr("Reading %1…").arg(QFileInfo(path).fileName()),
                               [read](const KeepGoing&) { return read(); });
    if (outcome && !*outcome)
        showError(parent, outcome->error());
    return outcome && *outcome ? std::optional(**std::move(outcome)) : std::nullopt;
}

/// For work that the user did not ask for, or that a save depends on.
template <typename Work>
auto runToTheEnd(const Document& document, Work work)
{
    return *runLongWork(
        SourceFiles::tr("Reading %1…").arg(document.name()), [work](const KeepGoing&) { return work(); },
        Cancelling::Refused);
}

/// Makes `level` the document's, as a step that can be undone. It is unsaved unless it is what `source` gives.
void reloadInPlace(Document& document, SourceLevel source, const Level& level)
{
    const bool isSaved = level == source.level && choicesToKeep(source.file.options) == source.kept.choices;
    const QString path = source.file.path;
    const QString digest = source.digest;
    document.filesRead().addNamedBy(source.file.opened);
    document.replace(SourceFiles::tr("Reload"), level);
    document.setSource(SourceLink(std::move(source)));
    document.markSaved(path, digest);
    if (!isSaved)
        document.undoStack().resetClean();
}

/// Reads the files again with the choices that the side file has.
Result<SourceLevel> withChoicesKept(SourceLevel source)
{
    if (choicesToKeep(source.file.options) == source.kept.choices)
        return source;
    ReadOptions options = *rememberedImport({.choices = source.kept.choices});
    options.rules = source.file.options.rules;
    options.formats = source.file.options.formats;
    options.choices.level = source.name();
    return readSourceLevel(source.file.path, options);
}

} // namespace

std::optional<SourceLevel> SourceFiles::read(const QString& path, const ReadOptions& options)
{
    return readOrSayWhy(&m_tabs, path, [path, options] { return readSourceLevel(path, options); });
}

std::optional<ReadOptions> SourceFiles::askHowToImport(const QString& path, OpenedLevel opened, ReadOptions options)
{
    const auto readWith = [&, shown = opened.choices.level](ReadOptions& changed) mutable {
        // Each level of a project has choices of its own.
        if (!changed.choices.level.empty() && std::exchange(shown, changed.choices.level) != shown) {
            std::vector<std::string> unused;
            if (auto kept = readKeptSettings(path, shown); kept && !kept->empty()) {
                changed.choices = {.level = shown};
                changed = withKeptChoices(changed, *kept, unused);
            }
        }
        return readOrSayWhy(&m_tabs, path, [path, changed] { return readLevelFile(path, changed); });
    };
    options.offersHero = true;
    ImportDialog dialog(&m_tabs, std::move(opened), std::move(options), readWith, m_tabs.openLevels().images());
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.options()) : std::nullopt;
}

bool SourceFiles::open(const QString& path, FoundLevel found, const ReadOptions& flags)
{
    const bool hasChoiceOfLevels = found.opened.levels.size() > 1 && flags.choices.level.empty();
    const auto options = found.kept.empty() || hasChoiceOfLevels
                             ? askHowToImport(path, std::move(found.opened), found.options)
                             : std::optional(found.options);
    auto source = options ? read(path, *options) : std::nullopt;
    if (!source)
        return false;
    rememberRecent(source->file.path);
    if (Workspace* workspace = m_tabs.find(path, source->name())) {
        m_tabs.setCurrentWidget(workspace);
        return true;
    }

    // The flags, and a hero that was chosen just now, win over the kept tuning.
    ReadOptions overruling = flags;
    if (const Value* hero = source->kept.choices.find("hero"); !hero || *hero != Value(options->choices.hero))
        overruling.choices.hero = options->choices.hero;
    KeptSettings kept = source->kept;
    std::vector<std::string> warnings = source->file.opened.warnings;
    std::ignore = withKeptChoices(overruling, kept, warnings);
    const Level level = *source->tunedWith(kept.tuning, warnings);

    const bool isSaved = level == source->level && choicesToKeep(*options) == kept.choices;
    const LevelSource place{.path = path, .digest = source->digest, .link = SourceLink(*source)};
    Document& document = m_tabs.open(level, place).document();
    document.filesRead().addNamedBy(source->file.opened);
    if (!isSaved)
        document.undoStack().resetClean();
    if (!kept.empty())
        emit m_tabs.notice(
            (QStringList{tr("Opened with the choices and tuning in %1.").arg(QFileInfo(sideFileOf(path)).fileName())}
             + toQtList(warnings))
                .join(' '));
    return true;
}

std::optional<SourceLink> SourceFiles::relink(const Recoverable& lost)
{
    const auto options = lost.level->origin ? rememberedImport(*lost.level->origin) : Error();
    if (lost.path.isEmpty() || !options)
        return std::nullopt;
    const auto source = runLongWork(
        tr("Reading %1…").arg(lost.name),
        [path = lost.path, reading = m_tabs.openLevels().reading(*options)](const KeepGoing&) {
            return readSourceLevel(path, reading);
        },
        Cancelling::Refused);
    return *source ? std::optional(SourceLink(**source)) : std::nullopt;
}

SourceFiles::Saved SourceFiles::catchUp(Document& document)
{
    // The files can change again while the question is open.
    for (QString agreed = document.fileDigest();;) {
        SourceLink link = *document.source();
        const bool wasSeen = agreed == link.onDisk().digest;
        if (wasSeen && runToTheEnd(document, [link] { return link.onDisk().isCurrent(); }))
            return Saved::Yes;
        auto fresh = runToTheEnd(document, [link] { return link.readAgain(); });
        if (!fresh || !wasSeen || !fresh->readsLike(link.onDisk())) {
            // A side file that is damaged is not the source's fault, and is never written over.
            if (const auto kept = readKeptSettings(document.path(), link.onDisk().name()); !kept) {
                showError(&m_tabs, kept.error());
                return Saved::No;
            }
            if (const Overwrite answer = askToOverwrite(&m_tabs, document); answer != Overwrite::Yes)
                return answer == Overwrite::SaveElsewhere ? Saved::AskWhere : Saved::No;
        }
        if (!fresh) {
            link.forgetWritten();
            document.setSource(link);
            return Saved::Yes;
        }
        // What has changed there that is no part of this level is kept, whatever the answer.
        agreed = fresh->digest;
        link.rebase(*std::move(fresh));
        document.setSource(link);
    }
}

SourceFiles::Saved SourceFiles::save(Workspace& workspace)
{
    Document& document = workspace.document();
    const SourceLink link = *document.source();
    if (!link.onDisk().canBeWrittenBack()
        && !runToTheEnd(document, [link, level = document.level()] { return link.hasItsArt(level); }))
        return sayArtCannotBeKept(&m_tabs, link.onDisk()) ? Saved::AskWhere : Saved::No;
    if (const Overwrite answer = askOnceToSaveInPlace(&m_tabs, link.onDisk()); answer != Overwrite::Yes)
        return answer == Overwrite::SaveElsewhere ? Saved::AskWhere : Saved::No;
    const Saved caughtUp = catchUp(document);
    return caughtUp == Saved::Yes ? write(workspace, document.path(), link.onDisk().format()) : caughtUp;
}

SourceFiles::Saved SourceFiles::saveAs(Workspace& workspace, const QString& path, const Format& format)
{
    return write(workspace, absolutePath(path), format);
}

SourceFiles::Saved SourceFiles::write(Workspace& workspace, const QString& path, const Format& format)
{
    Document& document = workspace.document();
    const bool isCopy = path != document.path();
    const InputFiles inputs = document.inputs().without(InputFiles::Kind::Level).without(InputFiles::Kind::Source);
    const auto saved = *runLongWork(
        tr("Writing %1…").arg(QFileInfo(path).fileName()),
        [=, &format, link = *document.source(), level = document.level()](const KeepGoing&) {
            return link.save(level, path, format, inputs);
        },
        Cancelling::Refused);
    if (!saved || (saved->failure && isCopy)) {
        showError(&m_tabs, saved ? *saved->failure : saved.error());
        return Saved::No;
    }

    const SourceLevel& onDisk = saved->link.onDisk();
    const bool isWhole = saved->lost.empty() && !saved->failure;
    if (isCopy) {
        rememberSavingInPlace(path);
        Level level = isWhole ? onDisk.level : document.level();
        level.origin = onDisk.level.origin;
        reloadInPlace(document, onDisk, level);
    } else if (isWhole && !saved->isAsGiven) {
        reloadInPlace(document, onDisk, onDisk.level);
    } else {
        document.setSource(saved->link);
        document.markSaved(path, onDisk.digest);
    }
    if (isWhole) {
        emit m_tabs.notice(sentenceOfSave(*saved));
        return Saved::Yes;
    }
    document.undoStack().resetClean();
    if (saved->failure)
        showError(&m_tabs, *saved->failure);
    return !saved->failure && sayWhatWasLeftOut(&m_tabs, path, saved->lost) ? Saved::AskWhere : Saved::No;
}

void SourceFiles::follow(Workspace& workspace)
{
    Document& document = workspace.document();
    SourceLink link = *document.source();
    if (runToTheEnd(document, [link] { return link.onDisk().isCurrent(); }))
        return;
    // The other program may still be writing, and will be heard from again.
    const auto keepAsItIs = [&](const Error& error) {
        emit m_tabs.notice(tr("The level stays as it was until its files can be read. %1").arg(toQt(error.message())));
    };
    const auto fresh = runToTheEnd(document, [link] { return link.readAgain(); });
    if (!fresh)
        return keepAsItIs(fresh.error());

    finishTyping();
    const Level before = document.level();
    std::vector<std::string> warnings;
    const bool wasSeen = document.fileDigest() == link.onDisk().digest;
    if (document.isModified() && wasSeen && fresh->readsLike(link.onDisk())) {
        link.rebase(*fresh);
        document.setSource(link);
        document.markSaved(document.path(), fresh->digest);
        return document.undoStack().resetClean();
    }
    const bool canCarryTuning =
        document.isModified() && wasSeen && fresh->kept == link.onDisk().kept && link.hasOnlyTuning(before);
    if (const auto tuned = canCarryTuning ? fresh->tunedWith(link.tuningOf(before), warnings) : Error()) {
        reloadInPlace(document, *fresh, *tuned);
    } else if (!document.isModified() || askToReload(&m_tabs, document)) {
        const auto source = runToTheEnd(document, [again = *fresh] { return withChoicesKept(again); });
        if (!source)
            return keepAsItIs(source.error());
        reloadInPlace(document, *source, source->level);
        warnings = source->warnings;
        std::erase_if(warnings,
                      [&](const std::string& old) { return std::ranges::count(link.onDisk().warnings, old) > 0; });
    }
    if (document.level() != before)
        emit m_tabs.notice(
            (QStringList{tr("Reloaded %1, which changed on disk.").arg(document.name())} + toQtList(warnings))
                .join(' '));
}

void SourceFiles::reimportInPlace(Document& document, SourceLevel source)
{
    const SourceLevel& earlier = document.source()->onDisk();
    Object tuning =
        source.name() == earlier.name() ? document.source()->tuningOf(document.level()) : source.kept.tuning;
    if (const std::string& hero = source.file.options.choices.hero;
        !hero.empty() && hero != earlier.file.options.choices.hero)
        yieldToController(tuning, hero);
    std::vector<std::string> unused;
    const auto level = source.tunedWith(tuning, unused);
    level ? reloadInPlace(document, std::move(source), *level) : showError(&m_tabs, level.error());
}

void SourceFiles::reimport(Workspace& workspace, bool asks)
{
    Document& document = workspace.document();
    const Level before = document.level();
    if (!before.origin)
        return;
    const QString path = document.source() ? document.path() : importedFrom(before);
    const auto remembered = rememberedImport(*before.origin);
    if (!remembered)
        return showError(&m_tabs, fileError(document.name(), toQt(remembered.error().message())));
    std::optional<ReadOptions> options = m_tabs.openLevels().reading(*remembered);
    options->offersHero = true;
    const auto opened = readOrSayWhy(&m_tabs, path, [path, options] { return readLevelFile(path, *options); });
    if (!opened)
        return;
    if (opened->format.empty())
        return showError(&m_tabs, fileError(path, tr("it is a Tilestep level now; open it instead")));

    // A choice that no longer fits may change what is solid, which the user should see.
    if (asks || opened->choices.roles != options->choices.roles)
        options = askHowToImport(path, *opened, *options);
    auto source = options ? read(path, *options) : std::nullopt;
    if (!source)
        return;
    if (document.source()) {
        reimportInPlace(document, *std::move(source));
    } else {
        Level fresh = withoutSourceIds(source->untuned());
        guessTuning(fresh, withoutSourceIds(before), document.rules());
        document.filesRead().addNamedBy(*opened);
        document.replace(tr("Reimport"), fresh);
    }

    const bool changes = document.level() != before;
    QStringList notices{(changes ? tr("Reimported %1. Undo brings back what was here.") : tr("%1 has not changed."))
                            .arg(QFileInfo(path).fileName())};
    if (changes && !asks)
        notices << toQtList(opened->warnings);
    emit m_tabs.notice(notices.join(' '));
}

} // namespace tilestep
