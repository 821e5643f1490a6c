#pragma once

#include "playback/playback.h"

#include <QWidget>

namespace tilestep {

/// The current take along time: a ruler, a lane for each key and each contact, marks for events, the items
/// that are held, a project's rooms, and a plot.
///
/// A drag scrubs, or in a key's lane holds or releases that key. Shift+drag sets the loop, a double click on the ruler
/// sets a bookmark, Ctrl+wheel zooms and the wheel scrolls.
class Timeline : public QWidget {
    Q_OBJECT

public:
    enum class Plot : std::uint8_t { Velocity, Position };

    explicit Timeline(Playback& playback, QWidget* parent = nullptr);

    void setPlot(Plot plot);

    /// Shows the whole take, and goes on doing so as it grows.
    void fit();

    /// Frame `n` stands at xOf(n), and the input that led to it lies just before.
    [[nodiscard]] double xOf(double frame) const;
    [[nodiscard]] QRectF laneOf(Action action) const { return lane(static_cast<int>(action)); }
    [[nodiscard]] QRectF laneOfEvents() const { return lane(eventLane()); }
    /// Empty if the level has no items.
    [[nodiscard]] QRectF laneOfItems() const { return hasItemLane() ? lane(eventLane() + 1) : QRectF(); }
    /// Empty unless the take is of a project.
    [[nodiscard]] QRectF laneOfRooms() const { return hasRoomLane() ? lane(plotLane() - 1) : QRectF(); }

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    static constexpr double kGutter = 84;
    static constexpr double kRuler = 17;

    /// The frames in view.
    struct Window {
        double first = 0;
        double length = 0;
    };

    struct Drag {
        enum class Kind : std::uint8_t { Scrub, Loop, Key, Pan };

        Kind kind = Kind::Scrub;
        double frame = 0; ///< where it began
        Action action = Action::Left;
        InputTrack inputs; ///< as they were when it began
        bool continuing = false;
    };

    [[nodiscard]] Window window() const;
    [[nodiscard]] double frameAt(double x) const;
    [[nodiscard]] int keyLanes() const;
    [[nodiscard]] int eventLane() const { return keyLanes() + static_cast<int>(kSides.size()); }
    [[nodiscard]] bool hasItemLane() const { return !m_playback.recording().simulation().items().empty(); }
    [[nodiscard]] bool hasRoomLane() const { return m_playback.recording().simulation().project() != nullptr; }
    [[nodiscard]] int plotLane() const { return eventLane() + 1 + (hasItemLane() ? 1 : 0) + (hasRoomLane() ? 1 : 0); }
    [[nodiscard]] QRectF lane(int index) const;
    [[nodiscard]] static QString textOfHeld(const Items& items);
    void keepPlayHeadInView();
    void zoom(double steps, double x);

    void paintRuler(QPainter& painter) const;
    void paintLaneNames(QPainter& painter) const;
    void paintKeys(QPainter& painter) const;
    void paintSamples(QPainter& painter) const;
    void paintHeldItems(QPainter& painter) const;
    void paintRooms(QPainter& painter) const;
    void paintBar(QPainter& painter, const QRectF& row, FrameSpan frames, const QString& text, QColor color) const;
    void paintPlot(QPainter& painter, FrameSpan frames) const;
    void paintMarks(QPainter& painter) const;

    Playback& m_playback;
    Plot m_plot = Plot::Velocity;
    std::optional<Window> m_zoomed;
    std::optional<Drag> m_drag;
};

} // namespace tilestep
