#include "world_view.h"

#include "formats/strings.h"

#include <QKeyEvent>
#include <QTextDocument>
#include <QToolTip>

namespace tilestep {

WorldView::WorldView(const Workbench& bench, QWidget* parent) : MapView(parent), m_bench(bench)
{
    setAccessibleName(tr("World"));
    setAccessibleDescription(
        tr("Alt and the arrow keys choose a room, the arrow keys move it, and Enter opens it on the canvas."));
    setContextMenuPolicy(Qt::CustomContextMenu);

    const auto repaint = qOverload<>(&QWidget::update);
    connect(&bench.document(), &Document::projectChanged, this, [this] {
        m_drag.reset();
        stopRenaming();
        update();
    });
    connect(&selection(), &RoomSelection::changed, this, repaint);
    connect(&selection(), &RoomSelection::brought, this, &WorldView::bringSelectionIntoSight);
    connect(&bench.session.survey, &WorldSurvey::changed, this, repaint);
    connect(&bench.settings, &EditorSettings::changed, this, repaint);
    connect(&bench.images, &ImageStore::changed, this, repaint);
    connect(&bench.playback, &Playback::moved, this, repaint);
    connect(this, &MapView::viewportChanged, this, &WorldView::placeNameField);

    constexpr int kZoomingMilliseconds = 120;
    m_zooming.setDuration(kZoomingMilliseconds);
    m_zooming.setEasingCurve(QEasingCurve::OutQuad);
    connect(&m_zooming, &QVariantAnimation::valueChanged, this, [this](const QVariant& zoom) {
        if (m_zooming.state() == QAbstractAnimation::Running)
            setZoom(zoom.toDouble(), m_zoomAnchor);
    });

    m_nameField.setAccessibleName(tr("Room name"));
    m_nameField.hide();
    m_nameField.installEventFilter(this);
    connect(&m_nameField, &QLineEdit::editingFinished, this, [this] { finishRenaming(false); });
}

WorldView::~WorldView()
{
    m_nameField.disconnect(this);
    m_nameField.removeEventFilter(this);
}

WorldLayout WorldView::layoutOfRooms() const
{
    const bool isMoving = m_drag && m_drag->preview();
    return {isMoving ? *m_drag->preview() : project(), paintedViewport(), selection().layer(), m_shelfScroll, isMoving};
}

Box WorldView::contentBounds() const
{
    std::optional<Box> all;
    bool hasShelf = false;
    for (int room = 0; room < project().size(); ++room) {
        if (const auto area = areaOfRoom(project(), room))
            all = hull(all.value_or(*area), *area);
        else
            hasShelf = true;
    }
    Box bounds = all.value_or(Box::between({}, sizeOfRoom(project(), project().start)));
    // There is space to add a room on each side, more of it while there are few.
    bounds = bounds.grown(std::max(0.04, 0.4 / project().size()) * std::max(bounds.w, bounds.h));
    if (hasShelf && height() > 2 * WorldLayout::kShelfHeight) {
        const double zoom = std::min(width() / bounds.w, (height() - WorldLayout::kShelfHeight) / bounds.h);
        bounds.h += WorldLayout::kShelfHeight / zoom;
    }
    return bounds;
}

void WorldView::bringSelectionIntoSight()
{
    const RoomList rooms = selection().rooms();
    if (rooms.empty())
        return;
    const WorldLayout layout = layoutOfRooms();
    const QRectF rect = layout.rectOf(rooms.back());
    if (layout.isShelved(rooms.back())) {
        const double beyond = std::max(rect.right() + 8 - width(), 0.0) + std::min(rect.left() - 8, 0.0);
        m_shelfScroll = std::min(m_shelfScroll, layout.mostShelfScroll()) + beyond;
    } else if (isFitted() && !viewport().rect().contains(rect)) {
        fit();
    } else if (!layout.seenPartOf(rooms.back()).contains(rect.center())) {
        centreOn(viewport().toMap(rect.center()));
    }
    update();
}

void WorldView::editSelected()
{
    const RoomList rooms = selection().rooms();
    const int room =
        rooms.empty() || selection().has(m_bench.document().room()) ? m_bench.document().room() : rooms.front();
    if (const auto& failure = project()[room].failure)
        return emit selection().notice(toQt(failure->message()));
    m_bench.document().showRoom(room);
    emit roomOpened();
}

void WorldView::startRenaming()
{
    const RoomList rooms = selection().rooms();
    if (rooms.size() != 1)
        return emit selection().notice(tr("First select one room."));
    bringSelectionIntoSight();
    m_renamedId = m_bench.document().idOfRoom(rooms.front());
    m_nameField.setText(toQt(project()[rooms.front()].name));
    m_nameField.selectAll();
    placeNameField();
    m_nameField.show();
    m_nameField.setFocus();
}

void WorldView::placeNameField()
{
    if (!m_renamedId)
        return;
    const QRectF room = layoutOfRooms().rectOf(*m_bench.document().roomWithId(*m_renamedId));
    const QSize size(static_cast<int>(std::clamp(room.width(), 120.0, 220.0)), m_nameField.sizeHint().height());
    const auto within = [](double place, int most) {
        return static_cast<int>(std::max(std::min<double>(place, most), 0.0));
    };
    m_nameField.setGeometry(
        {{within(room.x(), width() - size.width()), within(room.y(), height() - size.height())}, size});
}

void WorldView::finishRenaming(bool mayStay)
{
    if (m_renamedId && !selection().rename(*m_bench.document().roomWithId(*m_renamedId), m_nameField.text()) && mayStay)
        return;
    stopRenaming();
}

void WorldView::stopRenaming()
{
    if (!std::exchange(m_renamedId, {}))
        return;
    if (m_nameField.hasFocus())
        setFocus();
    m_nameField.hide();
}

bool WorldView::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Return || key == Qt::Key_Enter)
        finishRenaming(true);
    else if (key == Qt::Key_Escape)
        stopRenaming();
    else if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason)
        finishRenaming(false);
    // The field has no use for these, and would pass them on to move the room.
    return key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Escape || key == Qt::Key_Up
           || key == Qt::Key_Down || MapView::eventFilter(watched, event);
}

