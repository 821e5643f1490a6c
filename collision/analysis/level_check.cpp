#include "level_check.h"

#include "comparison.h"
#include "detector.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

class LevelChecker {
public:
    explicit LevelChecker(const Simulation& simulation) : m_simulation(simulation), m_map(simulation.level().map) {}

    std::vector<Problem> run() &&
    {
        checkSpawns();
        checkRows();
        checkIds();
        for (int index = 0; index < std::ssize(m_simulation.actors()); ++index)
            checkSpeed(index);
        for (const Cell cell : m_map.range()) {
            if (m_map.isSpecial(cell))
                checkSlope(cell);
        }
        if (const auto hero = m_simulation.mainEntity();
            hero && m_simulation.actors()[*hero].is(ControllerType::Role::Player)) {
            for (const Axis axis : kAxes)
                checkGaps(m_simulation.actors()[*hero], axis);
        }
        return std::move(m_problems);
    }

private:
    void add(Problem problem)
    {
        constexpr int kMostOfAKind = 100;
        if (++m_counts[problem.kind] <= kMostOfAKind)
            m_problems.push_back(std::move(problem));
    }

    void checkSpawns()
    {
        for (const Finding& finding : Detector(m_simulation).atStart(m_simulation.start())) {
            const Entity& entity = *m_simulation.actors()[finding.entity].entity;
            Problem problem{std::string(finding.kindName()), finding.message, entity.box};
            if (const Box freed = resolveSmooth(m_map, {.box = entity.box, .group = entity.group}).box;
                freed != entity.box) {
                problem.fixName = concat("Move it to ", textOf(freed.position()));
                problem.fix = [index = finding.entity, freed](Level& level) {
                    level.entities.edit()[index].box = freed;
                };
            }
            add(problem);
        }
    }

    void checkRows()
    {
        for (int row = 0; row < m_map.rows(); ++row) {
            const CellRange missing{{m_map.grid().rowLength(row), row}, {m_map.cols() - 1, row}};
            if (missing.empty())
                continue;
            add({"short_row",
                 concat("Row ", row, " has ", missing.first.col, " of ", m_map.cols(), " cells; the rest are solid."),
                 hull(m_map.boundsOf(missing.first), m_map.boundsOf(missing.last)), "Fill it with empty cells",
                 [missing](Level& level) {
                     for (const Cell cell : missing)
                         level.map.set(cell, 0);
                 }});
        }
    }

    void checkIds()
    {
        std::set<TileId> undefined;
        for (const TileId id : m_map.grid().distinctValues()) {
            if (id != 0 && id != kOutside && !m_map.tile(id) && !m_map.solidIds().contains(id))
                undefined.insert(id);
        }
        for (auto cell = m_map.range().begin(); !undefined.empty(); ++cell) {
            if (const TileId id = m_map.at(*cell); undefined.erase(id) > 0) {
                add({"undefined_id",
                     concat("Id ", id, " is used, first at column ", (*cell).col, ", row ", (*cell).row,
                            ", but is neither solid nor described."),
                     m_map.boundsOf(*cell), "Describe it as decoration",
                     [id](Level& level) { level.map.setTile(id, {.name = "decoration"}); }});
            }
        }
    }

    void checkSpeed(int index)
    {
        const Simulation::Actor& actor = m_simulation.actors()[index];
        if (!actor.usesResolver())
            return;
        const Settings fields(actor.type->fields, actor.entity->fields);
        for (const Setting& field : actor.type->fields) {
            Vec2 speed;
            if (field.name == "velocity")
                speed = fields.point(field.name);
            else if (field.name == "speed" || field.name == "dash" || field.name == "wall_jump")
                speed = {fields.number(field.name), actor.type->name == "top_down" ? fields.number(field.name) : 0};
            else if (field.name == "jump_speed" || (field.name == "max_fall" && fields.number("gravity") > 0))
                speed.y = fields.number(field.name);

            const double tiles =
                std::max(std::abs(speed.x) / m_map.tileSize().x, std::abs(speed.y) / m_map.tileSize().y)
                / m_simulation.fps();
            const double safe = actor.resolver->tunnels ? 1 : actor.resolver->substepCap;
            if (tiles <= safe)
                continue;
            add({"tunnelling_speed",
                 concat("The ", field.name, " of ", actor.entity->name, " is ", roundedText(tiles),
                        " tiles a frame, and ", actor.resolver->name, " tunnels above ", safe, "."),
                 actor.entity->box, "Use the smooth resolver", [index](Level& level) {
                     switchResolver(level.entities.edit()[index], **Rules::builtIn().resolver("smooth"));
                 }});
        }
    }

