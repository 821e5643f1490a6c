#include "run.h"

#include <cassert>

namespace tilestep {

Run::Run(Simulation simulation, State start, std::size_t budget)
    : m_simulation(std::move(simulation)), m_last(std::move(start)), m_budget(budget)
{
    m_last.frame = 0;
    m_checkpoints.push_back(std::make_shared<const State>(m_last));
}

void Run::advance(const Input& input, FrameReport* report)
{
    m_inputs.append(input);
    m_simulation.step(m_last, input, report);
    keepCheckpoint();
}

void Run::append(const Input& input, const State& next)
{
    assert(next.frame == lastFrame() + 1);
    m_inputs.append(input);
    m_last = next;
    keepCheckpoint();
}

void Run::keepCheckpoint()
{
    if (m_last.frame % m_interval != 0)
        return;

    m_checkpoints.push_back(std::make_shared<const State>(m_last));
    if (checkpointBytes() > m_budget) {
        const std::size_t kept = (m_checkpoints.size() + 1) / 2;
        for (std::size_t index = 1; index < kept; ++index)
            m_checkpoints[index] = m_checkpoints[2 * index];
        m_checkpoints.resize(kept);
        m_interval *= 2;
    }
}

void Run::truncate(const State& state)
{
    m_last = state;
    m_inputs = m_inputs.slice(0, state.frame);
    m_checkpoints.resize(state.frame / m_interval + 1);
}

State Run::stateAt(int frame, FrameReport* report) const
{
    assert(frame >= 0 && frame <= lastFrame());
    if (!report && frame == lastFrame())
        return m_last;
    if (report && frame == 0) {
        report->events.clear();
        report->room = m_checkpoints.front()->world.level;
        report->departure.reset();
        report->omitsHits = false;
        if (report->trace)
            report->trace = EntityTrace{.entity = report->trace->entity};
    }

    // A report needs the step into the frame, even when the frame itself is a checkpoint.
    State state = *m_checkpoints[(report ? std::max(frame - 1, 0) : frame) / m_interval];
    while (state.frame < frame)
        m_simulation.step(state, m_inputs.at(state.frame), state.frame + 1 == frame ? report : nullptr);
    return state;
}

std::size_t Run::checkpointBytes() const
{
    return m_checkpoints.size() * (sizeof(State) + m_last.entities.size() * sizeof(EntityState));
}

} // namespace tilestep
