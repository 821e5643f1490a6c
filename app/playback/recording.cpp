#include "recording.h"

#include <tilestep/sim/world_plane.h>

namespace tilestep {

Run finished(Run run, const InputTrack& inputs, const KeepGoing& keepGoing)
{
    run.simulation().expectRest(run.last(), inputs);
    while (run.lastFrame() < inputs.size() && keepGoing(0))
        run.advance(inputs.at(run.lastFrame()));
    return run;
}

void SeekTask::run(const KeepGoing& keepGoing)
{
    simulation.expect(snapshot.state, inputs);
    for (std::size_t index = 0; index + 1 < inputs.size() && keepGoing(0); ++index)
        simulation.step(snapshot.state, inputs[index]);
    if (!inputs.empty() && keepGoing(0))
        snapshot.advance(simulation, inputs.back(), detector ? &*detector : nullptr);
}

Recording::Recording(Simulation simulation, State start, std::optional<int> entity, bool mayWait)
    : m_run(std::move(simulation), std::move(start)), m_entity(entity), m_mayWait(mayWait)
{
    FrameSnapshot first = FrameSnapshot::at(m_run.simulation(), m_run.last(), entity);
    if (entity)
        first.findings = m_detector.emplace(m_run.simulation(), entity).atStart(first.state);
    note(first);
}

std::vector<Vec2> Recording::path() const
{
    std::vector<Vec2> places(m_samples.size());
    for (int frame = 0; frame < std::ssize(places); ++frame)
        places[frame] = placeAt(frame);
    return places;
}

Vec2 Recording::placeAt(int frame) const
{
    return m_samples[frame].position + originOf(simulation(), m_samples[frame].room);
}

std::vector<Event> Recording::eventsAt(int frame) const
{
    std::vector<Event> events;
    for (auto dated = std::ranges::lower_bound(m_events, frame, {}, &DatedEvent::frame);
         dated != m_events.end() && dated->frame == frame; ++dated)
        events.push_back(dated->event);
    return events;
}

std::vector<Reaction> Recording::reactionsAt(int frame) const
{
    std::vector<Reaction> reactions;
    for (auto dated = std::ranges::lower_bound(m_reactions, frame, {}, &DatedReaction::frame);
         dated != m_reactions.end() && dated->frame == frame; ++dated)
        reactions.push_back(dated->reaction);
    return reactions;
}

const Holdings& Recording::holdingsAt(int frame) const
{
    return *std::prev(std::ranges::upper_bound(m_holdings.begin() + 1, m_holdings.end(), frame, {}, &Holdings::frame));
}

FrameSnapshot Recording::snapshotAt(int frame) const
{
    return withFindings(FrameSnapshot::of(m_run, frame, m_entity));
}

SeekTask Recording::taskTo(int frame, const State& known) const
{
    const int checkpoint = m_run.checkpointFor(std::max(frame - 1, 0));
    const bool isNearer = known.frame >= checkpoint && known.frame < frame;
    SeekTask task{simulation(),
                  FrameSnapshot::at(simulation(), isNearer ? known : m_run.stateAt(checkpoint), m_entity)};
    for (int index = task.snapshot.state.frame; index < frame; ++index)
        task.inputs.push_back(m_run.inputs().at(index));
    return task;
}

SeekTask Recording::taskOnward(const Input& input) const
{
    return {simulation(), FrameSnapshot::at(simulation(), m_run.last(), m_entity), {input}, m_detector};
}

FrameSnapshot Recording::accept(SeekTask task)
{
    if (task.snapshot.state.frame <= lastFrame())
        return withFindings(std::move(task.snapshot));
    m_detector = std::move(task.detector);
    m_run.append(task.inputs.back(), task.snapshot.state);
    note(task.snapshot);
    return std::move(task.snapshot);
}

void Recording::catchUp(const InputTrack& inputs, const KeepGoing& keepGoing)
{
    // Tracing one entity takes longer than reporting on a few, and much less long than reporting on many.
    constexpr std::size_t kMany = 100;
    FrameSnapshot snapshot{.state = m_run.last(),
                           .entity = simulation().actors().size() >= kMany ? m_entity : std::nullopt};
    simulation().expectRest(snapshot.state, inputs);
    while (lastFrame() < inputs.size() && keepGoing(static_cast<double>(lastFrame()) / inputs.size())) {
        const Input input = inputs.at(lastFrame());
        snapshot.advance(simulation(), input, m_detector ? &*m_detector : nullptr);
        m_run.append(input, snapshot.state);
        note(snapshot);
    }
}

void Recording::truncate(const State& state)
{
    m_run.truncate(state);
    m_samples.resize(state.frame + 1);
    std::erase_if(m_events, [&](const DatedEvent& dated) { return dated.frame > state.frame; });
    std::erase_if(m_reactions, [&](const DatedReaction& dated) { return dated.frame > state.frame; });
    std::erase_if(m_holdings, [&](const Holdings& held) { return held.frame > state.frame; });
    std::erase_if(m_findings, [&](const Finding& finding) { return finding.frame > state.frame; });
    if (m_detector)
        m_detector->forget();
}

FrameSnapshot Recording::withFindings(FrameSnapshot snapshot) const
{
    snapshot.findings.assign(std::ranges::lower_bound(m_findings, snapshot.state.frame, {}, &Finding::frame),
                             std::ranges::upper_bound(m_findings, snapshot.state.frame, {}, &Finding::frame));
    return snapshot;
}

void Recording::noteHoldings(const State& state)
{
    const WorldState& world = state.world;
    Holdings now{state.frame, simulation().itemsIn(state), world.tunings,
                 world.checkpoint >= 0 ? simulation().in(state).actors()[world.checkpoint].id
                                       : world.elsewhere.checkpoint};
    const auto contentOf = [](const Holdings& held) { return std::tie(held.items, held.tunings, held.checkpoint); };
    if (m_holdings.empty() || contentOf(now) != contentOf(m_holdings.back()))
        m_holdings.push_back(std::move(now));
}

void Recording::note(const FrameSnapshot& snapshot)
{
    Sample& added = m_samples.emplace_back();
    if (m_holdings.empty() || !snapshot.report.reactions.empty())
        noteHoldings(snapshot.state);
    added.room = snapshot.report.room;
    if (!m_entity)
        return;
    const auto entity = indexIn(simulation(), *m_entity, snapshot.played());
    if (!entity) {
        added = {.position = simulation().startOf(*m_entity).position, .room = simulation().room()};
        return;
    }
    const EntityState& state = snapshot.played().entities[*entity];
    added = {.position = state.position, .velocity = state.velocity, .contacts = state.contacts, .room = added.room};
    for (const Event& event : snapshot.report.events) {
        if (event.entity == *entity && (event.kind != Event::Kind::Hit || event.began)) {
            added.events |= 1U << static_cast<unsigned>(event.kind);
            m_events.push_back({snapshot.state.frame, event});
        }
    }
    for (const Reaction& reaction : snapshot.report.reactions) {
        if (reaction.player < 0 || reaction.player == *entity || reaction.entity == *entity) {
            (reaction.kind == Reaction::Kind::Refused ? added.hasRefusal : added.hasFiring) = true;
            m_reactions.push_back({snapshot.state.frame, reaction});
        }
    }
    m_findings.insert(m_findings.end(), snapshot.findings.begin(), snapshot.findings.end());
}

} // namespace tilestep
