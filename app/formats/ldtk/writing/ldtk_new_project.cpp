#include "formats/import/imported_types.h"
#include "formats/json_node.h"
#include "formats/ldtk/ldtk_reader.h"
#include "formats/references.h"
#include "formats/sheet_image.h"
#include "ldtk_records.h"
#include "ldtk_writer.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/level_value.h>
#include <tilestep/world/instances.h>

#include <QColor>

#include <numeric>

namespace tilestep {
namespace {

Object ldtkJsonOfLevel(const Level& level)
{
    return *orThrow(parseJson(levelToJson(withoutTypes(level)), kLevelGrids)).root.as<Object>();
}

std::string ldtkFieldText(const Value& json)
{
    return toQt(toJsonLine(json)).replace('%', "%25").replace('\\', "%5C").toStdString();
}

/// `name` as an identifier that is not yet `taken`.
std::string takeLdtkName(std::string_view name, std::set<std::string>& taken)
{
    std::string unused = ldtkIdentifier(name);
    for (int number = 2; !taken.insert(unused).second; ++number)
        unused = concat(ldtkIdentifier(name), "_", number);
    return unused;
}

class LdtkProjectWriter {
public:
    LdtkProjectWriter(const Level& level, OutputFiles& files)
        : m_level(level), m_files(files), m_name(QFileInfo(files.path()).completeBaseName().toStdString()),
          m_gridSize(std::gcd(level.map.tileWidth(), level.map.tileHeight())),
          m_step{level.map.tileWidth() / m_gridSize, level.map.tileHeight() / m_gridSize},
          m_size{std::max(level.map.cols(), 1) * m_step.col, std::max(level.map.rows(), 1) * m_step.row}
    {
        if (std::max(m_size.col, m_size.row) > limits::kCellsPerSide)
            throw ParseError({.cause = concat("LDtk's cells are square, and ", m_size.col, " by ", m_size.row,
                                              " of them are past the limit of ", limits::kCellsPerSide, " a side")});
    }

    Written write()
    {
        addArt(true);
        addEntities();
        const Object ids = addCollision();
        addArt(false);
        if (m_layerDefinitions.size() > limits::kLayers)
            throw ParseError({.cause = concat("LDtk needs a layer for each sheet of each art layer, and ",
                                              m_layerDefinitions.size(), " are past the limit of ", limits::kLayers)});
        Object level = ldtkLevelRecord(ldtkIdentifier(m_name), ldtkIid(m_name + "/level"),
                                       Pixel{m_size.col, m_size.row}.corner() * m_gridSize, m_level.background);
        const Object field = ldtkFieldDefinition(std::string(kLdtkLevelField), "Multilines", m_nextUid++);
        level.set("fieldInstances", Array{ldtkFieldRecord(field, ldtkFieldText(collisionSettings(ids)))});
        level.set("layerInstances", Array());
        Object project = ldtkProjectRecord(m_name, m_gridSize);
        project.set("nextUid", m_nextUid);
        project.set("defs", Object{{"layers", m_layerDefinitions},
                                   {"entities", m_entityDefinitions},
                                   {"tilesets", m_tilesetDefinitions},
                                   {"enums", Array()},
                                   {"externalEnums", Array()},
                                   {"levelFields", Array{field}}});
        project.set("levels", Array{level});

        m_layers.spreadOver("\n    ");
        JsonNode root(toJsonDocument(project));
        root.partsOf("levels").front()->find("layerInstances")->parts() = std::move(m_layers.parts());
        return {root.text(), {m_lost.begin(), m_lost.end()}, m_warnings};
    }

private:
    /// Each goes under those before it.
    JsonNode& addLayer(const Object& definition)
    {
        m_layerDefinitions.emplace_back(definition);
        return m_layers.append(ldtkLayerRecord(definition, ldtkIid(concat(m_name, "/layer", m_nextUid)), m_size));
    }

    /// The level without its cells, art and entities.
    [[nodiscard]] Object collisionSettings(const Object& ids) const
    {
        // The entities have a say in the format's version, by which they are read back.
        Level bare{.map = m_level.map,
                   .entities = m_level.entities,
                   .boundaries = m_level.boundaries,
                   .unknown = m_level.unknown};
        bare.map.setGrid(Grid(1, 1));
        Object json = ldtkJsonOfLevel(bare);
        json.erase("entities");
        json.erase("grid");
        if (!m_level.types->empty())
            json.set(kExportedTypesKey, exportedTypes(m_level, m_files));
        if (!ids.empty())
            json.set("ids", ids);
        return json;
    }

    [[nodiscard]] Object valueDefinition(TileId id, int value, std::set<std::string>& names) const
    {
        const Tile tile = m_level.map.tile(id) ? *m_level.map.tile(id) : Tile{};
        const bool isSolid = id == kOutside || m_level.map.solidIds().contains(id);
        std::string_view name = Shape::kTypeNames[static_cast<std::size_t>(tile.shape.type)];
        if (tile.deadly || tile.shape.type == Shape::Type::None)
            name = tile.deadly ? "deadly" : isSolid ? "solid" : "open";
        const QColor own(toQt(tile.color));
        const QColor color = own.isValid() ? own : QColor::fromHsv(value % 360 * 47 % 360, isSolid ? 60 : 160, 200);
        return {{"value", value},
                {"identifier", takeLdtkName(tile.name.empty() ? name : tile.name, names)},
                {"color", color.name().toStdString()},
                {"tile", Value()},
                {"groupUid", 0}};
    }

