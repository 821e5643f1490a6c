#pragma once

#include "invocation.h"

#include <tilestep/analysis/hunt.h>

// What the commands that report findings have in common.

namespace tilestep {

/// --tolerance, --ignore and --baseline.
[[nodiscard]] QList<QCommandLineOption> judgingOptions();

[[nodiscard]] Result<DetectorOptions> detectorOptionsFrom(const Invocation& call);

/// --shard I/N, into `options`.
[[nodiscard]] Result<> readShard(const Invocation& call, HuntOptions& options);

/// The name of a finding's entity.
[[nodiscard]] std::string entityOf(const Finding& finding, const Simulation& simulation);

/// The findings of an earlier run, which are not reported again.
class Baseline {
public:
    /// It is empty unless --baseline is given.
    [[nodiscard]] static Result<Baseline> from(const Invocation& call);

    /// Whether it has a finding of the same kind and cause, for an entity of that name.
    [[nodiscard]] bool covers(const Finding& finding, const std::string& entity);

    /// How many different findings it has covered.
    [[nodiscard]] std::size_t covered() const { return m_covered.size(); }

    /// A line about those, or nothing.
    [[nodiscard]] std::string summary() const;

private:
    using Key = std::tuple<std::string, std::string, std::optional<std::string>>; ///< kind, entity and cause

    std::set<Key> m_known;
    std::set<Key> m_covered;
};

/// An entry of `findings` in --json, for `count` findings of which this is an example.
[[nodiscard]] Object findingToValue(const Finding& finding, const std::string& entity, std::int64_t count,
                                    double mostPixels);

/// The same for a hunt's, with `level` if that is of a project.
[[nodiscard]] Object findingToValue(const HuntFinding& hunted, const Simulation& simulation);

/// Such as "embedded: hero at (3, 4) in frame 5. It ends at ... Seen 6 times, by up to 7 px."
[[nodiscard]] std::string findingToText(const Finding& finding, const std::string& entity, std::int64_t count,
                                        double mostPixels);

} // namespace tilestep
