#include "render/entity_symbols.h"
#include "render/theme.h"
#include "timeline.h"

#include <tilestep/geometry/text.h>

#include <QPainter>

namespace tilestep {
namespace {

/// An overlay colour, made dark enough to read on a light panel.
QColor onPanel(QColor color, const QPalette& palette)
{
    return palette.color(QPalette::Base).lightness() < 128 ? color : color.darker(150);
}

/// A cross for a death, a square for a rule (hollow if none applied), a diamond for a hit, a triangle for a boundary
/// and a dot for a tile.
void paintEventMark(QPainter& painter, QPointF at, const Sample& sample, const QPalette& palette)
{
    painter.setPen(Qt::NoPen);
    if (sample.has(Event::Kind::Died) || sample.has(Event::Kind::Crushed)) {
        painter.setPen(QPen(onPanel(colors::kContact, palette), 2));
        painter.drawLines(
            QList<QLineF>{{at + QPointF(-4, -4), at + QPointF(4, 4)}, {at + QPointF(-4, 4), at + QPointF(4, -4)}});
    } else if (sample.hasFiring || sample.hasRefusal) {
        const QColor color = onPanel(colors::kGood, palette);
        painter.setPen(QPen(color, 1.2));
        painter.setBrush(sample.hasFiring ? QBrush(color) : QBrush());
        painter.drawRect(QRectF(at - QPointF(3, 3), QSizeF(6, 6)));
    } else if (sample.has(Event::Kind::Hit)) {
        painter.setBrush(onPanel(colors::kMiss, palette));
        painter.drawPolygon(QList{at + QPointF(0, -5), at + QPointF(4, 0), at + QPointF(0, 5), at + QPointF(-4, 0)});
    } else if (sample.has(Event::Kind::LeftBoundary)) {
        painter.setBrush(onPanel(colors::kMask, palette));
        painter.drawPolygon(QList{at + QPointF(0, -4), at + QPointF(4, 4), at + QPointF(-4, 4)});
    } else if (sample.has(Event::Kind::EnteredTile)) {
        painter.setBrush(palette.placeholderText());
        painter.drawEllipse(at, 1.5, 1.5);
    }
}

} // namespace

void Timeline::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(10);
    painter.setFont(small);
    painter.fillRect(rect(), palette().base());
    paintLaneNames(painter);

    painter.setClipRect(QRectF(kGutter - 5, 0, width(), height()));
    paintRuler(painter);
    paintKeys(painter);
    paintSamples(painter);
    paintHeldItems(painter);
    paintRooms(painter);
    paintMarks(painter);
    if (m_playback.lastFrame() == 0) {
        painter.setFont(font());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        const QString hint = tr("Press F5 and play. Every frame is recorded here.");
        painter.fillRect(painter.boundingRect(rect(), Qt::AlignCenter, hint).adjusted(-6, -2, 6, 2), palette().base());
        painter.drawText(rect(), Qt::AlignCenter, hint);
    }
}

void Timeline::paintLaneNames(QPainter& painter) const
{
    for (int index = 0; index <= plotLane(); ++index) {
        const QRectF row = lane(index).adjusted(-kGutter, 0, 0, 0);
        const bool opensGroup = index == 0 || index == keyLanes() || index >= eventLane();
        if (index % 2 == 1 && index != plotLane())
            painter.fillRect(row, faded(palette().color(QPalette::Text), 0.05));
        if (opensGroup)
            painter.fillRect(QRectF(row.topLeft(), QSizeF(row.width(), 1)),
                             faded(palette().color(QPalette::Text), 0.25));

        const QRectF gutter(4, row.y() - 2, kGutter - 12, lane(0).height() + 4);
        painter.setPen(palette().color(QPalette::Text));
        if (opensGroup && index < plotLane())
            painter.drawText(gutter, Qt::AlignVCenter,
                             index == 0                     ? tr("Keys")
                             : index == keyLanes()          ? tr("Contacts")
                             : index == eventLane()         ? tr("Events")
                             : lane(index) == laneOfItems() ? tr("Items")
                                                            : tr("Room"));
        painter.setPen(palette().color(QPalette::PlaceholderText));
        if (index >= eventLane())
            continue;
        const QString name =
            toQt(index < keyLanes() ? std::string_view(m_playback.recording().simulation().rules().actions[index])
                                    : kSideNames[index - keyLanes()]);
        const int room = static_cast<int>(index == 0 ? gutter.width() / 2 : gutter.width());
        painter.drawText(gutter, Qt::AlignRight | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(name, Qt::ElideMiddle, room));
    }
}

