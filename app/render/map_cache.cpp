#include "map_cache.h"

#include "document/edits/layer_painter.h"
#include "playback/job.h"
#include "shape_painter.h"

#include <QFutureSynchronizer>
#include <QPainter>
#include <QThread>

#include <cstring>

namespace tilestep {
namespace {

/// An image that is painted on in place of `rect` of `picture`. Null if that is.
QImage windowOn(QImage& picture, const QRect& rect)
{
    return picture.isNull() ? QImage()
                            : QImage(picture.scanLine(rect.y()) + rect.x() * sizeof(QRgb), rect.width(), rect.height(),
                                     picture.bytesPerLine(), picture.format());
}

/// A part of a view, with the windows in which it is painted.
struct StalePart {
    Viewport view;
    QImage whole;
    QImage behind;
    QImage inFront;

    void paint(MapPainter& map)
    {
        const auto paintOn = [&](QImage& picture, void (MapPainter::*paintSide)(QPainter&, const Viewport&)) {
            QPainter painter(&picture);
            painter.setRenderHint(QPainter::SmoothPixmapTransform, view.zoom < 1);
            (map.*paintSide)(painter, view);
        };
        if (inFront.isNull())
            return paintOn(whole, &MapPainter::paintBehind);
        paintOn(behind, &MapPainter::paintBehind);
        inFront.fill(0);
        paintOn(inFront, &MapPainter::paintInFront);
        QPainter painter(&whole);
        painter.drawImage(0, 0, behind);
        painter.drawImage(0, 0, inFront);
    }
};

/// Calls `work` with each number below `count`, side by side. What it throws is thrown here.
void runSideBySide(int count, const std::function<void(int)>& work)
{
    QFutureSynchronizer<void> all;
    for (int index = 1; index < count; ++index)
        all.addFuture(QtConcurrent::run(work, index));
    if (count > 0)
        work(0);
    std::ranges::for_each(all.futures(), resultOf<void>);
}

} // namespace

void MapCache::paint(QPainter& painter, const Viewport& view, const Level& level, MapStyle style,
                     const std::function<void(const MakeRoom&)>& paintEntities,
                     const std::function<void()>& paintAround)
{
    if (!view.tellsCellsApart(level.map))
        style.milliseconds = 0;
    if (!paintsPixels(painter)) {
        MapPainter direct(level, m_images, style);
        direct.paintBehind(painter, view);
        if (paintAround)
            paintAround();
        if (paintEntities)
            paintEntities({});
        return direct.paintInFront(painter, view);
    }

    const double ratio = painter.device()->devicePixelRatioF();
    const Viewport pixels = view.magnified(ratio).onWholePixels();
    const Conditions conditions{{style.theme, style.look, style.lines},
                                animationFramesAt(level, style.milliseconds),
                                m_images.revision(),
                                pixels.zoom,
                                ratio,
                                pixels.rect().toAlignedRect().size().expandedTo({1, 1})};
    constexpr int kLeastPixelsForStandIn = 500'000;
    Conditions zoomed = m_conditions;
    zoomed.zoom = conditions.zoom;
    zoomed.animationFrames = conditions.animationFrames;
    const bool standsIn = m_allowsStandIns && zoomed == conditions && m_conditions.zoom != conditions.zoom
                          && m_zoomOfStandIn != conditions.zoom
                          && m_whole.width() * m_whole.height() >= kLeastPixelsForStandIn
                          && m_level.map.range() == level.map.range();
    m_zoomOfStandIn = standsIn ? conditions.zoom : 0;
    if (standsIn) {
        showStandIn(painter, pixels);
        if (paintAround)
            paintAround();
        return paintEntities ? paintEntities({}) : void();
    }

    const Level painted = std::exchange(m_level, level);
    const LevelDiff diff{painted, level, std::nullopt}; // entities are painted anew each time
    if (std::exchange(m_conditions, conditions) != conditions || !diff.looksAlikeButForCells()) {
        repaint(startAfresh(pixels, style));
    } else {
        const QRegion uncovered = follow(pixels);
        for (MapPainter& map : m_painters)
            map.moveCamera(style.camera);
        repaint(m_camera != style.camera ? m_whole.rect() : uncovered + follow(diff));
    }
    m_camera = style.camera;
    show(painter, m_whole, m_whole.rect());
    if (paintAround)
        paintAround();
    if (paintEntities)
        showEntities(painter, paintEntities,
                     paintAround ? (pixels.snapped(level.map.bounds()) & pixels.rect()).toRect() : m_whole.rect());
}

QRegion MapCache::startAfresh(const Viewport& view, const MapStyle& style)
{
    m_view = view;
    m_corner = {};
    constexpr int kMostThreads = 8;
    m_painters.clear();
    while (std::ssize(m_painters) < std::clamp(QThread::idealThreadCount(), 1, kMostThreads))
        m_painters.emplace_back(m_level, m_images, style, m_conditions.pixelRatio);

    const auto prepare = [](QImage& picture, QSize size, QImage::Format format) {
        if (picture.size() != size)
            picture = QImage(size, format);
    };
    const QSize sizeOfSides = m_painters.front().hasArtInFront() ? m_conditions.size : QSize(0, 0);
    prepare(m_whole, m_conditions.size, QImage::Format_RGB32);
    prepare(m_behind, sizeOfSides, QImage::Format_RGB32);
    prepare(m_inFront, sizeOfSides, QImage::Format_ARGB32_Premultiplied);
    return m_whole.rect();
}

QRegion MapCache::follow(const Viewport& view)
{
    const QRect all = m_whole.rect();
    const QPointF pan = std::exchange(m_view, view).toScreen(view.origin);
    if (std::abs(pan.x()) >= all.width() || std::abs(pan.y()) >= all.height())
        return all;
    const QPoint corner = m_corner + pan.toPoint();
    m_corner = {(corner.x() + all.width()) % all.width(), (corner.y() + all.height()) % all.height()};
    return QRegion(all) - all.translated(-pan.toPoint());
}

QRegion MapCache::follow(const LevelDiff& diff)
{
    const Level& level = diff.after;
    QRect touched;
    const auto add = [&](int layer, const Box& reach) {
        for (const CellRange& chunk : diff.chunks(layer)) {
            const Box area = hull(reach.moved(level.map.boundsOf(chunk.first).position()),
                                  reach.moved(level.map.boundsOf(chunk.last).position()));
            touched |= (m_view.toScreen(area).adjusted(-1, -1, 1, 1) & m_whole.rect()).toAlignedRect();
        }
    };
    const Box cell = level.map.boundsOf({});
    const Box reachOfIds = m_painters.front().reachOfIds();
    add(kCollisionLayer,
        reachOfIds == cell ? cell : reachOfIds.grown(kShapeMargin * m_conditions.pixelRatio / m_view.zoom));
    const Box reachOfArt = reachOfTiles(level);
    for (int layer = 0; layer < std::ssize(*level.layers); ++layer)
        add(layer, reachOfArt.moved((*level.layers)[layer].offset));
    if (const auto area = diff.areaOfShapes()) {
        const Box pictures = area->grown(kShapeMargin * m_conditions.pixelRatio / m_view.zoom);
        touched |= (m_view.toScreen(pictures) & m_whole.rect()).toAlignedRect();
    }
    return touched;
}

void MapCache::forEachPiece(const QRect& part, const std::function<void(const QRect&, QPoint)>& visit) const
{
    const QRect all = m_whole.rect();
    for (const QPoint wrap :
         {QPoint(), QPoint(all.width(), 0), QPoint(0, all.height()), QPoint(all.width(), all.height())}) {
        if (const QRect piece = part & all & all.translated(wrap - m_corner); !piece.isEmpty())
            visit(piece, piece.topLeft() + m_corner - wrap);
    }
}

void MapCache::repaint(const QRegion& stale)
{
    if (stale.isEmpty())
        return;
    // Each thread takes a slice of every rectangle.
    const int threads = static_cast<int>(m_painters.size());
    std::vector<std::vector<StalePart>> shares(threads);
    for (const QRect& rect : stale) {
        for (int thread = 0; thread < threads; ++thread) {
            const int top = rect.y() + rect.height() * thread / threads;
            const int end = rect.y() + rect.height() * (thread + 1) / threads;
            forEachPiece({rect.x(), top, rect.width(), end - top}, [&](const QRect& piece, QPoint corner) {
                const QRect held(corner, piece.size());
                shares[thread].push_back({{m_view.toMap(piece.topLeft()), m_view.zoom, piece.size()},
                                          windowOn(m_whole, held),
                                          windowOn(m_behind, held),
                                          windowOn(m_inFront, held)});
            });
        }
    }
    runSideBySide(threads, [&](int thread) {
        for (StalePart& part : shares[thread])
            part.paint(m_painters[thread]);
    });
}

/// It has half the resolution, and is made a band at a time so that it stays in the processor's cache.
void MapCache::showStandIn(QPainter& painter, const Viewport& view) const
{
    // For each second column or row, where the kept picture holds what it shows, or -1.
    const auto sourcesAlong = [&](Axis axis, int length, int corner) {
        std::vector<int> sources((length + 1) / 2);
        for (int index = 0; index < length; index += 2) {
            const double place = (view.origin[axis] + (index + 0.5) / view.zoom - m_view.origin[axis]) * m_view.zoom;
            sources[index / 2] = place >= 0 && place < length ? (floorToInt(place) + corner) % length : -1;
        }
        return sources;
    };
    const std::vector<int> xs = sourcesAlong(Axis::X, m_whole.width(), m_corner.x());
    const std::vector<int> ys = sourcesAlong(Axis::Y, m_whole.height(), m_corner.y());
    const QRgb outside = m_conditions.style.theme.outside.rgb();
    constexpr int kBandRows = 16;
    QImage band(2 * static_cast<int>(xs.size()), kBandRows, QImage::Format_RGB32);
    painter.save();
    painter.scale(1 / m_conditions.pixelRatio, 1 / m_conditions.pixelRatio);
    for (int top = 0; top < m_whole.height(); top += kBandRows) {
        for (int row = 0; row < std::min(kBandRows, m_whole.height() - top); row += 2) {
            const int y = ys[(top + row) / 2];
            const auto* line = y < 0 ? nullptr : reinterpret_cast<const QRgb*>(m_whole.constScanLine(y));
            uchar* next = band.scanLine(row);
            for (const int x : xs) {
                const std::uint64_t twice = (line && x >= 0 ? line[x] : outside) * 0x1'0000'0001ULL;
                std::memcpy(std::exchange(next, next + sizeof twice), &twice, sizeof twice);
            }
            std::memcpy(band.scanLine(row + 1), band.constScanLine(row), band.bytesPerLine());
        }
        painter.drawImage(0, top, band);
    }
    painter.restore();
}

void MapCache::show(QPainter& painter, const QImage& picture, const QRect& part) const
{
    painter.save();
    painter.scale(1 / m_conditions.pixelRatio, 1 / m_conditions.pixelRatio);
    forEachPiece(part, [&](const QRect& piece, QPoint corner) {
        painter.drawImage(piece.topLeft(), picture, {corner, piece.size()});
    });
    painter.restore();
}

void MapCache::showEntities(QPainter& painter, const std::function<void(const MakeRoom&)>& paintEntities,
                            const QRect& within) const
{
    if (m_inFront.isNull())
        return paintEntities({});

    // In each square of the view that an entity touches, the front art is taken off, and put back over it afterwards.
    constexpr int kSquare = 48;
    const CellRange squares{{}, {(m_whole.width() - 1) / kSquare, (m_whole.height() - 1) / kSquare}};
    const auto rectOf = [&](Cell square) {
        return QRect(square.col * kSquare, square.row * kSquare, kSquare, kSquare) & within;
    };
    const auto squareAt = [scale = m_conditions.pixelRatio / kSquare](QPointF point) {
        return Cell{floorToInt(point.x() * scale), floorToInt(point.y() * scale)};
    };
    Grid isOpen(squares.cols(), squares.rows());
    paintEntities([&](const QRectF& area) {
        for (const Cell square : CellRange{squareAt(area.topLeft()), squareAt(area.bottomRight())}.clippedTo(squares)) {
            if (isOpen.at(square) == 0)
                show(painter, m_behind, rectOf(square));
            isOpen.set(square, 1);
        }
    });
    for (const Cell square : squares) {
        if (isOpen.at(square) != 0)
            show(painter, m_inFront, rectOf(square));
    }
}

} // namespace tilestep
