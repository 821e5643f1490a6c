#include "cell_check.h"
#include "rule_check.h"
#include "seam_check.h"
#include "shape_check.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/level_check.h>
#include <tilestep/geometry/text.h>
#include <tilestep/resolve/smooth.h>
#include <tilestep/trace/sentences.h>

#include <set>

namespace tilestep {
namespace {

constexpr int kChunkSide = Grid::kChunkSide;

/// The faulty cells of each chunk of a map, by row and then column of chunks.
using FaultyChunks = std::vector<std::vector<std::shared_ptr<const FaultyCells>>>;

/// The chunks, as a cell each, that `range` touches.
CellRange chunksUnder(const CellRange& range)
{
    return range.empty() ? CellRange{}
                         : CellRange{{range.first.col / kChunkSide, range.first.row / kChunkSide},
                                     {range.last.col / kChunkSide, range.last.row / kChunkSide}};
}

CellRange cellsOfChunk(Cell chunk)
{
    const Cell first{chunk.col * kChunkSide, chunk.row * kChunkSide};
    return {first, first + Cell{kChunkSide - 1, kChunkSide - 1}};
}

class ProblemList {
public:
    ProblemList(const Simulation& simulation, const FaultyChunks& chunks)
        : m_simulation(simulation), m_map(simulation.level().map), m_chunks(chunks)
    {
    }

    std::vector<Problem> gather(const CellCheck& cells) &&
    {
        checkSpawns();
        checkRows();
        std::set<TileId> undefined;
        forFaulty(&FaultyCells::undefinedIds, "undefined_id", [&](Cell cell) {
            if (undefined.insert(m_map.at(cell)).second)
                add(cells.undefinedId(cell));
        });
        for (int index = 0; index < std::ssize(m_simulation.actors()); ++index)
            checkSpeed(index);
        forFaulty(&FaultyCells::slopes, "slope_mismatch", [&](Cell cell) {
            for (const Side end : {Side::Left, Side::Right}) {
                if (const auto problem = cells.slopeMismatch(cell, end))
                    add(*problem);
            }
        });
        forFaulty(&FaultyCells::narrowGaps, "narrow_gap", [&](Cell cell) { add(cells.gap(cell, Axis::X)); });
        forFaulty(&FaultyCells::lowGaps, "narrow_gap", [&](Cell cell) { add(cells.gap(cell, Axis::Y)); });
        for (const auto check : {checkCollisionShapes, checkTouchRules, checkReferences, checkArrivals, checkSeams}) {
            for (Problem& problem : check(m_simulation))
                add(std::move(problem));
        }
        return std::move(m_problems);
    }

private:
    void add(Problem problem)
    {
        if (++m_counts[problem.kind] <= kMostProblemsOfAKind)
            m_problems.push_back(std::move(problem));
    }

    /// Visits the cells of one list, row by row across the map, while there is room for problems of `kind`.
    void forFaulty(std::vector<Cell> FaultyCells::*list, const std::string& kind,
                   const std::function<void(Cell)>& visit)
    {
        const std::size_t& count = m_counts[kind];
        for (auto band = m_chunks.begin(); band != m_chunks.end() && count < kMostProblemsOfAKind; ++band) {
            std::vector<Cell> cells;
            for (const auto& chunk : *band)
                cells.insert(cells.end(), (*chunk.*list).begin(), (*chunk.*list).end());
            std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.row, cell.col); });
            for (auto cell = cells.begin(); cell != cells.end() && count < kMostProblemsOfAKind; ++cell)
                visit(*cell);
        }
    }

    void checkSpawns()
    {
        for (const Finding& finding : Detector(m_simulation).atStart(m_simulation.start(), kMostProblemsOfAKind)) {
            if (!isWrittenHere(m_simulation, finding.entity))
                continue;
            const Entity& entity = *m_simulation.actors()[finding.entity].entity;
            Problem problem{std::string(finding.kindName()), finding.message, entity.box};
            if (const Box freed = resolveSmooth(m_map, {.box = entity.box, .group = entity.group}).box;
                freed != entity.box) {
                problem.fixName = concat("Move it to ", textOf(freed.position()));
                problem.fix = [index = m_simulation.actors()[finding.entity].id.entity, freed](Level& level) {
                    level.entities.edit(index).box = freed;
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

    void checkSpeed(int index)
    {
        const Simulation::Actor& actor = m_simulation.actors()[index];
        if (!actor.usesResolver() || !isWrittenHere(m_simulation, index))
            return;
        const Settings fields(actor.type->fields, actor.entity->fields);
        const auto isNumber = [&](std::string_view name) {
            const auto field = std::ranges::find(actor.type->fields, name, &Setting::name);
            return field != actor.type->fields.end()
                   && (field->kind == Setting::Kind::Number || field->kind == Setting::Kind::Integer);
        };
        const bool falls = isNumber("gravity") && fields.number("gravity") > 0;
        // A game's own controller may use these names for other things.
        for (const Setting& field : actor.type->fields) {
            Vec2 speed;
            if (field.name == "velocity" && field.kind == Setting::Kind::Point)
                speed = fields.point(field.name);
            else if (!isNumber(field.name))
                continue;
            else if (field.name == "speed" || field.name == "dash" || field.name == "wall_jump")
                speed = {fields.number(field.name), actor.type->name == "top_down" ? fields.number(field.name) : 0};
            else if (field.name == "jump_speed" || (field.name == "max_fall" && falls))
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
                 actor.entity->box, "Use the smooth resolver", [id = actor.id](Level& level) {
                     switchResolver(level.entities.edit(id.entity), builtInResolvers().front());
                 }});
        }
    }

    const Simulation& m_simulation;
    const TileMap& m_map;
    const FaultyChunks& m_chunks;
    std::vector<Problem> m_problems;
    std::map<std::string, std::size_t> m_counts;
};

} // namespace

struct LevelCheck::Memory {
    CellCheck check;
    FaultyChunks chunks;
};

std::optional<std::vector<Problem>> LevelCheck::run(const Simulation& simulation, const KeepGoing& keepGoing)
{
    const CellCheck check(simulation);
    const TileMap& map = check.map();
    const CellRange allChunks = chunksUnder(map.range());
    FaultyChunks chunks(allChunks.rows(), FaultyChunks::value_type(allChunks.cols()));
    if (m_memory && m_memory->check.judgesAlike(check)) {
        chunks = m_memory->chunks;
        for (const CellRange& edited : map.grid().chunksNotSharedWith(m_memory->check.map().grid())) {
            for (const Cell chunk : chunksUnder(edited.grown(check.reach()).clippedTo(map.range())))
                chunks[chunk.row][chunk.col].reset();
        }
    }
    for (const Cell chunk : allChunks) {
        auto& faulty = chunks[chunk.row][chunk.col];
        if (faulty)
            continue;
        if (keepGoing && !keepGoing(static_cast<double>(chunk.row) / allChunks.rows()))
            return std::nullopt;
        faulty = std::make_shared<const FaultyCells>(check.findIn(cellsOfChunk(chunk).clippedTo(map.range())));
    }
    m_memory = std::make_shared<const Memory>(Memory{check, std::move(chunks)});
    return ProblemList(simulation, m_memory->chunks).gather(check);
}

std::vector<Problem> checkLevel(const Simulation& simulation)
{
    return *LevelCheck().run(simulation);
}

} // namespace tilestep
