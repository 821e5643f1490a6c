#pragma once

#include "render/map_painter.h"

#include <QRegion>

namespace tilestep {

/// Keeps the picture of a map that one view showed last, and paints again only the parts that a pan has uncovered or
/// an edit has touched. It finds those by itself, from the level and the view that it is given.
class MapCache {
public:
    explicit MapCache(ImageStore& images) : m_images(images) {}
    Q_DISABLE_COPY_MOVE(MapCache)
    ~MapCache() = default;

    [[nodiscard]] ImageStore& images() const { return m_images; }

    /// Paints what MapPainter would for `view.onWholePixels()`, calling `paintEntities` between the back and the front.
    void paint(QPainter& painter, const Viewport& view, const Level& level, const MapStyle& style,
               const std::function<void()>& paintEntities = {});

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

    /// A part of the view, and what to add to it for its place in the pictures.
    struct Quarter {
        QRect rect;
        QPoint shift;
    };

    /// Each of these takes on what is new, and returns the part of the view that is out of date.
    [[nodiscard]] QRegion startAfresh(const Viewport& view, const Level& level, const MapStyle& style);
    [[nodiscard]] QRegion follow(const Viewport& view);
    [[nodiscard]] QRegion follow(const Level& level);

    void repaint(const QRegion& stale);
    void show(QPainter& painter, const QImage& picture) const;
    [[nodiscard]] std::array<Quarter, 4> quarters() const;

    ImageStore& m_images;
    Conditions m_conditions;
    Level m_level;
    Viewport m_view; ///< in device pixels
    std::optional<MapPainter> m_painter;

    // The pictures wrap around at their edges, so that a pan moves no pixel.
    QImage m_behind;
    QImage m_inFront; ///< null without art in front
    QPoint m_corner;  ///< where they hold the view's top-left pixel
};

} // namespace tilestep
