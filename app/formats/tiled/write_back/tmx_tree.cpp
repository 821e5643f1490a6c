#include "formats/tiled/tiled_xml.h"
#include "tiled_text.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QRegularExpression>

#include <algorithm>

namespace tilestep {
namespace {

/// Whether an attribute says no more than its absence would.
bool isTmxDefault(const std::string& tag, const Object& object, std::string_view key, const Value& value)
{
    // On an instance, a default overrides the template.
    if (object.find("template"))
        return false;
    static const Object defaults{{"type", ""},      {"class", ""},     {"opacity", 1},
                                 {"visible", true}, {"locked", false}, {"rotation", 0}};
    if (const Value* usual = defaults.find(key))
        return *usual == value;
    if (tag == "object")
        return key == "name" ? value == Value("") : (key == "width" || key == "height") && value == Value(0);
    return std::ranges::count(kTmxLayerTags, tag) > 0 && (key == "x" || key == "y") && value == Value(0);
}

/// The keys that become elements, or attributes of those, or that only JSON has.
bool isTmxPart(const std::string& tag, std::string_view key)
{
    constexpr std::array<std::string_view, 20> kParts{"properties",
                                                      "propertytypes",
                                                      "tileproperties",
                                                      "tilepropertytypes",
                                                      "image",
                                                      "imagewidth",
                                                      "imageheight",
                                                      "data",
                                                      "chunks",
                                                      "encoding",
                                                      "transparentcolor",
                                                      "layers",
                                                      "polygon",
                                                      "polyline",
                                                      "text",
                                                      "objectgroup",
                                                      "compression",
                                                      "startx",
                                                      "starty",
                                                      "value"};
    if (key == "type")
        return tag == "map" || tag == "tileset" || std::ranges::count(kTmxLayerTags, tag) > 0;
    return key.ends_with(kXmlKeyEnding) || std::ranges::count(kParts, key) > 0
           || std::ranges::count(kTmxLists, key, &TmxList::key) > 0 || std::ranges::count(kTmxMembers, key) > 0
           || std::ranges::count(kTmxMarks, key) > 0;
}

/// Before version 1.2, JSON had the tiles by number, and their properties apart from them.
std::vector<Object> tilesByNumber(const Object& tileset)
{
    std::map<int, Object> tiles;
    for (const auto& [key, member] :
         {std::pair("tiles", ""), {"tileproperties", "properties"}, {"tilepropertytypes", "propertytypes"}}) {
        const Value* all = tileset.find(key);
        if (!all || !all->as<Object>())
            continue;
        for (const auto& [id, part] : Field(*all, key).numberedMembers(0, INT32_MAX)) {
            Object& tile = tiles.try_emplace(id, Object{{"id", id}}).first->second;
            tile = merged(tile, *member == '\0' ? part.object() : Object{{member, part.value()}});
        }
    }
    std::vector<Object> list;
    list.reserve(tiles.size());
    for (auto& [id, tile] : tiles)
        list.push_back(std::move(tile));
    return list;
}

class TmxTreeBuilder {
public:
    TmxTreeBuilder(TiledProperties& properties, std::set<std::string>& lost) : m_properties(properties), m_lost(lost) {}

    XmlNode element(const std::string& tag, const Object& object)
    {
        XmlNode node = bare(tag, object);
        const auto addMember = [&](std::string_view key) {
            if (const Value* member = object.find(key); member && member->as<Object>())
                node.children.push_back(element(std::string(key), *member->as<Object>()));
        };
        std::ranges::for_each(kTmxMembers, addMember);
        addProperties(node, typedPropertiesOf(object));
        addImage(node, object);
        addMember("objectgroup");
        for (const TmxList& list : kTmxLists)
            addList(node, object, list);
        addShape(node, object);
        if (tag == "layer")
            node.children.push_back(data(object));
        forEach(object, "layers", [&](const Object& layer) {
            const std::string type = textMember(layer, "type");
            if (type == "tilelayer" || std::ranges::count(kTmxLayerTags, type) > 0)
                node.children.push_back(element(type == "tilelayer" ? "layer" : type, layer));
        });
        return node;
    }

private:
    /// Without copies, since the tree refers to the cells.
    static void forEach(const Object& parent, std::string_view key, const std::function<void(const Object&)>& visit)
    {
        if (const Value* list = parent.find(key); list && list->as<Array>()) {
            for (const Value& element : *list->as<Array>()) {
                if (element.as<Object>())
                    visit(*element.as<Object>());
            }
        }
    }

    std::string textOf(const Value& value)
    {
        if (const auto* flag = value.as<bool>())
            return *flag ? "1" : "0";
        if (const auto* indices = value.as<Array>()) {
            std::string text;
            for (const Value& index : *indices)
                text += concat(&index == indices->data() ? "" : ",", index == Value(-1) ? "" : textOf(index));
            return text;
        }
        if (!value.as<std::string>())
            return value.as<Number>() ? exactText(value.as<Number>()->value) : "";
        QString text = toQt(*value.as<std::string>());
        if (dropWhatXmlForbids(text))
            m_lost.insert("control characters in names (XML forbids them)");
        return text.toStdString();
    }

