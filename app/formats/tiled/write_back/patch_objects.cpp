#include "formats/lasting_solids.h"
#include "object_geometry.h"
#include "tiled_patch.h"

#include <tilestep/world/instances.h>

#include <QRegularExpression>

#include <algorithm>

namespace tilestep {
namespace {

using EntityChange = SourceChange<Entity>;
using ShapeChange = SourceChange<CollisionShape>;

/// All that one of the map's objects became in the level.
struct ObjectParts {
    std::vector<const EntityChange*> entities;
    std::vector<const ShapeChange*> shapes;
    const ImportedObject* imported = nullptr;
};

bool areNear(Vec2 a, Vec2 b)
{
    return (a - b).length() < 1e-6;
}

/// The editor numbers a copy to tell it from its original, which a game that looks for the name must not see.
bool isNumberedCopy(const std::string& copy, const std::string& original)
{
    static const QRegularExpression number(R"([ _-]?\d+\z)");
    return toQt(copy).remove(number) == toQt(original).remove(number);
}

/// A role is written as the property of its name.
void noteRole(Object& properties, std::string_view role, bool had, bool has)
{
    if (had != has)
        properties.set(role, has);
}

Object plainObjectKeys(const std::string& name)
{
    return {{"name", name}, {"type", ""},  {"x", 0},        {"y", 0},
            {"width", 0},   {"height", 0}, {"rotation", 0}, {"visible", true}};
}

class ObjectPatcher {
public:
    explicit ObjectPatcher(TiledPatch& patch) : m_patch(patch)
    {
        for (const EntityChange& change : patch.changes.entities)
            m_parts[change.sourceId].entities.push_back(&change);
        for (const ShapeChange& change : patch.changes.shapes)
            m_parts[change.sourceId].shapes.push_back(&change);
        for (const ImportedLayer& layer : patch.reading.imported.layers) {
            for (const ImportedObject& object : layer.objects)
                m_parts[object.sourceId].imported = &object;
        }
    }

    void patchAll()
    {
        m_patch.map.forEachLayer([this](TiledNode& layer) {
            // Copies are added at the end, and have no source.
            for (auto object = layer.objects.begin(); object != layer.objects.end() && !object->sourceId.empty();)
                object = patchOne(layer, *object) ? std::next(object) : layer.objects.erase(object);
        });
        if (m_patch.ownCollision)
            return;
        for (const auto& [id, parts] : m_parts) {
            if (parts.imported)
                continue;
            for (const EntityChange* change : parts.entities)
                addEntity(*change);
            for (const ShapeChange* change : parts.shapes)
                addShape(*change);
        }
    }

private:
    /// Returns whether the object stays.
    bool patchOne(TiledNode& layer, TiledObjectNode& object)
    {
        const ObjectParts& parts = m_parts[object.sourceId];
        const Object original = object.keys;
        const EntityChange* entity = nullptr;
        std::vector<const ShapeChange*> shapes;
        for (const EntityChange* change : parts.entities) {
            if (change->isCopy)
                patchEntity(geometryOf(layer, m_patch.addObject(layer, original).keys, parts), parts, *change);
            else
                entity = change;
        }
        std::ranges::remove_copy_if(parts.shapes, std::back_inserter(shapes), &ShapeChange::isCopy);
        for (const ShapeChange* change : parts.shapes) {
            if (change->isCopy && shapes.size() == 1)
                patchShapes(geometryOf(layer, m_patch.addObject(layer, original).keys, parts), {change});
            else if (change->isCopy)
                addPolygon(layer, *change->after);
        }

        if (shapes.empty() ? entity && !entity->after : std::ranges::none_of(shapes, &ShapeChange::after)) {
            m_patch.disturbed.push_back(boxInFrame(*parts.imported));
            return false;
        }
        // A game that finds crates and trees on a layer does not expect a bare polygon among them.
        if (!shapes.empty() && !parts.imported->picture)
            ++m_shapeLayers[shapes.front()->before->role][&layer];
        else if (shapes.empty() && entity && !entity->before->solid.value_or(false))
            ++m_entityLayers[&layer];
        const bool isPlaced = !shapes.empty() && patchShapes(geometryOf(layer, object.keys, parts), shapes);
        if (entity && !entity->after)
            m_patch.lost.insert("the removal of an entity whose object still collides");
        else if (entity && *entity->before != *entity->after)
            patchEntity(geometryOf(layer, object.keys, parts), parts, *entity, isPlaced);
        return true;
    }

