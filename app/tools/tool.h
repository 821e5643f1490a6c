#pragma once

#include "document/edit_context.h"
#include "document/image_store.h"
#include "render/overlay_painter.h"

#include <QCoreApplication>

namespace tilestep {

/// The mouse, or the keyboard's stand-in for it, in the level's own coordinates.
struct Pointer {
    Vec2 at;
    Cell cell;
    Qt::KeyboardModifiers modifiers;
    double reach = 1; ///< how near, in map pixels, counts as on a handle
    double zoom = 1;  ///< screen pixels for each map pixel

    [[nodiscard]] bool shift() const { return modifiers.testFlag(Qt::ShiftModifier); }
    [[nodiscard]] bool control() const { return modifiers.testFlag(Qt::ControlModifier); }
};

/// The switches that all tools share.
struct ToolOptions {
    bool random = false;               ///< paint single tiles picked at random from the stamp
    bool snap = true;                  ///< entities and the points of routes and outlines go by half tiles, not pixels
    std::string preset = "platformer"; ///< the id of the Preset to be placed
    int width = 1;                     ///< in cells, of what paints or erases one tile along a line
};

/// Turns pointer events into edits. One drag, from press() to release(), is one undo step.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    /// What every tool works with. All of it outlives the tools.
    struct Environment {
        EditContext& context;
        ImageStore& images;
        const ToolOptions& options;
    };

    explicit Tool(const Environment& environment) : m_environment(environment) {}
    virtual ~Tool() = default;
    Q_DISABLE_COPY_MOVE(Tool)

    void press(const Pointer& pointer);
    void drag(const Pointer& pointer);
    void release(const Pointer& pointer);

    /// Ends a drag where it is, or abandons whatever else is half done. Returns false if there was nothing.
    virtual bool cancel() { return std::exchange(m_dragging, false); }

    virtual void doubleClick(const Pointer& pointer) { press(pointer); }

    /// Returns false to let the canvas capture a stamp instead.
    virtual bool rightClick(const Pointer& /*pointer*/) { return false; }

    /// Shows what a click at `pointer` would do, or the drag so far. `pointer` is absent off the canvas.
    virtual void paint(OverlayPainter& overlay, const std::optional<Pointer>& pointer) const;

protected:
    virtual void begin(const Pointer& pointer) { extend(pointer); }
    virtual void extend(const Pointer& /*pointer*/) {}
    virtual void finish(const Pointer& /*pointer*/) {}

    [[nodiscard]] EditContext& context() const { return m_environment.context; }
    [[nodiscard]] const Level& level() const { return m_environment.context.level(); }
    [[nodiscard]] ImageStore& images() const { return m_environment.images; }
    [[nodiscard]] const ToolOptions& options() const { return m_environment.options; }

    [[nodiscard]] bool dragging() const { return m_dragging; }
    [[nodiscard]] const Pointer& pressed() const { return m_pressed; }
    [[nodiscard]] const Pointer& previous() const { return m_previous; }
    [[nodiscard]] const QString& gesture() const { return m_gesture; }
    [[nodiscard]] const Level& levelAtPress() const { return m_levelAtPress; }

    /// Replaces what this drag has done so far with `change`, so that the level itself is the preview.
    void revise(const QString& text, const std::function<void(Level&)>& change);

    /// As revise(), on the current layer and within the selection.
    void repaint(const QString& text, const std::function<void(LayerPainter&)>& strokes);

    /// A drag that paints so many cells, so many `times`, shows only their outline, and changes them when it ends.
    [[nodiscard]] static bool isTooLargeToPreview(const CellRange& range, int times = 1)
    {
        constexpr int kMostCells = 256 * 256;
        return !range.empty() && range.cols() * range.rows() > kMostCells / times;
    }

    /// The cells that the brush's width covers at one.
    [[nodiscard]] CellRange widened(Cell cell) const
    {
        const int width = options().width;
        return {cell - Cell{(width - 1) / 2, (width - 1) / 2}, cell + Cell{width / 2, width / 2}};
    }

    /// To half tiles if snapping is on, and otherwise to pixels. Ctrl does the opposite.
    [[nodiscard]] Vec2 snapped(Vec2 point, const Pointer& pointer) const;

private:
    Environment m_environment;
    bool m_dragging = false;
    Pointer m_pressed;
    Pointer m_previous;
    QString m_gesture;
    Level m_levelAtPress;
};

} // namespace tilestep
