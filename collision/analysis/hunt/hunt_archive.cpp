#include "hunt_archive.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {

HuntArchive::HuntArchive(const Simulation& simulation, const State& start, std::uint64_t seed)
    : m_actions(static_cast<int>(simulation.rules().actions.size())), m_random(seed), m_footholds{{.state = start}}
{
    const TileMap& map = simulation.level().map;
    m_totals.heat = Grid(map.cols(), map.rows());
    for (const Finding& finding : Detector(simulation).atStart(start))
        m_sightings[groupOf(map, finding)] = {{finding}};
}

void HuntArchive::plan(Episode& episode, int frames)
{
    Foothold* chosen = &m_footholds[m_random() % m_footholds.size()];
    for (int rival = 0; rival < 3; ++rival) {
        Foothold* other = &m_footholds[m_random() % m_footholds.size()];
        chosen = other->uses < chosen->uses ? other : chosen;
    }
    ++chosen->uses;
    episode.start = chosen->state;
    episode.trail = chosen->trail;
    episode.frames = frames;
    episode.player.emplace(m_random(), m_actions, chosen->input);
}

void HuntArchive::absorb(Episode& episode)
{
    for (Episode::Discovery& discovery : episode.discoveries) {
        if (!isProgress(discovery))
            continue;
        const auto [known, isNew] = m_situations.try_emplace(discovery.situation, m_footholds.size());
        Foothold& foothold = isNew ? m_footholds.emplace_back() : m_footholds[known->second];
        foothold.trail = addTrail(episode, discovery.state.frame);
        foothold.state = std::move(discovery.state);
        foothold.input = discovery.input;
    }
    for (const auto& [group, hunted] : episode.findings) {
        if (!m_sightings.contains(group)
            && ++m_places[{hunted.finding.kind, hunted.finding.entity}] > HuntResult::kMostOfAKind) {
            m_totals.unlisted += hunted.count;
            continue;
        }
        const auto [known, isNew] = m_sightings.try_emplace(group, Sighting{{.count = 0}});
        Sighting& sighting = known->second;
        sighting.hunted.count += hunted.count;
        if (isNew || hunted.finding.frame < sighting.hunted.finding.frame) {
            sighting.hunted.finding = hunted.finding;
            sighting.trail = addTrail(episode, hunted.finding.frame);
        }
    }
    for (const auto& [cell, frames] : episode.visits)
        m_totals.heat.set(cell, std::min(m_totals.heat.at(cell), INT32_MAX - Episode::kFrames) + frames);
    m_totals.frames += episode.frames;

    episode.discoveries.clear();
    episode.findings.clear();
    episode.visits.clear();
}

HuntResult HuntArchive::result() const
{
    HuntResult result = m_totals;
    for (const auto& [group, sighting] : m_sightings)
        result.findings.emplace_back(sighting.hunted).inputs = inputsAlong(sighting.trail);
    return result;
}

/// Whether a situation is new, or has now been reached much sooner, which keeps replays short.
bool HuntArchive::isProgress(const Episode::Discovery& discovery) const
{
    constexpr std::size_t kMostStateBytes = std::size_t{256} << 20U;
    const State& state = discovery.state;
    if (const auto known = m_situations.find(discovery.situation); known != m_situations.end())
        return state.frame < m_footholds[known->second].state.frame * 3 / 4;
    return state.frame < limits::kFrames - Episode::kFrames
           && m_footholds.size() * state.entities.size() * sizeof(EntityState) < kMostStateBytes;
}

int HuntArchive::addTrail(const Episode& episode, int frame)
{
    m_trails.push_back({episode.trail, *episode.player, frame - episode.start.frame});
    return static_cast<int>(m_trails.size()) - 1;
}

InputTrack HuntArchive::inputsAlong(int trail) const
{
    std::vector<Trail> legs;
    for (; trail >= 0; trail = m_trails[trail].parent)
        legs.push_back(m_trails[trail]);
    std::ranges::reverse(legs);
    InputTrack inputs;
    for (Trail& leg : legs) {
        for (int frame = 0; frame < leg.frames; ++frame)
            inputs.append(leg.player.next());
    }
    return inputs;
}

} // namespace tilestep
