#include "hunt_archive.h"
#include "shrink.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/analysis/keep_going.h>
#include <tilestep/analysis/reach/rooms/tour.h>
#include <tilestep/sim/move_memo.h>
#include <tilestep/sim/room_margin.h>
#include <tilestep/sim/rule_book.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <set>
#include <stop_token>
#include <thread>
#include <vector>

namespace tilestep {
namespace {

/// Plays episodes on one thread. It writes to nothing that another thread reads, but the episode itself.
class HuntWorker {
public:
    HuntWorker(const Simulation& simulation, State start, const DetectorOptions& judging)
        : m_simulation(simulation), m_hero(simulation.mainEntity()), m_detector(simulation, {}, judging),
          m_state(std::move(start))
    {
        enter(simulation.room());
    }

    /// Episodes must come in the order in which they will be absorbed.
    void play(Episode& episode, const std::stop_token& stop)
    {
        RandomInput player = *episode.player;
        episode.start.restore(m_simulation, m_state);
        m_detector.forget();
        announce(episode);
        int framesLost = 0;
        std::optional<std::uint64_t> lastSituation;
        for (int frame = 0; frame < episode.frames && !stop.stop_requested(); ++frame) {
            const Input& input = player.next();
            for (const Finding& finding : m_detector.step(m_state, input, m_report)) {
                HuntFinding& hunted =
                    episode.findings.try_emplace(groupOf(finding), HuntFinding{finding, {}, 0}).first->second;
                ++hunted.count;
                hunted.mostPixels = std::max(hunted.mostPixels, finding.pixels);
            }

            framesLost = m_state.outside && isLost() ? framesLost + 1 : 0;
            if (framesLost > kSecondsToComeBack * m_simulation.fps()) {
                episode.unplayed = episode.frames - frame - 1;
                return;
            }

            const int room = m_state.world.level;
            if (room != m_simulation.room())
                enter(room);
            const TileMap& map = m_simulation.level().map;
            const Box hero = m_hero ? m_simulation.boxOf(m_state, *m_hero) : Box{};
            const Cell cell = map.cellAt(hero.centre());
            if (framesLost > 0 || !map.range().contains(cell))
                continue;
            if (episode.visits.empty() || episode.visits.back().cell != cell || episode.visits.back().room != room)
                episode.visits.push_back({room, cell});
            ++episode.visits.back().frames;
            const std::uint64_t situation = situationIn(cell);
            if (std::exchange(lastSituation, situation) != situation && isWorthOffering(situation))
                episode.discoveries.push_back({situation,
                                               {m_simulation, m_state},
                                               input,
                                               m_simulation.spansRooms() && isOnSeam(hero),
                                               m_state.entities.size()});
        }
    }

private:
    static constexpr int kSecondsToComeBack = 3;

    void enter(int room)
    {
        m_simulation = m_simulation.inRoom(room);
        m_keys.clear();
        m_doors.clear();
        const RuleBook& book = m_simulation.ruleBook();
        for (const int entity : book.reacting()) {
            for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
                std::ranges::for_each(rule.need, [this](RuleBook::Count need) { m_keys.insert(need.item); });
                std::ranges::copy_if(rule.toggle, std::inserter(m_doors, m_doors.end()),
                                     [&](int other) { return m_simulation.actors()[other].solid; });
                if (rule.written->remove && rule.written->back == 0 && m_simulation.actors()[entity].solid)
                    m_doors.insert(entity);
            }
        }
    }

    /// Whether the hero is within a cell of leaving its room for another.
    [[nodiscard]] bool isOnSeam(const Box& hero) const
    {
        const Box near = hero.grown(m_simulation.level().map.tileSize().x);
        return std::ranges::any_of(kSides, [&](Side side) {
            Vec2 point = near.centre();
            point[axisOf(side)] = near.edge(side);
            return roomBeyond(*m_simulation.project(), m_simulation.room(), point).has_value();
        });
    }

    void announce(const Episode& episode) const
    {
        if (!m_simulation.isSteppedOutside())
            return;
        std::vector<Input> inputs(episode.frames);
        std::ranges::generate(inputs, [player = *episode.player]() mutable { return player.next(); });
        m_simulation.expect(m_state, inputs);
    }

    /// A game may leave its hero dead, or let it fall for ever.
    [[nodiscard]] bool isLost() const
    {
        return m_hero
               && (!m_state.entities[*m_hero].alive
                   || !overlaps(m_simulation.boxOf(m_state, *m_hero), m_simulation.mapIn(m_state).bounds()));
    }

