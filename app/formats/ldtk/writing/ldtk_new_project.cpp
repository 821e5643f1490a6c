#include "formats/import/imported_types.h"
#include "formats/json_node.h"
#include "formats/known_ids.h"
#include "formats/ldtk/ldtk_reader.h"
#include "formats/references.h"
#include "formats/sheet_image.h"
#include "ldtk_records.h"
#include "ldtk_world_edit.h"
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

/// One level of a project that is being written.
struct LdtkLevelDraft {
    const NewLdtkLevel& given;
    std::string seed; ///< of its iids
    Cell step;        ///< how many of LDtk's cells make one of ours
    Cell size;        ///< in LDtk's cells
    JsonNode list{"[]"};
    std::vector<JsonNode*> layers; ///< the parts of `list`, one for each definition
};

class LdtkProjectWriter {
public:
    LdtkProjectWriter(const std::vector<NewLdtkLevel>& levels, OutputFiles& files)
        : m_files(files), m_name(QFileInfo(files.path()).completeBaseName().toStdString())
    {
        for (const NewLdtkLevel& given : levels)
            m_gridSize = std::gcd(m_gridSize, std::gcd(given.level.map.tileWidth(), given.level.map.tileHeight()));
        for (const NewLdtkLevel& given : levels) {
            const TileMap& map = given.level.map;
            const Cell step{map.tileWidth() / m_gridSize, map.tileHeight() / m_gridSize};
            const Cell size{std::max(map.cols(), 1) * step.col, std::max(map.rows(), 1) * step.row};
            if (std::max(size.col, size.row) > limits::kCellsPerSide)
                throw ParseError(
                    {.cause = concat("LDtk's cells are square, and ", size.col, " by ", size.row,
                                     " of them are past the limit of ", limits::kCellsPerSide, " a side")});
            m_drafts.push_back({given, levels.size() == 1 ? m_name : concat(m_name, "/", given.name), step, size});
        }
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

        const Object field = ldtkFieldDefinition(std::string(kLdtkLevelField), "Multilines", m_nextUid++);
        Array levels;
        for (LdtkLevelDraft& draft : m_drafts) {
            Object level = levelRecord(draft, levels.empty() ? 0 : m_nextUid++);
            level.set("fieldInstances",
                      Array{ldtkFieldRecord(field, ldtkFieldText(collisionSettings(draft.given.level, ids)))});
            level.set("layerInstances", Array());
            levels.emplace_back(std::move(level));
        }

        Object project = ldtkProjectRecord(m_name, m_gridSize);
        project.set("nextUid", m_nextUid);
        project.set("defs", Object{{"layers", m_layerDefinitions},
                                   {"entities", m_entityDefinitions},
                                   {"tilesets", m_tilesetDefinitions},
                                   {"enums", Array()},
                                   {"externalEnums", Array()},
                                   {"levelFields", Array{field}}});
        project.set("levels", std::move(levels));
        JsonNode root(toJsonDocument(project));
        auto draft = m_drafts.begin();
        for (JsonNode* level : root.partsOf("levels")) {
            draft->list.spreadOver("\n    ");
            level->find("layerInstances")->parts() = std::move((draft++)->list.parts());
        }
        return {root.text(), {m_lost.begin(), m_lost.end()}, m_warnings};
    }

private:
    [[nodiscard]] LdtkBounds boundsInWorld(const LdtkLevelDraft& draft) const
    {
        const Vec2 at = draft.given.at;
        return {Box::between(at, at + Pixel{draft.size.col, draft.size.row}.corner() * m_gridSize), draft.given.depth};
    }

