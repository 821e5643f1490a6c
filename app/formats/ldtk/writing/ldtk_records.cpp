#include "ldtk_records.h"

#include "formats/strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <QColor>
#include <QRegularExpression>
#include <QUuid>

namespace tilestep {
namespace {

/// `own`, and after it the keys that Tilestep has no opinion on.
Object withLdtkDefaults(Object own, const char* defaults)
{
    return merged(std::move(own), *parseJson(defaults)->root.as<Object>());
}

Value ldtkMember(const Object& record, std::string_view key, const Value& fallback = {})
{
    return record.find(key) ? *record.find(key) : fallback;
}

/// The numbers under `keys`, with commas between them.
std::optional<Value> ldtkJoinedNumbers(const Value& value, std::initializer_list<const char*> keys)
{
    std::string text;
    for (const char* key : keys) {
        const Value part = value.as<Object>() ? ldtkMember(*value.as<Object>(), key) : Value();
        if (!part.as<Number>())
            return std::nullopt;
        text += concat(text.empty() ? "" : ",", part.as<Number>()->value);
    }
    return text;
}

std::optional<Value> ldtkEditorValue(std::string_view type, const Value& value)
{
    const auto wrapped = [](const char* id, const std::optional<Value>& content) -> std::optional<Value> {
        return content ? std::optional(Object{{"id", id}, {"params", Array{*content}}}) : std::nullopt;
    };
    const auto valueIf = [&](bool fits) { return fits ? std::optional(value) : std::nullopt; };
    const auto* number = value.as<Number>();
    const auto* text = value.as<std::string>();
    if (value.isNull())
        return value;
    if (type == "Int")
        return wrapped("V_Int", valueIf(number && number->value == std::trunc(number->value)));
    if (type == "Float")
        return wrapped("V_Float", valueIf(number != nullptr));
    if (type == "Bool")
        return wrapped("V_Bool", valueIf(value.as<bool>() != nullptr));
    if (type == "Color") {
        const QColor color(text && text->starts_with('#') ? toQt(*text) : QString());
        return color.isValid() ? wrapped("V_Int", color.rgb() & RGB_MASK) : std::nullopt;
    }
    if (type == "Point")
        return wrapped("V_String", ldtkJoinedNumbers(value, {"cx", "cy"}));
    if (type == "Tile")
        return wrapped("V_String", ldtkJoinedNumbers(value, {"x", "y", "w", "h"}));
    if (type == "EntityRef") {
        const Value* iid = value.as<Object>() ? value.as<Object>()->find("entityIid") : nullptr;
        return iid ? wrapped("V_String", *iid) : std::nullopt;
    }
    return wrapped("V_String", valueIf(text != nullptr));
}

/// The `__value` of a field that has not been set.
Value ldtkDefaultValue(Members& definition, const std::string& type)
{
    if (type.starts_with("Array<"))
        return Array{};
    const auto chosen = definition.find("defaultOverride");
    const std::vector<Field> parts = chosen ? Members(*chosen).elements("params") : std::vector<Field>();
    if (type == "Color")
        return QColor(static_cast<QRgb>(parts.empty() ? 0 : parts.front().integer())).name().toUpper().toStdString();
    if (!parts.empty() && type != "Point" && type != "Tile")
        return parts.front().value();
    if (type == "Bool")
        return false;
    bool canBeNull = true;
    definition.read("canBeNull", canBeNull);
    if (!canBeNull && (type == "Int" || type == "Float"))
        return 0;
    return !canBeNull && (type == "String" || type == "Multilines") ? Value("") : Value();
}

} // namespace

Object ldtkProjectRecord(const std::string& seed, int gridSize)
{
    const Object header{{"fileType", "LDtk Project JSON"}, {"app", "LDtk"}, {"appVersion", "1.5.3"}};
    return withLdtkDefaults({{"__header__", header},
                             {"iid", ldtkIid(seed + "/project")},
                             {"dummyWorldIid", ldtkIid(seed + "/world")},
                             {"defaultGridSize", gridSize},
                             {"defaultEntityWidth", gridSize},
                             {"defaultEntityHeight", gridSize}},
                            R"({"jsonVersion": "1.5.3", "appBuildId": 0, "nextUid": 1, "identifierStyle": "Free",
        "toc": [], "worldLayout": "Free", "worldGridWidth": 256, "worldGridHeight": 256, "defaultLevelWidth": 256,
        "defaultLevelHeight": 256, "defaultPivotX": 0, "defaultPivotY": 0, "bgColor": "#202020",
        "defaultLevelBgColor": "#404040", "minifyJson": false, "externalLevels": false, "exportTiled": false,
        "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true, "pngFilePattern": null,
        "backupOnSave": false, "backupLimit": 10, "backupRelPath": null, "levelNamePattern": "Level_%idx",
        "tutorialDesc": null, "customCommands": [], "flags": ["UseMultilinesType"], "worlds": []})");
}

