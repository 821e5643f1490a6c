#include "level_images.h"

#include "strings.h"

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

} // namespace tilestep
