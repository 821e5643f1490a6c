#include "document/edits/clipping.h"
#include "document/edits/entity_edits.h"
#include "document/edits/links.h"
#include "document/edits/reshape.h"
#include "document/recovery.h"
#include "document/source/source_link.h"
#include "document/source/tuning.h"
#include "formats/engines/engine_geometry.h"
#include "formats/import/source_id.h"
#include "formats/map_folder.h"
#include "playback/take_start.h"
#include "reacting_level.h"
#include "render/entity_symbols.h"

namespace tilestep::test {

class PresetsTest : public QObject {
    Q_OBJECT

    /// A level in play.
    struct Played {
        explicit Played(const Level& level) : simulation(*Simulation::create(level)), state(simulation.start()) {}

        void hold(const Input& input, int frames)
        {
            for (int frame = 0; frame < frames; ++frame) {
                simulation.step(state, input);
                highest = std::min(highest, state.entities.front().position.y);
            }
        }
        void run(int frames) { hold(Input::holding({Action::Right}), frames); }

        [[nodiscard]] double column() const
        {
            return state.entities.front().position.x / simulation.level().map.tileWidth();
        }
        [[nodiscard]] bool has(const std::string& name) const
        {
            return state.entities[*simulation.level().findEntity(name)].present;
        }

        Simulation simulation;
        State state;
        double highest = HUGE_VAL;
    };

    static Level roomWith(int tileSize, const std::vector<std::pair<std::string, Cell>>& presets)
    {
        Level level = roomWithHero(tileSize);
        for (const auto& [id, cell] : presets)
            placePreset(level, id, cell);
        return level;
    }

    static const Entity& named(const Level& level, const std::string& name)
    {
        return level.entities[level.findEntity(name).value()];
    }

    /// The entities alone, as a level's file has them.
    static std::string entitiesOf(const Level& level) { return levelToJson({.entities = level.entities}); }

    /// A hero from a file of version 1, whose `jump_height` and `present` are the user's own.
    static Entity heroWithOwnKeys()
    {
        return {.name = "hero",
                .box = {18, 162, 12, 14},
                .controller = "platformer",
                .fields = {{"jump_height", "high"}, {"present", "for Ann"}},
                .idleFields = {"jump_height"}};
    }

private slots:
    void eachWorksAsPlaced_data()
    {
        QTest::addColumn<int>("tile");
        for (const int tile : {8, 16, 48})
            QTest::addRow("%d px", tile) << tile;
    }

    void eachWorksAsPlaced()
    {
        QFETCH(int, tile);
        Played locked(roomWith(tile, {{"coin", {3, 10}}, {"door", {6, 10}}}));
        locked.run(120);
        QCOMPARE(locked.simulation.itemsIn(locked.state), (Items{{"coin", 1}}));
        QVERIFY(!locked.has("coin") && locked.column() < 6);

        Played opened(roomWith(tile, {{"key", {3, 10}}, {"door", {6, 10}}, {"switch", {8, 10}}}));
        opened.run(160);
        QVERIFY(!opened.has("door") && !opened.has("gate") && opened.column() > 13);
        QCOMPARE(opened.simulation.itemsIn(opened.state), Items());

        Played sprung(roomWith(tile, {{"spring", {3, 10}}, {"checkpoint", {2, 10}}}));
        sprung.run(60);
        QVERIFY(sprung.highest < 4.5 * tile && sprung.state.world.checkpoint == 2);

        Played sent(roomWith(tile, {{"teleporter", {3, 10}}, {"power_up", {9, 10}}}));
        sent.run(40);
        QVERIFY(sent.column() > 8 && sent.state.world.tunings.size() == 1);

        Played pushed(roomWith(tile, {{"crate", {3, 10}}}));
        pushed.run(90);
        QVERIFY(pushed.state.entities[1].position.x > 4 * tile);

        Level above = roomWith(tile, {{"crumbling", {1, 6}}, {"enemy", {1, 10}}});
        moveEntity(above.entities.edit(0), {0, -5.0 * tile});
        above.entities.edit(2).fields.set("speed", 0);
        Played fallen(above);
        fallen.hold({}, 25);
        QVERIFY(fallen.has("crumbling"));
        fallen.hold({}, 60);
        QVERIFY(!fallen.has("crumbling") && !fallen.has("enemy"));
        fallen.hold({}, 90);
        QVERIFY(fallen.has("crumbling") && fallen.state.entities[0].position.y > 10 * tile);
    }

    void powerUpSuitsTheHero()
    {
        for (const char* controller : {"platformer", "top_down", "grid"}) {
            Level level = roomWithHero(16, controller);
            placePreset(level, "power_up", {3, 10});
            Played played(level);
            played.run(60);
            QVERIFY2(played.state.world.tunings.size() == 1, controller);
        }
    }

