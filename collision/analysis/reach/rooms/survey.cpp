#include "tour.h"

#include <tilestep/analysis/reach/relevant_part.h>
#include <tilestep/analysis/survey.h>
#include <tilestep/sim/rule_book.h>
#include <tilestep/sim/travel.h>

#include <numeric>

namespace tilestep {
namespace {

/// A key, as entities of an atlas.
struct KeyEntities {
    std::string name;
    std::set<int> entities;
};

/// `atlas` is of the relevant part, in which nothing gives an item that is not needed.
std::vector<KeyEntities> keysIn(const Atlas& atlas)
{
    constexpr std::size_t kMostOfAnItem = 4;
    const RuleBook& book = atlas.level().ruleBook();
    std::map<int, std::set<int>> givers;
    std::set<int> singles;
    for (const int entity : book.reacting()) {
        for (const RuleBook::Rule& rule : book.rulesOf(entity)) {
            for (const RuleBook::Count given : rule.give)
                givers[given.item].insert(entity);
            if (!rule.changes.empty() || !rule.toggle.empty())
                singles.insert(entity);
        }
    }
    std::vector<KeyEntities> keys;
    for (const auto& [item, entities] : givers) {
        if (entities.size() > kMostOfAnItem)
            keys.push_back({book.items()[item], entities});
        else
            singles.insert(entities.begin(), entities.end());
    }
    for (const int entity : singles)
        keys.push_back({atlas.project()[atlas.idOf(entity)].name, {entity}});
    return keys;
}

class Surveyor {
public:
    Surveyor(const Simulation& simulation, const SurveyOptions& options)
        : m_simulation(simulation), m_options(options), m_atlas(simulation),
          m_part(RelevantPart::of({simulation, 0, Cell{}, &m_atlas, Wishes{roomsOf(m_atlas.project())}},
                                  simulation.start())),
          m_keys(keysIn(*m_part.atlas)), m_frames(options.framesPerRoom * std::max(m_atlas.project().size(), 4))
    {
        m_effort.keepGoing = [this](std::int64_t) { return keepGoing(0); };
        m_survey.rooms.resize(m_atlas.project().size());
        for (const KeyEntities& key : m_keys) {
            Survey::Key& added = m_survey.keys.emplace_back(Survey::Key{key.name});
            for (const int entity : key.entities)
                added.from.push_back(m_atlas.idOf(m_part.wholeIndices[entity]));
        }
    }

    Survey run() &&
    {
        tourAll();
        const std::int64_t end = m_effort.frames + m_frames;
        for (int key = 0; key < std::ssize(m_keys); ++key) {
            m_done = std::lerp(0.3, 0.6, static_cast<double>(key) / static_cast<double>(m_keys.size()));
            if (m_survey.keys[key].visit.outcome == Outcome::Reached && keepGoing(0))
                doWithout(key, (end - m_effort.frames) / (std::ssize(m_keys) - key));
        }
        m_done = 0.6;
        orderKeys();
        findSoftlocks();
        m_survey.frames += m_effort.frames;
        return std::move(m_survey);
    }

private:
    using Outcome = ReachResult::Outcome;

    [[nodiscard]] bool keepGoing(double more) const
    {
        return !m_options.keepGoing || m_options.keepGoing(m_done + more);
    }

    [[nodiscard]] ReachProblem problemOf(Wishes wishes) const
    {
        ReachProblem problem = m_part.problem();
        problem.wishes = std::move(wishes);
        return problem;
    }

    /// Calls `visit` for the visit of each room among `wishes`, and of each key that is wholly among them.
    void forEachIn(const Wishes& wishes, const std::function<void(Survey::Visit&)>& visit)
    {
        for (const int room : wishes.rooms)
            visit(m_survey.rooms[room]);
        for (std::size_t key = 0; key < m_keys.size(); ++key) {
            if (std::ranges::includes(wishes.firings, m_keys[key].entities))
                visit(m_survey.keys[key].visit);
        }
    }

    [[nodiscard]] static Wishes without(Wishes wishes, const Wishes& others)
    {
        std::erase_if(wishes.rooms, [&](int room) { return others.rooms.contains(room); });
        std::erase_if(wishes.firings, [&](int entity) { return others.firings.contains(entity); });
        return wishes;
    }

    void tourAll()
    {
        Wishes all = *m_part.wishes;
        for (const KeyEntities& key : m_keys)
            all.firings.insert(key.entities.begin(), key.entities.end());
        const auto bounds = boundsOfPlay(problemOf(all), m_part.start);
        const Wishes possible = bounds ? Tour::within(problemOf(all), all, *bounds) : all;
        m_tour = Tour::through(problemOf(possible), m_part.start, {m_part.start}, m_frames, m_effort);

        const auto shutOut = [](Survey::Visit& visit) { visit.outcome = Outcome::Unreachable; };
        forEachIn(without(all, m_tour.isProvedAbsent ? without(possible, m_tour.left) : possible), shutOut);
        for (const auto& [room, stop] : m_tour.rooms)
            m_survey.rooms[room] = visitBy(stop.way);
        for (std::size_t key = 0; key < m_keys.size(); ++key) {
            if (const auto first = firstFiring(m_keys[key]))
                m_survey.keys[key].visit = visitBy(m_tour.firings.at(*first).way);
        }
    }

    [[nodiscard]] std::optional<int> firstFiring(const KeyEntities& key) const
    {
        std::optional<int> first;
        for (const int entity : key.entities) {
            if (m_tour.firings.contains(entity)
                && (!first || m_tour.firings.at(entity).way.size() < m_tour.firings.at(*first).way.size()))
                first = entity;
        }
        return first;
    }

