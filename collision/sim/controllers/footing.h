#pragma once

#include <tilestep/sim/controller.h>
#include <tilestep/world/setting_row.h>

// What the walking controllers share: floors, belts and corners.

namespace tilestep {

/// Each gives a plain tile where the level describes none.
using FloorFinder = const Tile& (*)(const TileMap&, const Box&);
[[nodiscard]] const Tile& tileUnder(const TileMap& map, const Box& box);
[[nodiscard]] const Tile& tileAtCentreOf(const TileMap& map, const Box& box);

/// The speed that a conveyor adds to the body's velocity. Where two belts run together, it holds the body still.
/// `tile` is what `floor` finds where the body is.
[[nodiscard]] Vec2 beltSpeed(const Body& body, const Tile& tile, FloorFinder floor);

[[nodiscard]] inline Vec2 beltSpeed(const Body& body, FloorFinder floor)
{
    return beltSpeed(body, floor(body.map, body.box()), floor);
}

/// `contacts` without the sides that only a conveyor pressed against a wall. Those must not cost the entity the speed
/// that it is gathering the other way.
[[nodiscard]] inline Contacts withoutBeltContacts(Contacts contacts, Vec2 velocity, Vec2 belt)
{
    for (const Axis axis : kAxes) {
        if (velocity[axis] * belt[axis] < 0)
            contacts.set(leadingSide(axis, belt[axis]), false);
    }
    return contacts;
}

/// The speed after one frame on ground with `friction`, when it would otherwise go from `current` to `wanted`.
[[nodiscard]] inline double withFriction(double current, double wanted, double friction)
{
    constexpr double kSettled = 0.01;
    return friction >= 1 || std::abs(wanted - current) < kSettled ? wanted : current + (wanted - current) * friction;
}

/// Takes `share` of the boost out of the velocity.
void wearOffBoost(EntityState& state, double share = 0.1);

/// If a move of `distance` along `axis` would clip a corner by up to `most` pixels, moves the body past that corner,
/// toward one of `ways`.
void nudgePastCorner(Body& body, Axis axis, double distance, double most, Contacts ways);

inline constexpr SettingRow kCornerCorrectionField =
    SettingRow("corner_correction", Setting::Kind::Number, 0, "Corner nudge", "px",
               "Pixels by which it is nudged past a corner that it would clip.")
        .inPixels()
        .ofVersion2();
inline constexpr SettingRow kGravityField = SettingRow("gravity", Setting::Kind::Number, 900, "Gravity", "px/s²",
                                                       "Pixels a second squared; 0 for a top-down game.")
                                                .inPixels();
inline constexpr SettingRow kMaxFallField =
    SettingRow("max_fall", Setting::Kind::Number, 400, "Fastest fall", "px/s", "The fastest fall, in pixels a second.")
        .inPixels();

} // namespace tilestep
