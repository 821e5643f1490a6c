#include "game_stepper.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/geometry/text.h>
#include <tilestep/sim/consequences.h>
#include <tilestep/sim/motion.h>

namespace tilestep {
namespace {

/// One entity's way from one scene into the next, as a move of its resolver's would be told.
class RecordedMove {
public:
    RecordedMove(const Simulation& simulation, const GameScene& earlier, const GameScene& scene, int entity)
        : m_actor(simulation.actors()[entity]), m_scene(scene), m_before(earlier.bodies[entity]),
          m_now(scene.bodies[entity]), m_pose(*m_now.pose), m_entity(entity),
          m_move(standingMove(m_actor, m_before.box.at(m_pose.from.value_or(m_before.box.position()))))
    {
        m_move.delta = limits::clamped(m_pose.delta.value_or(m_now.box.position() - m_move.box.position()));
        m_move.options.grounded =
            m_move.options.grounded
            || (m_actor.type->rides && m_before.pose->contacts.has(Side::Down) && m_move.delta.y >= 0);
        m_move.options.holdFlush = true;
        findObstacles();
    }
    RecordedMove(const RecordedMove&) = delete;
    RecordedMove& operator=(const RecordedMove&) = delete;
    ~RecordedMove() = default;

    /// Whether a solid entity has come to where this one was. It was pushed, so where its own move began is unknown.
    [[nodiscard]] bool isDisplaced() const
    {
        const Box core = m_move.box.grown(-std::max(m_actor.resolver->tolerance, 1e-6));
        return !m_pose.from && !m_actor.entity->mask && m_now.form == GameFrame::Form::Box && !core.empty()
               && std::ranges::any_of(m_obstacles, [&](const Box& solid) { return overlaps(solid, core); });
    }

    /// Reports the move as it ended in the game.
    void replay(FrameReport& report, EntityTrace* trace) const
    {
        const Resolution end{m_now.box, m_pose.contacts};
        if (trace) {
            TracedMove& traced = trace->moves.emplace_back(tracedAs(m_move, end));
            traced.trace = m_pose.trace;
            for (Stage& stage : traced.trace) {
                if (stage.to.empty())
                    stage.from = stage.to = m_now.box;
            }
        }
        if (report.onMove) {
            report.movePurpose = TracedMove::Purpose::Own;
            report.onMove(m_entity, m_move, end);
        }
    }

    /// Where the entity's resolver would have ended it.
    [[nodiscard]] Resolution resolve(EntityTrace* trace) const
    {
        const Move move = fittingMove();
        if (!trace)
            return m_actor.resolver->resolve(m_scene.map(), move, {});
        TracedMove& traced = trace->moves.emplace_back(tracedAs(move, {}));
        traced.resolution = m_actor.resolver->resolve(m_scene.map(), move, traced.trace);
        return traced.resolution;
    }

private:
    void findObstacles()
    {
        const Vec2 tile = m_scene.map().tileSize();
        const Box reach = hull(m_move.box.swept(m_move.delta), m_now.box)
                              .grown(std::abs(m_move.delta.x) * std::max(1.0, tile.y / tile.x) + m_move.options.stepUp
                                     + std::max({m_move.box.w, m_move.box.h, tile.x, tile.y}));
        for (int other = 0; other < std::ssize(m_scene.bodies); ++other) {
            const GameScene::Body& body = m_scene.bodies[other];
            if (!body.stopsOthers() || other == m_entity || !body.isPlainBox() || !overlaps(body.box, reach))
                continue;
            m_obstacles.push_back(body.box);
            if (std::cmp_less(other, m_scene.entityCount))
                m_obstacleEntities.push_back(other);
        }
        m_move.obstacles = m_obstacles;
    }

    [[nodiscard]] TracedMove tracedAs(const Move& move, const Resolution& end) const
    {
        return {.from = move.box,
                .delta = move.delta,
                .resolution = end,
                .obstacles = m_obstacleEntities,
                .knowsDelta = m_pose.delta.has_value()};
    }

