#include "support/suite.h"

#include <tilestep/io/level_json.h>
#include <tilestep/io/replay_json.h>

namespace tilestep::test {

class BriefReportsTest : public QObject {
    Q_OBJECT

private slots:
    void tellAllOfTheTracedEntityAndEveryDeath()
    {
        int hits = 0;
        for (const std::string name : {"platformer", "toybox", "shooter"}) {
            const std::string path = TILESTEP_SOURCE_DIR "/resources/examples/" + name;
            const Simulation simulation = *Simulation::create(loadLevel(path + ".json")->level);
            const InputTrack inputs = loadReplay(path + ".replay.json")->inputs;
            for (State state = simulation.start(); state.frame < inputs.size();) {
                const int traced = state.frame % 2 == 0 ? 0 : state.frame / 2 % static_cast<int>(state.entities.size());
                FrameReport whole{.trace = EntityTrace{.entity = traced}};
                FrameReport brief{.trace = whole.trace, .isBriefOfOthers = true};
                State twin = state;
                simulation.step(twin, inputs.at(state.frame), &brief);
                simulation.step(state, inputs.at(state.frame), &whole);
                std::erase_if(whole.events, [&](const Event& event) {
                    return event.entity != traced && event.kind != Event::Kind::Died
                           && event.kind != Event::Kind::Crushed;
                });
                QCOMPARE(twin, state);
                QCOMPARE(brief.events, whole.events);
                QCOMPARE(brief.trace->encounters.size(), whole.trace->encounters.size());
                hits += static_cast<int>(std::ranges::count(brief.events, Event::Kind::Hit, &Event::kind));
            }
        }
        QVERIFY(hits > 0);
    }
};

TILESTEP_SUITE(BriefReportsTest);

} // namespace tilestep::test

#include "tst_brief_reports.moc"