    /// The items are those of the whole project, coins and all. A way that goes on from the last is not played again.
    [[nodiscard]] Survey::Visit visitBy(const InputTrack& way)
    {
        if (m_played.way.size() == 0 || m_played.way.size() > way.size()
            || way.slice(0, m_played.way.size()) != m_played.way)
            m_played = {m_simulation.start()};
        for (State& state = m_played.state; state.frame < way.size();)
            m_simulation.step(state, way.at(state.frame));
        m_played.way = way;
        return {Outcome::Reached, way, m_simulation.itemsIn(m_played.state)};
    }

    /// Finds what cannot be got to without a key.
    void doWithout(int key, std::int64_t frames)
    {
        const std::set<int>& entities = m_keys[key].entities;
        const Tour::Stop& before = m_tour.before.at(*firstFiring(m_keys[key]));
        Wishes later;
        const auto isLater = [&](const Tour::Stop& stop) {
            return stop.way.size() > before.way.size() || stop.way != before.way.slice(0, stop.way.size());
        };
        for (const auto& [room, stop] : m_tour.rooms) {
            if (isLater(stop))
                later.rooms.insert(room);
        }
        for (const auto& [entity, stop] : m_tour.firings) {
            if (isLater(stop) && !entities.contains(entity))
                later.firings.insert(entity);
        }
        const auto needs = [key](bool isProved) {
            return [=](Survey::Visit& visit) { visit.needs.push_back({key, isProved}); };
        };
        if (const auto bounds = boundsOfPlay(problemOf(later), m_part.start, entities)) {
            const Wishes possible = Tour::within(problemOf(later), later, *bounds);
            forEachIn(without(later, possible), needs(true));
            later = possible;
        }

        // The search does without it by taking it away, which for something solid would change more than that.
        const auto isSolid = [&](int entity) { return m_part.atlas->level().actors()[entity].solid; };
        if (later.empty() || std::ranges::any_of(entities, isSolid))
            return;
        const auto lacking = [&](State state) {
            const Simulation room = m_part.simulation.in(state);
            for (const int entity : entities)
                setPresent(room, state, m_part.atlas->idOf(entity), false);
            return state;
        };
        const Tour tour = Tour::through(problemOf(later), lacking(m_part.start), {lacking(before.state), before.way},
                                        frames, m_effort);
        if (tour.ranOutOfStates || tour.isProvedAbsent)
            forEachIn(tour.left, needs(tour.isProvedAbsent));
    }

    void orderKeys()
    {
        std::vector<Survey::Key>& keys = m_survey.keys;
        std::vector<int> order(keys.size());
        std::iota(order.begin(), order.end(), 0);
        // A key is needed only for what the tour got to after it, so its step is known by then.
        std::ranges::stable_sort(order, {}, [&](int key) { return keys[key].visit.needs.size(); });
        for (std::size_t pass = 0; pass < 2; ++pass) {
            for (const int key : order) {
                keys[key].step = keys[key].visit.outcome == Outcome::Reached ? 1 : 0;
                for (const Survey::Need need : keys[key].visit.needs)
                    keys[key].step = std::max(keys[key].step, keys[need.key].step + 1);
            }
        }
        std::ranges::stable_sort(order, {}, [&](int key) {
            return std::tuple(keys[key].step == 0, keys[key].step, keys[key].visit.inputs.size());
        });

        const auto renumber = [&](Survey::Visit& visit) {
            for (Survey::Need& need : visit.needs)
                need.key = static_cast<int>(std::ranges::find(order, need.key) - order.begin());
            std::ranges::sort(visit.needs, {}, &Survey::Need::key);
        };
        std::vector<Survey::Key> ordered;
        for (const int key : order)
            renumber(ordered.emplace_back(std::move(keys[key])).visit);
        std::ranges::for_each(m_survey.rooms, renumber);
        keys = std::move(ordered);
    }

    void findSoftlocks()
    {
        std::vector<Destination> goals = m_options.goals;
        const auto last = std::ranges::max_element(m_survey.rooms, {}, [](const Survey::Visit& visit) {
            return std::pair(visit.needs.size(), visit.inputs.size());
        });
        if (goals.empty() && last->inputs.size() > 0)
            goals.push_back({static_cast<int>(last - m_survey.rooms.begin())});

        m_survey.hasSearchedForAllSoftlocks = !goals.empty();
        const double share = (1 - m_done) / static_cast<double>(std::max<std::size_t>(goals.size(), 1));
        for (const Destination& goal : goals) {
            ReachResult result = reachDestination(m_simulation, m_simulation.start(), goal,
                                                  {.frames = std::min(m_frames, framesToReachIn(m_atlas.project())),
                                                   .keepGoing = [&](double done) { return keepGoing(done * share); },
                                                   .findsSoftlocks = true});
            m_done += share;
            m_survey.frames += result.frames;
            m_survey.hasSearchedForAllSoftlocks =
                m_survey.hasSearchedForAllSoftlocks && result.hasSearchedForAllSoftlocks;
            std::ranges::move(result.softlocks, std::back_inserter(m_survey.softlocks));
        }
    }

    const Simulation& m_simulation;
    const SurveyOptions& m_options;
    Atlas m_atlas;
    RelevantPart m_part;
    std::vector<KeyEntities> m_keys;
    std::int64_t m_frames; ///< for each of the three parts of the work
    double m_done = 0;
    Effort m_effort;
    Tour m_tour;
    Tour::Stop m_played;
    Survey m_survey;
};

} // namespace

Survey survey(const Simulation& simulation, const SurveyOptions& options)
{
    if (!simulation.spansRooms())
        return {.rooms = std::vector<Survey::Visit>(simulation.project() ? simulation.project()->size() : 1)};
    const Simulation first = simulation.inRoom(simulation.project()->start);
    return Surveyor(first, options).run();
}

} // namespace tilestep
