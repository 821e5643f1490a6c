#include "game_actions.h"

#include "engine/game/game.h"
#include "engine/game/godot_target.h"
#include "formats/godot/godot_project.h"
#include "panels/dialogs/program_dialogs.h"
#include "panels/widgets.h"
#include "tools/long_work.h"

#include <QDir>
#include <QMenu>
#include <QRegularExpression>

namespace tilestep {
namespace {

/// The file that the level is in, or was imported from. Empty if there is none.
QString fileForGame(const Document& document)
{
    return document.path().isEmpty() ? importedFrom(document.level()) : document.path();
}

bool beginningMatches(const QString& path, const QRegularExpression& pattern)
{
    constexpr qint64 kMostBytes = 200'000;
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && pattern.match(QString::fromUtf8(file.read(kMostBytes))).hasMatch();
}

/// It only reads: nothing is run until the user says so.
QList<Suggestion> gamesIn(const QDir& folder)
{
    constexpr int kMostScripts = 50;
    static const QRegularExpression kPygame(R"(display\.set_mode\s*\()");
    static const QRegularExpression kPhaser("(?i)phaser");
    QList<Suggestion> games;
    for (const QFileInfo& script : folder.entryInfoList({"*.py"}, QDir::Files).mid(0, kMostScripts)) {
        if (beginningMatches(script.filePath(), kPygame))
            games.append({"pygame:" + script.absoluteFilePath(), QMenu::tr("Found: a pygame script")});
    }
    if (beginningMatches(folder.filePath("index.html"), kPhaser))
        games.append({"phaser:" + folder.absoluteFilePath("index.html"), QMenu::tr("Found: a Phaser page")});
    if (folder.exists("main.lua"))
        games.append({"love:" + folder.absolutePath(), QMenu::tr("Found: a LÖVE game")});
    return games;
}

QList<Suggestion> gamesNear(const Document& document)
{
    const QString file = fileForGame(document);
    QList<Suggestion> games;
    if (file.isEmpty())
        return games;
    if (GodotTarget::of(file))
        games.append({"godot", QMenu::tr("Found: this scene of a Godot project")});
    else if (const QString source = importedFrom(document.level()); GodotTarget::of(source))
        games.append({"godot:" + source, QMenu::tr("Found: the scene that this level came from")});
    if (const QString project = godotProjectFolder(file); !project.isEmpty())
        games.append({"godot:" + project + "/project.godot", QMenu::tr("Found: the Godot project's main scene")});

    // Levels are often in such as data/levels, and the code in a folder beside that.
    constexpr int kFoldersUp = 3;
    QDir folder = QFileInfo(file).absoluteDir();
    for (int up = 0; up < kFoldersUp && (up == 0 || folder.cdUp()); ++up) {
        games += gamesIn(folder);
        for (const char* code : {"src", "code"})
            games += gamesIn(QDir(folder.filePath(code)));
    }
    return games;
}

Result<GameChoice> choiceFrom(const GameAnswer& answer, const Rules& rules)
{
    auto choice = GameChoice::parse(answer.game);
    if (!choice)
        return Error{.place = "Game", .cause = choice.error().cause};
    const auto keys = parseGameKeys(answer.keys, rules);
    if (!keys)
        return Error{.place = "Keys", .cause = keys.error().cause};
    choice->entity = answer.entity.toStdString();
    choice->keys = *keys;
    choice->godot = answer.godot;
    return choice;
}

void chooseGame(Workspace& workspace)
{
    workspace.bench().playback.pause();
    const Rules& rules = workspace.bench().rules();
    const auto mistakeIn = [&rules](const GameAnswer& answer) {
        const auto choice = choiceFrom(answer, rules);
        return choice ? QString() : toQt(choice.error().message());
    };
    const Document& document = workspace.document();
    const auto answer = askForGame(&workspace, fileForGame(document), gamesNear(document), findGodot(), mistakeIn);
    if (const auto started = answer ? startGame(workspace, *choiceFrom(*answer, rules)) : Result<>(); !started)
        showError(&workspace, started.error());
}

} // namespace

Result<> startGame(Workspace& workspace, GameChoice choice)
{
    Playback& playback = workspace.bench().playback;
    if (choice.file.isEmpty())
        choice.file = fileForGame(workspace.document());
    const auto game = std::make_shared<Game>(std::move(choice), workspace.bench().rules());
    game->addFilesTo(workspace.document().filesRead());
    const auto start = [game, level = playback.takes().level()](const KeepGoing&) { return game->start(level); };
    const auto started = runLongWork(QMenu::tr("Starting the game, which may first have to import its files…"), start);
    if (!started || !*started) {
        game->stop();
        return started.value_or(Result<>());
    }

    playback.open({}, {});
    playback.takes().useSource(game);
    playback.takes().clearGhost();
    if (QString notes = toQtList(game->notes()).join("\n\n"); !notes.isEmpty()) {
        static const QRegularExpression kAboutFlags(R"( ?[^.\n]*--(entity|keys)[^.\n]*\.)");
        if (notes.contains(kAboutFlags))
            notes.remove(kAboutFlags) +=
                "\n\n" + QMenu::tr("To choose another hero or other keys, use Run > Play My Game again.");
        showMessage(&workspace, QMessageBox::Information, notes);
    }
    // The takes stop the game, and so its notes, before they go.
    game->onNote([&playback](const std::string& sentence) {
        QMetaObject::invokeMethod(
            &playback, [&playback, text = toQt(sentence)] { emit playback.notice(text); }, Qt::QueuedConnection);
    });
    workspace.simulation().setFocus();
    playback.play();
    emit playback.notice(QMenu::tr("Playing %1.").arg(game->choice().text));
    return {};
}

void addGameActions(const Shell& shell, QMenu* menu)
{
    shell.actions.add(menu, {"game.play", QMenu::tr("Play My &Game…")}, [shell] { chooseGame(shell.workspace()); });
}

} // namespace tilestep
