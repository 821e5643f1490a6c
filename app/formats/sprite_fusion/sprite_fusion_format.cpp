#include "formats/cells/layer_grid.h"
#include "formats/cells/tile_stack.h"
#include "formats/format.h"
#include "formats/references.h"
#include "formats/sheet_image.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// Reads both of Sprite Fusion's files. An export counts in cells and has one sheet beside it. A saved project counts
/// in pixels of an endless canvas, and holds its sheets.
class SpriteFusionReader {
public:
    SpriteFusionReader(const Field& root, QString path)
        : m_root(root), m_path(std::move(path)), m_sheets(Members(root).find("spriteSheets")),
          m_tileSize(Members(root).require("tileSize").integer(1, limits::kPixelsPerSide))
    {
    }

    ImportedMap read()
    {
        Members members(m_root);
        std::vector<Field> layers = members.require("layers").elements(limits::kLayers);
        std::ranges::reverse(layers);
        if (m_sheets)
            m_area = areaOfTiles(layers);
        else
            m_area = Box::between(
                {}, Vec2{members.require("mapWidth").number(0), members.require("mapHeight").number(0)} * m_tileSize);
        measureImportedMap(m_imported, m_root,
                           {std::max<double>(m_area.w, m_tileSize), std::max<double>(m_area.h, m_tileSize)},
                           {m_tileSize, m_tileSize});
        if (const auto settings = members.find("settings")) {
            Members(*settings).read("backgroundColor", m_imported.background);
        }
        // Where no layer is ticked, the author has left collision to the game, and it is still to be guessed.
        const bool statesRoles = std::ranges::any_of(layers, collides);
        for (const Field& layer : layers)
            readLayer(layer, statesRoles, TileStack::depthAmong(layers.size()));
        return std::move(m_imported);
    }

private:
    static bool collides(const Field& layer)
    {
        const auto flag = Members(layer).find("collider");
        return flag && flag->flag();
    }

    /// Before the area is cut to what is drawn.
    [[nodiscard]] Box boxOf(const Field& tile) const
    {
        Members members(tile);
        const Vec2 place{members.require("x").number(), members.require("y").number()};
        return Box::between({}, Pixel{m_tileSize, m_tileSize}.corner()).at(m_sheets ? place : place * m_tileSize);
    }

    [[nodiscard]] Box areaOfTiles(const std::vector<Field>& layers) const
    {
        std::optional<Box> area;
        for (const Field& layer : layers) {
            for (const Field& tile : Members(layer).elements("tiles"))
                area = hull(area.value_or(boxOf(tile)), boxOf(tile));
        }
        return area.value_or(Box{});
    }

    /// The path and the size of a sheet's image.
    std::pair<QString, QSize> imageOf(const std::string& id, const Field& tile)
    {
        if (!m_sheets) {
            // The export names it so, but two maps in one folder each need a name of their own.
            const QString own = referencedPath(m_path, QFileInfo(m_path).completeBaseName().toStdString() + ".png");
            const QString usual = m_imported.follow(m_path, "spritesheet.png");
            const QString image = !QFileInfo::exists(usual) && QFileInfo::exists(own) ? own : usual;
            return {image, imageSize(image)};
        }
        const auto sheet = Members(*m_sheets).find(id);
        if (!sheet)
            tile.refuse("no sprite sheet has the id " + inQuotes(id));
        return {embeddedImagePath(m_path, sheet->text()), embeddedImageSize(sheet->text())};
    }

    const Tileset& tilesetOf(const Field& tile)
    {
        const std::string id = m_sheets ? Members(tile).require("spriteSheetId").text() : "";
        const auto [known, isNew] = m_added.try_emplace(id, m_imported.tilesets.size());
        if (isNew) {
            const auto [image, size] = imageOf(id, tile);
            Tileset tileset{.name = m_sheets ? concat("sheet ", m_added.size()) : "spritesheet",
                            .image = image.toStdString(),
                            .tileWidth = m_tileSize,
                            .tileHeight = m_tileSize};
            // An export's sheet is eight tiles wide.
            cutSheet(tileset, size.isEmpty() ? QSize(8, 512) * m_tileSize : size);
            appendTileset(m_imported, std::move(tileset));
        }
        return m_imported.tilesets[known->second];
    }

    /// Absent for a tile that lies beyond its sheet.
    std::optional<ArtCell> artOf(const Field& tile)
    {
        Members members(tile);
        const Field id = members.require("id");
        bool isNumber = true;
        const int index = id.value().as<std::string>() ? toQt(id.text()).toInt(&isNumber) : id.integer();
        if (!isNumber || index < 0)
            id.expected("the number of a tile");
        const Tileset& tileset = tilesetOf(tile);
        if (index >= tileset.tileCount)
            return std::nullopt;
        Vec2 scale{1, 1};
        members.read("scaleX", scale.x);
        members.read("scaleY", scale.y);
        return ArtCell{tileset.firstNumber + index, flipBits(scale.x < 0, scale.y < 0)};
    }

    void readLayer(const Field& field, bool statesRoles, int deepest)
    {
        Members members(field);
        ImportedLayer layer;
        members.read("name", layer.art.name);
        ImportedLayer marked{.kind = ImportedLayer::Kind::Objects, .art = {.name = layer.art.name}};
        if (statesRoles)
            layer.stated = collides(field) ? Role::Solid : Role::None;
        const std::vector<Field> tiles = members.elements("tiles");
        m_imported.filledCells.emplace_back(layer.art.name, tiles.size());
        TileStack stack(m_imported, layer, deepest);
        for (const Field& tile : tiles) {
            const Box box = boxOf(tile).moved(Vec2{} - m_area.position());
            if (const auto art = artOf(tile))
                stack.add({.box = box, .tile = art->packed()});
            else
                m_imported.warn(
                    concat("Tiles of ", inQuotes(layer.art.name), " that are not in the sheet were left out."));
            if (const auto attributes = Members(tile).find("attributes"); attributes && !attributes->object().empty())
                marked.objects.push_back(objectOf(attributes->object(), box));
        }
        stack.finish();
        if (!marked.objects.empty())
            m_imported.layers.push_back(std::move(marked));
    }

    /// Attributes belong to one placed tile, and are how a map marks its starts, doors and items.
    static ImportedObject objectOf(const Object& attributes, const Box& box)
    {
        ImportedObject object{.box = box, .properties = attributes};
        for (const char* key : {"name", "type", "entity"}) {
            if (const Value* value = attributes.find(key); value && value->as<std::string>() && object.name.empty())
                object.name = *value->as<std::string>();
        }
        return object;
    }

    Field m_root;
    QString m_path;
    std::optional<Field> m_sheets; ///< of a project
    int m_tileSize;
    Box m_area;
    ImportedMap m_imported{.format = "Sprite Fusion map"};
    std::map<std::string, std::size_t> m_added; ///< indices of the imported map's tilesets, by id
};

} // namespace

Format spriteFusionFormat()
{
    const auto recognise = [](const FileSample& file) {
        return file.hasJsonKey({"tileSize"}) && file.hasJsonKey({"layers"})
                       && file.hasJsonKey({"mapWidth", "spriteSheets"})
                   ? Likeness::Certain
                   : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] {
            const Value root = orThrow(parseJson(std::move(bytes))).root;
            return levelFromImport(SpriteFusionReader(Field(root), path).read(), path, options);
        });
    };
    return {.id = "spritefusion",
            .name = Format::tr("Sprite Fusion map"),
            .extensions = {"json"},
            .recognise = recognise,
            .read = read};
}

} // namespace tilestep
