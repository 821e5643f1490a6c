#include "random_level.h"
#include "resolve/drawn_shapes.h"
#include "resolve/random_shapes.h"
#include "support/suite.h"

#include <tilestep/analysis/detect/true_geometry.h>
#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/outlines.h>
#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>

namespace tilestep::test {

/// Holds the resolvers and the detectors against each other, on random polygons and polylines.
class ShapePropertiesTest : public QObject {
    Q_OBJECT

    static constexpr TileId kShapedId = 13;

    static const Resolver& resolverNamed(const char* name) { return **Rules::builtIn().resolver(name); }

    /// Half of the scenes have no tiles, so that there is room to meet the shapes.
    static RandomScene sceneWithShapes(int seed)
    {
        RandomScene scene(seed);
        if (seed % 2 == 0)
            scene.map.setGrid(Grid(scene.map.cols(), scene.map.rows()));
        addRandomShapes(scene.map, scene.dice, kShapedId);
        scene.options.maxSlope = scene.dice.pick({2.0, 2.0, 1.0, 20.0});
        scene.options.holdFlush = true;
        return scene;
    }

    /// Now and then puts the box somewhere else, since long moves leave it in a corner.
    static void scatter(RandomScene& scene)
    {
        if (scene.dice.oneIn(3))
            scene.box = scene.box.at(
                Vec2{scene.dice.between(0, scene.map.bounds().w), scene.dice.between(0, scene.map.bounds().h)});
        scene.box = resolveSmooth(scene.map, scene.move({})).box;
    }

    static RandomScene mirrorImageOf(const RandomScene& scene)
    {
        const auto flipped = [](std::vector<CollisionShape> shapes, double width) {
            for (CollisionShape& shape : shapes) {
                for (Vec2& point : shape.points)
                    point.x = width - point.x;
            }
            return shapes;
        };
        RandomScene image = scene;
        image.mirror();
        image.map.setCollisionShapes(flipped(scene.map.collisionShapes(), scene.map.bounds().w));
        image.map.setTile(kShapedId, {.collisionShapes =
                                          flipped(scene.map.tile(kShapedId)->collisionShapes, scene.map.tileSize().x)});
        return image;
    }

    static QByteArray describe(int seed, const Move& move, const Box& end, const std::string& more = {})
    {
        return QByteArray::fromStdString(concat("seed ", seed, ": [", move.box.x, ", ", move.box.y, ", ", move.box.w,
                                                ", ", move.box.h, "] by (", move.delta.x, ", ", move.delta.y,
                                                ") ended at (", end.x, ", ", end.y, ") ", more));
    }

    static bool has(const Stage& stage, Verdict verdict)
    {
        return std::ranges::count(stage.tests, verdict, &Test::verdict) > 0;
    }

    /// The y of the highest point of a line between two columns.
    static double highestOf(const std::vector<Vec2>& line, double left, double right)
    {
        double highest = HUGE_VAL;
        for (std::size_t index = 1; index < line.size(); ++index) {
            const Vec2 a = line[index - 1];
            const Vec2 b = line[index];
            for (const double x : {std::max(left, a.x), std::min(right, b.x)}) {
                if (a.x <= right && b.x >= left)
                    highest = std::min(highest, std::lerp(a.y, b.y, (x - a.x) / (b.x - a.x)));
            }
        }
        return highest;
    }

private slots:
    void trapezoidsCoverExactlyWhatIsInside()
    {
        for (int seed = 0; seed < seeds(300); ++seed) {
            Dice dice(seed);
            CollisionShape shape = randomShape(dice, {0, 0, 100, 100});
            shape.isLine = false;
            const std::vector<Polygon> pieces = convexPieces(shape);
            const Box bounds = shape.bounds().grown(1);
            for (int sample = 0; sample < 50; ++sample) {
                const Vec2 point{dice.between(bounds.x, bounds.right()), dice.between(bounds.y, bounds.bottom())};
                const auto count =
                    std::ranges::count_if(pieces, [&](const Polygon& piece) { return piece.contains(point); });
                QVERIFY2(count == (Polygon{shape.points}.contains(point) ? 1 : 0), concat("seed ", seed).c_str());
            }
        }
    }

