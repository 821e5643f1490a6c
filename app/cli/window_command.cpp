#include "command.h"
#include "shell/main_window.h"

#include <QApplication>

namespace tilestep {
namespace {

Result<ExitStatus> openWindow(const Invocation& call)
{
    const auto options = call.loadOptions();
    if (!options)
        return options.error();
    MainWindow window;
    window.start(call.arguments.positionalArguments(), *options);
    QApplication::exec();
    return ExitStatus::Fine;
}

} // namespace

Command windowCommand()
{
    return {.summary = "Paint a level, play it, and step through its collisions.",
            .positionals = {"[FILE...]"},
            .execute = openWindow,
            .needs = Command::Needs::Display};
}

} // namespace tilestep
