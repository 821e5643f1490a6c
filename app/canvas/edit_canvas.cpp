#include "edit_canvas.h"

#include "render/art_painter.h"
#include "render/canvas_overlays.h"
#include "render/entity_painter.h"
#include "render/link_painter.h"
#include "render/rule_overlays.h"
#include "render/world/neighbours.h"
#include "tools/tool_types.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace tilestep {
namespace {

/// In a crowd, sprites are not looked at.
bool isAnimated(const Level& level)
{
    constexpr int kMostEntities = 2000;
    const auto moves = [](const Entity& entity) { return entity.sprite && entity.sprite->animations.contains("idle"); };
    return !animationFramesAt(level, 0).empty()
           || (level.entities.size() <= kMostEntities && std::ranges::any_of(*level.entities, moves));
}

} // namespace

EditCanvas::EditCanvas(const Workbench& bench, QWidget* parent) : MapView(parent), m_bench(bench)
{
    setAccessibleName(tr("Canvas"));
    setAccessibleDescription(tr("The arrow keys move the pointer, and Enter uses the tool."));
    m_map.allowStandIns();
    chooseTool();

    const auto repaint = qOverload<>(&QWidget::update);
    connect(&bench.settings, &EditorSettings::changed, this, &EditCanvas::chooseTool);
    connect(&bench.document(), &Document::levelChanged, this, &EditCanvas::onLevelChanged);
    connect(&bench.document(), &Document::roomChanged, this, &EditCanvas::followRoom);
    connect(&bench.document(), &Document::projectChanged, this, &EditCanvas::followProject);
    if (bench.document().project())
        m_roomId = bench.document().idOfRoom(bench.document().room());
    connect(&bench.context, &EditContext::changed, this, repaint);
    connect(&bench.images, &ImageStore::changed, this, repaint);
    connect(&bench.playback, &Playback::moved, this, &EditCanvas::followPlayHead);
    connect(&bench.queries, &TakeQueries::changed, this, repaint);
    connect(&bench.analysis, &LevelAnalysis::changed, this, repaint);
    connect(&bench.analysis, &LevelAnalysis::pointed, this, [this](const Box& area) {
        constexpr double kLeastCellSize = 12;
        if (const double size = viewport().cellSize(m_bench.level().map); size < kLeastCellSize)
            setZoom(viewport().zoom * kLeastCellSize / size);
        viewport().visible().contains(area.centre()) ? update() : centreOn(area.centre());
    });
    connect(&bench.playback.takes(), &Takes::rerun, this, [this] { m_jumpArcs.reset(); });

    m_animationTime.start();
    auto* animation = new QTimer(this);
    connect(animation, &QTimer::timeout, this, [this] {
        if (isVisible() && isAnimated(m_bench.level()) && viewport().tellsCellsApart(m_bench.level().map))
            update();
    });
    animation->start(100);
}

void EditCanvas::followPlayHead()
{
    // While very many entities play, each frame's time is better spent on the simulation.
    constexpr int kManyEntities = 1000;
    if (m_bench.playback.mode() == Playback::Mode::Paused || m_bench.level().entities.size() < kManyEntities)
        update();
    else
        m_lateRepaint.startUnlessActive();
}

void EditCanvas::chooseTool()
{
    if (std::exchange(m_toolId, m_bench.settings.values().tool) != m_toolId) {
        m_tool = std::ranges::find(m_bench.catalog.tools, m_toolId, &ToolType::id)
                     ->create({m_bench.context, m_bench.images, m_bench.settings.values().toolOptions});
    }
    update();
}

void EditCanvas::onLevelChanged(const LevelDiff& diff)
{
    if (!m_toolIsActing)
        m_tool->cancel();
    if (diff.before.map.bounds() != diff.after.map.bounds() && isFitted())
        fit();
}

void EditCanvas::useTool(void (Tool::*handler)(const Pointer&))
{
    const QScopedValueRollback acting(m_toolIsActing, true);
    (*m_tool.*handler)(Pointer(m_pointer));
    update();
}

