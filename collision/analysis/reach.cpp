#include "reach.h"

#include <deque>
#include <queue>
#include <unordered_map>

namespace tilestep {
namespace {

using Role = ControllerType::Role;

/// A best-first search over held keys. Exactly, it tries every input in every frame and tells all states apart.
/// Otherwise it holds keys for a few frames at a time and merges states that are much alike, which is far faster and
/// can miss a way but never invent one.
class WaySearch {
public:
    WaySearch(const Simulation& simulation, int hero, const Target& target, bool exact)
        : m_simulation(simulation), m_map(simulation.level().map), m_hero(hero), m_target(target), m_exact(exact),
          m_inputs(usefulInputs()), m_visited(m_map.cols(), m_map.rows()), m_touched(simulation.actors().size())
    {
        for (int index = 0; index < std::ssize(simulation.actors()); ++index) {
            const Simulation::Actor& actor = simulation.actors()[index];
            if (index != hero && actor.controller && (actor.solid || actor.entity->deadly || m_target == Target(index)))
                m_movers.push_back(index);
        }
    }

    /// Returns whether there was nothing left to try.
    bool run(const State& start, const ReachOptions& options, std::int64_t& frames, std::int64_t budget)
    {
        measureDistances(start);
        discover(start, -1, {}, 0);
        if (isAtTarget(start))
            m_goal = 0;
        for (std::int64_t expanded = 0; !m_open.empty() && (!m_goal || options.survey); ++expanded) {
            if (frames >= budget
                || (expanded % 256 == 0 && options.keepGoing
                    && !options.keepGoing(static_cast<double>(frames) / static_cast<double>(options.frames))))
                return false;
            const int node = m_open.top().second;
            m_open.pop();
            const State from = std::exchange(m_nodes[node].state, {});
            for (const Input& input : m_inputs)
                frames += tryInput(node, from, input, options.survey);
        }
        return m_open.empty();
    }

    [[nodiscard]] std::optional<InputTrack> way() const
    {
        if (!m_goal)
            return std::nullopt;
        std::vector<const Node*> steps;
        for (int node = *m_goal; node > 0; node = m_nodes[node].parent)
            steps.push_back(&m_nodes[node]);
        InputTrack inputs;
        std::ranges::reverse(steps);
        for (const Node* step : steps)
            inputs.append({step->keys}, step->frames);
        return inputs;
    }

    [[nodiscard]] bool isAtTarget(const State& state) const
    {
        const Box box = m_simulation.boxOf(state, m_hero);
        if (const auto* cell = std::get_if<Cell>(&m_target))
            return overlaps(box.grown(-1e-6), m_map.boundsOf(*cell));
        const int other = std::get<int>(m_target);
        const Box otherBox = m_simulation.boxOf(state, other);
        const Entity& hero = *m_simulation.actors()[m_hero].entity;
        const Simulation::Actor& goal = m_simulation.actors()[other];
        // Nothing gets inside a solid entity, so it is reached by touch.
        if (!state.entities[other].alive || !overlaps(box.grown(goal.solid ? 1e-3 : -1e-6), otherBox))
            return false;
        return goal.solid || (!hero.mask && !goal.entity->mask)
               || Silhouette(box, hero.maskOrNull()).countOn({otherBox, goal.entity->maskOrNull()}) > 0;
    }

    void addSurveyTo(ReachResult& result) const
    {
        result.visited = m_visited;
        if (!result.surveyed)
            return;
        for (int index = 0; index < std::ssize(m_touched); ++index) {
            const Simulation::Actor& actor = m_simulation.actors()[index];
            if (actor.is(Role::Fixture) && !actor.solid && !actor.entity->deadly && !m_touched[index])
                result.missed.push_back(index);
        }

        // Whatever leads to a way out is a way out.
        std::vector<std::vector<int>> sources(m_nodes.size());
        for (const auto& [from, to] : m_edges)
            sources[to].push_back(from);
        std::vector<bool> escapes(m_nodes.size());
        for (std::vector<int> pending = m_exits; !pending.empty();) {
            const int node = pending.back();
            pending.pop_back();
            if (!escapes[node])
                pending.insert(pending.end(), sources[node].begin(), sources[node].end());
            escapes[node] = true;
        }
        std::map<Cell, bool> standing;
        for (std::size_t node = 0; node < m_nodes.size(); ++node) {
            if (m_nodes[node].stands)
                standing[m_nodes[node].cell] |= escapes[node];
        }
        for (const auto& [cell, canLeave] : standing) {
            if (!canLeave)
                result.traps.push_back(cell);
        }
    }

private:
    struct Node {
        int parent = -1;
        std::uint32_t keys = 0;
        int frames = 0;
        Cell cell;
        bool stands = false;
        State state; ///< dropped once the node has been expanded
    };

