#include "export_commands.h"

#include "file_choice.h"
#include "formats/engines/engine_formats.h"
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

/// `path` is the level's file, if it has one.
LastExport lastExport(const Workspace& workspace, const QString& path)
{
    const QVariantList saved =
        (path.isEmpty() ? workspace.property(kLastExportProperty)
                        : QSettings().value("exports").toMap().value(path + workspace.document().part()))
            .toList();
    const Formats& formats = workspace.bench().catalog.formats;
    bool isPlace = false; // in this list, which is how release 0.1.0 stored a format
    const QStringList released{nativeFormat().id, "plain", "tmx", "tmj", tableFormat().id, "shapes"};
    const int place = saved.value(1).toInt(&isPlace);
    const Format* format = formatWithId(formats, isPlace ? released.value(place) : saved.value(1).toString());
    return format && format->write ? LastExport{saved.value(0).toString(), format} : LastExport{{}, &formats.front()};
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

/// The status bar has room for one warning, which must do for an export that is only repeated.
void exportTo(Workspace& workspace, const LastExport& target, bool isRepeated)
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
    if (!isRepeated && losses->size() > 1)
        showWarnings(&workspace, target.path, *losses);
}

/// An engine has one line in the dialog, with all of its extensions.
QString exportFilter(const Formats& formats, const Format& format)
{
    return Format::filter(format.name, format.engine.isEmpty() ? format.extensions.first(1)
                                                               : extensionsForEngine(formats, format.engine));
}

/// An extension that was typed wins over the filter, which has to tell apart the formats that share one.
Result<const Format*> formatToExport(const Formats& formats, const Format& filtered, const QString& path)
{
    if (!filtered.engine.isEmpty())
        return formatForEngine(formats, filtered.engine, path);
    const QString extension = QFileInfo(path).suffix().toLower();
    const bool isTiledsOther =
        (filtered.id == "tmj" && extension == "json") || (filtered.id == "tmx" && extension == "xml");
    return extension == filtered.extensions.first() || isTiledsOther ? &filtered : writtenFormatFor(formats, path);
}

void exportAs(Workspace& workspace)
{
    const Formats& all = workspace.bench().catalog.formats;
    QStringList filters;
    std::vector<const Format*> formats;
    for (const Format& format : all) {
        if (format.write && !filters.contains(exportFilter(all, format))) {
            filters << exportFilter(all, format);
            formats.push_back(&format);
        }
    }
    const LastExport last = lastExport(workspace, workspace.document().path());
    QString filter = exportFilter(all, *last.format);
    const QString suggestion = pathBeside(workspace.document(), ".map." + last.format->extensions.first());
    const QString path = askWhereToWrite(&workspace, Workspace::tr("Export"),
                                         last.path.isEmpty() ? suggestion : last.path, filters, &filter);
    if (path.isEmpty())
        return;
    const auto format = formatToExport(all, *formats[std::max<qsizetype>(filters.indexOf(filter), 0)], path);
    format ? exportTo(workspace, {path, *format}, false) : showError(&workspace, format.error());
}

/// Exports as last time, or asks if there was no last time.
void exportAgain(Workspace& workspace)
{
    const LastExport last = lastExport(workspace, workspace.document().path());
    last.path.isEmpty() ? exportAs(workspace) : exportTo(workspace, last, true);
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