    Object levelRecord(LdtkLevelDraft& draft, int uid)
    {
        const LdtkBounds bounds = boundsInWorld(draft);
        Object level = ldtkLevelRecord(takeLdtkName(draft.given.name, m_levelNames), ldtkIid(draft.seed + "/level"),
                                       bounds.box.size(), draft.given.level.background);
        Array neighbours;
        for (const LdtkLevelDraft& other : m_drafts) {
            if (const std::string_view direction = ldtkDirection(bounds, boundsInWorld(other));
                &other != &draft && !direction.empty())
                neighbours.emplace_back(Object{{"levelIid", ldtkIid(other.seed + "/level")}, {"dir", direction}});
        }
        level.set("uid", uid);
        level.set("worldX", bounds.box.x);
        level.set("worldY", bounds.box.y);
        level.set("worldDepth", bounds.depth);
        level.set("__neighbours", std::move(neighbours));
        for (JsonNode* layer : draft.layers)
            layer->set("levelId", uid);
        return level;
    }

    /// Each goes under those before it, in every level. Returns its index.
    std::size_t addLayer(const Object& definition)
    {
        m_layerDefinitions.emplace_back(definition);
        for (LdtkLevelDraft& draft : m_drafts)
            draft.layers.push_back(&draft.list.append(
                ldtkLayerRecord(definition, ldtkIid(concat(draft.seed, "/layer", m_nextUid)), draft.size)));
        return m_layerDefinitions.size() - 1;
    }

    /// The level without its cells, art and entities.
    [[nodiscard]] Object collisionSettings(const Level& level, const Object& ids) const
    {
        // The entities have a say in the format's version, by which they are read back.
        Level bare{
            .map = level.map, .entities = level.entities, .boundaries = level.boundaries, .unknown = level.unknown};
        bare.map.setGrid(Grid(1, 1));
        Object json = ldtkJsonOfLevel(bare);
        json.erase("entities");
        json.erase("grid");
        if (!level.types->empty())
            json.set(kExportedTypesKey, exportedTypes(level, m_files));
        if (!ids.empty())
            json.set("ids", ids);
        return json;
    }

    [[nodiscard]] static Object valueDefinition(const TileMap& map, TileId id, int value, std::set<std::string>& names)
    {
        const Tile tile = map.tile(id) ? *map.tile(id) : Tile{};
        const bool isSolid = id == kOutside || map.solidIds().contains(id);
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
        std::map<TileId, const TileMap*> ids; // each with the first map that has it
        bool hasArt = false;
        bool hasShapes = false;
        const auto isShaped = [](const auto& entry) {
            const Shape::Type type = entry.second.shape.type;
            return type == Shape::Type::Slope || type == Shape::Type::Mask || !entry.second.collisionShapes.empty();
        };
        for (const LdtkLevelDraft& draft : m_drafts) {
            const TileMap& map = draft.given.level.map;
            for (const TileId id : knownIds(map))
                ids.emplace(id, &map);
            if (map.range().empty())
                ids.emplace(kOutside, &map);
            hasArt = hasArt || !draft.given.level.layers->empty();
            hasShapes = hasShapes || !map.collisionShapes().empty() || std::ranges::any_of(map.tiles(), isShaped);
        }
        ids.erase(0);

        Object renumbered;
        Array values;
        std::set<std::string> names;
        std::map<TileId, int> valueOf{{0, 0}};
        int spare = 0;
        for (const auto& [id, map] : ids) {
            while (id < 0 && ids.contains(++spare)) {
            }
            if (id < 0)
                renumbered.append(concat(spare), id);
            values.emplace_back(valueDefinition(*map, id, valueOf[id] = id < 0 ? spare : id, names));
        }
        Object definition = ldtkLayerDefinition(std::string(kLdtkCollisionLayer), "IntGrid", m_nextUid++, m_gridSize);
        definition.set("intGridValues", std::move(values));
        definition.set("displayOpacity", hasArt ? 0.3 : 1);
        const std::size_t layer = addLayer(definition);
        for (LdtkLevelDraft& draft : m_drafts) {
            std::vector<std::int32_t> cells;
            for (const Cell cell : CellRange{{}, draft.size - Cell{1, 1}})
                cells.push_back(
                    valueOf[draft.given.level.map.at({cell.col / draft.step.col, cell.row / draft.step.row})]);
            JsonNode& list = *draft.layers[layer]->find("intGridCsv");
            list.spreadOver("\n      ");
            list.assignCells(cells, draft.size.col);
        }

        if (hasShapes)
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
        const std::size_t layer =
            addLayer(ldtkLayerDefinition(takeLdtkName("Entities", m_layerNames), "Entities", m_nextUid++, m_gridSize));
        for (const LdtkLevelDraft& draft : m_drafts) {
            for (const Entity& entity : *draft.given.level.entities)
                m_entitiesByType[ldtkTypeOfEntity(entity)].push_back(&entity);
        }
        std::map<std::string, Object> definitions;
        for (LdtkLevelDraft& draft : m_drafts)
            addEntitiesOf(draft.given.level, draft.seed, *draft.layers[layer]->find("entityInstances"), definitions);
    }

