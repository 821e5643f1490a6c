#include "game_recording.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/geometry/text.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {
namespace {

/// Takes an entity through its recorded poses.
class RecordedMover final : public Controller {
public:
    enum class Way : std::uint8_t {
        Placed,   ///< it has no resolver, and what it carried has poses of its own
        Recorded, ///< each move ends where it did in the game
        Resolved, ///< each move is left to the resolver
    };

    RecordedMover(const GameRecording::Track& track, Way way, bool falls) : m_track(track), m_way(way), m_falls(falls)
    {
    }

    void advance(Body& body, const Input& /*input*/) const override
    {
        const GameRecording::Pose* pose = m_track.poseAt(body.frame() + 1);
        const Vec2 before = m_track.positionAt(body.frame());
        if (!pose) {
            body.state.position = before;
            return body.note("The recording leaves it out of this frame.");
        }
        body.state.velocity = pose->velocity.value_or(pose->teleported ? Vec2{} : (pose->position - before) / body.dt);
        body.state.alive = pose->alive;
        body.state.position = pose->from.value_or(before);
        if (pose->teleported || m_way == Way::Placed || (!pose->from && isDisplaced(body))) {
            body.state.position = pose->position;
            body.state.contacts = pose->contacts;
            return body.note("The game put it here.");
        }

        if (!pose->delta)
            body.note("The recording has no delta, so what it wanted is taken to be what it got.");
        const Attempt attempt = attemptFor(body, *pose);
        if (m_way == Way::Resolved) {
            body.move(attempt.delta, attempt.stance);
            return;
        }
        const SourceBody::Outcome asRecorded = [pose](const TileMap&, const Move& move, Tracer) {
            return Resolution{move.box.at(pose->position), pose->contacts};
        };
        SourceBody::of(body).moveAs(&asRecorded, attempt.delta, attempt.stance);
    }

private:
    struct Attempt {
        Vec2 delta;
        Stance stance;
    };

    /// Whether a solid entity has come to where this one was. It was pushed, so where its own move began is unknown.
    static bool isDisplaced(Body& body)
    {
        const Box core = body.box().grown(-1e-6);
        return !body.entity.mask && std::ranges::any_of(SourceBody::of(body).obstaclesWithin(0), [&](const Box& solid) {
            return overlaps(solid, core);
        });
    }

    /// A recording does not say whether the entity kept to the ground or dropped through a plank, and without a delta
    /// it does not say whether a slope lifted it. A resolver gets the benefit of each doubt.
    [[nodiscard]] Attempt attemptFor(const Body& body, const GameRecording::Pose& pose) const
    {
        const Vec2 delta = pose.delta.value_or(pose.position - body.state.position);
        const Attempt plain{delta, {.grounded = m_falls && body.state.contacts.has(Side::Down) && delta.y >= 0}};
        if (m_way != Way::Resolved)
            return plain;
        std::vector<Attempt> attempts{plain, {delta, {.grounded = !plain.stance.grounded}}};
        attempts.push_back({delta, {.dropThrough = true}});
        if (!pose.delta) {
            attempts.push_back({{delta.x, 0}, {.grounded = true}});
            attempts.push_back({{delta.x, std::abs(delta.y)}, {}});
        }
        const auto fitting = std::ranges::find_if(attempts, [&](const Attempt& attempt) {
            return !differ(body.tryMove(body.box(), attempt.delta, attempt.stance).box.position(), pose.position);
        });
        return fitting == attempts.end() ? plain : *fitting;
    }

    const GameRecording::Track& m_track;
    Way m_way;
    bool m_falls;
};

void makeHarmless(Level& level)
{
    for (auto [id, tile] : std::map(level.map.tiles())) {
        if (std::exchange(tile.deadly, false))
            level.map.setTile(id, tile);
    }
    for (Entity& entity : level.entities.edit())
        entity.deadly = false;
    for (Boundary& boundary : level.boundaries.edit())
        boundary.deadly = false;
}

using TracksByName = std::unordered_map<std::string_view, const GameRecording::Track*>;

TracksByName tracksByName(const GameRecording& recording)
{
    TracksByName tracks;
    for (const GameRecording::Track& track : recording.tracks)
        tracks.emplace(track.name, &track);
    return tracks;
}

/// The controller that plays a recording back in place of `type`. It leaves the entity named `resolved` to its
/// resolver.
ControllerType recordedType(ControllerType type, const std::shared_ptr<const GameRecording>& recording,
                            const std::shared_ptr<const TracksByName>& tracks,
                            const std::optional<std::string>& resolved)
{
    using Role = ControllerType::Role;
    const bool placed = type.role == Role::Fixture || type.role == Role::Platform;
    type.name = "recorded " + type.name;
    type.role = placed ? Role::Platform : type.role;
    type.memory.clear();
    // The rules own the recording, and outlive the controllers that refer to its tracks.
    type.create = [recording, tracks, resolved, placed, falls = type.rides](const Entity& entity, const Settings&) {
        using Way = RecordedMover::Way;
        const Way moving = entity.name == resolved ? Way::Resolved : Way::Recorded;
        return std::make_unique<RecordedMover>(*tracks->at(entity.name), placed ? Way::Placed : moving, falls);
    };
    return type;
}

} // namespace