Object ldtkLevelRecord(const std::string& name, const std::string& iid, Vec2 pixels, const std::string& background)
{
    const QColor color(toQt(background));
    const std::string shown = color.isValid() ? color.name().toStdString() : "#404040";
    return withLdtkDefaults({{"identifier", name},
                             {"iid", iid},
                             {"pxWid", pixels.x},
                             {"pxHei", pixels.y},
                             {"__bgColor", shown},
                             {"bgColor", color.isValid() ? Value(shown) : Value()},
                             {"__smartColor", shown}},
                            R"({"uid": 0, "worldX": 0, "worldY": 0, "worldDepth": 0, "useAutoIdentifier": false,
        "bgRelPath": null, "bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5, "__bgPos": null, "externalRelPath": null,
        "__neighbours": []})");
}

Object ldtkLayerDefinition(const std::string& name, std::string_view type, int uid, int gridSize)
{
    return withLdtkDefaults(
        {{"__type", type}, {"identifier", name}, {"type", type}, {"uid", uid}, {"gridSize", gridSize}},
        R"({"doc": null, "uiColor": null, "guideGridWid": 0, "guideGridHei": 0,
        "displayOpacity": 1, "inactiveOpacity": 1, "hideInList": false, "hideFieldsWhenInactive": true,
        "canSelectWhenInactive": true, "renderInWorldView": true, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0,
        "parallaxFactorY": 0, "parallaxScaling": true, "requiredTags": [], "excludedTags": [], "uiFilterTags": [],
        "useAsyncRender": false, "intGridValues": [], "intGridValuesGroups": [], "autoRuleGroups": [],
        "autoSourceLayerDefUid": null, "tilesetDefUid": null, "tilePivotX": 0, "tilePivotY": 0})");
}

Object ldtkLayerRecord(const Object& definition, const std::string& iid, Cell size)
{
    return withLdtkDefaults({{"__identifier", ldtkMember(definition, "identifier")},
                             {"__type", ldtkMember(definition, "type")},
                             {"__cWid", size.col},
                             {"__cHei", size.row},
                             {"__gridSize", ldtkMember(definition, "gridSize")},
                             {"__opacity", ldtkMember(definition, "displayOpacity")},
                             {"__pxTotalOffsetX", ldtkMember(definition, "pxOffsetX")},
                             {"__pxTotalOffsetY", ldtkMember(definition, "pxOffsetY")},
                             {"__tilesetDefUid", ldtkMember(definition, "tilesetDefUid")},
                             {"iid", iid},
                             {"layerDefUid", ldtkMember(definition, "uid")}},
                            R"({"__tilesetRelPath": null, "levelId": 0, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true,
        "optionalRules": [], "seed": 0, "overrideTilesetUid": null, "intGridCsv": [], "autoLayerTiles": [],
        "gridTiles": [], "entityInstances": []})");
}

