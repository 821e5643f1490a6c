#include "engine_actions.h"
#include "game_actions.h"
#include "menus.h"
#include "panels/dialogs/hero_keys_dialog.h"
#include "panels/widgets.h"
#include "playback/take_start.h"
#include "render/icon.h"

#include <QMainWindow>
#include <QMenu>

namespace tilestep {
namespace {

void playFromPointer(Playback& playback, const Shell& shell)
{
    const Simulation& simulation = playback.recording().simulation();
    const auto position = shell.workspace().canvas().positionAtPointer();
    const auto room = simulation.spansRooms() ? shell.bench().scene().room : std::nullopt;
    PartialStates start = room ? startInRoom(simulation, playback.snapshot().state, *room) : PartialStates();
    if (position) {
        PartialState& placed = start[(room ? simulation.actors().front() : playback.recording().actor()).entity->name];
        placed.x = position->x;
        placed.y = position->y;
    }
    playback.play(start);
}

void changeSpeed(Playback& playback, int steps)
{
    const auto index = std::ranges::find(Playback::kSpeeds, playback.speed()) - Playback::kSpeeds.begin();
    playback.setSpeed(
        Playback::kSpeeds[std::clamp<std::ptrdiff_t>(index + steps, 0, std::ssize(Playback::kSpeeds) - 1)]);
}

} // namespace

void addRunMenu(const Shell& shell)
{
    QMenu* menu = shell.addMenu(QMenu::tr("&Run"));
    // A command acts on the current playback, with any `arguments`, and hands the keyboard to the simulation.
    const auto add = [&](const ActionRegistry::Spec& spec, auto command, auto... arguments) {
        return shell.actions.add(menu, spec, [=] {
            shell.layouts.focusSimulation();
            std::invoke(command, shell.bench().playback, arguments...);
        });
    };

    add({"run.play", QMenu::tr("&Play from Start"), "F5", "play-here"}, [](Playback& playback) { playback.play(); });
    add({"run.play_from_cursor", QMenu::tr("Play from &Cursor"), "Shift+F5"}, playFromPointer, shell);
    QAction* pause = add({"run.pause", QMenu::tr("Pause or &Resume"), "F9", "play"}, &Playback::togglePause);
    QObject::connect(
        &shell.tabs, &LevelTabs::statusChanged, pause, [shell, pause, playing = icon("pause"), paused = icon("play")] {
            const QIcon& wanted = shell.bench().playback.mode() == Playback::Mode::Paused ? paused : playing;
            if (pause->icon().cacheKey() != wanted.cacheKey())
                pause->setIcon(wanted);
        });
    add({"run.watch", QMenu::tr("&Watch the Take"), "F6"}, &Playback::watch, Playback::Mode::Forward);
    add({"run.reverse", QMenu::tr("Watch &Backwards"), "Shift+F6", "reverse"}, &Playback::watch,
        Playback::Mode::Backward);
    add({"run.slower", QMenu::tr("Slower"), "["}, changeSpeed, -1);
    add({"run.faster", QMenu::tr("Faster"), "]"}, changeSpeed, 1);
    shell.actions.add(menu, {"run.keys", QMenu::tr("The Hero's &Keys…")}, [shell] {
        if (const auto keys = askForHeroKeys(&shell.window, shell.settings.values().heroKeys)) {
            keys->save();
            shell.settings.change([&](EditorSettings::Values& values) { values.heroKeys = *keys; });
        }
    });

    menu->addSeparator();
    add({"step.forward", QMenu::tr("One Frame On"), ".; F10", "step-forward"}, &Playback::step, 1);
    add({"step.back", QMenu::tr("One Frame Back"), ",", "step-back"}, &Playback::step, -1);
    add({"step.forward_ten", QMenu::tr("Ten Frames On"), "Shift+.; Shift+F10"}, &Playback::step, 10);
    add({"step.back_ten", QMenu::tr("Ten Frames Back"), "Shift+,"}, &Playback::step, -10);
    add({"step.substep_forward", QMenu::tr("One Substep On"), "Alt+.; Alt+F10"}, &Playback::stepStage, 1);
    add({"step.substep_back", QMenu::tr("One Substep Back"), "Alt+,"}, &Playback::stepStage, -1);
    add({"step.contact_forward", QMenu::tr("Next Contact Change or Event"), "Ctrl+.; Ctrl+F10"},
        &Playback::stepToContactChange, 1);
    add({"step.contact_back", QMenu::tr("Previous Contact Change or Event"), "Ctrl+,"}, &Playback::stepToContactChange,
        -1);
    add({"step.event_forward", QMenu::tr("Next Event"), "Ctrl+Alt+."}, &Playback::stepToEvent, 1);
    add({"step.event_back", QMenu::tr("Previous Event"), "Ctrl+Alt+,"}, &Playback::stepToEvent, -1);
    add({"step.breakpoint", QMenu::tr("Next Breakpoint"), "F8"}, &Playback::runToBreakpoint);
    add({"step.start", QMenu::tr("First Frame"), "Ctrl+Home", "to-start"}, &Playback::seek, 0);
    add({"step.end", QMenu::tr("Last Frame"), "Ctrl+End", "to-end"},
        [](Playback& playback) { playback.seek(playback.lastFrame()); });

    menu->addSeparator();
    add({"bookmark.toggle", QMenu::tr("Toggle Bookmark"), "Ctrl+B"},
        [](Playback& playback) { playback.takes().toggleBookmark(playback.frame()); });
    add({"bookmark.next", QMenu::tr("Next Bookmark"), "Ctrl+PgDown"}, &Playback::stepToBookmark, 1);
    add({"bookmark.previous", QMenu::tr("Previous Bookmark"), "Ctrl+PgUp"}, &Playback::stepToBookmark, -1);
    add({"loop.from", QMenu::tr("Loop from Here"), "Ctrl+["}, [](Playback& playback) {
        playback.setLoop(FrameSpan{playback.frame(), playback.loop() && playback.loop()->last > playback.frame()
                                                         ? playback.loop()->last
                                                         : playback.lastFrame()});
    });
    add({"loop.to", QMenu::tr("Loop to Here"), "Ctrl+]"}, [](Playback& playback) {
        playback.setLoop(
            FrameSpan{playback.loop() && playback.loop()->first < playback.frame() ? playback.loop()->first : 0,
                      playback.frame()});
    });
    add({"ghost.clear", QMenu::tr("Clear Ghost")}, [](Playback& playback) { playback.takes().clearGhost(); });
    add({"take.delete", QMenu::tr("&Delete the Take…")}, [shell](Playback& playback) {
        playback.pause();
        const QString& name = playback.takes().all()[playback.takes().currentIndex()].name;
        if (showMessage(&shell.window, QMessageBox::Question, QMenu::tr("Delete %1? This cannot be undone.").arg(name),
                        QMessageBox::Yes | QMessageBox::No)
            == QMessageBox::Yes)
            playback.removeTake();
    });

    menu->addSeparator();
    addGameActions(shell, menu);
    addEngineActions(shell, menu);
}

} // namespace tilestep