    /// A recording does not say whether the entity kept to the ground or dropped through a plank, and without a delta
    /// it does not say whether a slope lifted it. A resolver gets the benefit of each doubt.
    [[nodiscard]] Move fittingMove() const
    {
        const Vec2 delta = m_move.delta;
        Move plain = m_move;
        if (m_now.box.size() != plain.box.size()) // it may have grown from any corner, so only the end can be tried
            plain.box = m_now.box.moved(m_pose.delta.value_or(Vec2{}) * -1);
        const auto varied = [&](Vec2 wanted, Stance stance) {
            Move move = plain;
            move.delta = wanted;
            move.options.grounded = m_actor.options.grounded || stance.grounded;
            move.options.dropThrough = m_actor.options.dropThrough || stance.dropThrough;
            return move;
        };
        std::vector<Move> moves{plain, varied(delta, {.grounded = !plain.options.grounded}),
                                varied(delta, {.dropThrough = true})};
        if (!m_pose.delta)
            moves.insert(moves.end(),
                         {varied({delta.x, 0}, {.grounded = true}), varied({delta.x, std::abs(delta.y)}, {})});
        if (m_now.box.size() != m_move.box.size())
            moves.emplace_back(varied({}, {})).box = m_now.box;
        const auto fitting = std::ranges::find_if(moves, [&](const Move& move) {
            return !differ(m_actor.resolver->resolve(m_scene.map(), move, {}).box.position(), m_pose.position);
        });
        return fitting == moves.end() ? plain : *fitting;
    }

