#include "engine_messages.h"

#include "formats/import/source_id.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>
#include <tilestep/io/level_json.h>
#include <tilestep/io/trace_json.h>
#include <tilestep/world/instances.h>

namespace tilestep {
namespace {

void addObstacles(Object& request, std::span<const Box> obstacles)
{
    Array boxes;
    for (const Box& obstacle : obstacles)
        boxes.push_back(toValue(obstacle));
    if (!boxes.empty())
        request.append("obstacles", std::move(boxes));
}

/// Calls `read` with the members of an answer that does not report an error.
template <typename Read>
auto readAnswerLine(std::string line, Read read) -> Result<decltype(read(std::declval<Members&>()))>
{
    const auto parsed = parseJson(std::move(line));
    if (!parsed)
        return Error{.cause = "it is not JSON"};
    return guarded([&] {
        Members members{Field(parsed->root)};
        if (members.find("error"))
            throw ParseError({.cause = "it reports an error"});
        return read(members);
    });
}

/// Many languages write an object's keys in any order, which must not make one state look like two.
Value withKeysInOrder(const Value& value)
{
    if (const auto* array = value.as<Array>()) {
        Array elements;
        std::ranges::transform(*array, std::back_inserter(elements), withKeysInOrder);
        return elements;
    }
    const auto* object = value.as<Object>();
    if (!object)
        return value;
    Object ordered;
    for (const auto& [key, member] : std::map<std::string, Value>(object->begin(), object->end()))
        ordered.append(key, withKeysInOrder(member));
    return ordered;
}

} // namespace

std::string loadRequest(Level level, const std::string& entity)
{
    level.layers = {};
    level.tilesets = {};
    std::string map = levelToJson(withoutTypes(withoutSourceIds(std::move(level))));
    std::erase(map, '\n');
    return concat(R"({"op": "load", "entity": )", toJsonLine(entity), R"(, "map": )", map, "}");
}

std::string moveRequest(const Resolver& resolver, Object options, const Move& move, bool traced)
{
    for (const auto& [name, on] :
         {std::pair{"grounded", move.options.grounded}, std::pair{"drop_through", move.options.dropThrough},
          std::pair{"hold_flush", move.options.holdFlush}}) {
        if (on && std::ranges::count(resolver.options, std::string_view(name), &Setting::name) > 0)
            options.set(name, true);
    }
    Object request{{"op", "move"}, {"resolver", resolver.name}, {"box", toValue(move.box)}, {"delta", move.delta}};
    if (!options.empty())
        request.append("options", std::move(options));
    if (move.mask)
        request.append("mask", Object{{"rows", Value::arrayOf(move.mask->toRows())}});
    if (!move.group.empty())
        request.append("group", move.group);
    addObstacles(request, move.obstacles);
    if (traced)
        request.append("trace", true);
    return toJsonLine(request);
}

std::string stepRequest(const EngineStep& step, std::span<const std::string> actions, bool traced)
{
    Array keys;
    for (std::size_t action = 0; action < actions.size(); ++action) {
        if (step.input.has(static_cast<Action>(action)))
            keys.emplace_back(actions[action]);
    }
    Object request{{"op", "step"}, {"keys", keys}, {"dt", step.dt}, {"box", toValue(step.box)}};
    if (step.input.axis)
        request.append("axis", *step.input.axis);
    addObstacles(request, step.obstacles);
    if (traced)
        request.append("trace", true);
    std::string line = toJsonLine(request);
    return line.insert(line.size() - 1, R"(, "state": )" + step.state);
}

Result<EngineTraits> readLoadAnswer(std::string line)
{
    return readAnswerLine(std::move(line), [](Members& members) {
        if (const auto ok = members.find("ok"); ok && !ok->flag())
            ok->expected("true");
        EngineTraits traits;
        members.read("steps", traits.steps);
        if (const auto shapes = members.find("shapes"))
            traits.knowsShapes = shapes->flag();
        if (const auto tolerance = members.find("tolerance"))
            traits.tolerance = tolerance->number(0);
        return traits;
    });
}

Result<EngineAnswer> readEngineAnswer(std::string line, const Box& from, bool isStep)
{
    return readAnswerLine(std::move(line), [&](Members& members) {
        EngineAnswer answer;
        Resolution& end = answer.resolution;
        end.box = from.at({members.require("x").number(), members.require("y").number()});
        // Lua cannot tell an empty list from an empty object.
        if (const Field contacts = members.require("contacts"); contacts.value() != Value(Object()))
            end.contacts = contacts.contacts();
        if (const auto ground = members.find("ground"))
            end.groundPixels = ground->integer(0);
        if (const auto wall = members.find("wall"))
            end.wallPixels = wall->integer(0);
        members.read("grip", end.grip, 0, limits::kCoordinate);
        if (isStep) {
            answer.delta = members.require("delta").point();
            const auto state = members.find("state");
            answer.state = toJsonLine(state ? withKeysInOrder(state->value()) : Value());
        }
        answer.trace = readOutsideTrace(members, end.box);
        return answer;
    });
}

} // namespace tilestep
