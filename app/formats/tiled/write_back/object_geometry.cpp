#include "object_geometry.h"

#include "tiled_patch.h"

#include <cmath>

namespace tilestep {
namespace {

constexpr double kImportRounding = 1e-3;

Vec2 cornerOfKeys(const Object& keys)
{
    return {numberMember(keys, "x"), numberMember(keys, "y")};
}

Vec2 stretchBetween(const Box& from, const Box& to)
{
    return {from.w > 0 ? to.w / from.w : 1, from.h > 0 ? to.h / from.h : 1};
}

} // namespace

Vec2 stretchedPoint(Vec2 point, const Box& from, const Box& to)
{
    const Vec2 factor = stretchBetween(from, to);
    return {to.x + (point.x - from.x) * factor.x, to.y + (point.y - from.y) * factor.y};
}

Vec2 ObjectGeometry::position() const
{
    return cornerOfKeys(keys) + toLevel;
}

double ObjectGeometry::rotation() const
{
    return numberMember(whole, "rotation");
}

void ObjectGeometry::move(Vec2 delta)
{
    setTiledNumber(keys, "x", numberMember(keys, "x") + delta.x);
    setTiledNumber(keys, "y", numberMember(keys, "y") + delta.y);
}

bool ObjectGeometry::stretch(const Box& from, const Box& to)
{
    constexpr double kNoise = 1e-9;
    Vec2 factor = stretchBetween(from, to);
    const bool isLine = !objectsMember(whole, "polyline").empty();
    const std::vector<Object> corners = objectsMember(whole, isLine ? "polyline" : "polygon");
    const bool isMove = (factor - Vec2{1, 1}).length() < kNoise;
    const bool canStretch =
        !corners.empty() || std::fmod(rotation(), 90) == 0 || std::abs(factor.x - factor.y) < kNoise;
    if (isMove || !canStretch) {
        move(to.centre() - from.centre());
        return isMove;
    }

    const Vec2 pivot = position();
    move(stretchedPoint(pivot, from, to) - pivot);
    if (!corners.empty() && pictureSize == Vec2{}) {
        std::vector<Vec2> points;
        for (const Object& corner : corners) {
            const Vec2 upright = pivot + cornerOfKeys(corner);
            points.push_back(stretchedPoint(rotatedAbout(pivot, upright, rotation()), from, to));
        }
        setPoints(points, isLine);
        return true;
    }
    if (std::fmod(rotation(), 180) != 0)
        std::swap(factor.x, factor.y);
    const Vec2 size =
        pictureSize != Vec2{} ? pictureSize : Vec2{numberMember(whole, "width"), numberMember(whole, "height")};
    setTiledNumber(keys, "width", size.x * factor.x);
    setTiledNumber(keys, "height", size.y * factor.y);
    return true;
}

void ObjectGeometry::setPoints(std::span<const Vec2> points, bool isLine)
{
    const char* kind = isLine ? "polyline" : "polygon";
    const std::vector<Object> old = objectsMember(whole, kind);
    Array corners;
    for (const Vec2 point : points) {
        const Vec2 own = rotatedAbout(position(), point, -rotation()) - position();
        Object corner{{"x", 0}, {"y", 0}};
        setTiledNumber(corner, "x", own.x);
        setTiledNumber(corner, "y", own.y);
        // The import rounds points. One that was not dragged is as far from one end of the list as it was.
        for (const std::size_t index : {corners.size(), corners.size() + old.size() - points.size()}) {
            if (index < old.size() && (cornerOfKeys(old[index]) - own).length() < kImportRounding)
                corner = old[index];
        }
        corners.emplace_back(std::move(corner));
    }
    for (const char* other : {"ellipse", "capsule", "point", "text", isLine ? "polygon" : "polyline"})
        keys.erase(other);
    if (old.empty()) {
        setTiledNumber(keys, "width", 0);
        setTiledNumber(keys, "height", 0);
    }
    keys.set(kind, std::move(corners));
}

} // namespace tilestep
