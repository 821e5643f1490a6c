#pragma once

#include <tilestep/analysis/hunt.h>
#include <tilestep/sim/replay.h>

namespace tilestep {

/// One of the tests of a project.
struct ProjectTest {
    enum class Kind : std::uint8_t { Check, Replay, Reach, Hunt };
    static constexpr std::array<std::string_view, 4> kKindNames{"check", "replay", "reach", "hunt"};

    Kind kind = Kind::Check;
    std::string subject; ///< a room's name, a replay's file or a goal

    [[nodiscard]] std::string_view kindName() const { return kKindNames[static_cast<std::size_t>(kind)]; }

    /// Such as "reach hall/exit". A replay goes by its file's own name.
    [[nodiscard]] std::string name() const;

    friend bool operator==(const ProjectTest&, const ProjectTest&) = default;
};

/// A check of every room, and then those that the project lists.
[[nodiscard]] std::vector<ProjectTest> testsOf(const Project& project);

struct TestOutcome {
    /// Something that is wrong, and where to see it.
    struct Failure {
        std::string message;
        std::optional<int> room;
        std::optional<Box> area;
        std::optional<Replay> replay; ///< which ends on the frame in question
        std::optional<HuntFinding> hunted;
    };

    std::vector<Failure> failures;
    std::string summary; ///< of a test that passed
    double seconds = 0;

    /// The rooms whose maps it can depend on. Absent for all.
    std::optional<std::set<int>> rooms;

    [[nodiscard]] bool passes() const { return failures.empty(); }

    /// Whether an edit, from one version of the project to another, can have changed it.
    [[nodiscard]] bool isAffected(const Project& before, const Project& after) const;
};

struct TestOptions {
    std::function<Result<Replay>(const std::string& file)> readReplay;
    HuntOptions hunting; ///< its frames and seed are the project's, and its `judging` is for replays too
    KeepGoing keepGoing = always;
};

/// `simulation` is of a project's start room. The outcome of a test that was stopped is of no use.
[[nodiscard]] TestOutcome runTest(const Simulation& simulation, const ProjectTest& test, const TestOptions& options);

} // namespace tilestep
