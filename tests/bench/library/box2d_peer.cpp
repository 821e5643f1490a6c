#include "arena.h"
#include "ground.h"

#include <box2d/box2d.h>

namespace tilestep::bench {
namespace {

class Box2dWorld {
public:
    static constexpr int kFps = 60;

    explicit Box2dWorld(double gravity = 0) : world(inMetres({0, gravity * kFps * kFps}))
    {
        const b2BodyDef fixed;
        still = world.CreateBody(&fixed);
    }

    static b2Vec2 inMetres(Vec2 pixels)
    {
        return {static_cast<float>(pixels.x / kMetre), static_cast<float>(pixels.y / kMetre)};
    }
    static Vec2 inPixels(b2Vec2 metres) { return Vec2{metres.x, metres.y} * kMetre; }

    void addWalls(const TileMap& map) const
    {
        for (const Cell cell : map.range()) {
            if (map.isSolid(cell))
                attach(*still, map.boundsOf(cell), 0, 1);
        }
    }

    void addMover(const Box& box, Vec2 velocity, float restitution)
    {
        b2BodyDef moving;
        moving.type = b2_dynamicBody;
        moving.fixedRotation = true;
        moving.allowSleep = false;
        moving.position = inMetres(box.centre());
        moving.linearVelocity = inMetres(velocity * kFps);
        constexpr int16 kNeverEachOther = -1;
        attach(*movers.emplace_back(world.CreateBody(&moving)), box.at(box.size() / -2), kNeverEachOther, restitution);
    }

    void step() { world.Step(1.0F / kFps, 8, 3); }

    b2World world;
    b2Body* still = nullptr;
    std::vector<b2Body*> movers;

private:
    static constexpr double kMetre = 16;

    static void attach(b2Body& body, const Box& box, int16 group, float restitution)
    {
        const b2Vec2 half = inMetres(box.size() / 2);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, inMetres(box.centre()), 0);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.restitution = restitution;
        fixture.restitutionThreshold = 0;
        fixture.filter.groupIndex = group;
        body.CreateFixture(&fixture);
    }
};

class Box2dBouncer final : public Bouncer {
public:
    explicit Box2dBouncer(const Arena& arena) : m_size(arena.balls.front().box)
    {
        m_world.addWalls(arena.map);
        for (const Ball& ball : arena.balls)
            m_world.addMover(ball.box, ball.velocity, 1);
    }

    void step() override { m_world.step(); }

    [[nodiscard]] Ball ball(std::size_t index) const override
    {
        const b2Body& body = *m_world.movers[index];
        return {m_size.at(Box2dWorld::inPixels(body.GetPosition()) - m_size.size() / 2),
                Box2dWorld::inPixels(body.GetLinearVelocity()) / Box2dWorld::kFps};
    }

private:
    Box m_size;
    Box2dWorld m_world;
};

class Box2dRayTracer final : public RayTracer {
public:
    explicit Box2dRayTracer(const Arena& arena) { m_world.addWalls(arena.map); }

    [[nodiscard]] double freeShareOf(const Segment& ray) const override
    {
        struct Nearest final : b2RayCastCallback {
            float ReportFixture(b2Fixture* /*fixture*/, const b2Vec2& /*point*/, const b2Vec2& /*normal*/,
                                float fraction) override
            {
                return share = fraction;
            }

            float share = 1;
        } nearest;
        m_world.world.RayCast(&nearest, Box2dWorld::inMetres(ray.from), Box2dWorld::inMetres(ray.to));
        return nearest.share;
    }

private:
    Box2dWorld m_world;
};

class Box2dWalker final : public Walker {
public:
    explicit Box2dWalker(const Ground& ground) : m_world(Ground::kGravity)
    {
        std::vector<b2Vec2> points(ground.surface.size());
        std::ranges::transform(ground.surface, points.begin(), Box2dWorld::inMetres);
        b2ChainShape chain;
        chain.CreateChain(points.data(), static_cast<int>(points.size()), points.front() - b2Vec2(1, 0),
                          points.back() + b2Vec2(1, 0));
        m_world.still->CreateFixture(&chain, 0);
        for (const Box& box : ground.walkers)
            m_world.addMover(box, {}, 0);
    }

    void step(double across) override
    {
        for (b2Body* body : m_world.movers)
            body->SetLinearVelocity(
                {Box2dWorld::inMetres({across * Box2dWorld::kFps, 0}).x, body->GetLinearVelocity().y});
        m_world.step();
    }

    [[nodiscard]] Vec2 centreOf(std::size_t index) const override
    {
        return Box2dWorld::inPixels(m_world.movers[index]->GetPosition());
    }

private:
    Box2dWorld m_world;
};

} // namespace

std::unique_ptr<Bouncer> box2dBouncer(const Arena& arena)
{
    return std::make_unique<Box2dBouncer>(arena);
}

std::unique_ptr<RayTracer> box2dRayTracer(const Arena& arena)
{
    return std::make_unique<Box2dRayTracer>(arena);
}

std::unique_ptr<Walker> box2dWalker(const Ground& ground)
{
    return std::make_unique<Box2dWalker>(ground);
}

} // namespace tilestep::bench
