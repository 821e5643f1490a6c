#include "command.h"
#include "shell/engine_actions.h"
#include "shell/main_window.h"

#include <QApplication>

namespace tilestep {
namespace {

Result<ExitStatus> openWindow(const Invocation& call)
{
    const auto options = call.readOptions();
    if (!options)
        return options.error();
    const auto engine = call.engine();
    if (!engine)
        return engine.error();
    MainWindow window;
    window.start(call.arguments.positionalArguments(), *options);
    if (*engine) {
        if (const auto started = startEngine(window.tabs().current().bench(), *engine); !started)
            return started.error();
    }
    QApplication::exec();
    return ExitStatus::Fine;
}

} // namespace

Command windowCommand()
{
    return {.summary = "Paint a level, play it, and step through its collisions.",
            .positionals = {"[FILE...]"},
            .execute = openWindow,
            .needs = Command::Needs::Display,
            .takesEngine = true};
}

} // namespace tilestep
