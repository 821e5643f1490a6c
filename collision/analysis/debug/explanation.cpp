#include <tilestep/analysis/explanation.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {
namespace {

const std::string& entityName(const Simulation& simulation, int entity)
{
    return simulation.level().entities[entity].name;
}

Narrator narratorFor(const Simulation& simulation, int mover, const TracedMove& move)
{
    std::vector<std::string> names;
    names.reserve(move.obstacles.size());
    for (const int entity : move.obstacles)
        names.push_back(entityName(simulation, entity));
    return Narrator(*simulation.actors()[mover].map, std::move(names));
}

Reason::Tone toneOf(const Test& test)
{
    if (isContact(test.verdict))
        return Reason::Tone::Contact;
    return isMiss(test.verdict) ? Reason::Tone::Miss : Reason::Tone::Plain;
}

std::string moveHeadline(const Simulation& simulation, int entity, const TracedMove& move)
{
    std::string opening = concat("Moved by ", simulation.actors()[entity].resolver->name);
    if (move.purpose != TracedMove::Purpose::Own)
        opening = concat(move.purpose == TracedMove::Purpose::Carried ? "Carried by " : "Pushed by ",
                         entityName(simulation, move.platform));
    return concat(opening, move.knowsDelta ? concat(": wanted ", textOf(move.delta), ", moved ") : ": moved ",
                  textOf(move.resolution.box.position() - move.from.position()),
                  ". Contacts: ", textOf(move.resolution.contacts), ".");
}

Reason explainStage(const Narrator& narrator, const Stage& stage, int index)
{
    Reason reason{.text = narrator.tell(stage),
                  .tone = stage.contact ? Reason::Tone::Contact : Reason::Tone::Plain,
                  .stage = index};
    for (const Test& test : stage.tests) {
        Reason& detail = reason.details.emplace_back(Reason{.text = narrator.tell(test),
                                                            .tone = toneOf(test),
                                                            .stage = index,
                                                            .areas = {test.area},
                                                            .point = test.point});
        if (test.surface && std::holds_alternative<ShapeId>(test.subject)) {
            detail.edges = {*test.surface};
            reason.edges.push_back(*test.surface);
        }
        if (toneOf(test) == Reason::Tone::Plain)
            continue;
        reason.areas.push_back(test.area);
        if (reason.tone == Reason::Tone::Plain)
            reason.tone = toneOf(test);
    }
    return reason;
}

Reason explainEncounter(const Simulation& simulation, int entity, const Encounter& encounter)
{
    const std::string& other = entityName(simulation, encounter.other);
    const int graze = simulation.actors()[entity].entity->graze;
    Reason reason{.tone = encounter.hit ? Reason::Tone::Contact : Reason::Tone::Miss,
                  .areas = {intersection(encounter.box, encounter.otherBox)}};
    const std::string shares =
        concat("It shares ", encounter.pixels, encounter.pixels == 1 ? " pixel" : " pixels", " with ", other);
    if (encounter.hit)
        reason.text = shares + ": a hit.";
    else if (encounter.pixels == 0)
        reason.text = concat("Its box overlaps that of ", other, ", but no opaque pixels do: not a hit.");
    else
        reason.text = concat(shares, ", fewer than its graze of ", graze, ": not a hit.");
    return reason;
}

Reason explainReaction(const Simulation& simulation, const Reaction& reaction)
{
    const Simulation::Actor& actor = simulation.actors()[reaction.entity];
    Reason reason{.text = tellReaction(simulation, reaction),
                  .tone = reaction.kind == Reaction::Kind::Refused ? Reason::Tone::Miss : Reason::Tone::Contact};
    if (!actor.controller)
        reason.areas = {actor.entity->box};
    for (std::size_t rule = 0; rule < reaction.refusals.size() && actor.entity->onTouch.size() > 1; ++rule)
        reason.details.push_back({.text = concat("Rule ", rule + 1, " did not apply: ", reaction.refusals[rule], "."),
                                  .tone = Reason::Tone::Miss});
    return reason;
}

/// Of a state that is an object, only the members that differ from the frame before. Null if none does.
Value changesOfState(const EntityTrace& trace)
{
    const auto* now = trace.state.as<Object>();
    const auto* before = trace.stateBefore.as<Object>();
    if (!now || !before)
        return trace.state == trace.stateBefore ? Value() : trace.state;
    Object changes;
    for (const auto& [key, value] : *now) {
        if (const Value* earlier = before->find(key); !earlier || *earlier != value)
            changes.append(key, value);
    }
    return changes.empty() ? Value() : changes;
}

std::string causeOfDeath(const Simulation& simulation, const Event& event)
{
    switch (event.cause) {
    case Event::Cause::Tile:
        if (event.other >= 0)
            return concat("it touched ", Narrator(*simulation.actors()[event.entity].map).name(ShapeId{event.other}));
        return concat("it touched ", Narrator(*simulation.actors()[event.entity].map).name(event.cell),
                      ", which is deadly");
    case Event::Cause::Entity: return concat("it touched ", entityName(simulation, event.other), ", which is deadly");
    case Event::Cause::Boundary: return concat("it left ", (*simulation.level().boundaries)[event.other].name);
    case Event::Cause::Pit: return "it left the map through a pit";
    case Event::Cause::Crushed: return "it was crushed";
    }
    return {};
}

} // namespace

