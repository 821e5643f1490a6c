#include "image_store.h"

#include "formats/image_file.h"
#include "formats/sheet_image.h"
#include "formats/strings.h"

#include <tilestep/geometry/limits.h>

#include <QFileInfo>
#include <QTransform>

namespace tilestep {
namespace {

const QImage& placeholder()
{
    static const QImage kChequers = [] {
        QImage image(2, 2, QImage::Format_RGB32);
        image.fill(QColor(0x30, 0x28, 0x38));
        image.setPixelColor(0, 0, QColor(0xc8, 0x48, 0xc0));
        image.setPixelColor(1, 1, QColor(0xc8, 0x48, 0xc0));
        return image;
    }();
    return kChequers;
}

QImage withoutColor(QImage image, QRgb color)
{
    for (int y = 0; y < image.height(); ++y)
        std::ranges::replace(std::span(reinterpret_cast<QRgb*>(image.scanLine(y)), image.width()), color, 0);
    return image;
}

} // namespace

ImageStore::ImageStore()
{
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
}

void ImageStore::forgetAll()
{
    std::unique_lock lock(m_mutex);
    m_entries.clear();
    lock.unlock();
    ++m_revision;
    emit changed();
}

QImage ImageStore::image(const std::string& path)
{
    const std::scoped_lock lock(m_mutex);
    const auto [entry, isNew] = m_entries.try_emplace(path);
    if (isNew && !path.empty()) {
        const QFileInfo file(fileOfImage(toQt(path)));
        if (const auto read = readImage(toQt(path)))
            entry->second.image = read->convertToFormat(QImage::Format_ARGB32_Premultiplied);
        // While the file is missing, its folder is watched for its return.
        if (const QString watched = file.isFile() ? file.filePath() : file.path();
            file.isNativePath() && QFileInfo::exists(watched))
            QMetaObject::invokeMethod(this, [this, watched] { m_watcher.addPath(watched); });
    }
    return entry->second.image;
}

QImage ImageStore::part(const std::string& path, const std::optional<Box>& rect, std::uint32_t flips,
                        const std::string& transparent)
{
    const std::scoped_lock lock(m_mutex);
    const QImage whole = image(path);
    const QRectF wanted = rect ? QRectF(rect->x, rect->y, rect->w, rect->h) : QRectF(whole.rect());
    if (!QRectF(whole.rect()).intersects(wanted) || !QRectF(whole.rect()).contains(wanted.topLeft())
        || std::max(wanted.right() - whole.width(), wanted.bottom() - whole.height()) > limits::kPixelsPerSide)
        return {};
    // What hangs over the image's edge is clear.
    const QRect area = wanted.toRect();
    const QRgb cleared = transparent.empty() ? 0 : QColor(toQt(transparent)).rgb();
    QImage& cached = m_entries[path].parts[{area.x(), area.y(), area.width(), area.height(), flips, cleared}];
    if (cached.isNull()) {
        const double x = (flips & ArtCell::kFlipX) != 0 ? -1 : 1;
        const double y = (flips & ArtCell::kFlipY) != 0 ? -1 : 1;
        cached = withoutColor(whole.copy(area), cleared)
                     .transformed((flips & ArtCell::kFlipDiagonal) != 0 ? QTransform(0, y, x, 0, 0, 0)
                                                                        : QTransform::fromScale(x, y));
    }
    return cached;
}

QImage ImageStore::tile(const Tileset& tileset, int index, std::uint32_t flips)
{
    const SheetTile* own = tileset.tile(index);
    const QRectF cut = tileRect(tileset, index);
    const QImage found =
        own && !own->image.empty()
            ? part(own->image, own->rect, flips)
            : part(tileset.image, Box{cut.x(), cut.y(), cut.width(), cut.height()}, flips, tileset.transparent);
    return found.isNull() ? placeholder() : found;
}

QImage ImageStore::sprite(const Sprite& sprite, std::uint32_t flips)
{
    return sprite.rect || flips != 0 ? part(sprite.image, sprite.rect, flips) : image(sprite.image);
}

QImage ImageStore::decal(const Decal& decal)
{
    return part(decal.image, decal.rect, decal.flips, decal.transparent);
}

bool ImageStore::isPlaceholder(const QImage& picture)
{
    return picture.cacheKey() == placeholder().cacheKey();
}

} // namespace tilestep

#include "moc_image_store.cpp"
