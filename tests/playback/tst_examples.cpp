#include "document/edits/art_collision.h"
#include "formats/level_file.h"
#include "support/suite.h"

#include <tilestep/analysis/reach.h>

namespace tilestep::test {

class ExamplesTest : public QObject {
    Q_OBJECT

    static Level levelOf(const QString& name) { return readLevelFile(":/examples/" + name + ".json")->level; }
    static Replay replayOf(const QString& name) { return *readReplayFile(":/examples/" + name + ".replay.json"); }

    /// Each frame's box of an entity in the fault gallery.
    static std::vector<Box> galleryBoxes(const std::string& name, const std::string& resolver = {})
    {
        Level level = levelOf("faults");
        const int entity = level.findEntity(name).value();
        if (!resolver.empty()) {
            level.entities.edit()[entity].resolver = resolver;
            level.entities.edit()[entity].options = {};
        }
        const Simulation simulation = *Simulation::create(level);
        std::vector<Box> boxes;
        for (State state = simulation.start(); state.frame < 400; simulation.step(state, {}))
            boxes.push_back(simulation.boxOf(state, entity));
        return boxes;
    }

private slots:
    void runIsPinned_data()
    {
        QTest::addColumn<QString>("hashes"); // of all frames up to the end of each quarter
        QTest::newRow("platformer") << "b64d44908aa8ed4f a924f4f47c655d67 2f67568c239fdd91 1c0a0ba74661c190";
        QTest::newRow("vault") << "f0abc09eea7a5088 8567aa83b8cfaf9c bc54f8186012ea35 e364d0e9191dac29";
        QTest::newRow("toybox") << "6cf08612ea1ed187 f47b91601eb76855 dc6f409e237740b9 6af5d7c3e8a2a537";
        QTest::newRow("dungeon") << "48a16a64fc47b3f 97301ae1261a92d5 bf0a1b80d6d83df9 b111fda31883196f";
        QTest::newRow("puzzle") << "97ff6768c7e65f9b 88e9fcd2f377d15a d5f5cd646bae31e7 60b3b982e2e45eda";
        QTest::newRow("shooter") << "8d9b30225c723cc3 7c40968dd5bd69ec 7224a85e161032fc 24305e5bafc856ed";
        QTest::newRow("faults") << "8945b29342f41f30 360b8ca190c6b80f 33644baa91cb2ce a15134a75fbec5ab";
    }
    void runIsPinned()
    {
        QFETCH(QString, hashes);
        const Replay replay = replayOf(QTest::currentDataTag());
        const Simulation simulation = *Simulation::create(levelOf(QTest::currentDataTag()), replay.fps);
        State state = *startState(simulation, replay.start);
        std::uint64_t hash = hashOf(state);
        QStringList found;
        for (int quarter = 1; quarter <= 4; ++quarter) {
            while (state.frame < replay.inputs.size() * quarter / 4) {
                simulation.step(state, replay.inputs.at(state.frame));
                hash = hashOf(state, hash);
            }
            found << QString::number(hash, 16);
        }
        QVERIFY(!replay.expect.empty());
        QCOMPARE(unmetExpectations(simulation, state, replay.expect), std::vector<std::string>());
        const int same = static_cast<int>(std::ranges::mismatch(found, hashes.split(QChar::Space)).in1 - found.begin());
        QVERIFY2(same == 4, qPrintable(QString("The run first differs in frames %1 to %2. Its hashes are now %3")
                                           .arg(replay.inputs.size() * same / 4)
                                           .arg(replay.inputs.size() * (same + 1) / 4)
                                           .arg(found.join(' '))));
    }

    void gridIsWhatTheArtNames_data() { runIsPinned_data(); }
    void gridIsWhatTheArtNames()
    {
        const Level level = levelOf(QTest::currentDataTag());
        Level reset = level;
        resetCollisionFromArt(reset, [](Cell) { return true; });
        QVERIFY(reset.map == level.map);
    }

    void theVaultHasOneSoftlock()
    {
        const Simulation vault = *Simulation::create(levelOf("vault"));
        const ReachResult result = reach(vault, vault.start(), 0, 1, {.frames = 300'000, .findsSoftlocks = true});
        QCOMPARE(result.softlocks.size(), 1U);
        QVERIFY(result.softlocks[0].isProved && result.softlocks[0].message.starts_with("Spending key on treasury"));
    }

    void galleryShowsFaultsThatSmoothDoesNotHave_data()
    {
        using Sign = std::function<bool(const Box&, const Box&)>;
        QTest::addColumn<Sign>("shows");
        const auto row = [](const char* entity, const Sign& shows) { QTest::newRow(entity) << shows; };
        const auto jumpsOver = [](double wall) {
            return [wall](const Box& from, const Box& to) { return from.right() <= wall && to.x >= wall + 16; };
        };
        const auto sinksInto = [](Box block) {
            return [block](const Box&, const Box& to) { return overlaps(to, block.grown(-0.5)); };
        };
        row("substep-stuck", [](const Box& from, const Box& to) {
            return from == to && overlaps(to, {256, 48, 48, 48});
        });
        row("substep-tunnels", jumpsOver(496));
        row("probe-corner", sinksInto({80, 208, 32, 32}));
        row("probe-gap", sinksInto({224, 192, 16, 16}));
        row("probe-sideways", [](const Box& from, const Box& to) { return to.x == from.x - 14; });
        row("probe-tunnels", jumpsOver(480));
        row("span-tunnels", jumpsOver(96));
        row("span-sinks", sinksInto({304, 336, 32, 48}));
        row("span-edge", [](const Box& from, const Box& to) { return from.right() >= 590 && to.x <= from.x - 10; });
    }
    void galleryShowsFaultsThatSmoothDoesNotHave()
    {
        using Sign = std::function<bool(const Box&, const Box&)>;
        QFETCH(Sign, shows);
        const auto showsUnder = [&](const std::string& resolver) {
            const std::vector<Box> boxes = galleryBoxes(QTest::currentDataTag(), resolver);
            return std::ranges::adjacent_find(boxes, shows) != boxes.end();
        };
        QVERIFY(showsUnder({}));
        QVERIFY(!showsUnder("smooth"));
    }
};

TILESTEP_SUITE(ExamplesTest);

} // namespace tilestep::test

#include "tst_examples.moc"
