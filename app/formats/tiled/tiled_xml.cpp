#include "tiled_xml.h"

#include "formats/strings.h"
#include "xml_cursor.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/cell_text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

namespace tilestep {
namespace {

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::find(words, word) != words.end();
}

/// What is no number stays text, and is refused by whoever asks for a number.
Value numberOrText(QStringView text)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? Value(number) : Value(text.toString().toStdString());
}

Value flagOrText(QStringView text)
{
    if (text == u"1" || text == u"true")
        return true;
    return text == u"0" || text == u"false" ? Value(false) : Value(text.toString().toStdString());
}

/// The colours around a Wang tile, which were one hexadecimal number before version 1.5, or a tile's old terrains.
Array indicesInText(QStringView text)
{
    Array indices;
    if (text.startsWith(u"0x")) {
        for (unsigned digits = text.toUInt(nullptr, 16); indices.size() < 8; digits >>= 4U)
            indices.emplace_back(digits & 0xfU);
        return indices;
    }
    for (const QStringView index : text.split(u','))
        indices.push_back(index.isEmpty() ? Value(-1) : numberOrText(index));
    return indices;
}

Value valueOfAttribute(std::string_view key, QStringView text)
{
    if (isAmong(key, {"name", "type", "class", "source", "template", "color", "tintcolor", "backgroundcolor", "version",
                      "tiledversion", "fontfamily", "target", "format"}))
        return text.toString().toStdString();
    if (isAmong(key, {"visible", "locked", "infinite", "repeatx", "repeaty", "hflip", "vflip", "dflip", "rotate",
                      "preferuntransformed", "wrap", "bold", "italic", "underline", "strikeout", "kerning"}))
        return flagOrText(text);
    return key == "wangid" || key == "terrain" ? indicesInText(text) : numberOrText(text);
}

class XmlTranslator : XmlCursor {
public:
    explicit XmlTranslator(const std::string& bytes) : XmlCursor(bytes) {}

    Value document()
    {
        nextChild();
        checkSyntax();
        const std::string root = tag();
        if (!isAmong(root, {"map", "tileset", "template", "objecttypes"}))
            refuse(concat("expected Tiled's <map>, found <", root, ">"));
        m_infinite = flagOrText(attribute("infinite")) == Value(true);
        Object object = element(0);
        checkSyntax();
        object.set("type", root);
        object.set(kXmlSkipped, Value::arrayOf(m_skipped));
        return object;
    }

private:
    void skipUnknown()
    {
        m_skipped.insert(tag());
        finishElement();
    }

    [[nodiscard]] Object attributes() const
    {
        Object object{{std::string(kXmlPlace), concat("line ", token().lineNumber(), ", ", tag())},
                      {std::string(kXmlOrdinal), ordinal()}};
        for (const QXmlStreamAttribute& given : token().attributes()) {
            const std::string key = given.qualifiedName().toString().toStdString();
            object.append(key, valueOfAttribute(key, given.value()));
        }
        return object;
    }

    Object element(int depth)
    {
        checkDepth(depth);
        const std::string parent = tag();
        Object object = attributes();
        std::map<std::string_view, Array> lists;
        while (nextChild()) {
            const std::string child = tag();
            const auto listed = std::ranges::find(kTmxLists, child, &TmxList::tag);
            const auto wrapped = std::ranges::find(kTmxLists, child, &TmxList::wrapper);
            if (parent == "template" || std::ranges::count(kTmxMembers, child) > 0) {
                object.set(child, element(depth + 1));
            } else if (std::ranges::count(kTmxLayerTags, child) > 0) {
                Object layer = element(depth + 1);
                layer.set("type", child == "layer" ? "tilelayer" : child);
                if (parent == "tile")
                    object.set(child, std::move(layer));
                else
                    lists["layers"].emplace_back(std::move(layer));
            } else if (wrapped != kTmxLists.end()) {
                while (nextChild())
                    lists[wrapped->key].emplace_back(element(depth + 2));
            } else if (listed != kTmxLists.end()) {
                if (child == "object" && lists["objects"].size() == limits::kEntities)
                    refuse(concat("past the limit of ", limits::kEntities, " objects"));
                lists[listed->key].emplace_back(element(depth + 1));
            } else if (child == "properties") {
                readProperties(lists["properties"], depth + 1);
            } else if (child == "property" && parent == "objecttype") {
                lists["properties"].emplace_back(property("default", depth + 1));
            } else {
                readPart(child, object);
            }
        }
        for (auto& [key, list] : lists)
            object.set(key, std::move(list));
        return object;
    }

    /// Reads an element that JSON has as members of its parent.
    void readPart(const std::string& child, Object& parent)
    {
        if (child == "data")
            return readData(parent);
        if (child == "text") {
            Object text = attributes();
            text.set("text", finishElement().toStdString());
            return parent.set(child, std::move(text));
        }

        if (child == "image") {
            parent.set(child, attribute("source").toStdString());
            if (const QString color = attribute("trans"); !color.isEmpty())
                parent.set("transparentcolor", (color.startsWith('#') ? color : '#' + color).toStdString());
            for (const char* side : {"width", "height"}) {
                if (!attribute(side).isEmpty())
                    parent.set(child + side, numberOrText(attribute(side)));
            }
        } else if (child == "polygon" || child == "polyline") {
            parent.set(child, points());
        } else if (std::ranges::count(kTmxMarks, child) > 0) {
            parent.set(child, true);
        } else {
            return skipUnknown();
        }
        finishElement();
    }

