#include "hits.h"

#include "overlaps.h"

namespace tilestep {
namespace {

class HitPass {
public:
    HitPass(const Simulation& simulation, const FrameStart& before, const State& state, const Meetings& meetings,
            const ReactionPass& reactions, FrameReport* report, std::vector<Event>& deaths)
        : m_simulation(simulation), m_before(before), m_state(state), m_meetings(meetings), m_reactions(reactions),
          m_report(report), m_deaths(deaths)
    {
    }

    void run()
    {
        const bool hasToldEnough =
            !m_report || m_report->isBrief || (m_report->isBriefOfOthers && reportHitsOfTraced());
        if (hasToldEnough || !reportHits())
            findDeadlyHits();
    }

private:
    /// Some entities in play, and what each can meet.
    struct Group {
        std::vector<int> entities;
        std::vector<Box> boxes;
    };

    void addIfInPlay(Group& group, int entity) const
    {
        if (!m_state.entities[entity].isInPlay())
            return;
        group.entities.push_back(entity);
        group.boxes.push_back(m_meetings.reachOf(entity));
    }

    [[nodiscard]] const Simulation::Actor& actor(int entity) const { return m_simulation.actors()[entity]; }
    [[nodiscard]] bool isPlayer(int entity) const { return actor(entity).is(ControllerType::Role::Player); }

    void kill(int player, int killer)
    {
        m_deaths.push_back(
            {.kind = Event::Kind::Died, .entity = player, .other = killer, .cause = Event::Cause::Entity});
    }

    /// The fewest shared pixels that make a hit.
    [[nodiscard]] std::int64_t pixelsToHit(int target, int other) const
    {
        return m_meetings.killsByTouch(other) ? 1 : std::max(actor(target).entity->graze, 1);
    }

    [[nodiscard]] bool kills(int killer, int player) const
    {
        if (killer == player || (!actor(player).controller && !actor(killer).controller))
            return false;
        const auto meeting = m_meetings.between(std::min(player, killer), std::max(player, killer));
        return meeting && meeting->pixels >= pixelsToHit(player, killer) && !m_reactions.isStomping(player, killer);
    }

    /// The only hits that change the state: of each player, by the first deadly entity.
    void findDeadlyHits()
    {
        constexpr std::size_t kFewPlayers = 8;
        const Roster& roster = m_simulation.roster();
        if (roster.deadly.empty())
            return;
        if (roster.players.size() > kFewPlayers)
            return findDeadlyHitsByPlace();
        for (const int player : roster.players) {
            if (!m_state.entities[player].isInPlay())
                continue;
            std::optional<int> killer;
            m_meetings.forEachReaching(roster.deadly, m_meetings.reachOf(player), [&](int other) {
                if (!killer && kills(other, player))
                    killer = other;
            });
            if (killer)
                kill(player, *killer);
        }
    }

    void findDeadlyHitsByPlace()
    {
        Group deadly;
        for (const int entity : m_simulation.roster().deadly)
            addIfInPlay(deadly, entity);
        const BroadPhase index(deadly.boxes);
        std::vector<int> near;
        for (const int player : m_simulation.roster().players) {
            if (!m_state.entities[player].isInPlay())
                continue;
            near.clear();
            index.collect(m_meetings.reachOf(player), near);
            int killer = INT32_MAX;
            // From the back, because a pile is collected with its first entity last.
            for (auto member = near.rbegin(); member != near.rend(); ++member) {
                if (const int other = deadly.entities[*member]; other < killer && kills(other, player))
                    killer = other;
            }
            if (killer != INT32_MAX)
                kill(player, killer);
        }
    }

    /// Returns false if it is in a pile, whose hits may be too many to list.
    bool reportHitsOfTraced()
    {
        constexpr std::size_t kPile = 1000;
        const int traced = !kCompact && m_report->trace ? m_report->trace->entity : -1;
        if (traced < 0 || !m_state.entities[traced].isInPlay())
            return true;
        const Box reach = m_meetings.reachOf(traced);
        std::vector<int> near;
        for (int other = 0; other < std::ssize(m_state.entities); ++other) {
            if (other != traced && overlaps(reach, m_meetings.reachOf(other)) && m_state.entities[other].isInPlay()
                && (actor(traced).controller || actor(other).controller))
                near.push_back(other);
        }
        if (near.size() > kPile)
            return false;
        for (const int other : near) {
            if (const auto meeting = m_meetings.between(std::min(traced, other), std::max(traced, other)))
                reportHit(traced, other, traced < other ? *meeting : meeting->swapped());
        }
        return true;
    }

    /// Finds every hit, or returns false if there are too many to list.
    bool reportHits()
    {
        Group all;
        all.entities.reserve(m_state.entities.size());
        all.boxes.reserve(m_state.entities.size());
        for (int entity = 0; entity < std::ssize(m_state.entities); ++entity)
            addIfInPlay(all, entity);
        const auto pairs =
            overlappingPairs(all.boxes, [&](int member) { return actor(all.entities[member]).controller != nullptr; });
        if (!pairs) {
            m_report->omitsHits = true;
            if (!kCompact && m_report->trace)
                m_report->trace->notes.push_back("Hits are not listed: " + tooManyOverlapsIn(0).cause + ".");
            return false;
        }
        for (const auto& [first, second] : *pairs) {
            const int a = all.entities[first];
            const int b = all.entities[second];
            if (const auto meeting = m_meetings.between(a, b)) {
                reportHit(a, b, *meeting);
                reportHit(b, a, meeting->swapped());
            }
        }
        return true;
    }

    void reportHit(int target, int other, const Meetings::Meeting& meeting)
    {
        const auto& [pixels, box, otherBox] = meeting;
        const Entity& victim = *actor(target).entity;
        const Entity& attacker = *actor(other).entity;
        const std::int64_t enough = pixelsToHit(target, other);
        const bool hit = pixels >= enough;
        if (hit && attacker.deadly && isPlayer(target) && !m_reactions.isStomping(target, other))
            kill(target, other);

        if (EntityTrace* trace = m_report->traceOf(target))
            trace->encounters.push_back({other, box, otherBox, pixels, hit});
        if (!hit)
            return;
        const double share =
            static_cast<double>(pixels)
            / static_cast<double>(std::max<std::int64_t>(Silhouette(box, victim.maskOrNull()).count(), 1));
        m_report->events.push_back({.kind = Event::Kind::Hit,
                                    .entity = target,
                                    .other = other,
                                    .pixels = pixels,
                                    .damage = std::round(share * attacker.maxDamage),
                                    .began = m_before.frame() == 0 || m_meetings.pixelsBefore(target, other) < enough});
    }

    const Simulation& m_simulation;
    const FrameStart& m_before;
    const State& m_state;
    const Meetings& m_meetings;
    const ReactionPass& m_reactions;
    FrameReport* m_report;
    std::vector<Event>& m_deaths;
};

} // namespace

void findHits(const Simulation& simulation, const FrameStart& before, const State& state, const Meetings& meetings,
              const ReactionPass& reactions, FrameReport* report, std::vector<Event>& deaths)
{
    HitPass(simulation, before, state, meetings, reactions, report, deaths).run();
}

} // namespace tilestep
