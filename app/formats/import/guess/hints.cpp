#include "hints.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

bool hasParallaxProperty(const Object& properties)
{
    const Value* factor = properties.find("parallax");
    return factor && *factor != Value(1) && *factor != Value("1") && *factor != Value(false);
}

std::optional<RoleHint> hintInObjectName(const ImportedMap& imported, const ImportedObject& object,
                                         const std::string& name, std::string_view what)
{
    const std::string head = headWordOf(name);
    auto hint = hintInName(name, what);
    const bool isWeak = hint && hint->role == Role::Solid;
    if (namesPlatform(head) && (!hint || isWeak)) {
        if (isThinObject(imported, object) && !hasWord(name, {"solid"}))
            return RoleHint{Role::OneWay, "platform", concat(what, " says ", inQuotes(head), ", and they are thin.")};
        return RoleHint{Role::Solid, "solid platform", concat(what, " says ", inQuotes(head), ".")};
    }
    // A wall torch is no wall.
    if (hint && (!isWeak || hint->mark == head || hasWord(name, {"solid"}) || namesCollision(name)))
        return hint;
    if (namesSolidObject(name))
        return RoleHint{Role::Solid, head, concat(what, " says ", inQuotes(head), ".")};
    return std::nullopt;
}

/// A long, plain rectangle with a speed is the track along which something moves, unless it names its own path.
bool isTrack(const ImportedObject& object)
{
    const auto has = [&](Words words) {
        return std::ranges::any_of(object.properties, [&](const Object::Member& property) {
            return hasWord(property.first, words) && property.second != Value(0);
        });
    };
    return !object.picture && has({"speed"}) && !has({"path", "route", "track"})
           && std::max(object.box.w, object.box.h) > 2 * std::min(object.box.w, object.box.h);
}

/// A conveyor has a speed too, but it is no thinner than a cell.
bool isTrackOf(Role role, const ImportedMap& imported, const ImportedObject& object)
{
    const bool isSliver = std::min(object.box.w, object.box.h) < imported.tileSize.row * 0.75;
    return (role == Role::Deadly || (role != Role::None && isSliver)) && isTrack(object);
}

bool isPathOnLayerOfPaths(const ImportedObject& object, const LayerGuess& layer)
{
    return isOneOfWords(headWordOf(layer.key), {"movement", "path", "route", "track", "waypoint"})
           && !object.outlines.empty() && std::ranges::all_of(object.outlines, &ImportedShape::isLine);
}

std::optional<RoleHint> ownHintInObject(const ImportedMap& imported, const ImportedObject& object,
                                        const LayerGuess& layer)
{
    if (object.stated)
        return statedHint(*object.stated);
    if (layer.isStated)
        return std::nullopt;
    if (isPathOnLayerOfPaths(object, layer))
        return RoleHint{Role::None, "path", "They are lines on a layer of paths."};
    auto marked = hintInProperties(object.properties);
    if (!marked && layer.hint.isScenery)
        return std::nullopt;
    auto hint = marked ? marked : hintInObjectName(imported, object, object.type, "Their class");
    hint = hint ? hint : hintInObjectName(imported, object, object.name, "Their name");
    if (hint && isTrackOf(hint->role, imported, object))
        return RoleHint{Role::None, "speed", "They have a speed, so each is the track of something that moves."};
    if (marked)
        return marked;
    // In a layer of coins or enemies, a rock is one of those.
    if (hint && hint->role == Role::Solid && layer.hint.role == Role::None && !layer.hint.mark.empty())
        return std::nullopt;
    const std::string& name = object.type.empty() ? object.name : object.type;
    if (!hint && layer.holdsStart && layer.hint.role != Role::None && !headWordOf(name).empty())
        return RoleHint{Role::None, headWordOf(name), "They have a name of their own, on the player's layer."};
    return hint;
}

} // namespace

RoleHint statedHint(Role role)
{
    return {role, std::string(role == Role::None ? "passable" : nameOf(role)), "The file says so.", role == Role::None};
}

std::optional<RoleHint> hintInLayerSettings(const ImportedLayer& layer)
{
    if (layer.stated)
        return statedHint(*layer.stated);
    auto hint = hintInProperties(layer.properties);
    if (!hint && (layer.scrolls || hasParallaxProperty(layer.properties)))
        hint = RoleHint{.reason = "It has parallax."};
    if (hint)
        hint->isScenery = hint->role == Role::None;
    return hint;
}

