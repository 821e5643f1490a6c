#include "recording.h"

namespace tilestep {

Run finished(Run run, const InputTrack& inputs, const std::stop_token& stop)
{
    while (run.lastFrame() < inputs.size() && !stop.stop_requested())
        run.advance(inputs.at(run.lastFrame()));
    return run;
}

Recording::Recording(Simulation simulation, State start, std::optional<int> entity)
    : m_run(std::move(simulation), std::move(start)), m_entity(entity), m_detector(m_run.simulation())
{
    sample(m_detector.atStart(m_run.last()));
}

Moment Recording::momentAt(int frame) const
{
    Moment moment = Moment::of(m_run, frame, m_entity);
    moment.findings.assign(std::ranges::lower_bound(m_findings, frame, {}, &Finding::frame),
                           std::ranges::upper_bound(m_findings, frame, {}, &Finding::frame));
    return moment;
}

std::vector<Vec2> Recording::path() const
{
    std::vector<Vec2> positions(m_samples.size());
    std::ranges::transform(m_samples, positions.begin(), &Sample::position);
    return positions;
}

void Recording::advance(const Input& input)
{
    sample(m_detector.watch(input, m_report, [&]() -> const State& {
        m_run.advance(input, &m_report);
        return m_run.last();
    }));
}

void Recording::catchUp(const InputTrack& inputs, const std::function<bool()>& goOn)
{
    while (lastFrame() < inputs.size() && (!goOn || goOn()))
        advance(inputs.at(lastFrame()));
}

void Recording::truncate(int frame)
{
    m_run.truncate(m_run.stateAt(frame));
    m_samples.resize(frame + 1);
    std::erase_if(m_findings, [frame](const Finding& finding) { return finding.frame > frame; });
    m_detector.forget();
}

void Recording::sample(const std::vector<Finding>& findings)
{
    std::ranges::copy_if(findings, std::back_inserter(m_findings),
                         [this](const Finding& finding) { return finding.entity == m_entity; });
    Sample& added = m_samples.emplace_back();
    if (!m_entity)
        return;
    const EntityState& state = m_run.last().entities[*m_entity];
    added = {state.position, state.velocity, state.contacts};
    for (const Event& event : m_report.events) {
        if (event.entity == *m_entity && (event.kind != Event::Kind::Hit || event.began))
            added.events |= 1U << static_cast<unsigned>(event.kind);
    }
}

} // namespace tilestep
