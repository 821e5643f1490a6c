#include "event_json.h"

#include "field.h"

namespace tilestep {

Object writeEvent(const Simulation& simulation, const Event& event)
{
    const Level& level = simulation.level();
    const TileMap& map = *simulation.actors()[event.entity].map;
    const auto nameOfOther = [&] { return level.entities[event.other].name; };
    const auto tileFacts = [&] {
        const Tile& tile = *map.tileAt(event.cell);
        return Object{{"id", map.at(event.cell)}, {"col", event.cell.col}, {"row", event.cell.row},
                      {"name", tile.name},        {"sound", tile.sound},   {"properties", tile.properties}};
    };
    const Object common{{"type", Event::kKindNames[static_cast<std::size_t>(event.kind)]},
                        {"entity", level.entities[event.entity].name}};
    switch (event.kind) {
    case Event::Kind::ContactBegan:
    case Event::Kind::ContactEnded: return merged(common, {{"side", nameOf(event.side)}});
    case Event::Kind::Hit:
        return merged(
            common,
            {{"other", nameOfOther()}, {"overlap", event.pixels}, {"damage", event.damage}, {"began", event.began}});
    case Event::Kind::EnteredTile: return merged(common, tileFacts());
    case Event::Kind::LeftBoundary:
        return merged(common, {{"boundary", (*level.boundaries)[event.other].name}, {"outside", event.pixels}});
    case Event::Kind::Crushed: return merged(common, {{"other", nameOfOther()}});
    case Event::Kind::Died: break;
    }
    if (event.cause == Event::Cause::Tile && event.other >= 0) {
        const CollisionShape& shape = map.collisionShapes()[event.other];
        return merged(
            common,
            {{"cause", "shape"}, {"shape", event.other}, {"name", shape.name}, {"properties", shape.properties}});
    }
    Object death = merged(common, {{"cause", Event::kCauseNames[static_cast<std::size_t>(event.cause)]}});
    if (event.cause == Event::Cause::Entity || event.cause == Event::Cause::Crushed)
        death.append("other", nameOfOther());
    return event.cause == Event::Cause::Tile ? merged(death, tileFacts()) : death;
}

void forEachEvent(const Simulation& simulation, const State& state, const FrameReport& report, const EventSink& add)
{
    const Simulation played = simulation.in(report.departure ? *report.departure : state);
    for (const Event& event : report.events)
        add(writeEvent(played, event));
    const auto& entities = played.level().entities;
    for (const Reaction& reaction : report.reactions) {
        if (reaction.kind == Reaction::Kind::Fired)
            add({{"type", "rule"},
                 {"entity", entities[reaction.player].name},
                 {"other", entities[reaction.entity].name},
                 {"rule", reaction.rule}});
    }
    if (report.departure)
        add({{"type", "entered_level"},
             {"entity", entities[0].name},
             {"from", (*simulation.project())[report.room].name},
             {"level", (*simulation.project())[state.world.level].name}});
}

} // namespace tilestep
