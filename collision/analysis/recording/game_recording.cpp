#include "game_recording.h"

#include <tilestep/geometry/text.h>
#include <tilestep/world/entity_index.h>

#include <mutex>
#include <unordered_set>

namespace tilestep {

const GameRecording::Track* GameRecording::track(std::string_view name) const
{
    const auto found = std::ranges::find_if(tracks, [&](const Track& track) { return track.first->name == name; });
    return found == tracks.end() ? nullptr : &*found;
}

GameCast GameRecording::cast() const
{
    GameCast poses(tracks.size());
    std::ranges::transform(tracks, poses.begin(), &Track::first);
    return poses;
}

void GameRecording::thinOut(const Level& level, std::int64_t mostSteps)
{
    constexpr std::int64_t kFewestKept = 100;
    const std::int64_t most = std::max(mostSteps / (inputs.size() + 1), kFewestKept);
    if (std::ssize(tracks) <= most)
        return;
    const EntityIndex known(level);
    const auto extras = std::stable_partition(
        tracks.begin(), tracks.end(), [&](const Track& track) { return known.find(track.first->name).has_value(); });
    std::ranges::stable_sort(extras, tracks.end(), std::greater(), &Track::frames);
    const auto firstDropped = std::max(extras, tracks.begin() + most);
    if (firstDropped != tracks.end())
        warnings.push_back(concat(
            tracks.end() - firstDropped,
            " short-lived entities cannot be followed: entities times frames are past the limit of ", mostSteps, "."));
    tracks.erase(firstDropped, tracks.end());
}

Replay GameRecording::replay() const
{
    Replay result{.fps = fps, .inputs = inputs};
    for (const Track& recorded : tracks) {
        const GameFrame::Pose& first = *recorded.first;
        PartialState& start = result.start[first.name];
        start = {.x = first.position.x, .y = first.position.y, .contacts = first.contacts};
        if (first.velocity) {
            start.vx = first.velocity->x;
            start.vy = first.velocity->y;
        }
    }
    return result;
}

class RecordingSource::Frames final : public GameFrames {
public:
    [[nodiscard]] std::shared_ptr<const GameRecording> recording() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_recording;
    }

    void replace(GameRecording recording)
    {
        auto replacement = std::make_shared<const GameRecording>(std::move(recording));
        const std::scoped_lock lock(m_mutex);
        m_recording.swap(replacement);
    }

    [[nodiscard]] GameFramePtr first() const override { return recording()->frames.front(); }

    [[nodiscard]] GameFramePtr after(const GameFramePtr& /*frame*/, int number, const Input& /*input*/) const override
    {
        const std::scoped_lock lock(m_mutex);
        return number + 1 < std::ssize(m_recording->frames) ? m_recording->frames[number + 1] : nullptr;
    }

private:
    mutable std::mutex m_mutex;
    std::shared_ptr<const GameRecording> m_recording;
};

RecordingSource::RecordingSource(GameRecording recording, Rules rules)
    : FrameSource(std::move(rules)), m_frames(std::make_shared<Frames>())
{
    m_frames->replace(std::move(recording));
}

std::shared_ptr<const GameRecording> RecordingSource::recording() const
{
    return m_frames->recording();
}

void RecordingSource::lengthen(GameRecording longer)
{
    m_frames->replace(std::move(longer));
}

std::optional<int> RecordingSource::mainEntity(const Simulation& loaded) const
{
    const auto game = recording();
    std::unordered_set<std::string_view> recorded;
    for (const GameRecording::Track& track : game->tracks)
        recorded.insert(track.first->name);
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
    const auto game = recording();
    Rules withKeys = rules();
    withKeys.actions = game->actions;
    return simulationOfRecording(level, withKeys, {m_frames, game->cast(), game->fps, resolver, entity});
}

} // namespace tilestep