    /// Every combination of keys that the hero's controller can tell apart, or for a merged search those that matter.
    [[nodiscard]] std::vector<Input> usefulInputs() const
    {
        const Simulation::Actor& hero = m_simulation.actors()[m_hero];
        const bool jumps = hero.type->name != "top_down" && hero.type->name != "grid";
        const bool isPlatformer = hero.type->name == "platformer";
        const bool dashes =
            jumps && (!isPlatformer || Settings(hero.type->fields, hero.entity->fields).number("dash") > 0);
        const bool climbs = !isPlatformer || std::ranges::any_of(m_map.tiles(), [](const auto& entry) {
            return entry.second.shape.type == Shape::Type::Ladder || entry.second.shape.type == Shape::Type::OneWay;
        });
        std::vector<Input> inputs;
        for (Input input; input.keys < 1U << 6U; ++input.keys) {
            const bool vertical = input.has(Action::Up) || input.has(Action::Down);
            const bool cancels = (input.has(Action::Left) && input.has(Action::Right))
                                 || (input.has(Action::Up) && input.has(Action::Down));
            const bool needless =
                !m_exact && isPlatformer && vertical && (input.direction().x != 0 || input.has(Action::Dash));
            if (!cancels && !needless && (jumps || !input.has(Action::Jump)) && (dashes || !input.has(Action::Dash))
                && (climbs || !vertical))
                inputs.push_back(input);
        }
        return inputs;
    }

