#pragma once

#include "document/progress.h"
#include "formats/input_files.h"
#include "game_pool.h"
#include "played_frame.h"
#include "repeatability.h"

#include <tilestep/sim/frame_source.h>

#include <atomic>
#include <map>

namespace tilestep {

/// The user's whole game, running in processes of its own.
///
/// A game cannot save its state, so a frame stands for the inputs that lead to it. To go on from one, a process is
/// restarted and given them again, unless one stands there or the next frame is cached. Any number of threads may step
/// at once. After the first EngineFailure, every step that needs a process throws the same one.
class Game final : public FrameSource, public std::enable_shared_from_this<Game> {
public:
    /// Starts nothing yet.
    Game(GameChoice choice, const Rules& rules) : FrameSource(rules), m_choice(std::move(choice)) {}

    /// Starts the game, and plays the same inputs more than once to see whether it repeats itself. That may take long,
    /// and must come before load().
    [[nodiscard]] Result<> start(const Level& level);

    [[nodiscard]] const GameChoice& choice() const { return m_choice; }
    void addFilesTo(InputFiles& inputs) const;

    /// What the user should know so far, such as what was guessed.
    [[nodiscard]] std::vector<std::string> notes();

    /// `tell` gets each new note until stop(). It is called on any thread, one at a time, and must not call the game.
    void onNote(std::function<void(const std::string&)> tell);

    /// The game reads its own files, so of `level` only the art counts. All else is as it was at start().
    [[nodiscard]] Result<Simulation> load(const Level& level, const Options& options) override;
    [[nodiscard]] bool mayWait() const override { return true; }
    [[nodiscard]] bool isGame() const override { return true; }
    void onFailure(const std::function<void(const std::string&)>& tell) override;
    void stop() override;

private:
    class Frames;

    /// The inputs that a thread has said it will give next, from the frame with `id` on.
    struct Forecast {
        std::uint64_t id = 0;
        std::vector<Input> inputs;
        std::size_t next = 0;
    };

    [[nodiscard]] Result<GameFrame> checkRepeatability();
    void expect(const PlayedFrame& frame, std::span<const Input> inputs);
    [[nodiscard]] PlayedFramePtr after(const PlayedFramePtr& frame, const Input& input);
    [[nodiscard]] PlayedFramePtr play(PlayedFramePtr from, const InputTrack& inputs, bool goesOn);
    [[nodiscard]] std::optional<GameFrame> bringTo(GamePool::Worker& worker, const PlayedFrame& frame);
    [[nodiscard]] GameFrame restart(GamePool::Worker& worker, bool lean);
    [[nodiscard]] PlayedFramePtr keep(const PlayedFrame& before, const Input& input, GameFrame frame, bool isLast);
    [[nodiscard]] FrameCache& cacheOf(const PlayedFrame& frame) { return frame.isLean ? m_leanCache : m_cache; }
    void note(const std::string& sentence);

    template <typename T>
    T orFail(Result<T> result);

    const GameChoice m_choice;
    Progress m_progress;

    // These are set by start().
    std::shared_ptr<const GameLaunch> m_launch;
    Level m_level;
    PlayedFramePtr m_first;
    PlayedFramePtr m_leanFirst;

    GamePool m_pool;
    std::atomic<Repeatability> m_repeatability = Repeatability::Exact;

    std::mutex m_mutex;
    FrameCache m_cache{std::size_t{384} << 20U};
    FrameCache m_leanCache{std::size_t{64} << 20U};
    std::map<std::thread::id, Forecast> m_forecasts;
    std::uint64_t m_nextId = 2;
    std::vector<std::string> m_notes;
    std::function<void(const std::string&)> m_tellNote;
    std::function<void(const std::string&)> m_tellFailure;
    std::string m_failure;
};

} // namespace tilestep
