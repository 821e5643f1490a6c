#include "arena.h"

#include <box2d/box2d.h>

namespace tilestep::bench {
namespace {

class Box2dBouncer final : public Bouncer {
public:
    explicit Box2dBouncer(const Arena& arena) : m_size(arena.balls.front().box)
    {
        const b2BodyDef still;
        b2Body* walls = m_world.CreateBody(&still);
        for (const Cell cell : arena.map.range()) {
            if (arena.map.isSolid(cell))
                attach(*walls, arena.map.boundsOf(cell), 0);
        }
        for (const Ball& ball : arena.balls) {
            b2BodyDef moving;
            moving.type = b2_dynamicBody;
            moving.fixedRotation = true;
            moving.allowSleep = false;
            moving.position = inMetres(ball.box.centre());
            moving.linearVelocity = inMetres(ball.velocity * kFps);
            constexpr int16 kNeverEachOther = -1;
            attach(*m_bodies.emplace_back(m_world.CreateBody(&moving)), ball.box.at(ball.box.size() / -2),
                   kNeverEachOther);
        }
    }

    void step() override { m_world.Step(1.0F / kFps, 8, 3); }

    [[nodiscard]] Ball ball(std::size_t index) const override
    {
        return {m_size.at(inPixels(m_bodies[index]->GetPosition()) - m_size.size() / 2),
                inPixels(m_bodies[index]->GetLinearVelocity()) / kFps};
    }

private:
    static constexpr int kFps = 60;
    static constexpr double kMetre = 16;

    static b2Vec2 inMetres(Vec2 pixels)
    {
        return {static_cast<float>(pixels.x / kMetre), static_cast<float>(pixels.y / kMetre)};
    }
    static Vec2 inPixels(b2Vec2 metres) { return Vec2{metres.x, metres.y} * kMetre; }

    static void attach(b2Body& body, const Box& box, int16 group)
    {
        const b2Vec2 half = inMetres(box.size() / 2);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, inMetres(box.centre()), 0);
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.restitution = 1;
        fixture.restitutionThreshold = 0;
        fixture.filter.groupIndex = group;
        body.CreateFixture(&fixture);
    }

    Box m_size;
    b2World m_world{b2Vec2(0, 0)};
    std::vector<b2Body*> m_bodies;
};

} // namespace

std::unique_ptr<Bouncer> box2dBouncer(const Arena& arena)
{
    return std::make_unique<Box2dBouncer>(arena);
}

} // namespace tilestep::bench
