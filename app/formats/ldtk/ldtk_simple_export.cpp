#include "formats/cells/layer_grid.h"
#include "formats/grids/bare_grid.h"
#include "formats/references.h"
#include "ldtk_reader.h"

#include <tilestep/geometry/text.h>

#include <QDir>
#include <QFileInfo>

namespace tilestep {
namespace {

struct LdtkTable {
    std::string name;
    Grid values;
    int gridSize = 0;
};

/// The export does not say it. Of the sizes that give this many cells, the roundest is the likeliest.
int gridSizeOfLdtkTable(const Grid& values, Vec2 pixels)
{
    int best = 0;
    for (int size = 1; size <= limits::kPixelsPerSide; ++size) {
        if (ceilToInt(pixels.x / size) != values.cols() || ceilToInt(pixels.y / size) != values.rows())
            continue;
        if (pixels == Pixel{size * values.cols(), size * values.rows()}.corner())
            return size;
        best = (size & -size) > (best & -best) ? size : best;
    }
    if (best == 0)
        throw ParseError({.cause = concat(values.cols(), " by ", values.rows(), " cells do not fit a level of ",
                                          pixels.x, " by ", pixels.y, " pixels")});
    return best;
}

class LdtkSimpleReader {
public:
    LdtkSimpleReader(const Field& data, QString path, LdtkDefinitions& definitions, ImportedMap& imported)
        : m_data(data), m_path(std::move(path)), m_definitions(definitions),
          m_imported(imported), m_pixels{Members(data).require("width").number(1),
                                         Members(data).require("height").number(1)}
    {
    }

    void read()
    {
        Members members(m_data);
        m_imported.level = members.require("identifier").text();
        m_imported.levels = {m_imported.level};
        members.read("bgColor", m_imported.background);
        members.read("customFields", m_imported.properties);

        const std::vector<LdtkTable> tables = readTables();
        std::vector<int> sizes;
        std::ranges::transform(tables, std::back_inserter(sizes), &LdtkTable::gridSize);
        const int cell = sizes.empty() ? 16 : commonCellLength(sizes);
        measureImportedMap(m_imported, m_data, m_pixels, {cell, cell});
        readPictures(members.elements("layers", limits::kLayers - 1));
        for (const LdtkTable& table : tables) {
            addValueLayer(m_imported,
                          {.art = {.name = table.name, .offset = offsetOf(table.name)},
                           .values = ldtkValuesOf(m_definitions.definition("layers", table.name))},
                          table.values, {table.gridSize, table.gridSize});
        }
        if (const auto kinds = members.find("entities")) {
            for (const auto& [type, list] : kinds->object()) {
                for (const Field& entity : kinds->child(list, type).elements(limits::kEntities))
                    readEntity(type, entity);
            }
        }
    }

private:
    [[nodiscard]] Vec2 offsetOf(std::string_view layer) const
    {
        Vec2 offset;
        m_definitions.definition("layers", layer).read("pxOffsetX", offset.x);
        m_definitions.definition("layers", layer).read("pxOffsetY", offset.y);
        return offset;
    }

    /// Nothing lists the IntGrid layers: each is a CSV file in the folder.
    std::vector<LdtkTable> readTables()
    {
        const QFileInfoList files = QFileInfo(m_path).dir().entryInfoList({"*.csv"}, QDir::Files);
        if (files.size() > limits::kLayers)
            m_data.refuse(concat(files.size(), " CSV files beside it are past the limit of ", limits::kLayers));
        std::vector<LdtkTable> tables;
        for (const QFileInfo& entry : files) {
            const QString file = m_imported.follow(m_path, entry.fileName().toStdString());
            LdtkTable& table = tables.emplace_back(LdtkTable{entry.completeBaseName().toStdString()});
            m_definitions.definition("layers", table.name).read("gridSize", table.gridSize, 1, limits::kPixelsPerSide);
            withinFile(m_data, file, [&] {
                table.values = orThrow(readTable(orThrow(readBytes(file)))).level.map.grid();
                if (table.gridSize == 0)
                    table.gridSize = gridSizeOfLdtkTable(table.values, m_pixels);
            });
        }
        return tables;
    }

    void readPictures(const std::vector<Field>& layers)
    {
        const auto addIfThere = [&](const char* name, std::string_view file) {
            if (QFileInfo::exists(referencedPath(m_path, file)))
                addPicture(name, file);
        };
        addIfThere("Background image", "_bg.png");
        for (const Field& file : layers)
            addPicture(QFileInfo(toQt(file.text())).completeBaseName().toStdString(), file.text());
        if (layers.empty())
            addIfThere("Composite", "_composite.png");
    }

    void addPicture(std::string name, std::string_view file)
    {
        ImportedLayer layer{.kind = ImportedLayer::Kind::Pictures, .art = {.name = std::move(name)}};
        layer.art.decals.edit().push_back(
            {.box = Box::between({}, m_pixels), .image = m_imported.follow(m_path, file).toStdString()});
        m_imported.layers.push_back(std::move(layer));
    }

    void readEntity(const std::string& type, const Field& entity)
    {
        Members members(entity);
        std::string name = "Entities";
        members.read("layer", name);
        Members definition = m_definitions.definition("entities", type);
        Vec2 pivot;
        definition.read("pivotX", pivot.x);
        definition.read("pivotY", pivot.y);
        const Vec2 size{members.require("width").number(0), members.require("height").number(0)};
        const Box box{members.require("x").number() - size.x * pivot.x,
                      members.require("y").number() - size.y * pivot.y, size.x, size.y};
        ImportedObject object{.type = type, .box = box.moved(offsetOf(name))};
        if (!box.empty())
            object.outlines = {outlineOf(object.box)};
        members.read("customFields", object.properties);
        if (const auto iid = members.find("iid"))
            object.properties = merged(object.properties, {{"iid", iid->value()}});

        const auto [layer, isNew] = m_entityLayers.try_emplace(name, m_imported.layers.size());
        if (isNew)
            m_imported.layers.push_back({.kind = ImportedLayer::Kind::Objects, .art = {.name = name}});
        m_imported.layers[layer->second].objects.push_back(std::move(object));
    }

    Field m_data;
    QString m_path;
    LdtkDefinitions& m_definitions;
    ImportedMap& m_imported;
    Vec2 m_pixels;
    std::map<std::string, std::size_t> m_entityLayers; ///< indices of the imported map's layers, by name
};

} // namespace

ImportedMap readLdtkSimpleExport(const Field& data, const QString& path)
{
    ImportedMap imported{.format = "LDtk simple export"};
    // LDtk exports the level Cave of "game.ldtk" as "game/simplified/Cave/data.json".
    const QString file = QDir::cleanPath(absolutePath(path) + "/../../..") + ".ldtk";
    Value project = Object{};
    if (QFileInfo::exists(file))
        withinFile(data, imported.follow(path, file.toStdString()),
                   [&] { project = parseLdtk(orThrow(readBytes(file, opensAsJsonOrXml))); });
    else
        imported.warn("The export is not beside its project, so values have no names, and each entity's position was "
                      "taken for its top-left corner.");
    LdtkDefinitions definitions(Members(Field(project, "project")).find("defs"), file, imported);
    LdtkSimpleReader(data, path, definitions, imported).read();
    return imported;
}

} // namespace tilestep