    void eachHasASymbolOfItsOwn()
    {
        std::set<EntitySymbol::Kind> kinds;
        for (const Preset& preset : presetsOf(Rules::builtIn())) {
            const auto symbol = symbolOf(presetEntities(roomWithHero(), preset.id, {}, {}, Rules::builtIn()).front());
            QCOMPARE(symbol.has_value(), preset.reacts || preset.id == "crate");
            QVERIFY(!symbol || kinds.insert(symbol->kind).second);
        }
    }

    void feelsJumpAsHighAsTheirHandleShows()
    {
        for (const int tile : {16, 24}) {
            Level level = roomWithHero(tile);
            QCOMPARE(feelOf(level.entities[0], tile), 0);
            for (int index = static_cast<int>(feels().size()) - 1; index >= 0; --index) {
                applyFeel(level.entities.edit(0), feels()[index], tile);
                QCOMPARE(feelOf(level.entities[0], tile), index);
                Played played(level);
                played.hold({}, 2);
                played.hold(Input::holding({Action::Jump}), 90);
                QVERIFY(std::abs(played.highest - level.entities[0].box.y - freeJumpOf(level.entities[0])->top.y)
                        < 0.5);
            }
        }
    }

    void jumpThatNeverEndsHasNoHandle()
    {
        for (const Object& fields : {Object{{"gravity", 0}}, Object{{"jump_speed", 0}}, Object{{"jump_speed", 1e9}}})
            QVERIFY(!freeJumpOf({.controller = "platformer", .fields = fields}));
    }

    void largerTilesScaleWhatRulesGive()
    {
        Level level = roomWith(16, {{"spring", {3, 10}}});
        level.entities.edit(1).onTouch.front().set = {{"dash", true}, {"air_jumps", 1}, {"speed", 100}};
        rescale(level, 32, 32, Rules::builtIn());
        QCOMPARE(level.entities[1].onTouch.front().launch, (Launch{.y = -900}));
        QCOMPARE(level.entities[1].onTouch.front().set, (Object{{"dash", 600}, {"air_jumps", 1}, {"speed", 200}}));
    }

    void usersOwnKeysStayIdle()
    {
        Level level = roomWithHero();
        level.entities = std::vector{heroWithOwnKeys()};
        rescale(level, 32, 32, Rules::builtIn());
        Entity& hero = level.entities.edit(0);
        for (const char* controller : {"static", "platformer"}) {
            switchController(hero, controller, Rules::builtIn());
            VERIFY_OK(Rules::builtIn().check(hero));
            QCOMPARE(*hero.fields.find("jump_height"), Value("high"));
        }
        moveJumpTop(hero, {0, -10});
        VERIFY_OK(Rules::builtIn().check(hero));
        QCOMPARE(hero.properties, (Object{{"jump_height", "high"}}));
    }

    void copiesLinkToEachOtherOrElseToTheOriginals()
    {
        Level level = roomWith(16, {{"switch", {3, 10}}, {"teleporter", {5, 5}}, {"teleporter", {5, 2}}});
        QCOMPARE(named(level, "teleporter3").onTouch.front().goTo, "teleporter4");
        QCOMPARE(named(level, "teleporter4").onTouch.front().goTo, "teleporter3");
        addCopies(level, entitiesNamed(level, {"switch", "gate"}), {});
        addCopies(level, entitiesNamed(level, {"switch"}), {});
        QCOMPARE(named(level, "switch2").onTouch.front().toggle.front(), "gate2");
        QCOMPARE(named(level, "switch3").onTouch.front().toggle.front(), "gate");
    }

    void keysSurviveTheClipboardAndRecovery()
    {
        const Level level = levelWithEveryPreset();
        Document source(level);
        EditContext copying(source);
        const auto names = entityNames(level);
        copying.selectEntities({names.begin(), names.end()});
        Document target(Level{.map = level.map});
        EditContext pasting(target);
        const QTemporaryDir folder;
        {
            RecoveryCopy copy(target, folder.path());
            paste(pasting, *copySelection(copying));
            pasting.editEntities("Back", [](Entity& entity) { moveEntity(entity, {-16, 0}); });
            QCOMPARE(entitiesOf(target.level()), entitiesOf(level));
            QVERIFY(copy.flush());
        }
        QCOMPARE(entitiesOf(findRecoverable(folder.path()).at(0).level.value()), entitiesOf(level));

        Level changed = level;
        changed.entities.edit(2).onTouch.front().after = 1;
        QVERIFY((LevelDiff{level, changed}.affectsPlay()));
    }

