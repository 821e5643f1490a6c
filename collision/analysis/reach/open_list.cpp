#include "open_list.h"

namespace tilestep {

int OpenList::stageFor(const State& state, int earlierStage)
{
    // Past this, measuring would take longer than searching blind, and a new stage shares the list of the one before.
    constexpr std::int64_t kMostCells = 1 << 22;
    const TileMap& map = m_problem.map();
    const auto [known, isNew] = m_stageOfKey.try_emplace(m_guide.stageOf(state), std::max(earlierStage, 0));
    if (isNew && m_cellsMeasured < (m_problem.atlas ? 4 : 1) * kMostCells) {
        known->second = static_cast<int>(m_stages.size());
        m_stages.push_back({.depth = earlierStage < 0 ? 0 : depthOf(earlierStage) + 1,
                            .distances = m_guide.distancesIn(state),
                            .tries = Grid(map.cols(), map.rows()),
                            .first = m_problem.atlas ? std::optional(state) : std::nullopt});
        m_cellsMeasured += std::clamp<std::int64_t>(m_problem.atlas ? m_stages.back().distances.filledCount()
                                                                    : std::int64_t{map.cols()} * map.rows(),
                                                    1024, kMostCells / 16);
        m_takesLeft = 0;
    }
    return known->second;
}

int OpenList::distanceAt(const StageList& list, Cell cell) const
{
    // A project is too large to be measured whole, so there it is far where nothing is known.
    constexpr int kFar = 100'000;
    return m_problem.atlas && list.distances.at(cell) == 0 ? kFar : list.distances.at(cell);
}

void OpenList::measureAgain(StageList& list)
{
    auto distances = m_guide.closerDistancesIn(*std::exchange(list.first, {}));
    if (!distances)
        return;
    std::vector<Filed> all;
    for (; !list.nodes.empty(); list.nodes.pop())
        all.emplace_back(list.nodes.top()).cost -= distanceAt(list, list.nodes.top().cell);
    list.distances = *std::move(distances);
    for (Filed filed : all) {
        filed.cost += distanceAt(list, filed.cell);
        list.nodes.push(filed);
    }
}

OpenList::Filing OpenList::add(int node, const State& state, int earlierStage)
{
    // Cells that have been tried often go to the back, so that a dead end near the target does not hold the search.
    // So does the air, so that the hero walks wherever it can.
    constexpr int kTriesOffTheMap = 1000;
    constexpr int kCellsForAir = 4;
    const int stage = stageFor(state, earlierStage);
    StageList& list = m_stages[stage];
    const Cell cell = m_problem.map().cellAt(m_problem.boxIn(state).centre());
    const int tries = list.tries.at(cell, kTriesOffTheMap) + 1;
    if (list.tries.contains(cell))
        list.tries.set(cell, tries);
    const int distance = distanceAt(list, cell);
    list.nodes.push({distance + tries / 2 + (m_problem.stands(state) ? 0 : kCellsForAir), node, cell});
    ++m_size;
    return {stage, distance, cell, tries == 1};
}

/// A stage that is further on may be a dead end, so it loses its lead as it is searched, and every few turns go to the
/// stage that has had least.
void OpenList::chooseStage()
{
    constexpr int kTurnsInARound = 8;
    constexpr std::int64_t kTakesForAStage = 20'000;
    const std::int64_t lead = ++m_turns % kTurnsInARound == 0 ? 0 : kTakesForAStage;
    std::int64_t best = INT64_MAX;
    for (int stage = 0; stage < std::ssize(m_stages); ++stage) {
        const StageList& list = m_stages[stage];
        if (const std::int64_t cost = list.taken - lead * list.depth; !list.nodes.empty() && cost < best) {
            best = cost;
            m_current = stage;
        }
    }
}

int OpenList::take()
{
    constexpr int kTakesInATurn = 32;
    if (m_takesLeft-- <= 0 || m_stages[m_current].nodes.empty()) {
        chooseStage();
        m_takesLeft = kTakesInATurn;
    }
    StageList& list = m_stages[m_current];
    // By now the stage has taken about as long as that will.
    constexpr int kCellsForATake = 8;
    if (list.first && list.taken * kCellsForATake > std::int64_t{list.tries.cols()} * list.tries.rows())
        measureAgain(list);
    const int node = list.nodes.top().node;
    list.nodes.pop();
    ++list.taken;
    --m_size;
    return node;
}

} // namespace tilestep
