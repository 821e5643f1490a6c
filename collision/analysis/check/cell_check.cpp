#include "cell_check.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

bool isIncline(const Shape* shape)
{
    return shape && shape->type == Shape::Type::Slope && shape->left != shape->right;
}

template <typename IsFaulty>
std::vector<Cell> firstFaulty(const CellRange& range, IsFaulty isFaulty)
{
    std::vector<Cell> cells;
    for (auto cell = range.begin(); cell != range.end() && cells.size() < kMostProblemsOfAKind; ++cell) {
        if (isFaulty(*cell))
            cells.push_back(*cell);
    }
    return cells;
}

} // namespace

CellCheck::CellCheck(const Simulation& simulation, TileMap map) : m_map(std::move(map))
{
    const auto index = simulation.mainEntity();
    if (!index || !simulation.actors()[*index].is(ControllerType::Role::Player))
        return;
    const Simulation::Actor& hero = simulation.actors()[*index];
    m_heroName = hero.entity->name;
    m_group = hero.entity->group;
    m_knowsShapes = hero.resolver->knowsShapes;
    m_bodySize = hero.resolver->footprint(m_map, hero.entity->box, hero.entity->maskOrNull()).size();
    for (const Axis axis : kAxes)
        m_cellsNeeded[axis] = ceilToInt((m_bodySize[axis] - 1e-6) / m_map.tileSize()[axis]);
}

bool CellCheck::judgesAlike(const CellCheck& other) const
{
    return m_map.range() == other.m_map.range() && m_map.tileSize() == other.m_map.tileSize()
           && m_map.solidIds() == other.m_map.solidIds() && m_map.tiles() == other.m_map.tiles()
           && m_group == other.m_group && m_knowsShapes == other.m_knowsShapes && m_cellsNeeded == other.m_cellsNeeded;
}

FaultyCells CellCheck::findIn(const CellRange& range) const
{
    std::set<TileId> undefined;
    for (const TileId id : m_map.grid().distinctValues(range)) {
        if (id != 0 && id != kOutside && !m_map.tile(id) && !m_map.solidIds().contains(id))
            undefined.insert(id);
    }
    const auto gapsAlong = [&](Axis axis) {
        return firstFaulty(m_cellsNeeded[axis] > 1 ? range : CellRange{},
                           [&](Cell cell) { return startsGap(cell, axis); });
    };
    return {firstFaulty(undefined.empty() ? CellRange{} : range,
                        [&](Cell cell) { return undefined.erase(m_map.at(cell)) > 0; }),
            firstFaulty(range,
                        [&](Cell cell) {
                            return isIncline(shapeAt(cell))
                                   && (mismatchAt(cell, Side::Left) > 0 || mismatchAt(cell, Side::Right) > 0);
                        }),
            gapsAlong(Axis::X), gapsAlong(Axis::Y)};
}

Problem CellCheck::undefinedId(Cell cell) const
{
    const TileId id = m_map.at(cell);
    return {"undefined_id",
            concat("Id ", id, " is used, first at column ", cell.col, ", row ", cell.row,
                   ", but is neither solid nor described."),
            m_map.boundsOf(cell), "Describe it as decoration",
            [id](Level& level) { level.map.setTile(id, {.name = "decoration"}); }};
}

const Shape* CellCheck::shapeAt(Cell cell) const
{
    return m_map.isSpecial(cell) && m_map.tileAt(cell)->collisionShapes.empty() ? &m_map.tileAt(cell)->shape : nullptr;
}

/// The y of the ground at one edge of a cell. For a ceiling, everything is taken upside down.
std::optional<double> CellCheck::surfaceAt(Cell cell, Side edge, bool ceiling) const
{
    const Shape* shape = shapeAt(cell);
    if (!shape && m_map.isSpecial(cell))
        return std::nullopt;
    double height = 1;
    if (shape && shape->type == Shape::Type::Slope && shape->ceiling == ceiling)
        height = edge == Side::Left ? shape->left : shape->right;
    else if (shape ? shape->type != Shape::Type::OneWay : !m_map.isSolid(cell))
        return std::nullopt;
    return ((ceiling ? -cell.row : cell.row) + 1 - height) * m_map.tileSize().y;
}

/// The height of the step at one end of an incline, or 0 if that is fine. A step of up to a third of a tile is taken
/// for a mistake; a taller one, for a ledge.
double CellCheck::mismatchAt(Cell cell, Side edge) const
{
    const bool ceiling = shapeAt(cell)->ceiling;
    const double own = *surfaceAt(cell, edge, ceiling);
    const Cell beside = cell + Cell{signOf(edge), 0};
    const auto stepTo = [&](Cell other) {
        const auto surface = m_map.at(other) != kOutside ? surfaceAt(other, opposite(edge), ceiling) : std::nullopt;
        return surface ? std::abs(*surface - own) : HUGE_VAL;
    };
    // The seam between two inclines belongs to the one on the left.
    if (const Shape* neighbour = shapeAt(beside); isIncline(neighbour) && neighbour->ceiling == ceiling)
        return edge == Side::Right && stepTo(beside) > 1e-6 ? stepTo(beside) : 0;
    const double step = std::min({stepTo(beside - Cell{0, 1}), stepTo(beside), stepTo(beside + Cell{0, 1})});
    return step > 1e-6 && step <= m_map.tileSize().y / 3 ? step : 0;
}

std::optional<Problem> CellCheck::slopeMismatch(Cell cell, Side end) const
{
    const double step = isIncline(shapeAt(cell)) ? mismatchAt(cell, end) : 0;
    if (step == 0)
        return std::nullopt;
    return Problem{"slope_mismatch",
                   concat("The ", nameOf(end), " end of ", Narrator(m_map).name(cell), " is ", roundedText(step),
                          " pixels off the surface beside it."),
                   hull(m_map.boundsOf(cell), m_map.boundsOf(cell + Cell{signOf(end), 0}))};
}

bool CellCheck::isWall(Cell cell) const
{
    return m_map.isSolidFor(cell, m_group)
           && !(m_knowsShapes && m_map.isSpecial(cell) && !m_map.tileAt(cell)->hasShape(Shape::Type::None));
}

/// The length in cells of an opening between walls that begins at `cell`, or 0 if the hero fits into it.
int CellCheck::gapFrom(Cell cell, Axis axis) const
{
    Cell before = cell;
    --before[axis];
    if (!isWall(before))
        return 0;
    int length = 0;
    for (; length < m_cellsNeeded[axis] && !isWall(cell); ++cell[axis])
        ++length;
    return length < m_cellsNeeded[axis] ? length : 0;
}

/// A gap counts once, at its first line.
bool CellCheck::startsGap(Cell cell, Axis axis) const
{
    Cell earlier = cell;
    --earlier[across(axis)];
    const int length = gapFrom(cell, axis);
    return length > 0 && gapFrom(earlier, axis) != length;
}

Problem CellCheck::gap(Cell cell, Axis axis) const
{
    const int length = gapFrom(cell, axis);
    const double size = m_map.tileSize()[axis];
    return {"narrow_gap",
            concat("The gap at column ", cell.col, ", row ", cell.row, " is ", length * size, " pixels ",
                   axis == Axis::X ? "wide" : "high", ", and ", m_heroName, " needs ", m_bodySize[axis], "."),
            m_map.boundsOf(cell).swept(Vec2::along(axis, (length - 1) * size))};
}

} // namespace tilestep