void Timeline::paintRuler(QPainter& painter) const
{
    int step = 1;
    for (int index = 0; xOf(step) - xOf(0) < 64; ++index)
        step = step * std::array{4, 5, 4}[index % 3] / 2; // 1, 2, 5, 10
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (int frame = ceilToInt(window().first / step) * step; xOf(frame) < width(); frame += step) {
        painter.fillRect(QRectF(xOf(frame), 3, 1, height()), faded(palette().color(QPalette::Text), 0.12));
        const QString label = QString::number(frame);
        if (xOf(frame) + 4 + painter.fontMetrics().horizontalAdvance(label) <= width())
            painter.drawText(QPointF(xOf(frame) + 4, kRuler - 5), label);
    }
}

void Timeline::paintKeys(QPainter& painter) const
{
    const auto& stretches = m_playback.takes().replay().inputs.stretches();
    for (auto stretch = std::ranges::upper_bound(stretches, floorToInt(window().first), {}, &InputTrack::Stretch::end);
         stretch != stretches.end() && xOf(stretch->begin) < width(); ++stretch) {
        const double left = std::max(xOf(stretch->begin), kGutter);
        const double length = std::max(std::min<double>(xOf(stretch->end), width()) - left, 1.0);
        for (int index = 0; index < keyLanes(); ++index) {
            // Analog input fills its lane in proportion.
            const Side side = kSides[index % kSides.size()];
            double strength = stretch->input.has(static_cast<Action>(index)) ? 1 : 0;
            if (stretch->input.axis && index < std::ssize(kSides))
                strength = std::clamp(signOf(side) * (*stretch->input.axis)[axisOf(side)], 0.0, 1.0);
            if (strength > 0)
                painter.fillRect(QRectF(left, lane(index).y() + 2, length, (lane(index).height() - 3) * strength),
                                 onPanel(colors::kBox, palette()));
        }
    }
}

void Timeline::paintSamples(QPainter& painter) const
{
    const std::vector<Sample>& samples = m_playback.recording().samples();
    const FrameSpan frames{std::max(0, floorToInt(window().first)),
                           std::min(ceilToInt(window().first + window().length), m_playback.recording().lastFrame())};
    if (frames.last <= frames.first)
        return;

    // All the frames that fall on one column of pixels are drawn as one.
    const int perColumn = std::max(1, floorToInt(frameAt(1) - frameAt(0)));
    const QColor contact = onPanel(colors::kContact, palette());
    for (int first = frames.first; first <= frames.last; first += perColumn) {
        Sample merged;
        for (const Sample& sample : std::span(samples).subspan(first, std::min(perColumn, frames.last + 1 - first))) {
            merged.contacts.add(sample.contacts);
            merged.events |= sample.events;
            merged.hasFiring = merged.hasFiring || sample.hasFiring;
            merged.hasRefusal = merged.hasRefusal || sample.hasRefusal;
        }
        const double left = std::floor(xOf(first - 1));
        for (const Side side : kSides) {
            const QRectF row = lane(keyLanes() + static_cast<int>(side));
            if (merged.contacts.has(side))
                painter.fillRect(QRectF(left, row.y() + 2, std::max(std::floor(xOf(first - 1 + perColumn)) - left, 1.0),
                                        row.height() - 3),
                                 contact);
        }
        painter.setRenderHint(QPainter::Antialiasing);
        paintEventMark(painter, {xOf(first), lane(eventLane()).center().y() + 0.5}, merged, palette());
        painter.setRenderHint(QPainter::Antialiasing, false);
    }
    paintPlot(painter, frames);
}

void Timeline::paintHeldItems(QPainter& painter) const
{
    const Recording& recording = m_playback.recording();
    const std::vector<Holdings>& holdings = recording.holdings();
    const QRectF row = laneOfItems();
    for (auto held = holdings.begin(); held != holdings.end() && hasItemLane();) {
        const auto next =
            std::find_if(held, holdings.end(), [&](const Holdings& later) { return later.items != held->items; });
        if (!held->items.empty())
            paintBar(painter, row, {held->frame, next == holdings.end() ? recording.lastFrame() : next->frame},
                     textOfHeld(held->items), faded(symbolOfItem(held->items.rbegin()->first).color, 0.4));
        held = next;
    }
}

void Timeline::paintRooms(QPainter& painter) const
{
    const Recording& recording = m_playback.recording();
    const std::vector<Sample>& samples = recording.samples();
    const int last = std::min(ceilToInt(window().first + window().length), recording.lastFrame());
    for (int first = std::max(floorToInt(window().first), 0); first < last && hasRoomLane();) {
        const int room = samples[first + 1].room;
        int end = first + 1;
        while (end < last && samples[end + 1].room == room)
            ++end;
        paintBar(painter, laneOfRooms(), {first, end}, toQt((*recording.simulation().project())[room].name),
                 faded(colors::kCompared[room % colors::kCompared.size()], 0.3));
        first = end;
    }
}