    void smoothKeepsToAnyGroundHoweverItIsDrawn()
    {
        for (int seed = 0; seed < seeds(150); ++seed) {
            Dice dice(seed);
            std::vector<Vec2> line{{-10, 100}};
            while (line.back().x < 330) {
                const double run = dice.pick({1.0, 16.0, 1e-4, dice.between(0.1, 40)});
                const double rise = run * dice.pick({0.0, 1.0, -1.0, 2.0, -2.0, dice.between(-2, 2)});
                line.push_back({line.back().x + run, std::clamp(line.back().y + rise, 40.0, 150.0)});
            }
            std::vector<CollisionShape> shapes;
            for (auto first = line.begin(); first + 1 != line.end();) {
                const auto last = first + 1 + dice.below(static_cast<int>(line.end() - first) - 1);
                CollisionShape& shape = shapes.emplace_back(polyline({first, last + 1}));
                shape.role = dice.oneIn(4) ? CollisionShape::Role::OneWay : CollisionShape::Role::Solid;
                if (shape.isLine = dice.oneIn(2); !shape.isLine)
                    shape.points.insert(shape.points.end(), {{last->x, 170}, {first->x, 170}});
                first = last;
            }
            const TileMap map = roomWith(shapes);

            Box box{150, 0, dice.pick({12.0, 0.5, dice.between(1, 30)}), 14};
            box = resolveSmooth(map, {box, {0, 200}}).box;
            for (int turn = 0; turn < 40; ++turn) {
                const double x = std::clamp(box.x + dice.between(-1, 1) * dice.pick({2.0, 10.0, 200.0}), 1.0, 280.0);
                const Move move{box, {x - box.x, dice.pick({0.0, 0.25})}, {.grounded = true}};
                const Resolution end = resolveSmooth(map, move);
                box = end.box;
                QVERIFY2(end.contacts == Contacts{Side::Down} && std::abs(box.x - x) < 1e-6
                             && std::abs(box.bottom() - highestOf(line, box.x, box.right())) < 1e-6,
                         describe(seed, move, box));
            }
        }
    }

    void noMoveOfOursIsEverAFault_data()
    {
        QTest::addColumn<QByteArray>("name");
        for (const char* name : {"smooth", "pixel", "grid"})
            QTest::newRow(name) << QByteArray(name);
    }
    void noMoveOfOursIsEverAFault()
    {
        QFETCH(QByteArray, name);
        const Resolver& resolver = resolverNamed(name);
        for (int seed = 0; seed < seeds(name == "smooth" ? 1000 : 300); ++seed) {
            RandomScene scene = sceneWithShapes(seed);
            if (name == "pixel" && seed % 3 == 0)
                scene.mask = scene.dice.mask(ceilToInt(scene.box.w), ceilToInt(scene.box.h));
            if (name == "grid")
                scene.obstacles.clear(); // a box that is smaller than its step hops over a thin one
            for (int turn = 0; turn < 16; ++turn) {
                scatter(scene);
                const Move move = scene.move(scene.delta(scene.dice.pick({0.5, 1.0, 2.0})));
                scene.box = resolver.resolve(scene.map, move, {}).box;
                std::vector<Finding> findings;
                judgeMove(scene.map, resolver, move, scene.box, findings);
                QVERIFY2(findings.empty(),
                         describe(seed, move, scene.box, findings.empty() ? "" : findings[0].message));
            }
        }
    }

