#include "played_frame.h"

#include <bit>

namespace tilestep {
namespace {

/// Roughly. The game's own state counts as much as a stage of its trace.
std::size_t bytesOfFrame(const GameFrame& frame)
{
    constexpr std::size_t kBytesOfStage = 1024;
    constexpr std::size_t kBytesOfShape = 512;
    std::size_t bytes = sizeof(PlayedFrame) + frame.poses.capacity() * sizeof(GameFrame::Pose);
    for (const GameFrame::Pose& pose : frame.poses)
        bytes += (pose.trace.size() + (pose.state.isNull() ? 0 : 1)) * kBytesOfStage
                 + (pose.shapes ? pose.shapes->size() * kBytesOfShape : 0);
    return bytes + (frame.map ? sizeof(TileId) * frame.map->cols() * frame.map->rows() : 0);
}

} // namespace

struct InputHistory::Stretch {
    explicit Stretch(InputHistory history) : upToItsEnd(std::move(history)) {}
    Stretch(const Stretch&) = delete;
    Stretch& operator=(const Stretch&) = delete;

    /// Left to itself, a long list would be freed by as deep a recursion.
    ~Stretch()
    {
        auto earlier = std::move(upToItsEnd.m_earlier);
        while (earlier.use_count() == 1)
            earlier = std::shared_ptr(earlier->upToItsEnd.m_earlier);
    }

    InputHistory upToItsEnd;
};

InputHistory InputHistory::then(const Input& input) const
{
    InputHistory longer = *this;
    if (m_frames > 0 && input != m_input) {
        longer.m_earlier = std::make_shared<const Stretch>(*this);
        longer.m_frames = 0;
    }
    longer.m_input = input;
    ++longer.m_frames;
    return longer;
}

InputTrack InputHistory::track() const
{
    std::vector<const InputHistory*> ends{this};
    while (ends.back()->m_earlier)
        ends.push_back(&ends.back()->m_earlier->upToItsEnd);
    InputTrack inputs;
    for (auto end = ends.rbegin(); end != ends.rend(); ++end)
        inputs.append((*end)->m_input, (*end)->m_frames);
    return inputs;
}

std::uint64_t keyAfter(std::uint64_t id, const Input& input)
{
    // The id is scrambled first, because those of a game that does not repeat itself are neighbours.
    const auto mix = [&id](std::uint64_t bits) {
        id = ((id + 1) * 0x9e37'79b9'7f4a'7c15) ^ bits;
        id = (id ^ (id >> 29U)) * 0xbf58'476d'1ce4'e5b9;
        id ^= id >> 32U;
    };
    mix(input.keys);
    if (input.axis) {
        mix(std::bit_cast<std::uint64_t>(input.axis->x));
        mix(std::bit_cast<std::uint64_t>(input.axis->y));
    }
    return id;
}

PlayedFramePtr FrameCache::find(std::uint64_t key)
{
    if (const auto newer = m_newer.find(key); newer != m_newer.end())
        return newer->second;
    const auto older = m_older.extract(key);
    if (!older)
        return nullptr;
    add(key, older.mapped());
    return older.mapped();
}

void FrameCache::add(std::uint64_t key, PlayedFramePtr frame)
{
    if (m_newerBytes > m_mostBytes / 2) {
        m_older = std::exchange(m_newer, {});
        m_newerBytes = 0;
    }
    m_newerBytes += bytesOfFrame(*frame);
    m_newer.insert_or_assign(key, std::move(frame));
}

void foldInto(GameFrame& frame, GameFrame earlier)
{
    for (GameFrame::Pose& old : earlier.poses) {
        const auto pose = std::ranges::find(frame.poses, old.name, &GameFrame::Pose::name);
        if (pose == frame.poses.end()) {
            frame.poses.push_back(std::move(old));
            continue;
        }
        pose->size = pose->size ? pose->size : old.size;
        pose->form = pose->form ? pose->form : old.form;
        pose->solid = pose->solid ? pose->solid : old.solid;
        pose->oneWay = pose->oneWay ? pose->oneWay : old.oneWay;
        pose->shapes = pose->shapes ? pose->shapes : old.shapes;
    }
    for (GameFrame::Pose& pose : frame.poses)
        pose.teleported = true;
    if (!frame.map) {
        frame.map = earlier.map;
        frame.tiles.insert(frame.tiles.begin(), earlier.tiles.begin(), earlier.tiles.end());
    }
}

} // namespace tilestep
