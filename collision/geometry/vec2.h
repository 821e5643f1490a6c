#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace tilestep {

enum class Axis : std::uint8_t { X, Y };

inline constexpr std::array kAxes{Axis::X, Axis::Y};

[[nodiscard]] constexpr Axis across(Axis axis)
{
    return axis == Axis::X ? Axis::Y : Axis::X;
}

/// A point or displacement in pixels. y grows downward.
struct Vec2 {
    double x = 0;
    double y = 0;

    [[nodiscard]] static constexpr Vec2 along(Axis axis, double distance)
    {
        return axis == Axis::X ? Vec2{distance, 0} : Vec2{0, distance};
    }

    constexpr double& operator[](Axis axis) { return axis == Axis::X ? x : y; }
    constexpr double operator[](Axis axis) const { return axis == Axis::X ? x : y; }

    /// Not std::hypot, whose last digit differs between C libraries.
    [[nodiscard]] double length() const { return std::sqrt(x * x + y * y); }

    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, double factor) { return {a.x * factor, a.y * factor}; }
    friend constexpr Vec2 operator/(Vec2 a, double divisor) { return {a.x / divisor, a.y / divisor}; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

/// floor(value), held just past the coordinate limit so that the difference of two results still fits an int.
[[nodiscard]] constexpr int floorToInt(double value)
{
    const double held = std::clamp(value, -1.05e9, 1.05e9);
    const int truncated = static_cast<int>(held);
    return truncated - static_cast<int>(held < truncated);
}

[[nodiscard]] constexpr int ceilToInt(double value)
{
    return -floorToInt(-value);
}

/// A whole pixel.
struct Pixel {
    int x = 0;
    int y = 0;

    [[nodiscard]] static constexpr Pixel containing(Vec2 point) { return {floorToInt(point.x), floorToInt(point.y)}; }
    [[nodiscard]] constexpr Vec2 corner() const { return {static_cast<double>(x), static_cast<double>(y)}; }

    friend constexpr bool operator==(Pixel, Pixel) = default;
};

} // namespace tilestep