    [[nodiscard]] Box boxInFrame(const ImportedObject& object) const
    {
        return object.box.moved(m_patch.pixelsOf(m_patch.changes.shift));
    }

    [[nodiscard]] ObjectGeometry geometryOf(const TiledNode& layer, Object& keys, const ObjectParts& parts) const
    {
        const auto instance = m_patch.reading.instances.find(parts.imported->sourceId);
        return {keys, instance == m_patch.reading.instances.end() ? keys : instance->second, m_patch.toLevel(layer),
                parts.imported->picture ? parts.imported->picture->box.size() : Vec2{}};
    }

    void stretch(ObjectGeometry& object, const Box& from, const Box& to)
    {
        if (!object.stretch(from, to))
            m_patch.lost.insert("the new proportions of objects that lie at an angle");
    }

    /// An entity's box need not be its object's: a point is given one, and a hero may have been moved out of a wall.
    void placeEntity(ObjectGeometry& object, const ImportedObject& imported, const Box& before, const Box& after)
    {
        const Box own = boxInFrame(imported);
        const Box outlined = boundsOf(imported.outlines).moved(m_patch.pixelsOf(m_patch.changes.shift));
        m_patch.disturbed.insert(m_patch.disturbed.end(), {own, after});
        if (areNear(own.size(), before.size()) || areNear(outlined.size(), before.size()))
            return stretch(object, areNear(own.size(), before.size()) ? own : outlined, after);
        object.move(after.centre() - (overlaps(before.grown(1), own.grown(1)) ? before : own).centre());
        if (!areNear(before.size(), after.size()))
            m_patch.lost.insert("the size of an entity whose object only marks its place");
    }

    void patchEntity(ObjectGeometry object, const ObjectParts& parts, const EntityChange& change, bool isPlaced = false)
    {
        const Entity& before = *change.before;
        const Entity& after = *change.after;
        if (!isPlaced
            && !(areNear(before.box.position(), after.box.position()) && areNear(before.box.size(), after.box.size())))
            placeEntity(object, *parts.imported, before.box, after.box);
        if (before.name != after.name && !(change.isCopy && isNumberedCopy(after.name, before.name)))
            object.keys.set("name", after.name);
        Object properties = withRoles(before, after);
        // A property that has been reset comes from the class or the template again.
        if (const EntityTypes& types = *m_patch.changes.after.types;
            before.type == after.type && typeOf(after, types)) {
            const Entity base = baseOf(after, types);
            const EntityKeys own = overridesOf(after, base);
            for (const std::string& key : overridesOf(before, base)) {
                const std::string name = key.starts_with(propertyKey("")) ? key.substr(propertyKey("").size()) : "";
                if (!name.empty() && !own.contains(key) && !tiledPropertyOf(object.keys, name).isNull())
                    properties.erase(name);
            }
        }
        patchFacts(object, before.properties, properties);
    }

    /// A solid object comes back as part of the walls, where it has no name, no rules and no way through from below.
    [[nodiscard]] bool isWall(const Entity& entity) const
    {
        return m_lasting.contains(entity) && entity.onTouch.empty() && !entity.oneWay;
    }

    [[nodiscard]] Object withRoles(const Entity& before, const Entity& after) const
    {
        Object properties = after.properties;
        noteRole(properties, "solid", before.solid.value_or(false), isWall(after));
        noteRole(properties, "deadly", before.deadly, after.deadly);
        return properties;
    }

