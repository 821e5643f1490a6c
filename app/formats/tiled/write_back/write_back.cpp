#include "write_back.h"

#include "formats/tiled/tiled_xml.h"
#include "tiled_patch.h"

namespace tilestep {
namespace {

Written writtenTiledMap(std::string bytes, const Value& before, const Value& after, TiledSyntax syntax,
                        TiledReading& reading, std::set<std::string> lost = {})
{
    const bool wasXml = before.as<Object>()->find(kXmlSkipped) != nullptr;
    if (wasXml != (syntax == TiledSyntax::Xml) || (&before != &after && before != after))
        bytes = tiledText(bytes, before, after, syntax, reading.properties, lost);
    return {std::move(bytes), {lost.begin(), lost.end()}};
}

void patchMapItself(TiledPatch& patch)
{
    const Level& before = patch.changes.before;
    const Level& after = patch.changes.after;
    if (before.background != after.background && after.background.empty())
        patch.map.keys.erase("backgroundcolor");
    else if (before.background != after.background)
        patch.map.keys.set("backgroundcolor", after.background);
    patch.patchProperties(patch.map.keys, customPropertiesIn(*before.unknown), customPropertiesIn(*after.unknown));
}

} // namespace

Result<Written> writeBackTiledMap(const Level& level, const SourceFile& source, OutputFiles& files, TiledSyntax syntax)
{
    return guarded([&] {
        TiledReading reading(source.path);
        const Value root = parseTiled(source.bytes, source.path, reading.imported);
        readTiledMap(root, reading);
        TiledPaths paths(source.path, files.path(), reading.properties);
        const Value rebased = paths.rebasedIn(root);
        TiledPatch patch(*rebased.as<Object>(), reading,
                         changesSince(source.opened.level, level, reading.imported.tileSize, *source.options.rules),
                         paths, files);

        patchSize(patch);
        patchMapItself(patch);
        patchObjects(patch);
        if (!patch.ownCollision)
            paintCollisionAsTiles(patch);
        patchTilesets(patch);
        patchLayers(patch);
        if (patch.ownCollision)
            patchOwnExport(patch);
        const Value patched = patch.map.value();
        if (!patch.ownCollision) {
            patch.lost.merge(patch.changes.lost);
            if (patched != rebased || level.map.grid() != source.opened.level.map.grid())
                checkCollision(patch, patched, source.options);
        }
        Written written = writtenTiledMap(source.bytes, root, patched, syntax, reading, std::move(patch.lost));
        written.warnings = std::move(patch.warnings);
        return written;
    });
}

Result<Rewritten> rewriteTiledMap(std::string bytes, const QString& path, OutputFiles& files, TiledSyntax syntax)
{
    return guarded([&] {
        TiledReading reading(path);
        const Value root = parseTiled(bytes, path, reading.imported);
        readTiledMap(root, reading, TiledPurpose::Check);
        TiledPaths paths(path, files.path(), reading.properties);
        const Value rebased = paths.staysInFolder() ? Value() : paths.rebasedIn(root);
        return Rewritten{writtenTiledMap(std::move(bytes), root, rebased.isNull() ? root : rebased, syntax, reading),
                         std::move(reading.imported.namedFiles)};
    });
}

} // namespace tilestep
