#include "match.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/analysis/detect/finding_groups.h>
#include <tilestep/geometry/text.h>
#include <tilestep/sim/overlaps.h>
#include <tilestep/trace/sentences.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {
namespace {

Match::Evidence evidenceIn(const GameRecording& recording, const Simulation::Actor& actor)
{
    if (recording.track(actor.entity->name)->hasDeltas)
        return Match::Evidence::Deltas;
    return recording.hasInputs && actor.is(ControllerType::Role::Player) ? Match::Evidence::Keys
                                                                         : Match::Evidence::Boxes;
}

Result<Simulation> candidateSimulation(const RecordingSource& source, const Level& level, int entity,
                                       const Resolver& resolver, Match::Evidence evidence)
{
    if (evidence != Match::Evidence::Keys)
        return source.replayOn(level, &resolver, entity);
    Level played = *levelWithCast(level, source.recording()->cast());
    switchResolver(played.entities.edit(entity), resolver);
    return Simulation::create(played, source.recording()->fps, source.rules());
}

std::vector<Match::Fault> faultsInPlayback(const Simulation& playback, const Replay& replay, int entity,
                                           const KeepGoing& keepGoing, const DetectorOptions& judging)
{
    std::map<FindingGroup, Match::Fault> groups;
    std::map<FindingGroup, int> lastSeen;
    const auto keep = [&](const std::vector<Finding>& found) {
        for (const Finding& finding : found) {
            const auto [group, isNew] = groups.try_emplace(groupOf(finding), Match::Fault{finding});
            if (std::exchange(lastSeen[group->first], finding.frame) < finding.frame - 1 || isNew)
                ++group->second.count;
            group->second.mostPixels = std::max(group->second.mostPixels, finding.pixels);
        }
    };
    Detector detector(playback, entity, judging);
    State state = *startState(playback, replay.start);
    keep(detector.atStart(state));
    while (state.frame < replay.inputs.size() && keepGoing(0))
        keep(detector.step(state, replay.inputs.at(state.frame)));

    std::vector<Match::Fault> faults;
    faults.reserve(groups.size());
    for (const auto& [group, fault] : groups)
        faults.push_back(fault);
    std::ranges::stable_sort(faults, {},
                             [](const Match::Fault& fault) { return worstFirst(fault.finding, fault.mostPixels); });
    return faults;
}

Result<Match> matchEntity(const RecordingSource& source, const Level& level, const std::string& entity,
                          const KeepGoing& keepGoing, const DetectorOptions& judging)
{
    const Simulation playback = *source.replayOn(level);
    const int index = *playback.level().findEntity(entity);
    const Replay replay = source.recording()->replay();
    if (const auto checked = checkOverlapsWithSolids(playback, *startState(playback, replay.start)); !checked)
        return checked.error();
    Match match{.entity = entity,
                .frames = replay.inputs.size(),
                .evidence = evidenceIn(*source.recording(), playback.actors()[index]),
                .faults = faultsInPlayback(playback, replay, index, keepGoing, judging)};
    for (const Resolver& resolver : source.rules().resolvers) {
        const auto simulation = candidateSimulation(source, level, index, resolver, match.evidence);
        const auto comparison = simulation
                                    ? compareSimulations(std::array{playback, *simulation}, replay, index, keepGoing)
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

} // namespace

std::string Match::Candidate::text() const
{
    if (!firstDifference)
        return concat(resolver, " matches every frame.");
    return concat(resolver, " departs in frame ", *firstDifference, ": the game has ", textOf(recorded), ", and ",
                  resolver, " has ", textOf(resolved), ". ", reason);
}

std::string Match::Fault::text() const
{
    return concat("Frame ", finding.frame, ", ", finding.kindName(), ": ", tellGroup(finding, count, mostPixels));
}

std::string Match::basis() const
{
    constexpr std::array kBases{
        "Each resolver was given the deltas that the game wanted.",
        "Each resolver was given the keys through the level's controller, so a difference may be the controller's.",
        "The recording has neither deltas nor keys, so a match says only that the resolver allows every move."};
    return concat(entity, ", ", frames, " frames. ", kBases[static_cast<std::size_t>(evidence)]);
}

Result<Match> matchRecording(const RecordingSource& source, const Level& level, const std::string& entity,
                             const KeepGoing& keepGoing, const DetectorOptions& judging)
{
    GameRecording shorter = *source.recording();
    const auto playback = RecordingSource(shorter, source.rules()).replayOn(level);
    if (!playback)
        return playback.error();
    if (!entity.empty() && !shorter.track(entity))
        return Error{.cause = concat("the recording has no entity named \"", entity, "\"")};
    const auto index = entity.empty() ? source.mainEntity(*playback) : playback->level().findEntity(entity);
    if (!index || !playback->actors()[*index].usesResolver())
        return Error{.cause = concat(entity.empty() ? "no recorded entity has" : entity + " has not got",
                                     " a resolver in this level, so there is nothing to match")};

    // Only what is solid or deadly, or part of a rule, can affect the entity, and a game that names each bullet has
    // thousands of others.
    Level played = *levelWithCast(level, shorter.cast());
    std::set<std::string> destinations;
    for (const Entity& described : *played.entities) {
        for (const TouchRule& rule : described.onTouch)
            destinations.insert(rule.goTo);
    }
    std::vector<Entity> relevant;
    for (int other = 0; const Entity& described : *played.entities) {
        if (other == *index || playback->actors()[other].solid || described.deadly || !described.onTouch.empty()
            || destinations.contains(described.name))
            relevant.push_back(described);
        ++other;
    }
    played.entities = std::move(relevant);
    const EntityIndex kept(played);
    std::erase_if(shorter.tracks, [&](const GameRecording::Track& track) { return !kept.find(track.first->name); });

    auto match = matchEntity({std::move(shorter), source.rules()}, played, playback->actors()[*index].entity->name,
                             keepGoing, judging);
    if (match) {
        for (Match::Fault& fault : match->faults)
            fault.finding.entity = *index;
    }
    return match;
}

} // namespace tilestep
