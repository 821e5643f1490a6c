#include "image_store.h"

#include "formats/sheet_image.h"
#include "formats/strings.h"

#include <QFileInfo>
#include <QTransform>

namespace tilestep {
namespace {

QImage placeholder()
{
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(QColor(0x30, 0x28, 0x38));
    image.setPixelColor(0, 0, QColor(0xc8, 0x48, 0xc0));
    image.setPixelColor(1, 1, QColor(0xc8, 0x48, 0xc0));
    return image;
}

} // namespace

ImageStore::ImageStore(QObject* parent) : QObject(parent)
{
    m_settle.setSingleShot(true);
    m_settle.setInterval(150);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, &m_settle, qOverload<>(&QTimer::start));
    connect(&m_settle, &QTimer::timeout, this, [this] {
        m_entries.clear();
        emit changed();
    });
}

QImage ImageStore::image(const std::string& path)
{
    const auto [entry, isNew] = m_entries.try_emplace(path);
    if (isNew && !path.empty()) {
        const QFileInfo file(toQt(path));
        if (file.isFile())
            entry->second.image = QImage(file.filePath()).convertToFormat(QImage::Format_ARGB32_Premultiplied);
        // While the file is missing, its folder is watched for its return.
        if (const QString watched = file.isFile() ? file.filePath() : file.path();
            file.isNativePath() && QFileInfo::exists(watched))
            m_watcher.addPath(watched);
    }
    return entry->second.image;
}

QImage ImageStore::part(const std::string& path, QRect rect, std::uint32_t flips)
{
    const QImage whole = image(path);
    if (!whole.rect().contains(rect))
        return {};
    QImage& cached = m_entries[path].parts[{rect.x(), rect.y(), rect.width(), rect.height(), flips}];
    if (cached.isNull()) {
        const double x = (flips & ArtCell::kFlipX) != 0 ? -1 : 1;
        const double y = (flips & ArtCell::kFlipY) != 0 ? -1 : 1;
        cached = whole.copy(rect).transformed((flips & ArtCell::kFlipDiagonal) != 0 ? QTransform(0, y, x, 0, 0, 0)
                                                                                    : QTransform::fromScale(x, y));
    }
    return cached;
}

QImage ImageStore::tile(const Tileset& tileset, int index, std::uint32_t flips)
{
    const QImage found = part(tileset.image, tileRect(tileset, index), flips);
    return found.isNull() ? placeholder() : found;
}

QImage ImageStore::sprite(const Sprite& sprite)
{
    if (!sprite.rect)
        return image(sprite.image);
    return part(sprite.image, QRectF(sprite.rect->x, sprite.rect->y, sprite.rect->w, sprite.rect->h).toRect(), 0);
}

} // namespace tilestep