    /// Returns the ids that had to take another value, by that value.
    Object addCollision()
    {
        const TileMap& map = m_level.map;
        std::vector<std::int32_t> cells;
        for (const Cell cell : CellRange{{}, m_size - Cell{1, 1}})
            cells.push_back(map.at({cell.col / m_step.col, cell.row / m_step.row}));
        std::set<TileId> ids(cells.begin(), cells.end());
        ids.insert(map.solidIds().begin(), map.solidIds().end());
        for (const auto& [id, tile] : map.tiles())
            ids.insert(id);
        ids.erase(0);

        Object renumbered;
        Array values;
        std::set<std::string> names;
        std::map<TileId, int> valueOf{{0, 0}};
        int spare = 0;
        for (const TileId id : ids) {
            while (id < 0 && ids.contains(++spare)) {
            }
            if (id < 0)
                renumbered.append(concat(spare), id);
            values.emplace_back(valueDefinition(id, valueOf[id] = id < 0 ? spare : id, names));
        }
        std::ranges::transform(cells, cells.begin(), [&](TileId id) { return valueOf[id]; });
        Object definition = ldtkLayerDefinition(std::string(kLdtkCollisionLayer), "IntGrid", m_nextUid++, m_gridSize);
        definition.set("intGridValues", std::move(values));
        definition.set("displayOpacity", m_level.layers->empty() ? 1 : 0.3);
        JsonNode& list = *addLayer(definition).find("intGridCsv");
        list.spreadOver("\n      ");
        list.assignCells(cells, m_size.col);

        const auto isShaped = [](const auto& entry) {
            const Shape::Type type = entry.second.shape.type;
            return type == Shape::Type::Slope || type == Shape::Type::Mask || !entry.second.collisionShapes.empty();
        };
        if (!map.collisionShapes().empty() || std::ranges::any_of(map.tiles(), isShaped))
            m_warnings.push_back(concat("LDtk has no slopes, masks or polygons. They are in the level's field ",
                                        kLdtkLevelField, ", which only Tilestep reads."));
        return renumbered;
    }

    [[nodiscard]] Object entityDefinition(const std::string& type)
    {
        Array fields{ldtkFieldDefinition(std::string(kLdtkEntityField), "Multilines", m_nextUid++),
                     ldtkFieldDefinition(std::string(kLdtkSpriteField), "FilePath", m_nextUid++)};
        // LDtk gives a flag that is not set the value false, so only what all of a type have becomes a field.
        const std::vector<const Entity*>& all = m_entitiesByType[type];
        for (const Object::Member& property : all.front()->properties) {
            const auto kind = ldtkTypeOfProperty(property.first, property.second);
            const auto hasIt = [&](const Entity* other) {
                const Value* value = other->properties.find(property.first);
                return value && ldtkTypeOfProperty(property.first, *value) == kind;
            };
            if (kind && !property.first.starts_with("tilestep_") && std::ranges::all_of(all, hasIt))
                fields.emplace_back(ldtkFieldDefinition(property.first, *kind, m_nextUid++));
        }
        Object definition =
            ldtkEntityDefinition(type, m_nextUid++, ldtkBoxOf(all.front()->box).size(), std::move(fields));
        m_entityDefinitions.emplace_back(definition);
        return definition;
    }

    void addEntities()
    {
        JsonNode& list =
            *addLayer(ldtkLayerDefinition(takeLdtkName("Entities", m_layerNames), "Entities", m_nextUid++, m_gridSize))
                 .find("entityInstances");
        for (const Entity& entity : *m_level.entities)
            m_entitiesByType[ldtkTypeOfEntity(entity)].push_back(&entity);
        Level bare{.map = m_level.map, .entities = m_level.entities};
        bare.map.setGrid(Grid(1, 1));
        // A path in a field of its own follows the project when that is moved.
        changeImagePaths(bare, [](const QString&) { return QString("-"); });
        const Value json = ldtkJsonOfLevel(bare);
        const std::vector<Field> described = Members(Field(json)).elements("entities");
        std::map<std::string, Object> definitions;
        for (int index = 0; index < m_level.entities.size(); ++index) {
            const Entity& entity = m_level.entities[index];
            const auto [definition, isNew] = definitions.try_emplace(ldtkTypeOfEntity(entity));
            if (isNew)
                definition->second = entityDefinition(definition->first);
            Object fields = entity.properties;
            fields.set(kLdtkEntityField, ldtkFieldText(described[index].value()));
            if (entity.sprite && !entity.sprite->image.empty())
                fields.set(kLdtkSpriteField, imagePath(entity.sprite->image));
            list.append(ldtkEntityRecord(definition->second, ldtkIid(concat(m_name, "/entity/", entity.name)),
                                         entity.box, m_gridSize, fields));
        }
        list.spreadOver("\n      ");
    }

