#include "io/quotes.h"
#include "support/suite.h"

#include <tilestep/analysis/recording/game_recording_json.h>
#include <tilestep/c/tilestep.h>
#include <tilestep/io/project_json.h>
#include <tilestep/io/replay_json.h>

#include <QTemporaryDir>

#include <thread>

namespace tilestep::test {

template <auto Free>
struct FreeHandle {
    void operator()(auto* handle) const { Free(handle); }
};
using CLevel = std::unique_ptr<TilestepLevel, FreeHandle<tilestep_level_free>>;
using CResolver = std::unique_ptr<TilestepResolver, FreeHandle<tilestep_resolver_free>>;
using CSimulation = std::unique_ptr<TilestepSimulation, FreeHandle<tilestep_simulation_free>>;
using CState = std::unique_ptr<TilestepState, FreeHandle<tilestep_state_free>>;

namespace {

/// Null if `make` fails.
template <typename Handle, typename Make, typename... Arguments>
Handle madeBy(Make make, Arguments... arguments)
{
    typename Handle::pointer handle = nullptr;
    make(arguments..., &handle);
    return Handle(handle);
}

constexpr const char* kCavernsFile = TILESTEP_SOURCE_DIR "/resources/examples/caverns/caverns.tilestep";
constexpr const char* kWalkthroughFile =
    TILESTEP_SOURCE_DIR "/resources/examples/caverns/takes/walkthrough.replay.json";

CLevel cLevelWithAKey()
{
    const std::string text = quotes("{'solid_tiles': [1], 'tiles': {'1': {'name': 'wall'}}, 'grid': [[0, 0, 1]],"
                                    "'collision_shapes': [{'name': 'rock', 'polygon': [[24, 0], [28, 0], [28, 2]]}],"
                                    "'entities': [{'name': 'hero', 'box': [0, 4, 12, 12], 'controller': 'platformer'},"
                                    "{'name': 'key', 'box': [14, 8, 4, 4], 'on_touch': {'give': {'key': 2}}}]}");
    const TilestepFile file{"level.json", text.data(), text.size()};
    return madeBy<CLevel>(tilestep_level_parse, &file, 1);
}

CSimulation cSimulationOf(const CLevel& level, double fps = 60)
{
    return madeBy<CSimulation>(tilestep_simulation_create, level.get(), fps, nullptr);
}

std::uint64_t cHashOf(const CSimulation& game)
{
    std::uint64_t hash = 0;
    tilestep_simulation_hash(game.get(), &hash);
    return hash;
}

std::string cExportOf(const CSimulation& game, std::int32_t format)
{
    const char* text = "";
    tilestep_simulation_export(game.get(), format, &text);
    return text;
}

/// Calls a function with good arguments, and then with each in turn null, unless its place is among `optional`.
template <typename... Parameters>
void checkNullArguments(TilestepStatus (*function)(Parameters...), const std::set<int>& optional,
                        std::type_identity_t<Parameters>... arguments)
{
    for (int nulled = -1; nulled < static_cast<int>(sizeof...(Parameters)); ++nulled) {
        int place = 0;
        bool isNull = false;
        const auto pass = [&]<typename T>(T argument) {
            const bool isThisOne = place++ == nulled && std::is_pointer_v<T>;
            isNull = isNull || isThisOne;
            return isThisOne ? T() : argument;
        };
        const TilestepStatus status = std::apply(function, std::tuple{pass(arguments)...});
        QCOMPARE(status, isNull && !optional.contains(nulled) ? TILESTEP_NULL_ARGUMENT : TILESTEP_OK);
    }
}

} // namespace

#define VERIFY_STATUS(call, status, words)                                                                             \
    do {                                                                                                               \
        QCOMPARE(call, TilestepStatus{status});                                                                        \
        QVERIFY2(QByteArray(tilestep_error()).contains(words), tilestep_error());                                      \
    } while (false)

#define VERIFY_CALL(call) QVERIFY2((call) == TILESTEP_OK, tilestep_error())

class CInterfaceTest : public QObject {
    Q_OBJECT

private slots:
    void movesAsEachResolverDoes()
    {
        const CLevel level = cLevelWithAKey();
        const char* text = nullptr;
        VERIFY_CALL(tilestep_level_json(level.get(), &text));
        const TileMap map = levelFromJson(text)->level.map;
        const TilestepBox obstacle{15, 15, 2, 1};
        const std::array obstacles{Box{15, 15, 2, 1}};
        for (const Resolver& resolver : Rules::builtIn().resolvers) {
            const std::string settings = quotes("{'resolver': '" + resolver.name + "'}");
            const auto handle = madeBy<CResolver>(tilestep_resolver_create, settings.c_str());
            QVERIFY(handle);
            for (const double dx : {-3.5, 4.25, 30.0}) {
                const TilestepMove move{{2, 3, 12, 12}, {dx, 2}, TILESTEP_GROUNDED, 1, &obstacle};
                TilestepMoveEnd end{};
                VERIFY_CALL(tilestep_move(level.get(), handle.get(), &move, &end));
                const Resolution wanted =
                    resolver.resolve(map, {{2, 3, 12, 12}, {dx, 2}, {.grounded = true}, nullptr, obstacles}, {});
                QVERIFY(end.x == wanted.box.x && end.y == wanted.box.y);
                QCOMPARE(end.contacts, wanted.contacts.bits());
                QCOMPARE(end.ground, wanted.groundPixels);
            }
        }
    }

