#pragma once

#include "render/theme.h"
#include "render/viewport.h"

#include <QWidget>

namespace tilestep {

/// A widget that looks at a plane. The middle button pans, the wheel scrolls, and Ctrl+wheel zooms at the cursor.
class MapView : public QWidget {
    Q_OBJECT

public:
    explicit MapView(QWidget* parent = nullptr);

    [[nodiscard]] const Viewport& viewport() const { return m_view; }

    /// Shows all of the content, and keeps doing so through resizes until the user pans or zooms.
    void fit();
    void centreOn(Vec2 point);

    /// Keeps the point under `anchor`, or under the middle, where it is.
    void setZoom(double zoom, std::optional<QPointF> anchor = {});
    void zoomBy(double steps, std::optional<QPointF> anchor = {});

    [[nodiscard]] QSize minimumSizeHint() const override { return {120, 80}; }

signals:
    void viewportChanged();

protected:
    /// What fit() shows.
    [[nodiscard]] virtual Box contentBounds() const = 0;

    /// Whether this press pans. A subclass that overrides a mouse handler calls this class's while isPanning().
    [[nodiscard]] virtual bool startsPanning(const QMouseEvent& event) const;
    [[nodiscard]] bool isPanning() const { return m_panAnchor.has_value(); }
    [[nodiscard]] bool isFitted() const { return m_fitted; }
    /// With `fitted`, it goes on to show all of the content.
    void setViewport(const Viewport& view, bool fitted);
    [[nodiscard]] Theme theme() const { return Theme::of(palette()); }

    /// The viewport to paint with, which lies on the screen's pixels.
    [[nodiscard]] Viewport paintedViewport() const { return m_view.onWholePixels(devicePixelRatioF()); }

    /// A caption in the top-left corner, and a frame while the view has the keyboard.
    void paintCaption(QPainter& painter, const QString& text) const;

    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] Viewport fittedViewport() const;

    Viewport m_view;
    bool m_fitted = true;
    std::optional<Vec2> m_panAnchor; ///< the point that is held under the mouse
};

/// One cell in the direction of an arrow key. Absent for any other key.
[[nodiscard]] std::optional<Cell> stepOfArrowKey(const QKeyEvent& event);

} // namespace tilestep
