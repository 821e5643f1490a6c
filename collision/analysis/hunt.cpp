#include "hunt.h"

#include "crew.h"

#include <random>
#include <unordered_map>

namespace tilestep {
namespace {

constexpr int kEpisodeFrames = 256;
constexpr std::size_t kEpisodesInARound = 64;

/// The way to a state: the way to an earlier one, and the inputs since.
struct Trail {
    int parent = -1;
    InputTrack inputs;
};

/// A state from which episodes can set out.
struct Foothold {
    State state;
    int trail = -1;
    int uses = 0;
};

using Group = std::tuple<Finding::Kind, int, Cell>;

/// What one episode did. It reads the archive but never writes it, so episodes can run side by side.
struct Episode {
    std::uint64_t seed = 0;
    int foothold = 0;
    int frames = 0;
    int firstFrame = 0; ///< of its foothold, which an earlier episode of the same round may replace
    int trail = -1;

    InputTrack inputs;
    std::vector<std::pair<std::uint64_t, State>> discoveries;
    std::map<Group, Catch> catches; ///< without their inputs
    std::vector<std::pair<Cell, int>> visits;
};

class Hunter {
public:
    Hunter(const Simulation& simulation, const State& start, const HuntOptions& options)
        : m_simulation(simulation), m_map(simulation.level().map), m_start(start), m_options(options),
          m_hero(simulation.mainEntity()),
          m_random(options.seed * 0x9e37'79b9'7f4a'7c15 + options.shard), m_footholds{{.state = start}}
    {
        m_result.heat = Grid(m_map.cols(), m_map.rows());
    }

    HuntResult run() &&
    {
        for (const Finding& finding : Detector(m_simulation).atStart(m_start))
            m_catches[groupOf(finding)] = {finding};

        Crew crew(m_options.threads > 0 ? m_options.threads
                                        : static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)));
        const std::int64_t share =
            m_options.frames / m_options.shards + (m_options.shard < m_options.frames % m_options.shards ? 1 : 0);
        bool goingOn = true;
        while (m_result.frames < share && goingOn) {
            std::vector<Episode> episodes = plan(share);
            crew.run(episodes.size(), [&](std::size_t index) { play(episodes[index]); });
            for (Episode& episode : episodes)
                absorb(episode);
            goingOn = !m_options.keepGoing
                      || m_options.keepGoing(static_cast<double>(m_result.frames) / static_cast<double>(share));
        }

        for (auto& [group, caught] : m_catches)
            m_result.catches.push_back(std::move(caught));
        // Shrinking is not to take much longer than the hunt did.
        const std::int64_t budget = std::clamp<std::int64_t>(4'000'000 / (std::ssize(m_result.catches) + 1)
                                                                 / (std::ssize(m_start.entities) / 4 + 1),
                                                             5'000, std::clamp<std::int64_t>(share, 5'000, 200'000));
        crew.run(goingOn ? m_result.catches.size() : 0, [&](std::size_t index) {
            m_result.catches[index] = shrink(m_simulation, m_start, m_result.catches[index], budget);
        });
        return std::move(m_result);
    }

private:
    [[nodiscard]] Group groupOf(const Finding& finding) const
    {
        return {finding.kind, finding.entity, placeOf(m_map, finding)};
    }

    /// Rounds start small, so that the first discoveries are built on at once.
    std::vector<Episode> plan(std::int64_t share)
    {
        std::vector<Episode> episodes;
        const std::size_t count = std::min<std::size_t>(kEpisodesInARound, 2 + m_result.frames / kEpisodeFrames / 4);
        while (episodes.size() < count && m_result.frames < share) {
            std::size_t chosen = m_random() % m_footholds.size();
            for (int rival = 0; rival < 3; ++rival) {
                const std::size_t other = m_random() % m_footholds.size();
                chosen = m_footholds[other].uses < m_footholds[chosen].uses ? other : chosen;
            }
            ++m_footholds[chosen].uses;
            episodes.push_back({m_random(), static_cast<int>(chosen),
                                static_cast<int>(std::min<std::int64_t>(kEpisodeFrames, share - m_result.frames)),
                                m_footholds[chosen].state.frame, m_footholds[chosen].trail});
            m_result.frames += episodes.back().frames;
        }
        return episodes;
    }

    /// A cell with a set of contacts. Entities that move by themselves have their turn as time goes on, so each stretch
    /// of the first minute is a situation too.
    [[nodiscard]] std::uint64_t situationOf(const State& state, Cell cell) const
    {
        if (state.frame % kEpisodeFrames == 0 && state.frame < 16 * kEpisodeFrames)
            return std::uint64_t{1} << 63U | static_cast<unsigned>(state.frame);
        const std::uint64_t contacts = m_hero ? state.entities[*m_hero].contacts.bits() : 0;
        return (static_cast<std::uint64_t>(cell.row) * m_map.cols() + cell.col) << 4U | contacts;
    }

