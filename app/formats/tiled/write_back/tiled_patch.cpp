#include "tiled_patch.h"

#include "formats/tiled/tiled_xml.h"

#include <tilestep/geometry/text.h>

#include <algorithm>
#include <cmath>

namespace tilestep {

Vec2 TiledNode::offset() const
{
    return parent ? parent->offset() + Vec2{numberMember(keys, "offsetx"), numberMember(keys, "offsety")} : Vec2{};
}

void TiledNode::forEachLayer(const std::function<void(TiledNode&)>& visit)
{
    for (TiledNode& layer : layers) {
        visit(layer);
        layer.forEachLayer(visit);
    }
}

Value TiledNode::value() const
{
    Object whole = keys;
    Array inner;
    Array own;
    std::ranges::transform(layers, std::back_inserter(inner), &TiledNode::value);
    std::ranges::transform(objects, std::back_inserter(own), &TiledObjectNode::keys);
    if (!inner.empty() || (keys.find("layers") && keys.find("layers")->as<Array>()))
        whole.set("layers", std::move(inner));
    if (!own.empty() || (is("objectgroup") && keys.find("objects") && keys.find("objects")->as<Array>()))
        whole.set("objects", std::move(own));
    return whole;
}

TiledPatch::TiledPatch(const Object& root, TiledReading& source, SourceChanges made, TiledPaths& rebasing,
                       OutputFiles& output)
    : reading(source), changes(std::move(made)), paths(rebasing), files(output), map{.keys = root},
      isInfinite(root.find("infinite") && *root.find("infinite") == Value(true)),
      origin(isInfinite ? source.origin - changes.shift : Cell{}), m_nextLayerId(numberMember(root, "nextlayerid", 1)),
      m_nextObjectId(numberMember(root, "nextobjectid", 1))
{
    TiledIds layerIds;
    TiledIds objectIds;
    adopt(map, layerIds, objectIds);
    for (const SourceChange<ArtLayer>& change : changes.layers) {
        if (change.after)
            cells[change.after] = change.after->cells;
    }
}

void TiledPatch::adopt(TiledNode& node, TiledIds& layerIds, TiledIds& objectIds)
{
    for (Object& keys : objectsMember(node.keys, "layers")) {
        TiledNode& layer = node.layers.emplace_back(TiledNode{.keys = std::move(keys), .parent = &node});
        layer.sourceId = layerIds.next(layer.keys);
        layers[layer.sourceId] = &layer;
        m_nextLayerId = std::max(m_nextLayerId, numberMember(layer.keys, "id") + 1);
        if (layer.is("group"))
            adopt(layer, layerIds, objectIds);
        if (layer.is("tilelayer") && !ownCollision && tiledPropertyOf(layer.keys, "tilestep_collision") == Value(true))
            ownCollision = &layer;
        for (const Object& object :
             layer.is("objectgroup") ? objectsMember(layer.keys, "objects") : std::vector<Object>()) {
            layer.objects.push_back({object, objectIds.next(object)});
            m_nextObjectId = std::max(m_nextObjectId, numberMember(object, "id") + 1);
        }
    }
    if (!node.layers.empty())
        node.keys.set("layers", Array());
}

Vec2 TiledPatch::pixelsOf(Cell cell) const
{
    return {1.0 * cell.col * reading.imported.tileSize.col, 1.0 * cell.row * reading.imported.tileSize.row};
}

TiledNode& TiledPatch::addLayer(std::string_view type, const std::string& name)
{
    Object keys{{"id", m_nextLayerId++}, {"name", name},   {"type", type}, {"x", 0}, {"y", 0},
                {"opacity", 1},          {"visible", true}};
    if (type == "objectgroup")
        keys.set("draworder", "topdown");
    map.keys.set("nextlayerid", m_nextLayerId);
    return map.layers.emplace_back(TiledNode{.keys = std::move(keys), .parent = &map});
}

TiledObjectNode& TiledPatch::addObject(TiledNode& layer, Object keys)
{
    keys = keys.find("id") ? overridden(keys, {{"id", m_nextObjectId}}) : merged({{"id", m_nextObjectId}}, keys);
    map.keys.set("nextobjectid", ++m_nextObjectId);
    return layer.objects.emplace_back(TiledObjectNode{.keys = std::move(keys)});
}

Object TiledPatch::withValue(Object typed, const Value* before, const Value& after)
{
    const std::string type = textMember(typed, "type");
    if (type == "class" && after.as<Object>()) {
        std::vector<Object> members = reading.properties.typedMembers(typed);
        patchList(members, before && before->as<Object>() ? *before->as<Object>() : Object(), *after.as<Object>());
        typed.set("value", Value::arrayOf(members));
        return typed;
    }
    if (type == "list" && after.as<Array>()) {
        const Array old = before && before->as<Array>() ? *before->as<Array>() : Array();
        const std::vector<Object> had = objectsMember(typed, "value");
        Array items;
        for (const Value& item : *after.as<Array>()) {
            const std::size_t index = items.size();
            const bool isOld = index < had.size() && index < old.size();
            if (isOld && old[index] == item)
                items.emplace_back(had[index]);
            else
                items.emplace_back(isOld ? withValue(had[index], &old[index], item) : withValue({}, nullptr, item));
        }
        typed.set("value", std::move(items));
        return typed;
    }

    const Object plain = typedValue(after);
    const std::string natural = textMember(plain, "type");
    const bool fits = type == natural || (natural == "int" && (type == "float" || type == "object"))
                      || (natural == "string" && (type == "color" || type == "file"));
    if (!fits) {
        typed.erase("propertytype");
        typed = overridden(typed, {{"type", natural}, {"value", Array()}});
        return withValue(std::move(typed), nullptr, after);
    }
    typed.set("value", type == "file" ? Value(paths.rebased(textMember(plain, "value"))) : *plain.find("value"));
    return typed;
}

void TiledPatch::patchList(std::vector<Object>& typed, const Object& before, const Object& after)
{
    const auto nameOfTyped = [](const Object& property) { return textMember(property, "name"); };
    for (const Object::Member& old : before) {
        if (!after.find(old.first)
            && std::erase_if(typed, [&](const Object& property) { return nameOfTyped(property) == old.first; }) == 0)
            lost.insert("the removal of properties that come from a template, a tile, a class or a group");
    }
    for (const auto& [name, value] : after) {
        const Value* old = before.find(name);
        if (old && *old == value)
            continue;
        if (const auto own = std::ranges::find(typed, name, nameOfTyped); own != typed.end()) {
            *own = withValue(*own, old, value);
            continue;
        }
        // It overrides what it had from elsewhere, or is new here and has the type that its name has elsewhere.
        const Object* declared = reading.properties.declarationOf(name);
        Object property = declared ? *declared : Object{{"name", name}};
        property.erase(kXmlOrdinal);
        if (textMember(property, "type") == "list" || (textMember(property, "type") == "class" && !old))
            property.set("value", Array());
        typed.push_back(withValue(std::move(property), old, value));
    }
}

void TiledPatch::patchProperties(Object& holder, const Object& before, const Object& after)
{
    if (before == after)
        return;
    std::vector<Object> typed = typedPropertiesOf(holder);
    patchList(typed, before, after);
    setTypedProperties(holder, typed);
}

void setTiledNumber(Object& keys, std::string_view key, double number)
{
    constexpr double kSteps = 1e9;
    if (std::abs(number - numberMember(keys, key)) * kSteps >= 1)
        keys.set(key, std::abs(number) < 1e6 ? std::round(number * kSteps) / kSteps + 0.0 : number);
}

Object customPropertiesIn(const Object& unknown)
{
    const Value* properties = unknown.find("properties");
    return properties && properties->as<Object>() ? *properties->as<Object>() : Object();
}

Value tiledPropertyOf(const Object& holder, std::string_view name)
{
    for (const Object& property : typedPropertiesOf(holder)) {
        if (textMember(property, "name") == name && property.find("value"))
            return *property.find("value");
    }
    return {};
}

} // namespace tilestep
