#include "bench.h"
#include "ground.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>

namespace tilestep::bench {
namespace {

class SmoothWalker final : public Walker {
public:
    explicit SmoothWalker(const Ground& ground) : m_map(ground.map)
    {
        for (const Box& box : ground.walkers)
            m_walkers.push_back({box});
    }

    void step(double across) override
    {
        Move move;
        for (Falling& walker : m_walkers) {
            walker.speed = (walker.grounded ? 0 : walker.speed) + Ground::kGravity;
            move.box = walker.box;
            move.delta = {across, walker.speed};
            move.options.grounded = walker.grounded;
            const Resolution end = resolveSmooth(m_map, move);
            walker.box = end.box;
            walker.grounded = end.contacts.has(Side::Down);
        }
    }

    [[nodiscard]] Vec2 centreOf(std::size_t index) const override { return m_walkers[index].box.centre(); }

private:
    struct Falling {
        Box box;
        double speed = 0;
        bool grounded = false;
    };

    TileMap m_map;
    std::vector<Falling> m_walkers;
};

constexpr int kWalkFrames = 120; ///< each way
constexpr double kWalkSpeed = 1.5;

struct WalkTimer {
    std::string_view name;
    std::unique_ptr<Walker> walker;
    double nanoseconds = HUGE_VAL; ///< for each move
    double pace = 0;               ///< the share of the wanted distance that the boxes covered
    int strays = 0;                ///< the boxes that are under the ground, or far above it

    void walk(const Ground& ground, double across)
    {
        const auto count = static_cast<double>(ground.walkers.size());
        const auto meanX = [&] {
            double sum = 0;
            strays = 0;
            for (std::size_t index = 0; index < ground.walkers.size(); ++index) {
                const Vec2 centre = walker->centreOf(index);
                const double above = ground.heightAt(centre.x) - centre.y;
                strays += above > 5 && above < 64 ? 0 : 1;
                sum += centre.x;
            }
            return sum / count;
        };
        const double before = meanX();
        const double time = milliseconds([&] {
            for (int frame = 0; frame < kWalkFrames; ++frame)
                walker->step(across);
        });
        nanoseconds = std::min(nanoseconds, time * 1e6 / kWalkFrames / count);
        pace = (meanX() - before) / (across * kWalkFrames);
    }
};

bool walkOver(Ground::Kind kind, const std::string& work)
{
    const Ground ground(kind);
    std::array<WalkTimer, 7> timers{{{"smooth", std::make_unique<SmoothWalker>(ground)},
                                     {"Box2D 2", box2dWalker(ground)},
                                     {"Box2D 3", box2d3Walker(ground)},
                                     {"Chipmunk, tree", chipmunkWalker(ground, 0)},
                                     {"Chipmunk, hash of 16", chipmunkWalker(ground, 16)},
                                     {"Chipmunk, hash of 32", chipmunkWalker(ground, 32)},
                                     {"Chipmunk, hash of 64", chipmunkWalker(ground, 64)}}};
    // Taking turns gives each the same share of whatever else the machine does.
    for (int turn = 0; turn < 4; ++turn) {
        for (WalkTimer& timer : timers) {
            if (timer.walker)
                timer.walk(ground, turn % 2 == 0 ? kWalkSpeed : -kWalkSpeed);
        }
    }

    const WalkTimer& chipmunk =
        *std::ranges::min_element(timers.begin() + 3, timers.end(), {}, &WalkTimer::nanoseconds);
    std::string paces = concat("Share of the way covered: smooth ", roundedText(timers[0].pace));
    for (const WalkTimer* peer : std::array<const WalkTimer*, 3>{&chipmunk, &timers[1], &timers[2]}) {
        if (!peer->walker) {
            remark(concat("Skipped: ", peer->name, ", which was not found."));
            continue;
        }
        report({work, "ns", timers[0].nanoseconds, peer->name, peer->nanoseconds, peer == &chipmunk ? 10.0 : 0});
        paces += concat(", ", peer->name, " ", roundedText(peer->pace));
    }
    remark(paces + ".");

    // A physics engine loses some speed uphill, and can let a box through thin ground.
    bool right = timers[0].strays == 0;
    for (const WalkTimer& timer : timers) {
        if (timer.strays > 0)
            remark(concat(timer.name, " ends with ", timer.strays, " boxes off the ground."));
        right =
            right
            && (!timer.walker || (timer.strays < std::ssize(ground.walkers) / 10 && std::abs(timer.pace - 1) < 0.1));
    }
    return right;
}

bool walking()
{
    const std::array right{walkOver(Ground::Kind::Slopes, "a step by smooth over slopes"),
                           walkOver(Ground::Kind::Masks, "a step by smooth over masks"),
                           walkOver(Ground::Kind::Polygons, "a step by smooth over polygons"),
                           walkOver(Ground::Kind::Polyline, "a step by smooth along a polyline")};
    return std::ranges::count(right, false) == 0;
}

const bool kWalking = add("walking", walking);

} // namespace
} // namespace tilestep::bench
