#include "command.h"
#include "formats/import/hero.h"
#include "formats/strings.h"

namespace tilestep {

QString Command::title() const
{
    return ("tilestep " + name).trimmed();
}

QString Command::usage() const
{
    QStringList words = positionals;
    for (const QCommandLineOption& option : options) {
        if (required.contains(option.names().last()))
            words << spellingOf(option);
    }
    return words.join(' ') + " [OPTION...]";
}

QList<QCommandLineOption> Command::allOptions(const Catalog& catalog) const
{
    using Options = QList<QCommandLineOption>;
    return options + (takesEngine ? engineOptions() : Options()) + (takesGame ? gameOptions() : Options())
           + (readsLevel ? levelOptions(catalog) : Options()) + generalOptions();
}

std::vector<Command> subcommands(const Catalog& catalog)
{
    return {runCommand(),    queryCommand(),   infoCommand(),  convertCommand(catalog.formats),
            renderCommand(), compareCommand(), checkCommand(), huntCommand(),
            reachCommand(),  matchCommand(),   testCommand(),  helpCommand()};
}

std::optional<Command> findSubcommand(const Catalog& catalog, const QString& name)
{
    const std::vector<Command> commands = subcommands(catalog);
    const auto found = std::ranges::find(commands, name, &Command::name);
    return found == commands.end() ? std::nullopt : std::optional(*found);
}

QList<QCommandLineOption> engineOptions()
{
    return {{"engine", "Ask this program to move the entity that input drives.", "COMMAND"},
            {"engine-timeout", "Seconds that an answer may take an engine (5) or a game (10).", "N"}};
}

QList<QCommandLineOption> gameOptions()
{
    return {{"game", "Run your whole game: godot, pygame:SCRIPT, phaser:PAGE, love:FOLDER or command:COMMAND.", "GAME"},
            {"keys", "The game's own name for each action, such as left=move_left,jump=ui_accept.", "LIST"}};
}

QCommandLineOption heroOfGameOption()
{
    return {"entity", "The hero of a game, if it is not to be guessed.", "NAME"};
}

QList<QCommandLineOption> levelOptions(const Catalog& catalog)
{
    QString heroes;
    for (const ControllerType* type : heroTypes(catalog.rules))
        heroes += toQt(type->name) + '|';
    return {{"tile-size", "Use this tile size, not the file's.", "N"},
            {"solid-tiles", "Use these solid ids, such as 1,2, not the file's.", "LIST"},
            {"level", "Read only this one of the file's or the project's levels.", "NAME"},
            {"collision", "Make a layer or the like solid, or NAME=one_way, ladder, deadly, none; repeatable.", "NAME"},
            {"no-guess", "In an imported file, only what --collision names collides."},
            {"hero", "Give the level a hero with this controller, or none.", heroes + "none"},
            {"json", "Print the result as JSON."}};
}

QList<QCommandLineOption> generalOptions()
{
    return {{QStringList{"h", "help"}, "Show the command's help."}, {"version", "Show the version."}};
}

QString spellingOf(const QCommandLineOption& option)
{
    return QString("--%1 %2").arg(option.names().last(), option.valueName()).trimmed();
}

QStringList choicesOf(const QCommandLineOption& option)
{
    return option.valueName().contains('|') ? option.valueName().split('|') : QStringList();
}

} // namespace tilestep
