#include "tiled_writer.h"

#include <tilestep/io/cell_text.h>
#include <tilestep/io/json.h>

#include <QXmlStreamWriter>

namespace tilestep {
namespace {

/// Writes a map that is laid out as Tiled's JSON in the form of Tiled's XML. Most keys simply become attributes.
class TmxEmitter {
public:
    TmxEmitter(QByteArray& bytes, std::set<std::string>& lost) : m_xml(&bytes), m_lost(lost) {}

    void writeMap(const Object& map)
    {
        m_xml.setAutoFormatting(true);
        m_xml.setAutoFormattingIndent(1);
        m_xml.writeStartDocument();
        open("map", map, {"type"});
        forEach(map, "tilesets", &TmxEmitter::writeTileset);
        forEach(map, "layers", &TmxEmitter::writeLayer);
        m_xml.writeEndDocument();
    }

private:
    QString textOf(const Value& value)
    {
        if (const auto* flag = value.as<bool>())
            return *flag ? "1" : "0";
        QString text = toQt(value.as<std::string>() ? *value.as<std::string>() : toJsonLine(value));
        if (dropWhatXmlForbids(text))
            m_lost.insert("control characters in names (XML forbids them)");
        return text;
    }

    void forEach(const Object& parent, std::string_view key, void (TmxEmitter::*write)(const Object&))
    {
        if (const Value* list = parent.find(key)) {
            for (const Value& element : *list->as<Array>())
                (this->*write)(*element.as<Object>());
        }
    }

    /// Starts an element with an attribute for each plain key, and with its properties and image inside.
    void open(const char* element, const Object& object, std::initializer_list<std::string_view> except = {})
    {
        constexpr std::array<std::pair<std::string_view, const char*>, 4> kImageKeys{
            {{"image", "source"}, {"imagewidth", "width"}, {"imageheight", "height"}, {"transparentcolor", "trans"}}};
        m_xml.writeStartElement(element);
        for (const auto& [key, value] : object) {
            const bool isPlain = value.as<bool>() || value.as<Number>() || value.as<std::string>();
            const bool isOfImage = key.starts_with("image") || key == "transparentcolor";
            if (isPlain && !isOfImage && std::ranges::find(except, key) == except.end())
                m_xml.writeAttribute(toQt(key), textOf(value));
        }
        if (object.find("properties")) {
            m_xml.writeStartElement("properties");
            forEach(object, "properties", &TmxEmitter::writeProperty);
            m_xml.writeEndElement();
        }
        if (!object.find("image"))
            return;
        m_xml.writeEmptyElement("image");
        for (const auto& [key, attribute] : kImageKeys) {
            if (const Value* value = object.find(key))
                m_xml.writeAttribute(attribute,
                                     key == "transparentcolor" ? textOf(*value).remove('#') : textOf(*value));
        }
    }

    void writeLeaf(const char* element, const Object& object)
    {
        open(element, object);
        m_xml.writeEndElement();
    }

    void writeProperty(const Object& property)
    {
        // A property spells out true and false, where every other attribute has 1 and 0.
        Object spelt = property;
        if (const auto* flag = property.find("value")->as<bool>())
            spelt.set("value", *flag ? "true" : "false");
        writeLeaf("property", spelt);
    }

    void writeTileset(const Object& tileset)
    {
        open("tileset", tileset);
        if (const Value* offset = tileset.find("tileoffset"))
            writeLeaf("tileoffset", *offset->as<Object>());
        forEach(tileset, "tiles", &TmxEmitter::writeTile);
        m_xml.writeEndElement();
    }

    void writeTile(const Object& tile)
    {
        open("tile", tile);
        if (const Value* shapes = tile.find("objectgroup"))
            writeLayer(*shapes->as<Object>());
        if (tile.find("animation")) {
            m_xml.writeStartElement("animation");
            forEach(tile, "animation", &TmxEmitter::writeFrame);
            m_xml.writeEndElement();
        }
        m_xml.writeEndElement();
    }

    void writeFrame(const Object& frame) { writeLeaf("frame", frame); }

    void writeLayer(const Object& layer)
    {
        const Value* data = layer.find("data");
        open(data ? "layer" : layer.find("type")->as<std::string>()->c_str(), layer, {"type", "x", "y"});
        forEach(layer, "layers", &TmxEmitter::writeLayer);
        forEach(layer, "objects", &TmxEmitter::writeObject);
        if (data) {
            const Grid& grid = *data->as<Grid>();
            m_xml.writeStartElement("data");
            m_xml.writeAttribute("encoding", "csv");
            for (int row = 0; row < grid.rows() && grid.cols() > 0; ++row)
                m_xml.writeCharacters(toQt((row == 0 ? "\n" : ",\n") + textOfRow(grid, row, {.isUnsigned = true})));
            m_xml.writeCharacters("\n");
            m_xml.writeEndElement();
        }
        m_xml.writeEndElement();
    }

    void writeObject(const Object& object)
    {
        open("object", object, {"visible"});
        for (const char* kind : {"polygon", "polyline"}) {
            if (!object.find(kind))
                continue;
            QStringList points;
            for (const Value& point : *object.find(kind)->as<Array>())
                points << textOf(*point.as<Object>()->find("x")) + ',' + textOf(*point.as<Object>()->find("y"));
            writeLeaf(kind, {{"points", points.join(' ').toStdString()}});
        }
        m_xml.writeEndElement();
    }

    QXmlStreamWriter m_xml;
    std::set<std::string>& m_lost;
};

} // namespace

std::string tmxText(const Object& map, std::set<std::string>& lost)
{
    QByteArray bytes;
    TmxEmitter(bytes, lost).writeMap(map);
    return bytes.toStdString();
}

} // namespace tilestep
