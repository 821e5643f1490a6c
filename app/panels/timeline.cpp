#include "timeline.h"

#include <tilestep/analysis/explanation.h>

#include <QMouseEvent>
#include <QTextDocument>
#include <QToolTip>

namespace tilestep {

Timeline::Timeline(Playback& playback, QWidget* parent) : QWidget(parent), m_playback(playback)
{
    setAccessibleName(tr("Timeline"));
    setAccessibleDescription(tr("Left and Right step, plus and minus zoom, and 1 to 6 toggle a key in this frame."));
    setFocusPolicy(Qt::TabFocus); // a scrub leaves the keyboard with the simulation
    connect(&playback, &Playback::moved, this, &Timeline::keepPlayHeadInView);
    connect(&playback, &Playback::modeChanged, this, qOverload<>(&QWidget::update));
    connect(&playback.takes(), &Takes::lengthened, this, qOverload<>(&QWidget::update));
    connect(&playback.takes(), &Takes::rerun, this, &QWidget::updateGeometry);
    connect(&playback.takes(), &Takes::listChanged, this, qOverload<>(&QWidget::update));
}

QSize Timeline::minimumSizeHint() const
{
    // With room for items, or placing the first coin would shift the canvas under the pointer.
    return {240, static_cast<int>(kRuler) + 10 * (eventLane() + (hasRoomLane() ? 3 : 2)) + 26};
}

void Timeline::setPlot(Plot plot)
{
    m_plot = plot;
    update();
}

void Timeline::fit()
{
    m_zoomed.reset();
    update();
}

Timeline::Window Timeline::window() const
{
    return m_zoomed.value_or(Window{0, std::max(120.0, m_playback.lastFrame() * 1.03)});
}

double Timeline::xOf(double frame) const
{
    return kGutter + (frame - window().first) / window().length * (width() - kGutter);
}

double Timeline::frameAt(double x) const
{
    return window().first + (x - kGutter) / (width() - kGutter) * window().length;
}

int Timeline::keyLanes() const
{
    constexpr int kMost = 9; // as many as have a digit to toggle them
    return std::min(static_cast<int>(m_playback.recording().simulation().rules().actions.size()), kMost);
}

QRectF Timeline::lane(int index) const
{
    const double each = std::clamp(std::floor((height() - kRuler - 34) / plotLane()), 10.0, 16.0);
    const double top = kRuler + index * each;
    return {kGutter, top, width() - kGutter, index == plotLane() ? height() - top : each};
}

QString Timeline::textOfHeld(const Items& items)
{
    QStringList parts;
    for (const auto& [name, count] : items)
        parts << QString("%1 %2").arg(QString::number(count), toQt(name));
    return parts.join(", ");
}

void Timeline::keepPlayHeadInView()
{
    const int frame = m_playback.frame();
    if (m_zoomed && !m_drag && (frame < m_zoomed->first || frame > m_zoomed->first + m_zoomed->length))
        m_zoomed->first = std::max(0.0, frame - m_zoomed->length / 4);
    update();
}

void Timeline::zoom(double steps, double x)
{
    const Window old = window();
    const double length = std::max(8.0, old.length * std::exp2(-steps / 2));
    const double fixed = frameAt(x);
    m_zoomed = Window{std::max(0.0, fixed - (fixed - old.first) * length / old.length), length};
    length > std::max(120, m_playback.lastFrame()) ? fit() : update();
}

void Timeline::mousePressEvent(QMouseEvent* event)
{
    if (event->position().x() < kGutter - 4)
        return;
    m_drag = Drag{.frame = std::max(0.0, frameAt(event->position().x()))};
    if (event->button() != Qt::LeftButton) {
        m_drag->kind = Drag::Kind::Pan;
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_drag->kind = Drag::Kind::Loop;
    } else {
        for (int index = 0; index < keyLanes(); ++index) {
            if (lane(index).contains(event->position()))
                m_drag = Drag{Drag::Kind::Key, m_drag->frame, static_cast<Action>(index),
                              m_playback.takes().replay().inputs};
        }
    }
    mouseMoveEvent(event);
}

void Timeline::mouseMoveEvent(QMouseEvent* event)
{
    if (!m_drag)
        return;
    const double frame = frameAt(event->position().x());
    const auto [first, last] = std::minmax({m_drag->frame, std::clamp<double>(frame, 0, limits::kFrames - 1)});
    switch (m_drag->kind) {
    case Drag::Kind::Scrub: return m_playback.seek(floorToInt(frame + 0.5));
    case Drag::Kind::Loop:
        return m_playback.setLoop(last - first >= 1
                                      ? std::optional(FrameSpan{floorToInt(first + 0.5), floorToInt(last + 0.5)})
                                      : std::nullopt);
    case Drag::Kind::Pan:
        if (m_zoomed)
            m_zoomed->first = std::max(0.0, m_zoomed->first + m_drag->frame - frame);
        return update();
    case Drag::Kind::Key: {
        // The scale holds still, even if the edit makes the take longer.
        m_zoomed = window();
        const bool held = !m_drag->inputs.at(floorToInt(m_drag->frame)).has(m_drag->action);
        m_playback.pause();
        // The take as it was played stays in the list.
        if (!m_drag->continuing)
            m_playback.takes().add(m_playback.takes().replay());
        m_playback.takes().setInputs(
            m_drag->inputs.withAction(m_drag->action, held, floorToInt(first), floorToInt(last) + 1),
            std::exchange(m_drag->continuing, true));
    }
    }
}

void Timeline::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    m_drag.reset();
    if (m_zoomed && m_zoomed->first == 0 && m_zoomed->length >= m_playback.lastFrame())
        fit();
}

