#include "game_simulation.h"

#include "game_stepper.h"

#include <tilestep/analysis/comparison.h>
#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

/// The stepper puts its entity where the game has it.
class MovedByTheGame final : public Controller {
public:
    void advance(Body& /*body*/, const Input& /*input*/) const override {}
};

/// The game shows what came of a death.
void makeHarmless(Level& level)
{
    for (auto [id, tile] : std::map(level.map.tiles())) {
        if (std::exchange(tile.deadly, false))
            level.map.setTile(id, tile);
    }
    for (Entity& entity : level.entities.edit())
        entity.deadly = false;
    for (Boundary& boundary : level.boundaries.edit())
        boundary.deadly = false;
}

/// Such pictures would show bodies where they no longer are.
bool movesInGame(const ArtLayer& layer)
{
    const Value* properties = layer.unknown.find("properties");
    return properties && properties->as<Object>() && properties->as<Object>()->find("moves_in_game");
}

std::string recordedName(const std::string& controller)
{
    return "recorded " + controller;
}

/// An entity's resolver still says what is solid to it, under a name that does not credit it with the moves.
std::string judgedName(const Resolver& judge)
{
    return "the game, judged as " + judge.name;
}

Rules rulesForGame(const Rules& rules, const GameFrame& first)
{
    using Role = ControllerType::Role;
    Rules extended = rules;
    for (const ControllerType& original : rules.controllers) {
        ControllerType& type = extended.controllers.emplace_back(original);
        type.name = recordedName(type.name);
        type.memory.clear();
        type.create = [](const Entity&, const Settings&) { return std::make_unique<MovedByTheGame>(); };
        if (type.role == Role::Fixture || type.role == Role::Platform) {
            type.role = Role::Fixture;
            type.create = nullptr;
        }
    }
    for (const Resolver& original : rules.resolvers) {
        Resolver& judge = extended.resolvers.emplace_back(original);
        judge.name = judgedName(original);
        judge.tolerance = first.tolerance.value_or(judge.tolerance);
    }
    return extended;
}

} // namespace

Result<Level> levelWithCast(const Level& original, const GameCast& cast)
{
    const EntityIndex indices(original);
    Level level = original;
    for (const auto& pose : cast) {
        const auto known = indices.find(pose->name);
        if (!known && !pose->size)
            return Error{
                .cause = concat("the level has no entity named \"", pose->name, "\", so the game must give its box")};
        if (!pose->size)
            continue;
        std::vector<Entity>& entities = level.entities.edit();
        if (!known)
            entities.push_back({.name = pose->name, .box = Box{}.at(pose->position), .controller = "top_down"});
        Entity& entity = known ? entities[*known] : entities.back();
        entity.box = Box::between({}, *pose->size).at(entity.box.position());
        if (pose->solid)
            entity.solid = pose->solid;
    }
    return level;
}

Result<Simulation> simulationOfRecording(const Level& level, const Rules& rules, const RecordedRun& run)
{
    auto played = levelWithCast(level, run.cast);
    if (!played)
        return played.error();
    const GameFramePtr first = run.frames->first();
    if (first->map)
        played->map = *first->map;
    makeHarmless(*played);

    std::vector<Entity>& entities = played->entities.edit();
    const EntityIndex indices(*played);
    GameCast byEntity(entities.size());
    for (const auto& pose : run.cast) {
        const int index = *indices.find(pose->name);
        Entity& entity = entities[index];
        const auto judge = rules.resolverOf(entity);
        if (!judge)
            return judge.error();
        byEntity[index] = pose;
        entity.controller = recordedName(entity.controller);
        entity.resolver = judgedName(**judge);
    }
    if (run.resolver)
        switchResolver(entities[run.entity], *run.resolver);

    const auto simulation = Simulation::create(*played, run.fps, rulesForGame(rules, *first));
    if (!simulation)
        return simulation.error();
    return simulation->steppedBy(std::make_shared<GameStepper>(
        *simulation, run.frames, std::move(byEntity), run.resolver ? std::optional(run.entity) : std::nullopt));
}

Result<Simulation> simulationOfGame(const Level& level, const Rules& rules, std::shared_ptr<const GameFrames> frames)
{
    const GameFramePtr first = frames->first();
    if (first->poses.empty())
        return Error{.cause = "the game's first frame has no entity to be the hero"};
    RecordedRun run{.frames = std::move(frames), .fps = first->fps};
    for (const GameFrame::Pose& pose : first->poses)
        run.cast.emplace_back(first, &pose);

    const std::string& hero = first->poses.front().name;
    const auto isPlayer = [&](const Entity& entity) {
        const auto type = rules.controller(entity.controller);
        return type && (*type)->role == ControllerType::Role::Player;
    };
    Level still = level;
    std::erase_if(still.layers.edit(), movesInGame);
    std::erase_if(still.entities.edit(), [&](const Entity& entity) { return entity.name != hero && isPlayer(entity); });
    for (Entity& entity : still.entities.edit()) {
        // Where the game has its own geometry, or may have moved a body, the level's word does not count.
        if (first->map || entity.controller != "static")
            entity.solid = false;
    }
    auto played = levelWithCast(still, run.cast);
    if (!played)
        return played.error();
    for (Entity& entity : played->entities.edit()) {
        if (entity.name == hero && isPlayer(entity) && !first->map)
            continue;
        entity.controller = entity.name == hero ? "platformer" : "static";
        entity.resolver.clear();
        entity.options = {};
        entity.fields = {};
    }
    return simulationOfRecording(*played, rules, run);
}

} // namespace tilestep
