#include "rollout_search.h"

#include "stages.h"

#include <tilestep/analysis/hunt/random_input.h>

#include <map>

namespace tilestep {
namespace {

class RolloutSearch {
public:
    RolloutSearch(const ReachProblem& problem, const State& start, const ReachOptions& options)
        : m_problem(problem), m_start(start), m_options(options), m_distances(Stages(problem).distancesIn(start))
    {
        m_result.visited = Grid(problem.map().cols(), problem.map().rows());
        m_places[cellIn(start)] = {start};
    }

    ReachResult run() &&
    {
        std::optional<InputTrack> way = m_problem.isMetIn(m_start) ? std::optional(InputTrack()) : std::nullopt;
        while (!way && goesOn())
            way = rollOut();
        if (way) {
            m_result.outcome = ReachResult::Outcome::Reached;
            m_result.inputs = shortened(std::move(*way));
        }
        return std::move(m_result);
    }

private:
    /// The soonest that the hero has been in a cell, on the ground if it ever was.
    struct Place {
        State state;
        InputTrack way;
        int tries = 0;
    };

    [[nodiscard]] Cell cellIn(const State& state) const
    {
        return m_problem.map().cellAt(m_problem.boxIn(state).centre());
    }

    [[nodiscard]] bool goesOn() const
    {
        const double done = static_cast<double>(m_result.frames) / static_cast<double>(m_options.frames);
        return done < 1 && (!m_options.keepGoing || m_options.keepGoing(done));
    }

    /// Near the target is good, but a place that has been tried often gives way, so a dead end does not hold it.
    Place& mostPromising()
    {
        const auto cost = [this](const std::pair<const Cell, Place>& entry) {
            constexpr int kCellsForATry = 6;
            constexpr int kCellsForAir = 10;
            const auto& [cell, place] = entry;
            const int distance = m_distances.at(cell);
            return (distance > 0 ? distance : m_distances.cols() + m_distances.rows()) + kCellsForATry * place.tries
                   + (m_problem.stands(place.state) ? 0 : kCellsForAir);
        };
        return std::ranges::min_element(m_places, {}, cost)->second;
    }

    /// Some runs never turn back, which gets far.
    std::vector<Input> nextInputs(int frames)
    {
        RandomInput player(m_random(), static_cast<int>(m_problem.simulation.rules().actions.size()), {});
        const auto heading = m_random() % 3;
        std::vector<Input> inputs(frames);
        for (Input& input : inputs) {
            input = player.next();
            if (heading < 2 && input.direction().x != 0) {
                input.set(Action::Left, heading == 0);
                input.set(Action::Right, heading == 1);
            }
        }
        return inputs;
    }

    std::optional<InputTrack> rollOut()
    {
        constexpr int kSeconds = 4;
        Place& from = mostPromising();
        ++from.tries;
        State state = from.state;
        InputTrack way = from.way;
        m_result.frames += state.frame;
        const std::vector<Input> inputs =
            nextInputs(std::max(ceilToInt(kSeconds * m_problem.simulation.fps()), state.frame / 2));
        m_problem.simulation.expect(state, inputs);
        for (const Input& input : inputs) {
            ++m_result.frames;
            way.append(input);
            if (!m_problem.survives(state, input, m_report))
                break;
            if (m_problem.isMetIn(state))
                return way;
            visit(state, way);
        }
        return std::nullopt;
    }

    void visit(const State& state, const InputTrack& way)
    {
        const Cell cell = cellIn(state);
        if (!m_result.visited.contains(cell))
            return;
        m_result.visited.set(cell, 1);
        const auto rank = [this](const State& of) { return std::pair(!m_problem.stands(of), of.frame); };
        const auto [known, isNew] = m_places.try_emplace(cell);
        if (isNew || rank(state) < rank(known->second.state))
            known->second = {state, way, known->second.tries};
    }

    /// Cuts out what pieces it can in a bounded number of tries.
    InputTrack shortened(InputTrack way)
    {
        constexpr int kPieces = 16;
        for (int size = way.size() / 2, least = std::max(way.size() / kPieces, 1); size >= least; size /= 2) {
            for (int begin = 0; begin + size <= way.size() && goesOn();) {
                const InputTrack shorter = way.without(begin, begin + size);
                m_result.frames += shorter.size();
                if (const auto arrival = m_problem.arrival(m_start, shorter))
                    way = shorter.slice(0, *arrival);
                else
                    begin += size;
            }
        }
        return way;
    }

    const ReachProblem& m_problem;
    const State& m_start;
    const ReachOptions& m_options;
    Grid m_distances;
    std::map<Cell, Place> m_places;
    std::mt19937_64 m_random{1};
    FrameReport m_report;
    ReachResult m_result;
};

} // namespace

ReachResult reachByRollouts(const ReachProblem& problem, const State& start, const ReachOptions& options)
{
    return RolloutSearch(problem, start, options).run();
}

} // namespace tilestep
