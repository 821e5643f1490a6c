#include "help.h"

namespace tilestep {
namespace {

constexpr auto kExitStatuses = "0 fine, 1 findings or a failed expectation, 2 bad input or usage.";

QString helpRow(const QString& term, const QString& meaning)
{
    constexpr int kColumn = 24;
    const QString start = "  " + term;
    return (start.size() < kColumn ? start.leftJustified(kColumn) : start + '\n' + QString(kColumn, ' ')) + meaning
           + '\n';
}

QString roffText(QString text)
{
    return "\\&" + text.replace('\\', "\\e").replace('-', "\\-");
}

QString roffOptions(const QList<QCommandLineOption>& options)
{
    QString text;
    for (const QCommandLineOption& option : options)
        text += QString(".TP\n.B %1\n%2\n").arg(roffText(spellingOf(option)), roffText(option.description()));
    return text;
}

QString roffUsage(const Command& command)
{
    return QString(".B %1\n%2\n").arg(command.title(), roffText(command.usage()));
}

const QCommandLineOption kHelpFormatOption{"format", "Print the man page or a shell's completions, not text.",
                                           "text|man|bash|zsh|fish"};

Result<ExitStatus> printHelp(const Invocation& call)
{
    const auto format = call.choice(kHelpFormatOption);
    if (!format)
        return format.error();
    const QString name = call.positional(0);
    const std::optional<Command> command = name.isEmpty() ? windowCommand() : findSubcommand(call.catalog, name);
    if (!command)
        return Error{.cause = QString("'%1' is no command. See 'tilestep --help'.").arg(name).toStdString()};
    constexpr std::array kWriters{manPage, bashCompletion, zshCompletion, fishCompletion};
    call.out << (*format == 0 ? helpText(call.catalog, *command) : kWriters[*format - 1](call.catalog)).toStdString();
    return ExitStatus::Fine;
}

} // namespace

QString helpText(const Catalog& catalog, const Command& command)
{
    QString text = QString("Usage: %1 %2\n").arg(command.title(), command.usage());
    if (command.name.isEmpty()) {
        text += "       tilestep COMMAND ... [--help]\n\n" + command.summary + "\n\nCommands, which need no display:\n";
        for (const Command& other : subcommands(catalog))
            text += helpRow(other.name + ' ' + other.positionals.join(' '), other.summary);
    } else {
        text += '\n' + command.summary + '\n';
    }
    text += "\nOptions:\n";
    for (const QCommandLineOption& option : command.allOptions(catalog))
        text += helpRow(spellingOf(option), option.description());
    return text + "\nExit status: " + kExitStatuses + '\n';
}

QString manPage(const Catalog& catalog)
{
    const Command window = windowCommand();
    QString synopsis = roffUsage(window);
    QString commands;
    QStringList withEngine;
    QStringList withGame;
    for (const Command& command : subcommands(catalog)) {
        synopsis += ".br\n" + roffUsage(command);
        commands += QString(".SS %1\n%2\n").arg(command.name, roffText(command.summary)) + roffOptions(command.options);
        if (command.takesEngine)
            withEngine << command.name;
        if (command.takesGame)
            withGame << command.name;
    }
    const auto sectionFor = [](const QStringList& names, const QList<QCommandLineOption>& options) {
        return QString(".SS In the window, and for %1\n").arg(names.join(", ")) + roffOptions(options);
    };
    return QString(R"(.TH TILESTEP 1 "" "Tilestep %1" "User Commands"
.nh
.ad l
.SH NAME
tilestep \- level editor and collision debugger for 2D tile games
.SH SYNOPSIS
%2.SH DESCRIPTION
%3
With no command it opens the window, on an example if no file is given. The commands need no display.
A level is Tilestep's own JSON, a file of Tiled, LDtk, Godot 4, Ogmo 3, Sprite Fusion or PICO\-8, a table of ids, a map
drawn as text, or an image.
.SH COMMANDS
%4.SH OPTIONS
%5.SS Wherever a level is read
%6.SS In the window
%7%8.SH EXIT STATUS
%9
.SH FILES
These are under the prefix in which Tilestep is installed.
.TP
.I share/doc/tilestep
The manual.
.TP
.I share/tilestep
Example levels, JSON schemas, engine adapters and example games.
)")
        .arg(TILESTEP_VERSION, synopsis, roffText(window.summary), commands, roffOptions(generalOptions()),
             roffOptions(levelOptions(catalog)), roffOptions(window.options),
             sectionFor(withEngine, engineOptions()) + sectionFor(withGame, gameOptions()), kExitStatuses);
}

Command helpCommand()
{
    return {.name = "help",
            .summary = "Describe a command, or the whole program.",
            .positionals = {"[COMMAND]"},
            .options = {kHelpFormatOption},
            .execute = printHelp,
            .readsLevel = false};
}

} // namespace tilestep