const GameRecording::Pose* GameRecording::Track::poseAt(int frame) const
{
    const auto found = std::ranges::lower_bound(poses, frame, {}, &Pose::frame);
    return found != poses.end() && found->frame == frame ? &*found : nullptr;
}

Vec2 GameRecording::Track::positionAt(int frame) const
{
    const auto after = std::ranges::upper_bound(poses, frame, {}, &Pose::frame);
    return after == poses.begin() ? after->position : std::prev(after)->position;
}

const GameRecording::Track* GameRecording::track(std::string_view name) const
{
    const auto found = std::ranges::find(tracks, name, &Track::name);
    return found == tracks.end() ? nullptr : &*found;
}

void GameRecording::thinOut(const Level& level, std::int64_t mostSteps)
{
    constexpr std::int64_t kFewestKept = 100;
    const std::int64_t most = std::max(mostSteps / (inputs.size() + 1), kFewestKept);
    if (std::ssize(tracks) <= most)
        return;
    const EntityIndex known(level);
    const auto extras = std::stable_partition(tracks.begin(), tracks.end(),
                                              [&](const Track& track) { return known.find(track.name).has_value(); });
    std::ranges::stable_sort(extras, tracks.end(), std::greater(),
                             [](const Track& track) { return track.poses.size(); });
    const auto firstDropped = std::max(extras, tracks.begin() + most);
    if (firstDropped != tracks.end())
        warnings.push_back(concat(tracks.end() - firstDropped,
                                  " short-lived entities are not shown: entities times frames are past the limit of ",
                                  mostSteps, "."));
    tracks.erase(firstDropped, tracks.end());
}

Replay GameRecording::replay() const
{
    Replay result{.fps = fps, .inputs = inputs};
    for (const Track& recorded : tracks) {
        const Pose& first = recorded.poses.front();
        PartialState& start = result.start[recorded.name];
        start = {.x = first.position.x, .y = first.position.y, .contacts = first.contacts};
        if (first.velocity) {
            start.vx = first.velocity->x;
            start.vy = first.velocity->y;
        }
    }
    return result;
}

Result<Level> GameRecording::appliedTo(const Level& original) const
{
    const EntityIndex indices(original);
    Level level = original;
    for (const Track& recorded : tracks) {
        const auto known = indices.find(recorded.name);
        if (!known && !recorded.size)
            return Error{.cause = concat("the level has no entity named \"", recorded.name,
                                         "\", so the recording must give its box")};
        if (!recorded.size)
            continue;
        std::vector<Entity>& entities = level.entities.edit();
        if (!known)
            entities.push_back(
                {.name = recorded.name, .box = Box{}.at(recorded.poses.front().position), .controller = "top_down"});
        Box& box = (known ? entities[*known] : entities.back()).box;
        box = {box.x, box.y, recorded.size->x, recorded.size->y};
    }
    return level;
}

RecordingSource::RecordingSource(GameRecording recording, Rules rules)
    : FrameSource(std::move(rules)), m_recording(std::make_shared<const GameRecording>(std::move(recording)))
{
}

std::optional<int> RecordingSource::mainEntity(const Simulation& loaded) const
{
    const TracksByName recorded = tracksByName(*m_recording);
    std::optional<int> fallback;
    for (int index = 0; index < std::ssize(loaded.actors()); ++index) {
        const Simulation::Actor& actor = loaded.actors()[index];
        if (!actor.usesResolver() || !recorded.contains(actor.entity->name))
            continue;
        if (actor.is(ControllerType::Role::Player))
            return index;
        fallback = fallback.value_or(index);
    }
    return fallback;
}

Result<Simulation> RecordingSource::replayOn(const Level& level, const Resolver* resolver, int entity) const
{
    auto played = m_recording->appliedTo(level);
    if (!played)
        return played.error();
    makeHarmless(*played);
    std::vector<Entity>& entities = played->entities.edit();

    Rules extended = rules();
    const auto tracks = std::make_shared<const TracksByName>(tracksByName(*m_recording));
    const auto resolved = resolver ? std::optional(entities[entity].name) : std::nullopt;
    for (const ControllerType& type : rules().controllers)
        extended.controllers.push_back(recordedType(type, m_recording, tracks, resolved));
    // An entity's resolver still says what is solid to it, under a name that does not credit it with the moves.
    const auto judgedAs = [](const Resolver& judge) { return "the game, judged as " + judge.name; };
    for (const Resolver& judge : rules().resolvers)
        extended.resolvers.emplace_back(judge).name = judgedAs(judge);

    for (Entity& recorded : entities) {
        if (!tracks->contains(recorded.name))
            continue;
        const auto judge = rules().resolverOf(recorded);
        if (!judge)
            return judge.error();
        recorded.controller = "recorded " + recorded.controller;
        recorded.resolver = judgedAs(**judge);
    }
    if (resolver)
        switchResolver(entities[entity], *resolver);
    return Simulation::create(*played, m_recording->fps, extended);
}

} // namespace tilestep
