#include "match.h"

#include "comparison.h"

#include <tilestep/geometry/text.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

Match::Evidence evidenceIn(const GameRecording& recording, const Simulation::Actor& actor)
{
    if (std::ranges::any_of(recording.track(actor.entity->name)->poses,
                            [](const GameRecording::Pose& pose) { return pose.delta.has_value(); }))
        return Match::Evidence::Deltas;
    return recording.hasInputs && actor.is(ControllerType::Role::Player) ? Match::Evidence::Keys
                                                                         : Match::Evidence::Boxes;
}

Result<Simulation> candidateSimulation(const std::shared_ptr<const GameRecording>& recording, const Level& level,
                                       const Understudy& understudy, Match::Evidence evidence)
{
    if (evidence != Match::Evidence::Keys)
        return playbackOf(recording, level, understudy);
    Level cast = *recording->castIn(level);
    switchResolver(cast.entities.edit()[understudy.entity], understudy.resolver);
    return Simulation::create(cast, recording->fps);
}

std::vector<Finding> faultsInPlayback(const Simulation& playback, const Replay& replay, int entity,
                                      const std::stop_token& stop)
{
    std::vector<Finding> findings;
    std::map<Finding::Kind, int> lastSeen;
    const auto keep = [&](const std::vector<Finding>& found) {
        for (const Finding& finding : found) {
            const auto seen = lastSeen.find(finding.kind);
            if (seen == lastSeen.end() || seen->second < finding.frame - 1)
                findings.push_back(finding);
            lastSeen[finding.kind] = finding.frame;
        }
    };
    Detector detector(playback, entity);
    State state = *startState(playback, replay.start);
    keep(detector.atStart(state));
    while (state.frame < replay.inputs.size() && !stop.stop_requested())
        keep(detector.step(state, replay.inputs.at(state.frame)));
    return findings;
}

} // namespace

std::string Match::Candidate::text() const
{
    if (!firstDifference)
        return concat(resolver, " matches every frame.");
    return concat(resolver, " departs in frame ", *firstDifference, ": the game has ", textOf(recorded), ", and ",
                  resolver, " has ", textOf(resolved), ". ", reason);
}

std::string Match::basis() const
{
    constexpr std::array kBases{
        "Each resolver was given the deltas that the game wanted.",
        "Each resolver was given the keys through the level's controller, so a difference may be the controller's.",
        "The recording has neither deltas nor keys, so a match says only that the resolver allows every move."};
    return concat(entity, ", ", frames, " frames. ", kBases[static_cast<std::size_t>(evidence)]);
}

Result<Match> matchRecording(const std::shared_ptr<const GameRecording>& recording, const Level& level,
                             const std::string& entity, const std::stop_token& stop)
{
    const auto playback = playbackOf(recording, level);
    if (!playback)
        return playback.error();
    if (!entity.empty() && !recording->track(entity))
        return Error{.cause = concat("the recording has no entity named \"", entity, "\"")};
    const auto index = entity.empty() ? recording->mainEntity(*playback) : playback->level().findEntity(entity);
    if (!index || !playback->actors()[*index].usesResolver())
        return Error{.cause = concat(entity.empty() ? "no recorded entity has" : entity + " has not got",
                                     " a resolver in this level, so there is nothing to match")};

    const Simulation::Actor& actor = playback->actors()[*index];
    const Replay replay = recording->replay();
    Match match{.entity = actor.entity->name,
                .frames = replay.inputs.size(),
                .evidence = evidenceIn(*recording, actor),
                .findings = faultsInPlayback(*playback, replay, *index, stop)};
    for (const Resolver& resolver : Rules::builtIn().resolvers) {
        const auto simulation = candidateSimulation(recording, level, {*index, resolver}, match.evidence);
        const auto comparison = simulation ? compareSimulations(std::array{*playback, *simulation}, replay, *index,
                                                                [&](double) { return !stop.stop_requested(); })
                                           : simulation.error();
        if (!comparison)
            return comparison.error();
        const int frame = comparison->firstDifference.value_or(0);
        match.candidates.push_back({resolver.name, comparison->firstDifference, comparison->sides[0].path[frame],
                                    comparison->sides[1].path[frame], comparison->sides[1].reason});
    }
    std::ranges::stable_sort(match.candidates, std::greater(), [](const Match::Candidate& candidate) {
        return candidate.firstDifference.value_or(limits::kFrames + 1);
    });
    return match;
}

} // namespace tilestep
