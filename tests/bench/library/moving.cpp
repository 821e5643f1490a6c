#include "arena.h"
#include "bench.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/resolve/substep.h>

#include <utility>

namespace tilestep::bench {
namespace {

template <auto resolve>
class ResolverBouncer final : public Bouncer {
public:
    explicit ResolverBouncer(const Arena& arena) : m_map(arena.map), m_balls(arena.balls) {}

    void step() override
    {
        Move move;
        for (Ball& ball : m_balls) {
            move.box = ball.box;
            move.delta = ball.velocity;
            const Resolution end = resolve(m_map, move, {});
            ball.box = end.box;
            ball.velocity.x *= 1 - 2 * int{end.contacts.hasAlong(Axis::X)};
            ball.velocity.y *= 1 - 2 * int{end.contacts.hasAlong(Axis::Y)};
        }
    }

    [[nodiscard]] Ball ball(std::size_t index) const override { return m_balls[index]; }

private:
    TileMap m_map;
    std::vector<Ball> m_balls;
};

struct Bouncing {
    double nanoseconds = HUGE_VAL; ///< for each move
    double distance = 0;
    int bounces = 0;
    int inWalls = 0; ///< moves that ended with the ball's centre in a wall
};

constexpr int kBouncingFrames = 300;

Bouncing watch(Bouncer& bouncer, const Arena& arena)
{
    Bouncing seen;
    std::vector<Ball> balls = arena.balls;
    for (int frame = 0; frame < kBouncingFrames; ++frame) {
        bouncer.step();
        for (std::size_t index = 0; index < balls.size(); ++index) {
            const Ball now = bouncer.ball(index);
            const Ball before = std::exchange(balls[index], now);
            seen.distance += (now.box.position() - before.box.position()).length();
            for (const Axis axis : kAxes)
                seen.bounces += now.velocity[axis] * before.velocity[axis] < 0 ? 1 : 0;
            seen.inWalls += arena.map.isSolidAt(now.box.centre()) ? 1 : 0;
        }
    }
    return seen;
}

bool moving()
{
    const Arena arena(256, 1000);
    const std::array<std::unique_ptr<Bouncer>, 5> bouncers{std::make_unique<ResolverBouncer<resolveSubstep>>(arena),
                                                           std::make_unique<ResolverBouncer<resolveSmooth>>(arena),
                                                           chipmunkBouncer(arena), box2dBouncer(arena),
                                                           box2d3Bouncer(arena)};
    std::array<Bouncing, bouncers.size()> seen;
    const std::size_t count = bouncers.size() - (bouncers.back() ? 0 : 1);
    for (std::size_t index = 0; index < count; ++index)
        seen[index] = watch(*bouncers[index], arena);

    // Taking turns gives each the same share of whatever else the machine does.
    for (std::size_t turn = 0; turn < 10 * count; ++turn) {
        const std::size_t index = turn % count;
        const double time = milliseconds([&] {
            for (int frame = 0; frame < kBouncingFrames; ++frame)
                bouncers[index]->step();
        });
        seen[index].nanoseconds =
            std::min(seen[index].nanoseconds, time * 1e6 / kBouncingFrames / std::ssize(arena.balls));
    }

    const auto& [substep, smooth, chipmunk, box2d, box2d3] = seen;
    for (const auto& [work, ours] : {std::pair("a move by substep", substep), std::pair("a move by smooth", smooth)}) {
        report({work, "ns", ours.nanoseconds, "Chipmunk", chipmunk.nanoseconds, 25});
        report({work, "ns", ours.nanoseconds, "Box2D 2", box2d.nanoseconds});
        if (bouncers.back())
            report({work, "ns", ours.nanoseconds, "Box2D 3", box2d3.nanoseconds});
    }
    remark(concat("Bounces: substep ", substep.bounces, ", smooth ", smooth.bounces, ", Chipmunk ", chipmunk.bounces,
                  ", Box2D 2 ", box2d.bounces, bouncers.back() ? concat(", Box2D 3 ", box2d3.bounces, ".") : "."));
    if (!bouncers.back())
        remark("Skipped: Box2D 3, which was not found.");

    // Paths part at the first bounce, as each engine has its own way out of a wall. The totals must still agree.
    return std::ranges::all_of(std::span(seen).first(count), [ours = smooth](const Bouncing& other) {
        return other.inWalls == 0 && std::abs(other.distance / ours.distance - 1) < 0.1
               && std::abs(other.bounces - ours.bounces) < ours.bounces / 10;
    });
}

const bool kMoving = add("moving", moving);

} // namespace
} // namespace tilestep::bench
