#include "references.h"

#include "strings.h"

#include <QDir>
#include <QFileInfo>

namespace tilestep {
namespace {

/// `path` as it is spelt on disk, or nothing. macOS also stores accents apart from their letters.
QString spellingOnDisk(const QString& path)
{
    const auto folded = [](const QString& name) {
        return name.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    QStringList parts = path.split('/');
    QString found = parts.takeFirst();
    for (const QString& part : parts) {
        found += '/';
        if (QFileInfo::exists(found + part)) {
            found += part;
            continue;
        }
        const QStringList names = QDir(found).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        const auto same = std::ranges::find(names, folded(part), folded);
        if (same == names.end())
            return {};
        found += *same;
    }
    return found;
}

QDir folderOf(const QString& file)
{
    return QFileInfo(absolutePath(file)).dir();
}

} // namespace

QString resolvedPath(const QString& path)
{
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(toPath(path), error);
    return error ? path : QString::fromStdU16String(real.generic_u16string());
}

QString absolutePath(const QString& path)
{
    const QString whole = QDir::current().filePath(path);
    const QString clean = QDir::cleanPath(whole);
    return !whole.contains("..") || resolvedPath(whole) == resolvedPath(clean) ? clean : resolvedPath(whole);
}

bool leadToSameFile(const QString& a, const QString& b)
{
    std::error_code missing;
    return std::filesystem::equivalent(toPath(resolvedPath(a)), toPath(resolvedPath(b)), missing);
}

QString referenceTo(const QString& target, const QString& from)
{
    const QDir folder = folderOf(from);
    const QString plain = folder.relativeFilePath(target);
    return resolvedPath(folder.filePath(plain)) == resolvedPath(target)
               ? plain
               : QDir(resolvedPath(folder.path())).relativeFilePath(resolvedPath(target));
}

QString referencedPath(const QString& from, std::string_view reference)
{
    const QString whole = folderOf(from).filePath(toQt(reference).replace('\\', '/'));
    // Tiled takes `..` to undo the name before it, even if that is a link, and writes its paths accordingly.
    for (const QString& path : {absolutePath(whole), QDir::cleanPath(whole)}) {
        if (QString found = QFileInfo::exists(path) ? path : spellingOnDisk(path); !found.isEmpty())
            return found;
    }
    return absolutePath(whole);
}

void withinFile(const Field& referrer, const QString& path, const std::function<void()>& read)
{
    try {
        read();
    } catch (const ParseError& failure) {
        referrer.refuse(Error{path.toStdString(), failure.error.place, failure.error.cause}.message());
    }
}

bool isResource(const QString& path)
{
    return path.startsWith(":/");
}

Result<std::string> readBytes(const QString& path, const OpeningCheck& check)
{
    QFile resource(path);
    if (isResource(path) && resource.open(QIODevice::ReadOnly))
        return resource.readAll().toStdString();
    return readFile(toPath(path), check);
}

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
    for (auto& [name, type] : level.types.edit()) {
        if (type.entity.sprite)
            apply(type.entity.sprite->image);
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
    paths.removeIf([](const QString& image) { return QFileInfo(fileOfImage(image)).isFile(); });
    return paths;
}

std::vector<std::string> unreadableImageWarnings(const Level& level)
{
    const QStringList missing = missingImages(level);
    std::vector<std::string> warnings;
    for (const QString& path : imagesOf(level)) {
        if (const auto image = readImage(path); !image && !missing.contains(path))
            warnings.push_back("The image " + path.toStdString() + " cannot be drawn: " + image.error().cause + ".");
    }
    return warnings;
}

std::vector<std::string> missingImageWarnings(const Level& level)
{
    std::vector<std::string> warnings;
    for (const QString& image : missingImages(level))
        warnings.push_back("The image " + image.toStdString() + " is missing.");
    std::ranges::move(unreadableImageWarnings(level), std::back_inserter(warnings));
    return warnings;
}

} // namespace tilestep
