#include "picture_export.h"

#include "formats/gif_writer.h"
#include "formats/output_files.h"
#include "world/room_pictures.h"

#include <tilestep/io/files.h>

#include <QBuffer>
#include <QSvgGenerator>

namespace tilestep {
namespace {

void paintPicture(QPaintDevice& device, const Scene& given, const PictureOptions& options, MapCache& map)
{
    const Scene scene = given.asPlayed();
    Viewport view = options.view;
    if (const auto followed = scene.followedBox(); followed && (options.follows || scene.room != given.room)) {
        view.centreOn(followed->centre());
        // Within the map where it is large enough.
        for (const Axis axis : kAxes) {
            if (const double room = scene.level.map.bounds().high(axis) - view.visible().size()[axis]; room >= 0)
                view.origin[axis] = std::clamp(view.origin[axis], 0.0, room);
        }
    }
    QPainter painter(&device);
    std::optional<RoomPictures> neighbours;
    if (scene.recording.simulation().project())
        neighbours.emplace(map.images(), scene.recording.simulation().rules());
    paintScene(painter, view.onWholePixels(), scene, options.look, map, options.theme,
               neighbours ? &*neighbours : nullptr);
}

QImage blankPicture(QSize size)
{
    QImage image(size, QImage::Format_RGB32);
    if (image.isNull() && !size.isEmpty())
        throw std::bad_alloc();
    return image;
}

QImage pictureOf(const Scene& scene, const PictureOptions& options, MapCache& map)
{
    QImage image = blankPicture(options.view.size.toSize());
    paintPicture(image, scene, options, map);
    return image;
}

} // namespace

void PictureOptions::showWholeMap(const TileMap& map, double zoom)
{
    constexpr double kLongestSide = 4096;
    const Box bounds = hull(map.bounds(), map.boundsOf({}));
    view = {.zoom = std::min(zoom, kLongestSide / std::max(bounds.w, bounds.h))};
    view.size = QSizeF(std::ceil(bounds.w * view.zoom), std::ceil(bounds.h * view.zoom));
    if (look.legend)
        view.size.rheight() += legendHeight(QFont(), view.size.width(), look.overlays);
}

Result<> exportPicture(const QString& path, const InputFiles& inputs, QSize size, const QString& title,
                       const std::function<void(QPaintDevice&)>& paint)
{
    QBuffer buffer;
    if (path.endsWith(".svg", Qt::CaseInsensitive)) {
        QSvgGenerator svg;
        svg.setOutputDevice(&buffer);
        svg.setSize(size);
        svg.setViewBox(QRectF({}, size));
        svg.setResolution(96);
        svg.setTitle(title);
        svg.setDescription("Made with Tilestep");
        paint(svg);
        QString text = QString::fromUtf8(buffer.data());
        dropWhatXmlForbids(text);
        return OutputFiles(path, inputs).commit(text.toStdString());
    }
    if (!path.endsWith(".png", Qt::CaseInsensitive))
        return fileError(path, "unknown picture format: expected a name that ends in .png, .svg or .gif");
    QImage image = blankPicture(size);
    paint(image);
    if (!image.save(&buffer, "PNG"))
        return fileError(path, "the picture could not be encoded");
    return OutputFiles(path, inputs).commit(buffer.data().toStdString());
}

Result<> exportFrame(const QString& path, const InputFiles& inputs, const Scene& scene, const PictureOptions& options,
                     ImageStore& images)
{
    MapCache map(images);
    return exportPicture(path, inputs, options.view.size.toSize(), QString("Frame %1").arg(scene.snapshot.state.frame),
                         [&](QPaintDevice& device) { paintPicture(device, scene, options, map); });
}

Result<> exportAnimation(const QString& path, const InputFiles& inputs, const Scene& scene, FrameSpan frames,
                         const PictureOptions& options, ImageStore& images, const KeepGoing& keepGoing)
{
    const double fps = scene.recording.simulation().fps();
    const int stride = std::max(1, floorToInt(fps / 30));
    const auto centisecondsAt = [fps](int frame) { return floorToInt(100 * frame / fps + 0.5); };

    MapCache map(images);
    GifWriter gif(options.view.size.toSize());
    for (int frame = frames.first;; frame = std::min(frame + stride, frames.last)) {
        if (!keepGoing((frame - frames.first) / (frames.last - frames.first + 1.0)))
            return {};
        const FrameSnapshot snapshot = scene.recording.snapshotAt(frame);
        const Scene atFrame{.level = scene.level,
                            .recording = scene.recording,
                            .snapshot = snapshot,
                            .ghost = scene.ghost,
                            .comparison = scene.comparison,
                            .project = scene.project,
                            .room = scene.room};
        gif.add(pictureOf(atFrame, options, map), centisecondsAt(frame + stride) - centisecondsAt(frame));
        if (frame == frames.last)
            break;
    }
    const auto bytes = gif.finish();
    return bytes ? OutputFiles(path, inputs).commit(*bytes) : inFile(toPath(path), bytes.error());
}

} // namespace tilestep
