#include "calls.h"
#include "level_handle.h"

#include <tilestep/io/field.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/sim/rules.h>

struct TilestepResolver {
    const tilestep::Resolver* resolver = nullptr;
    tilestep::ResolverOptions options;
    std::optional<tilestep::Mask> mask;
    std::string group;
};

namespace tilestep::c {
namespace {

TilestepResolver readResolverSettings(const Value& settings)
{
    const Field field(settings);
    Members members(field);
    TilestepResolver result;
    std::string name = "smooth";
    Object options;
    members.read("resolver", name);
    members.read("options", options);
    members.read("mask", result.mask);
    members.read("group", result.group);
    members.refuseRest();
    result.resolver = field.require(Rules::builtIn().resolver(name));
    result.options = Field(Value(), "options").require(result.resolver->readOptions(options));
    return result;
}

/// They last until this thread next calls it, and their memory is used again.
std::span<const Box> checkedObstacles(const TilestepMove& move)
{
    thread_local std::vector<Box> boxes;
    boxes.clear();
    for (const TilestepBox& box : std::span(&required(move.obstacles, "obstacles"), move.obstacle_count))
        boxes.push_back(checkedBox(box, "obstacles"));
    return boxes;
}

Resolution resolveInLevel(const TilestepLevel& level, const TilestepResolver* settings, const TilestepMove& given)
{
    Move move{.box = checkedBox(given.box, "box"), .delta = checkedVec(given.delta, "delta")};
    if (given.obstacle_count > 0)
        move.obstacles = checkedObstacles(given);
    if (settings) {
        move.options = settings->options;
        move.mask = settings->mask ? &*settings->mask : nullptr;
        move.group = settings->group;
    }
    if (given.flags != 0) {
        checkBits(given.flags, TILESTEP_GROUNDED | TILESTEP_DROP_THROUGH, "flags");
        move.options.grounded |= (given.flags & TILESTEP_GROUNDED) != 0;
        move.options.dropThrough |= (given.flags & TILESTEP_DROP_THROUGH) != 0;
    }
    if (!settings)
        return resolveSmooth(level.shapedMap, move);
    return settings->resolver->resolve(settings->resolver->knowsShapes ? level.shapedMap : level.plainMap, move, {});
}

} // namespace
} // namespace tilestep::c

TilestepStatus tilestep_resolver_create(const char* settings, TilestepResolver** resolver)
{
    using namespace tilestep::c;
    return createHandle(resolver, [&] {
        const tilestep::Value given = checkedJson(settings, "settings");
        return valueOr(TILESTEP_BAD_ARGUMENT, tilestep::guarded([&] { return readResolverSettings(given); }));
    });
}

void tilestep_resolver_free(TilestepResolver* resolver)
{
    delete resolver;
}

TilestepStatus tilestep_move(const TilestepLevel* level, const TilestepResolver* resolver, const TilestepMove* move,
                             TilestepMoveEnd* end)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const tilestep::Resolution ended = resolveInLevel(required(level, "level"), resolver, required(move, "move"));
        required(end, "end") = {ended.box.x,      ended.box.y,           ended.grip, ended.groundPixels,
                                ended.wallPixels, ended.contacts.bits(), 0};
    });
}
