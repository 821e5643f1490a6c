#include "godot_tree.h"

#include <tilestep/io/field.h>

#include <numbers>

namespace tilestep {
namespace {

bool isGodotType(const GodotNode& node, std::initializer_list<std::string_view> types)
{
    return std::ranges::find(types, node.type) != types.end();
}

/// Only these pass their transform, visibility and order on to their children.
bool isGodotCanvasItem(const GodotNode& node)
{
    return !node.type.ends_with("3D") && !node.type.starts_with("Animation") && !node.type.starts_with("Multiplayer")
           && !isGodotType(node, {"", "Node", "Timer", "CanvasLayer", "ParallaxBackground", "SubViewport", "Window",
                                  "AudioStreamPlayer", "WorldEnvironment", "NavigationAgent2D", "ResourcePreloader"});
}

/// A file has a quarter turn as 1.5708, which must not tilt a wall.
Vec2 godotDirection(double angle)
{
    const Vec2 direction{std::cos(angle), std::sin(angle)};
    const bool isUpright = std::min(std::abs(direction.x), std::abs(direction.y)) < 1e-5;
    return isUpright ? Vec2{std::round(direction.x), std::round(direction.y)} : direction;
}

QTransform godotOwnTransform(const GodotNode& node)
{
    if (const GodotEntry* whole = node.find("transform")) {
        const std::vector<double>& six = whole->numbers("Transform2D", 6);
        return {six[0], six[1], six[2], six[3], six[4], six[5]};
    }
    const double rotation = node.number("rotation", node.number("rotation_degrees", 0) * std::numbers::pi / 180);
    const Vec2 scale = node.point("scale", {1, 1});
    const Vec2 x = godotDirection(rotation) * scale.x;
    const Vec2 y = godotDirection(rotation + node.number("skew", 0) + std::numbers::pi / 2) * scale.y;
    // A Control has offsets and a pivot in place of a position.
    const Vec2 pivot = node.point("pivot_offset");
    const Vec2 at = node.point("position", {node.number("offset_left", 0), node.number("offset_top", 0)}) + pivot
                    - x * pivot.x - y * pivot.y;
    return {x.x, x.y, y.x, y.y, at.x, at.y};
}

} // namespace

bool GodotNode::isCollisionObject() const
{
    return isStaticBody() || isGodotType(*this, {"CharacterBody2D", "RigidBody2D", "PhysicalBone2D", "Area2D"});
}

const GodotNode* GodotNode::owningBody() const
{
    const GodotNode* above = parent;
    while (above && !above->isCollisionObject())
        above = above->parent;
    return above;
}

GodotPlacing godotPlacingOf(const GodotNode& node)
{
    constexpr int kProcessDisabled = 4;
    constexpr int kHighestZ = 4096;
    const GodotPlacing above = node.parent ? node.parent->placing : GodotPlacing{};
    const double process = node.number("process_mode", 0);
    GodotPlacing placing{.isOnScreen =
                             above.isOnScreen || isGodotType(node, {"CanvasLayer", "ParallaxBackground", "Parallax2D"}),
                         .isPaused = process == 0 ? above.isPaused : process == kProcessDisabled};
    if (!isGodotCanvasItem(node))
        return placing;
    const bool isTopLevel = node.flag("top_level", false);
    const GodotEntry* z = node.find("z_index");
    placing.transform = godotOwnTransform(node) * node.cell * (isTopLevel ? QTransform() : above.transform);
    placing.z = (z ? z->integer(-kHighestZ, kHighestZ) : 0) + (node.flag("z_as_relative", true) ? above.z : 0);
    placing.tint = godotTinted(above.tint, node, "modulate");
    placing.isVisible = above.isVisible && node.flag("visible", true);
    return placing;
}

QColor godotTinted(const QColor& tint, const GodotObject& node, std::string_view key)
{
    const GodotEntry* entry = node.find(key);
    if (!entry)
        return tint;
    const std::vector<double>& rgba = entry->numbers("Color", 4);
    const auto times = [&](float channel, int index) {
        return static_cast<float>(std::clamp(channel * rgba[index], 0.0, 1.0));
    };
    return QColor::fromRgbF(times(tint.redF(), 0), times(tint.greenF(), 1), times(tint.blueF(), 2),
                            times(tint.alphaF(), 3));
}

Vec2 godotMapped(const QTransform& transform, Vec2 point)
{
    const auto tidy = [](double coordinate) {
        constexpr double kSteps = 10'000;
        if (!(std::abs(coordinate) <= limits::kCoordinate / 4))
            throw ParseError({.cause = "a node is placed or scaled past the limit of 250,000,000 pixels"});
        // Adding zero turns -0 into 0.
        return std::round(coordinate * kSteps) / kSteps + 0.0;
    };
    const QPointF mapped = transform.map(QPointF(point.x, point.y));
    return {tidy(mapped.x()), tidy(mapped.y())};
}

} // namespace tilestep