    static Input randomInput(std::minstd_rand& random)
    {
        Input input;
        if (const auto across = random() % 5; across < 4)
            input.set(across < 2 ? Action::Left : Action::Right);
        if (const auto upOrDown = random() % 4; upOrDown < 2)
            input.set(upOrDown == 0 ? Action::Up : Action::Down);
        input.set(Action::Jump, random() % 2 == 0);
        input.set(Action::Dash, random() % 8 == 0);
        return input;
    }

    void play(Episode& episode) const
    {
        std::minstd_rand random(episode.seed % std::minstd_rand::modulus);
        Detector detector(m_simulation);
        State state = m_footholds[episode.foothold].state;
        const int end = state.frame + episode.frames;
        std::uint64_t lastSituation = UINT64_MAX;
        while (state.frame < end) {
            const Input input = randomInput(random);
            const int longest = random() % 3 == 0 ? 4 : 40;
            const int frames = std::min(1 + static_cast<int>(random() % longest), end - state.frame);
            episode.inputs.append(input, frames);
            for (int frame = 0; frame < frames; ++frame) {
                for (const Finding& finding : detector.step(state, input))
                    ++episode.catches.try_emplace(groupOf(finding), Catch{finding, {}, 0}).first->second.count;

                const Cell cell = m_hero ? m_map.cellAt(m_simulation.boxOf(state, *m_hero).centre()) : Cell{};
                if (!m_map.range().contains(cell))
                    continue;
                if (episode.visits.empty() || episode.visits.back().first != cell)
                    episode.visits.emplace_back(cell, 0);
                ++episode.visits.back().second;
                const std::uint64_t situation = situationOf(state, cell);
                if (std::exchange(lastSituation, situation) != situation && isProgress(situation, state.frame))
                    episode.discoveries.emplace_back(situation, state);
            }
        }
    }

    /// Whether a situation is new, or has now been reached much sooner, which keeps replays short.
    [[nodiscard]] bool isProgress(std::uint64_t situation, int frame) const
    {
        constexpr std::size_t kMostStateBytes = std::size_t{256} << 20U;
        const auto known = m_situations.find(situation);
        if (known != m_situations.end())
            return frame < m_footholds[known->second].state.frame * 3 / 4;
        return frame < limits::kFrames - kEpisodeFrames
               && m_footholds.size() * m_start.entities.size() * sizeof(EntityState) < kMostStateBytes;
    }

    [[nodiscard]] InputTrack inputsAlong(int trail) const
    {
        std::vector<const InputTrack*> parts;
        for (; trail >= 0; trail = m_trails[trail].parent)
            parts.push_back(&m_trails[trail].inputs);
        InputTrack inputs;
        std::ranges::reverse(parts);
        for (const InputTrack* part : parts) {
            for (const InputTrack::Stretch& stretch : part->stretches())
                inputs.append(stretch.input, stretch.end - stretch.begin);
        }
        return inputs;
    }

    void absorb(Episode& episode)
    {
        const auto trailTo = [&](int frame) {
            m_trails.push_back({episode.trail, episode.inputs.slice(0, frame - episode.firstFrame)});
            return static_cast<int>(m_trails.size()) - 1;
        };
        for (auto& [situation, state] : episode.discoveries) {
            if (!isProgress(situation, state.frame))
                continue;
            const auto [known, isNew] = m_situations.try_emplace(situation, m_footholds.size());
            Foothold& foothold = isNew ? m_footholds.emplace_back() : m_footholds[known->second];
            foothold.trail = trailTo(state.frame);
            foothold.state = std::move(state);
        }
        for (auto& [group, caught] : episode.catches) {
            if (!m_catches.contains(group)
                && ++m_places[{caught.finding.kind, caught.finding.entity}] > HuntResult::kMostOfAKind) {
                m_result.unlisted += caught.count;
                continue;
            }
            const auto [known, isNew] = m_catches.try_emplace(group, Catch{.count = 0});
            known->second.count += caught.count;
            if (isNew || caught.finding.frame < known->second.finding.frame)
                known->second = {caught.finding, inputsAlong(trailTo(caught.finding.frame)), known->second.count};
        }
        for (const auto& [cell, frames] : episode.visits)
            m_result.heat.set(cell, std::min(m_result.heat.at(cell), INT32_MAX - kEpisodeFrames) + frames);
    }

    const Simulation& m_simulation;
    const TileMap& m_map;
    const State& m_start;
    const HuntOptions& m_options;
    std::optional<int> m_hero;
    std::mt19937_64 m_random;
    std::vector<Foothold> m_footholds;
    std::vector<Trail> m_trails;
    std::unordered_map<std::uint64_t, std::size_t> m_situations; ///< to footholds; looked up, never walked
    std::map<Group, Catch> m_catches;
    std::map<std::pair<Finding::Kind, int>, std::size_t> m_places;
    HuntResult m_result;
};

} // namespace

HuntResult hunt(const Simulation& simulation, const State& start, const HuntOptions& options)
{
    return Hunter(simulation, start, options).run();
}

} // namespace tilestep
