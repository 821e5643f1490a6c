#pragma once

#include "godot_writer.h"

// What a level's collision is in Godot's terms.

namespace tilestep {

/// The tile set's physics layers. The last two are on collision layers that a player's mask seldom has.
enum GodotPhysics : std::uint8_t { GodotSolid, GodotLadder, GodotDeadly };
inline constexpr std::array<std::pair<const char*, std::uint32_t>, 3> kGodotPhysics{
    {{"solid", 1}, {"ladder", 1U << 14U}, {"deadly", 1U << 15U}}};

/// The alternative of a ladder's tile that can also be stood on.
inline constexpr int kGodotLadderTop = 1;

inline constexpr const char* kGodotGroupsLost = "the groups that a tile or shape blocks (it is as it is for the hero)";

/// Godot has no groups, so what blocks only some is written as it is for the hero.
[[nodiscard]] std::string godotHeroGroup(const Level& level);

[[nodiscard]] GodotPhysics godotPhysicsOf(CollisionShape::Role role);

/// The one-way line on top of a ladder shape.
[[nodiscard]] CollisionShape godotLadderTopOf(const CollisionShape& ladder);

/// The polygons that an id gets, in the order of their physics layers.
[[nodiscard]] std::vector<GodotPolygon> godotPolygonsOf(const Level& level, TileId id, bool isLadderTop);

} // namespace tilestep