    void keysSurviveOwnExports()
    {
        const MapFolder folder;
        Level old = roomWithHero();
        old.entities = std::vector{heroWithOwnKeys()};
        for (const Format& format : {tmxFormat(), tmjFormat(), ldtkFormat(), godotFormat()}) {
            for (const Level& level : {levelWithEveryPreset(), old}) {
                const QString path =
                    folder.path(QString("%1.%2").arg(level.entities.size()).arg(format.extensions.front()));
                VERIFY_OK(writeLevelFile(path, level, {}, format));
                const auto read = readLevelFile(path);
                VERIFY_OK(read);
                QCOMPARE(toQt(entitiesOf(withoutSourceIds(read->level))).split('\n'),
                         toQt(entitiesOf(level)).split('\n'));
            }
        }
    }

    void keysSurviveSavingInPlace()
    {
        const MapFolder folder;
        folder.write("grid.csv", "0,0,0,0\n0,0,0,0\n1,1,1,1\n");
        folder.write("map.tmx", smallTmx(csvLayer("Walls", "0,0,0,1,1,1")
                                         + "<objectgroup name='things'><object id='2' name='sign' x='17' y='1' "
                                           "width='4' height='4'/></objectgroup>"));
        for (const Format& format : {tmxFormat(), ldtkFormat(), godotFormat()})
            VERIFY_OK(writeLevelFile(folder.path("own." + format.extensions.front()),
                                     sketchLevel({"....", "####"}, {{.name = "sign", .box = {1, 1, 4, 4}}}), {},
                                     format));
        for (const char* file : {"grid.csv", "map.tmx", "own.tmx", "own.ldtk", "own.tscn"}) {
            const SourceLink link(*readSourceLevel(folder.path(file), {}));
            Level level = link.onDisk().level;
            if (const auto sign = level.findEntity("sign")) {
                level.entities.edit(*sign).onTouch = {{.launch = {.y = -9}, .toggle = {"gate"}}};
                level.entities.edit(*sign).present = false;
            }
            const Level presets = levelWithEveryPreset();
            addCopies(level, {presets.entities->begin() + 1, presets.entities->end()}, {});
            VERIFY_OK(link.save(level, folder.path(file), link.onDisk().format(), {}));

            const SourceLink again(*readSourceLevel(folder.path(file), {}));
            const auto playOf = [](const Entity& entity) {
                return std::tie(entity.controller, entity.onTouch, entity.present, entity.oneWay, entity.mirrorMask);
            };
            for (const Entity& entity : *level.entities) {
                const auto found = again.onDisk().level.findEntity(entity.name);
                QVERIFY2(found && playOf(again.onDisk().level.entities[*found]) == playOf(entity)
                             && again.onDisk().level.entities[*found].solid == entity.solid,
                         qPrintable(QString(file) + ": " + toQt(entity.name)));
            }
        }
    }

    void reimportKeepsRules()
    {
        const Level old = levelWithEveryPreset();
        Level fresh = old;
        for (Entity& entity : fresh.entities.edit()) {
            entity.onTouch.clear();
            entity.present = true;
            entity.oneWay = entity.mirrorMask = false;
        }
        guessTuning(fresh, old, Rules::builtIn());
        QCOMPARE(entitiesOf(fresh), entitiesOf(old));
    }

    void whatCanGoIsNoWallOfAnEnginesMap()
    {
        const EngineGeometry geometry = *engineGeometry(levelWithEveryPreset(), "", true);
        QCOMPARE(geometry.solids, engineGeometry(roomWithHero(), "", true)->solids);
        QCOMPARE(geometry.oneWay, (std::vector<Box>{{96, 64, 48, 8}}));
    }

    void startKeepsTheWorldThatTheLevelStillHas()
    {
        Level level =
            roomWith(16, {{"coin", {2, 10}}, {"power_up", {3, 10}}, {"key", {4, 10}}, {"checkpoint", {5, 10}}});
        level.entities.edit(3).onTouch.front().back = 500;
        Played played(level);
        played.run(45);
        const WorldState& world = played.state.world;
        QVERIFY(!world.timers.empty() && !world.touches.empty() && !world.tunings.empty() && world.checkpoint == 4);
        const PartialStates start = carriedOver(FrameSource(Rules::builtIn()), played.simulation, played.state, level);
        QCOMPARE(startState(played.simulation, startWithin(played.simulation, start))->world, world);

        for (int lost = 0; lost < level.entities.size(); ++lost) {
            std::array<Level, 3> edited{level, level, level};
            edited[0].entities.edit().erase(edited[0].entities.edit().begin() + lost);
            edited[1].entities.edit(lost).onTouch.clear();
            switchController(edited[2].entities.edit(lost), "top_down", Rules::builtIn());
            for (const Level& next : edited) {
                const Simulation simulation = *Simulation::create(next);
                auto state = startState(simulation, startWithin(simulation, start));
                VERIFY_OK(state);
                simulation.step(*state, {});
            }
        }
    }
};

TILESTEP_SUITE(PresetsTest);

} // namespace tilestep::test

#include "tst_presets.moc"
