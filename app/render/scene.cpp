#include "scene.h"

#include "entity_painter.h"
#include "game_painter.h"
#include "world/neighbours.h"

#include <tilestep/geometry/text.h>
#include <tilestep/sim/world_plane.h>

namespace tilestep {
namespace {

/// Where the followed entity is in a frame, in the pixels of the scene's level.
Vec2 placeInScene(const Scene& scene, int frame)
{
    return scene.recording.placeAt(frame) - originOf(scene.recording.simulation(), scene.room.value_or(0));
}

void paintOnionSkins(OverlayPainter& overlay, const Scene& scene)
{
    constexpr int kSkins = 4;
    constexpr int kFramesApart = 3;
    const Box box = scene.recording.actor().entity->box;
    for (int skin = -kSkins; skin <= kSkins; ++skin) {
        const int frame = scene.snapshot.state.frame + skin * kFramesApart;
        if (skin != 0 && frame >= 0 && frame <= scene.recording.lastFrame()) {
            const QColor color = faded(skin < 0 ? colors::kBox : colors::kGood, 0.8 - 0.15 * std::abs(skin));
            overlay.outline(box.at(placeInScene(scene, frame)), {color, skin < 0 ? Qt::SolidLine : Qt::DotLine, 1});
        }
    }
}

} // namespace

Scene Scene::asPlayed() const
{
    const Project* recorded = recording.simulation().project();
    if (!recorded)
        return *this;
    const int played = snapshot.report.room;
    const auto newer = project ? project->findRoom((*recorded)[played].name) : std::nullopt;
    const Project* shown = newer ? project : recorded;
    return {(*shown)[newer.value_or(played)].level,
            recording,
            snapshot,
            stage,
            ghost,
            comparison,
            litReason,
            shown,
            played};
}

std::optional<Box> Scene::followedBox() const
{
    if (!snapshot.report.trace)
        return std::nullopt;
    return stage ? snapshot.stages()[*stage]->to
                 : recording.simulation().in(snapshot.played()).boxOf(snapshot.played(), snapshot.report.trace->entity);
}

void paintScene(QPainter& painter, const Viewport& view, const Scene& given, const Look& look, MapCache& map,
                const Theme& theme, RoomPictures* neighbours)
{
    const Scene scene = given.asPlayed();
    const State& played = scene.snapshot.played();
    const Simulation simulation = scene.recording.simulation().in(played);
    const int frame = scene.snapshot.state.frame;
    const double milliseconds = 1000 * frame / simulation.fps();

    const GameScene* game = GameScene::of(scene.snapshot.state);
    const Level level = game ? levelAsPlayed(scene.level, *game) : scene.level;
    const MapStyle style = look.mapStyle(theme, milliseconds);
    MapStyle scrolling = style;
    if (look.parallax && std::ranges::any_of(*level.layers, &ArtLayer::hasParallax))
        scrolling.camera = view.visible().centre();
    std::function<void()> paintAround;
    if (neighbours && simulation.project())
        paintAround = [&] {
            const int room = *scene.project->findRoom((*simulation.project())[simulation.room()].name);
            paintNeighbours(painter, view, *scene.project, room, *neighbours, style);
        };
    const auto paintEntities = [&](const MapCache::MakeRoom& makeRoom) {
        EntityPainter entities(painter, view, simulation.rules(), map.images(), look.map != MapLook::Collision,
                               makeRoom);
        entities.setTime(milliseconds);
        for (int index = static_cast<int>(simulation.actors().size()) - 1; index >= 0; --index) {
            EntityState state = played.entities[index];
            if (scene.stage && scene.snapshot.report.trace->entity == index)
                state.position = scene.snapshot.stages()[*scene.stage]->to.position();
            const Simulation::Actor& actor = simulation.actors()[index];
            if (state.isInPlay() && !game)
                entities.paint(actor, state);
            else if (state.isInPlay() && (actor.entity->sprite || !hasOwnOutline(game->bodies[index])))
                entities.paint(actor, state, game->sizeOf(index));
        }
    };
    map.paint(painter, view, level, scrolling, paintEntities, paintAround);
    if (look.dimmed && look.map != MapLook::Collision && !level.layers->empty())
        painter.fillRect(view.rect(), faded(colors::kRim, 0.4));

    OverlayPainter overlay(painter, view);
    if (game)
        paintGameBodies(overlay, *game);
    paintBoundaries(overlay, scene.level);
    constexpr int kTrailFrames = 90;
    paintPaths(overlay, scene, {frame - kTrailFrames, frame}, look.overlays.trail);
    if (look.overlays.onionSkins && scene.recording.entity())
        paintOnionSkins(overlay, scene);
    paintOverlays(overlay, simulation, scene.snapshot, scene.stage, look.overlays);
    if (scene.litReason)
        paintLitReason(overlay, *scene.litReason);
    paintItems(painter, view.rect(), simulation.itemsIn(scene.snapshot.state));
    if (look.legend)
        paintLegend(painter, view.rect(), look.overlays);
}

void paintPaths(OverlayPainter& overlay, const Scene& scene, FrameSpan frames, bool withOwn)
{
    if (!scene.recording.entity() || (scene.recording.simulation().project() && !scene.room))
        return;
    const Simulation& simulation = scene.recording.simulation();
    const Box box = scene.recording.actor().entity->box;
    const Vec2 origin = originOf(simulation, scene.room.value_or(0));
    const int now = scene.snapshot.state.frame;
    const int first = std::max(frames.first, 0);

    // A step this long is a respawn, not a way that the entity went.
    const double longestStep = 4 * simulation.level().map.tileSize().length();
    const auto paintOther = [&](std::ptrdiff_t length, const std::function<Vec2(int)>& placeAt, const QString& name,
                                const OverlayPainter::Pen& pen) {
        std::vector<Vec2> path;
        for (int frame = first; frame <= frames.last && frame < length; ++frame)
            path.push_back(placeAt(frame) - origin);
        if (!path.empty())
            overlay.path(path, box.size() / 2, pen, longestStep);
        if (now < length && differ(placeAt(now), scene.recording.placeAt(now))) {
            overlay.outline(box.at(placeAt(now) - origin), pen);
            overlay.label(placeAt(now) - origin + Vec2{box.w / 2, 0}, name, pen.color);
        }
    };
    if (scene.ghost && scene.ghost->firstDifference) {
        paintOther(std::ssize(scene.ghost->path), [&](int frame) { return scene.ghost->path[frame]; },
                   QObject::tr("before"), {colors::kGhost, Qt::DashLine});
        if (const int parting = *scene.ghost->firstDifference; parting <= scene.recording.lastFrame()) {
            const Vec2 place = box.at(placeInScene(scene, parting)).centre();
            overlay.dot(place, colors::kMiss, true, 5);
            overlay.label(place, QObject::tr("differs from frame %1").arg(parting), colors::kMiss, Side::Up, 24);
        }
    }
    for (std::size_t index = 0; scene.comparison && index < scene.comparison->sides.size(); ++index) {
        const Comparison::Side& side = scene.comparison->sides[index];
        const auto placeAt = [&](int frame) {
            const int room = side.rooms.empty() ? 0 : side.rooms[frame];
            // A comparison is brought up to date a moment after the recording.
            return side.path[frame]
                   + (simulation.project() && room < simulation.project()->size() ? originOf(simulation, room)
                                                                                  : Vec2{});
        };
        paintOther(std::ssize(side.path), placeAt, toQt(side.resolver),
                   {colors::kCompared[index % colors::kCompared.size()], Qt::DashDotLine});
    }
    if (withOwn) {
        std::vector<Vec2> own;
        for (int frame = first; frame <= std::min(frames.last, scene.recording.lastFrame()); ++frame)
            own.push_back(placeInScene(scene, frame));
        overlay.path(own, box.size() / 2, {faded(colors::kPlain, 0.85), Qt::SolidLine, 1.2}, longestStep);
    }
}

void paintJumpArcs(OverlayPainter& overlay, std::span<const JumpArc> arcs, Vec2 size, Vec2 tileSize)
{
    if (arcs.empty())
        return;
    const std::array<OverlayPainter::Pen, 3> pens{
        {{colors::kSweep, Qt::DashLine}, {colors::kGood, Qt::SolidLine}, {colors::kMask, Qt::DotLine}}};
    const std::array names{QObject::tr("standing"), QObject::tr("running"), QObject::tr("shortest")};
    const Box box = Box::between({}, size);
    const Vec2 feet{size.x / 2, size.y};

    overlay.outline(box.at(arcs.front().path.front()), {colors::kBox});
    for (const JumpArc& arc : arcs) {
        const auto kind = static_cast<std::size_t>(arc.kind);
        // With instant acceleration a standing jump is a running one.
        const bool asRunning = std::ranges::any_of(
            arcs, [&](const JumpArc& other) { return other.kind == JumpArc::Kind::Running && other.path == arc.path; });
        if (arc.kind == JumpArc::Kind::Standing && asRunning)
            continue;
        overlay.path(arc.path, feet, pens[kind]);
        const Box end = box.at(arc.path.back());
        if (arc.end == JumpArc::End::Dies)
            overlay.cross(end, {colors::kContact, Qt::SolidLine, 2});
        else if (arc.end == JumpArc::End::Lands)
            overlay.outline(end, {pens[kind].color, pens[kind].style, 1});
        const QString tiles = toQt(roundedText(std::abs(end.x - arc.path.front().x) / tileSize.x, 1));
        const QString outcome =
            arc.end == JumpArc::End::Dies ? QObject::tr("dies") : QObject::tr("%1 tiles").arg(tiles);
        overlay.label(end.position() + feet, names[kind] + ' ' + outcome, pens[kind].color, Side::Down);
    }
}

} // namespace tilestep
