#include "engine_actions.h"

#include "panels/dialogs/program_dialogs.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QMenu>

namespace tilestep {
namespace {

void chooseEngine(Workspace& workspace)
{
    workspace.bench().playback.pause();
    const auto command = askForEngineCommand(&workspace);
    if (!command)
        return;
    const auto engine = Engine::create(command->toStdString(), ChildProcess::Seconds(Engine::kDefaultTimeoutSeconds),
                                       workspace.bench().rules());
    if (const auto started = engine ? startEngine(workspace.bench(), *engine) : engine.error(); !started)
        showError(&workspace, started.error());
}

void reportEngineFailures(Workspace& workspace)
{
    Playback& playback = workspace.bench().playback;
    QObject::connect(&playback.takes(), &Takes::sourceFailed, &workspace, [&](const QString& message) {
        playback.pause();
        emit playback.notice(QMenu::tr("Running on the built-in engine."));
        showMessage(&workspace, QMessageBox::Critical,
                    QMenu::tr("Back on the built-in engine, because %1").arg(message));
    });
}

} // namespace

Result<> startEngine(const Workbench& bench, const std::shared_ptr<Engine>& engine)
{
    Playback& playback = bench.playback;
    engine->addFilesTo(bench.document().filesRead());
    const auto load = [engine, level = playback.takes().level()](const KeepGoing&) { return engine->load(level, {}); };
    const auto started = runLongWork(QMenu::tr("Starting the engine…"), load);
    if (!started) {
        engine->stop();
        return {};
    }
    if (!*started)
        return started->error();
    playback.takes().useSource(engine);
    emit playback.notice(QMenu::tr("Running on %1.").arg(toQt(engine->command())));
    return {};
}

void addEngineActions(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"engine.use", QMenu::tr("Use My &Engine…")}, [shell] { chooseEngine(shell.workspace()); });
    QAction* builtIn = shell.actions.add(menu, {"engine.built_in", QMenu::tr("Use the Built-&in Engine")}, [shell] {
        Playback& playback = shell.bench().playback;
        playback.pause();
        playback.takes().useSource(nullptr);
        emit playback.notice(QMenu::tr("Running on the built-in engine."));
    });
    builtIn->setEnabled(false);
    QObject::connect(&shell.tabs, &LevelTabs::statusChanged, builtIn,
                     [shell, builtIn] { builtIn->setEnabled(shell.bench().playback.takes().liveSource()->mayWait()); });
    QObject::connect(&shell.tabs, &LevelTabs::opened, builtIn, reportEngineFailures);
}

} // namespace tilestep
