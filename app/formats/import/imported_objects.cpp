#include "imported_objects.h"

#include "formats/sheet_image.h"
#include "source_id.h"

namespace tilestep {
namespace {

struct ObjectImport {
    const ImportedMap& imported;
    const LaidCollision* laid;

    void add(const ImportedObject& object, ImportedLayer& layer, std::vector<Entity>& entities) const
    {
        const bool collides = laid && laid->objects.contains(&object);
        const bool isShapes = collides && laid->objects.at(&object) == LaidCollision::Form::Shapes;
        const bool hasOwnName = !object.name.empty() || !object.type.empty();
        const bool hasFacts = hasOwnName || !object.properties.empty();
        std::optional<Sprite> sprite;
        if (!isShapes && (hasFacts || (!collides && !object.picture))) {
            Entity entity = entityOf(object, layer);
            if (!collides && hasOwnName)
                sprite = spriteOf(object, layer);
            entity.deadly = collides && laid->objects.at(&object) == LaidCollision::Form::DeadlyEntity;
            // An empty sprite leaves the art in sight.
            entity.sprite = sprite.value_or(Sprite{});
            entities.push_back(std::move(entity));
        }
        if (object.picture && !sprite)
            layer.art.decals.edit().push_back(*object.picture);
    }

    [[nodiscard]] Entity entityOf(const ImportedObject& object, const ImportedLayer& layer) const
    {
        Entity entity{.name = object.name.empty() ? object.type : object.name,
                      .box = object.box,
                      .properties = object.properties};
        markSource(entity.fields, object.sourceId);
        if (const std::string& type = object.templateName.empty() ? object.type : object.templateName;
            !type.empty() && (imported.classesAreTypes || imported.types.contains(type))) {
            entity.type = type;
            entity.ownKeys = object.ownKeys;
        }
        if (entity.name.empty())
            entity.name = layer.art.name.empty() ? "object" : layer.art.name;
        if (!object.type.empty() && !entity.properties.find("class"))
            entity.properties.set("class", object.type);
        if (entity.box.empty())
            entity.box = entity.box.grown(std::min(imported.tileSize.col, imported.tileSize.row) / 4.0);
        return entity;
    }

    [[nodiscard]] std::optional<Sprite> spriteOf(const ImportedObject& object, const ImportedLayer& layer) const
    {
        if (!object.picture || !layer.art.visible || layer.art.opacity != 1 || !layer.art.tint.empty())
            return std::nullopt;
        const Decal& picture = *object.picture;
        const ArtCell art = ArtCell::unpack(picture.tile);
        Sprite sprite{
            .image = picture.image, .rect = picture.rect, .offset = picture.box.position() - object.box.position()};
        if (const Tileset* tileset = imported.tilesetOf(art.number)) {
            const int index = art.number - tileset->firstNumber;
            const SheetTile own = tileset->tile(index) ? *tileset->tile(index) : SheetTile{};
            if ((!own.animation.empty() && tileset->image.empty()) || !tileset->transparent.empty())
                return std::nullopt;
            for (const AnimationFrame frame : own.animation)
                sprite.animations["idle"].push_back({tileBox(*tileset, frame.tile), frame.milliseconds});
            sprite.image = own.image.empty() ? tileset->image : own.image;
            sprite.rect = own.image.empty() ? tileBox(*tileset, index) : own.rect;
        }
        if (sprite.image.empty() || art.flips != 0 || picture.rotation != 0 || picture.opacity != 1)
            return std::nullopt;
        if (!sprite.rect || sprite.rect->size() != picture.box.size())
            sprite.size = picture.box.size();
        return sprite;
    }
};

} // namespace

Entity entityOfSample(const ImportedMap& imported, const ImportedObject& sample)
{
    const ObjectImport objects{imported, nullptr};
    Entity entity = objects.entityOf(sample, {});
    entity.sprite = objects.spriteOf(sample, {}).value_or(Sprite{});
    return entity;
}

std::optional<Entity> importObjects(ImportedMap& imported, const LaidCollision* laid, const ImportedObject* start,
                                    std::vector<Entity>& entities)
{
    const ObjectImport objects{imported, laid};
    std::optional<Entity> hero;
    for (ImportedLayer& layer : imported.layers) {
        for (const ImportedObject& object : layer.objects) {
            if (&object != start) {
                objects.add(object, layer, entities);
                continue;
            }
            hero = objects.entityOf(object, layer);
            hero->box = object.box;
            hero->sprite = objects.spriteOf(object, layer);
        }
    }
    return hero;
}

} // namespace tilestep
