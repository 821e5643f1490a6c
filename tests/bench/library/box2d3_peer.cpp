#include "arena.h"
#include "ground.h"

#ifdef TILESTEP_BOX2D3

#include <box2d/box2d.h>

namespace tilestep::bench {
namespace {

constexpr int kFps = 60;
constexpr double kMetre = 16;

b2Vec2 inMetres(Vec2 pixels)
{
    return {static_cast<float>(pixels.x / kMetre), static_cast<float>(pixels.y / kMetre)};
}

Vec2 inPixels(b2Vec2 metres)
{
    return Vec2{metres.x, metres.y} * kMetre;
}

class World {
public:
    explicit World(double gravity = 0)
    {
        b2WorldDef world = b2DefaultWorldDef();
        world.gravity = inMetres({0, gravity * kFps * kFps});
        world.enableSleep = false;
        world.restitutionThreshold = 0;
        id = b2CreateWorld(&world);
        const b2BodyDef fixed = b2DefaultBodyDef();
        still = b2CreateBody(id, &fixed);
    }
    ~World() { b2DestroyWorld(id); }
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    void addWalls(const TileMap& map) const
    {
        for (const Cell cell : map.range()) {
            if (map.isSolid(cell))
                attach(still, map.boundsOf(cell), 0, 1);
        }
    }

    void addMover(const Box& box, Vec2 velocity, float restitution)
    {
        b2BodyDef moving = b2DefaultBodyDef();
        moving.type = b2_dynamicBody;
        moving.fixedRotation = true;
        moving.position = inMetres(box.centre());
        moving.linearVelocity = inMetres(velocity * kFps);
        constexpr int kNeverEachOther = -1;
        attach(movers.emplace_back(b2CreateBody(id, &moving)), box.at(box.size() / -2), kNeverEachOther, restitution);
    }

    void step() const { b2World_Step(id, 1.0F / kFps, 4); }

    b2WorldId id{};
    b2BodyId still{};
    std::vector<b2BodyId> movers;

private:
    static void attach(b2BodyId body, const Box& box, int group, float restitution)
    {
        const b2Vec2 half = inMetres(box.size() / 2);
        const b2Polygon polygon = b2MakeOffsetBox(half.x, half.y, inMetres(box.centre()), b2Rot_identity);
        b2ShapeDef shape = b2DefaultShapeDef();
        shape.material.friction = 0;
        shape.material.restitution = restitution;
        shape.filter.groupIndex = group;
        b2CreatePolygonShape(body, &shape, &polygon);
    }
};

class Box2d3Bouncer final : public Bouncer {
public:
    explicit Box2d3Bouncer(const Arena& arena) : m_size(arena.balls.front().box)
    {
        m_world.addWalls(arena.map);
        b2World_RebuildStaticTree(m_world.id);
        for (const Ball& ball : arena.balls)
            m_world.addMover(ball.box, ball.velocity, 1);
    }

    void step() override { m_world.step(); }

    [[nodiscard]] Ball ball(std::size_t index) const override
    {
        return {m_size.at(inPixels(b2Body_GetPosition(m_world.movers[index])) - m_size.size() / 2),
                inPixels(b2Body_GetLinearVelocity(m_world.movers[index])) / kFps};
    }

private:
    Box m_size;
    World m_world;
};

class Box2d3RayTracer final : public RayTracer {
public:
    explicit Box2d3RayTracer(const Arena& arena)
    {
        m_world.addWalls(arena.map);
        b2World_RebuildStaticTree(m_world.id);
    }

    [[nodiscard]] double freeShareOf(const Segment& ray) const override
    {
        const b2RayResult result =
            b2World_CastRayClosest(m_world.id, inMetres(ray.from), inMetres(ray.to - ray.from), m_filter);
        return result.hit ? result.fraction : 1;
    }

private:
    World m_world;
    b2QueryFilter m_filter = b2DefaultQueryFilter();
};

class Box2d3Walker final : public Walker {
public:
    explicit Box2d3Walker(const Ground& ground) : m_world(Ground::kGravity)
    {
        // Box2D 2 has a b2Vec2 too, so no template may be made for that type itself here.
        struct Point {
            b2Vec2 metres;
        };
        std::vector<Point> points;
        for (const Vec2 point : ground.surface)
            points.push_back({inMetres(point)});
        b2ChainDef chain = b2DefaultChainDef();
        chain.points = &points.front().metres;
        chain.count = static_cast<int>(points.size());
        b2CreateChain(m_world.still, &chain);
        b2World_RebuildStaticTree(m_world.id);
        for (const Box& box : ground.walkers)
            m_world.addMover(box, {}, 0);
    }

    void step(double across) override
    {
        for (const b2BodyId body : m_world.movers)
            b2Body_SetLinearVelocity(body, {inMetres({across * kFps, 0}).x, b2Body_GetLinearVelocity(body).y});
        m_world.step();
    }

    [[nodiscard]] Vec2 centreOf(std::size_t index) const override
    {
        return inPixels(b2Body_GetPosition(m_world.movers[index]));
    }

private:
    World m_world;
};

} // namespace

std::unique_ptr<Bouncer> box2d3Bouncer(const Arena& arena)
{
    return std::make_unique<Box2d3Bouncer>(arena);
}

std::unique_ptr<RayTracer> box2d3RayTracer(const Arena& arena)
{
    return std::make_unique<Box2d3RayTracer>(arena);
}

std::unique_ptr<Walker> box2d3Walker(const Ground& ground)
{
    return std::make_unique<Box2d3Walker>(ground);
}

} // namespace tilestep::bench

#else

namespace tilestep::bench {

std::unique_ptr<Bouncer> box2d3Bouncer(const Arena& /*arena*/)
{
    return nullptr;
}

std::unique_ptr<RayTracer> box2d3RayTracer(const Arena& /*arena*/)
{
    return nullptr;
}

std::unique_ptr<Walker> box2d3Walker(const Ground& /*ground*/)
{
    return nullptr;
}

} // namespace tilestep::bench

#endif