QString WorldView::descriptionOf(int room) const
{
    const Room& described = project()[room];
    QStringList lines{toQt(described.name)};
    lines << (described.failure ? toQt(described.failure->message())
                                : tr("%1 by %2 tiles").arg(described.level.map.cols()).arg(described.level.map.rows()));
    if (described.at)
        lines << tr("at %1, %2").arg(described.at->x, 0, 'g', 12).arg(described.at->y, 0, 'g', 12);
    if (const auto& survey = m_bench.session.survey.result())
        lines << verdictOf(*survey, survey->rooms[room]) << heldOn(survey->rooms[room]);
    lines.removeAll(QString());
    return lines.join('\n');
}

bool WorldView::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return MapView::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const WorldLayout layout = layoutOfRooms();
    if (const auto room = layout.roomAt(help->pos()))
        QToolTip::showText(help->globalPos(), Qt::convertFromPlainText(descriptionOf(*room), Qt::WhiteSpaceNormal),
                           this, layout.seenPartOf(*room).toRect());
    return true;
}

void WorldView::paintEvent(QPaintEvent* /*event*/)
{
    const WorldLayout layout = layoutOfRooms();
    const auto& survey = m_bench.session.survey.result();
    QPainter painter(this);
    m_painter.paint(painter,
                    {.layout = layout,
                     .style = {theme(), m_bench.settings.values().look.map == MapLook::Collision ? MapLook::Collision
                                                                                                 : MapLook::Art},
                     .selected = selection().rooms(),
                     .inHand = m_bench.document().room(),
                     .hovered = m_pointer ? layout.roomAt(*m_pointer).value_or(-1) : -1,
                     .survey = survey ? &*survey : nullptr,
                     .recording = &m_bench.playback.recording(),
                     .state = &m_bench.playback.snapshot().state});
    {
        OverlayPainter overlay(painter, {.size = size()});
        m_drag && m_drag->hasMoved() ? m_drag->paint(overlay, layout) : paintOffers(overlay, layout);
    }
    paintCaption(painter, selection().layers().size() > 1 ? tr("World: layer %1").arg(layout.layer()) : tr("World"));
}

void WorldView::paintOffers(OverlayPainter& overlay, const WorldLayout& layout) const
{
    if (const auto room = RoomDrag::grippedRoom(selection(), layout)) {
        const Box box = fromQt(layout.rectOf(*room));
        for (const Cell grip : CellRange{{0, 0}, {2, 2}}) {
            const Vec2 at = box.position() + Vec2{box.w * grip.col, box.h * grip.row} / 2;
            if (grip != Cell{1, 1} && overlay.view().visible().contains(at) && !layout.shelf().contains(at.x, at.y))
                overlay.handle(at, colors::kSweep);
        }
    }
    const bool isFree = m_pointer && RoomDrag::gripAt(selection(), layout, *m_pointer).empty();
    if (const auto place = isFree ? RoomDrag::offeredPlace(layout, *m_pointer) : std::nullopt) {
        const Box box = fromQt(layout.view().toScreen(place->area));
        overlay.fill(box, faded(colors::kGood, 0.12));
        overlay.outline(box, {colors::kGood, Qt::DashLine});
        overlay.label(intersection(box, overlay.view().visible()).centre(), tr("+ Click to add a room"), colors::kGood,
                      Side::Up, -8);
    }
}

} // namespace tilestep
