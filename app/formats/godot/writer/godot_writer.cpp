#include "godot_writer.h"

#include "formats/godot/godot_own_export.h"
#include "formats/references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QFileInfo>
#include <QRegularExpression>

namespace tilestep {
namespace {

constexpr std::string_view kGodotTileSetId = "\"tiles\"";

std::string godotSection(const std::string& heading, const GodotLines& lines)
{
    std::string text = concat("\n[", heading, "]\n");
    for (const auto& [key, value] : lines)
        text += concat(key, " = ", value, "\n");
    return text;
}

/// The path by which any scene of the output's project names an image. Empty if Godot would not import it there.
QString godotPathOf(const QString& image, const QString& output)
{
    static const QStringList imported{"png", "webp", "jpg", "jpeg", "bmp", "tga", "svg"};
    const QString project = godotProjectFolder(output);
    const QString folder = project.isEmpty() ? QFileInfo(absolutePath(output)).path() : project;
    const QString path = QDir(folder).relativeFilePath(image);
    // That also leaves out hidden folders, which Godot ignores.
    if (isResource(image) || path.startsWith('.') || path.contains("/.") || QDir::isAbsolutePath(path)
        || !imported.contains(QFileInfo(image).suffix().toLower()) || !QFileInfo(image).isFile())
        return {};
    return project.isEmpty() ? path : "res://" + path;
}

QImage withoutGodotColor(QImage picture, const QColor& color)
{
    picture.convertTo(QImage::Format_ARGB32);
    for (int y = 0; color.isValid() && y < picture.height(); ++y)
        std::ranges::replace(std::span(reinterpret_cast<QRgb*>(picture.scanLine(y)), picture.width()), color.rgb(), 0U);
    return picture;
}

} // namespace

std::string GodotWriter::addResource(std::string_view type, const GodotLines& lines)
{
    const std::string id = inQuotes(concat(type, "_", m_nextId++));
    m_internal += godotSection(concat("sub_resource type=", inQuotes(type), " id=", id), lines);
    return concat("SubResource(", id, ")");
}

std::string GodotWriter::addImageFile(const std::string& path)
{
    const std::string id = inQuotes(concat(m_nextId++));
    m_external += godotSection(concat("ext_resource type=\"Texture2D\" path=", godotText(path), " id=", id), {});
    return concat("ExtResource(", id, ")");
}

std::string GodotWriter::texture(const std::string& image, const std::string& transparent)
{
    const auto [known, isNew] = m_textures.try_emplace({image, transparent});
    if (!isNew || image.empty())
        return known->second;
    if (const QString path = godotPathOf(toQt(image), files.path()); !path.isEmpty() && transparent.empty())
        return known->second = addImageFile(path.toStdString());
    const auto picture = readImage(toQt(image));
    if (!picture) {
        lost.insert(concat("the art of ", image, " (it cannot be read)"));
        return {};
    }
    const QString ending = '.' + QFileInfo(toQt(image)).completeBaseName() + ".png";
    return known->second =
               addImageFile(files.addPicture(ending, withoutGodotColor(*picture, QColor(toQt(transparent)))));
}

int GodotWriter::addSource(const GodotLines& lines)
{
    tileSet.emplace_back(concat("sources/", m_nextSource), addResource("TileSetAtlasSource", lines));
    return m_nextSource++;
}

std::string GodotWriter::nameFor(const std::string& parent, std::string_view name)
{
    static const QRegularExpression forbidden(R"([.:@/"%\x00-\x1f])");
    std::string base = name.empty() ? "_" : toQt(name).replace(forbidden, "_").toStdString();
    const auto first = m_paths.find(concat(parent, "/", base));
    if (first == m_paths.end())
        return base;
    while (m_paths.contains(concat(first->first, first->second)))
        ++first->second;
    return concat(base, first->second);
}

std::string GodotWriter::addNode(const std::string& parent, std::string_view name, std::string_view type,
                                 const GodotLines& lines)
{
    const std::string own = nameFor(parent, name);
    m_paths[concat(parent, "/", own)] = 2;
    m_nodes += godotSection(
        concat("node name=", godotText(own), " type=", inQuotes(type), " parent=", godotText(parent)), lines);
    return parent == "." ? own : concat(parent, "/", own);
}

std::string GodotWriter::addTileLayer(std::string_view name, std::span<const GodotCell> cells, GodotLines lines)
{
    lines.emplace_back("tile_map_data", godotCellsText(cells));
    lines.emplace_back("tile_set", concat("SubResource(", kGodotTileSetId, ")"));
    return addNode(".", name, "TileMapLayer", lines);
}

void GodotWriter::addRectangle(const std::string& body, std::string_view name, const Box& box, GodotLines lines)
{
    lines.emplace_back("position", godotVector(box.centre()));
    lines.emplace_back("shape", addResource("RectangleShape2D", {{"size", godotVector(box.size())}}));
    addNode(body, name, "CollisionShape2D", lines);
}

std::string GodotWriter::text(std::string_view name, const GodotLines& root) const
{
    return concat("[gd_scene format=4]\n", m_external, m_internal,
                  godotSection(concat("sub_resource type=\"TileSet\" id=", kGodotTileSetId), tileSet),
                  godotSection(concat("node name=", godotText(name), " type=\"Node2D\""), root), m_nodes);
}

std::string godotText(const Value& value)
{
    return toJsonLine(value);
}

std::string godotCall(std::string_view type, std::initializer_list<double> numbers)
{
    return concat(type, "(", commaList(numbers), ")");
}

std::string godotVector(Vec2 point)
{
    return godotCall("Vector2", {point.x, point.y});
}

std::string godotPoints(std::span<const Vec2> points)
{
    std::vector<double> numbers;
    for (const Vec2 point : points)
        numbers.insert(numbers.end(), {point.x, point.y});
    return concat("PackedVector2Array(", commaList(numbers), ")");
}

GodotLines godotPartLines(std::string_view part)
{
    return {{concat("metadata/", kGodotPart), godotText(part)}};
}

Object addGodotMetadata(GodotLines& lines, const Object& properties)
{
    // A name that begins with an underscore is hidden, and null removes an entry.
    static const QRegularExpression allowed(R"(\A(?!tilestep)[A-Za-z][A-Za-z0-9_]*\z)");
    Object others;
    for (const auto& [key, value] : properties) {
        if (toQt(key).contains(allowed) && !value.isNull())
            lines.emplace_back("metadata/" + key, godotText(value));
        else
            others.append(key, value);
    }
    return others;
}

} // namespace tilestep
