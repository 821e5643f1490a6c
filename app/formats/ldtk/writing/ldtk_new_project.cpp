#include "formats/import/imported_types.h"
#include "formats/known_ids.h"
#include "formats/ldtk/ldtk_reader.h"
#include "formats/references.h"
#include "formats/tiling/rule_painting.h"
#include "ldtk_draft.h"
#include "ldtk_world_edit.h"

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

class LdtkProjectWriter {
public:
    LdtkProjectWriter(const std::vector<NewLdtkLevel>& levels, OutputFiles& files)
        : m_draft{files, QFileInfo(files.path()).completeBaseName().toStdString()}
    {
        for (const NewLdtkLevel& given : levels)
            m_draft.gridSize =
                std::gcd(m_draft.gridSize, std::gcd(given.level.map.tileWidth(), given.level.map.tileHeight()));
        for (const NewLdtkLevel& given : levels) {
            const TileMap& map = given.level.map;
            const Cell step{map.tileWidth() / m_draft.gridSize, map.tileHeight() / m_draft.gridSize};
            const Cell size{std::max(map.cols(), 1) * step.col, std::max(map.rows(), 1) * step.row};
            if (std::max(size.col, size.row) > limits::kCellsPerSide)
                throw ParseError(
                    {.cause = concat("LDtk's cells are square, and ", size.col, " by ", size.row,
                                     " of them are past the limit of ", limits::kCellsPerSide, " a side")});
            m_draft.levels.push_back(
                {given, levels.size() == 1 ? m_draft.name : concat(m_draft.name, "/", given.name), step, size});
        }
    }

    Written write()
    {
        reserveRuleSeeds();
        m_art.add(true);
        addEntities();
        const std::size_t collision = m_draft.layerDefinitions.size();
        const Object ids = addCollision();
        m_art.add(false);
        groupValues(m_draft.layerDefinitions[collision]);
        if (m_draft.layerDefinitions.size() > limits::kLayers)
            throw ParseError(
                {.cause = concat("LDtk needs a layer for each sheet of each art layer, and ",
                                 m_draft.layerDefinitions.size(), " are past the limit of ", limits::kLayers)});

        const Object field = ldtkFieldDefinition(std::string(kLdtkLevelField), "Multilines", m_draft.nextUid++);
        Array levels;
        for (LdtkLevelDraft& draft : m_draft.levels) {
            Object level = levelRecord(draft, levels.empty() ? 0 : m_draft.nextUid++);
            level.set("fieldInstances",
                      Array{ldtkFieldRecord(field, ldtkFieldText(collisionSettings(draft.given.level, ids)))});
            level.set("layerInstances", Array());
            levels.emplace_back(std::move(level));
        }

        Object project = ldtkProjectRecord(m_draft.name, m_draft.gridSize);
        project.set("nextUid", m_draft.nextUid);
        project.set("defs", Object{{"layers", m_draft.layerDefinitions},
                                   {"entities", m_entityDefinitions},
                                   {"tilesets", m_draft.tilesetDefinitions},
                                   {"enums", Array()},
                                   {"externalEnums", Array()},
                                   {"levelFields", Array{field}}});
        project.set("levels", std::move(levels));
        JsonNode root(toJsonDocument(project));
        auto draft = m_draft.levels.begin();
        for (JsonNode* level : root.partsOf("levels")) {
            draft->list.spreadOver("\n    ");
            level->find("layerInstances")->parts() = std::move((draft++)->list.parts());
        }
        return {root.text(), {m_draft.lost.begin(), m_draft.lost.end()}, m_warnings};
    }

private:
    /// Rules need the collision layer's uid before that layer's turn comes.
    void reserveRuleSeeds()
    {
        constexpr int kLargestSeed = 1'000'000;
        bool hasRules = false;
        for (const LdtkLevelDraft& draft : m_draft.levels) {
            Level level = draft.given.level;
            changeTileRules(level, [&](const TileRule& rule) {
                hasRules = true;
                if (rule.seed > 0 && rule.seed <= kLargestSeed)
                    m_draft.freeRuleSeeds.insert(rule.seed);
            });
        }
        if (!m_draft.freeRuleSeeds.empty())
            m_draft.nextUid = *m_draft.freeRuleSeeds.rbegin() + 1;
        if (hasRules)
            m_draft.collisionUid = m_draft.nextUid++;
    }

