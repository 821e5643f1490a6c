#pragma once

#include "game_launch.h"

#include <tilestep/analysis/recording/game_frame.h>

namespace tilestep {

/// One running copy of a game, and the protocol by which it is played. After an error it is of no more use. An error's
/// cause is a whole message, which ends with the game's last output.
class GameProcess {
public:
    [[nodiscard]] static Result<std::unique_ptr<GameProcess>> start(const std::shared_ptr<const GameLaunch>& launch,
                                                                    KeepGoing keepGoing);

    /// Frame 0. If `lean`, the game may leave out of this run whatever judging the hero does not need.
    [[nodiscard]] Result<GameFrame> restart(bool lean);

    /// A frame for each input, or fewer if the game ends.
    [[nodiscard]] Result<std::vector<GameFrame>> play(const InputTrack& inputs) { return tick(inputs, true); }

    /// As play(), but it reads only the last frame, and any that has notes.
    [[nodiscard]] Result<std::vector<GameFrame>> skip(const InputTrack& inputs) { return tick(inputs, false); }

    /// Whether the game has quit by itself.
    [[nodiscard]] bool hasEnded() const { return m_hasEnded; }
    [[nodiscard]] std::string lastOutput() const { return m_process->errorOutput(); }

private:
    explicit GameProcess(std::shared_ptr<const GameLaunch> launch);

    [[nodiscard]] Result<std::vector<GameFrame>> tick(const InputTrack& inputs, bool readsAll);
    [[nodiscard]] Result<std::vector<GameFrame>> ask(const std::string& requests, int answers, bool readsAll,
                                                     ChildProcess::Seconds timeout);
    [[nodiscard]] std::optional<std::string_view> answerIn(std::string_view line);
    [[nodiscard]] Result<GameFrame> read(std::string_view answer);
    [[nodiscard]] Error failure(const std::string& cause) const;

    std::shared_ptr<const GameLaunch> m_launch;
    QTemporaryDir m_saves;
    std::unique_ptr<ChildProcess> m_process;
    int m_frame = 0; ///< the next to come
    bool m_marksAnswers;
    bool m_isFresh = true;
    bool m_hasEnded = false;
};

} // namespace tilestep
