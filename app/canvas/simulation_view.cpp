#include "simulation_view.h"

#include "render/world/neighbours.h"

#include <tilestep/sim/world_plane.h>

#include <QApplication>
#include <QKeyEvent>

namespace tilestep {

SimulationView::SimulationView(const Workbench& bench, QWidget* parent) : MapView(parent), m_bench(bench)
{
    setAccessibleName(tr("Simulation"));
    setAccessibleDescription(
        tr("Unless you have chosen other keys, the arrows or WASD move, Space jumps and X dashes."));
    const auto repaint = qOverload<>(&QWidget::update);
    connect(&bench.playback, &Playback::moved, this, &SimulationView::followPlayer);
    connect(&bench.playback, &Playback::modeChanged, this, &SimulationView::takeRoomInHand);
    connect(&bench.document(), &Document::projectChanged, this, repaint);
    connect(&bench.settings, &EditorSettings::changed, this, &SimulationView::keepEntityInView);
    connect(&bench.playback, &Playback::modeChanged, this, repaint);
    connect(&bench.document(), &Document::levelChanged, this, repaint);
    connect(&bench.images, &ImageStore::changed, this, repaint);
    connect(&bench.queries, &TakeQueries::changed, this, repaint);
}

void SimulationView::showAsGame(bool asGame)
{
    if (std::exchange(m_isGame, asGame) != asGame)
        m_ownZoom.reset();
    chooseZoom();
}

void SimulationView::showEvent(QShowEvent* /*event*/)
{
    chooseZoom();
}

void SimulationView::resizeEvent(QResizeEvent* event)
{
    MapView::resizeEvent(event);
    chooseZoom();
}

void SimulationView::chooseZoom()
{
    if (!isVisible() || !m_bench.playback.recording().entity())
        return update();
    if (!m_ownZoom || *m_ownZoom == viewport().zoom) {
        // Near enough to read the overlays, far enough to see a jump ahead. A game shows more.
        constexpr double kLargestCell = 48;
        const TileMap& map = m_bench.level().map;
        const double cell = m_isGame ? height() / 16.0 : std::min(kLargestCell, height() / 8.0);
        const double wanted = cell / std::max(map.tileWidth(), map.tileHeight());
        const double filling = std::max(width() / contentBounds().w, height() / contentBounds().h);
        setZoom(m_isGame && filling < 2 * wanted ? std::max(wanted, filling) : wanted);
        m_ownZoom = viewport().zoom;
    }
    keepEntityInView();
}

void SimulationView::followPlayer()
{
    const Playback& playback = m_bench.playback;
    // Across a seam, the picture stays where it is.
    const Vec2 origin = originOf(playback.recording().simulation(), playback.snapshot().report.room);
    if (const Vec2 left = std::exchange(m_origin, origin).value_or(origin); left != origin) {
        const Vec2 centre = viewport().visible().centre() + left - origin;
        const Box room = contentBounds();
        isFitted() ? fit()
                   : centreOn(overlaps(room, viewport().visible().moved(left - origin)) ? centre : room.centre());
        chooseZoom();
    }
    if (std::exchange(m_frame, playback.frame()) != playback.frame())
        takeRoomInHand();
    keepEntityInView();
}

void SimulationView::takeRoomInHand()
{
    const Playback& playback = m_bench.playback;
    const Project* recorded = playback.recording().simulation().project();
    if (!recorded || playback.mode() != Playback::Mode::Paused || playback.frame() == 0)
        return;
    if (const auto room = m_bench.document().project()->findRoom((*recorded)[playback.snapshot().report.room].name))
        m_bench.document().showRoom(*room);
}

void SimulationView::keepEntityInView()
{
    update();
    const Scene scene = m_bench.scene().asPlayed();
    const auto followed = scene.followedBox();
    if (!followed || !m_bench.settings.values().follow || isFitted() || isPanning())
        return;

    // The camera stays still while the entity is near the middle, so that a small move is seen as a move.
    const Box box = *followed;
    const Vec2 target = box.centre() + scene.snapshot.played().entities[scene.snapshot.report.trace->entity].drawOffset;
    const Box visible = viewport().visible();
    Box map = scene.level.map.bounds();
    if (const Project* project = m_isGame ? nullptr : scene.recording.simulation().project()) {
        for (const int other : project->roomsNear(*scene.room))
            map = hull(map, *areaOfNeighbour(*project, *scene.room, other));
    }
    if (const Look shown = look(); shown.legend)
        map.h += legendHeight(font(), width(), shown.overlays) / viewport().zoom;
    Vec2 centre = visible.centre();
    for (const Axis axis : kAxes) {
        const double half = visible.size()[axis] / 2;
        const double leeway = std::max(half / 4, box.size()[axis] / 2);
        centre[axis] = std::clamp(centre[axis], target[axis] - leeway, target[axis] + leeway);
        // One who falls into a pit is not followed out of the map, but one that a fault has put there is.
        if (map.contains(target) || scene.snapshot.findings.empty())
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
    const Simulation simulation = playback.playedRoom();
    const Project* project = simulation.project();
    if (const auto room =
            project ? m_bench.document().project()->findRoom((*project)[simulation.room()].name) : std::nullopt)
        m_bench.document().showRoom(*room);
    for (int index = 0; index < std::ssize(simulation.actors()); ++index) {
        const Entity& entity = *simulation.actors()[index].entity;
        const State& played = playback.snapshot().played();
        const bool isPlayer = index == 0 && simulation.spansRooms();
        if (played.entities[index].present && simulation.boxOf(played, index).contains(point)
            && (isPlayer || m_bench.level().findEntity(entity.name))) {
            playback.takes().follow(project ? project->nameOf(simulation.actors()[index].id) : entity.name);
            if (simulation.actors()[index].id.room == simulation.room())
                m_bench.context.selectEntities({entity.name});
            return;
        }
    }
    const Cell cell = m_bench.level().map.cellAt(point);
    m_bench.queries.askAbout(m_bench.queries.cell() == cell ? std::nullopt : std::optional(cell), simulation.room());
}

std::optional<Action> SimulationView::actionOf(const QKeyEvent& event) const
{
    return event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)
               ? std::nullopt
               : m_bench.settings.values().heroKeys.actionOf(HeroKeys::Key::of(event));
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
        return m_isGame ? emit gameLeft() : m_bench.queries.askAbout({});
    if (!actionOf(*event))
        return MapView::keyPressEvent(event);
    const HeroKeys::Key pressed = HeroKeys::Key::of(*event);
    if (std::ranges::none_of(m_heldKeys, [pressed](HeroKeys::Key key) { return key.isAt(pressed); }))
        m_heldKeys.push_back(pressed);
    sendHeldKeys();
}

void SimulationView::keyReleaseEvent(QKeyEvent* event)
{
    const auto isReleased = [event](HeroKeys::Key key) { return key.isAt(HeroKeys::Key::of(*event)); };
    if (!event->isAutoRepeat() && std::erase_if(m_heldKeys, isReleased) > 0)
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
    for (const HeroKeys::Key key : m_heldKeys) {
        if (const auto action = m_bench.settings.values().heroKeys.actionOf(key))
            input.set(*action);
    }
    m_bench.playback.setHeld(input);
}

QString SimulationView::caption() const
{
    const Playback& playback = m_bench.playback;
    if (!playback.recording().entity())
        return tr("Place a hero (N) to play");
    switch (playback.mode()) {
    case Playback::Mode::Live:
        if (!hasFocus())
            return tr("Playing: click here to steer");
        return m_bench.settings.values().heroKeys.actionOf({Qt::Key_Left}) == Action::Left
                       && m_bench.settings.values().heroKeys.actionOf({Qt::Key_Space}) == Action::Jump
                   ? tr("Playing: arrows and Space")
                   : tr("Playing");
    case Playback::Mode::Forward: return tr("Replaying");
    case Playback::Mode::Backward: return tr("Rewinding");
    case Playback::Mode::Paused: break;
    }
    if (playback.lastFrame() == 0)
        return tr("Simulation: F5 to play");
    if (playback.frame() == 0)
        return tr("F5 to play, F6 to watch");
    if (playback.stage())
        return tr("Frame %1, step %2 of %3")
            .arg(playback.frame())
            .arg(*playback.stage() + 1)
            .arg(playback.snapshot().stages().size());
    return tr("Paused on frame %1").arg(playback.frame());
}

Look SimulationView::look() const
{
    if (m_isGame)
        return {.map = MapLook::Art, .overlays = Overlays::none(), .grid = false, .legend = false, .parallax = true};
    constexpr int kLeastHeightForLegend = 260;
    Look look = m_bench.settings.values().look;
    look.legend = look.legend && height() >= kLeastHeightForLegend;
    look.parallax = true;
    look.dimmed =
        look.overlays.substeps && m_bench.playback.mode() == Playback::Mode::Paused && m_bench.playback.frame() > 0;
    return look;
}

void SimulationView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintScene(painter, paintedViewport(), m_bench.scene(), look(), m_map, theme(), m_isGame ? nullptr : &m_neighbours);
    if (const auto cell = m_bench.queries.cell();
        cell && m_bench.queries.roomOfCell() == m_bench.playback.snapshot().report.room)
        OverlayPainter(painter, paintedViewport())
            .outline(m_bench.level().map.boundsOf(*cell), {colors::kPlain, Qt::DashLine, 2});
    if (!m_isGame || m_bench.playback.mode() != Playback::Mode::Live)
        paintCaption(painter, caption());
}

} // namespace tilestep

#include "moc_simulation_view.cpp"
