#include "formats/import/role_words.h"
#include "godot_own_export.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <numbers>

namespace tilestep {
namespace {

/// Two half circles, `gap` apart along y. Its sides stay within a tenth of a pixel of the curve when it is enlarged by
/// `scale`, and it has corners at the curve's four extremes.
ImportedShape godotRoundShape(double radius, double gap, double scale)
{
    constexpr double kFlatness = 0.1;
    const double widest = 2 * std::acos(1 - std::min(kFlatness / (radius * scale), 1.0));
    const int steps = 2 * std::clamp(ceilToInt(std::numbers::pi / 2 / std::max(widest, 1e-3)), 2, 256);
    ImportedShape shape;
    for (const double side : {1.0, -1.0}) {
        for (int step = 0; step < steps + (gap > 0 ? 1 : 0); ++step) {
            const double angle = std::numbers::pi * step / steps;
            shape.points.push_back(Vec2{radius * std::cos(angle), radius * std::sin(angle) + gap / 2} * side);
        }
    }
    return shape;
}

/// Segments that follow one another become one line.
std::vector<ImportedShape> godotLinesOf(const std::vector<Vec2>& ends)
{
    std::vector<ImportedShape> lines;
    for (std::size_t index = 0; index + 1 < ends.size(); index += 2) {
        if (lines.empty() || lines.back().points.back() != ends[index])
            lines.push_back({.points = {ends[index]}, .isLine = true});
        lines.back().points.push_back(ends[index + 1]);
    }
    return lines;
}

/// The part of the map that lies behind a WorldBoundaryShape2D, in the shape's own pixels. Before the map has bounds, a
/// small square beside the shape stands in for it, so that the map comes to include the line.
ImportedShape godotHalfPlane(const GodotObject& shape, const QTransform& transform, Box map, Vec2 cell)
{
    const Vec2 given = shape.point("normal", {0, -1});
    if (given.length() < 1e-6)
        return {};
    const Vec2 normal = given / given.length();
    const double distance = shape.number("distance", 0);
    if (map.empty())
        map = Box::between({}, cell).at(godotMapped(transform, normal * (distance - cell.y / 2)) - cell / 2);
    std::vector<Vec2> corners = outlineOf(map).points;
    for (Vec2& corner : corners) {
        const QPointF own = transform.inverted().map(QPointF(corner.x, corner.y));
        corner = {own.x(), own.y()};
    }
    const auto height = [&](Vec2 point) { return point.x * normal.x + point.y * normal.y - distance; };
    ImportedShape behind;
    Vec2 from = corners.back();
    for (const Vec2 to : corners) {
        if (height(from) * height(to) < 0)
            behind.points.push_back(from + (to - from) * (height(from) / (height(from) - height(to))));
        if (height(to) <= 0)
            behind.points.push_back(to);
        from = to;
    }
    return behind;
}

std::vector<Vec2> godotPointsIn(const GodotObject& object, std::string_view key)
{
    return object.find(key) ? object.find(key)->points() : std::vector<Vec2>();
}

/// What a CollisionShape2D holds, in its own pixels.
std::vector<ImportedShape> godotResourceShapes(GodotReader& reader, const GodotNode& node, const GodotObject& shape)
{
    const QTransform& transform = node.placing.transform;
    const double scale =
        std::max(Vec2{transform.m11(), transform.m12()}.length(), Vec2{transform.m21(), transform.m22()}.length());
    const double radius = shape.number("radius", 10);
    if (shape.type == "RectangleShape2D") {
        const Vec2 size = shape.point("size", shape.point("extents", {10, 10}) * 2);
        return {outlineOf(Box::between(size / -2, size / 2))};
    }
    if (shape.type == "CircleShape2D" || shape.type == "CapsuleShape2D") {
        // A capsule that is lower than it is wide becomes narrower, since its height is set last.
        const double height =
            shape.type == "CircleShape2D" ? 2 * radius : shape.number("height", std::max(30.0, 2 * radius));
        const double round = std::min(radius, height / 2);
        return {round * scale > 0 ? godotRoundShape(round, height - 2 * round, scale) : ImportedShape{}};
    }
    if (shape.type == "SegmentShape2D")
        return godotLinesOf({shape.point("a"), shape.point("b", {0, 10})});
    if (shape.type == "SeparationRayShape2D")
        return godotLinesOf({Vec2{}, Vec2{0, shape.number("length", 20)}});
    if (shape.type == "ConvexPolygonShape2D")
        return {ImportedShape{godotPointsIn(shape, "points")}};
    if (shape.type == "ConcavePolygonShape2D")
        return godotLinesOf(godotPointsIn(shape, "segments"));
    if (shape.type == "WorldBoundaryShape2D") {
        const Cell cell = reader.imported.tileSize;
        return {godotHalfPlane(shape, transform, reader.bounds, Pixel{cell.col, cell.row}.corner())};
    }
    reader.project.warn(concat("Shapes of the type ", inQuotes(shape.type), " are not known, and were left out."));
    return {};
}

std::vector<ImportedShape> godotNodeShapes(GodotReader& reader, const GodotNode& node)
{
    if (node.type == "CollisionPolygon2D") {
        ImportedShape shape{.points = godotPointsIn(node, "polygon"), .isLine = node.number("build_mode", 0) == 1};
        if (shape.isLine && shape.points.size() > 2)
            shape.points.push_back(shape.points.front());
        return {shape};
    }
    const GodotEntry* reference = node.type == "CollisionShape2D" ? node.find("shape") : nullptr;
    if (!reference)
        return {};
    const auto shape = reader.project.resource(*reference);
    if (!shape)
        reader.project.warn(concat("A collision shape was left out: ", shape.error().message(), "."));
    return shape ? godotResourceShapes(reader, node, **shape) : std::vector<ImportedShape>();
}

Role godotRoleInName(std::string_view name)
{
    const auto hint = hintInName(name);
    return hint && (hint->role == Role::Deadly || hint->role == Role::Ladder) ? hint->role : Role::None;
}

} // namespace

Role GodotReader::roleOnLayers(std::uint32_t bits, std::string_view name) const
{
    std::set<Role> named;
    for (int layer = 0; layer < 32; ++layer) {
        if ((bits >> layer & 1U) != 0)
            named.insert(godotRoleInName(name.empty() ? project.layerName(layer + 1) : std::string(name)));
    }
    const Role meant = named.size() == 1 ? *named.begin() : Role::None;
    const bool stops = (bits & (player ? player->layers("collision_mask") : UINT32_MAX)) != 0;
    // A wall that can be climbed is still a wall.
    if (meant == Role::Deadly || (meant == Role::Ladder && !(player && stops)))
        return meant;
    return stops ? Role::Solid : Role::None;
}

std::optional<ImportedShape> GodotReader::placed(ImportedShape shape, const QTransform& transform, Role role,
                                                 std::optional<Vec2> down, std::string_view owner)
{
    points.spend(shape.points.size() + 1);
    for (Vec2& point : shape.points)
        point = godotMapped(transform, point);
    shape.points.erase(std::unique(shape.points.begin(), shape.points.end()), shape.points.end());
    if (shape.points.size() < (shape.isLine ? 2U : 3U) || (!shape.isLine && boundsOf({&shape, 1}).empty()))
        return std::nullopt;
    shape.stated = role == Role::Solid && down ? Role::OneWay : role;
    if (shape.stated == Role::OneWay && down->y <= down->length() / 2) {
        project.warn(concat("A one-way shape of ", inQuotes(owner), " does not face up, and was left out."));
        return std::nullopt;
    }
    return shape;
}

std::vector<ImportedShape> godotShapesOf(GodotReader& reader, const GodotNode& body, Role role)
{
    Object ofBody = body.type == "StaticBody2D" ? body.metadata() : Object();
    ofBody.erase(kGodotPart);
    std::vector<ImportedShape> shapes;
    for (const GodotNode* child : body.children) {
        if (!child->type.starts_with("Collision") || child->flag("disabled", false))
            continue;
        const QTransform& transform = child->placing.transform;
        std::optional<Vec2> down;
        if (child->flag("one_way_collision", false))
            down = godotMapped(transform, child->point("one_way_collision_direction", {0, 1}))
                   - godotMapped(transform, {});
        for (ImportedShape& shape : godotNodeShapes(reader, *child)) {
            shape.properties = merged(child->metadata(), ofBody);
            reader.project.spendOnCopy(std::distance(shape.properties.begin(), shape.properties.end()));
            shape.name = child->name.starts_with("Collision") ? body.name : child->name;
            if (auto found = reader.placed(std::move(shape), transform, role, down, body.name))
                shapes.push_back(std::move(*found));
        }
    }
    return shapes;
}

} // namespace tilestep
