#include "any_format.h"

#include "art_scale.h"
#include "draft_level.h"
#include "hero.h"
#include "image_grid_reader.h"
#include "ldtk_reader.h"
#include "references.h"
#include "sniffing.h"
#include "source_list.h"
#include "table_reader.h"
#include "text_map_reader.h"
#include "tiled_reader.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json_text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

Result<OpenedLevel> openOwnJson(std::string bytes, const ReadOptions& options)
{
    auto loaded = levelFromJson(std::move(bytes), options);
    if (!loaded)
        return loaded.error();
    if (!options.choices.roles.empty() || options.choices.onlyNamed)
        return Error{.cause = "this level says what is solid, so there is no guess to change; use --solid-tiles"};
    OpenedLevel opened{*std::move(loaded)};
    for (Tileset& tileset : opened.level.tilesets.edit()) {
        if (options.tileSize && (tileset.tileWidth != options.tileSize || tileset.tileHeight != options.tileSize))
            tileset.fitsCells = true;
    }
    const auto settled = options.choices.hero.empty() ? Result<>() : settleHero(opened, {}, false, options);
    return settled ? Result(std::move(opened)) : settled.error();
}

Result<OpenedLevel> openBareGrid(Result<BareGrid> loaded, std::string format, const ReadOptions& options)
{
    if (!loaded)
        return loaded.error();
    if (!options.solidIds && !options.choices.onlyNamed && options.choices.roles.empty())
        loaded->warnings.push_back(loaded->guess);
    OpenedLevel opened{{std::move(loaded->level), loaded->warnings}, std::move(format), {}, {}, options.choices};
    if (options.solidIds)
        opened.level.map.setSolidIds(*options.solidIds);
    if (options.tileSize)
        resizeImportedCells(opened.level, *options.tileSize);
    auto outcome = chooseAmongIds(opened, options);
    outcome = outcome ? settleHero(opened, {}, false, options) : outcome;
    return outcome ? Result(std::move(opened)) : outcome.error();
}

Result<OpenedLevel> openDraft(Result<Draft> draft, const QString& path, const ReadOptions& options)
{
    if (!draft)
        return draft.error();
    const std::set<QString> named = draft->namedFiles;
    auto opened = levelFromDraft(*std::move(draft), path, options);
    if (opened)
        opened->namedFiles = named;
    if (opened && options.tileSize)
        resizeImportedCells(opened->level, *options.tileSize);
    return opened;
}

Result<OpenedLevel> openByFormat(std::string bytes, const QString& path, const ReadOptions& options)
{
    switch (sniffFormat(bytes, path)) {
    case FileFormat::Tiled: return openDraft(readTiledMap(std::move(bytes), path), path, options);
    case FileFormat::Ldtk: return openDraft(readLdtk(std::move(bytes), path, options.choices.level), path, options);
    case FileFormat::Table: return openBareGrid(readTable(bytes), "table of ids", options);
    case FileFormat::TextMap: return openBareGrid(readTextMap(bytes), "map drawn as text", options);
    case FileFormat::Image: return openBareGrid(readImageGrid(bytes), "image", options);
    case FileFormat::Tilestep: break;
    }
    return openOwnJson(std::move(bytes), options);
}

/// Other editors let objects share a name.
void numberNamesakes(Level& level)
{
    std::set<std::string> taken;
    std::vector<Entity*> namesakes;
    for (Entity& entity : level.entities.edit()) {
        if (!taken.insert(entity.name).second)
            namesakes.push_back(&entity);
    }
    std::map<std::string, int> numbers;
    for (Entity* entity : namesakes) {
        const std::string name = entity->name;
        int& number = numbers.try_emplace(name, 1).first->second;
        while (!taken.insert(entity->name).second)
            entity->name = concat(name, " ", ++number);
    }
}

} // namespace

Result<> opensAsLevel(const std::string& opening, const QString& path)
{
    const FileFormat format = sniffFormat(opening, path);
    if (format == FileFormat::Image)
        return opensAsImageGrid(opening);
    if (format != FileFormat::Table && format != FileFormat::TextMap)
        return opensAsJsonOrXml(opening);

    // What is wrong with the first lines is wrong with the whole.
    auto text = toUtf8(opening);
    if (text)
        text->resize(std::min(text->find_last_of("\r\n"), text->size()));
    const auto grid = !text ? text.error() : format == FileFormat::Table ? readTable(*text) : readTextMap(*text);
    return grid ? Result<>() : grid.error();
}

Result<OpenedLevel> readAnyFormat(std::string bytes, const QString& path, const ReadOptions& options)
{
    auto opened = openByFormat(std::move(bytes), path, options);
    if (!opened)
        return opened;
    const std::string& wanted = options.choices.level;
    if (opened->levels.empty())
        opened->levels = {QFileInfo(path).completeBaseName().toStdString()};
    if (const std::string& only = opened->levels.front();
        opened->levels.size() == 1 && !wanted.empty() && wanted != only)
        return Error{.cause = concat("no level is named ", inQuotes(wanted), "; there is only ", only)};
    if (!opened->format.empty() || !options.choices.hero.empty())
        numberNamesakes(opened->level);
    if (!opened->format.empty())
        opened->level.origin = Origin{.file = absolutePath(path).toStdString()};
    return opened;
}

} // namespace tilestep
