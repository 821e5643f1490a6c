#include "level_file.h"

#include "any_format.h"
#include "references.h"

#include <tilestep/io/files.h>
#include <tilestep/io/replay_json.h>

#include <QDir>
#include <QFile>
#include <QFileInfo>

namespace tilestep {
namespace {

bool isResource(const QString& path)
{
    return path.startsWith(":/");
}

Result<std::string> readBytes(const QString& path)
{
    QFile resource(path);
    if (isResource(path) && resource.open(QIODevice::ReadOnly))
        return resource.readAll().toStdString();
    return readFile(toPath(path));
}

/// Copies a resource into `folder`, under a name that replaces nothing different, and returns the copy's path.
Result<QString> copyResource(const QString& resource, const QDir& folder)
{
    const auto bytes = readBytes(resource);
    if (!bytes)
        return bytes.error();
    const QFileInfo name(resource);
    for (int attempt = 1;; ++attempt) {
        const QString path = folder.filePath(
            attempt == 1 ? name.fileName()
                         : QString("%1-%2.%3").arg(name.completeBaseName(), QString::number(attempt), name.suffix()));
        if (!QFileInfo::exists(path)) {
            const auto written = writeFile(toPath(path), *bytes);
            return written ? Result(path) : written.error();
        }
        if (const auto existing = readBytes(path); existing && *existing == *bytes)
            return path;
    }
}

} // namespace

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
    auto bytes = readBytes(path);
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

QStringList missingImages(Level level)
{
    QStringList paths;
    changeImagePaths(level, [&](const QString& image) { return paths.emplace_back(image); });
    paths.removeDuplicates();
    paths.removeIf([](const QString& image) { return QFileInfo(image).isFile(); });
    return paths;
}

Result<> writeLevelFile(const QString& path, Level level, LevelFlavor flavor)
{
    if (flavor == LevelFlavor::Plain)
        return writeFile(toPath(path), levelToPlainJson(level));

    const QDir folder = QFileInfo(path).absoluteDir();
    // With no choices to keep, a converted level is the same wherever it came from.
    if (level.origin && level.origin->choices.empty())
        level.origin.reset();
    if (level.origin)
        level.origin->file = folder.relativeFilePath(toQt(level.origin->file)).toStdString();
    Result<> outcome;
    changeImagePaths(level, [&](const QString& image) {
        const auto onDisk = isResource(image) ? copyResource(image, folder) : image;
        if (!onDisk)
            outcome = inFile(toPath(path), onDisk.error());
        return onDisk ? folder.relativeFilePath(*onDisk) : image;
    });
    return outcome ? saveLevel(toPath(path), level) : outcome;
}

Result<Replay> readReplayFile(const QString& path)
{
    auto bytes = readBytes(path);
    auto replay = bytes ? replayFromJson(std::move(*bytes)) : bytes.error();
    return replay ? std::move(replay) : inFile(toPath(path), replay.error());
}

} // namespace tilestep
