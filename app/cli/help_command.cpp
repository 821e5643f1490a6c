#include "help.h"

#include <ostream>

namespace tilestep {
namespace {

QCommandLineOption helpFormatOption()
{
    return {"format", "Print the man page or a shell's completions, not text.", "text|man|bash|zsh|fish"};
}

Result<ExitStatus> printHelp(const Invocation& call)
{
    const auto format = call.choice(helpFormatOption());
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

Command helpCommand()
{
    return {.name = "help",
            .summary = "Describe a command, or the whole program.",
            .positionals = {"[COMMAND]"},
            .options = {helpFormatOption()},
            .execute = printHelp,
            .readsLevel = false};
}

} // namespace tilestep