    /// The y of the ground at one edge of a cell. For a ceiling, everything is taken upside down.
    [[nodiscard]] std::optional<double> surfaceAt(Cell cell, Side edge, bool ceiling) const
    {
        const Shape* shape = m_map.isSpecial(cell) ? &m_map.tileAt(cell)->shape : nullptr;
        double height = 1;
        if (shape && shape->type == Shape::Type::Slope && shape->ceiling == ceiling)
            height = edge == Side::Left ? shape->left : shape->right;
        else if (shape ? shape->type != Shape::Type::OneWay : !m_map.isSolid(cell))
            return std::nullopt;
        return ((ceiling ? -cell.row : cell.row) + 1 - height) * m_map.tileSize().y;
    }

    /// A step of up to a third of a tile at the end of an incline is taken for a mistake; a taller one, for a ledge.
    void checkSlope(Cell cell)
    {
        const Shape& shape = m_map.tileAt(cell)->shape;
        if (shape.type != Shape::Type::Slope || shape.left == shape.right)
            return;
        for (const Side edge : {Side::Left, Side::Right}) {
            const double own = *surfaceAt(cell, edge, shape.ceiling);
            const Cell beside = cell + Cell{signOf(edge), 0};
            double step = HUGE_VAL;
            for (const int row : {-1, 0, 1}) {
                if (const auto other = m_map.grid().contains(beside + Cell{0, row})
                                           ? surfaceAt(beside + Cell{0, row}, opposite(edge), shape.ceiling)
                                           : std::nullopt)
                    step = std::min(step, std::abs(*other - own));
            }
            const Shape* neighbour = m_map.isSpecial(beside) ? &m_map.tileAt(beside)->shape : nullptr;
            const bool inclineBeside = neighbour && neighbour->type == Shape::Type::Slope
                                       && neighbour->left != neighbour->right && neighbour->ceiling == shape.ceiling;
            if (inclineBeside)
                step = edge == Side::Left
                           ? 0
                           : std::abs(*surfaceAt(beside, Side::Left, shape.ceiling) - own); // each seam once
            if (step > 1e-6 && (inclineBeside || step <= m_map.tileSize().y / 3)) {
                add({"slope_mismatch",
                     concat("The ", nameOf(edge), " end of ", Narrator(m_map).name(cell), " is ", roundedText(step),
                            " pixels off the surface beside it."),
                     hull(m_map.boundsOf(cell), m_map.boundsOf(beside))});
            }
        }
    }

    /// Finds openings between walls that are narrower than the hero along `axis`, and reports each at its first line.
    void checkGaps(const Simulation::Actor& hero, Axis axis)
    {
        const Box body = hero.resolver->footprint(m_map, hero.entity->box, hero.entity->maskOrNull());
        const double size = m_map.tileSize()[axis];
        const int needed = ceilToInt((body.size()[axis] - 1e-6) / size);
        const auto isWall = [&](Cell cell) {
            return m_map.isSolidFor(cell, hero.entity->group)
                   && !(hero.resolver->knowsShapes && m_map.isSpecial(cell)
                        && m_map.tileAt(cell)->shape.type != Shape::Type::None);
        };
        const auto gapFrom = [&](Cell cell) {
            Cell before = cell;
            --before[axis];
            int length = 0;
            for (; isWall(before) && length < needed && !isWall(cell); ++cell[axis])
                ++length;
            return length < needed ? length : 0;
        };
        for (const Cell cell : needed > 1 ? m_map.range() : CellRange{}) {
            Cell earlier = cell;
            --earlier[across(axis)];
            if (const int length = gapFrom(cell); length > 0 && gapFrom(earlier) != length) {
                add({"narrow_gap",
                     concat("The gap at column ", cell.col, ", row ", cell.row, " is ", length * size, " pixels ",
                            axis == Axis::X ? "wide" : "high", ", and ", hero.entity->name, " needs ",
                            body.size()[axis], "."),
                     m_map.boundsOf(cell).swept(Vec2::along(axis, (length - 1) * size))});
            }
        }
    }

    const Simulation& m_simulation;
    const TileMap& m_map;
    std::vector<Problem> m_problems;
    std::map<std::string, int> m_counts;
};

} // namespace

std::vector<Problem> checkLevel(const Simulation& simulation)
{
    return LevelChecker(simulation).run();
}

} // namespace tilestep