    [[nodiscard]] Array points() const
    {
        Array list;
        for (const QString& pair : attribute("points").simplified().split(' ', Qt::SkipEmptyParts))
            list.emplace_back(
                Object{{"x", numberOrText(pair.section(',', 0, 0))}, {"y", numberOrText(pair.section(',', 1))}});
        return list;
    }

    void readProperties(Array& list, int depth)
    {
        while (nextChild()) {
            if (tag() == "property")
                list.emplace_back(property("value", depth + 1));
            else
                skipUnknown();
        }
    }

    /// A property or an item of a list. `valueKey` is the attribute that has its value.
    Object property(const char* valueKey, int depth)
    {
        checkDepth(depth);
        Object typed{{std::string(kXmlOrdinal), ordinal()}};
        if (tag() == "property")
            typed.append("name", attribute("name").toStdString());
        if (const QString custom = attribute("propertytype"); !custom.isEmpty())
            typed.append("propertytype", custom.toStdString());
        const QString type = attribute("type");
        typed.append("type", type.isEmpty() ? "string" : type.toStdString());

        QString text = attribute(valueKey);
        const bool hasValue = !text.isEmpty();
        Array parts;
        while (nextToken()) {
            if (token().isStartElement() && tag() == "properties")
                readProperties(parts, depth + 1);
            else if (token().isStartElement() && tag() == "item")
                parts.emplace_back(property("value", depth + 1));
            else if (token().isStartElement())
                skipUnknown();
            else if (token().isCharacters() && !hasValue)
                text += token().text();
        }
        if (type == "class" || type == "list")
            typed.append("value", std::move(parts));
        else if (type == "int" || type == "float" || type == "object")
            typed.append("value", text.isEmpty() ? Value(0) : numberOrText(text));
        else if (type == "bool")
            typed.append("value", text.isEmpty() ? Value(false) : flagOrText(text));
        else
            typed.append("value", text.toStdString());
        return typed;
    }

    void readData(Object& layer)
    {
        const QString encoding = attribute("encoding");
        if (!encoding.isEmpty() && encoding != "csv" && encoding != "base64")
            refuse(concat("unknown encoding ", inQuotes(encoding.toStdString()), ": expected csv or base64"));
        if (encoding.isEmpty())
            layer.set(kXmlCellElements, true);
        if (encoding == "base64") {
            layer.set("encoding", "base64");
            layer.set("compression", attribute("compression").toStdString());
        }
        Array chunks;
        Value data = cells(encoding, &chunks);
        const bool isEmpty = data == Value("") || data == Value(Object{{std::string(kPackedCells), ""}});
        if (!chunks.empty() || (m_infinite && isEmpty))
            layer.set("chunks", std::move(chunks));
        else
            layer.set("data", std::move(data));
    }

    /// The content of <data>, or of a <chunk> if `chunks` is null.
    Value cells(const QString& encoding, Array* chunks)
    {
        QString text;
        std::string packed;
        while (nextToken()) {
            if (token().isCharacters()) {
                text += token().text();
            } else if (token().isStartElement() && chunks && token().name() == u"chunk") {
                Object chunk = attributes();
                chunk.set("data", cells(encoding, nullptr));
                chunks->emplace_back(std::move(chunk));
            } else if (token().isStartElement()) {
                const QString gid = attribute("gid");
                addCell(packed, gid.isEmpty() ? QStringView(u"0") : QStringView(gid));
                finishElement();
            }
        }
        checkSyntax();
        if (encoding == "base64")
            return text.trimmed().toStdString();
        if (encoding == "csv")
            addCsvCells(packed, text.trimmed().toStdString());
        Object flat;
        flat.append(std::string(kPackedCells), std::move(packed));
        return flat;
    }

    void addCsvCells(std::string& packed, const std::string& text) const
    {
        std::vector<std::int32_t> run(std::min<std::size_t>(text.size(), limits::kCellsPerSide));
        for (const char* next = text.c_str(); *next != '\0';) {
            const std::size_t count = readPlainCells(next, true, run);
            for (std::size_t index = 0; index < count; ++index)
                packCell(packed, static_cast<std::uint32_t>(run[index]));
            // That stops at the last cell, and at any that is not plain.
            const std::size_t length = std::strcspn(next, ",");
            addCell(packed, toQt({next, length}));
            next += length + (next[length] == ',' ? 1 : 0);
        }
    }

    void addCell(std::string& packed, QStringView text) const
    {
        bool isNumber = false;
        const std::uint32_t gid = text.toUInt(&isNumber);
        if (!isNumber)
            refuse(concat("cell ", packed.size() / 4, " of the data: expected a whole number from 0 to ", UINT32_MAX,
                          ", found ", inQuotes(text.trimmed().left(20).toString().toStdString())));
        if (packed.size() / 4 >= std::size_t{limits::kCellsPerSide} * limits::kCellsPerSide)
            refuse(concat("past the limit of ", limits::kCellsPerSide, " by ", limits::kCellsPerSide, " cells"));
        packCell(packed, gid);
    }

    std::set<std::string> m_skipped;
    bool m_infinite = false;
};

} // namespace

Value tiledXmlAsJson(const std::string& bytes)
{
    return XmlTranslator(bytes).document();
}

} // namespace tilestep