    void groupValues(Value& definition) const
    {
        Object changed = *definition.as<Object>();
        Array values = *changed.find("intGridValues")->as<Array>();
        Array groups;
        for (const std::set<TileId>& ids : m_draft.valueGroups) {
            const std::size_t uid = groups.size() + 1;
            groups.emplace_back(Object{{"uid", uid}, {"identifier", Value()}, {"color", Value()}});
            for (Value& value : values) {
                Object grouped = *value.as<Object>();
                if (ids.contains(Field(*grouped.find("value")).integer()))
                    grouped.set("groupUid", uid);
                value = std::move(grouped);
            }
        }
        changed.set("intGridValues", std::move(values));
        changed.set("intGridValuesGroups", std::move(groups));
        definition = std::move(changed);
    }

    [[nodiscard]] LdtkBounds boundsInWorld(const LdtkLevelDraft& draft) const
    {
        const Vec2 at = draft.given.at;
        return {Box::between(at, at + Pixel{draft.size.col, draft.size.row}.corner() * m_draft.gridSize),
                draft.given.depth};
    }

    Object levelRecord(LdtkLevelDraft& draft, int uid)
    {
        const LdtkBounds bounds = boundsInWorld(draft);
        Object level = ldtkLevelRecord(takeLdtkName(draft.given.name, m_levelNames), ldtkIid(draft.seed + "/level"),
                                       bounds.box.size(), draft.given.level.background);
        Array neighbours;
        for (const LdtkLevelDraft& other : m_draft.levels) {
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
            json.set(kExportedTypesKey, exportedTypes(level, m_draft.files));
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
        for (const LdtkLevelDraft& draft : m_draft.levels) {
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
        Object definition =
            ldtkLayerDefinition(std::string(kLdtkCollisionLayer), "IntGrid",
                                m_draft.collisionUid > 0 ? m_draft.collisionUid : m_draft.nextUid++, m_draft.gridSize);
        definition.set("intGridValues", std::move(values));
        definition.set("displayOpacity", hasArt ? 0.3 : 1);
        const std::size_t layer = m_draft.addLayer(definition);
        for (LdtkLevelDraft& draft : m_draft.levels) {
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
        Array fields{ldtkFieldDefinition(std::string(kLdtkEntityField), "Multilines", m_draft.nextUid++),
                     ldtkFieldDefinition(std::string(kLdtkSpriteField), "FilePath", m_draft.nextUid++)};
        // LDtk gives a flag that is not set the value false, so only what all of a type have becomes a field.
        const std::vector<const Entity*>& all = m_entitiesByType[type];
        for (const Object::Member& property : all.front()->properties) {
            const auto kind = ldtkTypeOfProperty(property.first, property.second);
            const auto hasIt = [&](const Entity* other) {
                const Value* value = other->properties.find(property.first);
                return value && ldtkTypeOfProperty(property.first, *value) == kind;
            };
            if (kind && !property.first.starts_with("tilestep_") && std::ranges::all_of(all, hasIt))
                fields.emplace_back(ldtkFieldDefinition(property.first, *kind, m_draft.nextUid++));
        }
        Object definition =
            ldtkEntityDefinition(type, m_draft.nextUid++, ldtkBoxOf(all.front()->box).size(), std::move(fields));
        m_entityDefinitions.emplace_back(definition);
        return definition;
    }

    void addEntities()
    {
        const std::size_t layer = m_draft.addLayer(ldtkLayerDefinition(
            takeLdtkName("Entities", m_draft.layerNames), "Entities", m_draft.nextUid++, m_draft.gridSize));
        for (const LdtkLevelDraft& draft : m_draft.levels) {
            for (const Entity& entity : *draft.given.level.entities)
                m_entitiesByType[ldtkTypeOfEntity(entity)].push_back(&entity);
        }
        std::map<std::string, Object> definitions;
        for (LdtkLevelDraft& draft : m_draft.levels)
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
                fields.set(kLdtkSpriteField, m_draft.imagePath(entity.sprite->image));
            list.append(ldtkEntityRecord(definition->second, ldtkIid(concat(seed, "/entity/", entity.name)), entity.box,
                                         m_draft.gridSize, fields));
        }
        list.spreadOver("\n      ");
    }

    LdtkDraft m_draft;
    LdtkNewArt m_art{m_draft};
    Array m_entityDefinitions;
    std::map<std::string, std::vector<const Entity*>> m_entitiesByType;
    std::set<std::string> m_levelNames;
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
