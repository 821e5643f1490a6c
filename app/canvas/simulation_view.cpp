#include "simulation_view.h"

#include <QApplication>
#include <QKeyEvent>

namespace tilestep {
namespace {

std::optional<Action> actionOfKey(int key)
{
    switch (key) {
    case Qt::Key_Left:
    case Qt::Key_A: return Action::Left;
    case Qt::Key_Right:
    case Qt::Key_D: return Action::Right;
    case Qt::Key_Up:
    case Qt::Key_W: return Action::Up;
    case Qt::Key_Down:
    case Qt::Key_S: return Action::Down;
    case Qt::Key_Space:
    case Qt::Key_Z: return Action::Jump;
    case Qt::Key_X: return Action::Dash;
    default: return std::nullopt;
    }
}

std::optional<Action> actionOf(const QKeyEvent& event)
{
    return event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)
               ? std::nullopt
               : actionOfKey(event.key());
}

} // namespace

SimulationView::SimulationView(const Workbench& bench, QWidget* parent) : MapView(parent), m_bench(bench)
{
    setAccessibleName(tr("Simulation"));
    setAccessibleDescription(tr("The arrows or WASD move, Space jumps and X dashes."));
    const auto repaint = qOverload<>(&QWidget::update);
    connect(&bench.playback, &Playback::moved, this, &SimulationView::keepEntityInView);
    connect(&bench.settings, &EditorSettings::changed, this, &SimulationView::keepEntityInView);
    connect(&bench.playback, &Playback::modeChanged, this, repaint);
    connect(&bench.document(), &Document::levelChanged, this, repaint);
    connect(&bench.images, &ImageStore::changed, this, repaint);
    connect(&bench.queries, &TakeQueries::changed, this, repaint);
}

void SimulationView::showEvent(QShowEvent* /*event*/)
{
    if (std::exchange(m_wasShown, true) || !m_bench.playback.recording().entity())
        return;
    // Near enough to read the overlays, far enough to see a jump ahead.
    constexpr double kCellOnScreen = 48;
    setZoom(kCellOnScreen / std::max(m_bench.level().map.tileWidth(), m_bench.level().map.tileHeight()));
    keepEntityInView();
}

void SimulationView::keepEntityInView()
{
    update();
    const Playback& playback = m_bench.playback;
    const auto entity = playback.recording().entity();
    if (!entity || !m_bench.settings.values().follow || isFitted() || isPanning())
        return;

    // The camera stays still while the entity is near the middle, so that a small move is seen as a move.
    const FrameSnapshot& snapshot = playback.snapshot();
    const Box box = playback.stage() ? snapshot.stages()[*playback.stage()]->to
                                     : playback.recording().simulation().boxOf(snapshot.state, *entity);
    const Vec2 target = box.centre() + snapshot.state.entities[*entity].drawOffset;
    const Box visible = viewport().visible();
    const Box map = m_bench.level().map.bounds().grown(visible.h / 8);
    Vec2 centre = visible.centre();
    for (const Axis axis : kAxes) {
        const double half = visible.size()[axis] / 2;
        const double leeway = std::max(half / 4, box.size()[axis] / 2);
        centre[axis] = std::clamp(centre[axis], target[axis] - leeway, target[axis] + leeway);
        if (map.contains(target))
            centre[axis] = map.size()[axis] > 2 * half
                               ? std::clamp(centre[axis], map.low(axis) + half, map.high(axis) - half)
                               : map.centre()[axis];
    }
    centreOn(centre);
}

bool SimulationView::startsPanning(const QMouseEvent& event) const
{
    return MapView::startsPanning(event) || event.button() == Qt::LeftButton;
}

void SimulationView::mousePressEvent(QMouseEvent* event)
{
    m_pressedAt = event->position();
    MapView::mousePressEvent(event);
}

void SimulationView::mouseReleaseEvent(QMouseEvent* event)
{
    MapView::mouseReleaseEvent(event);
    Playback& playback = m_bench.playback;
    const bool isClick = event->button() == Qt::LeftButton
                         && (event->position() - m_pressedAt).manhattanLength() < QApplication::startDragDistance();
    if (!isClick || playback.mode() != Playback::Mode::Paused)
        return;

    const Vec2 point = viewport().toMap(event->position());
    const Simulation simulation = playback.recording().simulation();
    for (int index = 0; index < std::ssize(simulation.actors()); ++index) {
        const Entity& entity = *simulation.actors()[index].entity;
        if (playback.snapshot().state.entities[index].present
            && simulation.boxOf(playback.snapshot().state, index).contains(point)
            && m_bench.level().findEntity(entity.name)) {
            playback.takes().follow(entity.name);
            return m_bench.context.selectEntities({entity.name});
        }
    }
    const Cell cell = m_bench.level().map.cellAt(point);
    m_bench.queries.askAbout(m_bench.queries.cell() == cell ? std::nullopt : std::optional(cell));
}

bool SimulationView::event(QEvent* event)
{
    // Here W and S are the game's keys, not the wand's and the selection's.
    if (event->type() == QEvent::ShortcutOverride && actionOf(*static_cast<QKeyEvent*>(event))) {
        event->accept();
        return true;
    }
    return MapView::event(event);
}

void SimulationView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        return m_bench.queries.askAbout({});
    if (!actionOf(*event))
        return MapView::keyPressEvent(event);
    m_heldKeys.insert(event->key());
    sendHeldKeys();
}

void SimulationView::keyReleaseEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat() && m_heldKeys.remove(event->key()))
        sendHeldKeys();
}

void SimulationView::focusOutEvent(QFocusEvent* event)
{
    m_heldKeys.clear();
    sendHeldKeys();
    MapView::focusOutEvent(event);
}

void SimulationView::sendHeldKeys()
{
    Input input;
    for (const int key : std::as_const(m_heldKeys))
        input.set(*actionOfKey(key));
    m_bench.playback.setHeld(input);
}

QString SimulationView::caption() const
{
    const Playback& playback = m_bench.playback;
    if (!playback.recording().entity())
        return tr("Simulation: place a hero (N) to play");
    switch (playback.mode()) {
    case Playback::Mode::Live:
        return hasFocus() ? tr("Playing: arrows or WASD, Space") : tr("Playing: click here to steer");
    case Playback::Mode::Forward: return tr("Replaying");
    case Playback::Mode::Backward: return tr("Rewinding");
    case Playback::Mode::Paused: break;
    }
    if (playback.lastFrame() == 0)
        return tr("Simulation: F5 to play");
    if (playback.frame() == 0)
        return tr("Simulation: F5 to play, F6 to watch");
    if (playback.stage())
        return tr("Frame %1, step %2 of %3")
            .arg(playback.frame())
            .arg(*playback.stage() + 1)
            .arg(playback.snapshot().stages().size());
    return tr("Paused on frame %1").arg(playback.frame());
}

void SimulationView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    Look look = m_bench.settings.values().look;
    look.dimmed =
        look.overlays.substeps && m_bench.playback.mode() == Playback::Mode::Paused && m_bench.playback.frame() > 0;
    paintScene(painter, paintedViewport(), m_bench.scene(), look, m_map, theme());
    if (const auto cell = m_bench.queries.cell())
        OverlayPainter(painter, paintedViewport())
            .outline(m_bench.level().map.boundsOf(*cell), {colors::kPlain, Qt::DashLine, 2});
    paintCaption(painter, caption());
}

} // namespace tilestep

#include "moc_simulation_view.cpp"