void EditCanvas::movePointer(Vec2 at, Qt::KeyboardModifiers modifiers)
{
    // A drag can leave the map, but not by so much that the cells on its way are too many to visit.
    const TileMap& map = m_bench.level().map;
    const Box reachable = map.bounds().grown(limits::kCellsPerSide * std::min(map.tileSize().x, map.tileSize().y));
    at = {std::clamp(at.x, reachable.x, reachable.right()), std::clamp(at.y, reachable.y, reachable.bottom())};
    m_pointer = {at, map.cellAt(at), modifiers, 6 / viewport().zoom, viewport().zoom};
    m_pointerShown = true;
    m_jumpArcs.reset();
    update();
    emit pointerMoved();
}

const Simulation::Actor* EditCanvas::jumper() const
{
    const Recording& recording = m_bench.playback.recording();
    if (!recording.entity())
        return nullptr;
    return recording.simulation().project() ? &recording.simulation().actors().front() : &recording.actor();
}

std::optional<Vec2> EditCanvas::positionAtPointer() const
{
    if (!jumper() || m_pointer.at == Vec2{} || !m_bench.level().map.range().contains(m_pointer.cell))
        return std::nullopt;
    const Simulation::Actor& actor = *jumper();
    const Box cell = m_bench.level().map.boundsOf(m_pointer.cell);
    if (actor.resolver && actor.resolver->grain == Resolver::Grain::Cell)
        return Vec2{cell.x, cell.bottom() - actor.entity->box.h};
    return Vec2{std::round(m_pointer.at.x - actor.entity->box.w / 2), cell.bottom() - actor.entity->box.h};
}

const std::vector<JumpArc>& EditCanvas::shownJumpArcs()
{
    const auto position = m_bench.settings.values().jumpArcs ? positionAtPointer() : std::nullopt;
    const bool isStale = !position || !m_jumpArcs || m_jumpArcs->empty();
    if (isStale && m_bench.document().project()) {
        m_jumpArcs = position ? jumpArcsInProject(*position) : std::vector<JumpArc>();
    } else if (isStale) {
        // While a long take is run again, its recording is still of the level before the edit. And painting must
        // never wait for an engine.
        const Takes& takes = m_bench.playback.takes();
        const Simulation& recorded = takes.recording().simulation();
        const Simulation simulation = (takes.isRerunning() || takes.recording().mayWait()) && position
                                          ? *Simulation::create(m_bench.level(), recorded.fps(), m_bench.rules())
                                          : recorded;
        const auto entity =
            position ? simulation.level().findEntity(takes.recording().actor().entity->name) : std::nullopt;
        m_jumpArcs = entity ? jumpArcs(simulation, *entity, *position) : std::vector<JumpArc>();
    }
    return *m_jumpArcs;
}

bool EditCanvas::startsPanning(const QMouseEvent& event) const
{
    return MapView::startsPanning(event) || m_spaceHeld;
}

void EditCanvas::mousePressEvent(QMouseEvent* event)
{
    MapView::mousePressEvent(event);
    if (isPanning())
        return;
    movePointer(viewport().toMap(event->position()), event->modifiers());
    if (event->button() == Qt::LeftButton && neighbourAtPointer())
        m_pressNextDoor = m_pointer;
    else if (event->button() == Qt::LeftButton)
        useTool(&Tool::press);
    else if (event->button() == Qt::RightButton && !m_tool->rightClick(m_pointer))
        m_captureStart = m_pointer.cell;
}

void EditCanvas::mouseMoveEvent(QMouseEvent* event)
{
    if (isPanning())
        return MapView::mouseMoveEvent(event);
    if (m_pressNextDoor) {
        if ((viewport().toMap(event->position()) - m_pressNextDoor->at).length() < m_pressNextDoor->reach)
            return;
        m_pointer = *std::exchange(m_pressNextDoor, {});
        useTool(&Tool::press);
    }
    movePointer(viewport().toMap(event->position()), event->modifiers());
    useTool(&Tool::drag);
}

void EditCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    MapView::mouseReleaseEvent(event);
    movePointer(viewport().toMap(event->position()), event->modifiers());
    if (event->button() == Qt::LeftButton && std::exchange(m_pressNextDoor, {})) {
        if (const auto room = neighbourAtPointer())
            emit m_bench.context.notice(
                tr("Double-click to edit %1.").arg(toQt((*m_bench.document().project())[*room].name)));
    } else if (event->button() == Qt::LeftButton) {
        useTool(&Tool::release);
    } else if (const auto start = std::exchange(m_captureStart, {})) {
        captureStamp(m_bench.context, CellRange::spanning(*start, m_pointer.cell));
        if (!QStringList{"fill", "line", "rectangle", "ellipse"}.contains(m_toolId))
            m_bench.settings.chooseTool("brush");
    }
}

void EditCanvas::mouseDoubleClickEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || m_spaceHeld)
        return mousePressEvent(event);
    movePointer(viewport().toMap(event->position()), event->modifiers());
    m_pressNextDoor.reset();
    if (const auto room = neighbourAtPointer())
        return takeNeighbourInHand(*room);
    useTool(&Tool::doubleClick);
}

void EditCanvas::keyPressEvent(QKeyEvent* event)
{
    if (const auto step = stepOfArrowKey(*event)) {
        movePointer(m_bench.level().map.boundsOf(m_pointer.cell + *step).centre(), event->modifiers());
        if (!viewport().visible().contains(m_pointer.at))
            centreOn(m_pointer.at);
        useTool(&Tool::drag);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        movePointer(m_pointer.at, event->modifiers());
        if (!event->isAutoRepeat())
            useTool(&Tool::press);
    } else if (event->key() == Qt::Key_Space) {
        m_spaceHeld = true;
        setCursor(Qt::OpenHandCursor);
    } else if (event->key() == Qt::Key_Escape) {
        if (!m_tool->cancel())
            m_bench.context.selectNothing();
        update();
    } else {
        MapView::keyPressEvent(event);
    }
}

void EditCanvas::keyReleaseEvent(QKeyEvent* event)
{
    if (event->isAutoRepeat())
        return;
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        useTool(&Tool::release);
    } else if (event->key() == Qt::Key_Space) {
        m_spaceHeld = false;
        unsetCursor();
    }
}

void EditCanvas::leaveEvent(QEvent* /*event*/)
{
    m_pointerShown = false;
    update();
    emit pointerMoved();
}

void EditCanvas::focusOutEvent(QFocusEvent* event)
{
    m_spaceHeld = false;
    unsetCursor();
    MapView::focusOutEvent(event);
}

