#include "export_commands.h"

#include "document/project/project_export.h"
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
    bool isWhole = false; ///< it is of all of a project's rooms, and `format` counts only for those beside an index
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
    return format && format->write ? LastExport{saved.value(0).toString(), format, saved.value(2).toBool()}
                                   : LastExport{{}, &formats.front()};
}

void rememberExport(Workspace& workspace, const LastExport& target)
{
    QVariantList saved{target.path, target.format->id};
    if (target.isWhole)
        saved << true;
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
    // Which room is in hand changes, so the export of one is not repeated.
    const Project* open = workspace.document().project();
    if (!open || target.isWhole)
        rememberExport(workspace, target);
    const auto project = open && target.isWhole ? std::optional(*open) : std::nullopt;

    const QString name = QFileInfo(target.path).fileName();
    const Result<std::vector<std::string>> losses = *runLongWork(
        Workspace::tr("Writing %1…").arg(name),
        [=, &rules = workspace.document().rules()](const KeepGoing&) {
            return project ? exportProject(*project, target.path, inputs,
                                           namesWholeProject(target.path) ? nullptr : target.format, rules)
                           : writeLevelFile(target.path, level, inputs, *target.format);
        },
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

void exportProjectAs(Workspace& workspace)
{
    const Formats& all = workspace.bench().catalog.formats;
    QStringList filters{Format::filter(Workspace::tr("Tiled world"), {"world"}),
                        Format::filter(Workspace::tr("LDtk project"), {"ldtk"}),
                        Format::filter(Workspace::tr("Project with levels that stand alone"), {"tilestep"})};
    const QStringList endings{".world", ".ldtk", ".tilestep"};
    std::vector<const Format*> formats(filters.size(), &all.front());
    for (const Format& format : all) {
        const QString filter = Format::filter(Workspace::tr("Index, and for each room: %1").arg(format.name), {"json"});
        if (format.write && !filters.contains(filter)) {
            filters << filter;
            formats.push_back(&format);
        }
    }

    const LastExport last = lastExport(workspace, workspace.document().path());
    const auto lastFormat = std::find(formats.begin() + endings.size(), formats.end(), last.format) - formats.begin();
    const qsizetype lastEnding = endings.indexOf('.' + QFileInfo(last.path).suffix().toLower());
    QString filter = filters.value(last.path.isEmpty() ? 0 : lastEnding >= 0 ? lastEnding : lastFormat);
    const QString suggestion = pathBeside(workspace.document(), ".export.world");
    const QString path = askWhereToWrite(&workspace, Workspace::tr("Export Project"),
                                         last.path.isEmpty() ? suggestion : last.path, filters, &filter);
    if (path.isEmpty())
        return;
    if (!namesWholeProject(path) && !path.endsWith(".json", Qt::CaseInsensitive))
        return showError(&workspace, fileError(path, Workspace::tr("expected a name that ends in .world, .ldtk or "
                                                                   ".tilestep, or in .json for an index")));
    exportTo(workspace, {path, formats[std::max<qsizetype>(filters.indexOf(filter), 0)], true}, false);
}

void exportLevelAs(Workspace& workspace)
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
    const Document& document = workspace.document();
    LastExport last = lastExport(workspace, document.path());
    QString ending = ".map." + last.format->extensions.first();
    if (const Project* project = document.project()) {
        last.path.clear();
        ending.prepend('-' + toQt((*project)[document.room()].name).replace('/', '-'));
    }
    QString filter = exportFilter(all, *last.format);
    const QString suggestion = pathBeside(document, ending);
    const QString path = askWhereToWrite(&workspace, Workspace::tr("Export"),
                                         last.path.isEmpty() ? suggestion : last.path, filters, &filter);
    if (path.isEmpty())
        return;
    const auto format = formatToExport(all, *formats[std::max<qsizetype>(filters.indexOf(filter), 0)], path);
    format ? exportTo(workspace, {path, *format}, false) : showError(&workspace, format.error());
}

void exportAs(Workspace& workspace)
{
    workspace.document().project() ? exportProjectAs(workspace) : exportLevelAs(workspace);
}

/// Exports as last time, or asks if there was no last time.
void exportAgain(Workspace& workspace)
{
    const LastExport last = lastExport(workspace, workspace.document().path());
    const bool fits = !last.path.isEmpty() && last.isWhole == (workspace.document().project() != nullptr);
    fits ? exportTo(workspace, last, true) : exportAs(workspace);
}

} // namespace

void addExportActions(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"file.export", QMenu::tr("&Export"), "Ctrl+E", "export"},
                      [shell] { exportAgain(shell.workspace()); });
    shell.actions.add(menu, {"file.export_as", QMenu::tr("E&xport As…"), "Ctrl+Shift+E"},
                      [shell] { exportAs(shell.workspace()); });
    QAction* room = shell.actions.add(menu, {"file.export_room", QMenu::tr("Export This Room As…")},
                                      [shell] { exportLevelAs(shell.workspace()); });
    room->setVisible(false);
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, room,
                     [shell, room] { room->setVisible(shell.workspace().document().project() != nullptr); });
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
