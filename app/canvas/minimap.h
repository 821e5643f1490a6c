#pragma once

#include "canvas/edit_canvas.h"

namespace tilestep {

/// The whole level in small, with a frame around what the canvas shows. A click or a drag moves the canvas there.
class Minimap : public QWidget {
    Q_OBJECT

public:
    Minimap(const Workbench& bench, EditCanvas& canvas, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {200, 120}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override { mouseMoveEvent(event); }
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] Viewport overview() const;

    Workbench m_bench;
    MapCache m_map{m_bench.images};
    EditCanvas& m_canvas;
};

} // namespace tilestep
