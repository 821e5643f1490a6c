#include "command_line.h"

#include "command.h"

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>

#include <csignal>
#include <iostream>

namespace tilestep {
namespace {

std::vector<Command> allCommands()
{
    return {runCommand(),     queryCommand(), infoCommand(), convertCommand(), renderCommand(),
            compareCommand(), checkCommand(), huntCommand(), reachCommand(),   matchCommand()};
}

QList<QCommandLineOption> commonOptions()
{
    return {{"tile-size", "Use this tile size, not the file's.", "N"},
            {"solid-tiles", "Use these solid ids, not the file's.", "1,2"},
            {"level", "Read this one of the file's levels, not the first.", "NAME"},
            {"collision", "Make a layer or the like solid, or NAME=one_way, ladder, deadly, none; repeatable.", "NAME"},
            {"no-guess", "In an imported file, only what --collision names collides."},
            {"hero", "Give the level a platformer, top_down or grid hero, or none.", "KIND"},
            {"json", "Print the result as JSON."},
            {QStringList{"h", "help"}, "Show this help."},
            {"version", "Show the version."}};
}

QList<QCommandLineOption> optionsOf(const Command& command)
{
    QList<QCommandLineOption> options = command.options;
    if (command.takesEngine)
        options +=
            QList<QCommandLineOption>{{"engine", "Ask this program to move the entity that input drives.", "COMMAND"},
                                      {"engine-timeout", "Seconds that the engine may take over an answer (5).", "N"}};
    return options + commonOptions();
}

QString helpRow(const QString& term, const QString& meaning)
{
    return QString("  %1%2\n").arg(term.leftJustified(22), meaning);
}

QString helpText(const Command& command)
{
    QString text = QString("Usage: %1 [options]\n")
                       .arg((QStringList{"tilestep", command.name} + command.positionals).join(' ').simplified());
    if (command.name.isEmpty()) {
        text += "       tilestep COMMAND ... [--help]\n\n" + command.summary + "\n\nCommands, which need no display:\n";
        for (const Command& other : allCommands())
            text += helpRow(other.name + ' ' + other.positionals.join(' '), other.summary);
    } else {
        text += '\n' + command.summary + '\n';
    }
    text += "\nOptions:\n";
    for (const QCommandLineOption& option : optionsOf(command))
        text += helpRow(QString("--%1 %2").arg(option.names().last(), option.valueName()), option.description());
    return text + "\nExit status: 0 fine, 1 findings or a failed expectation, 2 bad input or usage.\n";
}

bool hasDisplay()
{
#if defined(Q_OS_UNIX) && !defined(Q_OS_DARWIN)
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               std::not_fn(qEnvironmentVariableIsEmpty));
#else
    return true;
#endif
}

/// Starts as much of Qt as the command needs, and executes it.
Result<ExitStatus> executeWithQt(const Command& command, const Invocation& call, char** argv)
{
    if (command.needs == Command::Needs::Nothing)
        return command.execute(call);
    if (command.needs == Command::Needs::Display && !hasDisplay())
        return Error{
            .cause =
                "there is no display, so the window cannot open. The command line needs none: see 'tilestep --help'."};
    if (command.needs == Command::Needs::Fonts) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Drawing to a file needs no desktop, so warnings that there is none are noise.
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
            if (type == QtCriticalMsg || type == QtFatalMsg)
                std::cerr << text.toStdString() << '\n';
        });
    }
    int argc = 1;
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("tilestep");
    QApplication::setApplicationName("tilestep");
    return command.execute(call);
}

Result<ExitStatus> parseAndExecute(const Command& command, const QStringList& words, char** argv)
{
    const auto misuse = [&](const QString& cause) {
        return Error{
            .cause = QString("%1 See '%2 --help'.").arg(cause, ("tilestep " + command.name).trimmed()).toStdString()};
    };
    QCommandLineParser parser;
    parser.addOptions(optionsOf(command));
    if (!parser.parse(words))
        return misuse(parser.errorText());
    if (parser.isSet("help") || parser.isSet("version")) {
        std::cout << (parser.isSet("help") ? helpText(command).toStdString() : "tilestep " TILESTEP_VERSION "\n");
        return ExitStatus::Fine;
    }

    const QStringList given = parser.positionalArguments();
    if (command.name.isEmpty() && !given.empty() && !given.first().contains('.') && !QFileInfo::exists(given.first()))
        return misuse(QString("'%1' is neither a command nor a file.").arg(given.first()));
    if (given.size() > command.positionals.size() && !command.positionals.last().contains("..."))
        return misuse(QString("Unexpected argument '%1'.").arg(given[command.positionals.size()]));
    if (const QString next = command.positionals.value(given.size(), "["); !next.startsWith('['))
        return misuse(next + " is missing.");
    for (const QString& option : command.required) {
        if (!parser.isSet(option))
            return misuse(QString("--%1 is missing.").arg(option));
    }
    try {
        return executeWithQt(command, {parser, std::cin, std::cout, std::cerr}, argv);
    } catch (const EngineFailure& failure) {
        return Error{.cause = failure.what()};
    }
}

} // namespace

int runProgram(int argc, char** argv)
{
#ifdef SIGXFSZ
    // Past a file size limit a write should fail with a message, as it does on a full disk.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
#endif
    // What libpng has to say about a sheet's colour profile is of no use to anyone here.
    QLoggingCategory::setFilterRules("qt.gui.imageio=false");
    std::ios::sync_with_stdio(false);
    QStringList words;
    for (const char* word : std::span(argv, argc))
        words << QString::fromLocal8Bit(word);

    const std::vector<Command> commands = allCommands();
    const auto named = std::ranges::find(commands, words.value(1), &Command::name);
    if (named != commands.end())
        words.removeAt(1);
    Result<ExitStatus> status = parseAndExecute(named != commands.end() ? *named : windowCommand(), words, argv);
    if (status && !std::cout.flush())
        status = Error{.file = "standard output", .cause = "cannot be written"};
    if (!status)
        std::cerr << "tilestep: " << status.error().message() << '\n';
    return static_cast<int>(status ? *status : ExitStatus::BadInput);
}

} // namespace tilestep