    void addEntitiesOf(const Level& level, const std::string& seed, JsonNode& list,
                       std::map<std::string, Object>& definitions)
    {
        Level bare{.map = level.map, .entities = level.entities};
        bare.map.setGrid(Grid(1, 1));
        // A path in a field of its own follows the project when that is moved.
        changeImagePaths(bare, [](const QString&) { return QString("-"); });
        const Value json = ldtkJsonOfLevel(bare);
        const std::vector<Field> described = Members(Field(json)).elements("entities");
        for (int index = 0; index < level.entities.size(); ++index) {
            const Entity& entity = level.entities[index];
            const auto [definition, isNew] = definitions.try_emplace(ldtkTypeOfEntity(entity));
            if (isNew)
                definition->second = entityDefinition(definition->first);
            Object fields = entity.properties;
            fields.set(kLdtkEntityField, ldtkFieldText(described[index].value()));
            if (entity.sprite && !entity.sprite->image.empty())
                fields.set(kLdtkSpriteField, imagePath(entity.sprite->image));
            list.append(ldtkEntityRecord(definition->second, ldtkIid(concat(seed, "/entity/", entity.name)), entity.box,
                                         m_gridSize, fields));
        }
        list.spreadOver("\n      ");
    }

    std::string imagePath(const std::string& image)
    {
        return isAsepritePath(toQt(image)) ? m_files.refer(image) : m_files.referToPicture(image);
    }

