#include "godot_target.h"

#include "formats/godot/godot_project.h"
#include "formats/references.h"
#include "formats/strings.h"

#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

namespace tilestep {

QString findGodot()
{
    QString program = qEnvironmentVariable("GODOT");
    for (const char* name : {"godot", "godot4"})
        program = program.isEmpty() ? QStandardPaths::findExecutable(name) : program;
    return program;
}

Result<GodotTarget> GodotTarget::of(const QString& file)
{
    const QFileInfo info(file);
    const bool isScene = QStringList{"tscn", "scn"}.contains(info.suffix());
    if (!info.exists())
        return fileError(file, "there is no such file");
    if (!isScene && !info.isDir() && info.fileName() != "project.godot")
        return fileError(file, "Godot plays a scene (.tscn) or a project.godot, and this is neither");
    GodotTarget project{.folder = godotProjectFolder(info.isDir() ? file + "/project.godot" : file)};
    if (project.folder.isEmpty())
        return fileError(file, "there is no project.godot in its folder, or in any above it");

    const QDir root(project.folder);
    const auto bytes = readBytes(root.filePath("project.godot"));
    if (!bytes)
        return bytes.error();
    const auto setting = [settings = toQt(*bytes)](const QString& key, int fallback) {
        const auto found = QRegularExpression("(?m)^" + key + R"(\s*=\s*(\d{1,4}))").match(settings);
        return found.hasMatch() ? found.captured(1).toInt() : fallback;
    };
    constexpr int kGodot4Settings = 5;
    if (setting("config_version", kGodot4Settings) < kGodot4Settings)
        return fileError(root.filePath("project.godot"), "this project is for Godot 3, and playing needs 4.3 or later");
    project.ticksPerSecond = setting("common/physics_ticks_per_second", project.ticksPerSecond);
    project.scene = isScene ? "res://" + root.relativeFilePath(info.absoluteFilePath()) : QString();
    project.isImported = root.exists(".godot/global_script_class_cache.cfg");
    return project;
}

} // namespace tilestep
