#pragma once

#include "canvas/map_view.h"
#include "canvas/workbench.h"

namespace tilestep {

/// Shows the chosen tileset with each tile's collision, and selects its tiles: a drag takes a block, Ctrl adds or
/// takes away, and the arrows move, with Shift to extend.
class SheetView : public MapView {
    Q_OBJECT

public:
    explicit SheetView(const Workbench& bench, QWidget* parent = nullptr);

    /// Where a tile is in the view's plane, in which tiles lie edge to edge.
    [[nodiscard]] Box boundsOfTile(int index) const;

protected:
    [[nodiscard]] Box contentBounds() const override;

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The sheet as a map of blank cells, for its geometry.
    [[nodiscard]] TileMap layout() const;
    void selectTo(Cell cell);
    /// Shows as much of the sheet as leaves its tiles large enough to be told apart.
    void showFromCorner();
    void keepSheetInView();
    void paintScrollMarks(QPainter& painter) const;

    Workbench m_bench;
    Box m_shownBounds = contentBounds();
    double m_ownZoom = 0; ///< what showFromCorner() last chose
    Cell m_anchor;
    Cell m_head;
    std::set<int> m_kept; ///< selected before this drag, with Ctrl
};

} // namespace tilestep
