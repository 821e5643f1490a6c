#include "edit_canvas.h"
#include "render/world/neighbours.h"

// What the canvas does only in a project.

namespace tilestep {

Box EditCanvas::contentBounds() const
{
    const TileMap& map = m_bench.level().map;
    const Project* project = m_bench.document().project();
    constexpr double kShareOfNeighbours = 0.08;
    return project && !project->roomsNear(m_bench.document().room()).empty()
               ? map.bounds().grown(kShareOfNeighbours * std::max(map.bounds().w, map.bounds().h))
               : map.bounds();
}

void EditCanvas::followRoom()
{
    const Document& document = m_bench.document();
    m_projectPlay.reset();
    m_jumpArcs.reset();
    const int left = std::exchange(m_roomId, document.idOfRoom(document.room()));
    if (left == m_roomId)
        return;
    m_tool->cancel();
    m_captureStart.reset();
    m_pressNextDoor.reset();

    m_roomViews.erase(left);
    if (!isFitted())
        m_roomViews[left] = {viewport().visible().centre(), viewport().zoom};
    const auto known = m_roomViews.find(m_roomId);
    if (known == m_roomViews.end())
        return fit();
    Viewport view{.zoom = known->second.zoom, .size = size()};
    view.centreOn(known->second.centre);
    setViewport(view, false);
}

void EditCanvas::followProject(const Project& before)
{
    m_projectPlay.reset();
    m_jumpArcs.reset();
    update();
    if (isFitted())
        return fit();

    // A room that grows to the left or upward has a new corner, but nothing in it has moved.
    const Room& room = (*m_bench.document().project())[m_bench.document().room()];
    const auto index = before.findRoom(room.name);
    const auto was = index ? before[*index].bounds() : std::nullopt;
    if (const auto is = room.bounds(); was && is && was->size() != is->size())
        centreOn(viewport().visible().centre() + was->position() - is->position());
}

std::optional<int> EditCanvas::neighbourAtPointer() const
{
    const Project* project = m_bench.document().project();
    const auto room = project ? neighbourAt(*project, m_bench.document().room(), m_pointer.at) : std::nullopt;
    if (!room || m_bench.level().map.bounds().grown(m_pointer.reach).contains(m_pointer.at))
        return std::nullopt;
    const auto& entities = m_bench.level().entities;
    for (int index = 0; index < entities.size(); ++index) {
        if (entities[index].box.grown(m_pointer.reach).contains(m_pointer.at))
            return std::nullopt;
    }
    return room;
}

void EditCanvas::takeNeighbourInHand(int room)
{
    Document& document = m_bench.document();
    const Project& project = *document.project();
    if (const auto& failure = project[room].failure)
        return emit m_bench.context.notice(toQt(failure->message()));
    const Vec2 shift = *project[document.room()].at - *project[room].at;
    Viewport view = viewport();
    view.origin = view.origin + shift;
    document.showRoom(room);
    setViewport(view, false);
    movePointer(m_pointer.at + shift, m_pointer.modifiers);
}

std::vector<JumpArc> EditCanvas::jumpArcsInProject(Vec2 position)
{
    const Document& document = m_bench.document();
    const double fps = m_bench.playback.takes().replay().fps;
    if (!m_projectPlay || m_projectPlay->fps() != fps) {
        const auto whole = Simulation::ofProject(*document.project(), fps, m_bench.rules());
        if (!whole)
            return {};
        m_projectPlay = whole->inRoom(document.room());
    }
    const auto& actors = m_projectPlay->actors();
    return !actors.empty() && actors.front().is(ControllerType::Role::Player) ? jumpArcs(*m_projectPlay, 0, position)
                                                                              : std::vector<JumpArc>();
}

} // namespace tilestep
