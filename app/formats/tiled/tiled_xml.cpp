#include "tiled_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

#include <QXmlStreamReader>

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

class XmlTranslator {
public:
    explicit XmlTranslator(const std::string& bytes)
        : m_xml(QByteArray::fromRawData(bytes.data(), static_cast<qsizetype>(bytes.size())))
    {
    }

    Value document()
    {
        m_xml.readNextStartElement();
        checkSyntax();
        const std::string root = tag();
        if (!isAmong(root, {"map", "tileset", "template"}))
            refuse(concat("expected Tiled's <map>, found <", root, ">"));
        Object object = element(0);
        checkSyntax();
        object.set("type", root);
        object.set(kXmlSkipped, Value::arrayOf(m_skipped));
        return object;
    }

private:
    [[nodiscard]] std::string tag() const { return m_xml.name().toString().toStdString(); }
    [[nodiscard]] QString attribute(const char* name) const
    {
        return m_xml.attributes().value(QLatin1String(name)).toString();
    }

    [[noreturn]] void refuse(std::string cause) const
    {
        throw ParseError({.place = concat("line ", m_xml.lineNumber(), ", column ", m_xml.columnNumber()),
                          .cause = std::move(cause)});
    }

    void checkSyntax() const
    {
        if (m_xml.error() == QXmlStreamReader::PrematureEndOfDocumentError)
            refuse("not valid XML: the text ends too soon, as if cut off");
        if (m_xml.hasError())
            refuse("not valid XML: " + m_xml.errorString().toStdString());
    }

    void checkDepth(int depth) const
    {
        if (depth >= limits::kNesting)
            refuse(concat("past the limit of nesting ", limits::kNesting, " deep"));
    }

    [[nodiscard]] Object attributes() const
    {
        Object object{{std::string(kXmlPlace), concat("line ", m_xml.lineNumber(), ", ", tag())}};
        for (const QXmlStreamAttribute& given : m_xml.attributes()) {
            std::string key = given.name().toString().toStdString();
            Value value;
            if (isAmong(key, {"name", "type", "class", "source", "template", "trans", "tintcolor", "backgroundcolor"}))
                value = given.value().toString().toStdString();
            else if (isAmong(key, {"visible", "locked", "infinite", "repeatx", "repeaty"}))
                value = flagOrText(given.value());
            else
                value = numberOrText(given.value());
            object.append(std::move(key), std::move(value));
        }
        return object;
    }

    Object element(int depth)
    {
        checkDepth(depth);
        const std::string parent = tag();
        Object object = attributes();
        std::map<std::string, Array> lists;
        while (m_xml.readNextStartElement()) {
            const std::string child = tag();
            if (parent == "template" || (parent == "tile" && child == "objectgroup") || child == "tileoffset") {
                object.set(child, element(depth + 1));
            } else if (isAmong(child, {"layer", "objectgroup", "imagelayer", "group"})) {
                Object layer = element(depth + 1);
                layer.set("type", child == "layer" ? "tilelayer" : child);
                lists["layers"].emplace_back(std::move(layer));
            } else if (isAmong(child, {"tileset", "tile", "object"})) {
                if (child == "object" && lists["objects"].size() == limits::kEntities)
                    refuse(concat("past the limit of ", limits::kEntities, " objects"));
                lists[child + "s"].emplace_back(element(depth + 1));
            } else {
                readPart(child, object, depth + 1);
            }
        }
        for (auto& [key, list] : lists)
            object.set(key, std::move(list));
        return object;
    }

    /// Reads an element that JSON has as members of its parent.
    void readPart(const std::string& child, Object& parent, int depth)
    {
        if (child == "properties")
            return parent.set(child, properties(depth));
        if (child == "data")
            return readData(parent);
        if (child == "text")
            return parent.set(
                child, Object{{"text", m_xml.readElementText(QXmlStreamReader::SkipChildElements).toStdString()}});
        if (child == "animation") {
            Array frames;
            for (; m_xml.readNextStartElement(); m_xml.skipCurrentElement())
                frames.emplace_back(attributes());
            return parent.set(child, std::move(frames));
        }

        if (child == "image") {
            parent.set(child, attribute("source").toStdString());
            parent.set("transparentcolor", attribute("trans").toStdString());
            for (const char* side : {"width", "height"}) {
                if (!attribute(side).isEmpty())
                    parent.set(child + side, numberOrText(attribute(side)));
            }
        } else if (child == "polygon" || child == "polyline") {
            parent.set(child, points());
        } else if (isAmong(child, {"ellipse", "point", "capsule"})) {
            parent.set(child, true);
        } else if (child == "wangsets" || child == "terraintypes") {
            parent.set("wangsets", Array{Value()});
        } else if (!isAmong(child, {"editorsettings", "grid", "transformations"})) {
            m_skipped.insert(child);
        }
        m_xml.skipCurrentElement();
    }