    /// How many cells each cell is from the target, around walls. It only guides the search.
    void measureDistances(const State& start)
    {
        const auto* cell = std::get_if<Cell>(&m_target);
        const Cell goal = cell ? *cell : m_map.cellAt(m_simulation.boxOf(start, std::get<int>(m_target)).centre());
        m_distances = Grid(m_map.cols(), m_map.rows());
        constexpr std::int64_t kMostCells = 1 << 20;
        std::int64_t measured = 0;
        for (std::deque<std::pair<Cell, int>> pending{{goal, 1}}; !pending.empty() && measured < kMostCells;
             pending.pop_front()) {
            const auto [here, distance] = pending.front();
            const bool isWall = m_map.isSolid(here) && !m_map.isSpecial(here) && here != goal;
            if (!m_distances.contains(here) || m_distances.at(here) != 0 || isWall)
                continue;
            m_distances.set(here, distance);
            ++measured;
            for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}})
                pending.emplace_back(here + step, distance + 1);
        }
    }

    [[nodiscard]] std::uint64_t keyOf(const State& state) const
    {
        if (m_exact) {
            State timeless = state;
            timeless.frame = 0;
            return hashOf(timeless);
        }
        std::uint64_t key = 0;
        const auto mix = [&key](double value) {
            key = (key ^ static_cast<std::uint32_t>(floorToInt(value))) * 0x9e37'79b9'7f4a'7c15;
            key ^= key >> 29U;
        };
        const EntityState& hero = state.entities[m_hero];
        const Vec2 grain = m_map.tileSize() / 4;
        for (const Axis axis : kAxes) {
            mix(hero.position[axis] / grain[axis]);
            mix(std::round(hero.velocity[axis] / m_simulation.fps() / grain[axis] * 4));
        }
        mix(hero.contacts.has(Side::Down) ? 1 : 0);
        for (const double slot : hero.memory)
            mix(slot > 0 ? 1 : 0);
        mix(m_simulation.actors()[m_hero].type->name == "platformer"
                ? static_cast<double>(floorToInt(hero.memory[kKeysHeldSlot]) >> static_cast<int>(Action::Jump))
                : 0);

        // Others matter where they are near, and to a hero who stands waiting for them.
        const bool waits =
            hero.velocity == Vec2{} && (hero.contacts.has(Side::Down) || !m_simulation.actors()[m_hero].type->rides);
        for (const int mover : m_movers) {
            const double distance = (state.entities[mover].position - hero.position).length() / m_map.tileSize().x;
            if (distance < 4 || (waits && distance < 16)) {
                mix(state.entities[mover].position.x / grain.x / 2);
                mix(state.entities[mover].position.y / grain.y / 2);
                mix(std::copysign(1, state.entities[mover].velocity.x + state.entities[mover].velocity.y));
            }
        }
        return key;
    }

    /// Returns the node that stands for this state.
    int discover(const State& state, int parent, const Input& input, int frames)
    {
        const auto [known, isNew] = m_known.try_emplace(keyOf(state), static_cast<int>(m_nodes.size()));
        if (isNew) {
            const Cell cell = m_map.cellAt(m_simulation.boxOf(state, m_hero).centre());
            const bool stands =
                state.entities[m_hero].contacts.has(Side::Down) || !m_simulation.actors()[m_hero].type->rides;
            m_nodes.push_back({parent, input.keys, frames, cell, stands, state});
            // Cells that have been tried often go to the back, so that a dead end near the target does not hold the
            // search.
            const int tries = m_visited.contains(cell)
                                  ? ++m_tries[static_cast<std::int64_t>(cell.row) * m_map.cols() + cell.col]
                                  : 1000;
            m_open.emplace(m_distances.at(cell) + tries / 2, known->second);
            if (cell == m_nodes.front().cell)
                m_exits.push_back(known->second);
        }
        return known->second;
    }

    /// Holds `input` until the state is a different one. Returns the frames that took.
    int tryInput(int node, const State& from, const Input& input, bool survey)
    {
        constexpr int kStride = 4;
        constexpr int kLongestHold = 32;
        m_state = from;
        int frames = 0;
        for (int reached = node; reached == node && frames < (m_exact ? 1 : kLongestHold);) {
            m_simulation.step(m_state, input, &m_report);
            ++frames;
            if (isFatal(m_report, m_hero)) {
                m_exits.push_back(node);
                break;
            }
            if (survey)
                notePlace();
            if (isAtTarget(m_state)) {
                m_exits.push_back(node);
                if (!m_goal) {
                    m_goal = static_cast<int>(m_nodes.size());
                    m_nodes.push_back({node, input.keys, frames});
                }
            }
            if (m_exact || frames % kStride == 0)
                reached = discover(m_state, node, input, frames);
            if (survey && reached != node)
                m_edges.emplace_back(node, reached);
        }
        return frames;
    }

    void notePlace()
    {
        for (const Cell cell :
             m_map.cellsUnder(m_simulation.boxOf(m_state, m_hero).grown(-1e-6)).clippedTo(m_map.range()))
            m_visited.set(cell, 1);
        for (const Event& event : m_report.events) {
            if (event.kind == Event::Kind::Hit && event.entity == m_hero)
                m_touched[event.other] = true;
        }
    }

    /// Where the platformer remembers which keys were down, of which only jump and dash matter.
    static constexpr std::size_t kKeysHeldSlot = 6;

    const Simulation& m_simulation;
    const TileMap& m_map;
    int m_hero;
    Target m_target;
    bool m_exact;
    std::vector<Input> m_inputs;
    std::vector<int> m_movers; ///< the others that move and can stop, carry or kill the hero
    Grid m_distances;

    std::deque<Node> m_nodes;
    std::unordered_map<std::uint64_t, int> m_known; ///< looked up, never walked
    std::unordered_map<std::int64_t, int> m_tries;
    std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> m_open;
    std::optional<int> m_goal;
    State m_state;
    FrameReport m_report;

    Grid m_visited;
    std::vector<bool> m_touched;
    std::vector<std::pair<int, int>> m_edges;
    std::vector<int> m_exits; ///< nodes that reach the target, die, or are back at the start
};

} // namespace

ReachResult reach(const Simulation& simulation, const State& start, int hero, const Target& target,
                  const ReachOptions& options)
{
    ReachResult result;
    for (const bool exact : {false, true}) {
        WaySearch search(simulation, hero, target, exact);
        // An exact search keeps a node for almost every frame, so its share is bounded by memory as well.
        const std::int64_t exactShare = 1'500'000 / (std::ssize(start.entities) / 3 + 1);
        const bool exhausted =
            search.run(start, options, result.frames,
                       exact ? std::min(options.frames, result.frames + exactShare) : options.frames);
        if (!exact && options.survey) {
            result.surveyed = exhausted;
            search.addSurveyTo(result);
        }
        if (const auto way = search.way()) {
            State state = start;
            FrameReport report;
            while (state.frame - start.frame < way->size() && !isFatal(report, hero))
                simulation.step(state, way->at(state.frame - start.frame), &report);
            if (search.isAtTarget(state) && !isFatal(report, hero)) {
                result.outcome = ReachResult::Outcome::Reached;
                result.inputs = *way;
                result.jumps = jumpSlacks(simulation, start, hero, *way);
            }
            return result;
        }
        if (!exhausted)
            return result;
    }
    result.outcome = ReachResult::Outcome::Unreachable;
    return result;
}

} // namespace tilestep
