#include "art_scale.h"
#include "formats/tiled/tiled_reader.h"
#include "guess/tile_art.h"
#include "hero.h"
#include "imported_map.h"
#include "imported_objects.h"
#include "imported_rules.h"
#include "imported_types.h"
#include "played_guess.h"
#include "source_id.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

std::optional<bool> takeFlag(Object& properties, std::string_view key)
{
    const Value* value = properties.find(key);
    const auto flag = value ? std::optional(*value == Value(true)) : std::nullopt;
    properties.erase(key);
    return flag;
}

void warnOfUnknownTiles(ImportedMap& imported, const ArtLayer& layer)
{
    for (const std::int32_t packed : layer.cells.distinctValues()) {
        if (const int number = ArtCell::unpack(packed).number; number != 0 && !imported.tilesetOf(number))
            return imported.warn(
                concat("The layer ", inQuotes(layer.name), " has tiles that are in no tileset, such as ", number, "."));
    }
}

/// Sums of a file's numbers may pass the limit that each of them keeps to, and the level could not be read again.
void checkPlace(const Box& box, const std::string& what)
{
    if (const auto checked = checkBox(box); !checked)
        throw ParseError({.place = what, .cause = checked.error().cause});
}

void takeArt(ImportedMap& imported, Level& level)
{
    std::vector<ArtLayer>& layers = level.layers.edit();
    // From the top, since only the layers above all others can go in front of the entities without changing places.
    bool isTopmost = true;
    for (auto layer = imported.layers.rbegin(); layer != imported.layers.rend(); ++layer) {
        ArtLayer& art = layer->art;
        if (layer->kind != ImportedLayer::Kind::Tiles && art.decals->empty()) {
            if (!layer->properties.empty())
                imported.warn(concat("The properties of the layer ", inQuotes(art.name), " were left out."));
            continue;
        }
        if (layer->kind != ImportedLayer::Kind::Tiles)
            art.cells = Grid(imported.size.col, imported.size.row);
        isTopmost =
            isTopmost && hasWord(art.name, {"above", "foreground", "fg", "front", "overhead", "roof", "overlay"});
        art.front = takeFlag(layer->properties, "tilestep_front").value_or(isTopmost);
        art.collides = takeFlag(layer->properties, "tilestep_collides").value_or(art.collides);
        // Rules follow the collision, so tiles that were chosen to make it can have none.
        if (art.collides) {
            art.rules.reset();
            art.isOverflow = false;
        }
        if (!layer->properties.empty())
            art.unknown.set("properties", layer->properties);
        markSource(art.unknown, layer->sourceId);
        warnOfUnknownTiles(imported, art);
        checkPlace(Box{0, 0, 1, 1}.at(art.offset), "the layer " + inQuotes(art.name));
        for (const Decal& decal : *art.decals)
            checkPlace(decal.box, "a picture on the layer " + inQuotes(art.name));
        layers.push_back(std::move(art));
    }
    if (layers.size() > limits::kLayers)
        throw ParseError(
            {.cause = concat(layers.size(), " layers with pictures are past the limit of ", limits::kLayers)});
    std::ranges::reverse(layers);
    std::ranges::stable_sort(layers, {}, &ArtLayer::front);
    level.tilesets = imported.tilesets;
    level.background = imported.background;
    if (!imported.properties.empty())
        level.unknown.edit().set("properties", imported.properties);
}

/// Tiles that collide come to name their ids, so that painting with them goes on writing collision.
void linkArtToCollision(ImportedMap& imported, const LaidCollision& laid)
{
    for (const std::size_t index : laid.paintedLayers)
        imported.layers[index].art.collides = true;
    for (Tileset& tileset : imported.tilesets) {
        for (auto entry = laid.tileIds.lower_bound(tileset.firstNumber);
             entry != laid.tileIds.end() && tileset.holds(entry->first); ++entry)
            tileset.tiles[entry->first - tileset.firstNumber].collision = entry->second;
    }
}

