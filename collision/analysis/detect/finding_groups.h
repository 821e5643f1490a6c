#pragma once

#include <tilestep/analysis/detector.h>
#include <tilestep/geometry/text.h>

namespace tilestep {

/// What the findings that one fault is behind have in common: kind, entity, cause and room.
using FindingGroup = std::tuple<Finding::Kind, int, std::string, int>;

[[nodiscard]] inline FindingGroup groupOf(const Finding& finding)
{
    return {finding.kind, finding.entity, finding.cause, finding.room};
}

/// Such as "hero", or "hero in hall".
[[nodiscard]] inline std::string subjectOf(const Finding& finding, const Simulation& simulation)
{
    const std::string name = simulation.inRoom(finding.room).actors()[finding.entity].entity->name;
    return simulation.project() ? concat(name, " in ", (*simulation.project())[finding.room].name) : name;
}

/// Orders groups, each given by an example and the most pixels of any in it. What loses the player comes first, and
/// what only looks wrong comes last.
[[nodiscard]] inline std::pair<std::ptrdiff_t, double> worstFirst(const Finding& example, double mostPixels)
{
    using Kind = Finding::Kind;
    constexpr std::array kOrder{Kind::Tunnelled, Kind::OutOfBounds, Kind::Embedded,   Kind::SpawnInSolid,
                                Kind::Crushed,   Kind::SubstepCap,  Kind::PushedBack, Kind::Snagged,
                                Kind::Jitter,    Kind::NotFlush};
    static_assert(kOrder.size() == Finding::kKindNames.size());
    return {std::ranges::find(kOrder, example.kind) - kOrder.begin(), -mostPixels};
}

/// The example's message, and how often and how badly its cause struck if that was more than once.
[[nodiscard]] inline std::string tellGroup(const Finding& example, std::int64_t count, double mostPixels)
{
    if (count <= 1)
        return example.message;
    return concat(example.message, " Seen ", count, " times",
                  mostPixels > example.pixels ? concat(", by up to ", roundedText(mostPixels), " px.") : ".");
}

} // namespace tilestep
