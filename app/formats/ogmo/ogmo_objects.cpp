#include "formats/cells/tile_stack.h"
#include "ogmo_reader.h"

#include <QTransform>

namespace tilestep {
namespace {

/// Ogmo spells a pair as two keys, or as an object with `x` and `y`.
Vec2 ogmoPair(const std::optional<Field>& owner, std::string_view x, std::string_view y, Vec2 fallback)
{
    if (owner) {
        Members(*owner).read(x, fallback.x);
        Members(*owner).read(y, fallback.y);
    }
    return fallback;
}

/// An object that is `local` around the thing's position, and turned about that.
ImportedObject placeOgmoThing(const Field& thing, Vec2 offset, const Box& local, double degrees)
{
    Members members(thing);
    const Vec2 position = Vec2{members.require("x").number(), members.require("y").number()} + offset;
    const QTransform turn = QTransform().rotate(degrees);
    ImportedObject object{.outlines = {outlineOf(local)}};
    for (Vec2& point : object.outlines.front().points) {
        const QPointF turned = turn.map(QPointF(point.x, point.y));
        point = position + Vec2{turned.x(), turned.y()};
    }
    object.box = boundsOf(object.outlines);
    object.picture = {.box = local.at(object.outlines.front().points.front()), .rotation = degrees};
    members.read("values", object.properties);
    return object;
}

void showOgmoPicture(ImportedObject& object, const OgmoProject::Picture& picture, std::uint32_t flips,
                     ImportedMap& imported)
{
    const Box whole = Box::between({}, Pixel{picture.size.width(), picture.size.height()}.corner());
    if (picture.path.empty() || object.picture->box.empty())
        object.picture.reset();
    else if (flips == 0 || whole.empty())
        object.picture->image = picture.path;
    else
        object.picture->tile = ArtCell{numberOfLoosePicture(imported, picture.path, whole), flips}.packed();
}

ImportedObject readOgmoEntity(const Field& entity, Vec2 offset, Cell cellSize, OgmoProject& project,
                              ImportedMap& imported)
{
    Members members(entity);
    const auto model = project.templateOf("entities", entity);
    const auto ofModel = [&](std::string_view key) { return model ? Members(*model).find(key) : std::nullopt; };
    const Vec2 usualSize = ogmoPair(ofModel("size"), "x", "y", Pixel{cellSize.col, cellSize.row}.corner());
    const Vec2 size = ogmoPair(entity, "width", "height", usualSize);
    const Vec2 origin = ogmoPair(entity, "originX", "originY", ogmoPair(ofModel("origin"), "x", "y", {}));
    ImportedObject object =
        placeOgmoThing(entity, offset, {-origin.x, -origin.y, size.x, size.y}, project.degreesOf(entity));
    object.type = members.require("name").text();
    if (object.box.empty())
        object.outlines.clear();

    Object own;
    for (const char* key : {"id", "nodes", "rotation", "flippedX", "flippedY", "color"}) {
        if (const auto value = members.find(key))
            own.set(key, value->value());
    }
    if (const auto tags = ofModel("tags"); tags && !tags->elements().empty())
        own.set("tags", tags->value());
    object.properties = merged(object.properties, own);

    bool flipsX = false;
    bool flipsY = false;
    members.read("flippedX", flipsX);
    members.read("flippedY", flipsY);
    showOgmoPicture(object, model ? project.pictureOf(*model, "texture", "textureImage") : OgmoProject::Picture{},
                    flipBits(flipsX, flipsY), imported);
    return object;
}

ImportedObject readOgmoDecal(const Field& decal, Vec2 offset, const std::string& folder, OgmoProject& project,
                             ImportedMap& imported)
{
    constexpr QSize kSizeOfMissing(32, 32);
    const OgmoProject::Picture picture = project.pictureAt(folder + "/" + Members(decal).require("texture").text());
    const QSize pixels = picture.size.isEmpty() ? kSizeOfMissing : picture.size;
    const Vec2 scale = ogmoPair(decal, "scaleX", "scaleY", {1, 1});
    const Vec2 origin = ogmoPair(decal, "originX", "originY", {0.5, 0.5});
    const Vec2 size{pixels.width() * scale.x, pixels.height() * scale.y};
    const Box local = Box{-size.x * origin.x, -size.y * origin.y, 0, 0}.swept(size);
    ImportedObject object = placeOgmoThing(decal, offset, local, project.degreesOf(decal));
    object.outlines.clear();
    showOgmoPicture(object, picture, flipBits(scale.x < 0, scale.y < 0), imported);
    return object;
}

} // namespace

std::vector<ImportedObject> readOgmoObjects(const Field& layer, Cell cellSize, OgmoProject& project,
                                            ImportedMap& imported)
{
    Members members(layer);
    const Vec2 offset = ogmoPair(layer, "offsetX", "offsetY", {});
    std::string folder;
    if (const auto model = project.templateOf("layers", layer))
        Members(*model).read("folder", folder);
    members.read("folder", folder);

    std::vector<ImportedObject> objects;
    for (const Field& entity : members.elements("entities", limits::kEntities))
        objects.push_back(readOgmoEntity(entity, offset, cellSize, project, imported));
    for (const Field& decal : members.elements("decals", limits::kEntities))
        objects.push_back(readOgmoDecal(decal, offset, folder.empty() ? "." : folder, project, imported));
    return objects;
}

} // namespace tilestep
