#include "game.h"

#include "engine/engine.h"

#include <tilestep/analysis/recording/game_simulation.h>
#include <tilestep/geometry/text.h>

#include <future>

namespace tilestep {

/// The runs that set out from one first frame.
class Game::Frames final : public GameFrames {
public:
    Frames(std::shared_ptr<Game> game, PlayedFramePtr first, bool forgiving)
        : m_game(std::move(game)), m_first(std::move(first)), m_forgiving(forgiving)
    {
    }

    [[nodiscard]] GameFramePtr first() const override { return m_first; }

    [[nodiscard]] GameFramePtr after(const GameFramePtr& frame, int /*number*/, const Input& input) const override
    {
        try {
            return m_game->after(std::static_pointer_cast<const PlayedFrame>(frame), input);
        } catch (const EngineFailure&) {
            if (!m_forgiving)
                throw;
            return nullptr;
        }
    }

    void expect(const GameFramePtr& frame, int /*number*/, std::span<const Input> inputs) const override
    {
        m_game->expect(*std::static_pointer_cast<const PlayedFrame>(frame), inputs);
    }

private:
    std::shared_ptr<Game> m_game;
    PlayedFramePtr m_first;
    bool m_forgiving;
};

Result<> Game::start(const Level& level)
{
    auto launch = GameLaunch::prepare(m_choice, level, rules(), m_progress.keepGoing());
    if (!launch)
        return launch.error();
    m_launch = std::make_shared<const GameLaunch>(std::move(*launch));
    const auto first = checkRepeatability();
    if (!first)
        return first.error();
    m_first = std::make_shared<const PlayedFrame>(PlayedFrame{*first, 0});
    m_leanFirst = std::make_shared<const PlayedFrame>(PlayedFrame{*first, 1, {}, true});

    m_level = level;
    // A scene's reader can only guess at what the running scene knows.
    if (m_choice.kind == GameChoice::Kind::Godot)
        std::erase_if(m_level.entities.edit(), [&](const Entity& entity) {
            return std::ranges::count(first->poses, entity.name, &GameFrame::Pose::name) == 0;
        });
    const auto loaded = load(level, {});
    return loaded ? Result<>() : loaded.error();
}

/// Two processes play the same inputs, and one of them plays them again. Returns frame 0.
Result<GameFrame> Game::checkRepeatability()
{
    const int actions = static_cast<int>(rules().actions.size());
    const auto runFresh = [&](GamePool::Worker& worker) -> Result<std::vector<GameFrame>> {
        auto process = GameProcess::start(m_launch, m_progress.keepGoing());
        if (!process)
            return process.error();
        worker.process = std::move(*process);
        auto frames = trialRun(*worker.process, actions);
        if (frames)
            worker.map = frames->front().map;
        return frames;
    };
    GamePool::Worker worker;
    GamePool::Worker twin;
    auto twinsRun = std::async(std::launch::async, runFresh, std::ref(twin));
    const auto once = runFresh(worker);
    const auto again = once && !worker.process->hasEnded() ? trialRun(*worker.process, actions) : once;
    const auto apart = twinsRun.get();
    if (!again || !apart)
        return (again ? apart : again).error();

    for (const GameFrame& frame : *once) {
        for (const std::string& sentence : frame.notes)
            note(sentence);
    }
    const std::string output = worker.process->lastOutput();
    if (const std::size_t error = output.find("SCRIPT ERROR"); error != std::string::npos)
        note("The game reports an error: "
             + output.substr(error, output.find('\n', output.find('\n', error) + 1) - error));

    const std::string betweenProcesses = firstDifference(*once, *apart);
    if (const std::string difference = betweenProcesses.empty() ? firstDifference(*once, *again) : betweenProcesses;
        !difference.empty()) {
        m_repeatability = betweenProcesses.empty() ? Repeatability::OnlyWhenFresh : Repeatability::None;
        note(noteOn(m_repeatability, difference));
    }
    m_pool.giveBack(std::move(worker), false);
    m_pool.giveBack(std::move(twin), false);
    return once->front();
}

Result<Simulation> Game::load(const Level& level, const Options& options)
{
    Level played = m_level;
    played.tilesets = level.tilesets;
    played.layers = level.layers;
    played.background = level.background;
    return simulationOfGame(
        played, rules(),
        std::make_shared<Frames>(shared_from_this(), options.lean ? m_leanFirst : m_first, options.forgiving));
}

void Game::addFilesTo(InputFiles& inputs) const
{
    for (const QString& word : m_choice.words)
        inputs.add(InputFiles::Kind::Engine, word);
}

std::vector<std::string> Game::notes()
{
    const std::scoped_lock lock(m_mutex);
    return m_notes;
}

void Game::onNote(std::function<void(const std::string&)> tell)
{
    const std::scoped_lock lock(m_mutex);
    m_tellNote = std::move(tell);
}

void Game::note(const std::string& sentence)
{
    constexpr std::size_t kMostNotes = 100;
    const std::scoped_lock lock(m_mutex);
    if (m_notes.size() >= kMostNotes || std::ranges::count(m_notes, sentence) > 0)
        return;
    m_notes.push_back(sentence);
    if (m_tellNote)
        m_tellNote(sentence);
}

void Game::onFailure(const std::function<void(const std::string&)>& tell)
{
    const std::scoped_lock lock(m_mutex);
    m_tellFailure = tell;
}

void Game::stop()
{
    const std::scoped_lock lock(m_mutex);
    if (m_failure.empty())
        m_failure = concat("the game \"", m_choice.text.toStdString(), "\" is no longer in use");
    m_tellNote = {};
    m_progress.cancel();
    m_pool.close();
}

} // namespace tilestep
