
#include "formats/references.h"
#include "tiled_reader.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

ArtCell artOfGid(const Field& gid)
{
    return ArtCell::unpack(static_cast<std::int32_t>(static_cast<std::uint32_t>(gid.number(0, UINT32_MAX))));
}

Object overridden(Object object, const Object& overrides)
{
    for (const auto& [key, value] : overrides)
        object.set(key, value);
    return object;
}

} // namespace

ImportedObject TiledObjects::read(const Field& field, Vec2 offset)
{
    if (++m_count > limits::kEntities)
        field.refuse(concat("past the limit of ", limits::kEntities, " objects"));
    Members own(field);
    Value whole = field.value();
    Object properties = readTiledProperties(own);
    if (const auto reference = own.find("template")) {
        const Value base = objectOfTemplate(*reference);
        Members inherited(field.child(base, "template"));
        properties = overridden(readTiledProperties(inherited), properties);
        whole = overridden(*base.as<Object>(), field.object());
    }

    Members members(field.child(whole, ""));
    const auto gid = members.find("gid");
    const ArtCell art = gid ? artOfGid(*gid) : ArtCell{};
    ImportedObject object = art.number != 0 ? readTileObject(members, art, offset) : readTiledOutline(members, offset);
    members.read("name", object.name);
    object.type = readTiledClass(members);
    if (const ImportedTile* tile = m_imported.tile(art.number)) {
        object.type = object.type.empty() ? tile->type : object.type;
        object.properties = tile->properties;
    }
    object.properties = overridden(object.properties, properties);

    // Each object gets a copy of what its template and its tile have, so a small file could take any amount of memory.
    constexpr std::int64_t kMostProperties = 4'000'000;
    m_propertyCount += object.properties.end() - object.properties.begin();
    if (m_propertyCount > kMostProperties)
        field.refuse(concat("past the limit of ", kMostProperties, " properties on all objects together"));

    bool visible = true;
    members.read("visible", visible);
    if (object.picture && !visible)
        object.picture->opacity = 0;
    if (members.find("text"))
        m_imported.warn("Text objects are not drawn. Each is an entity with a \"text\" property.");
    return object;
}

ImportedObject TiledObjects::readTileObject(Members& members, ArtCell art, Vec2 offset) const
{
    const Vec2 pivot = readTiledPair(members, "x", "y") + offset;
    const Vec2 natural = m_imported.pictureSize(art.number);
    Vec2 size = readTiledPair(members, "width", "height");
    size = size.x > 0 && size.y > 0 ? size : natural;
    const Tileset* tileset = m_imported.tilesetOf(art.number);
    const Vec2 shift = tileset ? tileset->offset : Vec2{};
    const Vec2 anchor = m_tilesets.anchorOf(art.number);
    const Box upright{pivot.x + size.x * (shift.x / natural.x - anchor.x),
                      pivot.y + size.y * (shift.y / natural.y - anchor.y), size.x, size.y};

    Decal picture{.tile = art.packed()};
    members.read("rotation", picture.rotation, -limits::kCoordinate, limits::kCoordinate);
    members.read("opacity", picture.opacity, 0, 1);
    picture.box = upright.at(rotatedAbout(pivot, upright.position(), picture.rotation));
    const auto rotated = [&](std::vector<ImportedShape> outlines) {
        for (ImportedShape& outline : outlines) {
            for (Vec2& point : outline.points)
                point = rotatedAbout(pivot, point, picture.rotation);
        }
        return outlines;
    };
    const std::vector<ImportedShape> frame = rotated({outlineOf(upright)});
    const std::vector<ImportedShape> shapes = rotated(m_imported.shapesOver(art, upright));
    return {.box = boundsOf(frame),
            .outlines = shapes.empty() ? frame : shapes,
            .picture = picture,
            .hasTileShapes = !shapes.empty()};
}

const Object& TiledObjects::objectOfTemplate(const Field& reference)
{
    const auto entry = m_templates.try_emplace(reference.text());
    Object& object = entry.first->second;
    if (!entry.second)
        return object;
    const QString file = m_imported.follow(m_path, reference.text());
    if (!QFileInfo::exists(file)) {
        m_imported.warn(
            concat("The template ", file.toStdString(), " is missing, so its objects lack what it gave them."));
        return object;
    }
    withinFile(reference, file, [&] {
        const Value root = readTiledFile(file, m_imported);
        Members members(placedInXml(Field(root)));
        const Field original = placedInXml(members.require("object"));
        object = original.object();
        if (const auto gid = Members(original).find("gid")) {
            const Field tileset = placedInXml(members.require("tileset"));
            ArtCell art = artOfGid(*gid);
            art.number -= Members(tileset).require("firstgid").integer(1, art.number);
            art.number += m_tilesets.firstNumberOf(tileset, file);
            object.set("gid", static_cast<std::uint32_t>(art.packed()));
        }
    });
    return object;
}

} // namespace tilestep
