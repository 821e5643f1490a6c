#include "formats/references.h"
#include "tiled_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/instances.h>

#include <QFileInfo>

namespace tilestep {
namespace {

ArtCell artOfGid(const Field& gid)
{
    return ArtCell::unpack(static_cast<std::int32_t>(static_cast<std::uint32_t>(gid.number(0, UINT32_MAX))));
}

const Value& rootOfTemplate(const Field& reference, const QString& file, TiledReading& reading)
{
    const auto entry = reading.templates.try_emplace(file);
    Value& root = entry.first->second;
    if (entry.second && !QFileInfo::exists(file)) {
        reading.imported.warn(
            concat("The template ", file.toStdString(), " is missing, so its objects lack what it gave them."));
    } else if (entry.second) {
        withinFile(reference, file, [&] {
            root = readTiledFile(file, reading.imported);
            std::ignore = Members(placedInXml(Field(root))).require("object").object();
        });
    }
    return root;
}

/// As in Tiled, an empty name, class, size or tile is no override, and one shape takes the place of another.
Object instanceOver(Object base, Object own)
{
    constexpr std::array kShapes{"ellipse", "capsule", "point", "polygon", "polyline", "text"};
    const auto isGiven = [&](const char* key) {
        const Value* value = own.find(key);
        return value && !value->isNull() && *value != Value("") && *value != Value(false) && *value != Value(0);
    };
    const auto erase = [](Object& object, const auto& keys) {
        for (const char* key : keys)
            object.erase(key);
    };
    erase(std::ranges::any_of(kShapes, isGiven) ? base : own, kShapes);
    erase(isGiven("class") || isGiven("type") ? base : own, std::array{"class", "type"});
    erase(isGiven("width") && isGiven("height") ? base : own, std::array{"width", "height"});
    erase(isGiven("name") ? base : own, std::array{"name"});
    erase(isGiven("gid") ? base : own, std::array{"gid"});
    erase(base, std::array{"id", "x", "y"});
    return overridden(std::move(base), own);
}

} // namespace

TiledInstance withTiledTemplate(const Field& object, const QString& path, TiledReading& reading)
{
    Members own(object);
    TiledInstance instance{object.value(), reading.properties.read(own)};
    const auto reference = own.find("template");
    if (!reference || reference->text().empty())
        return instance;
    const auto [known, isNew] = reading.templateFiles.try_emplace({path, reference->text()});
    if (isNew)
        known->second = reading.imported.follow(path, reference->text());
    const Value& root = rootOfTemplate(*reference, known->second, reading);
    if (root.isNull())
        return instance;
    const Field base = object.child(*root.as<Object>()->find("object"), "template");
    Members inherited(base);
    instance.properties = overridden(reading.properties.read(inherited), instance.properties);
    instance.whole = instanceOver(base.object(), object.object());
    if (inherited.find("gid") && numberMember(object.object(), "gid") == 0)
        instance.tileFrom = known->second;
    return instance;
}

ImportedObject TiledObjects::read(const Field& field, Vec2 offset)
{
    if (++m_count > limits::kEntities)
        field.refuse(concat("past the limit of ", limits::kEntities, " objects"));
    const TiledInstance instance = withTiledTemplate(field, m_reading.path, m_reading);
    ImportedObject object = readWhole(field, instance, offset);
    object.sourceId = m_ids.next(field.object());
    for (const Object& property : typedPropertiesOf(field.object()))
        object.ownKeys.insert(propertyKey(textMember(property, "name")));
    if (const auto reference = Members(field).find("template")) {
        m_reading.instances[object.sourceId] = *instance.whole.as<Object>();
        object.templateName = typeOfTemplate(*reference, instance);
        if (numberMember(field.object(), "width") != 0 && numberMember(field.object(), "height") != 0)
            object.ownKeys.insert("box");
    }
    return object;
}

std::string TiledObjects::typeOfTemplate(const Field& reference, const TiledInstance& instance)
{
    const auto file = m_reading.templateFiles.find({m_reading.path, reference.text()});
    if (file == m_reading.templateFiles.end() || m_reading.templates.at(file->second).isNull())
        return {};
    if (const auto known = m_templateTypes.find(file->second); known != m_templateTypes.end())
        return known->second;
    const Object& keys = *m_reading.templates.at(file->second).as<Object>()->find("object")->as<Object>();
    // To read a tile that no object shows could add its tileset to the level.
    if (hasMember(keys, "gid") && instance.tileFrom.isEmpty())
        return {};
    const auto name = guarded([&] {
        const Value bare = Object{{"template", reference.value()}};
        const TiledInstance plain = withTiledTemplate(Field(bare), m_reading.path, m_reading);
        std::string added = addTiledTemplateType(m_reading, file->second, readWhole(Field(bare), plain, {}), keys);
        m_reading.templateTypes[added] = {reference.text(), *plain.whole.as<Object>()};
        return added;
    });
    return m_templateTypes[file->second] = name ? *name : std::string();
}

ImportedObject TiledObjects::readWhole(const Field& field, const TiledInstance& instance, Vec2 offset)
{
    Members members(field.child(instance.whole, ""));
    const auto gid = members.find("gid");
    ArtCell art = gid ? artOfGid(*gid) : ArtCell{};
    if (art.number != 0 && !instance.tileFrom.isEmpty())
        art = tileOfTemplate(members.require("template"), instance.tileFrom);

    ImportedObject object = art.number != 0 ? readTileObject(members, art, offset) : readTiledOutline(members, offset);
    members.read("name", object.name);
    object.type = readTiledClass(members);
    if (const ImportedTile* tile = m_imported.tile(art.number)) {
        object.type = object.type.empty() ? tile->type : object.type;
        object.properties = tile->properties;
    }
    object.properties =
        m_reading.properties.withDefaults(overridden(object.properties, instance.properties), object.type, "object");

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
    size = {size.x > 0 ? size.x : natural.x, size.y > 0 ? size.y : natural.y};
    const Vec2 corner = m_tilesets.cornerOf(art.number);
    const Box upright{pivot.x + size.x * corner.x, pivot.y + size.y * corner.y, size.x, size.y};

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

ArtCell TiledObjects::tileOfTemplate(const Field& reference, const QString& file)
{
    const auto entry = m_templateTiles.try_emplace(file);
    ArtCell& art = entry.first->second;
    if (!entry.second)
        return art;
    withinFile(reference, file, [&] {
        Members members(placedInXml(Field(m_reading.templates.at(file))));
        const Field tileset = placedInXml(members.require("tileset"));
        art = artOfGid(Members(placedInXml(members.require("object"))).require("gid"));
        art.number -= Members(tileset).require("firstgid").integer(1, art.number);
        art.number += m_tilesets.firstNumberOf(tileset, file);
    });
    return art;
}

} // namespace tilestep