    /// An element with its attributes alone.
    XmlNode bare(const std::string& tag, const Object& object)
    {
        static const QRegularExpression plainName(R"(\A[A-Za-z_][\w.-]*\z)");
        XmlNode node{.tag = tag, .ordinal = floorToInt(numberMember(object, kXmlOrdinal, -1))};
        for (const auto& [key, value] : object) {
            if (value.isNull() || isTmxPart(tag, key) || isTmxDefault(tag, object, key, value))
                continue;
            const bool isNested = value.as<Object>() || (value.as<Array>() && key != "wangid" && key != "terrain");
            if (isNested || (node.ordinal < 0 && !plainName.match(toQt(key)).hasMatch()))
                m_lost.insert(concat("the key ", inQuotes(key)));
            else
                node.attributes.emplace_back(key, textOf(value));
        }
        return node;
    }

    void addList(XmlNode& node, const Object& object, const TmxList& list)
    {
        XmlNode wrapper{.tag = std::string(list.wrapper)};
        const auto add = [&](const Object& member) {
            (list.wrapper.empty() ? node : wrapper).children.push_back(element(std::string(list.tag), member));
        };
        forEach(object, list.key, add);
        if (list.tag == "tile")
            std::ranges::for_each(tilesByNumber(object), add);
        if (!wrapper.children.empty())
            node.children.push_back(std::move(wrapper));
    }

    void addProperties(XmlNode& node, const std::vector<Object>& typed)
    {
        XmlNode wrapper{.tag = "properties"};
        for (const Object& one : typed)
            wrapper.children.push_back(property("property", one));
        if (!typed.empty())
            node.children.push_back(std::move(wrapper));
    }

    XmlNode property(const std::string& tag, Object typed)
    {
        const std::string type = textMember(typed, "type");
        if (type == "string")
            typed.erase("type");
        XmlNode node = bare(tag, typed);
        const Value value = typed.find("value") ? *typed.find("value") : Value();
        if (type == "class") {
            addProperties(node, m_properties.typedMembers(typed));
        } else if (value.as<Array>()) {
            for (const Object& item : objectsMember(typedValue(value), "value"))
                node.children.push_back(property("item", item));
        } else if (value.as<bool>()) {
            node.attributes.emplace_back("value", *value.as<bool>() ? "true" : "false");
        } else if (std::string text = textOf(value); text.find('\n') != std::string::npos) {
            node.text = std::move(text);
        } else {
            node.attributes.emplace_back("value", std::move(text));
        }
        return node;
    }

    void addImage(XmlNode& node, const Object& object)
    {
        if (textMember(object, "image").empty())
            return;
        XmlNode image{.tag = "image", .attributes = {{"source", textOf(*object.find("image"))}}};
        if (const std::string color = textMember(object, "transparentcolor"); !color.empty())
            image.attributes.emplace_back("trans", textOf(color.substr(color.starts_with('#') ? 1 : 0)));
        for (const char* side : {"width", "height"}) {
            if (const Value* size = object.find(concat("image", side)))
                image.attributes.emplace_back(side, textOf(*size));
        }
        node.children.push_back(std::move(image));
    }

    void addShape(XmlNode& node, const Object& object)
    {
        for (const std::string_view mark : kTmxMarks) {
            if (const Value* flag = object.find(mark); flag && *flag == Value(true))
                node.children.push_back({.tag = std::string(mark)});
        }
        for (const char* kind : {"polygon", "polyline"}) {
            std::string points;
            forEach(object, kind, [&](const Object& point) {
                points += concat(points.empty() ? "" : " ", numberMember(point, "x"), ",", numberMember(point, "y"));
            });
            if (object.find(kind) && object.find(kind)->as<Array>())
                node.children.push_back({.tag = kind, .attributes = {{"points", points}}});
        }
        if (const Value* text = object.find("text"); text && text->as<Object>()) {
            node.children.push_back(bare("text", *text->as<Object>()));
            node.children.back().text = textOf(textMember(*text->as<Object>(), "text"));
        }
    }

    XmlNode data(const Object& layer)
    {
        const bool areElements = layer.find(kXmlCellElements) != nullptr;
        bool isBase64 = textMember(layer, "encoding") == "base64";
        const auto fill = [&](XmlNode& node, const Object& holder) {
            const Value* cells = holder.find("data");
            node.text = textMember(holder, "data");
            if (const std::string* packed = cells ? packedCellsIn(*cells) : nullptr)
                node.cells = {*packed, std::max(1, floorToInt(numberMember(holder, "width"))), areElements};
            isBase64 = cells ? !node.text.empty() : isBase64;
        };
        XmlNode node{.tag = "data"};
        fill(node, layer);
        forEach(layer, "chunks", [&](const Object& chunk) {
            node.children.push_back(bare("chunk", chunk));
            fill(node.children.back(), chunk);
        });
        if (!areElements)
            node.attributes.emplace_back("encoding", isBase64 ? "base64" : "csv");
        if (const std::string compression = textMember(layer, "compression"); isBase64 && !compression.empty())
            node.attributes.emplace_back("compression", compression);
        return node;
    }

    TiledProperties& m_properties;
    std::set<std::string>& m_lost;
};

} // namespace

XmlNode tmxTree(const Object& map, TiledProperties& properties, std::set<std::string>& lost)
{
    return TmxTreeBuilder(properties, lost).element("map", map);
}

} // namespace tilestep
