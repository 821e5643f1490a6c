#include "formats/format.h"
#include "formats/import/hero.h"
#include "formats/references.h"
#include "formats/strings.h"

namespace tilestep {
namespace {

Result<OpenedLevel> readNative(std::string bytes, const QString& path, const ReadOptions& options)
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
    std::map<QString, QString> found;
    changeImagePaths(opened.level, [&](const QString& image) {
        const auto [known, isNew] = found.try_emplace(image);
        return isNew ? known->second = referencedPath(path, image.toStdString()) : known->second;
    });
    if (auto& origin = opened.level.origin)
        origin->file = referencedPath(path, origin->file).toStdString();

    const auto settled = options.choices.hero.empty() ? Result<>() : settleHero(opened, {}, options);
    return settled ? Result(std::move(opened)) : settled.error();
}

Written writeNative(Level level, OutputFiles& files)
{
    // With no choices to keep, a converted level is the same wherever it came from.
    if (level.origin && level.origin->choices.empty())
        level.origin.reset();
    if (level.origin)
        level.origin->file = files.refer(level.origin->file);
    changeImagePaths(level, [&](const QString& image) { return toQt(files.refer(image.toStdString())); });
    return {levelToJson(level)};
}

} // namespace

Format nativeFormat()
{
    const auto recognise = [](const FileSample& file) {
        return file.hasJsonKey({"grid"}) ? Likeness::Certain : file.jsonKeys ? Likeness::Likely : Likeness::None;
    };
    return {.id = "json",
            .name = Format::tr("Full level"),
            .extensions = {"json"},
            .recognise = recognise,
            .read = readNative,
            .write = writeNative};
}

Format plainFormat()
{
    return {.id = "plain",
            .name = Format::tr("Plain texastoast map: grid, tile_size, solid_tiles"),
            .extensions = {"json"},
            .write =
                [](const Level& level, OutputFiles&) {
                    return Written{levelToPlainJson(level), lostInPlainJson(level)};
                },
            .noun = "A plain map",
            .flagHelp = "Write a texastoast map: only grid, tile_size and solid_tiles."};
}

} // namespace tilestep
