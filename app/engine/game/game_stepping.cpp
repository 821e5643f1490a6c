#include "engine/engine.h"
#include "game.h"

// How a Game comes by the next frame.

namespace tilestep {

template <typename T>
T Game::orFail(Result<T> result)
{
    if (result)
        return std::move(*result);
    const std::scoped_lock lock(m_mutex);
    if (m_failure.empty()) {
        m_failure = result.error().message();
        if (m_tellFailure)
            m_tellFailure(m_failure);
    }
    throw EngineFailure(m_failure);
}

void Game::expect(const PlayedFrame& frame, std::span<const Input> inputs)
{
    constexpr std::size_t kMostThreads = 2048;
    const std::scoped_lock lock(m_mutex);
    if (m_forecasts.size() > kMostThreads) // most are of threads that have gone
        m_forecasts.clear();
    m_forecasts[std::this_thread::get_id()] = {frame.id, {inputs.begin(), inputs.end()}};
}

PlayedFramePtr Game::after(const PlayedFramePtr& frame, const Input& input)
{
    // Enough that asking costs next to nothing, and few enough that a run which is given up wastes little.
    constexpr int kFramesAtOnce = 256;
    if (frame->isAfterEnd)
        return nullptr;
    std::unique_lock lock(m_mutex);
    PlayedFramePtr next = cacheOf(*frame).find(keyAfter(frame->id, input));
    const auto forecast = [this]() -> Forecast& { return m_forecasts[std::this_thread::get_id()]; };
    const std::span<const Input> coming = std::span(forecast().inputs).subspan(forecast().next);
    const bool isForecast = forecast().id == frame->id && !coming.empty() && coming.front() == input;
    if (!next) {
        if (!m_failure.empty())
            throw EngineFailure(m_failure);
        InputTrack inputs;
        inputs.append(input);
        while (isForecast && inputs.size() < kFramesAtOnce && inputs.size() < std::ssize(coming))
            inputs.append(coming[inputs.size()]);
        const bool goesOn = isForecast && inputs.size() < std::ssize(coming);
        lock.unlock();
        next = play(frame, inputs, goesOn);
        lock.lock();
    }
    if (Forecast& own = forecast(); isForecast && own.next + 1 < own.inputs.size()) {
        own.id = next->id;
        ++own.next;
    } else {
        m_forecasts.erase(std::this_thread::get_id());
    }
    return next;
}

/// Caches the frames that `inputs` make of `from`, and returns the first.
PlayedFramePtr Game::play(PlayedFramePtr from, const InputTrack& inputs, bool goesOn)
{
    GamePool::Worker worker = m_pool.borrow(from->id);
    std::optional<GameFrame> otherRun = worker.standsAt == from->id ? std::nullopt : bringTo(worker, *from);
    std::vector<GameFrame> frames = orFail(worker.process->play(inputs));
    if (frames.empty())
        frames.emplace_back();
    if (otherRun)
        foldInto(frames.front(), std::move(*otherRun));

    const bool hasEnded = worker.process->hasEnded();
    PlayedFramePtr first;
    for (int index = 0; index < std::ssize(frames); ++index) {
        from = keep(*from, inputs.at(index), std::move(frames[index]), hasEnded && index + 1 == std::ssize(frames));
        first = first ? first : from;
    }
    worker.standsAt = from->id;
    m_pool.giveBack(std::move(worker), goesOn && !hasEnded);
    return first;
}

/// If the game does not repeat itself, the worker may be somewhere else. Then this returns all that it has said.
std::optional<GameFrame> Game::bringTo(GamePool::Worker& worker, const PlayedFrame& frame)
{
    const InputTrack inputs = frame.history.track();
    for (Repeatability trusted = m_repeatability; trusted != Repeatability::None; trusted = m_repeatability) {
        std::vector<GameFrame> seen{restart(worker, frame.isLean)};
        if (inputs.size() > 0)
            seen = orFail(worker.process->skip(inputs));
        // The first frame of a lean run is the full one's, so only the heroes can be compared.
        const auto heroIn = [](const GameFrame& whole) {
            return std::array{
                GameFrame{.poses = {whole.poses.begin(), whole.poses.begin() + (whole.poses.empty() ? 0 : 1)}}};
        };
        const std::string difference = firstDifference(heroIn(frame), heroIn(seen.back()), inputs.size());
        if (difference.empty())
            return std::nullopt;
        const auto lower = trusted == Repeatability::Exact ? Repeatability::OnlyWhenFresh : Repeatability::None;
        if (m_repeatability.compare_exchange_strong(trusted, lower))
            note(noteOn(lower, difference));
    }

    GameFrame all = restart(worker, frame.isLean);
    constexpr int kFramesAtOnce = 4096;
    for (int begin = 0; begin < inputs.size(); begin += kFramesAtOnce) {
        const InputTrack some = inputs.slice(begin, std::min(begin + kFramesAtOnce, inputs.size()));
        for (GameFrame& next : orFail(worker.process->play(some))) {
            foldInto(next, std::move(all));
            all = std::move(next);
        }
    }
    return all;
}

GameFrame Game::restart(GamePool::Worker& worker, bool lean)
{
    if (!worker.process || worker.process->hasEnded() || m_repeatability == Repeatability::OnlyWhenFresh)
        worker.process = orFail(GameProcess::start(m_launch, m_progress.keepGoing()));
    GameFrame first = orFail(worker.process->restart(lean));
    // A game need give its geometry again only if it has changed.
    worker.map = first.map = first.map ? first.map : worker.map;
    return first;
}

PlayedFramePtr Game::keep(const PlayedFrame& before, const Input& input, GameFrame frame, bool isLast)
{
    for (const std::string& sentence : frame.notes)
        note(sentence);
    if (isLast) {
        note("The game quits by itself in some runs. Nothing moves in the frames after that.");
        if (frame.poses.empty() && !before.poses.empty())
            frame.poses = {{.name = before.poses.front().name, .position = before.poses.front().position}};
        if (!frame.poses.empty())
            frame.poses.front().alive = false;
    }
    const std::uint64_t key = keyAfter(before.id, input);
    const std::scoped_lock lock(m_mutex);
    const std::uint64_t id = m_repeatability == Repeatability::None ? m_nextId++ : key;
    auto played = std::make_shared<const PlayedFrame>(
        PlayedFrame{std::move(frame), id, before.history.then(input), before.isLean, isLast});
    cacheOf(before).add(key, played);
    return played;
}

} // namespace tilestep
