#include "resolve/random_scene.h"
#include "support/suite.h"

#include <tilestep/sim/roster.h>
#include <tilestep/sim/spatial_index.h>

namespace tilestep::test {

class SpatialIndexTest : public QObject {
    Q_OBJECT

private slots:
    void findsMembersWhereverTheyHaveGone()
    {
        for (int seed = 0; seed < seeds(20); ++seed) {
            Dice dice(seed);
            const auto anywhere = [&] { return Vec2{dice.between(-300, 300), dice.between(-300, 300)}; };
            std::vector<Entity> entities;
            for (int count = dice.pick({10, 40, 200, 700}); count > 0; --count)
                entities.push_back(
                    {.name = std::to_string(count), .box = Box{0, 0, 12, 14}.at(anywhere()), .solid = !dice.oneIn(4)});
            const Simulation simulation = *Simulation::create({.entities = entities});
            State state = simulation.start();
            for (EntityState& entity : state.entities) {
                entity.alive = !dice.oneIn(8);
                entity.velocity = anywhere() * 10;
            }

            SpatialIndex spatialIndex(simulation, state, simulation.roster().solids);
            std::vector<int> found;
            for (int mover = 0; mover < std::ssize(entities); ++mover) {
                EntityState& moving = state.entities[mover];
                moving.position = dice.oneIn(2) ? anywhere() : moving.position + moving.velocity / simulation.fps();
                spatialIndex.moved(mover);

                const Box area = Box{0, 0, 80, 80}.at(anywhere());
                std::vector<int> expected;
                for (int other = 0; other < std::ssize(entities); ++other) {
                    if (*entities[other].solid && state.entities[other].alive
                        && overlaps(simulation.boxOf(state, other), area))
                        expected.push_back(other);
                }
                spatialIndex.findNear(area, found);
                QCOMPARE(found, expected);
            }
        }
    }
};

TILESTEP_SUITE(SpatialIndexTest);

} // namespace tilestep::test

#include "tst_spatial_index.moc"
