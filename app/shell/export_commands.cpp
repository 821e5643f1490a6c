#include "export_commands.h"

#include "file_choice.h"
#include "formats/level_file.h"
#include "formats/references.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QFileInfo>
#include <QMenu>
#include <QSettings>

namespace tilestep {
namespace {

/// Where a level was last exported to, and how.
struct LastExport {
    QString path;
    const Format* format = nullptr;
};

/// A level that has no file yet has nowhere in the settings, so its workspace keeps the target.
constexpr const char* kLastExportProperty = "lastExport";
constexpr const char* kExportOnSaveKey = "export_on_save";

std::vector<const Format*> writtenFormats(const Workspace& workspace)
{
    std::vector<const Format*> written;
    for (const Format& format : workspace.bench().catalog.formats) {
        if (format.write)
            written.push_back(&format);
    }
    return written;
}

/// `path` is the level's file, if it has one.
LastExport lastExport(const Workspace& workspace, const QString& path)
{
    const QVariantList saved =
        (path.isEmpty() ? workspace.property(kLastExportProperty)
                        : QSettings().value("exports").toMap().value(path + workspace.document().part()))
            .toList();
    const auto formats = writtenFormats(workspace);
    bool isPlace = false; // which is how release 0.1.0 stored a format
    const std::size_t place = saved.value(1).toUInt(&isPlace);
    const auto format = isPlace ? formats.begin() + static_cast<std::ptrdiff_t>(std::min(place, formats.size()))
                                : std::ranges::find(formats, saved.value(1).toString(), &Format::id);
    return format != formats.end() ? LastExport{saved.value(0).toString(), *format} : LastExport{{}, formats[0]};
}

void rememberExport(Workspace& workspace, const LastExport& target)
{
    const QVariantList saved{target.path, target.format->id};
    workspace.setProperty(kLastExportProperty, saved);
    if (workspace.document().path().isEmpty())
        return;
    QVariantMap all = QSettings().value("exports").toMap();
    all[workspace.document().path() + workspace.document().part()] = saved;
    all.removeIf([](const auto& entry) { return entry.value().toList().value(0).toString().isEmpty(); });
    QSettings().setValue("exports", all);
}

void exportTo(Workspace& workspace, const LastExport& target)
{
    const Level level = workspace.document().level();
    const InputFiles inputs = workspace.document().inputs();
    if (const auto allowed = inputs.allow(target.path); !allowed) {
        rememberExport(workspace, {.format = target.format});
        return showError(&workspace, allowed.error());
    }
    rememberExport(workspace, target);

    const QString name = QFileInfo(target.path).fileName();
    const Result<std::vector<std::string>> losses = *runLongWork(
        Workspace::tr("Writing %1…").arg(name),
        [=](const KeepGoing&) { return writeLevelFile(target.path, level, inputs, *target.format); },
        Cancelling::Refused);
    if (!losses)
        return showError(&workspace, losses.error());
    const QStringList sentences = QStringList{Workspace::tr("Exported %1.").arg(name)} + toQtList(*losses);
    emit workspace.bench().context.notice(sentences.join(' '));
}

void exportAs(Workspace& workspace)
{
    const auto formats = writtenFormats(workspace);
    const auto filterOf = [](const Format* format) {
        return Format::filter(format->name, format->extensions.first(1));
    };
    QStringList filters;
    std::ranges::transform(formats, std::back_inserter(filters), filterOf);
    const LastExport last = lastExport(workspace, workspace.document().path());
    QString filter = filterOf(last.format);
    const QString path = askWhereToWrite(
        &workspace, Workspace::tr("Export"),
        last.path.isEmpty() ? pathBeside(workspace.document(), ".map.json") : last.path, filters, &filter);
    if (path.isEmpty())
        return;

    // An extension that was typed wins over the filter, which only has to tell the kinds of JSON apart.
    const Format* chosen = formats[std::max<qsizetype>(filters.indexOf(filter), 0)];
    const Format* named = formatForPath(workspace.bench().catalog.formats, path);
    exportTo(workspace, {path, named && named != formats.front() ? named : chosen});
}

/// Exports as last time, or asks if there was no last time.
void exportAgain(Workspace& workspace)
{
    const LastExport last = lastExport(workspace, workspace.document().path());
    last.path.isEmpty() ? exportAs(workspace) : exportTo(workspace, last);
}

} // namespace

void addExportActions(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"file.export", QMenu::tr("&Export"), "Ctrl+E", "export"},
                      [shell] { exportAgain(shell.workspace()); });
    shell.actions.add(menu, {"file.export_as", QMenu::tr("E&xport As…"), "Ctrl+Shift+E"},
                      [shell] { exportAs(shell.workspace()); });
    shell.actions.addToggle(menu, {"file.export_on_save", QMenu::tr("Export on Every Save")},
                            QSettings().value(kExportOnSaveKey).toBool(),
                            [](bool on) { QSettings().setValue(kExportOnSaveKey, on); });
}

void exportAfterSave(Workspace& workspace, const QString& earlierPath)
{
    const LastExport last = lastExport(workspace, earlierPath);
    const bool isSameLevel =
        earlierPath.isEmpty() || resolvedPath(earlierPath) == resolvedPath(workspace.document().path());
    rememberExport(workspace, isSameLevel ? last : LastExport{.format = last.format});
    if (QSettings().value(kExportOnSaveKey).toBool() && !last.path.isEmpty())
        exportAgain(workspace);
}

} // namespace tilestep