Object ldtkTilesetDefinition(const std::string& name, int uid, const Tileset& tileset, const std::string& image,
                             Cell pixels)
{
    const auto begun = [&](int length) {
        return ceilToInt((length - 2.0 * tileset.margin) / (tileset.tileWidth + tileset.spacing));
    };
    return withLdtkDefaults({{"__cWid", begun(pixels.col)},
                             {"__cHei", begun(pixels.row)},
                             {"identifier", name},
                             {"uid", uid},
                             {"relPath", image},
                             {"pxWid", pixels.col},
                             {"pxHei", pixels.row},
                             {"tileGridSize", tileset.tileWidth},
                             {"spacing", tileset.spacing},
                             {"padding", tileset.margin}},
                            R"({"embedAtlas": null, "tags": [], "tagsSourceEnumUid": null, "enumTags": [],
        "customData": [], "savedSelections": [], "cachedPixelData": null})");
}

Object ldtkTileRecord(const Object& tileset, Vec2 source, std::uint32_t flips, Cell cell, int columns, int gridSize)
{
    const auto numberOf = [&](const char* key) {
        const Value member = ldtkMember(tileset, key, 0);
        return Field(member, key).number();
    };
    const double step = numberOf("tileGridSize") + numberOf("spacing");
    const Vec2 place = (source - Vec2{numberOf("padding"), numberOf("padding")}) / step;
    const double across =
        tileset.find("__cWid") ? numberOf("__cWid") : std::ceil((numberOf("pxWid") - 2 * numberOf("padding")) / step);
    return {{"px", Pixel{cell.col, cell.row}.corner() * gridSize},
            {"src", source},
            {"f", ((flips & ArtCell::kFlipX) != 0 ? 1 : 0) + ((flips & ArtCell::kFlipY) != 0 ? 2 : 0)},
            {"t", std::floor(place.y) * across + std::floor(place.x)},
            {"d", Array{cell.row * columns + cell.col}},
            {"a", 1}};
}

Object ldtkFieldDefinition(const std::string& name, std::string_view type, int uid)
{
    const std::string inner = concat("F_", type == "Multilines" ? "Text" : type == "FilePath" ? "Path" : type);
    return withLdtkDefaults({{"identifier", name}, {"__type", type}, {"uid", uid}, {"type", inner}},
                            R"({"doc": null, "isArray": false, "canBeNull": true, "editorDisplayMode": "Hidden",
        "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
        "editorAlwaysShow": false, "editorShowInWorld": false, "editorCutLongValues": true, "useForSmartColor": false,
        "exportToToc": false, "searchable": false, "defaultOverride": null, "symmetricalRef": false,
        "autoChainRef": true, "allowOutOfLevelRef": true, "allowedRefs": "OnlySame", "allowedRefTags": []})");
}

std::optional<std::string_view> ldtkTypeOfProperty(const std::string& name, const Value& value)
{
    // Reading gives every entity these two.
    if (name != ldtkIdentifier(name) || name == "class" || name == "iid")
        return std::nullopt;
    if (const auto* text = value.as<std::string>())
        return text->find('\n') == std::string::npos ? "String" : "Multilines";
    if (value.as<Number>())
        return "Float";
    return value.as<bool>() ? std::optional("Bool") : std::nullopt;
}

std::optional<Array> ldtkEditorValues(std::string_view type, const Value& value)
{
    constexpr std::string_view kList = "Array<";
    const bool isList = type.starts_with(kList);
    if (value.isNull())
        return isList ? std::nullopt : std::optional(Array());
    if (isList && !value.as<Array>())
        return std::nullopt;
    Array values;
    for (const Value& element : isList ? *value.as<Array>() : Array{value}) {
        const auto wrapped =
            ldtkEditorValue(isList ? type.substr(kList.size(), type.size() - kList.size() - 1) : type, element);
        if (!wrapped)
            return std::nullopt;
        values.push_back(*wrapped);
    }
    return values;
}

Object ldtkFieldRecord(const Object& definition, const Value& value)
{
    const Value whole = definition;
    Members members(Field(whole, "a field's definition"));
    const std::string& type = members.require("__type").text();
    const auto editorValues = value.isNull() ? std::nullopt : ldtkEditorValues(type, value);
    return {{"__identifier", members.require("identifier").value()},
            {"__type", type},
            {"__value", editorValues ? value : ldtkDefaultValue(members, type)},
            {"__tile", Value()},
            {"defUid", members.require("uid").value()},
            {"realEditorValues", editorValues.value_or(Array())}};
}

