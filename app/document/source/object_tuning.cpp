#include "document/edits/entity_edits.h"
#include "document/edits/instance_edits.h"
#include "document/edits/shape_edits.h"
#include "formats/import/hero.h"
#include "formats/import/source_id.h"
#include "formats/strings.h"
#include "pairing.h"
#include "tuning.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

Object propertiesIn(const Object& keys)
{
    const Value* properties = keys.find("properties");
    return properties && properties->as<Object>() ? *properties->as<Object>() : Object();
}

/// A source may put properties in another order, and add its own, as for a shape's role.
bool holdsProperties(const Object& edited, const Object& original, const Object& written)
{
    const auto isHeld = [&](const Object::Member& property) {
        const Value* held = written.find(property.first);
        // LDtk adds to a reference where its entity is.
        const auto iidIn = [](const Value& value) {
            return value.as<Object>() ? value.as<Object>()->find("entityIid") : nullptr;
        };
        return held
               && (*held == property.second
                   || (iidIn(*held) && iidIn(property.second) && *iidIn(*held) == *iidIn(property.second)));
    };
    const auto isBack = [&](const Object::Member& property) {
        return !edited.find(property.first) && isHeld(property);
    };
    return std::ranges::all_of(edited, isHeld) && std::ranges::none_of(original, isBack);
}

/// Those of `edited` that differ from both other versions, with null for one that it lacks.
Object changedKeys(const Object& edited, const std::optional<Object>& original, const Object& written)
{
    const auto valueIn = [](const Object& keys, const std::string& key) {
        return keys.find(key) ? *keys.find(key) : Value();
    };
    Object changes;
    for (const Object* keys : {&edited, &written}) {
        for (const auto& member : *keys) {
            const Value value = valueIn(edited, member.first);
            if (value != valueIn(written, member.first) && (!original || value != valueIn(*original, member.first)))
                changes.set(member.first, value);
        }
    }
    if (holdsProperties(propertiesIn(edited), propertiesIn(original.value_or(Object())), propertiesIn(written)))
        changes.erase("properties");
    // A new thing may come back with a name or a picture that it was never given.
    for (const char* key : {"name", "sprite"}) {
        if (!original && !edited.find(key))
            changes.erase(key);
    }
    return changes;
}

Object withChanges(Object keys, const Object& changes)
{
    for (const auto& [key, value] : changes)
        value.isNull() ? keys.erase(key) : keys.set(key, value);
    return keys;
}

Entity withoutItsType(Entity entity)
{
    entity = withOwnKeysAsProperties(std::move(entity));
    entity.type.clear();
    entity.ownKeys.clear();
    return entity;
}

Entity withoutMovement(Entity entity)
{
    entity = withoutItsType(std::move(entity));
    entity.controller = Entity{}.controller;
    entity.resolver.clear();
    entity.options = entity.fields = {};
    return entity;
}

/// A controller and its settings only make sense together, so they are kept whole.
Object movementKeys(const Entity& entity, const LevelKeys& keys)
{
    Object movement = keys.of(Entity{.controller = entity.controller,
                                     .resolver = entity.resolver,
                                     .options = entity.options,
                                     .fields = withOwnKeysAsProperties(entity).fields});
    movement.erase("name");
    movement.erase("box");
    return movement;
}

Object entityChanges(const Entity& edited, const Entity* original, const Entity& written, const LevelKeys& keys)
{
    Object changes = changedKeys(keys.of(withoutMovement(edited)),
                                 original ? std::optional(keys.of(withoutMovement(*original))) : std::nullopt,
                                 keys.of(withoutMovement(written)));
    if (roughly(edited.box) == roughly(written.box))
        changes.erase("box");
    // A box that was only adjusted goes where its object goes. One that was put elsewhere stays there.
    if (changes.find("box") && overlaps(edited.box, written.box))
        changes.set("box_in_source", toValue(written.box));
    if (const Object movement = movementKeys(edited, keys);
        movement != movementKeys(written, keys) && (!original || movement != movementKeys(*original, keys)))
        changes = merged(changes, movement);
    return changes;
}

/// The same with its type, and the overrides that equal the type's values.
Object instanceChanges(const Entity& edited, const Entity* original, Entity written, const EntityTypes& types,
                       const LevelKeys& keys)
{
    Object changes;
    std::optional<Entity> was = original ? std::optional(*original) : std::nullopt;
    // A new thing may come back with a type that it was never given.
    if (edited.type != written.type && edited.type != (was ? was->type : "")) {
        changes.set("type", edited.type);
        written = withType(written, edited.type, types, keys.rules);
        was = was ? std::optional(withType(*was, edited.type, types, keys.rules)) : was;
    }
    if (const EntityKeys own = asInstance(edited, types).ownKeys; !edited.type.empty() && own != written.ownKeys)
        changes.set("own_keys", Value::arrayOf(own));
    return merged(changes, entityChanges(edited, was ? &*was : nullptr, written, keys));
}

