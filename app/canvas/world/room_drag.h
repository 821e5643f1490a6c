#pragma once

#include "document/project/room_selection.h"
#include "render/overlay_painter.h"
#include "render/world/world_layout.h"

namespace tilestep {

/// One use of the left button in the world view: a click, or a drag that moves rooms, resizes one or selects some.
/// The document changes only when it finishes, and must not change before.
class RoomDrag {
    Q_DECLARE_TR_FUNCTIONS(RoomDrag)

public:
    RoomDrag(Document& document, RoomSelection& selection, const WorldLayout& layout, QPointF at,
             Qt::KeyboardModifiers modifiers);

    /// `layout` is of the preview(), if there is one.
    void moveTo(const WorldLayout& layout, QPointF at, Qt::KeyboardModifiers modifiers);
    /// It may be called on a copy, since its edit ends any drag.
    void finish(const WorldLayout& layout);

    /// The project as it would be, while rooms are being moved.
    [[nodiscard]] const std::optional<Project>& preview() const { return m_preview; }
    [[nodiscard]] bool hasMoved() const { return m_hasMoved; }
    /// The view of `overlay` is the surface itself.
    void paint(OverlayPainter& overlay, const WorldLayout& layout) const;

    /// The sides by which a press at a point would resize the selected room.
    [[nodiscard]] static Contacts gripAt(const RoomSelection& selection, const WorldLayout& layout, QPointF at);
    /// The room that has grips: the only selected one, if it can be resized and is not too small to aim at.
    [[nodiscard]] static std::optional<int> grippedRoom(const RoomSelection& selection, const WorldLayout& layout);
    /// Where a click at a point would add a room.
    [[nodiscard]] static std::optional<FreePlace> offeredPlace(const WorldLayout& layout, QPointF at);

private:
    void previewMove(const WorldLayout& layout, bool snaps);
    [[nodiscard]] QRectF band(const Viewport& view) const;

    Document& m_document;
    RoomSelection& m_selection;
    QPointF m_pressed;
    Vec2 m_from; ///< in the world
    Vec2 m_to;
    bool m_adds;               ///< to the selection
    Contacts m_sides;          ///< if it resizes
    std::optional<int> m_room; ///< that was pressed on
    RoomList m_moving;         ///< those that were selected when it began to move
    bool m_hasMoved = false;
    bool m_isOverShelf = false;
    std::optional<Project> m_preview;
    CellRange m_range; ///< of the resized room
};

} // namespace tilestep
