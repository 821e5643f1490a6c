#include "engine/game/game.h"
#include "invocation.h"

// The parts of an Invocation that are about --game.

namespace tilestep {
namespace {

/// The running scene has the geometry, so a scene that cannot be read as a level only lacks its art.
Result<OpenedLevel> levelForGame(const Invocation& call, const GameChoice& choice)
{
    if (choice.kind != GameChoice::Kind::Godot || !choice.words.empty())
        return call.level();
    const auto options = call.readOptions();
    if (!options)
        return options.error();
    if (auto opened = readLevelFile(choice.file, *options))
        return opened;
    OpenedLevel blank;
    blank.level.map = TileMap(Grid(1, 1), 16, 16);
    return blank;
}

} // namespace

Result<std::optional<GameChoice>> Invocation::game() const
{
    const QStringList given = arguments.optionNames();
    if (!given.contains("game")) {
        if (given.contains("keys"))
            return Error{.place = "--keys", .cause = "this is only for --game"};
        return std::optional<GameChoice>();
    }
    if (given.contains("engine"))
        return Error{.place = "--game", .cause = "a game has its own collision code, so it cannot go with --engine"};
    auto choice = GameChoice::parse(arguments.value("game"));
    if (!choice)
        return Error{.place = "--game", .cause = choice.error().cause};
    const auto keys = parseGameKeys(arguments.values("keys").join(','), catalog.rules);
    if (!keys)
        return Error{.place = "--keys", .cause = keys.error().cause};
    const auto seconds = number("engine-timeout", GameChoice::kDefaultTimeoutSeconds, 1, 86'400);
    if (!seconds)
        return seconds.error();
    choice->file = positional(0);
    choice->entity = arguments.value("entity").toStdString();
    choice->keys = *keys;
    choice->timeout = ChildProcess::Seconds(*seconds);
    return std::optional(*choice);
}

Result<LoadedRun> Invocation::gameRun(const GameChoice& choice, Purpose purpose) const
{
    const auto opened = levelForGame(*this, choice);
    auto played = opened ? replay() : opened.error();
    if (!played)
        return played.error();
    if (!std::exchange(played->start, {}).empty())
        warn(arguments.value("replay"), {"its `start` is ignored, because a game begins where it begins"});

    const auto running = std::make_shared<Game>(choice, catalog.rules);
    if (const auto started = running->start(opened->level); !started)
        return started.error();
    for (const std::string& sentence : running->notes())
        err << "note: " << sentence << '\n' << std::flush;
    running->onNote([&later = warnings](const std::string& sentence) { later.push_back("note: " + sentence); });

    const auto simulation = running->load(opened->level, {.lean = purpose == Purpose::Judging});
    if (!simulation)
        return simulation.error();
    played->fps = simulation->fps();
    InputFiles files = inputs(*opened);
    running->addFilesTo(files);
    return LoadedRun{*simulation, *played, simulation->start(), files};
}

} // namespace tilestep
