#include "recent_states.h"

namespace tilestep {
namespace {

int framesToKeep(const State& state)
{
    constexpr std::size_t kBytes = std::size_t{64} << 20U;
    return static_cast<int>(std::clamp<std::size_t>(kBytes / sizeof(EntityState) / (state.entities.size() + 1), 2, 64));
}

} // namespace

const State* RecentStates::before(int frame) const
{
    const auto found = m_states.find(frame - 1);
    return found == m_states.end() ? nullptr : &found->second;
}

void RecentStates::prepare(const Run& run, int frame)
{
    const int count = framesToKeep(run.last());
    const int first = std::max(frame - count, 0);
    keepOnly(first, frame);
    int end = frame - 1;
    while (m_states.contains(end - 1))
        --end;
    const bool isUnderWay = m_job.isRunning() && frame <= m_preparedFor && frame > m_preparedFor - count;
    if (end <= std::max(frame - 1 - count / 2, 0) || isUnderWay)
        return;

    m_preparedFor = frame;
    const auto work = [simulation = run.simulation(), inputs = run.inputs(),
                       checkpoint = run.stateAt(run.checkpointFor(first)), first, end](const KeepGoing& keepGoing) {
        std::map<int, State> states;
        for (State state = checkpoint; state.frame < end && keepGoing(0);
             simulation.step(state, inputs.at(state.frame))) {
            if (state.frame >= first)
                states.emplace(state.frame, state);
        }
        return states;
    };
    m_job.start(work, [this](std::map<int, State> states) { m_states.merge(std::move(states)); });
}

void RecentStates::forgetFrom(int first)
{
    m_job.cancel();
    keepOnly(0, first - 1);
}

void RecentStates::keepOnly(int first, int last)
{
    std::erase_if(m_states, [&](const auto& entry) { return entry.first < first || entry.first > last; });
}

} // namespace tilestep
