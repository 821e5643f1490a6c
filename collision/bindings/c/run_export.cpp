#include "simulation_handle.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>
#include <tilestep/io/level_value.h>
#include <tilestep/io/replay_json.h>

namespace tilestep::c {
namespace {

/// Those that did not get to their places by moving.
std::set<int> teleportedIn(const Simulation& played, const FrameReport& report)
{
    std::set<int> entities;
    for (const Event& event : report.events) {
        if (event.kind == Event::Kind::Died)
            entities.insert(event.entity);
    }
    for (const Reaction& reaction : report.reactions) {
        if (reaction.kind == Reaction::Kind::Fired
            && !played.level().entities[reaction.entity].onTouch[reaction.rule].goTo.empty())
            entities.insert(reaction.player);
    }
    return entities;
}

Object recordedEntity(const Simulation& room, const State& state, int index, bool isTeleported)
{
    const EntityState& entity = state.entities[index];
    Object object{{"name", room.actors()[index].entity->name},
                  {"box", toValue(room.boxOf(state, index))},
                  {"vx", entity.velocity.x},
                  {"vy", entity.velocity.y},
                  {"contacts", toValue(entity.contacts)},
                  {"alive", entity.isInPlay()}};
    addUnless(object, "teleported", isTeleported);
    return object;
}

Object recordedInput(const Input& input)
{
    const std::vector<std::string>& actions = Rules::builtIn().actions;
    Array keys;
    for (std::size_t action = 0; action < actions.size(); ++action) {
        if (input.has(static_cast<Action>(action)))
            keys.emplace_back(actions[action]);
    }
    Object object{{"keys", std::move(keys)}};
    if (input.axis)
        object.append("axis", *input.axis);
    return object;
}

/// Plays a run again, and writes a line for each frame with the entities that have changed.
class RecordingWriter {
public:
    RecordingWriter(const Simulation& anyRoom, const RunOrigin& origin)
        : m_state(*startState(anyRoom.inRoom(origin.loaded->project.start), origin.start)), m_room(anyRoom.in(m_state))
    {
        writeArrival({{"fps", origin.fps}}, {});
    }

    void step(const Input& input)
    {
        const State before = m_state;
        m_room.step(m_state, input, &m_report);
        if (m_state.world.level != before.world.level) {
            Array left;
            for (int index = m_room.spansRooms() ? 1 : 0; index < std::ssize(before.entities); ++index) {
                if (!m_room.in(m_state).level().findEntity(m_room.actors()[index].entity->name)) {
                    Object gone = recordedEntity(m_room, before, index, false);
                    gone.set("alive", false);
                    left.emplace_back(std::move(gone));
                }
            }
            m_room = m_room.in(m_state);
            return writeArrival(recordedInput(input), left);
        }
        const std::set<int> teleported = teleportedIn(m_room, m_report);
        const std::optional<int> hero = m_room.mainEntity();
        Array entities;
        for (int index = 0; index < std::ssize(m_state.entities); ++index) {
            if (index == hero || m_state.entities[index] != before.entities[index])
                entities.emplace_back(recordedEntity(m_room, m_state, index, teleported.contains(index)));
        }
        writeLine(recordedInput(input), std::move(entities));
    }

    [[nodiscard]] std::string text() && { return std::move(m_text); }

private:
    /// The first frame in a level or a room. `left` are the entities of the room before.
    void writeArrival(Object line, const Array& left)
    {
        Array entities;
        for (int index = 0; index < std::ssize(m_state.entities); ++index)
            entities.emplace_back(recordedEntity(m_room, m_state, index, m_state.frame > 0));
        entities.insert(entities.end(), left.begin(), left.end());
        if (m_room.project())
            line.append("level", writeMapAsLevel(m_room.level().map));
        writeLine(std::move(line), std::move(entities));
    }

    void writeLine(Object line, Array entities)
    {
        line.append("entities", std::move(entities));
        m_text.append(toJsonLine(std::move(line))).append("\n");
    }

    State m_state;
    Simulation m_room;
    FrameReport m_report;
    std::string m_text;
};

std::string exportedRun(const TilestepSimulation& simulation, std::int32_t format)
{
    const auto& [origin, state, history] = simulation.now;
    if (state.frame > limits::kFrames)
        failCall(TILESTEP_BAD_ARGUMENT, concat("the run is past the limit of ", limits::kFrames, " frames"));
    const InputTrack inputs = history.track();
    if (format == TILESTEP_REPLAY) {
        const auto hero = simulation.room.mainEntity();
        return replayToJson({.fps = origin->fps,
                             .inputs = inputs,
                             .start = origin->start,
                             .expect = hero ? outcomeOf(simulation.room, state, *hero) : PartialStates()});
    }
    if (format != TILESTEP_RECORDING)
        failCall(TILESTEP_BAD_ARGUMENT, concat("format: expected a recording or a replay, found ", format));
    RecordingWriter writer(simulation.room, *origin);
    for (int frame = 0; frame < inputs.size(); ++frame)
        writer.step(inputs.at(frame));
    return std::move(writer).text();
}

} // namespace
} // namespace tilestep::c

TilestepStatus tilestep_simulation_export(const TilestepSimulation* simulation, int32_t format, const char** text)
{
    using namespace tilestep::c;
    return returnText(text, [&] { return exportedRun(usable(simulation), format); });
}

TilestepStatus tilestep_simulation_write(const TilestepSimulation* simulation, int32_t format, const char* path)
{
    using namespace tilestep::c;
    return statusOf([&] {
        const std::filesystem::path file = checkedPath(path);
        valueOr(TILESTEP_FILE_ERROR, tilestep::writeFile(file, exportedRun(usable(simulation), format)));
    });
}
