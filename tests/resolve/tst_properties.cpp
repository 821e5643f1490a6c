#include "random_scene.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/sim/rules.h>

namespace tilestep::test {

/// Holds the resolvers to their promises on random scenes. What is solid is judged here, from the tiles themselves.
class PropertiesTest : public QObject {
    Q_OBJECT

    static Resolution run(const char* resolver, const TileMap& map, const Move& move, Tracer tracer = {})
    {
        return (*Rules::builtIn().resolver(resolver))->resolve(map, move, tracer);
    }

    static QByteArray describe(int seed, const Move& move, const Box& end)
    {
        return QString::asprintf("seed %d: [%.17g, %.17g, %.17g, %.17g] by (%.17g, %.17g) ended at (%.17g, %.17g)",
                                 seed, move.box.x, move.box.y, move.box.w, move.box.h, move.delta.x, move.delta.y,
                                 end.x, end.y)
            .toUtf8();
    }

    static bool pastSolidEdge(const TileMap& map, const Box& box)
    {
        return std::ranges::any_of(kSides, [&](Side side) {
            return !map.pits().has(side) && signOf(side) * (box.edge(side) - map.bounds().edge(side)) > 0;
        });
    }

    static double slopeHeight(const Shape& slope, const Box& cell, double x)
    {
        return cell.h * std::lerp(slope.left, slope.right, (x - cell.x) / cell.w);
    }

    /// Whether a box is more than a millionth of a pixel deep in solid area.
    static bool inSolidArea(const RandomScene& scene, const Box& whole)
    {
        const Box box = whole.grown(-1e-6);
        for (const Cell cell : scene.map.range()) {
            const Box area = scene.map.boundsOf(cell);
            const Box common = intersection(box, area);
            const Tile* tile = scene.map.tileAt(cell);
            if (common.empty())
                continue;
            if (!tile && scene.map.at(cell) != 0)
                return true;
            if (tile && tile->shape.type == Shape::Type::Slope) {
                const double height =
                    std::max(slopeHeight(tile->shape, area, common.x), slopeHeight(tile->shape, area, common.right()));
                if (tile->shape.ceiling ? common.y < area.y + height : common.bottom() > area.bottom() - height)
                    return true;
            }
            if (tile && tile->shape.type == Shape::Type::Mask) {
                const Mask visible(scene.map.tileWidth(), scene.map.tileHeight(),
                                   [&](int x, int y) { return tile->shape.mask.at(x, y); });
                if (visible.count() > 0 && overlaps(box, visible.opaqueBounds().moved(area.position())))
                    return true;
            }
        }
        return pastSolidEdge(scene.map, box)
               || std::ranges::any_of(scene.obstacles, [&](const Box& obstacle) { return overlaps(box, obstacle); });
    }

    static bool isSolidPixel(const RandomScene& scene, Vec2 centre)
    {
        for (const Box& other : scene.obstacles) {
            if (Box{std::floor(other.x), std::floor(other.y), std::ceil(other.w), std::ceil(other.h)}.contains(centre))
                return true;
        }
        if (!scene.map.bounds().contains(centre))
            return pastSolidEdge(scene.map, Box{}.at(centre));
        const Cell cell = scene.map.cellAt(centre);
        const Box area = scene.map.boundsOf(cell);
        const Tile* tile = scene.map.tileAt(cell);
        if (!tile)
            return scene.map.at(cell) != 0;
        if (tile->shape.type == Shape::Type::Mask)
            return tile->shape.mask.at(int(centre.x - area.x), int(centre.y - area.y));
        const double depth = tile->shape.ceiling ? centre.y - area.y : area.bottom() - centre.y;
        return tile->shape.type == Shape::Type::Slope && depth <= slopeHeight(tile->shape, area, centre.x) + 1e-9;
    }

    static bool onSolidPixels(const RandomScene& scene, const Box& box)
    {
        for (int y = 0; y < (scene.mask ? scene.mask->height() : box.h); ++y) {
            for (int x = 0; x < (scene.mask ? scene.mask->width() : box.w); ++x) {
                if ((!scene.mask || scene.mask->at(x, y))
                    && isSolidPixel(scene, {std::floor(box.x) + x + 0.5, std::floor(box.y) + y + 0.5}))
                    return true;
            }
        }
        return false;
    }

