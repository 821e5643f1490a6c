#include "arena.h"
#include "bench.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/queries.h>

#include <random>

namespace tilestep::bench {
namespace {

class TileRayTracer final : public RayTracer {
public:
    explicit TileRayTracer(const Arena& arena) : m_map(arena.map) {}

    [[nodiscard]] double freeShareOf(const Segment& ray) const override
    {
        const auto hit = raycast(m_map, ray.from, ray.to, m_filter);
        return hit ? hit->time : 1;
    }

private:
    TileMap m_map;
    QueryFilter m_filter;
};

/// From each ball, in any direction, and 20 cells long.
std::vector<Segment> raysIn(const Arena& arena)
{
    std::mt19937 engine(3);
    const auto share = [&] { return std::ldexp(static_cast<double>(engine()), -32); };
    std::vector<Segment> rays;
    for (const Ball& ball : arena.balls) {
        const Vec2 from = ball.box.position() + Vec2{ball.box.w * share(), ball.box.h * share()};
        const double angle = share() * 4 * std::acos(0.0);
        rays.push_back({from, from + Vec2{std::cos(angle), std::sin(angle)} * 320});
    }
    return rays;
}

bool traceRays(int percentSolid)
{
    struct Timer {
        std::string_view name;
        std::unique_ptr<RayTracer> tracer;
        double nanoseconds = HUGE_VAL;
        std::vector<double> shares;
    };
    const Arena arena(256, 100'000, percentSolid);
    const std::vector<Segment> rays = raysIn(arena);
    std::array<Timer, 7> timers{{{"raycast", std::make_unique<TileRayTracer>(arena)},
                                 {"Box2D 2", box2dRayTracer(arena)},
                                 {"Box2D 3", box2d3RayTracer(arena)},
                                 {"Chipmunk", chipmunkRayTracer(arena, 0)},
                                 {"Chipmunk", chipmunkRayTracer(arena, 16)},
                                 {"Chipmunk", chipmunkRayTracer(arena, 32)},
                                 {"Chipmunk", chipmunkRayTracer(arena, 64)}}};
    for (int turn = 0; turn < 5; ++turn) {
        for (Timer& timer : timers) {
            if (!timer.tracer)
                continue;
            timer.shares.resize(rays.size());
            const double time = milliseconds([&] {
                std::ranges::transform(rays, timer.shares.begin(),
                                       [&](const Segment& ray) { return timer.tracer->freeShareOf(ray); });
            });
            timer.nanoseconds = std::min(timer.nanoseconds, time * 1e6 / static_cast<double>(rays.size()));
        }
    }

    const Timer& chipmunk = *std::ranges::min_element(timers.begin() + 3, timers.end(), {}, &Timer::nanoseconds);
    bool agree = true;
    for (const Timer* peer : std::array<const Timer*, 3>{&chipmunk, &timers[1], &timers[2]}) {
        if (!peer->tracer) {
            remark(concat("Skipped: ", peer->name, ", which was not found."));
            continue;
        }
        report({concat("a ray among tiles, ", percentSolid, "% solid"), "ns", timers[0].nanoseconds, peer->name,
                peer->nanoseconds, peer == &chipmunk ? 10.0 : 0});
        // Box2D has single precision, so a ray that grazes a corner can go the other way.
        std::size_t differing = 0;
        for (std::size_t ray = 0; ray < rays.size(); ++ray)
            differing += std::abs(peer->shares[ray] - timers[0].shares[ray]) > 1e-4 ? 1 : 0;
        if (differing > 0)
            remark(concat(peer->name, " ends ", differing, " of ", rays.size(), " rays elsewhere."));
        agree = agree && differing < rays.size() / 1000;
    }
    return agree;
}

bool rays()
{
    const bool dense = traceRays(15);
    return traceRays(2) && dense;
}

const bool kRays = add("rays", rays);

} // namespace
} // namespace tilestep::bench