    void refusesEachNullArgument()
    {
        const CLevel ownLevel = cLevelWithAKey();
        const CSimulation ownGame = cSimulationOf(ownLevel);
        const auto state = madeBy<CState>(tilestep_state_create);
        TilestepLevel* level = ownLevel.get();
        TilestepSimulation* game = ownGame.get();
        const TilestepVec vec{1, 1};
        const TilestepBox box{1, 1, 1, 1};
        const TilestepMove move{box, vec};
        const TilestepFilter filter{};
        const TilestepFile file{"level.json", "", 0};
        const QTemporaryDir folder;
        const QByteArray path = folder.filePath("game.jsonl").toUtf8();
        TilestepLevelInfo info;
        TilestepTile tile;
        TilestepMoveEnd end;
        TilestepFrame frame;
        TilestepEntity entity;
        TilestepItem item;
        TilestepHit hit;
        const TilestepEvent* events = nullptr;
        const TilestepTarget* targets = nullptr;
        const char* text = nullptr;
        std::size_t count = 0;
        std::int32_t index = 0;
        std::uint64_t hash = 0;

        checkNullArguments(tilestep_level_files, {}, &file, &text);
        checkNullArguments(tilestep_level_info, {}, level, &info);
        checkNullArguments(tilestep_level_tile, {}, level, &vec, &tile);
        checkNullArguments(tilestep_level_json, {}, level, &text);
        checkNullArguments(tilestep_level_summary, {}, level, &text);
        checkNullArguments(tilestep_move, {1}, level, nullptr, &move, &end);
        checkNullArguments(tilestep_level_raycast, {3}, level, &vec, &vec, &filter, &hit);
        checkNullArguments(tilestep_level_sweep, {3}, level, &box, &vec, &filter, &hit);
        checkNullArguments(tilestep_level_area, {2}, level, &box, &filter, &targets, &count);
        checkNullArguments(tilestep_simulation_raycast, {3}, game, &vec, &vec, &filter, &hit);
        checkNullArguments(tilestep_simulation_sweep, {3}, game, &box, &vec, &filter, &hit);
        checkNullArguments(tilestep_simulation_area, {2}, game, &box, &filter, &targets, &count);
        checkNullArguments(tilestep_simulation_step, {2}, game, 0, &vec);
        checkNullArguments(tilestep_simulation_frame, {}, game, &frame);
        checkNullArguments(tilestep_simulation_find, {}, game, "key", &index);
        checkNullArguments(tilestep_simulation_entity, {}, game, 0, &entity);
        checkNullArguments(tilestep_simulation_entity_json, {}, game, 0, &text);
        checkNullArguments(tilestep_simulation_item, {}, game, 0, &item);
        checkNullArguments(tilestep_simulation_events, {}, game, &events, &count);
        checkNullArguments(tilestep_simulation_hash, {}, game, &hash);
        checkNullArguments(tilestep_simulation_save, {}, game, state.get());
        checkNullArguments(tilestep_simulation_restore, {}, game, state.get());
        checkNullArguments(tilestep_simulation_export, {}, game, TILESTEP_REPLAY, &text);
        checkNullArguments(tilestep_simulation_write, {}, game, TILESTEP_RECORDING, path.data());

        VERIFY_STATUS(tilestep_level_load(kCavernsFile, nullptr), TILESTEP_NULL_ARGUMENT, "handle");
        VERIFY_STATUS(tilestep_level_load(nullptr, &level), TILESTEP_NULL_ARGUMENT, "path is null");
        QVERIFY(!level);
        VERIFY_STATUS(tilestep_level_parse(nullptr, 1, &level), TILESTEP_NULL_ARGUMENT, "files");
        VERIFY_STATUS(tilestep_level_room(nullptr, "cave", &level), TILESTEP_NULL_ARGUMENT, "level");
        VERIFY_STATUS(tilestep_simulation_level(nullptr, &level), TILESTEP_NULL_ARGUMENT, "simulation");
        VERIFY_STATUS(tilestep_simulation_create(nullptr, 60, nullptr, &game), TILESTEP_NULL_ARGUMENT, "level");
        QVERIFY(!game);
        QVERIFY(!madeBy<CResolver>(tilestep_resolver_create, nullptr));
        tilestep_level_free(nullptr);
        tilestep_resolver_free(nullptr);
        tilestep_simulation_free(nullptr);
        tilestep_state_free(nullptr);
    }

