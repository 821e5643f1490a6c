#pragma once

#include <tilestep/world/tile.h>

#include <QImage>
#include <QWidget>

namespace tilestep {

/// A shape over its art, enlarged. A slope's two heights are dragged. A mask is drawn pixel by pixel: a drag that
/// starts on a clear pixel draws, and one that starts on an opaque pixel erases. The arrows and Space do the same.
class ShapeEditor : public QWidget {
    Q_OBJECT

public:
    explicit ShapeEditor(QWidget* parent = nullptr);

    /// `size` is in pixels. `art` may be null.
    void setShape(const Shape& shape, QSize size, const QImage& art);

    /// Where the pixels are drawn.
    [[nodiscard]] QRectF area() const;

signals:
    void edited(const tilestep::Shape& shape);
    void dragEnded();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] Vec2 pixelAt(QPointF position) const;
    void drawTo(Cell pixel);

    Shape m_shape;
    QSize m_size{1, 1};
    QImage m_art;
    bool m_holdsLeft = false;
    bool m_draws = true;
    Cell m_cursor;
};

} // namespace tilestep
