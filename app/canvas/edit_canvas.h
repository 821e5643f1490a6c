#pragma once

#include "canvas/map_view.h"
#include "canvas/workbench.h"
#include "document/delay.h"
#include "render/world/room_pictures.h"

#include <QElapsedTimer>

namespace tilestep {

/// The view in which a level is painted. It turns mouse and key events into pointer events for the current tool, and
/// draws the run's path over the map. Without a mouse, the arrows move the pointer and Enter is its button.
/// In a project it shows the room in hand among its neighbours, and a double click on one of those takes that in hand.
class EditCanvas : public MapView {
    Q_OBJECT

public:
    explicit EditCanvas(const Workbench& bench, QWidget* parent = nullptr);

    /// Where the pointer is or last was.
    [[nodiscard]] const Pointer& lastPointer() const { return m_pointer; }
    [[nodiscard]] bool hasPointer() const { return m_pointerShown; }

    /// Where the followed entity's box would be with its feet at the pointer. Absent unless that is on the map.
    [[nodiscard]] std::optional<Vec2> positionAtPointer() const;

    [[nodiscard]] const std::vector<JumpArc>& shownJumpArcs();

signals:
    void pointerMoved();

protected:
    [[nodiscard]] Box contentBounds() const override;
    [[nodiscard]] bool startsPanning(const QMouseEvent& event) const override;

    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    /// How a room was last looked at.
    struct RoomView {
        Vec2 centre;
        double zoom = 1;
    };

    void followRoom();
    void followProject(const Project& before);
    /// The other room that a click at the pointer is meant for.
    [[nodiscard]] std::optional<int> neighbourAtPointer() const;
    void takeNeighbourInHand(int room);
    [[nodiscard]] std::vector<JumpArc> jumpArcsInProject(Vec2 position);
    /// The project's player, or else the followed entity. Null if there is none.
    [[nodiscard]] const Simulation::Actor* jumper() const;
    void chooseTool();
    void followPlayHead();
    void onLevelChanged(const LevelDiff& diff);
    void movePointer(Vec2 at, Qt::KeyboardModifiers modifiers);

    /// Lets the tool handle an event. Any other change to the level ends its drag.
    void useTool(void (Tool::*handler)(const Pointer&));

    void paintEntityMarks(OverlayPainter& overlay) const;

    Workbench m_bench;
    MapCache m_map{m_bench.images};
    RoomPictures m_neighbours{m_bench.images, m_bench.rules(), [this] { update(); }};
    int m_roomId = 0;
    std::map<int, RoomView> m_roomViews;     ///< by id, of the rooms that were not fitted
    std::optional<Pointer> m_pressNextDoor;  ///< which the tool gets only if it becomes a drag
    std::optional<Simulation> m_projectPlay; ///< of the room in hand; absent when out of date
    QString m_toolId;
    std::unique_ptr<Tool> m_tool;
    bool m_toolIsActing = false;
    Pointer m_pointer;
    bool m_pointerShown = false;
    bool m_spaceHeld = false;
    std::optional<Cell> m_captureStart;
    std::optional<std::vector<JumpArc>> m_jumpArcs; ///< absent when out of date
    QElapsedTimer m_animationTime;
    Delay m_sharpen{50, [this] { update(); }};
    Delay m_lateRepaint{100, [this] { update(); }};
};

} // namespace tilestep