    void refusesBadValues()
    {
        const CLevel level = cLevelWithAKey();
        const CSimulation game = cSimulationOf(level);
        TilestepMoveEnd end{.x = 7};
        const auto moved = [&](const TilestepMove& move) { return tilestep_move(level.get(), nullptr, &move, &end); };
        const TilestepBox flat{0, 0, 4, 0};
        VERIFY_STATUS(moved({{NAN, 0, 1, 1}}), TILESTEP_BAD_ARGUMENT, "box: expected a number");
        VERIFY_STATUS(moved({{0, 0, 1, 1}, {0, 2e9}}), TILESTEP_BAD_ARGUMENT, "delta: expected a number");
        VERIFY_STATUS(moved({{0, 0, 1, 1}, {}, 0, 1, &flat}), TILESTEP_BAD_ARGUMENT, "obstacles: the size");
        VERIFY_STATUS(moved({{0, 0, 1, 1}, {}, 0, 1, nullptr}), TILESTEP_NULL_ARGUMENT, "obstacles");
        VERIFY_STATUS(moved({{0, 0, 1, 1}, {}, 4}), TILESTEP_BAD_ARGUMENT, "flags");
        QCOMPARE(end.x, 7);

        const TilestepVec nowhere{NAN, 0};
        TilestepEntity entity;
        const char* text = nullptr;
        VERIFY_STATUS(tilestep_simulation_step(game.get(), 0, &nowhere), TILESTEP_BAD_ARGUMENT, "axis");
        VERIFY_STATUS(tilestep_simulation_step(game.get(), 64, nullptr), TILESTEP_BAD_ARGUMENT, "keys");
        VERIFY_STATUS(tilestep_simulation_entity(game.get(), 2, &entity), TILESTEP_NOT_FOUND, "2 entities");
        VERIFY_STATUS(tilestep_simulation_entity(game.get(), -1, &entity), TILESTEP_NOT_FOUND, "-1");
        VERIFY_STATUS(tilestep_simulation_export(game.get(), 2, &text), TILESTEP_BAD_ARGUMENT, "format");
        QCOMPARE(cHashOf(game), cHashOf(cSimulationOf(level)));

        QVERIFY(!cSimulationOf(level, NAN));
        for (const char* start : {"{", "[]", "{'villain': {'x': 1}}", "{'hero': {'z': 1}}"})
            QVERIFY(!madeBy<CSimulation>(tilestep_simulation_create, level.get(), 60, quotes(start).c_str()));
        for (const char* settings : {"", "3", "{'resolver': 'soft'}", "{'option': {}}", "{'options': {'step_up': -1}}"})
            QVERIFY(!madeBy<CResolver>(tilestep_resolver_create, quotes(settings).c_str()));
    }

