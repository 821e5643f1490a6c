#pragma once

#include <tilestep/sim/controller.h>

#include <bit>

namespace tilestep {

/// Remembers how recent moves ended, for a search that makes the same ones over and over: an enemy walks its round in
/// every episode, and a hero stands against the same wall. A resolver depends on its arguments alone, so this changes
/// no result. It serves one simulation, on one thread.
class MoveMemo {
public:
    /// All that tells apart the moves of one simulation that have no obstacle near them. The entity's own size is
    /// taken for granted.
    struct Key {
        std::uint64_t x = 0; ///< these four are the bits of doubles
        std::uint64_t y = 0;
        std::uint64_t dx = 0;
        std::uint64_t dy = 0;
        std::uint64_t mover = 0; ///< which it is, and its stance; never 0 for a real move

        [[nodiscard]] static Key of(EntityId entity, bool isMirrored, Vec2 from, Vec2 delta, Stance stance)
        {
            const auto bits = [](double number) { return std::bit_cast<std::uint64_t>(number); };
            return {bits(from.x), bits(from.y), bits(delta.x), bits(delta.y),
                    static_cast<std::uint64_t>(entity.room) << 32U | static_cast<std::uint64_t>(entity.entity) << 4U
                        | (isMirrored ? 8U : 0U) | (stance.grounded ? 4U : 0U) | (stance.dropThrough ? 2U : 0U) | 1U};
        }

        [[nodiscard]] bool operator==(const Key& other) const
        {
            return ((x ^ other.x) | (y ^ other.y) | (dx ^ other.dx) | (dy ^ other.dy) | (mover ^ other.mover)) == 0;
        }
    };

    struct alignas(64) Entry {
        Key key;
        Vec2 end;
        Contacts contacts;
        bool isSound = false; ///< it has been judged, and nothing was wrong with it

        [[nodiscard]] Resolution resolutionOf(const Box& box) const { return {box.at(end), contacts}; }

        /// Takes this move in place of its own, unless it met nothing and so is quick to work out again, or has counts
        /// of pixels, for which there is no room.
        bool keep(const Key& move, const Box& from, const Resolution& resolution)
        {
            if (resolution.contacts.empty()
                || resolution != Resolution{from.at(resolution.box.position()), resolution.contacts})
                return false;
            *this = {move, resolution.box.position(), resolution.contacts};
            return true;
        }
    };

    /// The one place where a move is kept. It may hold another.
    [[nodiscard]] Entry& placeOf(const Key& key)
    {
        const std::uint64_t hash =
            key.x ^ std::rotl(key.y, 13) ^ std::rotl(key.dx, 26) ^ std::rotl(key.dy, 39) ^ std::rotl(key.mover, 52);
        return m_entries[(hash ^ hash >> 32U) * 0x9e37'79b9'7f4a'7c15 >> (64 - kPlaceBits)];
    }

    /// While a move is reported, its entry, or null if it has none.
    Entry* reported = nullptr;

private:
    static constexpr unsigned kPlaceBits = 13; ///< half a megabyte, which a core's own cache holds

    std::vector<Entry> m_entries = std::vector<Entry>(std::size_t{1} << kPlaceBits);
};

} // namespace tilestep
