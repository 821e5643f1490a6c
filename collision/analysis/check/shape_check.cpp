#include "shape_check.h"

#include "cell_check.h"
#include "rule_check.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/outlines.h>
#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/trace/sentences.h>
#include <tilestep/world/shape_lookup.h>

#include <set>

namespace tilestep {
namespace {

/// What is wrong with a shape by itself, to follow its name.
std::optional<std::string> degeneracyOf(const CollisionShape& shape)
{
    if (shape.bounds().size() == Vec2{})
        return "has all of its points in one place";
    if (shape.isLine)
        return std::nullopt;
    if (!cutIntoTrapezoids(shape.points))
        return "is too tangled to have an inside, so only its outline collides";
    if (convexPieces(shape).empty())
        return "encloses nothing, so it acts as a line";
    return std::nullopt;
}

void findDegenerateShapes(const TileMap& map, std::vector<Problem>& problems)
{
    for (int index = 0; index < std::ssize(map.collisionShapes()); ++index) {
        const CollisionShape& shape = map.collisionShapes()[index];
        if (const auto fault = degeneracyOf(shape))
            problems.push_back({"degenerate_shape",
                                concat("The ", Narrator(map).name(ShapeId{index}), " ", *fault, "."),
                                shape.bounds().grown(1)});
    }
    for (const auto& [id, tile] : map.tiles()) {
        for (int index = 0; index < std::ssize(tile.collisionShapes); ++index) {
            const auto fault = degeneracyOf(tile.collisionShapes[index]);
            for (const Cell cell : fault ? map.range() : CellRange{}) {
                if (map.at(cell) != id)
                    continue;
                problems.push_back({"degenerate_shape",
                                    concat("The ", Narrator(map).name(ShapeId{index, cell}), " ", *fault, "."),
                                    map.boundsOf(cell)});
                break;
            }
        }
    }
}

/// The lip at which a hero is stopped who walks toward `side` past a corner, if it is so low as to be a slip of the
/// hand that drew it.
std::optional<Test> lipNear(const TileMap& map, const Simulation::Actor& hero, Vec2 corner, Side side)
{
    constexpr double kSlip = 1;
    const Vec2 size = hero.entity->box.size();
    Move move{.box = {corner.x - (side == Side::Right ? size.x : 0) - signOf(side) * kSlip / 2,
                      corner.y - size.y - 2 * kSlip, size.x, size.y},
              .delta = {0, 4 * kSlip},
              .options = hero.options,
              .group = hero.entity->group};
    const Resolution landed = resolveSmooth(map, move);
    if (!landed.contacts.has(Side::Down) || landed.box.x != move.box.x || landed.box.y < move.box.y)
        return std::nullopt;

    move.box = landed.box;
    move.delta = {signOf(side) * 2 * kSlip, 0};
    move.options.grounded = true;
    if (!resolveSmooth(map, move).contacts.has(side))
        return std::nullopt;
    Move stepping = move;
    stepping.options.stepUp = kSlip - 1e-3;
    Trace trace;
    if (resolveSmooth(map, stepping, trace).contacts.has(side))
        return std::nullopt;
    const auto step = std::ranges::find(trace.front().tests, Verdict::SteppedUp, &Test::verdict);
    return step == trace.front().tests.end() ? std::nullopt : std::optional(*step);
}

void findShapeSeams(const Simulation& simulation, int hero, std::vector<Problem>& problems)
{
    constexpr int kMostCorners = 20'000;
    const TileMap& map = simulation.level().map;
    const Simulation::Actor& actor = simulation.actors()[hero];
    const auto allowSteps = [id = actor.id](Level& level) { level.entities.edit(id.entity).options.set("step_up", 1); };
    std::set<std::string> reported;
    int tried = 0;
    for (const CollisionShape& shape : map.collisionShapes()) {
        for (const Vec2 corner : shape.points) {
            if (++tried > kMostCorners || reported.size() >= kMostProblemsOfAKind)
                return;
            for (const Side side : {Side::Left, Side::Right}) {
                const auto lip = lipNear(map, actor, corner, side);
                const std::string name = lip ? Narrator(map).name(lip->subject) : "";
                if (lip && reported.insert(concat(name, nameOf(side), roundedText(lip->amount))).second)
                    problems.push_back({"shape_seam",
                                        concat("Near ", textOf(corner), ", ", name, " stands ",
                                               roundedText(lip->amount), " px above the ground, which stops ",
                                               actor.entity->name, " walking ", nameOf(side), "."),
                                        Box{}.at(corner).grown(2),
                                        concat("Give ", actor.entity->name, " a step_up of 1"), allowSteps});
            }
        }
    }
}

} // namespace

std::vector<Problem> checkCollisionShapes(const Simulation& simulation)
{
    const TileMap& map = simulation.level().map;
    std::vector<Problem> problems;
    findDegenerateShapes(map, problems);

    const auto hero = simulation.mainEntity();
    const auto isSolid = [](const CollisionShape& shape) { return shape.role == CollisionShape::Role::Solid; };
    if (!hero || std::ranges::none_of(map.collisionShapes(), isSolid))
        return problems;
    const Simulation::Actor& actor = simulation.actors()[*hero];
    if (!actor.resolver->knowsShapes) {
        problems.push_back({"shapes_ignored",
                            concat(actor.entity->name, " goes through polygons and polylines, because ",
                                   actor.resolver->name, " knows only solid ids."),
                            actor.entity->box, "Use the smooth resolver", [index = actor.id.entity](Level& level) {
                                switchResolver(level.entities.edit(index), builtInResolvers().front());
                            }});
    } else if (actor.resolver->name == "smooth" && actor.type->rides && actor.options.stepUp < 1) {
        findShapeSeams(simulation, *hero, problems);
    }
    // A fix changes this level, and a project's player is written in another.
    for (Problem& problem : isWrittenHere(simulation, *hero) ? std::span<Problem>() : problems) {
        if (problem.kind != "degenerate_shape")
            problem = {problem.kind, problem.message, problem.area};
    }
    return problems;
}

} // namespace tilestep
