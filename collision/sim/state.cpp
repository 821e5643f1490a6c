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

} // namespace

std::uint64_t hashOf(const State& state, std::uint64_t hash)
{
    // FNV-1a, a byte at a time so that byte order does not matter.
    const auto fold = [&hash](auto number) {
        const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(number) + 0.0);
        for (unsigned shift = 0; shift < 64; shift += 8)
            hash = (hash ^ (bits >> shift & 0xffU)) * 0x100'0000'01b3;
    };
    fold(state.frame);
    for (const EntityState& entity : state.entities) {
        std::ranges::for_each(numbersOf(entity), fold);
        std::ranges::for_each(entity.memory, fold);
    }
    return hash;
}

bool isIdentical(const EntityState& a, const EntityState& b)
{
    const auto same = [](double x, double y) {
        return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y);
    };
    return std::ranges::equal(numbersOf(a), numbersOf(b), same) && std::ranges::equal(a.memory, b.memory, same);
}

} // namespace tilestep
