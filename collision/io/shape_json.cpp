#include "shape_json.h"

#include <tuple>

namespace tilestep {
namespace {

std::vector<Vec2> readShapePoints(const Field& field, bool isLine, double furthest)
{
    std::vector<Vec2> points;
    for (const Field& element : field.elements(limits::kShapePoints)) {
        const Vec2 point = points.emplace_back(element.point());
        if (std::max(std::abs(point.x), std::abs(point.y)) > furthest)
            std::ignore = element.elements()[std::abs(point.x) > furthest ? 0 : 1].number(-furthest, furthest);
    }
    if (points.size() < (isLine ? 2U : 3U))
        field.expected(isLine ? "at least 2 points" : "at least 3 points");
    return points;
}

CollisionShape readCollisionShape(const Field& field, double furthest)
{
    Members members(field);
    const bool isClosed = members.find("polygon").has_value();
    CollisionShape shape{.isLine = members.find("polyline").has_value()};
    if (isClosed && shape.isLine)
        field.refuse(R"(expected "polygon" or "polyline", found both)");
    if (!isClosed && !shape.isLine) {
        std::optional<std::string_view> meant;
        for (const auto& member : field.object())
            meant = meant ? meant : meantKey({}, member.first, std::array<std::string_view, 2>{"polygon", "polyline"});
        field.refuse(R"("polygon" or "polyline" is missing)" + didYouMean(meant));
    }
    shape.points = readShapePoints(members.require(shape.isLine ? "polyline" : "polygon"), shape.isLine, furthest);
    if (const auto role = members.find("role"))
        shape.role = static_cast<CollisionShape::Role>(role->choice(CollisionShape::kRoleNames));
    members.read("name", shape.name);
    if (const auto blocks = members.find("blocks"))
        shape.blocks = blocks->texts();
    members.read("properties", shape.properties);
    shape.unknown = members.rest();
    return shape;
}

} // namespace

std::vector<CollisionShape> readCollisionShapes(const Field& field, double furthest)
{
    std::vector<CollisionShape> shapes;
    for (const Field& element : field.elements(limits::kCollisionShapes))
        shapes.push_back(readCollisionShape(element, furthest));
    return shapes;
}

Object writeCollisionShape(const CollisionShape& shape)
{
    Object object;
    if (!shape.name.empty())
        object.append("name", shape.name);
    if (shape.role != CollisionShape::Role::Solid)
        object.append("role", shape.roleName());
    if (shape.blocks)
        object.append("blocks", Value::arrayOf(*shape.blocks));
    object.append(shape.isLine ? "polyline" : "polygon", Value::arrayOf(shape.points));
    if (!shape.properties.empty())
        object.append("properties", shape.properties);
    return merged(object, shape.unknown);
}

} // namespace tilestep
