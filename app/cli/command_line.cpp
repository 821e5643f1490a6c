#include "command_line.h"

#include "help.h"
#include "shell/application.h"
#include "signals.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>
#include <QLoggingCategory>

#include <csignal>
#include <iostream>

namespace tilestep {
namespace {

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
    const auto application = command.needs == Command::Needs::Fonts ? std::make_unique<QGuiApplication>(argc, argv)
                                                                    : std::make_unique<Application>(argc, argv);
    QGuiApplication::setOrganizationName("tilestep");
    QGuiApplication::setApplicationName("tilestep");
    QGuiApplication::setDesktopFileName("tilestep");
    return command.execute(call);
}

Result<ExitStatus> parseAndExecute(const Catalog& catalog, const Command& command, const QStringList& words,
                                   char** argv)
{
    const auto misuse = [&](const QString& cause) {
        return Error{.cause = QString("%1 See '%2 --help'.").arg(cause, command.title()).toStdString()};
    };
    QCommandLineParser parser;
    parser.addOptions(command.allOptions(catalog));
    if (!parser.parse(words))
        return misuse(parser.errorText());
    if (parser.isSet("help") || parser.isSet("version")) {
        std::cout << (parser.isSet("help") ? helpText(catalog, command).toStdString()
                                           : "tilestep " TILESTEP_VERSION "\n");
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
        std::vector<std::string> warnings;
        const Invocation call{catalog, parser, std::cin, std::cout, std::cerr, warnings};
        auto status = executeWithQt(command, call, argv);
        if (status)
            call.printWarnings();
        return status;
    } catch (const EngineFailure& failure) {
        return Error{.cause = failure.what()};
    } catch (const std::bad_alloc&) {
        return Error{.file = given.value(0).toStdString(), .cause = "there is not enough memory for this"};
    } catch (const std::length_error&) {
        return Error{.file = given.value(0).toStdString(), .cause = "this is too large to hold in memory"};
    } catch (const std::system_error& failure) { // such as no memory for another thread
        return Error{.file = given.value(0).toStdString(), .cause = concat("the system refused: ", failure.what())};
    }
}

} // namespace

int runProgram(int argc, char** argv, const Catalog& catalog)
{
#ifdef SIGXFSZ
    // Past a file size limit a write should fail with a message, as it does on a full disk.
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
#endif
    endCleanlyOnSignals();
    // What libpng has to say about a sheet's colour profile is of no use to anyone here.
    QLoggingCategory::setFilterRules("qt.gui.imageio=false");
    std::ios::sync_with_stdio(false);
    QStringList words;
    for (const char* word : std::span(argv, argc))
        words << QString::fromLocal8Bit(word);

    const std::optional<Command> named = findSubcommand(catalog, words.value(1));
    if (named)
        words.removeAt(1);
    Result<ExitStatus> status = parseAndExecute(catalog, named.value_or(windowCommand()), words, argv);
    if (status && !std::cout.flush())
        status = Error{.file = "standard output", .cause = "cannot be written"};
    if (!status)
        std::cerr << "tilestep: " << status.error().message() << '\n';
    return static_cast<int>(status ? *status : ExitStatus::BadInput);
}

} // namespace tilestep