    void tellsWhatIsWrongWithAFile()
    {
        TilestepLevel* level = nullptr;
        VERIFY_STATUS(tilestep_level_load("no such.json", &level), TILESTEP_MISSING_FILE, "no such.json");
        VERIFY_STATUS(tilestep_level_load(TILESTEP_SOURCE_DIR, &level), TILESTEP_FILE_ERROR, "folder");
        VERIFY_STATUS(tilestep_level_load(TILESTEP_SOURCE_DIR "/LICENSE", &level), TILESTEP_BAD_LEVEL, "line 1");

        const std::string project = quotes("{'levels': [{'file': 'rooms/a.json'}]}");
        const std::array files{TilestepFile{"game.tilestep", project.data(), project.size()},
                               TilestepFile{"rooms/a.json", "{}", 2}};
        const char* text = nullptr;
        VERIFY_CALL(tilestep_level_files(files.data(), &text));
        QCOMPARE(text, quotes("['rooms/a.json']").c_str());
        VERIFY_STATUS(tilestep_level_parse(files.data(), 0, &level), TILESTEP_BAD_ARGUMENT, "count");
        VERIFY_STATUS(tilestep_level_parse(files.data(), 1, &level), TILESTEP_MISSING_FILE, "rooms/a.json");
        VERIFY_STATUS(tilestep_level_parse(files.data(), 2, &level), TILESTEP_BAD_LEVEL, "rooms/a.json: ");
    }

    void eachThreadHasItsOwnError()
    {
        VERIFY_STATUS(tilestep_state_create(nullptr), TILESTEP_NULL_ARGUMENT, "handle");
        std::thread([] { tilestep_level_info(nullptr, nullptr); }).join();
        QVERIFY(QByteArray(tilestep_error()).contains("handle"));
    }

    void answersQueries()
    {
        const CLevel level = cLevelWithAKey();
        const CSimulation game = cSimulationOf(level);
        const TilestepVec from{4, 10};
        const TilestepVec to{44, 10};
        const TilestepFilter asHero{.asker = "hero"};
        TilestepHit hit{};
        VERIFY_CALL(tilestep_level_raycast(level.get(), &from, &to, nullptr, &hit));
        QCOMPARE(std::tuple(hit.time, hit.at.x, hit.normal.x, hit.target.col), std::tuple(0.7, 32.0, -1.0, 2));
        VERIFY_CALL(tilestep_simulation_raycast(game.get(), &from, &to, nullptr, &hit));
        QCOMPARE(std::tuple(hit.inside, hit.target.kind, hit.target.index), std::tuple(1, +TILESTEP_TARGET_ENTITY, 0));
        VERIFY_CALL(tilestep_simulation_raycast(game.get(), &from, &to, &asHero, &hit));
        QCOMPARE(hit.target.name, "key");
        VERIFY_STATUS(tilestep_level_raycast(level.get(), &from, &to, &asHero, &hit), TILESTEP_BAD_ARGUMENT, "asker");

        const TilestepBox box{1, 5, 2, 2};
        const TilestepVec delta{4, 1};
        VERIFY_CALL(tilestep_level_sweep(level.get(), &box, &delta, nullptr, &hit));
        QCOMPARE(std::tuple(hit.time, hit.at.x, hit.target.kind), std::tuple(1.0, 5.0, +TILESTEP_TARGET_NONE));

        const TilestepBox area{-1, 0, 40, 16};
        const TilestepTarget* targets = nullptr;
        std::size_t count = 0;
        VERIFY_CALL(tilestep_simulation_area(game.get(), &area, &asHero, &targets, &count));
        QStringList found;
        for (const TilestepTarget& target : std::span(targets, count))
            found << QString::asprintf("%d %s %u", target.kind, target.name, target.side);
        QCOMPARE(found, QStringList({"1 wall 0", "2 rock 0", "3  1", "4 key 0"}));
    }