    /// Whether a sweep passed through solid. A sweep that climbed has no straight path, so only its end is judged.
    static bool crosses(const RandomScene& scene, const Stage& stage, bool pixel)
    {
        const auto blocked = [&](const Box& box) {
            return pixel ? onSolidPixels(scene, box) : inSolidArea(scene, box);
        };
        const bool climbed = std::ranges::any_of(stage.tests, [](const Test& test) {
            return test.verdict == Verdict::Lifted || test.verdict == Verdict::Lowered
                   || test.verdict == Verdict::SteppedUp;
        });
        if (climbed)
            return blocked(stage.to);
        if (!pixel)
            return blocked(hull(stage.from, stage.to));
        const double travel = std::min(std::abs(stage.moved()), 40.0);
        for (int step = 1; step < travel; ++step) {
            if (blocked(stage.from.moved(stage.axis(), signOf(stage.side) * step)))
                return true;
        }
        return blocked(stage.to);
    }

    static void giveMask(RandomScene& scene)
    {
        if (const int width = 1 + scene.dice.below(9); scene.dice.oneIn(2))
            scene.mask = scene.dice.mask(width, 1 + scene.dice.below(9));
    }

    static void ourResolvers()
    {
        QTest::addColumn<QByteArray>("resolver");
        for (const char* name : {"smooth", "pixel"})
            QTest::newRow(name) << QByteArray(name);
    }

    static void allResolvers()
    {
        ourResolvers();
        for (const char* name : {"grid", "substep", "probe", "span"})
            QTest::newRow(name) << QByteArray(name);
    }

private slots:
    void neverEndsInOrCrossesSolid_data() { ourResolvers(); }
    void neverEndsInOrCrossesSolid()
    {
        QFETCH(QByteArray, resolver);
        const bool pixel = resolver == "pixel";
        int legal = 0;
        for (int seed = 0; seed < seeds(pixel ? 300 : 1500); ++seed) {
            RandomScene scene(seed);
            if (pixel)
                giveMask(scene);
            if (pixel ? onSolidPixels(scene, scene.box) : inSolidArea(scene, scene.box))
                continue;
            ++legal;
            for (int turn = 0; turn < 12 && overlaps(scene.box, scene.map.bounds().grown(500)); ++turn) {
                const Move move = scene.move(scene.delta(scene.dice.pick({0.5, 1.0, 3.0, 20.0, 1e9})));
                Trace trace;
                const Box end = run(resolver, scene.map, move, trace).box;
                QVERIFY2(!(pixel ? onSolidPixels(scene, end) : inSolidArea(scene, end)), describe(seed, move, end));
                for (const Stage& stage : trace) {
                    QVERIFY2(stage.kind == Stage::Kind::Sweep || stage.kind == Stage::Kind::Ground,
                             describe(seed, move, end));
                    QVERIFY2(!crosses(scene, stage, pixel), describe(seed, move, end));
                }
                scene.box = end;
            }
        }
        QVERIFY(legal > 50);
    }

    void smoothStopsOnlyAtSomethingAndFlush()
    {
        for (int seed = 0; seed < seeds(1500); ++seed) {
            RandomScene scene(seed);
            scene.map.removeTile(12); // a ledge stops a box without being solid
            scene.map.setSolid(12, true);
            for (int turn = 0; turn < 12 && !inSolidArea(scene, scene.box); ++turn) {
                const Axis axis = kAxes[turn % 2];
                const Move move = scene.move(Vec2::along(axis, scene.delta(2)[axis]));
                const Resolution end = run("smooth", scene.map, move);
                const Side side = leadingSide(axis, move.delta[axis]);
                const double shortfall = signOf(side) * (move.box.low(axis) + move.delta[axis] - end.box.low(axis));
                QVERIFY2(shortfall > -1e-6 && shortfall < std::abs(move.delta[axis]) + 1e-6,
                         describe(seed, move, end.box));
                QVERIFY2(shortfall < 1e-6 || end.contacts.has(side), describe(seed, move, end.box));
                if (end.contacts.has(side) && side != Side::Down)
                    QVERIFY2(inSolidArea(scene, end.box.moved(axis, signOf(side) * 0.09)),
                             describe(seed, move, end.box));
                scene.box = end.box;
            }
        }
    }

    void smoothFreesABoxThatStartsInside()
    {
        int freed = 0;
        for (int seed = 0; seed < seeds(1500); ++seed) {
            const RandomScene scene(seed);
            Trace trace;
            const Box end = run("smooth", scene.map, scene.move({}), trace).box;
            const bool stuck = trace.front().kind == Stage::Kind::Stuck;
            QVERIFY2(stuck ? end == scene.box : !inSolidArea(scene, end), describe(seed, scene.move({}), end));
            freed += !stuck && inSolidArea(scene, scene.box) ? 1 : 0;
        }
        QVERIFY(freed > 50);
    }

