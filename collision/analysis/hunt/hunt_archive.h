#pragma once

#include <tilestep/analysis/detect/finding_groups.h>
#include <tilestep/analysis/hunt/random_input.h>
#include <tilestep/analysis/hunt/shrink.h>
#include <tilestep/sim/saved_state.h>

#include <unordered_map>

namespace tilestep {

/// A short run of generated input: what the archive planned, and then what came of it.
struct Episode {
    static constexpr int kFrames = 256;

    /// A state in a situation that may be new to the archive.
    struct Discovery {
        std::uint64_t situation = 0;
        SavedState state;
        Input input; ///< that led to it
        bool isOnSeam = false;
        std::size_t entities = 0; ///< in its room
    };

    /// The hero's frames in one cell.
    struct Visit {
        int room = 0;
        Cell cell;
        int frames = 0;
    };

    SavedState start;
    int path = -1; ///< the way to `start`
    int frames = 0;
    int replayed = 0; ///< the frames that a game must play to get to `start`
    std::optional<RandomInput> player;

    int unplayed = 0; ///< of `frames`, because it was over sooner
    std::vector<Discovery> discoveries;
    std::map<FindingGroup, HuntFinding> findings; ///< without their inputs
    std::vector<Visit> visits;
};

/// All that a hunt has learned: states to set out from, the ways to them, and what has gone wrong. What it plans
/// depends only on the calls made to it so far.
class HuntArchive {
public:
    /// `simulation` and `options` must outlive it.
    HuntArchive(const Simulation& simulation, const State& start, const HuntOptions& options);

    /// Adds a state on each side of every seam or door on a way from the start, to set out from.
    void follow(const State& start, const InputTrack& way);

    /// Fills in the first half of `episode`, preferring a start that has been used little. Returns the frames that it
    /// will take, which are at most `most`.
    int plan(Episode& episode, std::int64_t most);

    /// Takes in the second half, and empties it. A discovery is never kept if one of the same situation, in a frame no
    /// later, has been offered before.
    void absorb(Episode& episode);

    /// The findings are not yet shrunk.
    [[nodiscard]] HuntResult result() const;

private:
    /// The way to a state: the way to an earlier one, and some frames of a player's since.
    struct PathNode {
        int parent = -1;
        std::optional<RandomInput> player;
        int frames = 0;
        int way = -1; ///< with no player, the one of `m_ways` that it begins
    };

    struct StartPoint {
        SavedState state;
        Input input; ///< that led to it
        int path = -1;
        int uses = 0;
    };

    struct Example {
        HuntFinding hunted;
        int path = -1;
    };

    void absorb(const Episode& episode, const HuntFinding& hunted);
    [[nodiscard]] Grid& heatOf(int room);
    [[nodiscard]] HuntFinding withInputs(const Example& example) const;
    [[nodiscard]] bool isProgress(const Episode::Discovery& discovery) const;
    [[nodiscard]] int addPathNode(const Episode& episode, int frame);
    [[nodiscard]] InputTrack inputsAlong(int path) const;

    const Simulation& m_simulation;
    const HuntOptions& m_options;
    bool m_isGame;
    int m_actions;
    std::mt19937_64 m_random;
    std::vector<StartPoint> m_starts;
    std::vector<std::size_t> m_seams; ///< those of them in which a project's player is between two rooms
    std::vector<PathNode> m_pathNodes;
    std::vector<InputTrack> m_ways;
    std::unordered_map<std::uint64_t, std::size_t> m_situations; ///< to m_starts; looked up, never walked
    std::map<FindingGroup, Example> m_examples;
    std::map<std::pair<Finding::Kind, EntityId>, std::size_t> m_causes;
    HuntResult m_totals;
};

} // namespace tilestep