HeroPlan takeObjects(ImportedMap& imported, const Guess& guess, const LaidCollision* laid, OpenedLevel& opened)
{
    const ImportedObject* start = opened.choices.hero == "none" ? nullptr : guess.start.object;
    HeroPlan plan{.start = importObjects(imported, laid, start, opened.level.entities.edit()),
                  .isTrueBody = start && start->isPlayer && !start->box.empty(),
                  .isInCell = guess.start.box && !guess.start.object,
                  .isSideView = guess.view.isSideView,
                  .viewReason = guess.view.reason};
    if (plan.isInCell)
        plan.start = Entity{.name = "hero", .box = *guess.start.box};
    return plan;
}

HeroPlan takeGuessedCollision(ImportedMap& imported, const QString& path, const ReadOptions& options,
                              OpenedLevel& opened)
{
    PlayedGuess played = guessByPlaying(imported, path, options);
    opened.level.map = played.laid.map;
    orThrow(played.laid.sources.finish(opened));
    linkArtToCollision(imported, played.laid);
    linkRulesToCollision(imported, played.guess, opened);
    const auto collides = [&](const CollisionSource& source) {
        const bool isOfTiles = source.key.starts_with("tiles:") || source.key.starts_with("shapes:");
        const TileMap& map = opened.level.map;
        return source.role != Role::None && source.role != Role::ByTile
               && (!isOfTiles || !played.laid.paintedLayers.empty() || map.hasCollisionShapes()
                   || map.grid().filledCount() > 0);
    };
    if (!options.solidIds && std::ranges::none_of(opened.sources, collides))
        imported.warn("Nothing says what is solid, so nothing is. Choose in the import dialog, or with --collision.");
    opened.doubt = played.doubt;
    if (opened.doubt)
        opened.warnings.push_back(opened.doubt->message);
    return takeObjects(imported, played.guess, &played.laid, opened);
}

/// What was added to an export of ours is art and plain entities: its collision layer has the last word.
HeroPlan takeGivenCollision(ImportedMap& imported, const QString& path, const ReadOptions& options, bool isOwn,
                            OpenedLevel& opened)
{
    if (!options.choices.roles.empty() && !options.forgivesChoices)
        throw ParseError(
            {.place = "--collision",
             .cause = isOwn ? "this map says exactly what is solid" : "it cannot be used with --solid-tiles here"});
    if (isOwn)
        return takeObjects(imported, {}, nullptr, opened);
    opened.level.map = mapOfTileNumbers(imported, *options.solidIds);
    TileArt art(imported);
    return takeObjects(imported, firstGuess(imported, art, path, false), nullptr, opened);
}

} // namespace

OpenedLevel levelFromImport(ImportedMap imported, const QString& path, const ReadOptions& options)
{
    const std::optional<Level> own = imported.exact ? imported.exact : takeOwnExport(imported, path, *options.rules);
    OpenedLevel opened{{.level = own.value_or(Level{})},
                       imported.format,
                       imported.levels,
                       {},
                       options.choices,
                       {},
                       imported.filledCells};
    opened.choices.level = imported.level;
    Level& level = opened.level;
    // The classes of an export are only what it made of its entities.
    if (own) {
        imported.types.clear();
        imported.classesAreTypes = false;
        takeExportedTypes(level, path, *options.rules);
    }

    const bool hasValues = std::ranges::count(imported.layers, ImportedLayer::Kind::Values, &ImportedLayer::kind) > 0;
    const HeroPlan hero = own || (options.solidIds && !hasValues)
                              ? takeGivenCollision(imported, path, options, own.has_value(), opened)
                              : takeGuessedCollision(imported, path, options, opened);
    if (options.solidIds)
        level.map.setSolidIds(*options.solidIds);

    takeArt(imported, level);
    opened.warnings.insert(opened.warnings.begin(), imported.warnings.begin(), imported.warnings.end());
    ReadOptions heroOptions = options;
    heroOptions.offersHero = options.offersHero && !own;
    orThrow(settleHero(opened, hero, heroOptions));
    if (level.entities->size() > limits::kEntities)
        throw ParseError(
            {.cause = concat(level.entities->size(), " entities are past the limit of ", limits::kEntities)});
    for (const Entity& entity : *level.entities)
        checkPlace(entity.box, "the object " + inQuotes(entity.name));
    if (!own)
        takeImportedTypes(imported, level);
    opened.namedFiles = std::move(imported.namedFiles);
    if (options.tileSize)
        resizeImportedCells(level, *options.tileSize);
    return opened;
}

} // namespace tilestep