/// How an entry says which thing it is about: by the object that it came from, or failing that by `otherwise`.
Object locatorOf(const Object& marked, Object otherwise)
{
    const std::string id = sourceIdOf(marked);
    return id.empty() ? std::move(otherwise) : merged({{"object", id}}, otherwise);
}

/// The places in `written` of the things that the user has deleted. `kept` pairs the edited ones with them.
std::vector<int> removedItems(const Pairs& kept, const Pairs& writtenToOriginal)
{
    const std::set<std::optional<int>> remaining(kept.begin(), kept.end());
    std::vector<int> removed;
    for (int index = 0; index < std::ssize(writtenToOriginal); ++index) {
        if (writtenToOriginal[index] && !remaining.contains(index))
            removed.push_back(index);
    }
    return removed;
}

/// Whether the source has taken a rectangle that it was given, and now gives it back as cells or as a shape.
bool cameBackOtherwise(const Box& area, const LevelVersions& versions)
{
    const auto countAt = [&](const Level& level) {
        return std::ranges::count_if(level.map.collisionShapes(), [&](const CollisionShape& shape) {
            return roughly(shape.bounds()) == roughly(area);
        });
    };
    if (countAt(versions.written) > std::max(countAt(versions.edited), countAt(versions.original)))
        return true;
    const TileMap& map = versions.written.map;
    const CellRange cells = map.cellsUnder(area);
    if (cells.empty() || cells.clippedTo(map.range()) != cells
        || area != hull(map.boundsOf(cells.first), map.boundsOf(cells.last)))
        return false;
    for (const Cell cell : cells) {
        const TileMap& edited = versions.edited.map;
        if (edited.at(cell) == versions.original.map.at(cell) && map.at(cell) != 0
            && meaningOf(map, map.at(cell)) != meaningOf(edited, edited.at(cell))
            && meaningOf(map, map.at(cell)) != meaningOf(versions.original.map, edited.at(cell)))
            return true;
    }
    return false;
}

void noteEntities(Object& tuning, const LevelVersions& versions, const LevelKeys& keys)
{
    const Pairs originals = pairEntities(versions.edited, versions.original);
    const Pairs writtenOnes = pairEntities(versions.edited, versions.written);
    const std::vector<Entity>& written = *versions.written.entities;
    const Entity* hero = findHero(versions.written, keys.rules);
    Array changed;
    Array added;
    const auto note = [&](const Entity& entity, const Object& changes) {
        if (!changes.empty() && &entity == hero)
            tuning.set("hero", changes);
        else if (!changes.empty())
            changed.emplace_back(merged(locatorOf(entity.fields, {{"named", entity.name}}), changes));
    };
    for (int index = 0; index < versions.edited.entities.size(); ++index) {
        const Entity& entity = versions.edited.entities[index];
        const Entity* original = originals[index] ? &versions.original.entities[*originals[index]] : nullptr;
        if (original && entity == *original)
            continue;
        if (const auto place = writtenOnes[index])
            note(written[*place], instanceChanges(entity, original, written[*place], *versions.edited.types, keys));
        else if (entity.controller != Entity{}.controller || !entity.onTouch.empty()
                 || !cameBackOtherwise(entity.box, versions))
            added.emplace_back(keys.of(entity, *versions.edited.types));
    }
    for (const int index : removedItems(writtenOnes, pairEntities(versions.written, versions.original)))
        note(written[index], {{"removed", true}});
    setUnlessEmpty(tuning, "entities", std::move(changed));
    setUnlessEmpty(tuning, "added_entities", std::move(added));
}

void noteShapes(Object& tuning, const LevelVersions& versions, const LevelKeys& keys)
{
    const Pairs originals = pairShapes(versions.edited, versions.original);
    const Pairs writtenOnes = pairShapes(versions.edited, versions.written);
    const std::vector<CollisionShape>& written = versions.written.map.collisionShapes();
    Array changed;
    Array added;
    const auto note = [&](const CollisionShape& shape, const Object& changes) {
        if (!changes.empty())
            changed.emplace_back(
                merged(locatorOf(shape.unknown, {{"through", Value::arrayOf(shape.points)}}), changes));
    };
    for (std::size_t index = 0; index < originals.size(); ++index) {
        CollisionShape shape = versions.edited.map.collisionShapes()[index];
        const CollisionShape* original =
            originals[index] ? &versions.original.map.collisionShapes()[*originals[index]] : nullptr;
        if (original && shape == *original)
            continue;
        if (const auto place = writtenOnes[index]) {
            if (outlineKey(shape) == outlineKey(written[*place]))
                shape.points = written[*place].points;
            note(written[*place],
                 changedKeys(keys.of(shape), original ? std::optional(keys.of(*original)) : std::nullopt,
                             keys.of(written[*place])));
        } else if (!cameBackOtherwise(shape.bounds(), versions)) {
            added.emplace_back(keys.of(shape));
        }
    }
    for (const int index : removedItems(writtenOnes, pairShapes(versions.written, versions.original)))
        note(written[index], {{"removed", true}});
    setUnlessEmpty(tuning, "shapes", std::move(changed));
    setUnlessEmpty(tuning, "added_shapes", std::move(added));
}

