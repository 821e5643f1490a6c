#pragma once

#include "document/edits/shape_edits.h"
#include "render/viewport.h"

#include <QImage>
#include <QWidget>

namespace tilestep {

/// A tile's collision shapes over its art, enlarged. They are chosen and dragged as on the canvas, by whole pixels,
/// and stay within the cell, or within what they already cover beyond it.
class TileShapesEditor : public QWidget {
    Q_OBJECT

public:
    explicit TileShapesEditor(QWidget* parent = nullptr);

    /// `art` may be null.
    void setShapes(std::vector<CollisionShape> shapes, Vec2 tileSize, const QImage& art);

    /// An index into the shapes, or -1 if there are none.
    [[nodiscard]] int chosen() const { return std::min(m_chosen, static_cast<int>(m_shapes.size()) - 1); }
    void choose(int index);

    [[nodiscard]] Viewport view() const;

signals:
    void edited(const std::vector<tilestep::CollisionShape>& shapes);
    void dragEnded();
    void choiceChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    std::vector<CollisionShape> m_shapes;
    Box m_cell{0, 0, 1, 1};
    Box m_room = m_cell; ///< what is shown, which does not change during a drag
    QImage m_art;
    int m_chosen = 0;
    std::optional<ShapeGrip> m_grip;
    std::vector<CollisionShape> m_shapesAtPress;
    Vec2 m_pressed;
};

} // namespace tilestep
