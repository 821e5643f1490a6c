#include "state.h"

#include <bit>

namespace tilestep {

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
        for (const Vec2 vector : {entity.position, entity.velocity, entity.drawOffset}) {
            fold(vector.x);
            fold(vector.y);
        }
        fold(entity.grip);
        fold(entity.groundPixels);
        fold(entity.wallPixels);
        fold(entity.contacts.bits());
        fold(entity.facesLeft);
        fold(entity.alive);
        std::ranges::for_each(entity.memory, fold);
    }
    return hash;
}

} // namespace tilestep
