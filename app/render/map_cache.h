#pragma once

#include "document/level_diff.h"
#include "render/map_painter.h"

#include <QRegion>

namespace tilestep {

/// Keeps the picture of a map that one view showed last, and paints again, on all cores, only the parts that a pan has
/// uncovered or an edit has touched. It finds those by itself, from the level and the view that it is given.
class MapCache {
public:
    /// To be called with each part of the surface that an entity is about to be painted in.
    using MakeRoom = std::function<void(const QRectF&)>;

    explicit MapCache(ImageStore& images) : m_images(images) {}
    Q_DISABLE_COPY_MOVE(MapCache)

    [[nodiscard]] ImageStore& images() const { return m_images; }

    /// Paints what MapPainter would for `view.onWholePixels()`, with what `paintEntities` paints behind the front art.
    /// What `paintAround` paints outside the map goes under the entities.
    void paint(QPainter& painter, const Viewport& view, const Level& level, MapStyle style,
               const std::function<void(const MakeRoom&)>& paintEntities = {},
               const std::function<void()>& paintAround = {});

    /// From now on, the first picture of a large view at a new zoom is the one before, stretched. Whoever asks for this
    /// must paint again while showsStandIn().
    void allowStandIns() { m_allowsStandIns = true; }
    [[nodiscard]] bool showsStandIn() const { return m_zoomOfStandIn != 0; }

private:
    /// All that decides the picture, other than the level and the view's place.
    struct Conditions {
        MapStyle style; ///< without its time
        std::vector<int> animationFrames;
        int imageRevision = 0;
        double zoom = 0;
        double pixelRatio = 0;
        QSize size;

        friend bool operator==(const Conditions&, const Conditions&) = default;
    };

    /// Each of these takes on what is new, and returns the part of the view that is out of date.
    [[nodiscard]] QRegion startAfresh(const Viewport& view, const MapStyle& style);
    [[nodiscard]] QRegion follow(const Viewport& view);
    [[nodiscard]] QRegion follow(const LevelDiff& diff);

    void repaint(const QRegion& stale);
    void showStandIn(QPainter& painter, const Viewport& view) const;
    void show(QPainter& painter, const QImage& picture, const QRect& part) const;
    /// The pictures are shown again only `within` a part of the view.
    void showEntities(QPainter& painter, const std::function<void(const MakeRoom&)>& paintEntities,
                      const QRect& within) const;

    /// Calls `visit(piece, corner)` for each piece of a part of the view, with where the pictures hold it.
    void forEachPiece(const QRect& part, const std::function<void(const QRect&, QPoint)>& visit) const;

    ImageStore& m_images;
    Conditions m_conditions;
    Level m_level;
    Viewport m_view;                   ///< in device pixels
    std::deque<MapPainter> m_painters; ///< one for each thread

    // The pictures wrap around at their edges, so that a pan moves no pixel.
    QImage m_whole;
    QImage m_behind; ///< this and the next are null unless there is art in front
    QImage m_inFront;
    QPoint m_corner; ///< where they hold the view's top-left pixel
    std::optional<Vec2> m_camera;

    bool m_allowsStandIns = false;
    double m_zoomOfStandIn = 0; ///< 0 unless one was shown last
};

} // namespace tilestep
