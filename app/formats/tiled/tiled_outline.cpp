#include "tiled_reader.h"

#include <QTransform>

#include <numbers>

namespace tilestep {
namespace {

/// A box whose corners are quarter ellipses of `radius`.
ImportedShape roundedOutline(Vec2 size, Vec2 radius)
{
    constexpr int kStepsPerCorner = 12;
    ImportedShape outline;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec2 centre{corner == 0 || corner == 3 ? size.x - radius.x : radius.x,
                          corner < 2 ? size.y - radius.y : radius.y};
        for (int step = 0; step <= kStepsPerCorner; ++step) {
            const double angle = (corner + static_cast<double>(step) / kStepsPerCorner) * std::numbers::pi / 2;
            outline.points.push_back(centre + Vec2{radius.x * std::cos(angle), radius.y * std::sin(angle)});
        }
    }
    return outline;
}

} // namespace

Vec2 rotatedAbout(Vec2 pivot, Vec2 point, double degrees)
{
    if (degrees == 0)
        return point;
    const QPointF turned = QTransform().rotate(degrees).map(QPointF(point.x - pivot.x, point.y - pivot.y));
    return pivot + Vec2{turned.x(), turned.y()};
}

ImportedObject readTiledOutline(Members& members, Vec2 offset)
{
    const Vec2 position = readTiledPair(members, "x", "y") + offset;
    bool isPoint = false;
    members.read("point", isPoint);
    const Vec2 size = isPoint ? Vec2{} : readTiledPair(members, "width", "height");
    double rotation = 0;
    members.read("rotation", rotation, -limits::kCoordinate, limits::kCoordinate);
    bool isEllipse = false;
    bool isCapsule = false;
    members.read("ellipse", isEllipse);
    members.read("capsule", isCapsule);

    ImportedObject object{.box = Box{}.at(position)};
    ImportedShape outline{.isLine = members.find("polyline").has_value()};
    const auto corners = members.find(outline.isLine ? "polyline" : "polygon");
    if (corners) {
        for (const Field& corner : corners->elements()) {
            Members point(corner);
            outline.points.push_back(readTiledPair(point, "x", "y"));
        }
        outline.isLine = outline.isLine || outline.points.size() == 2;
    } else if (size.x > 0 && size.y > 0) {
        const double radius = std::min(size.x, size.y) / 2;
        outline = isEllipse || isCapsule ? roundedOutline(size, isEllipse ? size / 2 : Vec2{radius, radius})
                                         : outlineOf(Box::between({}, size));
    } else if (size.x > 0 || size.y > 0) {
        outline.points = {{}, size};
        outline.isLine = true;
    }
    for (Vec2& point : outline.points)
        point = rotatedAbout(position, position + point, rotation);

    if (outline.points.size() >= (outline.isLine ? 2U : 3U))
        object.outlines = {outline};
    if (!object.outlines.empty())
        object.box = boundsOf(object.outlines);
    // Adding and taking away the position would disturb the size's last digit.
    if (!corners && !outline.isLine && !object.outlines.empty() && rotation == 0)
        object.box = {position.x, position.y, size.x, size.y};
    if (corners)
        object.properties.set("points", Value::arrayOf(outline.points));
    if (const auto text = members.find("text")) {
        std::string words;
        Members(*text).read("text", words);
        object.properties.set("text", words);
    }
    return object;
}

} // namespace tilestep
