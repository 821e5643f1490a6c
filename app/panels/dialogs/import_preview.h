#pragma once

#include "canvas/map_view.h"
#include "document/image_store.h"

#include <tilestep/sim/rules.h>

namespace tilestep {

/// A level's art, dimmed, under its collision in one bright colour for each role.
class ImportPreview final : public MapView {
public:
    ImportPreview(const Rules& rules, ImageStore& images, std::function<void(Cell)> clicked);

    void setLevel(Level level);

protected:
    [[nodiscard]] Box contentBounds() const override { return m_level.map.bounds(); }
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    Level m_level;
    const Rules& m_rules;
    ImageStore& m_images;
    std::function<void(Cell)> m_clicked;
};

} // namespace tilestep
