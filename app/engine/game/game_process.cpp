#include "game_process.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

namespace tilestep {
namespace {

/// Long stretches go in pieces, so that a game which answers a whole request at once is not taken to hang.
std::string tickRequests(const InputTrack& inputs, std::span<const std::string> actions)
{
    constexpr int kMostFramesARequest = 64;
    std::string lines;
    for (const InputTrack::Stretch& stretch : inputs.stretches()) {
        Array keys;
        for (std::size_t action = 0; action < actions.size(); ++action) {
            if (stretch.input.has(static_cast<Action>(action)))
                keys.emplace_back(actions[action]);
        }
        for (int begin = stretch.begin; begin < stretch.end; begin += kMostFramesARequest) {
            const int frames = std::min(kMostFramesARequest, stretch.end - begin);
            Object request{{"op", "tick"}, {"keys", keys}, {"frames", frames}};
            if (stretch.input.axis)
                request.append("axis", *stretch.input.axis);
            if (begin + frames < inputs.size())
                request.append("more", true);
            lines += toJsonLine(request) + '\n';
        }
    }
    return lines;
}

bool isPlainFrame(std::string_view answer)
{
    const auto has = [answer](std::string_view key) { return answer.find(key) != std::string_view::npos; };
    return has(R"("entities")") && !has(R"("ended")") && !has(R"("error")") && !has(R"("notes")");
}

} // namespace

GameProcess::GameProcess(std::shared_ptr<const GameLaunch> launch)
    : m_launch(std::move(launch)), m_saves(m_launch->scratch->path("saves")),
      m_marksAnswers(m_launch->choice.kind == GameChoice::Kind::Godot)
{
}

Result<std::unique_ptr<GameProcess>> GameProcess::start(const std::shared_ptr<const GameLaunch>& launch,
                                                        KeepGoing keepGoing)
{
    std::unique_ptr<GameProcess> game(new GameProcess(launch));
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    if (launch->choice.kind == GameChoice::Kind::Godot) {
        if (!game->m_saves.isValid())
            return game->failure("has no temporary folder for its saves");
        // This moves user://, so that the player's own saves are neither read nor overwritten.
        for (const char* name : {"XDG_DATA_HOME", "APPDATA", "TILESTEP_SCRATCH"})
            environment.insert(name, game->m_saves.path());
    }
    auto process = ChildProcess::start(launch->command, std::move(keepGoing), environment);
    if (!process)
        return game->failure(concat(process.error().cause, " (", launch->command.first().toStdString(), ")"));
    game->m_process = std::move(*process);
    return game;
}

Result<GameFrame> GameProcess::restart(bool lean)
{
    Object request{{"op", "restart"}, {"lean", lean}};
    for (const auto& [key, value] : m_launch->options)
        request.append(key, value);
    std::string line = toJsonLine(request);
    if (std::exchange(m_isFresh, false) && !m_launch->levelJson.empty())
        line.insert(line.size() - 1, R"(, "level": )" + m_launch->levelJson);
    m_frame = 0;
    auto frames = ask(line + '\n', 1, true, GameChoice::kTimeoutsToStart * m_launch->choice.timeout);
    if (!frames)
        return frames.error();
    if (m_hasEnded || frames->front().poses.empty())
        return failure("has no hero, because its first frame has no entities");
    const GameChoice& choice = m_launch->choice;
    if (choice.kind == GameChoice::Kind::Command && !choice.entity.empty()
        && frames->front().poses.front().name != choice.entity)
        return failure(concat("has no entity named \"", choice.entity, "\" in its first frame"));
    return std::move(frames->front());
}

Result<std::vector<GameFrame>> GameProcess::tick(const InputTrack& inputs, bool readsAll)
{
    if (inputs.size() == 0 || m_hasEnded)
        return std::vector<GameFrame>();
    return ask(tickRequests(inputs, m_launch->actions), inputs.size(), readsAll, m_launch->choice.timeout);
}

Result<std::vector<GameFrame>> GameProcess::ask(const std::string& requests, int answers, bool readsAll,
                                                ChildProcess::Seconds timeout)
{
    using Heard = ChildProcess::Heard;
    const int end = m_frame + answers;
    std::vector<GameFrame> frames;
    std::optional<Error> mistake;
    const auto hear = [&](std::string_view line) {
        const auto answer = answerIn(line);
        if (!answer)
            return Heard::Chatter;
        if (readsAll || m_frame + 1 == end || !isPlainFrame(*answer)) {
            auto frame = read(*answer);
            if (!frame) {
                mistake = frame.error();
                return Heard::LastAnswer;
            }
            frames.push_back(std::move(*frame));
        }
        return ++m_frame == end || m_hasEnded ? Heard::LastAnswer : Heard::Answer;
    };
    if (const auto heard = m_process->converse(requests, timeout, hear); !heard)
        return failure(
            concat(heard.error().cause, m_frame == 0 ? " as it started" : concat(" after frame ", m_frame - 1)));
    if (mistake)
        return failure(mistake->cause);
    return frames;
}

/// A game that may print JSON of its own begins each answer with a record separator.
std::optional<std::string_view> GameProcess::answerIn(std::string_view line)
{
    if (const std::size_t mark = line.rfind("\x1e{"); mark != std::string_view::npos) {
        m_marksAnswers = true;
        return line.substr(mark + 1);
    }
    return !m_marksAnswers && line.starts_with('{') ? std::optional(line) : std::nullopt;
}

Result<GameFrame> GameProcess::read(std::string_view answer)
{
    const auto parsed = parseJson(std::string(answer));
    std::optional<std::string> reported;
    auto frame = !parsed ? Result<GameFrame>(Error{.cause = "it is not JSON"}) : guarded([&] {
        Members members{Field(parsed->root)};
        members.read("error", reported);
        members.read("ended", m_hasEnded);
        return readGameFrame(members);
    });
    if (reported)
        return Error{.cause =
                         concat(m_frame == 0 ? "cannot start" : concat("failed in frame ", m_frame), ": ", *reported)};
    if (frame) {
        // A game may leave it to us to pick the hero.
        std::vector<GameFrame::Pose>& poses = frame->poses;
        if (const auto hero = std::ranges::find(poses, m_launch->choice.entity, &GameFrame::Pose::name);
            hero != poses.end())
            std::rotate(poses.begin(), hero, hero + 1);
        return frame;
    }
    constexpr std::size_t kLongestQuote = 300;
    return Error{.cause = concat("gave a bad answer for frame ", m_frame, ": ", frame.error().message(),
                                 "\n  answer: ", answer.substr(0, std::min(answer.size() - 1, kLongestQuote)))};
}

Error GameProcess::failure(const std::string& cause) const
{
    const std::string output = m_process ? lastOutput() : "";
    return {.cause = concat("the game \"", m_launch->choice.text.toStdString(), "\" ", cause,
                            output.empty() ? "" : "\n  its last output:\n", output)};
}

} // namespace tilestep