    void smoothNeverEndsInOrCrossesAShapeAtAnySpeed()
    {
        int slides = 0;
        for (int seed = 0; seed < seeds(600); ++seed) {
            RandomScene scene = sceneWithShapes(seed);
            for (int turn = 0; turn < 12 && overlaps(scene.box, scene.map.bounds().grown(500)); ++turn) {
                scatter(scene);
                const Move move = scene.move(scene.delta(scene.dice.pick({0.5, 1.0, 3.0, 20.0, 1e9})));
                const TrueGeometry truth(scene.map, resolverNamed("smooth"), move);
                if (!truth.isFree(move.box))
                    break;
                Trace trace;
                const Resolution end = resolveSmooth(scene.map, move, trace);
                QVERIFY2(end == resolveSmooth(scene.map, move) && trace.size() < 5000, describe(seed, move, end.box));
                for (const Stage& stage : trace) {
                    const bool straight = stage.from.x == stage.to.x
                                          || (stage.axis() == Axis::X && !has(stage, Verdict::Lifted)
                                              && !has(stage, Verdict::Lowered) && !has(stage, Verdict::SteppedUp));
                    QVERIFY2(stage.kind != Stage::Kind::PushOut
                                 && truth.isFree(straight ? hull(stage.from, stage.to) : stage.to),
                             describe(seed, move, end.box));
                    slides += has(stage, Verdict::SlidAlong) ? 1 : 0;
                }
                scene.box = end.box;
            }
        }
        QVERIFY2(slides > 100, concat(slides).c_str());
    }

    void smoothFreesABoxThatStartsInAShape()
    {
        int freed = 0;
        for (int seed = 0; seed < seeds(600); ++seed) {
            const RandomScene scene = sceneWithShapes(seed);
            const Move move = scene.move({});
            const TrueGeometry truth(scene.map, resolverNamed("smooth"), move);
            Trace trace;
            const Box end = resolveSmooth(scene.map, move, trace).box;
            QVERIFY2(trace.front().kind == Stage::Kind::Stuck || truth.isFree(end), describe(seed, move, end));
            freed += end != scene.box ? 1 : 0;
        }
        QVERIFY(freed > 50);
    }

    void aMirroredSceneGivesTheMirroredRun()
    {
        for (int seed = 0; seed < seeds(600); ++seed) {
            RandomScene scene = sceneWithShapes(seed);
            RandomScene image = mirrorImageOf(scene);
            for (int turn = 0; turn < 12; ++turn) {
                scatter(scene);
                const Move move = scene.move(scene.delta(scene.dice.pick({0.5, 1.0, 3.0, 20.0})));
                if (!TrueGeometry(scene.map, resolverNamed("smooth"), move).isFree(move.box))
                    break;
                image.box = scene.mirrored(scene.box);
                const Resolution end = resolveSmooth(scene.map, move);
                const Resolution other = resolveSmooth(image.map, image.move({-move.delta.x, move.delta.y}));
                QVERIFY2((scene.mirrored(other.box).position() - end.box.position()).length() < 1e-5
                             && RandomScene::mirrored(other.contacts) == end.contacts,
                         describe(seed, move, end.box) + describe(seed, move, scene.mirrored(other.box)));
                scene.box = end.box;
            }
        }
    }

    void huntsAmongShapesFindNoFaultInOurResolvers()
    {
        for (int seed = 0; seed < seeds(30); ++seed) {
            Level level = RandomLevel(seed, seed % 3 == 0 ? "pixel" : "smooth").level();
            Dice dice(seed);
            addRandomShapes(level.map, dice, 'm');
            const Simulation simulation = *Simulation::create(level);
            if (!Detector(simulation).atStart(simulation.start()).empty())
                continue;
            const HuntResult result =
                hunt(simulation, simulation.start(), {.frames = 1000, .threads = 1, .shrinks = false});
            for (const HuntFinding& caught : result.findings)
                QVERIFY2(caught.finding.kind == Finding::Kind::Crushed,
                         concat(seed, ": ", caught.finding.message).c_str());
        }
    }
};

TILESTEP_SUITE(ShapePropertiesTest);

} // namespace tilestep::test

#include "tst_shape_properties.moc"