std::vector<Reason> explain(const Simulation& anyRoom, const FrameReport& report)
{
    const Simulation simulation = anyRoom.inRoom(report.room);
    std::vector<Reason> reasons;
    if (!report.trace)
        return reasons;
    const EntityTrace& trace = *report.trace;
    const TileMap& map = *simulation.actors()[trace.entity].map;

    for (const std::string& note : trace.notes)
        reasons.push_back({.text = note});
    int stageIndex = 0;
    for (const TracedMove& move : trace.moves) {
        const Narrator narrator = narratorFor(simulation, trace.entity, move);
        Reason reason{.text = moveHeadline(simulation, trace.entity, move)};
        for (const Stage& stage : move.trace) {
            Reason& line = reason.details.emplace_back(explainStage(narrator, stage, stageIndex++));
            // Standing on the ground is the usual thing, and must not draw the eye from what is not.
            if (line.tone == Reason::Tone::Contact && stage.side == Side::Down && stage.moved() == 0
                && (stage.kind == Stage::Kind::Ground || stage.kind == Stage::Kind::Sweep))
                line.tone = Reason::Tone::Plain;
        }
        reasons.push_back(std::move(reason));
    }
    if (const Value changes = changesOfState(trace); !changes.isNull())
        reasons.push_back({.text = "Its state is now " + toJsonLine(changes)});
    for (const Encounter& encounter : trace.encounters)
        reasons.push_back(explainEncounter(simulation, trace.entity, encounter));
    for (const Reaction& reaction : report.reactions) {
        if (reaction.player < 0 || reaction.player == trace.entity || reaction.entity == trace.entity)
            reasons.push_back(explainReaction(simulation, reaction));
    }
    for (const Event& event : report.events) {
        if (event.entity != trace.entity)
            continue;
        reasons.push_back({.text = tell(simulation, event)});
        if (event.kind == Event::Kind::EnteredTile
            || (event.kind == Event::Kind::Died && event.cause == Event::Cause::Tile))
            reasons.back().areas = {event.other >= 0 ? map.collisionShapes()[event.other].bounds()
                                                     : map.boundsOf(event.cell)};
    }
    if (report.departure && trace.entity == 0)
        reasons.push_back(
            {.text = concat(entityName(simulation, 0), " left ", (*simulation.project())[report.room].name, " for ",
                            (*simulation.project())[report.enteredRoom].name, ".")});
    return reasons;
}

std::string summarise(const Simulation& simulation, const EntityTrace& trace)
{
    constexpr int kMostStages = 3;
    std::string text;
    for (const TracedMove& move : trace.moves) {
        text += concat(text.empty() ? "" : " ", moveHeadline(simulation, trace.entity, move));
        const Narrator narrator = narratorFor(simulation, trace.entity, move);
        int told = 0;
        for (const Stage& stage : move.trace) {
            const Reason reason = explainStage(narrator, stage, 0);
            const bool notable = reason.tone != Reason::Tone::Plain || stage.kind == Stage::Kind::Cap
                                 || stage.kind == Stage::Kind::Remark;
            if (notable && stage.kind != Stage::Kind::Ground && told++ < kMostStages)
                text += " " + reason.text;
        }
    }
    return text.empty() ? "Its resolver did not run in this frame." : text;
}

std::string tell(const Simulation& simulation, const Event& event)
{
    const std::string& name = entityName(simulation, event.entity);
    switch (event.kind) {
    case Event::Kind::ContactBegan: return concat(name, ": the ", nameOf(event.side), " contact began.");
    case Event::Kind::ContactEnded: return concat(name, ": the ", nameOf(event.side), " contact ended.");
    case Event::Kind::Hit:
        if (event.damage == 0 && !simulation.level().entities[event.other].deadly)
            return concat(name, " touched ", entityName(simulation, event.other), ".");
        return concat(name, " was hit by ", entityName(simulation, event.other),
                      event.damage > 0 ? concat(" for ", event.damage, " damage.") : ".");
    case Event::Kind::EnteredTile: {
        const std::string& sound = simulation.actors()[event.entity].map->tileAt(event.cell)->sound;
        return concat(name, " entered ", Narrator(*simulation.actors()[event.entity].map).name(event.cell),
                      sound.empty() ? "" : ", with the sound " + sound, ".");
    }
    case Event::Kind::LeftBoundary:
        return concat(name, " left ", (*simulation.level().boundaries)[event.other].name, " by ", event.pixels,
                      " pixels.");
    case Event::Kind::Crushed: return concat(name, " was crushed by ", entityName(simulation, event.other), ".");
    case Event::Kind::Died: return concat(name, " died: ", causeOfDeath(simulation, event), ".");
    }
    return {};
}

} // namespace tilestep
