#include "game_launch.h"

#include "formats/strings.h"
#include "godot_target.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/level_json.h>
#include <tilestep/world/instances.h>

#include <QFileInfo>

namespace tilestep {
namespace {

std::string collisionJsonOf(Level level)
{
    level.layers = {};
    level.tilesets = {};
    std::string json = levelToJson(withoutTypes(std::move(level)));
    std::erase(json, '\n');
    return json;
}

/// Importing writes files beside a project's own, so it is done to a copy. Returns the copy's folder.
Result<QString> importedCopy(const GameLaunch& launch, const QString& godot, const QString& folder,
                             const KeepGoing& keepGoing)
{
    constexpr std::chrono::minutes kLongestImport(10);
    const QString copy = launch.scratch->path("project");
    if (const auto copied = launch.scratch->copyIn(folder, "project", keepGoing); !copied)
        return copied.error();
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
        environment.insert(name, launch.scratch->path("editor"));
    const auto importer =
        ChildProcess::start({godot, "--headless", "--path", copy, "--import"}, keepGoing, environment);
    if (!importer)
        return Error{.cause = concat("Godot (", godot.toStdString(), ") ", importer.error().cause)};
    const auto ended = (*importer)->converse({}, kLongestImport, [](auto) { return ChildProcess::Heard::Chatter; });
    // Some versions crash as they quit, with their work done.
    if (const auto imported = GodotTarget::of(copy); (*importer)->hasSucceeded() || (imported && imported->isImported))
        return copy;
    return Error{.cause = concat("Godot ", ended.error().cause, " while it imported the project. Its last output:\n",
                                 (*importer)->errorOutput())};
}

/// A level that was read from the scene shows its art, so the game's positions must be counted as the level's are.
void addGodotMapCorner(Object& options, const Level& level)
{
    if (level.layers->empty())
        return;
    const Value* properties = level.unknown->find("properties");
    const Object* named = properties ? properties->as<Object>() : nullptr;
    const Value* corner = named ? named->find("godot_origin") : nullptr;
    options.append("origin", corner ? corner->asPoint().value_or(Vec2{}) : Vec2{});
    options.append("tile_size", level.map.tileSize());
    options.append("cells", Array{level.map.cols(), level.map.rows()});
}

Result<GameLaunch> launchOfGodot(GameLaunch launch, const Level& level, const KeepGoing& keepGoing)
{
    const GameChoice& choice = launch.choice;
    const auto project = GodotTarget::of(choice.words.value(0, choice.file));
    if (!project)
        return project.error();
    const QString godot = choice.godot.isEmpty() ? findGodot() : choice.godot;
    if (godot.isEmpty())
        return Error{.cause = "Godot is not on the path. Set GODOT to the program, which must be 4.3 or later"};
    const auto folder = project->isImported ? project->folder : importedCopy(launch, godot, project->folder, keepGoing);
    if (!folder)
        return folder.error();
    launch.command = {godot,
                      "--headless",
                      "--no-header",
                      "--fixed-fps",
                      QString::number(project->ticksPerSecond),
                      "--path",
                      *folder,
                      "--script",
                      launch.scratch->path("adapters/godot/main.gd")};
    launch.options.append("scene", project->scene.toStdString());
    addGodotMapCorner(launch.options, level);
    return launch;
}

/// What comes before the user's own words.
QStringList adapterCommand(GameChoice::Kind kind, const ScratchFolder& scratch)
{
    switch (kind) {
    case GameChoice::Kind::Pygame:
        return {qEnvironmentVariable("PYTHON", "python3"), "-B", scratch.path("adapters/pygame/run.py")};
    case GameChoice::Kind::Phaser: return {"node", scratch.path("adapters/phaser/game.js")};
    case GameChoice::Kind::Love: return {"love", scratch.path("adapters/love/game")};
    case GameChoice::Kind::Godot:
    case GameChoice::Kind::Command: break;
    }
    return {};
}

} // namespace

Result<GameLaunch> GameLaunch::prepare(const GameChoice& choice, const Level& level, const Rules& rules,
                                       const KeepGoing& keepGoing)
{
    GameLaunch launch{.choice = choice, .actions = rules.actions, .scratch = std::make_shared<ScratchFolder>()};
    if (!choice.file.isEmpty())
        launch.options.append("file", QFileInfo(choice.file).absoluteFilePath().toStdString());
    if (!choice.entity.empty())
        launch.options.append("entity", choice.entity);
    if (!choice.keys.empty())
        launch.options.append("keys", choice.keys);
    if (choice.kind != GameChoice::Kind::Command) {
        if (!choice.words.empty() && !QFileInfo::exists(choice.words.first()))
            return fileError(choice.words.first(), "there is no such file");
        if (const auto unpacked = launch.scratch->copyIn(":/adapters", "adapters", keepGoing); !unpacked)
            return unpacked.error();
    }
    if (choice.kind == GameChoice::Kind::Godot)
        return launchOfGodot(std::move(launch), level, keepGoing);
    launch.command = adapterCommand(choice.kind, *launch.scratch) + choice.words;
    launch.levelJson = collisionJsonOf(level);
    return launch;
}

} // namespace tilestep
