#include "command.h"
#include "shell/engine_actions.h"
#include "shell/game_actions.h"
#include "shell/main_window.h"
#include "shell/menus.h"
#include "signals.h"

#include <QApplication>
#include <QScopeGuard>
#include <QSemaphore>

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
    const auto game = call.game();
    if (!game)
        return game.error();
    MainWindow window(call.catalog);
    endCleanlyOnSignals([&window] {
        constexpr int kMostMilliseconds = 10'000; // in case the window is stuck
        const auto kept = std::make_shared<QSemaphore>();
        QMetaObject::invokeMethod(&window, [&window, kept] {
            window.keepWork();
            kept->release();
        });
        kept->tryAcquire(1, kMostMilliseconds);
    });
    const auto forgetWindow = qScopeGuard([] { endCleanlyOnSignals(); });
    window.start(call.arguments.positionalArguments(), *options);
    if (*engine) {
        if (const auto started = startEngine(window.tabs().current().bench(), *engine); !started)
            return started.error();
    }
    if (*game) {
        if (const auto started = startGame(window.tabs().current(), **game); !started)
            return started.error();
    }
    if (call.arguments.isSet("recording")) {
        if (const auto opened = openGameRecording(window.tabs().current(), call.arguments.value("recording")); !opened)
            return opened.error();
    }
    QApplication::exec();
    return ExitStatus::Fine;
}

} // namespace

Command windowCommand()
{
    return {.summary = "Paint a level, play it, and step through its collisions.",
            .positionals = {"[FILE...]"},
            .options = {{"recording", "Open a game's recording, a file or a pipe, and follow it as it grows.", "FILE"},
                        heroOfGameOption()},
            .execute = openWindow,
            .needs = Command::Needs::Display,
            .takesEngine = true,
            .takesGame = true};
}

} // namespace tilestep
