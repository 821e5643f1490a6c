#include "engine.h"

#include "shell_words.h"

#include <tilestep/geometry/text.h>

#include <QtConcurrentRun>

#include <bit>

namespace tilestep {
namespace {

std::string abridged(const std::string& line)
{
    constexpr std::size_t kLongest = 300;
    return line.size() > kLongest ? line.substr(0, kLongest) + "..." : line;
}

std::string badAnswer(const Error& error, const std::string& line)
{
    return concat("gave a bad answer: ", error.message(), "\n  answer: ", abridged(line));
}

} // namespace

/// A request, and its answer once it has been put.
struct Engine::Question {
    std::string request;
    Box from;
    bool isStep = false;
    std::string line;
    EngineAnswer answer;
};

struct Engine::Worker {
    std::unique_ptr<ChildProcess> process;
    std::thread::id thread; ///< that last used it
    Map map;
    std::uint64_t asked = 0;
    std::optional<Question> sample; ///< to be put again at the next spot check
};

Result<std::shared_ptr<Engine>> Engine::create(const std::string& command, ChildProcess::Seconds timeout,
                                               const Rules& rules)
{
    auto words = shellWords(QString::fromStdString(command));
    if (!words)
        return words.error();
    return std::make_shared<Engine>(command, std::move(*words), timeout, rules);
}

Engine::Engine(std::string command, QStringList words, ChildProcess::Seconds timeout, const Rules& rules)
    : FrameSource(rules), m_command(std::move(command)), m_words(std::move(words)), m_timeout(timeout)
{
}

Engine::~Engine() = default;

void Engine::addFilesTo(InputFiles& inputs) const
{
    for (const QString& word : m_words)
        inputs.add(InputFiles::Kind::Engine, word);
}

void Engine::onFailure(const std::function<void(const std::string&)>& tell)
{
    const std::scoped_lock lock(m_mutex);
    m_tell = tell;
}

void Engine::stop()
{
    const std::scoped_lock lock(m_mutex);
    if (m_failure.empty())
        m_failure = concat("the engine \"", m_command, "\" is no longer in use");
    m_progress.cancel();
    const auto idle = std::make_shared<decltype(m_idle)>(std::exchange(m_idle, {}));
    std::ignore = QtConcurrent::run([idle] { idle->clear(); });
}

EngineTraits Engine::traits(const Map& map)
{
    if (const std::scoped_lock lock(m_mutex); m_traits)
        return *m_traits;
    giveBack(borrow(map));
    const std::scoped_lock lock(m_mutex);
    return *m_traits;
}

EngineAnswer Engine::ask(const Map& map, const std::string& request, const Box& from, bool isStep)
{
    std::unique_ptr<Worker> worker = borrow(map);
    Question question = put(*worker, {request, from, isStep});
    spotCheck(*worker, question);
    giveBack(std::move(worker));
    return std::move(question.answer);
}

std::unique_ptr<Engine::Worker> Engine::takeIdle()
{
    const std::scoped_lock lock(m_mutex);
    if (!m_failure.empty())
        throw EngineFailure(m_failure);
    if (m_idle.empty())
        return nullptr;
    // Threads come and go, so one that has no process of its own takes over any that is free.
    auto own = std::ranges::find(m_idle, std::this_thread::get_id(), [](const auto& idle) { return idle->thread; });
    own = own == m_idle.end() ? m_idle.begin() : own;
    std::unique_ptr<Worker> worker = std::move(*own);
    m_idle.erase(own);
    return worker;
}

std::unique_ptr<Engine::Worker> Engine::borrow(const Map& map)
{
    std::unique_ptr<Worker> worker = takeIdle();
    if (!worker) {
        auto process = ChildProcess::start(m_words, m_progress.keepGoing());
        if (!process)
            fail(nullptr, process.error().cause);
        worker = std::make_unique<Worker>();
        worker->process = std::move(*process);
    }
    worker->thread = std::this_thread::get_id();
    if (worker->map == map)
        return worker;

    const std::string request = loadRequest(map->level, map->entity);
    const auto line = worker->process->exchange(request, 3 * m_timeout);
    if (!line)
        fail(worker.get(), line.error().cause, request);
    const auto said = readLoadAnswer(*line);
    if (!said)
        fail(worker.get(), badAnswer(said.error(), *line), request);
    worker->map = map;
    worker->sample.reset();
    const std::scoped_lock lock(m_mutex);
    m_traits = m_traits.value_or(*said);
    return worker;
}

void Engine::giveBack(std::unique_ptr<Worker> worker)
{
    const std::scoped_lock lock(m_mutex);
    if (m_failure.empty())
        m_idle.push_back(std::move(worker));
}

Engine::Question Engine::put(Worker& worker, Question question)
{
    auto line = worker.process->exchange(question.request, m_timeout);
    if (!line)
        fail(&worker, line.error().cause, question.request);
    auto answer = readEngineAnswer(*line, question.from, question.isStep);
    if (!answer)
        fail(&worker, badAnswer(answer.error(), *line), question.request);
    question.line = std::move(*line);
    question.answer = std::move(*answer);
    return question;
}

void Engine::spotCheck(Worker& worker, const Question& latest)
{
    // Often at first, so that a short run is checked too. A prime does not fall into step with a frame's requests.
    constexpr std::uint64_t kInterval = 17;
    if (++worker.asked % kInterval != 0 && !std::has_single_bit(worker.asked))
        return;
    const Question earlier = worker.sample.value_or(latest);
    const Question again = put(worker, earlier);
    if (!again.answer.agreesWith(earlier.answer))
        fail(&worker,
             concat("gave two answers to the same request, but an answer must depend on the request and the map "
                    "alone\n  first answer: ",
                    abridged(earlier.line), "\n  second answer: ", abridged(again.line)),
             earlier.request);
    worker.sample = latest;
}

std::uint64_t Engine::keep(const std::string& state)
{
    constexpr std::size_t kMostMiB = 1024;
    constexpr std::size_t kEntryBytes = 96;
    if (state == "null")
        return 0;
    std::uint64_t key = 0xcbf2'9ce4'8422'2325;
    for (const char byte : state)
        key = (key ^ static_cast<unsigned char>(byte)) * 0x100'0000'01b3;

    std::unique_lock lock(m_mutex);
    auto entry = m_states.try_emplace(key, state);
    while (entry.first->second != state)
        entry = m_states.try_emplace(++key, state);
    m_stateBytes += entry.second ? state.size() + kEntryBytes : 0;
    if (m_stateBytes <= kMostMiB << 20U)
        return key;
    lock.unlock();
    fail(nullptr, concat("has given distinct states past the limit of ", kMostMiB, " MiB"));
}

std::string Engine::recall(std::uint64_t key)
{
    if (key == 0)
        return "null";
    if (const std::scoped_lock lock(m_mutex); m_states.contains(key))
        return m_states[key];
    fail(nullptr, "cannot resume from the replay's start: that state was not kept when the engine last stopped");
}

void Engine::fail(Worker* worker, const std::string& cause, const std::string& request)
{
    std::string message = concat("the engine \"", m_command, "\" ", cause);
    if (!request.empty())
        message += "\n  request: " + abridged(request);
    if (const std::string errors = worker ? worker->process->errorOutput() : ""; !errors.empty())
        message += "\n  its standard error:\n" + errors;
    const std::scoped_lock lock(m_mutex);
    if (m_failure.empty()) {
        m_failure = message;
        if (m_tell)
            m_tell(message);
    }
    throw EngineFailure(m_failure);
}

} // namespace tilestep