    void reportsEventsAndItems()
    {
        const CSimulation game = cSimulationOf(cLevelWithAKey()); // it outlives the level
        TilestepItem item{};
        for (int frame = 0; frame < 60 && item.count == 0; ++frame) {
            VERIFY_CALL(tilestep_simulation_step(game.get(), TILESTEP_RIGHT, nullptr));
            VERIFY_CALL(tilestep_simulation_item(game.get(), 0, &item));
        }
        QCOMPARE(item.name, "key");
        QCOMPARE(item.count, 2);
        const TilestepEvent* events = nullptr;
        std::size_t count = 0;
        VERIFY_CALL(tilestep_simulation_events(game.get(), &events, &count));
        QVERIFY(count > 0);
        const TilestepEvent& last = events[count - 1];
        QCOMPARE(QStringList({last.type, last.entity, last.other, last.side}),
                 QStringList({"rule", "hero", "key", ""}));
    }

    void playsAProjectAndGoesBackAcrossItsRooms()
    {
        const auto level = madeBy<CLevel>(tilestep_level_load, kCavernsFile);
        const CSimulation game = cSimulationOf(level);
        const auto start = madeBy<CState>(tilestep_state_create);
        const auto end = madeBy<CState>(tilestep_state_create);
        VERIFY_CALL(tilestep_simulation_save(game.get(), start.get()));

        const Replay replay = *loadReplay(kWalkthroughFile);
        const Simulation simulation = *Simulation::ofProject(loadProject(kCavernsFile)->project);
        State state = simulation.start();
        while (state.frame < replay.inputs.size()) {
            VERIFY_CALL(tilestep_simulation_step(game.get(), replay.inputs.at(state.frame).keys, nullptr));
            simulation.step(state, replay.inputs.at(state.frame));
        }
        QCOMPARE(cHashOf(game), hashOf(state));
        VERIFY_CALL(tilestep_simulation_save(game.get(), end.get()));

        TilestepFrame frame{};
        VERIFY_CALL(tilestep_simulation_restore(game.get(), start.get()));
        VERIFY_CALL(tilestep_simulation_step(game.get(), TILESTEP_DASH, nullptr));
        VERIFY_CALL(tilestep_simulation_frame(game.get(), &frame));
        QCOMPARE(frame.room, "meadow");

        // The wrong turn is in neither export, and the state needs nothing of the simulation that saved it.
        const CSimulation other = cSimulationOf(level);
        VERIFY_CALL(tilestep_simulation_restore(other.get(), end.get()));
        VERIFY_CALL(tilestep_simulation_frame(other.get(), &frame));
        QCOMPARE(frame.room, "garden");
        const auto written = replayFromJson(cExportOf(other, TILESTEP_REPLAY));
        QVERIFY(written->inputs == replay.inputs && written->expect == replay.expect);
        const auto recording = gameRecordingFromJson(cExportOf(other, TILESTEP_RECORDING), Rules::builtIn());
        VERIFY_OK(recording);
        QVERIFY(recording->inputs == replay.inputs && recording->warnings.empty());
        QVERIFY(recording->frames.front()->poses.front().position == simulation.start().entities.front().position);
        QVERIFY(recording->frames.back()->poses.front().position == state.entities.front().position);
    }

