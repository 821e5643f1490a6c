#pragma once

#include "document/progress.h"
#include "engine/child_process.h"
#include "engine_messages.h"
#include "formats/input_files.h"

#include <tilestep/sim/frame_source.h>

#include <functional>
#include <map>
#include <mutex>
#include <stdexcept>
#include <thread>

namespace tilestep {

/// Thrown out of Simulation::step() when an engine fails. The message names the command, what went wrong and
/// the request, and ends with the engine's standard error.
struct EngineFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The user's own collision code, in a program that speaks the query protocol.
///
/// Any number of threads may ask at once, and each gets a process to itself. After the first EngineFailure, every
/// question throws the same one.
class Engine final : public FrameSource, public std::enable_shared_from_this<Engine> {
public:
    /// A level, and the entity in it that the engine moves.
    struct MapToLoad {
        Level level;
        std::string entity;
    };

    /// A process is sent a `load` request when it last had another of these.
    using Map = std::shared_ptr<const MapToLoad>;

    /// Of the resolver that asks it, and of the controller if it owns the movement.
    static constexpr std::string_view kName = "engine";
    static constexpr int kDefaultTimeoutSeconds = 5;

    /// Starts nothing yet. An answer may take `timeout`, and loading a map three times that.
    [[nodiscard]] static Result<std::shared_ptr<Engine>> create(const std::string& command,
                                                                ChildProcess::Seconds timeout, const Rules& rules);

    Engine(std::string command, QStringList words, ChildProcess::Seconds timeout, const Rules& rules);
    ~Engine() override;

    [[nodiscard]] const std::string& command() const { return m_command; }

    /// The program, and any of its arguments that is a file.
    void addFilesTo(InputFiles& inputs) const;

    [[nodiscard]] std::string name() const override { return std::string(kName); }
    /// Starts the engine if it has not been yet, so an error may be its failure to load the map.
    [[nodiscard]] Result<Simulation> load(const Level& level, const Options& options) override;
    [[nodiscard]] bool mayWait() const override { return true; }
    void onFailure(const std::function<void(const std::string&)>& tell) override;
    /// It does not wait for the processes to end.
    void stop() override;

    /// What the engine said of itself when it first loaded a map. That is `map`, if it has not yet had one.
    [[nodiscard]] EngineTraits traits(const Map& map);

    /// Sends a `move` or `step` request about the box `from`.
    [[nodiscard]] EngineAnswer ask(const Map& map, const std::string& request, const Box& from, bool isStep);

    /// Keeps a state of the engine's under a key that depends on its text alone. The key of `null` is 0.
    [[nodiscard]] std::uint64_t keep(const std::string& state);
    [[nodiscard]] std::string recall(std::uint64_t key);

private:
    struct Question;
    struct Worker;

    [[nodiscard]] std::unique_ptr<Worker> takeIdle();
    [[nodiscard]] std::unique_ptr<Worker> borrow(const Map& map);
    void giveBack(std::unique_ptr<Worker> worker);
    [[nodiscard]] Question put(Worker& worker, Question question);
    void spotCheck(Worker& worker, const Question& latest);
    [[noreturn]] void fail(Worker* worker, const std::string& cause, const std::string& request = {});

    const std::string m_command;
    const QStringList m_words;
    const ChildProcess::Seconds m_timeout;

    Progress m_progress;

    std::mutex m_mutex;
    std::function<void(const std::string&)> m_tell;
    std::vector<std::unique_ptr<Worker>> m_idle;
    std::optional<EngineTraits> m_traits;
    std::string m_failure;
    std::map<std::uint64_t, std::string> m_states;
    std::size_t m_stateBytes = 0;
};

} // namespace tilestep