    /// Counts, not sets, so that a level with many doors does not have a great many stages.
    [[nodiscard]] std::uint64_t stage() const
    {
        if (m_doors.empty() && m_keys.empty())
            return m_state.world.tunings.size();
        const auto isOpen = [this](int door) { return !m_state.entities[door].present; };
        const auto isHeld = [this](int key) {
            return key < std::ssize(m_state.world.items) && m_state.world.items[key] > 0;
        };
        return (std::ranges::count_if(m_doors, isOpen) * 16 + std::ranges::count_if(m_keys, isHeld)) * 16
               + m_state.world.tunings.size();
    }

    /// A cell with a set of contacts, at a stage of the level's keys, doors and power-ups. Entities that move by
    /// themselves have their turn as time goes on, so each stretch of the first minute is a situation too.
    [[nodiscard]] std::uint64_t situationIn(Cell cell) const
    {
        if (m_state.frame % Episode::kFrames == 0 && m_state.frame < 16 * Episode::kFrames)
            return std::uint64_t{1} << 63U | static_cast<unsigned>(m_state.frame);
        const std::uint64_t contacts = m_hero ? m_state.entities[*m_hero].contacts.bits() : 0;
        const std::uint64_t place = static_cast<std::uint64_t>(cell.row) * m_simulation.level().map.cols() + cell.col;
        return (static_cast<std::uint64_t>(m_state.world.level) << 48U) ^ (stage() << 32U | place << 4U | contacts);
    }

    /// Holds back only what the archive is sure to refuse, so it does not matter which worker plays which episode.
    bool isWorthOffering(std::uint64_t situation)
    {
        int& soonest = m_offered.try_emplace(situation, INT32_MAX).first->second;
        return m_state.frame < std::exchange(soonest, std::min(soonest, m_state.frame));
    }

