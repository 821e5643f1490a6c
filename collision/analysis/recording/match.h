#pragma once

#include <tilestep/analysis/detector.h>
#include <tilestep/analysis/keep_going.h>
#include <tilestep/analysis/recording/game_recording.h>

namespace tilestep {

/// How one entity in a game's recording compares with each resolver, and what is wrong with its moves.
struct Match {
    /// What the resolvers were given, from the most telling to the least.
    enum class Evidence : std::uint8_t {
        Deltas, ///< each move that the game wanted
        Keys,   ///< the inputs, through the level's controller
        Boxes,  ///< each move that the game made, which a resolver need only allow
    };
    static constexpr std::array<std::string_view, 3> kEvidenceNames{"deltas", "keys", "boxes"};

    struct Candidate {
        std::string resolver;
        std::optional<int> firstDifference; ///< absent if it matches throughout
        Vec2 recorded;                      ///< the game's position in that frame
        Vec2 resolved;                      ///< and the resolver's
        std::string reason;                 ///< what the resolver did there

        [[nodiscard]] std::string text() const;
    };

    /// The findings that have one cause. One that goes on from frame to frame is counted once.
    struct Fault {
        Finding finding; ///< the first
        std::int64_t count = 0;
        double mostPixels = 0;

        [[nodiscard]] std::string text() const;
    };

    std::string entity;
    int frames = 0;
    Evidence evidence = Evidence::Boxes;
    std::vector<Candidate> candidates; ///< those that match, then the others by how long they last
    std::vector<Fault> faults;         ///< the worst first

    /// A sentence on what was compared.
    [[nodiscard]] std::string basis() const;
};

/// Judges the entity of that name, or the recording's main one if it is empty. Stopping it leaves the result
/// unfinished.
[[nodiscard]] Result<Match> matchRecording(const RecordingSource& source, const Level& level,
                                           const std::string& entity = {}, const KeepGoing& keepGoing = always,
                                           const DetectorOptions& judging = {});

} // namespace tilestep