    /// The import shows an object's class, text and points as properties.
    void patchFacts(ObjectGeometry& object, Object before, Object after)
    {
        const auto takeChange = [&](const char* name, bool isShown) -> std::optional<std::string> {
            if (!isShown || !tiledPropertyOf(object.whole, name).isNull())
                return std::nullopt;
            const std::array texts{textMember(before, name), textMember(after, name)};
            before.erase(name);
            after.erase(name);
            return texts[0] == texts[1] ? std::nullopt : std::optional(texts[1]);
        };
        const Value* text = object.whole.find("text");
        const Value* type = after.find("class");
        if (const auto changed = takeChange("class", !type || type->as<std::string>())) {
            const bool isVersion19 = textMember(m_patch.map.keys, "version") == "1.9";
            object.keys.set(object.keys.find("class") || isVersion19 ? "class" : "type", *changed);
        }
        if (const auto changed = takeChange("text", text && text->as<Object>()))
            object.keys.set("text", overridden(*text->as<Object>(), {{"text", *changed}}));
        takeChange("points", object.whole.find("polygon") || object.whole.find("polyline"));
        m_patch.patchProperties(object.keys, before, after);
    }

    /// Returns whether it moved the object.
    bool patchShapes(ObjectGeometry object, const std::vector<const ShapeChange*>& shapes)
    {
        CollisionShape old;
        CollisionShape now;
        bool isAlike = true;
        for (const ShapeChange* change : shapes) {
            isAlike = isAlike && change->after && change->after->isLine == change->before->isLine;
            std::ranges::copy(change->before->points, std::back_inserter(old.points));
            if (!change->after)
                continue;
            std::ranges::copy(change->after->points, std::back_inserter(now.points));
            patchShapeFacts(object, *change);
        }
        if (isAlike && std::ranges::equal(old.points, now.points, areNear))
            return false;

        const Box from = old.bounds();
        const Box to = now.bounds();
        m_patch.disturbed.insert(m_patch.disturbed.end(), {from, to});
        const auto follows = [&](Vec2 a, Vec2 b) { return areNear(stretchedPoint(a, from, to), b); };
        const bool hasPoints = object.whole.find("polygon") || object.whole.find("polyline");
        const bool isStretch = isAlike && std::ranges::equal(old.points, now.points, follows)
                               && (!hasPoints || areNear(from.size(), to.size()));
        if (isStretch && object.stretch(from, to))
            return true;
        if (object.pictureSize != Vec2{} || shapes.size() != 1) {
            m_patch.lost.insert("changes to the shapes that an object has from its tile");
            return true;
        }
        // The import makes a closed line of an area that is drawn around the start.
        const bool isFence = shapes.front()->before->isLine && !object.whole.find("polyline") && now.points.size() > 3
                             && now.points.front() == now.points.back();
        object.setPoints(std::span(now.points).first(now.points.size() - (isFence ? 1 : 0)),
                         shapes.front()->after->isLine && !isFence);
        return true;
    }

    void patchShapeFacts(ObjectGeometry& object, const ShapeChange& change)
    {
        const CollisionShape& before = *change.before;
        const CollisionShape& after = *change.after;
        if (before.name != after.name && !(change.isCopy && isNumberedCopy(after.name, before.name)))
            object.keys.set("name", after.name);
        Object properties = after.properties;
        Object old = before.properties;
        if (before.role != after.role) {
            for (const std::string_view role : CollisionShape::kRoleNames) {
                if (const Value own = tiledPropertyOf(object.keys, role); !own.isNull()) {
                    old.set(role, own);
                    properties.erase(role);
                }
            }
            properties.set(CollisionShape::kRoleNames[static_cast<std::size_t>(after.role)], true);
            m_patch.disturbed.push_back(after.bounds());
        }
        patchFacts(object, old, properties);
    }

    /// The layer that has the most of their kind, or else a new one.
    TiledNode& homeAmong(std::map<TiledNode*, int>& counts, const char* name)
    {
        TiledNode* home = nullptr;
        m_patch.map.forEachLayer([&](TiledNode& layer) {
            const bool isNamed = layer.is("objectgroup") && textMember(layer.keys, "name") == name;
            if (home ? counts[&layer] > counts[home] : isNamed || counts[&layer] > 0)
                home = &layer;
        });
        return home ? *home : m_patch.addLayer("objectgroup", name);
    }