std::optional<RoleHint> hintInLayer(const ImportedLayer& layer)
{
    auto hint = hintInLayerSettings(layer);
    hint = hint ? hint : hintInName(layer.art.name);
    hint = hint ? hint : hintInName(layer.type, "Its class");
    for (const std::string& group : layer.groups)
        hint = hint ? hint : hintInName(group, "Its group's name");
    return hint;
}

std::optional<RoleHint> hintInTile(const ImportedTile& tile)
{
    if (tile.stated && (tile.stated != Role::Solid || tile.shapes.empty()))
        return statedHint(*tile.stated);
    if (tile.stated
        || std::ranges::any_of(tile.shapes, [](const ImportedShape& shape) { return shape.stated.has_value(); }))
        return std::nullopt;
    auto hint = hintInProperties(tile.properties);
    hint = hint ? hint : hintInName(tile.type, "Their class");
    if (!hint && namesPlatform(tile.type))
        hint = RoleHint{Role::OneWay, "platform", "Their class says \"platform\"."};
    return hint;
}

std::optional<RoleHint> hintInShape(const ImportedShape& shape)
{
    if (shape.stated)
        return statedHint(*shape.stated);
    auto hint = hintInProperties(shape.properties);
    hint = hint ? hint : hintInName(shape.type, "Their shape's class");
    hint = hint ? hint : hintInName(shape.name, "Their shape's name");
    if (!hint && namesPlatform(shape.type))
        hint = RoleHint{Role::OneWay, "platform", "Their shape's class says \"platform\"."};
    return hint;
}

RoleHint hintInShapesOf(const Tileset& tileset)
{
    // The shape of a coin is what it is picked up by.
    const auto hint =
        wordsOfName(tileset.name).size() == 1 ? hintInName(tileset.name, "The tileset's name") : std::nullopt;
    const auto isPickup = hint && hint->role == Role::None && !hint->isScenery;
    return isPickup ? *hint : RoleHint{Role::Solid, "", "These tiles have collision shapes."};
}

std::optional<RoleHint> hintInObject(const ImportedMap& imported, const ImportedObject& object, const LayerGuess& layer)
{
    auto hint = ownHintInObject(imported, object, layer);
    const bool layerSpeaks = layer.hint.role != Role::None || !layer.hint.mark.empty();
    return hint && layerSpeaks && hint->role == layer.hint.role ? std::nullopt : hint;
}

std::string keyOfObjects(const ImportedLayer& layer, const RoleHint& hint)
{
    return concat("objects:", layer.art.name, "/", hint.mark);
}

bool namesSolidObject(std::string_view name)
{
    return isOneOfWords(headWordOf(name), {"ground", "terrain", "floor", "slope", "ramp", "crate", "barrel", "boulder",
                                           "brick", "pipe", "suelo", "piso", "chao", "sol", "boden"});
}

bool marksItemOrCharacter(const ImportedObject& object)
{
    return std::ranges::any_of(object.properties, [](const Object::Member& property) {
        const auto hint = hintInName(property.first);
        return hint && hint->role == Role::None && !hint->isScenery;
    });
}

bool isThinObject(const ImportedMap& imported, const ImportedObject& object)
{
    const Box box = boundsOf(object.outlines);
    const auto isLine = [](const ImportedShape& outline) { return outline.isLine; };
    return box.w > box.h && (box.h <= imported.tileSize.row || std::ranges::all_of(object.outlines, isLine));
}

bool isDrawnAround(const ImportedMap& imported, const ImportedShape& outline, const HeroStart& start)
{
    const Box box = boundsOf({&outline, 1});
    const double mapArea = 1.0 * imported.size.col * imported.tileSize.col * imported.size.row * imported.tileSize.row;
    if (outline.isLine || outline.stated || !start.box || box.w * box.h < mapArea / 3)
        return false;
    const Polygon polygon{outline.points};
    return polygon.contains(start.box->centre())
           && polygon.contains(start.box->centre() - Vec2{0, imported.tileSize.row / 2.0});
}

} // namespace tilestep
