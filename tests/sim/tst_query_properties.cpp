#include "figures.h"
#include "resolve/random_shapes.h"
#include "support/suite.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/sim/queries/ray_cast.h>
#include <tilestep/sim/queries/tile_ray.h>

namespace tilestep::test {

class QueryPropertiesTest : public QObject {
    Q_OBJECT

    /// A random scene with shapes, and with its obstacles as solid entities. One of those may have a mask.
    static Level levelOfScene(RandomScene& scene, bool withLedges = true)
    {
        Level level{.map = scene.map};
        if (scene.dice.oneIn(2)) {
            addRandomShapes(level.map, scene.dice, 5);
            const auto plainer = [](std::vector<CollisionShape> shapes) {
                for (CollisionShape& shape : shapes) {
                    shape.isLine = shape.isLine || shape.role == CollisionShape::Role::OneWay;
                    if (shape.role == CollisionShape::Role::Ladder)
                        shape.role = CollisionShape::Role::Deadly;
                }
                return shapes;
            };
            level.map.setCollisionShapes(plainer(level.map.collisionShapes()));
            level.map.setTile(5, {.collisionShapes = plainer(level.map.tile(5)->collisionShapes)});
        }
        if (!withLedges)
            level.map.setTile(12, {});
        for (const Box& box : scene.obstacles) {
            Entity entity{.name = concat("box", level.entities.size()), .box = box, .solid = true};
            if (scene.dice.oneIn(2))
                entity.mask = scene.dice.mask(1 + scene.dice.below(12), 1 + scene.dice.below(12));
            level.entities.edit().push_back(entity);
        }
        return level;
    }

    static Vec2 anyPoint(Dice& dice, const TileMap& map)
    {
        const Box area = map.bounds().grown(dice.oneIn(6) ? map.tileSize().x * 2 : 0);
        return {dice.between(area.x, area.right()), dice.between(area.y, area.bottom())};
    }

    static Box anyBox(Dice& dice, const TileMap& map)
    {
        const Vec2 size = map.tileSize() * dice.pick({0.3, 1.0, 2.0});
        return Box{0, 0, dice.between(0.01, size.x), dice.between(0.01, size.y)}.at(anyPoint(dice, map));
    }

    /// Whether `hit` is one of the first among `all`.
    static bool isFirstOf(const std::optional<QueryHit>& hit, const std::vector<QueryHit>& all)
    {
        if (!hit)
            return all.empty();
        constexpr double kClose = 1e-6;
        return std::ranges::none_of(all, [&](const QueryHit& other) { return other.time < hit->time - kClose; })
               && std::ranges::any_of(all, [&](const QueryHit& other) {
                      return other.target == hit->target && other.inside == hit->inside
                             && std::abs(other.time - hit->time) < kClose
                             && (other.normal - hit->normal).length() < 1e-4;
                  });
    }

    static std::string caseOf(int seed, Vec2 from, Vec2 delta, const std::optional<QueryHit>& hit)
    {
        return concat("seed ", seed, ": from ", from.x, ", ", from.y, " by ", delta.x, ", ", delta.y, " meets ",
                      hit ? concat(hit->target.kindName(), hit->inside ? " inside" : "", " at time ", hit->time,
                                   ", normal ", hit->normal.x, ", ", hit->normal.y)
                          : "nothing");
    }

private slots:
    void raysMeetTheFirstOfAllEdges()
    {
        std::set<QueryTarget::Kind> kindsMet;
        for (int seed = 0; seed < seeds(150); ++seed) {
            RandomScene scene(seed);
            Level level = levelOfScene(scene);
            for (Entity& entity : level.entities.edit())
                entity.oneWay = !entity.mask && scene.dice.oneIn(2);
            const Figures figures(level);
            const Simulation simulation = *Simulation::create(level);
            for (int ray = 0; ray < 12; ++ray) {
                const Vec2 from = anyPoint(scene.dice, level.map);
                const Vec2 delta = anyPoint(scene.dice, level.map) - from;
                const auto hit = raycast(simulation, simulation.start(), from, from + delta);
                QVERIFY2(isFirstOf(hit, figures.alongRay(from, delta)), caseOf(seed, from, delta, hit).c_str());
                if (hit) {
                    QVERIFY((from + delta * hit->time - hit->at).length() < 1e-6);
                    kindsMet.insert(hit->target.kind);
                }
            }
        }
        QCOMPARE(kindsMet.size(), QueryTarget::kKindNames.size());
    }

    void boxesMeetTheFirstOfAllEdges()
    {
        for (int seed = 0; seed < seeds(100); ++seed) {
            RandomScene scene(seed);
            const Level level = levelOfScene(scene, false);
            const Figures figures(level);
            const Simulation simulation = *Simulation::create(level);
            for (int move = 0; move < 8; ++move) {
                const Box box = anyBox(scene.dice, level.map);
                const Vec2 delta = anyPoint(scene.dice, level.map) - box.position();
                const auto hit = sweepBox(simulation, simulation.start(), box, delta, {.dropThrough = true});
                QVERIFY2(isFirstOf(hit, figures.alongSweep(box, delta)),
                         caseOf(seed, box.position(), delta, hit).c_str());
                QVERIFY(!hit || (box.position() + delta * hit->time - hit->at).length() < 1e-6);
            }
        }
    }