void Timeline::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->position().y() < kRuler)
        m_playback.takes().toggleBookmark(m_playback.frame());
    else
        mousePressEvent(event);
}

void Timeline::wheelEvent(QWheelEvent* event)
{
    const double notches =
        static_cast<double>(event->angleDelta().y() + event->angleDelta().x()) / int{QWheelEvent::DefaultDeltasPerStep};
    if (event->modifiers().testFlag(Qt::ControlModifier))
        return zoom(notches, event->position().x());
    if (m_zoomed)
        m_zoomed->first =
            std::clamp<double>(m_zoomed->first - notches * m_zoomed->length / 8, 0, m_playback.lastFrame());
    update();
}

void Timeline::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int frame = m_playback.frame();
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        m_playback.seek(frame + (key == Qt::Key_Left ? -1 : 1));
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoom(key == Qt::Key_Minus ? -1 : 1, xOf(frame));
    } else if (key >= Qt::Key_1 && key < Qt::Key_1 + keyLanes() && frame > 0) {
        const auto action = static_cast<Action>(key - Qt::Key_1);
        const InputTrack& inputs = m_playback.takes().replay().inputs;
        m_playback.takes().setInputs(inputs.withAction(action, !inputs.at(frame - 1).has(action), frame - 1, frame),
                                     false);
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool Timeline::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Recording& recording = m_playback.recording();
    QStringList lines;
    if (lane(eventLane()).contains(help->pos())) {
        constexpr qsizetype kMostLines = 8;
        const int last = std::min(ceilToInt(frameAt(help->x() + 4)), recording.lastFrame());
        for (int frame = std::max(0, floorToInt(frameAt(help->x() - 4))); frame <= last && lines.size() < kMostLines;
             ++frame) {
            const Simulation room = recording.simulation().inRoom(recording.samples()[frame].room);
            for (const Event& happened : recording.eventsAt(frame))
                lines << QString("%1  %2").arg(QString::number(frame), toQt(tell(room, happened)));
            for (const Reaction& reaction : recording.reactionsAt(frame))
                lines << QString("%1  %2").arg(QString::number(frame), toQt(tellReaction(room, reaction)));
        }
    } else if (laneOfRooms().contains(help->pos())) {
        const int frame = std::clamp(ceilToInt(frameAt(help->x())), 0, recording.lastFrame());
        lines << toQt((*recording.simulation().project())[recording.samples()[frame].room].name);
    } else if (laneOfItems().contains(help->pos())) {
        const Items& held = recording.holdingsAt(floorToInt(frameAt(help->x()))).items;
        lines << (held.empty() ? tr("No items are held.") : textOfHeld(held));
    } else {
        const bool onKeys = help->y() >= kRuler && help->y() < lane(keyLanes()).top();
        lines << (onKeys ? tr("Drag to hold or release this key.")
                         : tr("Drag to scrub. Shift+drag sets a loop. Ctrl+wheel zooms."));
    }
    QToolTip::showText(help->globalPos(), lines.empty() ? QString() : Qt::convertFromPlainText(lines.join('\n')), this);
    return true;
}

} // namespace tilestep

#include "moc_timeline.cpp"
