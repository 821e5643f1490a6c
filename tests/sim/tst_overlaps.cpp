#include "play.h"
#include "resolve/random_scene.h"
#include "support/suite.h"

#include <tilestep/sim/overlaps.h>

namespace tilestep::test {

class OverlapsTest : public QObject {
    Q_OBJECT

    static constexpr int kTooMany = 1415; ///< the smallest pile that has more than a million pairs

    static Level pileOf(int count, const Entity& entity, std::vector<Entity> entities = {})
    {
        entities.insert(entities.end(), count, entity);
        return sketchLevel({"....", "...."}, std::move(entities));
    }

private slots:
    void pairsAreThoseWithAMoverHoweverDense()
    {
        for (const double spread : {400.0, 10.0}) {
            Dice dice(1);
            std::vector<Box> boxes(300);
            for (Box& box : boxes)
                box = {dice.between(0, spread), dice.between(0, spread), dice.pick({8.0, 8.0, 40.0}), 8};
            const auto moves = [](int box) { return box % 3 == 1; };
            std::vector<BroadPhase::Pair> expected;
            for (int a = 0; a < std::ssize(boxes); ++a) {
                for (int b = a + 1; b < std::ssize(boxes); ++b) {
                    if (overlaps(boxes[a], boxes[b]) && (moves(a) || moves(b)))
                        expected.emplace_back(a, b);
                }
            }
            QVERIFY(overlappingPairs(boxes, moves) == expected);
        }
    }

    void aReportChangesNoDeath()
    {
        std::ptrdiff_t deaths = 0;
        for (int seed = 0; seed < seeds(20); ++seed) {
            Dice dice(seed);
            std::vector<Entity> entities(dice.pick({6, 50}));
            for (Entity& entity : entities) {
                entity = actor(dice.pick({"top_down", "patrol", "static"}),
                               {dice.between(0, 150), dice.between(0, 24), 8, 8});
                entity.deadly = !dice.oneIn(4);
                entity.solid = dice.oneIn(4);
                entity.graze = dice.pick({0, 20});
            }
            Play reported({"..........", ".........."}, entities);
            State unreported = reported.state;
            for (int frame = 0; frame < 20; ++frame) {
                reported.hold({Action::Right});
                reported.simulation.step(unreported, Input::holding({Action::Right}));
                QCOMPARE(unreported, reported.state);
            }
            deaths += std::ranges::count(reported.events, Event::Cause::Entity, &Event::cause);
        }
        QVERIFY(deaths > 0);
    }

    void pastTheLimitHitsAreLeftOutButStillKill()
    {
        Entity bullet = actor("projectile", {8, 8, 8, 8});
        bullet.deadly = true;
        Play play(pileOf(kTooMany, bullet, {actor("top_down", {8, 8, 8, 8})}));
        FrameReport report{.trace = EntityTrace()};
        play.simulation.step(play.state, {}, &report);
        QVERIFY(report.omitsHits);
        QCOMPARE(report.events,
                 (std::vector<Event>{{.kind = Event::Kind::Died, .other = 1, .cause = Event::Cause::Entity}}));
        QCOMPARE(report.trace->notes.back(),
                 "Hits are not listed: past the limit of 1000000 pairs of overlapping entities.");
    }

    void aPileThatNeverMovesIsWithinTheLimit()
    {
        Play play(pileOf(2 * kTooMany, actor("static", {8, 8, 8, 8}), {actor("top_down", {8, 8, 8, 8})}));
        QCOMPARE(play.wait().count(Event::Kind::Hit), 2 * kTooMany);
    }

    void aPileOfSolidsIsRefusedPastTheLimit()
    {
        Entity crate = actor("patrol", {8, 8, 8, 8});
        const auto check = [&](int count) {
            const Play play(pileOf(count, crate));
            return checkOverlapsWithSolids(play.simulation, play.state);
        };
        VERIFY_OK(check(kTooMany));
        crate.solid = true;
        VERIFY_OK(check(kTooMany - 1));
        QCOMPARE(check(kTooMany).error().message(), "frame 0: past the limit of 1000000 pairs of overlapping entities");
    }
};

TILESTEP_SUITE(OverlapsTest);

} // namespace tilestep::test

#include "tst_overlaps.moc"
