#include "arena.h"
#include "ground.h"

#include <chipmunk/chipmunk.h>

#include <numeric>
#include <random>

namespace tilestep::bench {
namespace {

std::vector<int> shuffled(int first, int end)
{
    std::vector<int> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), first);
    std::ranges::shuffle(numbers, std::mt19937(1));
    return numbers;
}

class ChipmunkSpace {
public:
    /// With a spatial hash of cells of this size, or with the tree if that is 0.
    explicit ChipmunkSpace(double cellSize)
    {
        if (cellSize > 0)
            cpSpaceUseSpatialHash(get(), cellSize, 40000);
    }

    [[nodiscard]] cpSpace* get() const { return m_space.get(); }
    [[nodiscard]] cpBody* mover(std::size_t index) const { return m_bodies[index].get(); }
    [[nodiscard]] std::size_t moverCount() const { return m_bodies.size(); }

    void add(cpShape* shape, cpGroup group, double elasticity)
    {
        m_shapes.emplace_back(shape, cpShapeFree);
        cpShapeSetElasticity(shape, elasticity);
        cpShapeSetFilter(shape, cpShapeFilterNew(group, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        cpSpaceAddShape(get(), shape);
    }

    void addWalls(const TileMap& map)
    {
        for (const int index : shuffled(0, map.cols() * map.rows())) {
            const Cell cell{index % map.cols(), index / map.cols()};
            const Box box = map.boundsOf(cell);
            if (map.isSolid(cell))
                add(cpBoxShapeNew2(cpSpaceGetStaticBody(get()), {box.x, box.y, box.right(), box.bottom()}, 0),
                    CP_NO_GROUP, 1);
        }
    }

    /// Its position is the box's top-left corner.
    void addMover(const Box& box, Vec2 velocity, double elasticity)
    {
        cpBody* body = m_bodies.emplace_back(cpBodyNew(1, HUGE_VAL), cpBodyFree).get();
        cpSpaceAddBody(get(), body);
        cpBodySetPosition(body, {box.x, box.y});
        cpBodySetVelocity(body, {velocity.x, velocity.y});
        constexpr cpGroup kNeverEachOther = 1;
        add(cpBoxShapeNew2(body, {0, 0, box.w, box.h}, 0), kNeverEachOther, elasticity);
    }

private:
    template <typename T>
    using Owned = std::unique_ptr<T, void (*)(T*)>;

    std::vector<Owned<cpBody>> m_bodies;
    std::vector<Owned<cpShape>> m_shapes;
    Owned<cpSpace> m_space{cpSpaceNew(), cpSpaceFree}; ///< last, as it must go before what is in it
};

class ChipmunkBouncer final : public Bouncer {
public:
    explicit ChipmunkBouncer(const Arena& arena) : m_size(arena.balls.front().box)
    {
        m_space.addWalls(arena.map);
        for (const Ball& ball : arena.balls)
            m_space.addMover(ball.box, ball.velocity, 1);
    }

    void step() override { cpSpaceStep(m_space.get(), 1); }

    [[nodiscard]] Ball ball(std::size_t index) const override
    {
        const cpVect position = cpBodyGetPosition(m_space.mover(index));
        const cpVect velocity = cpBodyGetVelocity(m_space.mover(index));
        return {m_size.at(Vec2{position.x, position.y}), {velocity.x, velocity.y}};
    }

private:
    Box m_size;
    // This spatial hash is the fastest of nine that were tried, and three times as fast as the default tree.
    ChipmunkSpace m_space{32};
};

class ChipmunkRayTracer final : public RayTracer {
public:
    ChipmunkRayTracer(const Arena& arena, double cellSize) : m_space(cellSize) { m_space.addWalls(arena.map); }

    [[nodiscard]] double freeShareOf(const Segment& ray) const override
    {
        cpSegmentQueryInfo found;
        cpSpaceSegmentQueryFirst(m_space.get(), {ray.from.x, ray.from.y}, {ray.to.x, ray.to.y}, 0, CP_SHAPE_FILTER_ALL,
                                 &found);
        return found.alpha;
    }

private:
    ChipmunkSpace m_space;
};

class ChipmunkWalker final : public Walker {
public:
    ChipmunkWalker(const Ground& ground, double cellSize) : m_size(ground.walkers.front()), m_space(cellSize)
    {
        cpSpaceSetGravity(m_space.get(), {0, Ground::kGravity});
        // A step is one unit of time, and the default mends a tenth of an overlap in a sixtieth of that.
        cpSpaceSetCollisionBias(m_space.get(), 0.9);
        const auto point = [&](std::ptrdiff_t index) {
            const Vec2 at = ground.surface[std::clamp<std::ptrdiff_t>(index, 0, std::ssize(ground.surface) - 1)];
            return cpVect{at.x, at.y};
        };
        // Added from left to right, the edges would make a list of Chipmunk's tree.
        for (const int index : shuffled(1, static_cast<int>(ground.surface.size()))) {
            cpShape* edge = cpSegmentShapeNew(cpSpaceGetStaticBody(m_space.get()), point(index - 1), point(index), 0);
            cpSegmentShapeSetNeighbors(edge, point(index - 2), point(index + 1));
            m_space.add(edge, CP_NO_GROUP, 0);
        }
        for (const Box& box : ground.walkers)
            m_space.addMover(box, {}, 0);
    }

    void step(double across) override
    {
        for (std::size_t index = 0; index < m_space.moverCount(); ++index)
            cpBodySetVelocity(m_space.mover(index), {across, cpBodyGetVelocity(m_space.mover(index)).y});
        cpSpaceStep(m_space.get(), 1);
    }

    [[nodiscard]] Vec2 centreOf(std::size_t index) const override
    {
        const cpVect position = cpBodyGetPosition(m_space.mover(index));
        return m_size.at(Vec2{position.x, position.y}).centre();
    }

private:
    Box m_size;
    ChipmunkSpace m_space;
};

} // namespace

std::unique_ptr<Bouncer> chipmunkBouncer(const Arena& arena)
{
    return std::make_unique<ChipmunkBouncer>(arena);
}

std::unique_ptr<RayTracer> chipmunkRayTracer(const Arena& arena, double cellSize)
{
    return std::make_unique<ChipmunkRayTracer>(arena, cellSize);
}

std::unique_ptr<Walker> chipmunkWalker(const Ground& ground, double cellSize)
{
    return std::make_unique<ChipmunkWalker>(ground, cellSize);
}

} // namespace tilestep::bench
