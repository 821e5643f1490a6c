#include "cli/program_user.h"
#include "engine/game/game.h"
#include "engine/game/godot_target.h"

#include <tilestep/analysis/detector.h>

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace tilestep::test {

/// --game godot, with the real Godot and a copy of the example game.
class GodotGameTest : public QObject, ProgramUser {
    Q_OBJECT

    static constexpr auto kExample = TILESTEP_SOURCE_DIR "/resources/games/godot";

    [[nodiscard]] QString inGame(const QString& name) const { return m_scratch.path("game/" + name); }

    /// Makes the game's file the example's, with a piece of its text replaced.
    void plant(const QString& name, const QByteArray& before, const QByteArray& after) const
    {
        QFile original(kExample + ('/' + name));
        QFile copy(inGame(name));
        QVERIFY(original.open(QIODevice::ReadOnly) && copy.open(QIODevice::WriteOnly));
        QByteArray text = original.readAll();
        QVERIFY(text.contains(before));
        copy.write(text.replace(before, after));
    }

    int play(const QString& command, const QString& options)
    {
        return execute(QStringList{command, inGame("level.tscn"), "--game", "godot"} + QProcess::splitCommand(options));
    }

    static QStringList filesUnder(const QString& folder)
    {
        QStringList files;
        for (QDirIterator walk(folder, QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); walk.hasNext();)
            files << walk.next() + walk.fileInfo().lastModified().toString(Qt::ISODateWithMs);
        files.sort();
        return files;
    }

    /// What the frames of a run come to, with the hero traced.
    struct Played {
        std::vector<Finding> findings;
        int teleports = 0;
        Box end;
        EntityTrace last;
        std::vector<std::string> notes;
    };

    [[nodiscard]] Played playInProcess(const std::vector<std::pair<Input, int>>& stretches) const
    {
        const auto game =
            std::make_shared<Game>(GameChoice{.text = "godot", .file = inGame("level.tscn")}, Rules::builtIn());
        const Level blank{.map = TileMap(Grid(1, 1), 16, 16)};
        if (const auto started = game->start(blank); !started)
            qFatal("%s", started.error().message().c_str());
        const Simulation simulation = *game->load(blank, {});
        Detector detector(simulation);
        State state = simulation.start();
        FrameReport report;
        report.trace = EntityTrace{.entity = 0};
        Played played;
        for (const auto& [input, frames] : stretches) {
            for (int frame = 0; frame < frames; ++frame) {
                std::ranges::copy(detector.step(state, input, report), std::back_inserter(played.findings));
                played.teleports += state.outside->isTeleported(0) ? 1 : 0;
            }
        }
        played.end = simulation.boxOf(state, 0);
        played.last = *report.trace;
        played.notes = game->notes();
        return played;
    }

    ScratchFolder m_scratch;

private slots:
    void initTestCase()
    {
        if (findGodot().isEmpty())
            QSKIP("Godot 4 is not on the path, and GODOT is not set.");
        m_folder.emplace();
        VERIFY_OK(m_scratch.copyIn(kExample, "game", always));
        QProcess importer;
        importer.start(findGodot(), {"--headless", "--path", inGame(""), "--import"});
        QVERIFY(importer.waitForFinished(240'000));
    }

    void cleanup()
    {
        for (const char* name : {"player.gd", "project.godot", "level.tscn"})
            plant(name, "\n", "\n");
    }

    void findsTheExamplesFaultAndLeavesItsFolderAlone()
    {
        const QStringList before = filesUnder(kExample);
        QCOMPARE(execute({"hunt", kExample + QString("/project.godot"), "--game", "godot", "--frames", "4000", "--out",
                          "found", "--json"}),
                 1);
        QCOMPARE(filesUnder(kExample), before);
        QVERIFY2(m_err.contains("the hero is the CharacterBody2D Player"), m_err);
        QVERIFY2(m_err.contains("left=move_left,right=move_right,jump=jump,dash=dash"), m_err);
        QStringList kinds;
        for (const QJsonValue finding : QJsonDocument::fromJson(m_out)["findings"].toArray())
            kinds << finding["kind"].toString();
        QVERIFY2(kinds.contains("embedded") && kinds.contains("tunnelled"), m_out);
    }

    void findsNothingOnceTheFaultIsMended()
    {
        plant("player.gd", "position.x += facing * DASH", "move_and_collide(Vector2(facing * DASH, 0))");
        QVERIFY2(play("hunt", "--frames 20000 --out found") == 0, m_out + m_err);
    }

    void quotesSlideCollisions()
    {
        const Played played = playInProcess({{Input::holding({Action::Right}), 60}});
        QVERIFY(std::abs(played.end.right() - 112) < 0.2);
        QVERIFY(played.findings.empty());
        QVERIFY(std::ranges::any_of(played.last.moves.front().trace, [](const Stage& stage) {
            return stage.text.find("collider Walls cell (7, 8), normal (-1.0, 0.0), depth 0.0") != std::string::npos;
        }));
    }

    void takesADeathForATeleport_data()
    {
        QTest::addColumn<QByteArray>("death");
        QTest::newRow("reload") << QByteArray("get_tree().reload_current_scene.call_deferred()");
        QTest::newRow("start") << QByteArray("position = Vector2(40, 136); velocity = Vector2.ZERO");
        QTest::newRow("checkpoint") << QByteArray("position = Vector2(240, 120); velocity = Vector2.ZERO");
    }

    void takesADeathForATeleport()
    {
        QFETCH(QByteArray, death);
        plant("player.gd", "get_tree().reload_current_scene.call_deferred()", death);
        const Input right = Input::holding({Action::Right});
        const Played played =
            playInProcess({{right, 25}, {Input::holding({Action::Right, Action::Jump}), 57}, {{}, 90}});
        QCOMPARE(played.teleports, 1);
        QVERIFY(played.findings.empty());
        QVERIFY(std::abs(played.end.bottom() - 144) < 0.2);
    }

    void putsAnAutoloadBackForEachRun()
    {
        plant("player.gd", "func _physics_process",
              "func _ready() -> void:\n\tTally.falls += 1\n\tposition.x += Tally.falls\n"
              "\tprintraw('{\"error\": 1}')\n\nfunc _physics_process");
        const Played played = playInProcess({{{}, 1}});
        QCOMPARE(played.end.x, 35);
        QCOMPARE(played.notes.size(), 2); // the hero and the keys, and no word of a restart that differs
    }

    void judgesAPolygonByABoxInsideIt()
    {
        plant("level.tscn", "RectangleShape2D\" id=\"body\"]\nsize = Vector2(12, 14)",
              "ConvexPolygonShape2D\" id=\"body\"]\npoints = PackedVector2Array(0, -7, 6, 0, 0, 7, -6, 0)");
        const Played played =
            playInProcess({{Input::holding({Action::Right}), 60}, {Input::holding({Action::Dash}), 1}});
        QCOMPARE(played.end.size(), (Vec2{6, 7}));
        QCOMPARE(played.findings.size(), 1);
        QCOMPARE(played.findings.front().kind, Finding::Kind::Tunnelled);
    }

    void followsTilesThatGo()
    {
        plant("player.gd", "\tmove_and_slide()",
              "\tmove_and_slide()\n\tif is_on_wall():\n\t\tget_node(\"../Walls\").erase_cell(Vector2i(7, 8))");
        const Played played = playInProcess({{Input::holding({Action::Right}), 60}});
        QVERIFY(played.end.x > 128);
        QVERIFY(played.findings.empty());
    }

    void takesTheUsersKeysAndSaysWhatItLacks()
    {
        write("up.json", "{'inputs': [{'keys': ['up'], 'frames': 6}]}");
        QCOMPARE(play("run", "--replay up.json --final --keys up=move_right --entity Player"), 0);
        QVERIFY2(std::abs(QJsonDocument::fromJson(m_out)["entities"][0]["x"].toDouble() - 45) < 0.01, m_out);
        QCOMPARE(play("run", "--replay up.json --keys up=fly"), 2);
        QVERIFY2(m_err.contains("\"fly\" is neither a key nor an action"), m_err);
        QCOMPARE(play("run", "--replay up.json --entity Bob"), 2);
        QVERIFY2(m_err.contains("no body named \"Bob\". It has Exit, Player"), m_err);
    }

    /// A project's warning levels apply to the adapter too. This is also the adapter's type check.
    void runsWhereWarningsAreErrors()
    {
        QByteArray strict = "[debug]\n";
        for (const char* name :
             {"untyped_declaration", "inferred_declaration", "unsafe_property_access", "unsafe_method_access",
              "unsafe_cast", "unsafe_call_argument", "narrowing_conversion", "incompatible_ternary", "integer_division",
              "unused_variable", "unused_parameter", "unused_private_class_variable", "shadowed_variable",
              "shadowed_variable_base_class", "shadowed_global_identifier", "confusable_local_declaration",
              "static_called_on_instance", "int_as_enum_without_cast", "unreachable_code"})
            strict += QByteArray("gdscript/warnings/") + name + "=2\n";
        plant("project.godot", "[display]", strict + "[display]");
        QVERIFY2(play("hunt", "--frames 100 --out found --ignore embedded,tunnelled --engine-timeout 3") == 0, m_err);
    }
};

TILESTEP_SUITE(GodotGameTest);

} // namespace tilestep::test

#include "tst_godot_game.moc"
