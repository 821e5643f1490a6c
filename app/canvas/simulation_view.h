#pragma once

#include "canvas/map_view.h"
#include "canvas/workbench.h"

namespace tilestep {

/// Shows the frame at the play head, with its overlays. While it has the keyboard, the game's keys drive the run.
/// A click follows an entity or asks which frames touched a tile; a drag pans. In a project it shows the room
/// that the player is in, which is taken in hand when the play head comes to rest there.
class SimulationView : public MapView {
    Q_OBJECT

public:
    explicit SimulationView(const Workbench& bench, QWidget* parent = nullptr);

    /// As a player will see it: the art alone, from further off.
    void showAsGame(bool asGame);

signals:
    /// Esc was pressed while it is shown as a game.
    void gameLeft();

protected:
    [[nodiscard]] Box contentBounds() const override { return m_bench.scene().asPlayed().level.map.bounds(); }
    [[nodiscard]] bool startsPanning(const QMouseEvent& event) const override;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    [[nodiscard]] std::optional<Action> actionOf(const QKeyEvent& event) const;
    /// Suits the zoom to the view's size, until the user has zoomed.
    void chooseZoom();
    void followPlayer();
    void takeRoomInHand();
    void keepEntityInView();
    void sendHeldKeys();
    [[nodiscard]] Look look() const;
    [[nodiscard]] QString caption() const;

    Workbench m_bench;
    MapCache m_map{m_bench.images};
    RoomPictures m_neighbours{m_bench.images, m_bench.rules(), [this] { update(); }};
    std::optional<Vec2> m_origin; ///< of the room that the viewport is in
    int m_frame = 0;              ///< that was shown last
    std::vector<HeroKeys::Key> m_heldKeys;
    QPointF m_pressedAt;
    std::optional<double> m_ownZoom; ///< what chooseZoom() last chose
    bool m_isGame = false;
};

} // namespace tilestep
