#include "hunt_archive.h"

#include <tilestep/geometry/limits.h>

namespace tilestep {

HuntArchive::HuntArchive(const Simulation& simulation, const State& start, const HuntOptions& options)
    : m_simulation(simulation), m_options(options), m_isGame(simulation.isSteppedOutside()),
      m_actions(static_cast<int>(simulation.rules().actions.size())),
      m_random(options.seed * 0x9e37'79b9'7f4a'7c15 + options.shard), m_starts{{.state = {simulation, start}}}
{
    const TileMap& map = simulation.level().map;
    if (!simulation.project())
        m_totals.heat = Grid(map.cols(), map.rows());
    for (const Finding& finding : Detector(simulation, {}, options.judging).atStart(start)) {
        if (options.isWanted && !options.isWanted(finding))
            continue;
        m_examples[groupOf(finding)] = {{finding}};
        if (options.onFound)
            options.onFound({finding});
    }
}

void HuntArchive::follow(const State& start, const InputTrack& way)
{
    m_ways.push_back(way);
    const auto add = [&](const State& state) {
        m_pathNodes.push_back({.frames = state.frame, .way = static_cast<int>(m_ways.size()) - 1});
        m_seams.push_back(m_starts.size());
        m_starts.push_back(
            {{m_simulation, state}, way.at(std::max(state.frame - 1, 0)), static_cast<int>(m_pathNodes.size()) - 1});
    };
    for (State state = start; state.frame < std::min(way.size(), limits::kFrames / 2);) {
        const State before = state;
        m_simulation.step(state, way.at(state.frame));
        if (state.world.level != before.world.level) {
            add(before);
            add(state);
        }
    }
}

int HuntArchive::plan(Episode& episode, std::int64_t most)
{
    const bool triesSeam = !m_seams.empty() && m_random() % 3 == 0;
    const auto drawn = [&] {
        return &m_starts[triesSeam ? m_seams[m_random() % m_seams.size()] : m_random() % m_starts.size()];
    };
    StartPoint* chosen = drawn();
    for (int draw = 0; draw < 3; ++draw) {
        StartPoint* other = drawn();
        chosen = other->uses < chosen->uses ? other : chosen;
    }
    // A game gets to a start only by restarting and playing the way there, so its episodes are long enough to repay
    // that.
    constexpr int kFramesOfAGame = 8 * Episode::kFrames;
    if (m_isGame && chosen->state.frame() >= most / 2)
        chosen = &m_starts.front();
    episode.replayed = m_isGame ? chosen->state.frame() : 0;
    const int frames = m_isGame ? std::max(kFramesOfAGame, episode.replayed) : Episode::kFrames;
    ++chosen->uses;
    episode.start = chosen->state;
    episode.path = chosen->path;
    episode.frames = static_cast<int>(std::min<std::int64_t>(frames, most - episode.replayed));
    episode.unplayed = 0;
    episode.player.emplace(m_random(), m_actions, chosen->input);
    return episode.replayed + episode.frames;
}

void HuntArchive::absorb(Episode& episode)
{
    for (Episode::Discovery& discovery : episode.discoveries) {
        if (!isProgress(discovery))
            continue;
        const auto [known, isNew] = m_situations.try_emplace(discovery.situation, m_starts.size());
        if (isNew && discovery.isOnSeam)
            m_seams.push_back(m_starts.size());
        StartPoint& start = isNew ? m_starts.emplace_back() : m_starts[known->second];
        start.path = addPathNode(episode, discovery.state.frame());
        start.state = std::move(discovery.state);
        start.input = discovery.input;
    }
    for (const auto& [group, hunted] : episode.findings)
        absorb(episode, hunted);
    for (const auto& [room, cell, frames] : episode.visits) {
        Grid& heat = heatOf(room);
        heat.set(cell, std::min(heat.at(cell), INT32_MAX - frames) + frames);
    }
    m_totals.frames += episode.replayed + episode.frames - episode.unplayed;

    episode.discoveries.clear();
    episode.findings.clear();
    episode.visits.clear();
}

HuntResult HuntArchive::result() const
{
    HuntResult result = m_totals;
    for (const auto& [group, example] : m_examples)
        result.findings.push_back(withInputs(example));
    std::ranges::stable_sort(result.findings, {},
                             [](const HuntFinding& hunted) { return worstFirst(hunted.finding, hunted.mostPixels); });
    return result;
}

Grid& HuntArchive::heatOf(int room)
{
    const Project* project = m_simulation.project();
    if (!project)
        return m_totals.heat;
    const TileMap& map = (*project)[room].level.map;
    const auto known = m_totals.heatByRoom.find(room);
    return known != m_totals.heatByRoom.end() ? known->second
                                              : m_totals.heatByRoom[room] = Grid(map.cols(), map.rows());
}

void HuntArchive::absorb(const Episode& episode, const HuntFinding& hunted)
{
    if (m_options.isWanted && !m_options.isWanted(hunted.finding))
        return;
    const FindingGroup group = groupOf(hunted.finding);
    const EntityId entity = m_simulation.inRoom(hunted.finding.room).actors()[hunted.finding.entity].id;
    if (!m_examples.contains(group) && ++m_causes[{hunted.finding.kind, entity}] > HuntResult::kMostOfAKind) {
        m_totals.unlisted += hunted.count;
        return;
    }
    const auto [known, isNew] = m_examples.try_emplace(group, Example{{.count = 0}});
    Example& example = known->second;
    example.hunted.count += hunted.count;
    example.hunted.mostPixels = std::max(example.hunted.mostPixels, hunted.mostPixels);
    if (isNew || hunted.finding.frame < example.hunted.finding.frame) {
        example.hunted.finding = hunted.finding;
        example.path = addPathNode(episode, hunted.finding.frame);
    }
    if (isNew && m_options.onFound)
        m_options.onFound(withInputs(example));
}

HuntFinding HuntArchive::withInputs(const Example& example) const
{
    HuntFinding hunted = example.hunted;
    hunted.inputs = inputsAlong(example.path);
    return hunted;
}

/// Whether a situation is new, or has now been reached much sooner, which keeps replays short.
bool HuntArchive::isProgress(const Episode::Discovery& discovery) const
{
    constexpr std::size_t kMostStateBytes = std::size_t{256} << 20U;
    const int frame = discovery.state.frame();
    if (const auto known = m_situations.find(discovery.situation); known != m_situations.end())
        return frame < m_starts[known->second].state.frame() * 3 / 4;
    return frame < (m_isGame ? limits::kFrames / 2 : limits::kFrames - Episode::kFrames)
           && m_starts.size() * discovery.entities * sizeof(EntityState) < kMostStateBytes;
}

int HuntArchive::addPathNode(const Episode& episode, int frame)
{
    m_pathNodes.push_back({episode.path, episode.player, frame - episode.start.frame()});
    return static_cast<int>(m_pathNodes.size()) - 1;
}

InputTrack HuntArchive::inputsAlong(int path) const
{
    std::vector<PathNode> legs;
    for (; path >= 0; path = m_pathNodes[path].parent)
        legs.push_back(m_pathNodes[path]);
    std::ranges::reverse(legs);
    InputTrack inputs;
    for (PathNode& leg : legs) {
        if (!leg.player)
            inputs = m_ways[leg.way].slice(0, leg.frames);
        for (int frame = 0; leg.player && frame < leg.frames; ++frame)
            inputs.append(leg.player->next());
    }
    return inputs;
}

} // namespace tilestep