Object ldtkEntityDefinition(const std::string& name, int uid, Vec2 size, Array fields)
{
    return withLdtkDefaults(
        {{"identifier", name}, {"uid", uid}, {"width", size.x}, {"height", size.y}, {"fieldDefs", std::move(fields)}},
        R"({"tags": [], "exportToToc": false, "allowOutOfBounds": true, "doc": null, "resizableX": true,
        "resizableY": true, "keepAspectRatio": false, "tileOpacity": 1, "fillOpacity": 0.5, "lineOpacity": 1,
        "hollow": false, "color": "#E0B040", "renderMode": "Rectangle", "showName": true, "tilesetId": null,
        "tileRenderMode": "FitInside", "tileRect": null, "uiTileRect": null, "nineSliceBorders": [], "maxCount": 0,
        "limitScope": "PerLevel", "limitBehavior": "MoveLastOne", "pivotX": 0, "pivotY": 0})");
}

Object ldtkEntityRecord(const Object& definition, const std::string& iid, const Box& box, int gridSize,
                        const Object& properties)
{
    const Value whole = definition;
    Members members(Field(whole, "an entity's definition"));
    Vec2 pivot;
    members.read("pivotX", pivot.x);
    members.read("pivotY", pivot.y);
    const Box rounded = ldtkBoxOf(box);
    const Vec2 px{std::round(box.x + box.w * pivot.x), std::round(box.y + box.h * pivot.y)};
    Array fields;
    for (const Field& field : members.elements("fieldDefs"))
        fields.emplace_back(
            ldtkFieldRecord(field.object(), ldtkMember(properties, Members(field).require("identifier").text())));
    return {{"__identifier", members.require("identifier").value()},
            {"__grid", ldtkCellOfEntity(px, pivot, gridSize)},
            {"__pivot", pivot},
            {"__tags", ldtkMember(definition, "tags", Array())},
            {"__tile", ldtkMember(definition, "tileRect")},
            {"__smartColor", ldtkMember(definition, "color", "#E0B040")},
            {"iid", iid},
            {"width", rounded.w},
            {"height", rounded.h},
            {"defUid", members.require("uid").value()},
            {"px", px},
            {"fieldInstances", std::move(fields)}};
}

Vec2 ldtkCellOfEntity(Vec2 px, Vec2 pivot, int gridSize)
{
    // A pivot on the far edge counts to the cell that the entity is in.
    const auto line = [&](Axis axis) { return static_cast<int>((px[axis] - (pivot[axis] == 1 ? 1 : 0)) / gridSize); };
    return Pixel{line(Axis::X), line(Axis::Y)}.corner();
}

Box ldtkBoxOf(const Box& box)
{
    return {std::round(box.x), std::round(box.y), std::max(std::round(box.w), 1.0), std::max(std::round(box.h), 1.0)};
}

std::string ldtkTypeOfEntity(const Entity& entity)
{
    static const QRegularExpression kNumbering("[ _-]+\\d+$");
    const Value type = ldtkMember(entity.properties, "class");
    return ldtkIdentifier(type.as<std::string>() ? *type.as<std::string>()
                          : !entity.type.empty() ? entity.type
                                                 : toQt(entity.name).remove(kNumbering).toStdString());
}

std::string ldtkIdentifier(std::string_view name)
{
    static const QRegularExpression kForbidden("[^A-Za-z0-9_]+");
    const QString plain = toQt(name).replace(kForbidden, "_");
    return (plain.isEmpty() || plain.front().isDigit() ? "_" : "") + plain.toStdString();
}

std::string ldtkIid(const std::string& seed)
{
    return QUuid::createUuidV5(QUuid(), toQt(seed)).toString(QUuid::WithoutBraces).toStdString();
}

} // namespace tilestep
