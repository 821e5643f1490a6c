#include "state.h"

#include <algorithm>
#include <bit>

namespace tilestep {
namespace {

/// All of an entity but its memory.
std::array<double, 12> numbersOf(const EntityState& entity)
{
    const auto number = [](auto value) { return static_cast<double>(value); };
    return {entity.position.x,
            entity.position.y,
            entity.velocity.x,
            entity.velocity.y,
            entity.drawOffset.x,
            entity.drawOffset.y,
            entity.grip,
            number(entity.groundPixels),
            number(entity.wallPixels),
            number(entity.contacts.bits()),
            number(entity.facesLeft),
            number(entity.alive)};
}

/// What only levels of version 2 change.
std::array<double, 3> laterNumbersOf(const EntityState& entity)
{
    return {entity.boost.x, entity.boost.y, entity.present ? 0.0 : 1.0};
}

/// The frame, where a controller has made it matter.
int frameThatMatters(const State& state)
{
    return state.frameWasRead ? state.frame : 0;
}

std::uint64_t hashAtFrame(const State& state, int frame, std::uint64_t hash)
{
    // FNV-1a, a byte at a time so that byte order does not matter.
    const auto fold = [&hash](auto number) {
        const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(number) + 0.0);
        for (unsigned shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (bits >> shift & 0xffU)) * 0x100'0000'01b3;
    };
    fold(frame);
    for (const EntityState& entity : state.entities) {
        std::ranges::for_each(numbersOf(entity), fold);
        std::ranges::for_each(entity.memory, fold);
        if (laterNumbersOf(entity) != std::array<double, 3>{})
            std::ranges::for_each(laterNumbersOf(entity), fold);
    }
    // A world in which nothing has happened adds nothing, so the hashes that games have stored hold.
    if (const WorldState& world = state.world; world != WorldState()) {
        std::ranges::for_each(std::array{world.timers.size(), world.touches.size(), world.tunings.size()}, fold);
        std::ranges::for_each(world.items, fold);
        for (const WorldState::Timer timer : world.timers)
            std::ranges::for_each(std::array{timer.entity, timer.rule, timer.age}, fold);
        for (const WorldState::Touch touch : world.touches)
            std::ranges::for_each(std::array{touch.player, touch.entity, touch.isStomp ? 1 : 0}, fold);
        for (const WorldState::Tuning tuning : world.tunings)
            std::ranges::for_each(std::array{tuning.player, tuning.change}, fold);
        std::ranges::for_each(std::array{world.checkpoint, world.level}, fold);
        for (const EntityId id : world.elsewhere.flipped)
            std::ranges::for_each(std::array{id.room, id.entity}, fold);
        for (const auto [id, rule, age] : world.elsewhere.timers)
            std::ranges::for_each(std::array{id.room, id.entity, rule, age}, fold);
        if (const auto id = world.elsewhere.checkpoint)
            std::ranges::for_each(std::array{-1, id->room, id->entity}, fold);
    }
    return hash;
}

} // namespace

std::uint64_t hashOf(const State& state, std::uint64_t hash)
{
    return hashAtFrame(state, state.frame, hash);
}

std::uint64_t keyOf(const State& state)
{
    return hashAtFrame(state, frameThatMatters(state), 1);
}

bool haveSameFuture(const State& a, const State& b)
{
    const auto sameBits = [](double x, double y) {
        return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y);
    };
    const auto identical = [&](const EntityState& x, const EntityState& y) {
        return std::ranges::equal(numbersOf(x), numbersOf(y), sameBits)
               && std::ranges::equal(laterNumbersOf(x), laterNumbersOf(y), sameBits)
               && std::ranges::equal(x.memory, y.memory, sameBits);
    };
    return frameThatMatters(a) == frameThatMatters(b) && a.world == b.world
           && std::ranges::equal(a.entities, b.entities, identical);
}

} // namespace tilestep
