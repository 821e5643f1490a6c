#include "tool.h"

#include "formats/tiling/rule_painting.h"

namespace tilestep {

void Tool::press(const Pointer& pointer)
{
    m_dragging = true;
    m_pressed = m_previous = pointer;
    m_gesture = context().document().newGesture();
    m_levelAtPress = level();
    begin(pointer);
}

void Tool::drag(const Pointer& pointer)
{
    if (!m_dragging)
        return;
    extend(pointer);
    m_previous = pointer;
}

void Tool::release(const Pointer& pointer)
{
    if (pointer.at != m_previous.at)
        drag(pointer);
    if (std::exchange(m_dragging, false))
        finish(pointer);
}

void Tool::paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const
{
    if (pointer)
        overlay.outline(level().map.boundsOf(pointer->cell), {colors::kPlain, Qt::SolidLine, 1});
}

void Tool::revise(const QString& text, const std::function<void(Level&)>& change)
{
    Level edited = m_levelAtPress;
    change(edited);
    followTileRules(m_levelAtPress, edited);
    context().document().replace(text, std::move(edited), m_gesture);
}

void Tool::repaint(const QString& text, const std::function<void(LayerPainter&)>& strokes)
{
    if (context().checkPaintable())
        revise(text, [&](Level& edited) {
            paintLayer(edited, context().layer(), context().cells(), context().terrainPaint(), strokes);
        });
}

Vec2 Tool::snapped(Vec2 point, const Pointer& pointer) const
{
    const Vec2 step = options().snap != pointer.control() ? level().map.tileSize() / 2 : Vec2{1, 1};
    return {std::round(point.x / step.x) * step.x + 0.0, std::round(point.y / step.y) * step.y + 0.0};
}

} // namespace tilestep
