#pragma once

#include <tilestep/geometry/vec2.h>

#include <initializer_list>
#include <string_view>

namespace tilestep {

/// A side of a box, and equally the direction in which that side leads.
enum class Side : std::uint8_t { Left, Right, Up, Down };

inline constexpr std::array kSides{Side::Left, Side::Right, Side::Up, Side::Down};
inline constexpr std::array<std::string_view, 4> kSideNames{"left", "right", "up", "down"};

[[nodiscard]] constexpr std::string_view nameOf(Side side)
{
    return kSideNames[static_cast<std::size_t>(side)];
}

[[nodiscard]] constexpr Axis axisOf(Side side)
{
    return side == Side::Left || side == Side::Right ? Axis::X : Axis::Y;
}

/// -1 for left and up, +1 for right and down.
[[nodiscard]] constexpr int signOf(Side side)
{
    return side == Side::Left || side == Side::Up ? -1 : 1;
}

/// The side that leads when moving by `distance` along `axis`.
[[nodiscard]] constexpr Side leadingSide(Axis axis, double distance)
{
    if (axis == Axis::X)
        return distance < 0 ? Side::Left : Side::Right;
    return distance < 0 ? Side::Up : Side::Down;
}

[[nodiscard]] constexpr Side opposite(Side side)
{
    return leadingSide(axisOf(side), -signOf(side));
}

/// A set of sides.
class Contacts {
public:
    constexpr Contacts() = default;
    constexpr Contacts(std::initializer_list<Side> sides)
    {
        for (const Side side : sides)
            set(side);
    }

    [[nodiscard]] static constexpr Contacts all() { return {Side::Left, Side::Right, Side::Up, Side::Down}; }

    [[nodiscard]] constexpr bool has(Side side) const { return (m_bits & bit(side)) != 0; }
    [[nodiscard]] constexpr bool hasAlong(Axis axis) const
    {
        return has(leadingSide(axis, -1)) || has(leadingSide(axis, 1));
    }
    [[nodiscard]] constexpr bool empty() const { return m_bits == 0; }
    [[nodiscard]] constexpr std::uint8_t bits() const { return m_bits; }

    constexpr void set(Side side, bool present = true)
    {
        m_bits = static_cast<std::uint8_t>((m_bits & ~bit(side)) | bit(side) * static_cast<unsigned>(present));
    }
    constexpr void add(Contacts others) { m_bits |= others.m_bits; }

    friend constexpr bool operator==(Contacts, Contacts) = default;

private:
    static constexpr unsigned bit(Side side) { return 1U << static_cast<unsigned>(side); }

    std::uint8_t m_bits = 0;
};

} // namespace tilestep
