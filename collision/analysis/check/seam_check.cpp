#include "seam_check.h"

#include "cell_check.h"
#include "full_walls.h"

#include <tilestep/geometry/text.h>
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
            while (end < count && !isInFullWall(m_own, areaOf(end).centre(), m_player))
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

    /// The point that lies `distance` outside the room, beside the middle of one of an opening's cells.
    [[nodiscard]] Vec2 beyond(const Box& opening, int cell, double distance) const
    {
        Vec2 point;
        point[m_along] = opening.low(m_along) + (cell + 0.5) * m_own.tileSize()[m_along];
        point[axisOf(m_side)] = opening.edge(m_side) + signOf(m_side) * distance;
        return point;
    }

    [[nodiscard]] std::optional<int> roomAt(Vec2 point) const
    {
        return roomBeyond(m_project, m_simulation.room(), point);
    }

    /// Such as "The opening on the left of hall, in rows 3 to 5,".
    [[nodiscard]] std::string nameOfOpening(const Box& opening) const
    {
        constexpr std::array kWhere{"on the left of ", "on the right of ", "at the top of ", "at the bottom of "};
        const CellRange cells = m_own.cellsUnder(opening);
        return concat("The opening ", kWhere[static_cast<int>(m_side)], m_project[m_simulation.room()].name, ", in ",
                      m_along == Axis::X ? "column" : "row",
                      cells.first == cells.last ? concat(" ", cells.first[m_along])
                                                : concat("s ", cells.first[m_along], " to ", cells.last[m_along]),
                      ",");
    }

    /// Of an opening that the player fits, how much is open in the other room too.
    void judge(const Box& opening, std::vector<Problem>& problems) const
    {
        constexpr double kJustBeyond = 1e-3;
        const double step = m_own.tileSize()[m_along];
        const double needed =
            m_player.resolver->footprint(m_own, m_player.entity->box, m_player.entity->maskOrNull()).size()[m_along];
        const int cells = static_cast<int>(std::lround(opening.size()[m_along] / step));
        if (opening.size()[m_along] < needed)
            return;
        std::optional<int> other;
        int widest = 0;
        for (int cell = 0, open = 0; cell < cells; ++cell) {
            other = roomAt(beyond(opening, cell, kJustBeyond));
            if (!other)
                return judgeDistance(opening, cell, problems);
            open = isInFullWall(*m_player.map, beyond(opening, cell, 0.5), m_player) ? 0 : open + 1;
            widest = std::max(widest, open);
        }
        const std::string& name = m_project[*other].name;
        if (widest == 0)
            problems.push_back(
                {"blocked_opening", concat(nameOfOpening(opening), " leads into a wall of ", name, "."), opening});
        else if (widest * step < needed - 1e-6)
            problems.push_back(
                {"narrow_gap",
                 concat(nameOfOpening(opening), " has only ", widest * step, " pixels in common with that of ", name,
                        ", and ", m_player.entity->name, " needs ", needed, "."),
                 opening});
    }

    /// A room that is less than a cell away, and open there, was meant to adjoin.
    void judgeDistance(const Box& opening, int cell, std::vector<Problem>& problems) const
    {
        const Axis axis = axisOf(m_side);
        const auto index = roomAt(beyond(opening, cell, m_own.tileSize()[axis] - 0.01));
        if (!index || m_own.pits().has(m_side) || !m_player.resolver->knowsShapes)
            return;
        const Room& other = m_project[*index];
        const Vec2 shift = shiftBetween(other, m_project[m_simulation.room()]);
        const double gap = std::abs(other.level.map.bounds().at(shift).edge(opposite(m_side)) - opening.edge(m_side));
        if (!isInFullWall(other.level.map, beyond(opening, cell, gap + 0.5) - shift, m_player))
            problems.push_back({"blocked_opening",
                                concat(nameOfOpening(opening), " is shut: ", other.name, " lies ", roundedText(gap),
                                       " px away, and so does not adjoin."),
                                opening});
    }

    const Simulation& m_simulation;
    const Project& m_project;
    const TileMap& m_own;
    const Simulation::Actor& m_player;
    Side m_side;
    Axis m_along;
};

/// The ends of the inclines in the first and last columns, against what the other rooms have beside them.
void checkSlopesAtSeams(const Simulation& simulation, std::vector<Problem>& problems)
{
    const TileMap& own = simulation.level().map;
    const CellCheck check(simulation, *simulation.actors().front().map);
    for (int row = 0; row < own.rows(); ++row) {
        for (const auto& [col, end] : {std::pair(0, Side::Left), std::pair(own.cols() - 1, Side::Right)}) {
            if (auto problem = check.slopeMismatch({col, row}, end))
                problems.push_back(*std::move(problem));
        }
    }
}

/// The lifts that would take the player into another room, where they do not go on.
void checkLifts(const Simulation& simulation, std::vector<Problem>& problems)
{
    const Project& project = *simulation.project();
    const Simulation::Actor& player = simulation.actors().front();
    for (const Simulation::Actor& lift : simulation.actors()) {
        const Value* points = lift.solid && lift.is(ControllerType::Role::Platform) && player.type->rides
                                  ? lift.entity->fields.find("points")
                                  : nullptr;
        for (const Value& point : points && points->as<Array>() ? *points->as<Array>() : Array()) {
            const Box box = lift.entity->box.at(point.asPoint().value_or(lift.entity->box.position()));
            const Vec2 rider{box.centre().x, box.y - player.size.y / 2};
            const auto other = roomBeyond(project, simulation.room(), rider);
            if (!other || isInFullWall(*player.map, rider, player))
                continue;
            problems.push_back({"crosses_seam",
                                concat(lift.entity->name, " carries its rider into ", project[*other].name,
                                       ", and drops it there: only the player goes from room to room."),
                                hull(lift.entity->box, box)});
            break;
        }
    }
}

} // namespace

std::vector<Problem> checkSeams(const Simulation& simulation)
{
    std::vector<Problem> problems;
    const Project* project = simulation.project();
    if (!project)
        return problems;
    const Room& own = (*project)[simulation.room()];
    for (const int index : project->roomsNear(simulation.room())) {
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
    if (!simulation.spansRooms() || project->roomsNear(simulation.room(), own.level.map.tileSize().length()).empty())
        return problems;
    for (const Side side : kSides)
        SideCheck(simulation, side).run(problems);
    checkSlopesAtSeams(simulation, problems);
    checkLifts(simulation, problems);
    return problems;
}

} // namespace tilestep