    void aStateBringsItsOwnFixtures()
    {
        const std::string text = quotes("{'grid': [[0]], 'entities': [{'name': 'sign', 'box': [1, 1, 2, 2]}]}");
        const TilestepFile file{"level.json", text.data(), text.size()};
        const auto level = madeBy<CLevel>(tilestep_level_parse, &file, 1);
        const std::string start = quotes("{'sign': {'x': 9}}");
        const std::array games{cSimulationOf(level),
                               madeBy<CSimulation>(tilestep_simulation_create, level.get(), 60.0, start.c_str())};
        const std::array hashes{cHashOf(games[0]), cHashOf(games[1])};
        const std::array states{madeBy<CState>(tilestep_state_create), madeBy<CState>(tilestep_state_create)};
        QVERIFY(hashes[0] != hashes[1]);
        for (const int index : {0, 1})
            VERIFY_CALL(tilestep_simulation_save(games[index].get(), states[index].get()));
        for (const int index : {0, 0, 0, 1, 1, 0, 1, 0}) {
            VERIFY_CALL(tilestep_simulation_restore(games[1].get(), states[index].get()));
            QCOMPARE(cHashOf(games[1]), hashes[index]);
        }
    }

    void aMoveMeetsTheRoomNextDoor()
    {
        const std::string project = quotes("{'solid_tiles': [1], 'levels': [{'file': 'a.json', 'at': [0, 0]},"
                                           "{'file': 'b.json', 'at': [16, 0]}]}");
        const std::string a = quotes("{'grid': [[0]]}");
        const std::string b = quotes("{'grid': [[0, 1]]}");
        const std::array files{TilestepFile{"game.tilestep", project.data(), project.size()},
                               TilestepFile{"b.json", b.data(), b.size()}, TilestepFile{"a.json", a.data(), a.size()}};
        const auto level = madeBy<CLevel>(tilestep_level_parse, files.data(), files.size());
        const TilestepMove move{{0, 0, 8, 8}, {40, 0}};
        TilestepMoveEnd end{};
        VERIFY_CALL(tilestep_move(level.get(), nullptr, &move, &end));
        QCOMPARE(end.x, 24);
        VERIFY_CALL(tilestep_move(madeBy<CLevel>(tilestep_level_room, level.get(), "b").get(), nullptr, &move, &end));
        QCOMPARE(end.x, 8);
    }

    void refusesAStateThatDoesNotFit()
    {
        const CLevel level = cLevelWithAKey();
        const auto state = madeBy<CState>(tilestep_state_create);
        const auto restoredIn = [&](const CSimulation& game) {
            return tilestep_simulation_restore(game.get(), state.get());
        };
        VERIFY_STATUS(restoredIn(cSimulationOf(level)), TILESTEP_BAD_ARGUMENT, "nothing has been saved");
        VERIFY_CALL(tilestep_simulation_save(cSimulationOf(level).get(), state.get()));
        VERIFY_STATUS(restoredIn(cSimulationOf(cLevelWithAKey())), TILESTEP_BAD_ARGUMENT, "another level");
        VERIFY_STATUS(restoredIn(cSimulationOf(level, 30)), TILESTEP_BAD_ARGUMENT, "another frame rate");
    }

    void freesALongRunOfChangingInputs()
    {
        const std::string text = quotes("{'grid': [[0]]}");
        const TilestepFile file{"level.json", text.data(), text.size()};
        const CSimulation game = cSimulationOf(madeBy<CLevel>(tilestep_level_parse, &file, 1));
        for (std::uint32_t frame = 0; frame < 200'000; ++frame)
            VERIFY_CALL(tilestep_simulation_step(game.get(), frame % 2, nullptr));
    }
};

TILESTEP_SUITE(CInterfaceTest);

} // namespace tilestep::test

#include "tst_c_interface.moc"