    Simulation m_simulation; ///< of the room that the hero was last in
    std::optional<int> m_hero;
    Detector m_detector;
    State m_state;
    MoveMemo m_memo;
    FrameReport m_report{.isBrief = true, .memo = &m_memo};
    std::set<int> m_keys;                             ///< the items that some rule needs
    std::set<int> m_doors;                            ///< the solid entities that rules open
    std::unordered_map<std::uint64_t, int> m_offered; ///< the soonest frame, by situation
};

/// Hands episodes out to any number of threads, and gives them to the archive in order as they come back.
///
/// Each is planned when a set number of those before it have been absorbed. So the plans do not depend on timing, and
/// a thread waits only if another has fallen a whole ring of episodes behind.
class EpisodeRing {
public:
    EpisodeRing(HuntArchive& archive, std::int64_t frames, std::size_t entities, bool isGame)
        : m_archive(archive), m_allFrames(frames), m_framesToPlan(frames), m_isGame(isGame),
          m_slots(std::clamp<std::size_t>(16'384 / (entities + 1), 4, 256))
    {
        planAhead();
    }

    /// Calls `play` with episodes until there are none left.
    void serve(const std::function<void(Episode&)>& play, const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        while (m_changed.wait(lock, stop, [this] { return m_taken < m_planned || m_absorbed == m_planned; })
               && m_taken < m_planned) {
            Slot& slot = slotOf(m_taken++);
            lock.unlock();
            play(slot.episode);
            if (stop.stop_requested())
                return;
            lock.lock();
            slot.played = true;
            while (std::exchange(slotOf(m_absorbed).played, false)) {
                Episode& episode = slotOf(m_absorbed++).episode;
                m_archive.absorb(episode);
                m_framesPlayed += episode.replayed + episode.frames - episode.unplayed;
                m_framesToPlan += episode.unplayed;
                planAhead();
            }
            m_changed.notify_all();
        }
    }

    [[nodiscard]] double share()
    {
        const std::scoped_lock lock(m_mutex);
        return static_cast<double>(m_framesPlayed) / static_cast<double>(std::max<std::int64_t>(m_allFrames, 1));
    }

private:
    /// Neighbours are written by different threads, so each has cache lines of its own.
    struct alignas(128) Slot {
        Episode episode;
        bool played = false;
    };

    Slot& slotOf(std::int64_t episode) { return m_slots[episode % std::ssize(m_slots)]; }

    /// The lead starts small, so that the first discoveries are built on at once. A game's episodes are few and long.
    void planAhead()
    {
        const auto lead =
            std::min<std::int64_t>(std::ssize(m_slots), m_isGame ? 8 + m_absorbed / 4 : 2 + m_absorbed / 16);
        while (m_planned < m_absorbed + lead && m_framesToPlan > 0)
            m_framesToPlan -= m_archive.plan(slotOf(m_planned++).episode, m_framesToPlan);
    }

    std::mutex m_mutex;
    std::condition_variable_any m_changed;
    HuntArchive& m_archive;
    std::int64_t m_allFrames;
    std::int64_t m_framesToPlan;
    bool m_isGame;
    std::int64_t m_framesPlayed = 0;
    std::int64_t m_planned = 0;
    std::int64_t m_taken = 0;
    std::int64_t m_absorbed = 0;
    std::vector<Slot> m_slots;
};

/// Calls `work` once on each of `count` new threads, or with 0 on one for each core, and waits for them all. Meanwhile
/// it asks `keepGoing` about fifty times a second, and requests a stop if that says no. What `work` throws stops the
/// others too, and is thrown here. Returns false if it was stopped.
///
/// The calling thread takes no share. Its scratch memory lies among the data that it prepared for everyone to read,
/// so each of its writes would take a cache line from the rest.
bool runOnThreads(int count, const std::function<void(const std::stop_token&)>& work, const KeepGoing& keepGoing)
{
    std::stop_source stop;
    const auto stoppingOnFailure = [&stop](const auto& task) {
        try {
            task();
        } catch (...) {
            stop.request_stop();
            throw;
        }
    };
    const auto worker = [&] { stoppingOnFailure([&] { work(stop.get_token()); }); };

    std::vector<std::future<void>> workers(count > 0 ? count : std::max(std::thread::hardware_concurrency(), 1U));
    stoppingOnFailure([&] {
        for (std::future<void>& done : workers)
            done = std::async(std::launch::async, worker);
        for (std::future<void>& done : workers) {
            do {
                if (!stop.stop_requested() && !keepGoing(0))
                    stop.request_stop();
            } while (done.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready);
            done.get();
        }
    });
    return !stop.stop_requested();
}

} // namespace

std::vector<std::string> HuntResult::roomsNotEntered(const Simulation& simulation) const
{
    std::vector<std::string> names;
    for (int room = 0; simulation.spansRooms() && room < simulation.project()->size(); ++room) {
        if (!heatByRoom.contains(room))
            names.push_back((*simulation.project())[room].name);
    }
    return names;
}

HuntResult hunt(const Simulation& simulation, State start, const HuntOptions& options)
{
    assert(options.shard >= 0 && options.shard < options.shards);
    start.frame = 0;
    constexpr double kPlayingShare = 0.9; // of the progress; shrinking has the rest
    const KeepGoing keepGoing = options.keepGoing ? options.keepGoing : always;

    HuntArchive archive(simulation, start, options);
    if (simulation.spansRooms()) {
        for (const InputTrack& way : waysThroughRooms(simulation, start, options.framesToTour, keepGoing))
            archive.follow(start, way);
    }
    EpisodeRing ring(archive,
                     options.frames / options.shards + (options.shard < options.frames % options.shards ? 1 : 0),
                     start.entities.size(), simulation.isSteppedOutside());
    const auto explore = [&](const std::stop_token& stop) {
        HuntWorker worker(simulation, start, options.judging);
        ring.serve([&](Episode& episode) { worker.play(episode, stop); }, stop);
    };
    const bool finished =
        runOnThreads(options.threads, explore, [&](double) { return keepGoing(kPlayingShare * ring.share()); });

    HuntResult result = archive.result();
    std::vector<HuntFinding>& findings = result.findings;
    std::atomic<std::size_t> next = 0;
    std::mutex telling;
    std::size_t shrunk = 0;
    const auto tell = [&](std::size_t more) {
        const std::scoped_lock lock(telling);
        shrunk += more;
        if (options.onShrinking)
            options.onShrinking(shrunk, findings.size());
    };
    const auto shrinkAll = [&](const std::stop_token& stop) {
        const auto isUnstopped = [&](double) { return !stop.stop_requested(); };
        for (std::size_t index = next++; index < findings.size() && isUnstopped(0); index = next++) {
            findings[index] = shrink(simulation, start, std::move(findings[index]), isUnstopped, options.judging);
            tell(1);
        }
    };
    if (finished && options.shrinks && !findings.empty()) {
        tell(0);
        runOnThreads(options.threads, shrinkAll, [&](double) {
            const double begun = static_cast<double>(next) / static_cast<double>(findings.size());
            return keepGoing(std::lerp(kPlayingShare, 1.0, std::min(begun, 1.0)));
        });
    }
    return result;
}

} // namespace tilestep
