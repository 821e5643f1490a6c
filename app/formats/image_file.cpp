#include "image_file.h"

#include "aseprite/aseprite.h"
#include "pico8/cartridge.h"
#include "references.h"
#include "strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QBuffer>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QImageReader>

#include <mutex>

namespace tilestep {
namespace {

constexpr std::string_view kImageUriStart = "data:image/";

/// Named by its content, so that it is still found when other pictures are added before it.
QString nameOfEmbedded(std::string_view uri)
{
    return QCryptographicHash::hash(QByteArrayView(uri.data(), std::ssize(uri)), QCryptographicHash::Sha1)
        .toHex()
        .left(8);
}

QByteArray bytesOfEmbedded(std::string_view uri)
{
    const std::string_view encoded = uri.substr(uri.find(',') + 1);
    return QByteArray::fromBase64(QByteArray::fromRawData(encoded.data(), std::ssize(encoded)));
}

const std::string* findEmbedded(const Value& value, const QString& name)
{
    const auto* found = value.as<std::string>();
    if (found)
        return found->starts_with(kImageUriStart) && nameOfEmbedded(*found) == name ? found : nullptr;
    if (const auto* array = value.as<Array>()) {
        for (const Value& element : *array)
            found = found ? found : findEmbedded(element, name);
    } else if (const auto* object = value.as<Object>()) {
        for (const auto& [key, member] : *object)
            found = found ? found : findEmbedded(member, name);
    }
    return found;
}

QImage decodeWithQt(QImageReader& reader)
{
    // Qt's own limit is in megabytes, and lower than ours for an image of eight bytes a pixel.
    static std::once_flag raised;
    std::call_once(raised, QImageReader::setAllocationLimit, static_cast<int>(kMostImagePixels * 8 / 1024 / 1024));
    reader.setDecideFormatFromContent(true);
    orThrow(checkImageSize(reader.size()));
    QImage image = reader.read();
    if (image.isNull())
        throw ParseError({.cause = "it is damaged, or in no known format"});
    return image;
}

QImage decodeEmbedded(std::string json, const QString& name)
{
    const Value root = orThrow(parseJson(std::move(json))).root;
    const std::string* uri = findEmbedded(root, name);
    if (!uri)
        throw ParseError({.cause = "the file no longer holds this picture"});
    QBuffer buffer;
    buffer.setData(bytesOfEmbedded(*uri));
    QImageReader reader(&buffer);
    return decodeWithQt(reader);
}

} // namespace

Result<QImage> readImage(const QString& path)
{
    const QString file = fileOfImage(path);
    const QString part = path.mid(file.size() + 1);
    // Opening a pipe would wait for its writer.
    if (!QFileInfo(file).isFile())
        return Error{.cause = "it is missing"};
    auto image = guarded([&] {
        if (isAsepritePath(file))
            return orThrow(decodeAseprite(orThrow(readBytes(file)), part.isEmpty() ? 0 : part.toInt() - 1));
        if (isCartridgePath(file))
            return orThrow(readCartridge(orThrow(readBytes(file)))).spriteSheet();
        if (!part.isEmpty())
            return decodeEmbedded(orThrow(readBytes(file)), part);
        QImageReader reader(file);
        return decodeWithQt(reader);
    });
    return image ? std::move(image) : Error{.cause = Error{{}, image.error().place, image.error().cause}.message()};
}

QSize imageSize(const QString& path)
{
    if (!isPlainImage(path)) {
        const auto image = readImage(path);
        return image ? image->size() : QSize();
    }
    if (!QFileInfo(path).isFile())
        return {};
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    return reader.size();
}

Result<> checkImageSize(QSize size)
{
    if (std::int64_t{size.width()} * size.height() <= kMostImagePixels)
        return {};
    return Error{.cause = concat(size.width(), " by ", size.height(),
                                 " pixels are past the limit, which is as many as 8192 by 8192")};
}

QString fileOfImage(const QString& path)
{
    const qsizetype mark = path.lastIndexOf('#');
    const bool namesPart = mark > path.lastIndexOf('/') && mark > path.lastIndexOf('.') && !QFileInfo::exists(path);
    return namesPart ? path.left(mark) : path;
}

QString embeddedImagePath(const QString& file, std::string_view dataUri)
{
    return absolutePath(file) + '#' + nameOfEmbedded(dataUri);
}

QSize embeddedImageSize(std::string_view dataUri)
{
    QBuffer buffer;
    buffer.setData(dataUri.starts_with(kImageUriStart) ? bytesOfEmbedded(dataUri) : QByteArray());
    return QImageReader(&buffer).size();
}

bool isPlainImage(const QString& path)
{
    return !isAsepritePath(path) && !isCartridgePath(path) && fileOfImage(path) == path;
}

bool isAsepritePath(const QString& path)
{
    return path.endsWith(".aseprite", Qt::CaseInsensitive) || path.endsWith(".ase", Qt::CaseInsensitive);
}

QStringList imageExtensions()
{
    QStringList extensions{"ase", "aseprite"};
    for (const QByteArray& extension : QImageReader::supportedImageFormats())
        extensions << extension;
    return extensions;
}

} // namespace tilestep