bool readsAsRemoved(Members& entry)
{
    const auto removed = entry.find("removed");
    return removed && removed->flag();
}

/// Absent if the entry removes it.
std::optional<Entity> tunedEntity(Entity entity, Members& entry, const Field& place, const EntityTypes& types,
                                  const LevelKeys& keys)
{
    if (readsAsRemoved(entry))
        return std::nullopt;
    std::optional<Box> boxInSource;
    entry.read("box_in_source", boxInSource);
    if (const auto type = entry.find("type"))
        entity = withType(entity, type->text(), types, keys.rules);
    if (const auto own = entry.find("own_keys"); own && !entity.type.empty()) {
        const std::vector<std::string> listed = own->texts();
        entity.ownKeys = {listed.begin(), listed.end()};
    }
    const Object changes = entry.rest();
    Entity tuned = keys.entity(
        withChanges(keys.of(changes.find("controller") ? withoutMovement(entity) : withoutItsType(entity)), changes),
        place);
    if (boxInSource && changes.find("box"))
        tuned.box = heldWithinLimits(tuned.box.moved(feetOf(entity.box) - feetOf(*boxInSource)));
    if (!changes.find("sprite"))
        tuned.sprite = entity.sprite;
    markSource(tuned.fields, sourceIdOf(entity.fields));
    tuned.type = entity.type;
    tuned.ownKeys = entity.ownKeys;
    if (const EntityType* type = typeOf(tuned, types))
        place.require(checkTypeFields(tuned, *type));
    return asInstance(tuned, types);
}

void tuneEntities(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings)
{
    const Level before = level;
    std::set<int, std::greater<>> removed;
    const auto tune = [&](const Entity& entity, Members& entry, const Field& place) {
        const auto index = static_cast<int>(&entity - before.entities->data());
        auto tuned = tunedEntity(entity, entry, place, *before.types, keys);
        if (!tuned)
            return void(removed.insert(index));
        if (tuned->name != entity.name && level.findEntity(tuned->name))
            tuned->name = level.entities[index].name;
        level.entities.edit(index) = *std::move(tuned);
    };
    if (const auto field = tuning.find("hero")) {
        Members entry(*field);
        if (const Entity* hero = findHero(before, keys.rules))
            tune(*hero, entry, *field);
    }
    for (const Field& field : tuning.elements("entities")) {
        Members entry(field);
        std::string object;
        entry.read("object", object);
        const std::string& name = entry.require("named").text();
        const auto found = std::ranges::find_if(*before.entities, [&](const Entity& entity) {
            return object.empty() ? entity.name == name : sourceIdOf(entity.fields) == object;
        });
        if (found != before.entities->end())
            tune(*found, entry, field);
        else if (!readsAsRemoved(entry))
            warnings.push_back(concat("The object ", inQuotes(name), " is gone, so its tuning is not used."));
    }
    for (const int index : removed)
        level.entities.edit().erase(level.entities.edit().begin() + index);

    std::vector<Entity> added;
    const auto room = static_cast<std::size_t>(limits::kEntities - level.entities.size());
    for (const Field& field : tuning.elements("added_entities", room))
        added.push_back(keys.entity(field.object(), field, level.types));
    if (!added.empty())
        addCopies(level, added, {});
}

void tuneShapes(std::vector<CollisionShape>& shapes, Members& tuning, const LevelKeys& keys,
                std::vector<std::string>& warnings)
{
    const std::vector<CollisionShape> before = shapes;
    for (const Field& field : tuning.elements("shapes")) {
        Members entry(field);
        std::string object;
        entry.read("object", object);
        std::vector<Vec2> points;
        for (const Field& point : entry.require("through").elements())
            points.push_back(point.point());
        auto found = std::ranges::find(before, points, &CollisionShape::points);
        if (found == before.end() && !object.empty())
            found = std::ranges::find(before, object,
                                      [](const CollisionShape& shape) { return sourceIdOf(shape.unknown); });

        const bool isRemoved = readsAsRemoved(entry);
        if (found == before.end()) {
            if (!isRemoved)
                warnings.emplace_back("A collision shape has been moved or deleted, so its tuning is not used.");
            continue;
        }
        CollisionShape& shape = shapes[found - before.begin()];
        shape = isRemoved ? CollisionShape() : keys.shape(withChanges(keys.of(*found), entry.rest()), field);
        markSource(shape.unknown, sourceIdOf(found->unknown));
    }
    std::erase_if(shapes, [](const CollisionShape& shape) { return shape.points.empty(); });
    for (const Field& field : tuning.elements("added_shapes"))
        shapes.push_back(keys.shape(field.object(), field));
}

} // namespace

void noteObjectTuning(Object& tuning, const LevelVersions& versions, const LevelKeys& keys)
{
    noteEntities(tuning, versions, keys);
    noteShapes(tuning, versions, keys);
}

void applyObjectTuning(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings)
{
    tuneEntities(level, tuning, keys, warnings);
    changeShapes(level, [&](std::vector<CollisionShape>& shapes) { tuneShapes(shapes, tuning, keys, warnings); });
}

} // namespace tilestep
