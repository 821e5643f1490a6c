#include "formats/import/packed_cells.h"
#include "formats/json_node.h"
#include "formats/tiled/tiled_xml.h"
#include "tiled_text.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <algorithm>
#include <list>
#include <map>

namespace tilestep {
namespace {

/// What Tiled's JSON has in an object under this key, even where that is the default.
Object keysThatTmjNeeds(std::string_view key, const Object& object)
{
    if (key.empty())
        return {{"orientation", "orthogonal"}, {"infinite", false}, {"layers", Array()}, {"tilesets", Array()}};
    if (key == "objects" && !object.find("template"))
        return {{"name", ""}, {"type", ""},  {"x", 0},        {"y", 0},
                {"width", 0}, {"height", 0}, {"rotation", 0}, {"visible", true}};
    if (key == "tilesets" && !object.find("source"))
        return {{"name", ""}, {"margin", 0}, {"spacing", 0}};
    if (key != "layers" && key != "objectgroup")
        return {};
    const std::string type = textMember(object, "type");
    Object keys{{"name", ""}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}};
    if (type == "objectgroup")
        keys = merged(keys, {{"draworder", "topdown"}, {"objects", Array()}});
    if (type == "group")
        keys.set("layers", Array());
    if (type == "imagelayer" && !object.find("offsetx") && (object.find("x") || object.find("y")))
        keys = merged(keys, {{"offsetx", numberMember(object, "x")}, {"offsety", numberMember(object, "y")}});
    return keys;
}

Value tmjValueUnder(std::string_view key, const Value& value, bool completes)
{
    if (const auto* list = value.as<Array>())
        return valuesOf(*list, [&](const Value& element) { return tmjValueUnder(key, element, completes); });
    const auto* given = value.as<Object>();
    if (!given || packedCellsIn(value))
        return value;
    Object object;
    for (const auto& [name, member] : *given) {
        if (!name.ends_with(kXmlKeyEnding))
            object.append(name, tmjValueUnder(name, member, completes));
    }
    if (textMember(object, "type") == "class" && object.find("value") && object.find("value")->as<Array>()) {
        Object members;
        for (const Object& member : objectsMember(object, "value"))
            members.set(textMember(member, "name"), member.find("value") ? *member.find("value") : Value());
        object.set("value", std::move(members));
    }
    if (!completes)
        return object;
    const Object needed = keysThatTmjNeeds(key, object);
    if (needed.find("offsetx"))
        object = overridden(object, {{"x", 0}, {"y", 0}});
    return merged(std::move(object), needed);
}

int columnsOfCellsIn(const Object& holder)
{
    return std::max(1, floorToInt(numberMember(holder, "width")));
}

bool holdsListsOfThings(const Value& value)
{
    const auto isListOfThings = [](const Object::Member& member) {
        const auto* list = member.second.as<Array>();
        return packedCellsIn(member.second) || (list && !list->empty() && list->front().as<Object>())
               || holdsListsOfThings(member.second);
    };
    return value.as<Object>() && std::ranges::any_of(*value.as<Object>(), isListOfThings);
}

/// Each row of cells is a line, and so is each thing that holds no others.
void appendTmjValue(std::string& text, const Value& value, const std::string& lineBreak, int columns)
{
    const std::string inner = lineBreak + "  ";
    const auto* list = value.as<Array>();
    if (const std::string* packed = packedCellsIn(value)) {
        text += '[';
        for (std::size_t index = 0; index < packed->size() / 4; ++index)
            text.append(index > 0 ? "," : "").append(index % columns == 0 ? inner : "") +=
                std::to_string(static_cast<std::uint32_t>(packedCellAt(*packed, index)));
        text.append(lineBreak) += ']';
    } else if (list && !list->empty() && list->front().as<Object>()) {
        for (const Value& element : *list) {
            text.append(&element == list->data() ? "[" : ",").append(inner);
            appendTmjValue(text, element, inner, 1);
        }
        text.append(lineBreak) += ']';
    } else if (holdsListsOfThings(value)) {
        const char* separator = "{";
        for (const auto& [key, member] : *value.as<Object>()) {
            text.append(std::exchange(separator, ",")).append(inner).append(toJsonLine(key)).append(": ");
            appendTmjValue(text, member, inner, columnsOfCellsIn(*value.as<Object>()));
        }
        text.append(lineBreak) += '}';
    } else {
        text += toJsonLine(value);
    }
}

/// Lists of cells are left empty, for spliceTmjValue() to fill without a Value for each cell.
Value withoutCells(const Value& value)
{
    if (packedCellsIn(value) || value.as<Array>())
        return value.as<Array>() ? valuesOf(*value.as<Array>(), withoutCells) : Array();
    if (!value.as<Object>())
        return value;
    Object object;
    for (const auto& [key, member] : *value.as<Object>())
        object.append(key, withoutCells(member));
    return object;
}

/// What an element of a list is known by after an edit. A wrong match would cost only some layout.
std::string identityInList(const Value& element)
{
    for (const char* key : {"id", "firstgid", "name"}) {
        if (const Value* identity = element.as<Object>() ? element.as<Object>()->find(key) : nullptr)
            return toJsonLine(*identity);
    }
    return {};
}

void spliceTmjValue(JsonNode& node, const Value& before, const Value& after, int columns);

void spliceTmjList(JsonNode& node, const Array& before, const Array& after)
{
    std::list<JsonNode>& parts = node.parts();
    std::multimap<std::string, std::pair<std::list<JsonNode>::iterator, const Value*>> unmatched;
    auto part = parts.begin();
    for (const Value& old : before)
        unmatched.emplace(identityInList(old), std::pair(part++, &old));
    // Each element in turn goes to the end, so that those which are gone are left at the start.
    for (const Value& element : after) {
        const std::string identity = identityInList(element);
        if (const auto found = unmatched.lower_bound(identity); found != unmatched.end() && found->first == identity) {
            parts.splice(parts.end(), parts, found->second.first);
            spliceTmjValue(parts.back(), *found->second.second, element, 1);
            unmatched.erase(found);
        } else {
            const Value outline = withoutCells(element);
            spliceTmjValue(node.append(outline), outline, element, 1);
        }
    }
    for (const auto& [identity, gone] : unmatched)
        parts.erase(gone.first);
}

void spliceTmjObject(JsonNode& node, const Object& before, const Object& after)
{
    for (const auto& [key, member] : after) {
        if (const Value* old = before.find(key); old && !old->isNull()) {
            spliceTmjValue(*node.find(key), *old, member, columnsOfCellsIn(after));
        } else {
            const Value outline = withoutCells(member);
            spliceTmjValue(node.set(key, outline), outline, member, columnsOfCellsIn(after));
        }
    }
    node.parts().remove_if([&](const JsonNode& part) { return !after.find(part.key()); });
}

void spliceTmjValue(JsonNode& node, const Value& before, const Value& after, int columns)
{
    if (before == after)
        return;
    if (const std::string* packed = packedCellsIn(after)) {
        std::vector<std::int32_t> cells(packed->size() / 4);
        for (std::size_t index = 0; index < cells.size(); ++index)
            cells[index] = packedCellAt(*packed, index);
        node.assignCells(cells, columns, /*isUnsigned=*/true);
    } else if (before.as<Array>() && after.as<Array>()) {
        spliceTmjList(node, *before.as<Array>(), *after.as<Array>());
    } else if (before.as<Object>() && after.as<Object>() && !packedCellsIn(before)) {
        spliceTmjObject(node, *before.as<Object>(), *after.as<Object>());
    } else {
        node.assign(after);
    }
}

} // namespace

Value tmjValue(const Value& map, bool completes)
{
    return tmjValueUnder({}, map, completes);
}

std::string tmjDocument(const Value& map)
{
    std::string text;
    appendTmjValue(text, map, "\n", 1);
    return text + '\n';
}

std::string splicedTmj(std::string text, const Value& before, const Value& after)
{
    JsonNode root(std::move(text));
    spliceTmjValue(root, before, after, 1);
    return root.text();
}

} // namespace tilestep
