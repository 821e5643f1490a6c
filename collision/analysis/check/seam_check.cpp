#include "seam_check.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/colliders.h>
#include <tilestep/sim/room_margin.h>

namespace tilestep {
namespace {

/// Looks along one side of a room for the places where the player could leave it.
class SideCheck {
public:
    SideCheck(const Simulation& simulation, Side side)
        : m_simulation(simulation), m_project(*simulation.project()), m_own(simulation.level().map),
          m_player(simulation.actors().front()), m_side(side), m_along(across(axisOf(side)))
    {
    }

    void run(std::vector<Problem>& problems) const
    {
        const int count = m_along == Axis::X ? m_own.cols() : m_own.rows();
        for (int first = 0; first < count; ++first) {
            int end = first;
            while (end < count && !hasWall(m_own, areaOf(end)))
                ++end;
            // A side that has no wall at all is the sky or the like, and no opening.
            if (end > first && (first > 0 || end < count))
                judge(hull(areaOf(first), areaOf(end - 1)), problems);
            first = end;
        }
    }

private:
    [[nodiscard]] Box areaOf(int index) const
    {
        Cell cell = signOf(m_side) < 0 ? m_own.range().first : m_own.range().last;
        cell[m_along] = index;
        return m_own.boundsOf(cell);
    }

    /// Whether something that is solid all over fills the middle of an area.
    [[nodiscard]] bool hasWall(const TileMap& map, const Box& area) const
    {
        const Box middle = Box{}.at(area.centre()).grown(0.01);
        if (!m_player.resolver->knowsShapes)
            return map.isSolidFor(map.cellAt(area.centre()), m_player.entity->group);
        bool found = false;
        forEachCollider(map, {.group = m_player.entity->group}, middle, [&](const Collider& collider) {
            found = found || (collider.kind == Collider::Kind::Solid && !collider.shape);
        });
        return found;
    }

    /// An opening is blocked if the player would fit it, and all of it has another room's wall just beyond.
    void judge(const Box& opening, std::vector<Problem>& problems) const
    {
        if (opening.size()[m_along] < m_player.size[m_along])
            return;
        const double step = m_own.tileSize()[m_along];
        std::optional<int> other;
        for (int index = 0; index < std::lround(opening.size()[m_along] / step); ++index) {
            Vec2 beyond;
            beyond[m_along] = opening.low(m_along) + (index + 0.5) * step;
            beyond[axisOf(m_side)] = opening.edge(m_side) + signOf(m_side) * 0.5;
            other = roomBeyond(m_project, m_simulation.room(), beyond);
            if (!other || !hasWall(*m_player.map, Box{}.at(beyond)))
                return;
        }
        const CellRange cells = m_own.cellsUnder(opening);
        const char* line = m_along == Axis::X ? "column" : "row";
        constexpr std::array kWhere{"on the left of ", "on the right of ", "at the top of ", "at the bottom of "};
        problems.push_back(
            {"blocked_opening",
             concat("The opening ", kWhere[static_cast<int>(m_side)], m_project[m_simulation.room()].name, ", in ",
                    line,
                    cells.first == cells.last ? concat(" ", cells.first[m_along])
                                              : concat("s ", cells.first[m_along], " to ", cells.last[m_along]),
                    ", leads into a wall of ", m_project[*other].name, "."),
             opening});
    }

    const Simulation& m_simulation;
    const Project& m_project;
    const TileMap& m_own;
    const Simulation::Actor& m_player;
    Side m_side;
    Axis m_along;
};

} // namespace

std::vector<Problem> checkSeams(const Simulation& simulation)
{
    std::vector<Problem> problems;
    const Project* project = simulation.project();
    if (!project)
        return problems;
    const Room& own = (*project)[simulation.room()];
    const std::vector<int> near = project->roomsNear(simulation.room());
    for (const int index : near) {
        const Room& other = (*project)[index];
        const Box common = intersection(own.level.map.bounds(), other.level.map.bounds().at(shiftBetween(other, own)));
        if (!common.empty())
            problems.push_back({"rooms_overlap", concat(own.name, " overlaps ", other.name, "."), common});
        else if (simulation.spansRooms() && !shareGrid(own, other) && std::max(common.w, common.h) > 0
                 && (!simulation.actors().front().resolver->knowsShapes
                     || simulation.actors().front().resolver->grain == Resolver::Grain::Cell))
            problems.push_back(
                {"room_off_grid",
                 concat("The cells of ", other.name, " are not in line with those of ", own.name, ", which ",
                        simulation.actors().front().resolver->name, " needs to cross between them exactly."),
                 common.grown(1)});
    }
    for (const Side side : simulation.spansRooms() && !near.empty() ? std::span(kSides) : std::span<const Side>())
        SideCheck(simulation, side).run(problems);
    return problems;
}

} // namespace tilestep