    void smoothMirrors()
    {
        for (int seed = 0; seed < seeds(1500); ++seed) {
            RandomScene scene(seed);
            RandomScene image = scene;
            image.mirror();
            for (int turn = 0; turn < 12 && !inSolidArea(scene, scene.box); ++turn) {
                const Move move = scene.move(scene.delta(scene.dice.pick({0.5, 1.0, 3.0, 20.0, 1000.0})));
                image.box = scene.mirrored(scene.box);
                const Resolution end = run("smooth", scene.map, move);
                const Resolution other = run("smooth", image.map, image.move({-move.delta.x, move.delta.y}));
                QVERIFY2((scene.mirrored(other.box).position() - end.box.position()).length() < 1e-5,
                         describe(seed, move, end.box));
                QVERIFY2(RandomScene::mirrored(other.contacts) == end.contacts, describe(seed, move, end.box));
                scene.box = end.box;
            }
        }
    }

    void mergedSubstepsEqualSingleOnes_data() { ourResolvers(); }
    void mergedSubstepsEqualSingleOnes()
    {
        QFETCH(QByteArray, resolver);
        for (int seed = 0; seed < seeds(200); ++seed) {
            RandomScene scene(seed);
            scene.options.holdFlush = true;
            if (resolver == "pixel")
                giveMask(scene);
            if (resolver == "pixel" ? onSolidPixels(scene, scene.box) : inSolidArea(scene, scene.box))
                continue;
            constexpr int kSubsteps = 512;
            Vec2 delta = scene.delta(scene.dice.pick({4.0, 40.0, 500.0}));
            const Axis major = kAxes[scene.dice.below(2)];
            delta[major] = scene.dice.pick({-1, 1}) * (kSubsteps - 0.375) * scene.map.tileSize()[major];

            const Move move = scene.move(delta);
            const Box merged = run(resolver, scene.map, move).box;
            for (int substep = 0; substep < kSubsteps; ++substep)
                scene.box = run(resolver, scene.map, scene.move(delta / kSubsteps)).box;
            QVERIFY2((merged.position() - scene.box.position()).length() < 1e-5,
                     describe(seed, move, merged) + describe(seed, move, scene.box));
        }
    }

    void tracingChangesNothing_data() { allResolvers(); }
    void tracingChangesNothing()
    {
        QFETCH(QByteArray, resolver);
        for (int seed = 0; seed < seeds(400); ++seed) {
            RandomScene scene(seed);
            giveMask(scene);
            const Move move = scene.move(scene.delta(scene.dice.pick({0.5, 3.0, 20.0, 1e9})));
            Trace trace;
            const Resolution traced = run(resolver, scene.map, move, trace);
            QVERIFY2(traced == run(resolver, scene.map, move), describe(seed, move, traced.box));
        }
    }

    void workIsBoundedByTheMap_data() { allResolvers(); }
    void workIsBoundedByTheMap()
    {
        QFETCH(QByteArray, resolver);
        for (int seed = 0; seed < seeds(400); ++seed) {
            RandomScene scene(seed);
            Dice& dice = scene.dice;
            const auto inflate = [&](Box& box) {
                box = {dice.pick({box.x, box.x, -1e9, -5e8 + 0.1, 1e9}),
                       dice.pick({box.y, box.y, -1e9, -5e8 + 0.1, 1e9}), dice.pick({box.w, box.w, 1e9, 1e-9}),
                       dice.pick({box.h, box.h, 1e9, 1e-9})};
            };
            giveMask(scene);
            inflate(scene.box);
            std::ranges::for_each(scene.obstacles, inflate);
            if (dice.oneIn(2))
                scene.map.setPits(Contacts::all());
            if (dice.oneIn(2))
                scene.map = [&] {
                    TileMap sparse = sketch({"....", ".-v.", "._.."});
                    sparse.setPits(scene.map.pits());
                    return sparse;
                }();
            const Move move = scene.move(scene.delta(1e9));

            Trace trace;
            const Box end = run(resolver, scene.map, move, trace).box;
            QVERIFY2(trace.size() < 5000 && std::isfinite(end.x + end.y),
                     describe(seed, move, end) + QByteArray::number(trace.size()));
        }
    }
};

TILESTEP_SUITE(PropertiesTest);

} // namespace tilestep::test

#include "tst_properties.moc"