void Timeline::paintBar(QPainter& painter, const QRectF& row, FrameSpan frames, const QString& text, QColor color) const
{
    const double left = std::max(xOf(frames.first), kGutter);
    const double right = std::min<double>(xOf(frames.last), width());
    if (right < left)
        return;
    const QRectF bar(left, row.y() + 1, std::max(right - left - 1, 1.0), row.height() - 1);
    painter.fillRect(bar, color);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(bar.adjusted(3, -3, 0, 2), Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, floorToInt(bar.width()) - 4));
}

void Timeline::paintPlot(QPainter& painter, FrameSpan frames) const
{
    const std::vector<Sample>& samples = m_playback.recording().samples();
    const QRectF area = lane(plotLane()).adjusted(0, 4, 0, -3);
    const int perColumn = std::max(1, floorToInt(frameAt(1) - frameAt(0)));
    painter.save();
    for (const Axis axis : kAxes) {
        const auto value = [&](const Sample& sample) {
            return (m_plot == Plot::Velocity ? sample.velocity : sample.position)[axis];
        };
        const auto extremes = [&](int first, int count) {
            const auto [least, most] = std::ranges::minmax(std::span(samples).subspan(first, count), {}, value);
            return std::pair(value(least), value(most));
        };
        const auto [low, high] = extremes(frames.first, frames.last + 1 - frames.first);
        QPolygonF line;
        for (int first = frames.first; first <= frames.last; first += perColumn) {
            const auto [least, most] = extremes(first, std::min(perColumn, frames.last + 1 - first));
            for (const double height : {least, most}) {
                // Right is drawn up and y is drawn down, as on the map.
                const double share = high > low ? (height - low) / (high - low) : 0.5;
                line << QPointF(xOf(first), area.top() + (axis == Axis::X ? 1 - share : share) * area.height());
            }
        }
        painter.setPen(QPen(onPanel(axis == Axis::X ? colors::kSweep : colors::kGood, palette()), 1,
                            axis == Axis::X ? Qt::SolidLine : Qt::DashLine));
        painter.setClipRect(lane(plotLane()));
        painter.drawPolyline(line);

        const double baseline = lane(plotLane()).top() + (axis == Axis::X ? 12 : 24);
        const std::string name = concat(m_plot == Plot::Velocity ? "v" : "", axis == Axis::X ? "x " : "y ");
        painter.setClipping(false);
        painter.drawLine(QLineF(4, baseline - 3, 16, baseline - 3));
        painter.drawText(QPointF(20, baseline), toQt(name + roundedText(value(samples[m_playback.frame()]), 1)));
    }
    painter.restore();
}

void Timeline::paintMarks(QPainter& painter) const
{
    const auto xWithin = [this](int frame) { return std::clamp(xOf(frame), -16.0, width() + 16.0); };
    if (const auto loop = m_playback.loop()) {
        const QRectF range(QPointF(xWithin(loop->first), 0), QPointF(xWithin(loop->last), height()));
        painter.fillRect(range, faded(colors::kGood, 0.12));
        painter.fillRect(QRectF(range.topLeft(), QSizeF(range.width(), 3)), onPanel(colors::kGood, palette()));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(onPanel(colors::kMask, palette()));
    for (const int bookmark : m_playback.takes().replay().bookmarks) {
        const double x = xWithin(bookmark);
        painter.drawPolygon(QList<QPointF>{{x - 4, 1}, {x + 4, 1}, {x + 4, 14}, {x, 10}, {x - 4, 14}});
    }
    // A warning triangle at the foot of the ruler for each frame with a finding.
    painter.setBrush(onPanel(colors::kContact, palette()));
    double lastDrawn = -HUGE_VAL;
    for (const Finding& finding : m_playback.recording().findings()) {
        if (const double x = xWithin(finding.frame); x - lastDrawn >= 3) {
            painter.drawPolygon(QList<QPointF>{{x, kRuler - 7}, {x + 4, kRuler}, {x - 4, kRuler}});
            lastDrawn = x;
        }
    }
    if (const auto& ghost = m_playback.takes().ghost(); ghost && ghost->firstDifference) {
        const double x = xWithin(*ghost->firstDifference);
        painter.setPen(QPen(onPanel(colors::kMiss, palette()), 1.5, Qt::DashLine));
        painter.drawLine(QLineF(x, 0, x, height()));
        painter.drawText(QPointF(x + 4, lane(keyLanes()).top() - 2),
                         tr("differs from %1").arg(*ghost->firstDifference));
    }

    const double x = xWithin(m_playback.frame());
    const QColor head = palette().color(hasFocus() ? QPalette::Highlight : QPalette::Text);
    painter.setPen(QPen(head, 1.5));
    painter.setBrush(head);
    painter.drawLine(QLineF(x, 0, x, height()));
    painter.drawPolygon(QList<QPointF>{{x - 4, 0}, {x + 4, 0}, {x, 6}});
}

} // namespace tilestep
