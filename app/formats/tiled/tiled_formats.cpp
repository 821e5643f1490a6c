#include "formats/format.h"
#include "formats/import/imported_map.h"
#include "tiled_reader.h"
#include "tiled_writer.h"
#include "write_back/write_back.h"

namespace tilestep {
namespace {

/// Tiled's two formats differ only in their syntax, which `textOf` writes.
Format tiledFormat(Format format, TiledSyntax syntax, const std::function<std::string(TiledExport&)>& textOf)
{
    format.read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return guarded([&] {
            TiledReading reading(path);
            reading.imported.memo = options.memo;
            readTiledMap(parseTiled(std::move(bytes), path, reading.imported), reading);
            const Cell tile = reading.imported.tileSize;
            OpenedLevel opened = levelFromImport(std::move(reading.imported), path, options);
            opened.corner = {1.0 * reading.origin.col * tile.col, 1.0 * reading.origin.row * tile.row};
            return opened;
        });
    };
    format.write = [textOf](const Level& level, OutputFiles& files) -> Result<Written> {
        auto map = toTiledExport(level, files);
        if (!map)
            return map.error();
        return Written{textOf(*map), {map->lost.begin(), map->lost.end()}};
    };
    format.writeBack = [syntax](const Level& level, const SourceFile& source, OutputFiles& files) {
        return writeBackTiledMap(level, source, files, syntax);
    };
    format.rewrite = [syntax](std::string bytes, const QString& path, OutputFiles& files) {
        return rewriteTiledMap(std::move(bytes), path, files, syntax);
    };
    format.family = "tiled";
    format.noun = "A Tiled map";
    return format;
}

} // namespace

Format tmxFormat()
{
    const auto recognise = [](const FileSample& file) {
        return startsAsXml(file.bytes) ? Likeness::Certain : Likeness::None;
    };
    return tiledFormat(
        {.id = "tmx", .name = Format::tr("Tiled map, XML"), .extensions = {"tmx", "xml"}, .recognise = recognise},
        TiledSyntax::Xml, [](TiledExport& map) { return tmxText(map.root, map.lost); });
}

Format tmjFormat()
{
    const auto recognise = [](const FileSample& file) {
        return file.hasJsonKey({"tilewidth", "orientation", "tiledversion", "infinite"}) ? Likeness::Certain
                                                                                         : Likeness::None;
    };
    return tiledFormat(
        {.id = "tmj", .name = Format::tr("Tiled map, JSON"), .extensions = {"tmj"}, .recognise = recognise},
        TiledSyntax::Json, [](const TiledExport& map) { return tmjText(map.root); });
}

} // namespace tilestep