    const Simulation::Actor& m_actor;
    const GameScene& m_scene;
    const GameScene::Body& m_before;
    const GameScene::Body& m_now;
    const GameFrame::Pose& m_pose;
    int m_entity;
    Move m_move;
    std::vector<Box> m_obstacles;
    std::vector<int> m_obstacleEntities; ///< of those of them that the simulation has, which come first
};

/// Tells `report` how an entity of the cast came into `scene`. Returns where its resolver ends the move, if `resolves`.
std::optional<Resolution> tellMove(const Simulation& simulation, const GameScene& earlier, const GameScene& scene,
                                   int entity, bool resolves, FrameReport* report)
{
    EntityTrace* trace = report ? report->traceOf(entity) : nullptr;
    const GameScene::Body& body = scene.bodies[entity];
    const auto note = [&](std::string_view sentence) {
        if (trace)
            trace->notes.emplace_back(sentence);
    };
    if (trace) {
        trace->state = body.pose->state;
        trace->stateBefore = earlier.bodies[entity].pose->state;
    }
    if (body.listedIn == earlier.bodies[entity].listedIn) {
        note("The game leaves it out of this frame.");
        return std::nullopt;
    }
    if (!resolves && !trace && !(report && report->onMove))
        return std::nullopt;

    if (!body.teleported && simulation.actors()[entity].usesResolver()) {
        if (const RecordedMove move(simulation, earlier, scene, entity); !move.isDisplaced()) {
            if (resolves)
                return move.resolve(trace);
            move.replay(*report, trace);
            return std::nullopt;
        }
    }
    note("The game put it here.");
    for (const Stage& stage : trace ? body.pose->trace : Trace())
        note(stage.text);
    return std::nullopt;
}

} // namespace

GameStepper::GameStepper(Simulation unstepped, std::shared_ptr<const GameFrames> frames, GameCast cast,
                         std::optional<int> resolved)
    : m_unstepped(std::move(unstepped)), m_entities(m_unstepped.level()), m_frames(std::move(frames)),
      m_cast(std::move(cast)), m_resolved(resolved)
{
    for (std::size_t entity = 0; entity < m_cast.size(); ++entity)
        m_movesOthers = m_movesOthers || (!m_cast[entity] && m_unstepped.actors()[entity].controller);
}

void GameStepper::start(const Simulation& simulation, State& state) const
{
    auto scene = std::make_shared<GameScene>();
    scene->first = m_frames->first();
    scene->tiles = std::make_shared<const TileMap>(simulation.level().map);
    scene->entityCount = m_cast.size();
    for (std::size_t entity = 0; entity < m_cast.size(); ++entity) {
        const Simulation::Actor& actor = simulation.actors()[entity];
        const auto& pose = m_cast[entity];
        scene->bodies.push_back(
            {.pose = std::make_shared<const GameFrame::Pose>(GameFrame::Pose{.name = actor.entity->name}),
             .box = pose ? actor.entity->box.at(pose->position) : actor.entity->box,
             .solid = actor.solid});
    }
    scene->advance(scene->first, 0, m_entities);
    for (GameScene::Body& body : scene->bodies)
        body.moved = 0;
    place(*scene, state);
    state.frameWasRead = true; // a game keeps more than it shows, so no two of its frames are known to be alike
    state.outside = std::move(scene);
}

void GameStepper::step(const Simulation& simulation, State& state, const Input& input, FrameReport* report) const
{
    const GameFramePtr next = m_frames->after(GameScene::of(state)->frame, state.frame, input);
    const State before = state;
    const GameScene& earlier = *GameScene::of(before);
    const auto scene = std::make_shared<GameScene>(earlier);
    scene->advance(next, state.frame + 1, m_entities);
    state.outside = scene;
    place(*scene, state);
    if (m_movesOthers)
        moveTheRest(simulation, *scene, state, input, report);

    for (int entity = 0; entity < std::ssize(m_cast); ++entity) {
        const GameScene::Body& body = scene->bodies[entity];
        if (!m_cast[entity])
            continue;
        EntityState& placed = state.entities[entity];
        if (body.listedIn == state.frame + 1 && !body.pose->velocity && !body.teleported)
            placed.velocity = (body.box.position() - earlier.bodies[entity].box.position()) * simulation.fps();
        if (const auto end = tellMove(simulation, earlier, *scene, entity, entity == m_resolved, report)) {
            placed.position = end->box.position();
            placed.contacts = end->contacts;
        }
    }
    if (report && report->trace && next && next->keys && !next->keys->empty())
        report->trace->notes.insert(report->trace->notes.begin(), "Keys: " + commaList(*next->keys) + ".");
    if (report || m_movesOthers)
        addConsequences(simulation, before, state, report);
    ++state.frame;
}

void GameStepper::expect(const State& state, std::span<const Input> inputs) const
{
    m_frames->expect(GameScene::of(state)->frame, state.frame, inputs);
}

void GameStepper::place(const GameScene& scene, State& state) const
{
    for (std::size_t entity = 0; entity < m_cast.size(); ++entity) {
        const GameScene::Body& body = scene.bodies[entity];
        if (m_cast[entity])
            state.entities[entity] = {.position = body.box.position(),
                                      .velocity = body.pose->velocity.value_or(Vec2{}),
                                      .contacts = body.pose->contacts,
                                      .alive = body.alive};
    }
}

void GameStepper::moveTheRest(const Simulation& simulation, GameScene& scene, State& state, const Input& input,
                              FrameReport* report) const
{
    // Only the game carries and pushes its own.
    for (std::size_t entity = 0; entity < m_cast.size(); ++entity) {
        if (m_cast[entity] && simulation.actors()[entity].usesResolver())
            state.entities[entity].alive = false;
    }
    Scratch scratch;
    Motion(simulation, state, report, scratch).run(input);
    place(scene, state);
    for (std::size_t entity = 0; entity < m_cast.size(); ++entity) {
        GameScene::Body& body = scene.bodies[entity];
        const EntityState& moved = state.entities[entity];
        if (m_cast[entity])
            continue;
        body.moved = (moved.position - body.box.position()).length();
        body.box = body.box.at(moved.position);
        body.alive = moved.alive;
    }
}

/// Contacts, hits and tiles are events as in any run. Whether its own entities die is for the game to say.
void GameStepper::addConsequences(const Simulation& simulation, const State& before, State& state,
                                  FrameReport* report) const
{
    const std::vector<EntityState> placed = state.entities;
    applyConsequences(simulation, {simulation, before}, state, {}, report);
    for (std::size_t entity = 0; entity < m_cast.size(); ++entity) {
        if (m_cast[entity])
            state.entities[entity] = placed[entity];
    }
    if (report)
        std::erase_if(report->events,
                      [this](const Event& event) { return event.kind == Event::Kind::Died && m_cast[event.entity]; });
}

} // namespace tilestep