    std::string imagePath(const std::string& image)
    {
        return isAsepritePath(toQt(image)) ? m_files.refer(image) : m_files.referToPicture(image);
    }

    /// Null if LDtk has no such sheets.
    const Object* tilesetDefinition(const Tileset* tileset)
    {
        if (!tileset || tileset->image.empty() || tileset->tileWidth != tileset->tileHeight || m_step != Cell{1, 1}
            || (tileset->fitsCells && tileset->tileWidth != m_gridSize)) {
            m_lost.insert("tiles that are not square, are stretched, or are not cut from a sheet");
            return nullptr;
        }
        const auto [known, isNew] = m_sheets.try_emplace(tileset);
        if (!isNew)
            return &known->second;
        const QRect last =
            tileRect(*tileset, (tileset->tileCount - 1) / tileset->columns * tileset->columns + tileset->columns - 1);
        const QSize size = imageSize(toQt(tileset->image)).expandedTo({last.right() + 1, last.bottom() + 1});
        known->second = ldtkTilesetDefinition(takeLdtkName(tileset->name, m_sheetNames), m_nextUid++, *tileset,
                                              imagePath(tileset->image), {size.width(), size.height()});
        m_tilesetDefinitions.emplace_back(known->second);
        const auto isMoreThanPicture = [](const auto& entry) {
            return !entry.second.animation.empty() || entry.second.collision || !entry.second.image.empty();
        };
        if (!tileset->terrains.empty() || !tileset->transparent.empty()
            || std::ranges::any_of(tileset->tiles, isMoreThanPicture))
            m_lost.insert("what sheets say about their tiles (animations, terrains, the ids that they paint)");
        return &known->second;
    }

    /// A layer of LDtk's has one sheet, and draws a tile from its cell's top, not from its bottom.
    JsonNode& addTileLayer(const ArtLayer& art, const Tileset& tileset, const Object& sheet)
    {
        Object definition = ldtkLayerDefinition(takeLdtkName(art.name, m_layerNames), "Tiles", m_nextUid++, m_gridSize);
        const Vec2 offset = art.offset + tileset.offset + Pixel{0, m_gridSize - tileset.tileHeight}.corner();
        definition.set("pxOffsetX", std::round(offset.x));
        definition.set("pxOffsetY", std::round(offset.y));
        definition.set("displayOpacity", art.opacity);
        definition.set("tilesetDefUid", *sheet.find("uid"));
        JsonNode& layer = addLayer(definition);
        layer.set("__tilesetRelPath", *sheet.find("relPath"));
        layer.set("visible", art.visible);
        return *layer.find("gridTiles");
    }

    void addArt(bool front)
    {
        for (auto art = m_level.layers->rbegin(); art != m_level.layers->rend(); ++art) {
            if (art->front != front)
                continue;
            if (!art->decals->empty() || !art->tint.empty())
                m_lost.insert("tints, and pictures that keep to no cell");
            std::map<const Tileset*, JsonNode*> lists;
            for (const Cell cell : art->cells.range().clippedTo(m_level.map.range())) {
                ArtCell tile = ArtCell::unpack(art->cells.at(cell));
                const Tileset* tileset = m_level.tilesetOf(tile.number);
                const Object* sheet = tile.number == 0 ? nullptr : tilesetDefinition(tileset);
                if (!sheet)
                    continue;
                if ((tile.flips & ArtCell::kFlipDiagonal) != 0
                    || (tile.flips != 0 && tileset->tileWidth != m_gridSize)) {
                    m_lost.insert("the turns of tiles, and the flips of those that do not fit their cells");
                    tile.flips = 0;
                }
                if (!lists.contains(tileset))
                    lists[tileset] = &addTileLayer(*art, *tileset, *sheet);
                const QRect source = tileRect(*tileset, tile.number - tileset->firstNumber);
                lists[tileset]->append(ldtkTileRecord(*sheet, Pixel{source.x(), source.y()}.corner(), tile.flips, cell,
                                                      m_size.col, m_gridSize));
            }
            for (const auto& [tileset, list] : lists)
                list->spreadOver("\n      ");
        }
    }

    const Level& m_level;
    OutputFiles& m_files;
    std::string m_name;
    int m_gridSize;
    Cell m_step; ///< how many of LDtk's cells make one of ours
    Cell m_size; ///< in LDtk's cells
    int m_nextUid = 1;
    JsonNode m_layers{"[]"};
    Array m_layerDefinitions;
    Array m_entityDefinitions;
    Array m_tilesetDefinitions;
    std::map<const Tileset*, Object> m_sheets;
    std::map<std::string, std::vector<const Entity*>> m_entitiesByType;
    std::set<std::string> m_layerNames{std::string(kLdtkCollisionLayer)};
    std::set<std::string> m_sheetNames;
    std::set<std::string> m_lost;
    std::vector<std::string> m_warnings;
};

} // namespace

Result<Written> writeLdtkProject(const Level& level, OutputFiles& files)
{
    return guarded([&] { return LdtkProjectWriter(level, files).write(); });
}

} // namespace tilestep
