#include "formats/cells/tile_stack.h"
#include "formats/references.h"
#include "ogmo_reader.h"

#include <tilestep/geometry/text.h>

#include <numbers>

namespace tilestep {
namespace {

/// Ogmo leaves a separation before the first tile too, and may space the two axes differently.
void cutOgmoSheet(Members& members, QSize size, Tileset& tileset)
{
    constexpr int kMostUnevenTiles = 65'536;
    Cell spacing;
    Cell margin;
    members.read("tileSeparationX", spacing.col, 0, limits::kPixelsPerSide / 2);
    members.read("tileSeparationY", spacing.row, 0, limits::kPixelsPerSide / 2);
    members.read("tileMarginX", margin.col, 0, limits::kPixelsPerSide / 2);
    members.read("tileMarginY", margin.row, 0, limits::kPixelsPerSide / 2);
    const Cell first = spacing + margin;
    const Cell step = spacing + Cell{tileset.tileWidth, tileset.tileHeight};
    const int columns = std::clamp((size.width() - first.col - margin.col) / step.col, 0, limits::kCellsPerSide);
    const int rows = std::clamp((size.height() - first.row - margin.row) / step.row, 0, limits::kCellsPerSide);
    tileset.columns = std::max(columns, 1);
    tileset.tileCount = columns * rows;
    tileset.margin = first.col;
    tileset.spacing = spacing.col;
    if (first.col == first.row && spacing.col == spacing.row)
        return;
    if (tileset.tileCount > kMostUnevenTiles)
        members.require("label").refuse(concat("past the limit of ", kMostUnevenTiles, " unevenly spaced tiles"));
    const Box frame = Box::between({}, Pixel{tileset.tileWidth, tileset.tileHeight}.corner());
    for (int index = 0; index < tileset.tileCount; ++index) {
        const Pixel corner{first.col + index % columns * step.col, first.row + index / columns * step.row};
        tileset.tiles[index] = {.image = tileset.image, .rect = frame.at(corner.corner())};
    }
    tileset.image.clear();
}

} // namespace

OgmoProject::OgmoProject(Field root, QString path, ImportedMap& imported)
    : m_root(std::move(root)), m_path(std::move(path)), m_imported(imported)
{
    constexpr std::size_t kMostTemplates = 4096;
    for (const std::string_view list : {"layers", "entities", "tilesets"})
        m_templates[list] = Members(m_root).elements(list, kMostTemplates);
}

std::optional<Field> OgmoProject::templateOf(std::string_view list, const Field& instance) const
{
    for (const auto& [own, theirs] : {std::pair("_eid", "exportID"), std::pair("name", "name")}) {
        const Value* wanted = instance.object().find(own);
        for (const Field& candidate : m_templates.at(list)) {
            if (const Value* id = candidate.object().find(theirs); wanted && id && *id == *wanted)
                return candidate;
        }
    }
    return std::nullopt;
}

const Tileset& OgmoProject::tileset(const std::string& label, Cell cellSize)
{
    if (const auto added = m_added.find(label); added != m_added.end())
        return m_imported.tilesets[added->second];
    Tileset tileset{
        .name = label, .tileWidth = cellSize.col, .tileHeight = cellSize.row, .columns = 64, .tileCount = 4096};
    const std::vector<Field>& all = m_templates.at("tilesets");
    const auto found =
        std::ranges::find(all, label, [](const Field& entry) { return Members(entry).require("label").text(); });
    if (found != all.end()) {
        Members members(*found);
        members.read("tileWidth", tileset.tileWidth, 1, limits::kPixelsPerSide);
        members.read("tileHeight", tileset.tileHeight, 1, limits::kPixelsPerSide);
        const Picture picture = pictureOf(*found, "path", "image");
        tileset.image = picture.path;
        if (!picture.size.isEmpty())
            cutOgmoSheet(members, picture.size, tileset);
    } else {
        m_imported.warn(concat("The tileset ", inQuotes(label), " is unknown, so its tiles are placeholders."));
    }
    m_added[label] = m_imported.tilesets.size();
    return appendTileset(m_imported, std::move(tileset));
}

OgmoProject::Picture OgmoProject::pictureAt(const std::string& relative)
{
    const auto [known, isNew] = m_files.try_emplace(relative);
    if (isNew) {
        const QString file = m_imported.follow(m_path, relative);
        known->second = {file.toStdString(), imageSize(file)};
    }
    return known->second;
}

OgmoProject::Picture OgmoProject::pictureOf(const Field& owner, std::string_view pathKey, std::string_view copyKey)
{
    Members members(owner);
    const auto path = members.find(pathKey);
    const auto copy = members.find(copyKey);
    Picture named = path && !path->text().empty() ? pictureAt(path->text()) : Picture{};
    if (!named.size.isEmpty() || !copy)
        return named;
    const auto [known, isNew] = m_copies.try_emplace(&copy->value());
    if (isNew)
        known->second = {embeddedImagePath(m_path, copy->text()).toStdString(), embeddedImageSize(copy->text())};
    return known->second.size.isEmpty() ? named : known->second;
}

double OgmoProject::degreesOf(const Field& thing) const
{
    bool inRadians = true;
    double angle = 0;
    Members(m_root).read("anglesRadians", inRadians);
    Members(thing).read("rotation", angle);
    // Ogmo writes radians with few digits, and a quarter turn must stay one.
    return std::fmod(inRadians ? std::round(angle / std::numbers::pi * 18'000) / 100 : angle, 360);
}

std::string OgmoProject::background() const
{
    std::string color;
    Members(m_root).read("backgroundColor", color);
    return color.substr(0, std::string_view("#rrggbb").size());
}

} // namespace tilestep
