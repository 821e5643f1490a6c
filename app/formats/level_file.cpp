#include "level_file.h"

#include "any_format.h"
#include "output_files.h"
#include "references.h"

#include <tilestep/io/files.h>
#include <tilestep/io/replay_json.h>

#include <QFileInfo>

namespace tilestep {
void changeImagePaths(Level& level, const std::function<QString(const QString&)>& change)
{
    const auto apply = [&](std::string& image) { image = image.empty() ? image : change(toQt(image)).toStdString(); };
    for (Tileset& tileset : level.tilesets.edit()) {
        apply(tileset.image);
        for (auto& [index, tile] : tileset.tiles)
            apply(tile.image);
    }
    for (ArtLayer& layer : level.layers.edit()) {
        for (Decal& decal : layer.decals.edit())
            apply(decal.image);
    }
    for (Entity& entity : level.entities.edit()) {
        if (entity.sprite)
            apply(entity.sprite->image);
    }
}

QString importedFrom(const Level& level)
{
    return level.origin ? toQt(level.origin->file) : QString();
}

Result<OpenedLevel> readLevelFile(const QString& path, const ReadOptions& options)
{
    auto bytes = readBytes(path, [&](const std::string& opening) { return opensAsLevel(opening, path); });
    return bytes ? readLevelBytes(std::move(*bytes), path, options) : inFile(toPath(path), bytes.error());
}

Result<OpenedLevel> readLevelBytes(std::string bytes, const QString& path, const ReadOptions& options)
{
    auto opened = readAnyFormat(std::move(bytes), path, options);
    if (!opened)
        return inFile(toPath(path), opened.error());
    if (!opened->format.empty())
        return opened;
    std::map<QString, QString> found;
    changeImagePaths(opened->level, [&](const QString& image) {
        const auto [known, isNew] = found.try_emplace(image);
        return isNew ? known->second = referencedPath(path, image.toStdString()) : known->second;
    });
    if (auto& origin = opened->level.origin)
        origin->file = referencedPath(path, origin->file).toStdString();
    return opened;
}

QStringList imagesOf(Level level)
{
    QStringList paths;
    changeImagePaths(level, [&](const QString& image) { return paths.emplace_back(image); });
    paths.removeDuplicates();
    return paths;
}

QStringList missingImages(const Level& level)
{
    QStringList paths = imagesOf(level);
    paths.removeIf([](const QString& image) { return QFileInfo(image).isFile(); });
    return paths;
}

std::vector<std::string> missingImageWarnings(const Level& level)
{
    std::vector<std::string> warnings;
    for (const QString& image : missingImages(level))
        warnings.push_back("The image " + image.toStdString() + " is missing.");
    return warnings;
}

Result<> writeLevelFile(const QString& path, Level level, InputFiles inputs)
{
    inputs.addNamedBy(level);
    OutputFiles files(path, std::move(inputs));
    // With no choices to keep, a converted level is the same wherever it came from.
    if (level.origin && level.origin->choices.empty())
        level.origin.reset();
    if (level.origin)
        level.origin->file = files.refer(level.origin->file);
    changeImagePaths(level, [&](const QString& image) { return toQt(files.refer(image.toStdString())); });
    return files.commit(levelToJson(level));
}

Result<> writeReplayFile(const QString& path, const Replay& replay, const InputFiles& inputs)
{
    return OutputFiles(path, inputs).commit(replayToJson(replay));
}

Result<Replay> readReplayFile(const QString& path, std::vector<std::string>* warnings)
{
    auto bytes = readBytes(path, opensAsJsonOrXml);
    auto replay = bytes ? replayFromJson(std::move(*bytes), Rules::builtIn(), warnings) : bytes.error();
    return replay ? std::move(replay) : inFile(toPath(path), replay.error());
}

} // namespace tilestep
