#include "recording.h"

namespace tilestep {

Run finished(Run run, const InputTrack& inputs, const KeepGoing& keepGoing)
{
    while (run.lastFrame() < inputs.size() && keepGoing(0))
        run.advance(inputs.at(run.lastFrame()));
    return run;
}

void Errand::run(const KeepGoing& keepGoing)
{
    for (std::size_t index = 0; index + 1 < inputs.size() && keepGoing(0); ++index)
        simulation.step(moment.state, inputs[index]);
    if (!inputs.empty() && keepGoing(0))
        moment.advance(simulation, inputs.back(), detector ? &*detector : nullptr);
}

Recording::Recording(Simulation simulation, State start, std::optional<int> entity, bool mayWait)
    : m_run(std::move(simulation), std::move(start)), m_entity(entity), m_mayWait(mayWait)
{
    Moment first{.state = m_run.last()};
    if (entity)
        first.findings = m_detector.emplace(m_run.simulation(), entity).atStart(first.state);
    note(first);
}

std::vector<Vec2> Recording::path() const
{
    std::vector<Vec2> positions(m_samples.size());
    std::ranges::transform(m_samples, positions.begin(), &Sample::position);
    return positions;
}

std::vector<Event> Recording::eventsAt(int frame) const
{
    std::vector<Event> events;
    for (auto dated = std::ranges::lower_bound(m_events, frame, {}, &DatedEvent::frame);
         dated != m_events.end() && dated->frame == frame; ++dated)
        events.push_back(dated->event);
    return events;
}

Moment Recording::momentAt(int frame) const
{
    return withFindings(Moment::of(m_run, frame, m_entity));
}

Errand Recording::errandTo(int frame, const State& known) const
{
    const int checkpoint = m_run.checkpointFor(std::max(frame - 1, 0));
    const bool isNearer = known.frame >= checkpoint && known.frame < frame;
    Errand errand{simulation(), Moment::at(isNearer ? known : m_run.stateAt(checkpoint), m_entity)};
    for (int index = errand.moment.state.frame; index < frame; ++index)
        errand.inputs.push_back(m_run.inputs().at(index));
    return errand;
}

Errand Recording::errandOnward(const Input& input) const
{
    return {simulation(), Moment::at(m_run.last(), m_entity), {input}, m_detector};
}

Moment Recording::accept(Errand errand)
{
    if (errand.moment.state.frame <= lastFrame())
        return withFindings(std::move(errand.moment));
    m_detector = std::move(errand.detector);
    m_run.append(errand.inputs.back(), errand.moment.state);
    note(errand.moment);
    return std::move(errand.moment);
}

void Recording::catchUp(const InputTrack& inputs, const KeepGoing& keepGoing)
{
    Moment moment{.state = m_run.last()};
    while (lastFrame() < inputs.size() && keepGoing(static_cast<double>(lastFrame()) / inputs.size())) {
        const Input input = inputs.at(lastFrame());
        moment.advance(simulation(), input, m_detector ? &*m_detector : nullptr);
        m_run.append(input, moment.state);
        note(moment);
    }
}

void Recording::truncate(const State& state)
{
    m_run.truncate(state);
    m_samples.resize(state.frame + 1);
    std::erase_if(m_events, [&](const DatedEvent& dated) { return dated.frame > state.frame; });
    std::erase_if(m_findings, [&](const Finding& finding) { return finding.frame > state.frame; });
    if (m_detector)
        m_detector->forget();
}

Moment Recording::withFindings(Moment moment) const
{
    moment.findings.assign(std::ranges::lower_bound(m_findings, moment.state.frame, {}, &Finding::frame),
                           std::ranges::upper_bound(m_findings, moment.state.frame, {}, &Finding::frame));
    return moment;
}

void Recording::note(const Moment& moment)
{
    Sample& added = m_samples.emplace_back();
    if (!m_entity)
        return;
    const EntityState& state = moment.state.entities[*m_entity];
    added = {state.position, state.velocity, state.contacts};
    for (const Event& event : moment.report.events) {
        if (event.entity == *m_entity && (event.kind != Event::Kind::Hit || event.began)) {
            added.events |= 1U << static_cast<unsigned>(event.kind);
            m_events.push_back({moment.state.frame, event});
        }
    }
    m_findings.insert(m_findings.end(), moment.findings.begin(), moment.findings.end());
}

} // namespace tilestep