    void areasHoldAllThatTheyOverlap()
    {
        for (int seed = 0; seed < seeds(100); ++seed) {
            RandomScene scene(seed);
            const Level level = levelOfScene(scene);
            const Figures figures(level);
            const Simulation simulation = *Simulation::create(level);
            for (int area = 0; area < 8; ++area) {
                const Box box = anyBox(scene.dice, level.map);
                const bool solidOnly = scene.dice.oneIn(2);
                const auto found = findInArea(simulation, simulation.start(), box, {.solidOnly = solidOnly});
                QVERIFY2(std::ranges::is_permutation(found, figures.in(box, solidOnly)),
                         concat("seed ", seed, ", area ", area).c_str());
            }
        }
    }

    // Half of the numbers here are round, so boxes start flush with things and line up with their edges.
    void aBoxStopsWhereSmoothStopsIt()
    {
        int stops = 0;
        for (int seed = 0; seed < seeds(1500); ++seed) {
            RandomScene scene(seed);
            const Level level = levelOfScene(scene);
            const Simulation simulation = *Simulation::create(level);
            const QueryFilter filter{.dropThrough = scene.options.dropThrough, .masksAsBoxes = true};
            for (const Side side : {Side::Down, Side::Left, Side::Right, Side::Up, Side::Left, Side::Down}) {
                const Axis axis = axisOf(side);
                const Vec2 delta = Vec2::along(axis, signOf(side) * std::abs(scene.delta(6)[axis]));
                const Box from = scene.box;
                const auto hit = sweepBox(simulation, simulation.start(), from, delta, filter);
                scene.box =
                    resolveSmooth(level.map, {from, delta, {.dropThrough = filter.dropThrough}, {}, scene.obstacles})
                        .box;
                if (hit && hit->inside)
                    continue;
                // Where a slope lifts the box or a steep wall turns it aside, `smooth` goes on.
                const Vec2 stop = hit ? hit->at : from.position() + delta;
                const bool slanted = hit && hit->normal[across(axis)] != 0;
                const bool goesOn = slanted && (axis == Axis::X ? hit->normal.y < 0 : hit->target.index >= 0);
                const Vec2 beyond = scene.box.position() - stop;
                QVERIFY2(goesOn ? signOf(side) * beyond[axis] > -1e-5 : beyond.length() < 1e-5,
                         concat(caseOf(seed, from.position(), delta, hit), "; smooth ends at ", scene.box.x, ", ",
                                scene.box.y)
                             .c_str());
                stops += hit && !goesOn ? 1 : 0;
            }
        }
        QVERIFY(stops > 1000);
    }

    void aMirroredRayEndsAtTheSameTime()
    {
        for (int seed = 0; seed < seeds(1500); ++seed) {
            RandomScene scene(seed);
            const Vec2 from = scene.box.position();
            const Vec2 delta = scene.delta(8);
            const auto hit = raycast(scene.map, from, from + delta);
            scene.mirror();
            const Vec2 turned{scene.map.bounds().w - from.x, from.y};
            const auto other = raycast(scene.map, turned, turned + Vec2{-delta.x, delta.y});
            QVERIFY2(hit.has_value() == other.has_value()
                         && (!hit || std::abs(hit->time - other->time) * delta.length() < 1e-6),
                     caseOf(seed, from, delta, hit).c_str());
        }
    }

    void theWalkOverBitsGivesWhatThePlainWayGives()
    {
        int walked = 0;
        for (int seed = 0; seed < seeds(60); ++seed) {
            Dice dice(seed);
            Grid grid(dice.pick({70, 128, 140}), 70);
            const int sparseness = dice.pick({5, 30, 300});
            for (const Cell cell : grid.range())
                grid.set(cell, dice.oneIn(sparseness) ? dice.pick({1, 1, 1, 1, 1, 1, 2}) : 0);
            const int width = dice.pick({16, 16, 1, 3, 4096});
            TileMap map(grid, width, dice.pick({width, width, 7}), {1}, {{2, {.shape = Shape::slope(0, 1)}}});
            map.setPits(dice.oneIn(2) ? Contacts::all() : Contacts{});
            const auto place = [&] {
                Vec2 point;
                for (const Axis axis : kAxes) {
                    const double line = dice.between(-1, map.bounds().high(axis) / map.tileSize()[axis] + 1);
                    const double hair = dice.pick({0.0, 0.0, 1e-12, 5e-8, 1e-7, 1e-6, 1e-4}) * dice.pick({1, -1});
                    point[axis] = dice.pick({line, line, std::round(line * 2) / 2}) * map.tileSize()[axis] + hair;
                }
                return point;
            };
            for (int ray = 0; ray < 400; ++ray) {
                const Vec2 from = place();
                const Vec2 near =
                    map.boundsOf(map.cellAt(from) + Cell{dice.below(9) - 4, dice.below(9) - 4}).position();
                const Vec2 to = dice.pick({place(), place(), Vec2{place().x, from.y}, Vec2{from.x, place().y}, near,
                                           Vec2{place().x, near.y}, from + (near - from) * dice.between(1, 9)});
                std::optional<QueryHit> hit;
                if (!castRayAmongWalls(map, from, to, hit))
                    continue;
                ++walked;
                QVERIFY2(hit == castRay({map, {}}, from, to), caseOf(seed, from, to - from, hit).c_str());
            }
        }
        QVERIFY(walked > 5000);
    }
};

TILESTEP_SUITE(QueryPropertiesTest);

} // namespace tilestep::test

#include "tst_query_properties.moc"