    void addEntity(const EntityChange& change)
    {
        if (!change.after || change.before) {
            if (change.after && change.before->box != change.after->box)
                m_patch.lost.insert("the place of a hero whose start no object marks");
            return;
        }
        const Entity& entity = *change.after;
        // Even with no property to say so, a name such as "platform" would make a wall of it.
        if (entity.solid.value_or(false) && !isWall(entity)) {
            m_patch.lost.insert("new solid entities that react, come or go, or are one-way");
            return;
        }
        TiledNode& layer = homeAmong(m_entityLayers, "Entities");
        m_patch.disturbed.push_back(entity.box);
        Object inherited = baseOf(entity, *m_patch.changes.after.types).properties;
        if (m_patch.reading.templateTypes.contains(entity.type))
            return addInstance(layer, entity, inherited);
        ObjectGeometry object{m_patch.addObject(layer, plainObjectKeys(entity.name)).keys};
        object.move(entity.box.position() - m_patch.toLevel(layer));
        setTiledNumber(object.keys, "width", entity.box.w);
        setTiledNumber(object.keys, "height", entity.box.h);
        inherited.erase("class");
        patchFacts(object, inherited, withRoles({}, entity));
    }

    void addInstance(TiledNode& layer, const Entity& entity, const Object& inherited)
    {
        const TiledTemplateType& type = m_patch.reading.templateTypes.at(entity.type);
        const ImportedObject& sample = m_patch.reading.imported.types.at(entity.type).sample;
        const Object keys{
            {"template", m_patch.paths.rebased(type.reference)}, {"name", entity.name}, {"x", 0}, {"y", 0}};
        ObjectGeometry object{m_patch.addObject(layer, keys).keys, type.whole, m_patch.toLevel(layer),
                              sample.picture ? sample.picture->box.size() : Vec2{}};
        const Box from = sample.box.moved(object.toLevel);
        if (from.empty())
            object.move(entity.box.centre() - from.centre());
        else
            stretch(object, from, entity.box);
        // The template tells its type, so it needs no class for that.
        Object properties = withRoles({}, entity);
        if (!inherited.find("class") && textMember(properties, "class") == entity.type)
            properties.erase("class");
        patchFacts(object, inherited, properties);
    }

    void addShape(const ShapeChange& change)
    {
        if (!change.before)
            addPolygon(homeAmong(m_shapeLayers[change.after->role], "Collision"), *change.after);
        else if (!change.after || *change.before != *change.after)
            m_patch.lost.insert("changes to the shapes that come from tiles");
    }

    void addPolygon(TiledNode& layer, const CollisionShape& shape)
    {
        ObjectGeometry object{m_patch.addObject(layer, plainObjectKeys(shape.name)).keys, {}, m_patch.toLevel(layer)};
        const Box bounds = shape.bounds();
        object.move((shape.points.empty() ? Vec2{} : shape.points.front()) - object.toLevel);
        if (!shape.isLine && shape.points == CollisionShape::rectangle(bounds).points) {
            setTiledNumber(object.keys, "width", bounds.w);
            setTiledNumber(object.keys, "height", bounds.h);
        } else {
            object.setPoints(shape.points, shape.isLine);
        }
        const std::string role(CollisionShape::kRoleNames[static_cast<std::size_t>(shape.role)]);
        patchFacts(object, {}, overridden(shape.properties, {{role, true}}));
        m_patch.disturbed.push_back(bounds);
    }

    TiledPatch& m_patch;
    LastingSolids m_lasting{m_patch.changes.after};
    std::map<std::string, ObjectParts> m_parts; ///< by source id
    // How many of the map's objects each layer has that became plain entities, and shapes of each role.
    std::map<TiledNode*, int> m_entityLayers;
    std::map<CollisionShape::Role, std::map<TiledNode*, int>> m_shapeLayers;
};

} // namespace

void patchObjects(TiledPatch& patch)
{
    ObjectPatcher(patch).patchAll();
}

} // namespace tilestep
