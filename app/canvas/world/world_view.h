#pragma once

#include "canvas/map_view.h"
#include "canvas/workbench.h"
#include "render/world/survey_painter.h"
#include "render/world/world_painter.h"
#include "room_drag.h"

#include <QLineEdit>
#include <QVariantAnimation>

namespace tilestep {

/// The view in which a project's rooms are arranged. It shows one layer at a time, the take's way through the rooms,
/// and what a survey has found.
class WorldView : public MapView {
    Q_OBJECT

public:
    explicit WorldView(const Workbench& bench, QWidget* parent = nullptr);
    ~WorldView() override;

    /// Of the project as it is shown, which during a drag is as it would be. It lasts until the next event.
    [[nodiscard]] WorldLayout layoutOfRooms() const;
    [[nodiscard]] const WorldPainter& worldPainter() const { return m_painter; }

    /// Lets the user type the name of the selected room, where it is.
    void startRenaming();
    /// Asks for the canvas on the selected room, if that could be read.
    void editSelected();

signals:
    /// The room in hand is to be edited.
    void roomOpened();

protected:
    [[nodiscard]] Box contentBounds() const override;
    [[nodiscard]] bool startsPanning(const QMouseEvent& event) const override;
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    [[nodiscard]] const Project& project() const { return *m_bench.document().project(); }
    [[nodiscard]] RoomSelection& selection() const { return m_bench.session.rooms; }
    [[nodiscard]] QString descriptionOf(int room) const;
    [[nodiscard]] std::optional<SurveyMark> markAt(QPointF point) const;
    void bringSelectionIntoSight();
    void paintOffers(OverlayPainter& overlay, const WorldLayout& layout) const;
    void placeNameField();
    /// A name that is refused stays in the field if it `mayStay`.
    void finishRenaming(bool mayStay);
    void stopRenaming();
    void nudge(Cell step, const QKeyEvent& event);

    Workbench m_bench;
    WorldPainter m_painter{m_bench.images, m_bench.rules(), [this] { update(); }};
    std::optional<RoomDrag> m_drag;
    std::optional<QPointF> m_pointer; ///< while it hovers
    bool m_spaceHeld = false;
    double m_shelfScroll = 0;
    QString m_nudging; ///< the gesture of the key that is down
    QVariantAnimation m_zooming;
    QPointF m_zoomAnchor;
    QLineEdit m_nameField{this};
    std::optional<int> m_renamedId;
};

} // namespace tilestep