    /// Null if LDtk has no such sheets.
    const Object* tilesetDefinition(const Tileset* tileset, Cell step)
    {
        if (!tileset || tileset->image.empty() || tileset->tileWidth != tileset->tileHeight || step != Cell{1, 1}
            || (tileset->fitsCells && tileset->tileWidth != m_gridSize)) {
            m_lost.insert("tiles that are not square, are stretched, or are not cut from a sheet");
            return nullptr;
        }
        const auto [known, isNew] = m_sheets.try_emplace(
            {tileset->name, tileset->image, {tileset->tileWidth, tileset->margin, tileset->spacing}});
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

    /// A layer of LDtk's has one sheet, and draws a tile from its cell's top, not from its bottom. Returns the index of
    /// one that is not above `first`, which another level may have added.
    std::size_t tileLayerFor(const ArtLayer& art, const Tileset& tileset, const Object& sheet, std::size_t first)
    {
        const Vec2 offset = art.offset + tileset.offset + Pixel{0, m_gridSize - tileset.tileHeight}.corner();
        const Object looks{{"pxOffsetX", std::round(offset.x)},
                           {"pxOffsetY", std::round(offset.y)},
                           {"displayOpacity", art.opacity},
                           {"tilesetDefUid", *sheet.find("uid")}};
        std::set<std::size_t>& known = m_tileLayers[art.name + toJsonLine(looks)];
        if (const auto found = known.lower_bound(first); found != known.end())
            return *found;
        Object definition = ldtkLayerDefinition(takeLdtkName(art.name, m_layerNames), "Tiles", m_nextUid++, m_gridSize);
        for (const auto& [key, value] : looks)
            definition.set(key, value);
        const std::size_t layer = *known.insert(addLayer(definition)).first;
        for (LdtkLevelDraft& draft : m_drafts)
            draft.layers[layer]->set("__tilesetRelPath", *sheet.find("relPath"));
        return layer;
    }

    /// Returns the index below the layers that it has painted on.
    std::size_t addArtLayer(LdtkLevelDraft& draft, const ArtLayer& art, std::size_t first)
    {
        if (!art.decals->empty() || !art.tint.empty())
            m_lost.insert("tints, and pictures that keep to no cell");
        const Level& level = draft.given.level;
        std::size_t next = first;
        std::map<const Tileset*, const Object*> sheets;
        std::map<const Tileset*, JsonNode*> lists;
        for (const Cell cell : art.cells.range().clippedTo(level.map.range())) {
            ArtCell tile = ArtCell::unpack(art.cells.at(cell));
            const Tileset* tileset = level.tilesetOf(tile.number);
            if (tile.number != 0 && !sheets.contains(tileset))
                sheets[tileset] = tilesetDefinition(tileset, draft.step);
            const Object* sheet = tile.number == 0 ? nullptr : sheets[tileset];
            if (!sheet)
                continue;
            if ((tile.flips & ArtCell::kFlipDiagonal) != 0 || (tile.flips != 0 && tileset->tileWidth != m_gridSize)) {
                m_lost.insert("the turns of tiles, and the flips of those that do not fit their cells");
                tile.flips = 0;
            }
            if (!lists.contains(tileset)) {
                const std::size_t layer = tileLayerFor(art, *tileset, *sheet, first);
                next = std::max(next, layer + 1);
                draft.layers[layer]->set("visible", art.visible);
                lists[tileset] = draft.layers[layer]->find("gridTiles");
            }
            const QRect source = tileRect(*tileset, tile.number - tileset->firstNumber);
            lists[tileset]->append(ldtkTileRecord(*sheet, Pixel{source.x(), source.y()}.corner(), tile.flips, cell,
                                                  draft.size.col, m_gridSize));
        }
        for (const auto& [tileset, list] : lists)
            list->spreadOver("\n      ");
        return next;
    }

    void addArt(bool front)
    {
        const std::size_t first = m_layerDefinitions.size();
        for (LdtkLevelDraft& draft : m_drafts) {
            const std::vector<ArtLayer>& layers = *draft.given.level.layers;
            std::size_t next = first;
            for (auto art = layers.rbegin(); art != layers.rend(); ++art)
                next = art->front == front ? addArtLayer(draft, *art, next) : next;
        }
    }

    OutputFiles& m_files;
    std::string m_name;
    int m_gridSize = 0;
    int m_nextUid = 1;
    std::deque<LdtkLevelDraft> m_drafts;
    Array m_layerDefinitions;
    Array m_entityDefinitions;
    Array m_tilesetDefinitions;
    std::map<std::tuple<std::string, std::string, std::array<int, 3>>, Object> m_sheets; ///< by name, image and cut
    std::map<std::string, std::set<std::size_t>> m_tileLayers;                           ///< by name and looks
    std::map<std::string, std::vector<const Entity*>> m_entitiesByType;
    std::set<std::string> m_layerNames{std::string(kLdtkCollisionLayer)};
    std::set<std::string> m_sheetNames;
    std::set<std::string> m_levelNames;
    std::set<std::string> m_lost;
    std::vector<std::string> m_warnings;
};

} // namespace

Result<Written> writeLdtkLevels(const std::vector<NewLdtkLevel>& levels, OutputFiles& files)
{
    return guarded([&] { return LdtkProjectWriter(levels, files).write(); });
}

Result<Written> writeLdtkProject(const Level& level, OutputFiles& files)
{
    return writeLdtkLevels({{QFileInfo(files.path()).completeBaseName().toStdString(), level}}, files);
}

} // namespace tilestep