    [[nodiscard]] Array points() const
    {
        Array list;
        for (const QString& pair : attribute("points").simplified().split(' ', Qt::SkipEmptyParts))
            list.emplace_back(
                Object{{"x", numberOrText(pair.section(',', 0, 0))}, {"y", numberOrText(pair.section(',', 1))}});
        return list;
    }

    /// As an object from name to value, which is how JSON has the members of a class.
    Object properties(int depth)
    {
        checkDepth(depth);
        Object object;
        std::set<std::string> names;
        while (m_xml.readNextStartElement()) {
            std::string name = attribute("name").toStdString();
            Value value = propertyValue(depth + 1);
            if (names.insert(name).second)
                object.append(std::move(name), std::move(value));
        }
        return object;
    }

    Value propertyValue(int depth)
    {
        checkDepth(depth);
        const QString type = attribute("type");
        QString text = attribute("value");
        const bool hasValue = m_xml.attributes().hasAttribute("value");
        Object members;
        Array items;
        while (m_xml.readNext() != QXmlStreamReader::EndElement && !m_xml.hasError()) {
            if (m_xml.isStartElement() && tag() == "properties")
                members = properties(depth + 1);
            else if (m_xml.isStartElement())
                items.push_back(propertyValue(depth + 1));
            else if (m_xml.isCharacters() && !hasValue)
                text += m_xml.text();
        }
        if (type == "class" || type == "list")
            return type == "class" ? Value(std::move(members)) : Value(std::move(items));
        if (type == "int" || type == "float" || type == "object")
            return numberOrText(text);
        return type == "bool" ? flagOrText(text) : Value(text.toStdString());
    }

    void readData(Object& layer)
    {
        const QString encoding = attribute("encoding");
        if (!encoding.isEmpty() && encoding != "csv" && encoding != "base64")
            refuse(concat("unknown encoding ", inQuotes(encoding.toStdString()), ": expected csv or base64"));
        layer.set("compression", attribute("compression").toStdString());
        Array chunks;
        layer.set("data", cells(encoding, &chunks));
        if (!chunks.empty())
            layer.set("chunks", std::move(chunks));
    }

    /// The content of <data>, or of a <chunk> if `chunks` is null.
    Value cells(const QString& encoding, Array* chunks)
    {
        QString text;
        std::string packed;
        while (m_xml.readNext() != QXmlStreamReader::EndElement && !m_xml.hasError()) {
            if (m_xml.isCharacters()) {
                text += m_xml.text();
            } else if (m_xml.isStartElement() && chunks && m_xml.name() == u"chunk") {
                Object chunk = attributes();
                chunk.set("data", cells(encoding, nullptr));
                chunks->emplace_back(std::move(chunk));
            } else if (m_xml.isStartElement()) {
                const QString gid = attribute("gid");
                addCell(packed, gid.isEmpty() ? QStringView(u"0") : QStringView(gid));
                m_xml.skipCurrentElement();
            }
        }
        checkSyntax();
        if (encoding == "base64")
            return text.toStdString();
        for (QStringView rest = QStringView(text).trimmed(); !rest.empty() && encoding == "csv";) {
            const qsizetype comma = rest.indexOf(',');
            addCell(packed, comma < 0 ? rest : rest.first(comma));
            rest = comma < 0 ? QStringView() : rest.sliced(comma + 1);
        }
        Object flat;
        flat.append(std::string(kPackedCells), std::move(packed));
        return flat;
    }

    void addCell(std::string& packed, QStringView text) const
    {
        bool isNumber = false;
        const std::uint32_t gid = text.toUInt(&isNumber);
        if (!isNumber)
            refuse(concat("cell ", packed.size() / 4, " of the data: expected a whole number from 0 to ", UINT32_MAX,
                          ", found ", inQuotes(text.trimmed().left(20).toString().toStdString())));
        if (packed.size() / 4 == std::size_t{limits::kCellsPerSide} * limits::kCellsPerSide)
            refuse(concat("past the limit of ", limits::kCellsPerSide, " by ", limits::kCellsPerSide, " cells"));
        packCell(packed, gid);
    }

    QXmlStreamReader m_xml;
    std::set<std::string> m_skipped;
};

} // namespace

Value tiledXmlAsJson(const std::string& bytes)
{
    return XmlTranslator(bytes).document();
}

} // namespace tilestep