void EditCanvas::paintEvent(QPaintEvent* /*event*/)
{
    const Level& level = m_bench.level();
    const Look& look = m_bench.settings.values().look;
    const auto milliseconds = static_cast<double>(m_animationTime.elapsed());
    const Viewport view = paintedViewport();
    QPainter painter(this);

    painter.setRenderHint(QPainter::SmoothPixmapTransform, view.zoom < 1);
    const Project* project = m_bench.document().project();
    const Room* room = project ? &(*project)[m_bench.document().room()] : nullptr;
    if (room && room->failure) {
        paintBrokenRoom(painter, rect(), *room->failure, theme());
        return paintCaption(painter, tr("Canvas: %1").arg(toQt(room->name)));
    }

    const MapStyle style = look.mapStyle(theme(), milliseconds);
    std::function<void()> paintAround;
    if (project)
        paintAround = [&] { paintNeighbours(painter, view, *project, m_bench.document().room(), m_neighbours, style); };
    const auto paintEntities = [&](const MapCache::MakeRoom& makeRoom) {
        EntityPainter entities(painter, view, m_bench.rules(), m_bench.images, look.map != MapLook::Collision,
                               makeRoom);
        entities.setTime(milliseconds);
        for (int index = 0; index < level.entities.size(); ++index)
            entities.paint(level.entities[index]);
    };
    m_map.paint(painter, view, level, style, paintEntities, paintAround);
    if (m_map.showsStandIn())
        m_sharpen.start();
    {
        OverlayPainter overlay(painter, view);
        const Scene scene = m_bench.scene();
        paintAnalysis(overlay, m_bench.analysis);
        paintBoundaries(overlay, level);
        // Half a minute each way shows the way through a level without burying it.
        constexpr int kPathFrames = 1800;
        paintPaths(overlay, scene, {scene.snapshot.state.frame - kPathFrames, scene.snapshot.state.frame + kPathFrames},
                   look.overlays.trail);
        paintEntityMarks(overlay);
        if (const auto layer = m_bench.context.ruleLayer();
            layer && m_bench.context.tileRule() && m_bench.context.showsRuleMatches())
            paintRuleMatches(overlay, level, *layer, m_bench.context.rulePlace());
        paintSelection(overlay, level.map, m_bench.context.cells());
        for (const int shape : m_bench.context.shapes())
            paintShapeOutline(overlay, level.map.collisionShapes()[shape], {colors::kPlain});
        if (scene.litReason)
            paintLitReason(overlay, *scene.litReason);
        if (const auto entity = scene.recording.entity()) {
            const State& state = scene.snapshot.state;
            const Box box = scene.recording.simulation().in(state).boxOf(state, project ? 0 : *entity);
            if (state.frame > 0 && state.world.level == m_bench.document().room())
                overlay.outline(box, {colors::kBox});
            paintJumpArcs(overlay, shownJumpArcs(), box.size(), level.map.tileSize());
        }
        if (m_captureStart)
            overlay.outline(boundsOf(level.map, CellRange::spanning(*m_captureStart, m_pointer.cell)),
                            {colors::kSweep, Qt::DashLine});
        else
            m_tool->paint(overlay, m_pointerShown ? std::optional(m_pointer) : std::nullopt);
    }
    const EditContext& context = m_bench.context;
    const QString layer = context.onArtLayer() ? toQt((*level.layers)[context.layer()].name) : tr("collision");
    paintCaption(painter, room ? tr("Canvas: %1, %2").arg(toQt(room->name), layer) : tr("Canvas: %1").arg(layer));
}

void EditCanvas::paintEntityMarks(OverlayPainter& overlay) const
{
    const auto& entities = m_bench.level().entities;
    const Box visible = overlay.view().visible();
    int inSight = 0;
    for (int index = 0; index < entities.size() && inSight <= kCrowd; ++index)
        inSight += overlaps(entities[index].box, visible) ? 1 : 0;
    const bool isCrowded = inSight > kCrowd;
    const bool namesAll = !isCrowded && overlay.view().cellSize(m_bench.level().map) >= 10;
    const std::set<std::string>& chosen = m_bench.context.entities();
    paintLinks(overlay, m_bench.level(), chosen, isCrowded, [&document = m_bench.document()](const std::string& name) {
        return document.project() && document.project()->findEntity(name, document.room());
    });
    for (int index = 0; index < entities.size(); ++index) {
        const Entity& entity = entities[index];
        const bool selected = chosen.contains(entity.name);
        const bool singledOut = selected && std::ssize(chosen) <= kCrowd;
        if (singledOut || !isCrowded)
            paintRoute(overlay, entity);
        if (selected && overlaps(entity.box, visible))
            overlay.outline(entity.box, {colors::kPlain, entity.present ? Qt::SolidLine : Qt::DashLine});
        else if (!entity.present && !isCrowded && overlaps(entity.box, visible))
            overlay.outline(entity.box, {colors::kGhost, Qt::DashLine, 1});
        if (singledOut || (m_pointerShown && entity.box.contains(m_pointer.at)) || (namesAll && !entity.sprite))
            overlay.label({entity.box.centre().x, entity.box.y}, toQt(entity.name), colors::kPlain, Side::Up, 5);
    }
}

} // namespace tilestep

#include "moc_edit_canvas.cpp"
#include "moc_editor_settings.cpp"
