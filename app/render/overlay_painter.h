#pragma once

#include "render/theme.h"
#include "render/viewport.h"

#include <QPainter>

namespace tilestep {

/// Draws the strokes and labels that overlays are made of, each with a dark rim so that it reads on anything.
/// Geometry is in map pixels; widths are in surface pixels. The QPainter is restored when this is destroyed.
class OverlayPainter {
public:
    struct Pen {
        QColor color;
        Qt::PenStyle style = Qt::SolidLine;
        double width = 1.5;
    };

    OverlayPainter(QPainter& painter, const Viewport& view);
    ~OverlayPainter();
    Q_DISABLE_COPY_MOVE(OverlayPainter)

    [[nodiscard]] QPainter& painter() const { return m_painter; }
    [[nodiscard]] const Viewport& view() const { return m_view; }

    void outline(const Box& box, const Pen& pen);
    void fill(const Box& box, const QBrush& brush);
    void line(Vec2 from, Vec2 to, const Pen& pen);
    void arrow(Vec2 from, Vec2 to, const Pen& pen);
    void cross(const Box& box, const Pen& pen);

    /// A line through `points`, each moved by `offset`. It breaks where two are further apart than `longestStep`.
    void path(std::span<const Vec2> points, Vec2 offset, const Pen& pen, double longestStep = HUGE_VAL);

    void dot(Vec2 centre, QColor color, bool filled = true, double radius = 3.5);
    void handle(Vec2 centre, QColor color);
    void polygon(const QPolygonF& onScreen, QColor color);

    /// Text on a pill beside `anchor`, toward `side`. It moves to keep off earlier labels, and is drawn over everything
    /// else when this is destroyed.
    void label(Vec2 anchor, const QString& text, QColor color, Side side = Side::Up, double gap = 3);

private:
    struct Label {
        QRectF pill;
        QString text;
        QColor color;
    };

    template <typename Draw>
    void stroke(const Pen& pen, Draw draw);

    QPainter& m_painter;
    Viewport m_view;
    std::vector<Label> m_labels;
};

} // namespace tilestep
