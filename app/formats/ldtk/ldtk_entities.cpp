#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

/// Something of `size` whose pivot lies on the pivot of `box`.
Box alignedByPivot(const Box& box, Vec2 size, Vec2 pivot)
{
    return {box.x + (box.w - size.x) * pivot.x, box.y + (box.h - size.y) * pivot.y, size.x, size.y};
}

/// Lays the part `rect` of an image over an entity's box, as LDtk's render modes have it.
Decal ldtkPictureOver(const Box& box, const Box& rect, std::string_view mode, Vec2 pivot)
{
    const auto [least, most] = std::minmax({box.w / rect.w, box.h / rect.h});
    if (mode == "FitInside")
        return {.box = alignedByPivot(box, rect.size() * least, pivot), .rect = rect};
    if (mode == "FullSizeUncropped")
        return {.box = alignedByPivot(box, rect.size(), pivot), .rect = rect};
    if (mode == "FullSizeCropped" || (mode == "Repeat" && most <= 1)) {
        const Vec2 size{std::min(box.w, rect.w), std::min(box.h, rect.h)};
        return {.box = alignedByPivot(box, size, pivot),
                .rect = alignedByPivot(rect, size, mode == "Repeat" ? Vec2{} : pivot)};
    }
    return {.box = box, .rect = mode == "Cover" ? alignedByPivot(rect, box.size() / most, pivot) : rect};
}

void readLdtkPicture(Members& entity, Vec2 pivot, LdtkDefinitions& definitions, ImportedMap& imported,
                     ImportedObject& object)
{
    const auto tile = entity.find("__tile");
    if (!tile || object.box.empty())
        return;
    Members members(*tile);
    const Tileset* tileset = definitions.tileset(ldtkUidIn(members, "tilesetUid"));
    if (!tileset)
        return;
    std::string mode;
    definitions.definition("entities", ldtkUidIn(entity, "defUid")).read("tileRenderMode", mode);
    object.picture = ldtkPictureOf(members, object.box, mode, pivot);
    object.picture->image = tileset->image;
    if ((mode == "Repeat" || mode == "NineSlice") && object.picture->rect->size() != object.box.size())
        imported.warn(concat("The picture of ", inQuotes(object.type), " is stretched, not drawn as ", mode, "."));
}

} // namespace

Decal ldtkPictureOf(Members tile, const Box& box, std::string_view mode, Vec2 pivot)
{
    // Before version 1.0 the rectangle was a list.
    const auto old = tile.find("srcRect");
    const Box rect = old ? old->box()
                         : Box{tile.require("x").number(), tile.require("y").number(), tile.require("w").number(1),
                               tile.require("h").number(1)};
    // The mode "Crop" was later split in two.
    return ldtkPictureOver(box, rect, mode == "Crop" ? "FullSizeCropped" : mode, pivot);
}

Object readLdtkFields(Members& owner)
{
    constexpr std::size_t kMostFields = 10'000;
    Object properties;
    for (const Field& element : owner.elements("fieldInstances", kMostFields)) {
        Members field(element);
        const auto value = field.find("__value");
        properties.set(field.require("__identifier").text(), value ? value->value() : Value());
    }
    return properties;
}

ImportedObject readLdtkEntity(const Field& entity, Vec2 offset, LdtkDefinitions& definitions, ImportedMap& imported)
{
    Members members(entity);
    // Early versions say these only in the definition.
    Members definition = definitions.definition("entities", ldtkUidIn(members, "defUid"));
    const auto lengthOf = [&](std::string_view key) {
        return (members.find(key) || !definition.find(key) ? members : definition).require(key).number(0);
    };
    Vec2 pivot;
    definition.read("pivotX", pivot.x);
    definition.read("pivotY", pivot.y);
    members.read("__pivot", pivot);

    const Box anchor = Box{}.at(members.require("px").point() + offset);
    ImportedObject object{.type = members.require("__identifier").text(),
                          .box = alignedByPivot(anchor, {lengthOf("width"), lengthOf("height")}, pivot)};
    if (!object.box.empty())
        object.outlines = {outlineOf(object.box)};
    members.read("iid", object.sourceId);
    Object own;
    // Fields that refer to an entity name it by this.
    if (!object.sourceId.empty())
        own.set("iid", object.sourceId);
    if (const auto tags = members.find("__tags"); tags && !tags->elements().empty())
        own.set("tags", tags->value());
    object.properties = merged(readLdtkFields(members), own);
    // The editor keeps no value of its own for a field that follows its default.
    for (const Field& field : members.elements("fieldInstances")) {
        const Value* entered = field.object().find("realEditorValues");
        if (entered && entered->as<Array>() && !std::ranges::all_of(*entered->as<Array>(), &Value::isNull))
            object.ownKeys.insert(propertyKey(Members(field).require("__identifier").text()));
    }
    readLdtkPicture(members, pivot, definitions, imported, object);
    return object;
}

} // namespace tilestep
