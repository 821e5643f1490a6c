#include "bench.h"

#include <tilestep/resolve/smooth.h>

#include <box2d/box2d.h>

#include <cmath>
#include <optional>
#include <vector>

// Boxes walk to and fro under gravity on rolling ground, which is one long polyline: a chain shape, to Box2D.

namespace tilestep::bench {
namespace {

constexpr int kHillPoints = 10'000;
constexpr int kHillWalkers = 1000;
constexpr int kHillFrames = 120; ///< each way
constexpr double kHillSpacing = 12;
constexpr double kHillSpeed = 1.5; ///< pixels a frame
constexpr double kHillMetre = 16;

double hillHeightAt(double x)
{
    return 160 + 20 * std::sin(x / 70) + 4 * std::sin(x / 19);
}

std::vector<Vec2> hillPoints()
{
    std::vector<Vec2> points;
    points.reserve(kHillPoints);
    for (int index = 0; index < kHillPoints; ++index)
        points.push_back({index * kHillSpacing, hillHeightAt(index * kHillSpacing)});
    return points;
}

Box hillWalker(int index)
{
    const double x = 1000 + index * 100.0;
    return {x, hillHeightAt(x) - 24, 12, 14};
}

class SmoothHills {
public:
    SmoothHills() : m_map(Grid(ceilToInt(kHillPoints * kHillSpacing / 16), 16), 16, 16)
    {
        m_map.setCollisionShapes({{.points = hillPoints(), .isLine = true}});
        for (int index = 0; index < kHillWalkers; ++index)
            m_walkers.push_back({hillWalker(index)});
    }

    void step(double across)
    {
        for (Resolution& walker : m_walkers) {
            const bool grounded = walker.contacts.has(Side::Down);
            walker = resolveSmooth(m_map, {walker.box, {across, grounded ? 0.25 : 2}, {.grounded = grounded}});
        }
    }

    [[nodiscard]] Vec2 centreOf(int index) const { return m_walkers[index].box.centre(); }

private:
    TileMap m_map;
    std::vector<Resolution> m_walkers;
};

class Box2dHills {
public:
    Box2dHills()
    {
        std::vector<b2Vec2> points;
        for (const Vec2 point : hillPoints())
            points.push_back(inMetres(point));
        b2ChainShape chain;
        chain.CreateChain(points.data(), kHillPoints, points.front() - b2Vec2(1, 0), points.back() + b2Vec2(1, 0));
        const b2BodyDef still;
        m_world.CreateBody(&still)->CreateFixture(&chain, 0);

        for (int index = 0; index < kHillWalkers; ++index) {
            b2BodyDef moving;
            moving.type = b2_dynamicBody;
            moving.fixedRotation = true;
            moving.allowSleep = false;
            moving.position = inMetres(hillWalker(index).centre());
            const b2Vec2 half = inMetres(hillWalker(index).size() / 2);
            b2PolygonShape box;
            box.SetAsBox(half.x, half.y);
            m_walkers.emplace_back(m_world.CreateBody(&moving))->CreateFixture(&box, 1)->SetFriction(0);
        }
    }

    void step(double across)
    {
        for (b2Body* walker : m_walkers)
            walker->SetLinearVelocity({inMetres({across * 60, 0}).x, walker->GetLinearVelocity().y});
        m_world.Step(1.0F / 60, 8, 3);
    }

    [[nodiscard]] Vec2 centreOf(int index) const
    {
        return Vec2{m_walkers[index]->GetPosition().x, m_walkers[index]->GetPosition().y} * kHillMetre;
    }

private:
    static b2Vec2 inMetres(Vec2 pixels)
    {
        return {static_cast<float>(pixels.x / kHillMetre), static_cast<float>(pixels.y / kHillMetre)};
    }

    b2World m_world{inMetres({0, 900})};
    std::vector<b2Body*> m_walkers;
};

/// Nanoseconds for each move, or nothing if a walker ended up off the ground.
template <typename Hills>
std::optional<double> timeOnHills()
{
    Hills hills;
    const double time = bestMilliseconds([&] {
        for (int frame = 0; frame < 2 * kHillFrames; ++frame)
            hills.step(frame < kHillFrames ? kHillSpeed : -kHillSpeed);
    });
    for (int index = 0; index < kHillWalkers; ++index) {
        const Vec2 centre = hills.centreOf(index);
        if (const double above = hillHeightAt(centre.x) - centre.y; above < 5 || above > 20)
            return std::nullopt;
    }
    return time * 1e6 / (2 * kHillFrames) / kHillWalkers;
}

bool shapeGround()
{
    const auto ours = timeOnHills<SmoothHills>();
    const auto theirs = timeOnHills<Box2dHills>();
    if (ours && theirs)
        report({"a step along a polyline", "ns", *ours, "Box2D", *theirs});
    return ours && theirs;
}

const bool kShapeGround = add("shape_ground", shapeGround);

} // namespace
} // namespace tilestep::bench
