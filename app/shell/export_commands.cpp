#include "export_commands.h"

#include "document/disk_file.h"
#include "file_choice.h"
#include "formats/export.h"
#include "formats/references.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QFileInfo>
#include <QSettings>

namespace tilestep {
namespace {

/// Where a level was last exported to, and how.
struct LastExport {
    QString path;
    ExportFormat format = ExportFormat::Full;
};

/// A level that has no file yet has nowhere in the settings, so its workspace keeps the target.
constexpr const char* kLastExportProperty = "lastExport";

/// In the order of ExportFormat.
QStringList exportFilters()
{
    return {Workspace::tr("Full level (*.json)"),
            Workspace::tr("Plain texastoast map: grid, tile_size, solid_tiles (*.json)"),
            Workspace::tr("Tiled map, XML (*.tmx)"),
            Workspace::tr("Tiled map, JSON (*.tmj)"),
            Workspace::tr("Grid of ids (*.csv)"),
            Workspace::tr("Collision rectangles and outlines (*.json)")};
}

/// `path` is the level's file, if it has one.
LastExport lastExport(const Workspace& workspace, const QString& path)
{
    const QVariantList saved =
        (path.isEmpty() ? workspace.property(kLastExportProperty) : QSettings().value("exports").toMap().value(path))
            .toList();
    const int format = saved.value(1).toInt();
    if (saved.size() != 2 || format < 0 || format >= exportFilters().size())
        return {};
    return {saved[0].toString(), static_cast<ExportFormat>(format)};
}

void rememberExport(Workspace& workspace, const LastExport& target)
{
    const QVariantList saved{target.path, static_cast<int>(target.format)};
    workspace.setProperty(kLastExportProperty, saved);
    if (workspace.document().path().isEmpty())
        return;
    QVariantMap all = QSettings().value("exports").toMap();
    all[workspace.document().path()] = saved;
    all.removeIf([](const auto& entry) { return entry.value().toList().value(0).toString().isEmpty(); });
    QSettings().setValue("exports", all);
}

void exportTo(Workspace& workspace, const LastExport& target)
{
    const Level level = workspace.document().level();
    const InputFiles inputs = workspace.document().inputs();
    if (const auto allowed = inputs.allow(target.path); !allowed) {
        rememberExport(workspace, {});
        return showError(&workspace, allowed.error());
    }
    rememberExport(workspace, target);

    const QString name = QFileInfo(target.path).fileName();
    const Result<std::vector<std::string>> losses = *runLongWork(
        Workspace::tr("Writing %1…").arg(name),
        [=](Progress&) { return exportLevel(target.path, level, target.format, inputs); }, Cancelling::Refused);
    if (!losses)
        return showError(&workspace, losses.error());
    QStringList sentences{Workspace::tr("Exported %1.").arg(name)};
    std::ranges::transform(*losses, std::back_inserter(sentences), toQt);
    emit workspace.bench().context.notice(sentences.join(' '));
}

} // namespace

void exportAs(Workspace& workspace)
{
    const QStringList filters = exportFilters();
    const LastExport last = lastExport(workspace, workspace.document().path());
    QString filter = filters[static_cast<int>(last.format)];
    const QString path = askWhereToWrite(
        &workspace, Workspace::tr("Export"),
        last.path.isEmpty() ? pathBeside(workspace.document(), ".map.json") : last.path, filters, &filter);
    if (path.isEmpty())
        return;

    // An extension that was typed wins over the filter, which only has to tell the kinds of JSON apart.
    const auto chosen = static_cast<ExportFormat>(std::max<qsizetype>(filters.indexOf(filter), 0));
    const auto named = exportFormatOf(path);
    exportTo(workspace, {path, named && *named != ExportFormat::Full ? *named : chosen});
}

void exportAgain(Workspace& workspace)
{
    const LastExport last = lastExport(workspace, workspace.document().path());
    last.path.isEmpty() ? exportAs(workspace) : exportTo(workspace, last);
}

void exportAfterSave(Workspace& workspace, const QString& earlierPath)
{
    const LastExport last = lastExport(workspace, earlierPath);
    const bool isSameLevel =
        earlierPath.isEmpty() || resolvedPath(earlierPath) == resolvedPath(workspace.document().path());
    rememberExport(workspace, isSameLevel ? last : LastExport{.format = last.format});
    if (exportsOnSave() && !last.path.isEmpty())
        exportAgain(workspace);
}

bool exportsOnSave()
{
    return QSettings().value("export_on_save").toBool();
}

void setExportsOnSave(bool on)
{
    QSettings().setValue("export_on_save", on);
}

} // namespace tilestep
