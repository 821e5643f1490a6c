#include "query.h"

#include "field.h"
#include "level_value.h"

#include <tilestep/geometry/text.h>
#include <tilestep/resolve/substep.h>
#include <tilestep/sim/queries.h>
#include <tilestep/sim/room_margin.h>
#include <tilestep/trace/sentences.h>

namespace tilestep {

/// One request, and what it can draw on.
class QueryServer::Request {
public:
    Request(const Value& value, QueryServer& server)
        : m_field(value, "", &m_misspellings), m_members(m_field), m_server(server), m_options(server.m_options)
    {
    }

    Object answer()
    {
        constexpr std::array<std::string_view, 11> kNames{
            "load",          "move",          "walk",    "tile",  "boxes_overlap", "box_contains",
            "masks_overlap", "mask_on_solid", "raycast", "sweep", "area"};
        constexpr std::array kOperations{&Request::load,         &Request::move,         &Request::walk,
                                         &Request::tile,         &Request::boxesOverlap, &Request::boxContains,
                                         &Request::masksOverlap, &Request::maskOnSolid,  &Request::ray,
                                         &Request::sweep,        &Request::area};
        chooseRoom();
        Object result = (this->*kOperations[m_members.require("op").choice(kNames)])();
        m_members.noteMisspellings();
        if (const std::vector<std::string> warnings = m_misspellings.warnings(); !warnings.empty())
            result.append("warnings", Value::arrayOf(warnings));
        return result;
    }

private:
    struct PlacedMask {
        Mask mask;
        Pixel at;
    };

    void chooseRoom()
    {
        const std::optional<Project>& project = m_server.m_project;
        const auto name = project ? m_members.find("level") : std::nullopt;
        m_room = name ? project->findRoom(name->text()) : project && !m_server.m_map ? project->start : m_room;
        if (name && !m_room)
            name->refuse(concat("the project has no room named \"", name->text(), "\""));
        m_map = m_room ? &(*project)[*m_room].level.map : m_server.m_map ? &*m_server.m_map : nullptr;
    }

    /// From here on, map() has the rooms around it.
    void seeNeighbours(bool knowsShapes)
    {
        const auto [seen, isNew] = m_server.m_roomsSeen.try_emplace({*m_room, knowsShapes});
        if (isNew)
            seen->second = mapWithNeighbours(*m_server.m_project, *m_room, {}, knowsShapes).value_or(*m_map);
        m_map = &seen->second;
    }

    [[nodiscard]] const TileMap& map() const
    {
        if (const auto* failure = m_room ? &(*m_server.m_project)[*m_room].failure : nullptr; failure && *failure)
            throw ParseError(**failure);
        if (!m_map)
            throw ParseError({.cause = "no map is loaded: send a \"load\" request first"});
        return *m_map;
    }

    PlacedMask placedMask(std::string_view key)
    {
        const Field field = m_members.require(key);
        Vec2 at;
        Members(field).read("at", at);
        return {field.mask(), Pixel::containing(at)};
    }

    Object load()
    {
        const Level level =
            Field(Value()).require(levelFromValue(m_members.require("map").value(), "map", m_options, &m_misspellings));
        m_server.m_map = level.map;
        m_server.serveEntities(level.entities);
        m_server.m_project.reset();
        return {{"ok", true}};
    }

    Object move() { return resolve(m_members.require("delta").point(), true); }

    Object walk()
    {
        const Vec2 velocity =
            walkingVelocity(m_members.require("direction").point(), m_members.require("speed").number());
        const Field dt = m_members.require("dt");
        const Vec2 delta = velocity * dt.number(0);
        if (std::max(std::abs(delta.x), std::abs(delta.y)) > limits::kCoordinate)
            dt.refuse("the displacement is past the limit of 1e9");
        return merged(resolve(delta, false), {{"velocity", velocity}});
    }

    Object resolve(Vec2 delta, bool needsMap)
    {
        std::string name = "smooth";
        std::string group;
        Object options;
        bool wantsTrace = false;
        m_members.read("resolver", name);
        m_members.read("group", group);
        m_members.read("options", options);
        m_members.read("trace", wantsTrace);
        const Resolver& resolver = *m_field.require(m_options.rules->resolver(name));
        if (m_room)
            seeNeighbours(resolver.knowsShapes);
        const auto maskField = m_members.find("mask");
        const Mask mask = maskField ? maskField->mask() : Mask();
        std::vector<Box> obstacles;
        for (const Field& obstacle : m_members.elements("obstacles", limits::kEntities))
            obstacles.push_back(obstacle.box());

        const Move request{.box = m_members.require("box").box(),
                           .delta = delta,
                           .options = Field(Value(), "options").require(resolver.readOptions(options)),
                           .mask = maskField ? &mask : nullptr,
                           .obstacles = obstacles,
                           .group = group};
        const Resolver::Function function = resolver.create ? resolver.withOptions(options).resolve : resolver.resolve;
        Trace trace;
        const Resolution end = needsMap || m_map ? function(map(), request, wantsTrace ? Tracer(trace) : Tracer())
                                                 : Resolution{request.box.moved(delta)};

        Object result{{"x", end.box.x}, {"y", end.box.y}, {"contacts", toValue(end.contacts)}};
        if (resolver.grain == Resolver::Grain::Pixel)
            result = merged(result, {{"ground", end.groundPixels}, {"wall", end.wallPixels}, {"grip", end.grip}});
        if (wantsTrace)
            result.append("trace", writeTrace(trace));
        return result;
    }

    [[nodiscard]] Array writeTrace(const Trace& trace) const
    {
        Array stages;
        for (const Stage& stage : trace) {
            const Narrator narrator(map());
            Array tests;
            for (const Test& test : stage.tests) {
                Object object{
                    {"text", narrator.tell(test)}, {"area", toValue(test.area)}, {"contact", isContact(test.verdict)}};
                const auto* shape = std::get_if<ShapeId>(&test.subject);
                if (const auto* cell = shape && shape->cell ? &*shape->cell : std::get_if<Cell>(&test.subject))
                    object = merged(object, {{"col", cell->col}, {"row", cell->row}, {"id", map().at(*cell)}});
                if (shape)
                    object.append("shape", shape->index);
                if (shape && test.surface)
                    object.append("edge", Array{test.surface->from, test.surface->to});
                if (test.point)
                    object.append("point", *test.point);
                tests.emplace_back(std::move(object));
            }
            stages.emplace_back(Object{{"text", narrator.tell(stage)},
                                       {"substep", stage.substep},
                                       {"substeps", stage.substeps},
                                       {"side", nameOf(stage.side)},
                                       {"wanted", stage.wanted},
                                       {"from", toValue(stage.from)},
                                       {"to", toValue(stage.to)},
                                       {"contact", stage.contact},
                                       {"tests", std::move(tests)}});
        }
        return stages;
    }

    Object tile()
    {
        const Cell cell = map().cellAt(m_members.require("at").point());
        return {{"col", cell.col}, {"row", cell.row}, {"id", map().at(cell)}, {"solid", map().isSolid(cell)}};
    }

    Object boxesOverlap()
    {
        return {{"overlap", overlaps(m_members.require("a").box(), m_members.require("b").box())}};
    }

    Object boxContains()
    {
        return {{"inside", m_members.require("box").box().contains(m_members.require("at").point())}};
    }

    Object masksOverlap()
    {
        const PlacedMask a = placedMask("a");
        const PlacedMask b = placedMask("b");
        return {{"count", overlapCount(a.mask, a.at, b.mask, b.at)}};
    }

    Object maskOnSolid()
    {
        const PlacedMask placed = placedMask("mask");
        return {{"count", countOnSolid(map(), {placed.mask, placed.at})}};
    }

    const Scene& scene()
    {
        if (const auto found = m_server.m_scenes.find(m_room); found != m_server.m_scenes.end())
            return found->second;
        if (m_room)
            seeNeighbours(true);
        Level level{.map = map()};
        level.entities = m_room ? (*m_server.m_project)[*m_room].level.entities : m_server.m_entities;
        const Simulation simulation = orThrow(Simulation::create(std::move(level), 60, *m_options.rules));
        return m_server.m_scenes.emplace(m_room, Scene{simulation, simulation.start()}).first->second;
    }

    QueryFilter filter()
    {
        constexpr std::array<std::string_view, 3> kAgainst{"all", "map", "entities"};
        QueryFilter chosen;
        if (const auto against = m_members.find("against")) {
            const std::string_view name = kAgainst[against->choice(kAgainst)];
            chosen.map = name != "entities";
            chosen.entities = name != "map";
        }
        m_members.read("solid_only", chosen.solidOnly);
        m_members.read("drop_through", chosen.dropThrough);
        m_members.read("masks_as_boxes", chosen.masksAsBoxes);
        if (const auto group = m_members.find("group"))
            chosen.group = group->text();
        std::set<int> ignored;
        for (const Field& name : m_members.elements("ignore", limits::kEntities)) {
            const auto entity = scene().simulation.level().findEntity(name.text());
            if (!entity)
                name.refuse(concat("the level has no entity named \"", name.text(), "\""));
            ignored.insert(*entity);
        }
        chosen.accepts = [ignored](int entity) { return !ignored.contains(entity); };
        return chosen;
    }

    Object writeTarget(const QueryTarget& target)
    {
        const Level& level = scene().simulation.level();
        Object object{{"kind", target.kindName()}};
        if (const auto cell = target.cell)
            object = merged(object, {{"col", cell->col}, {"row", cell->row}, {"id", level.map.at(*cell)}});
        if (target.kind == QueryTarget::Kind::Shape)
            object.append("shape", target.index);
        else if (target.kind == QueryTarget::Kind::Edge)
            object.append("side", nameOf(target.side));
        else if (target.kind == QueryTarget::Kind::Entity)
            object.append("entity", level.entities[target.index].name);
        return object;
    }

    Object writeHit(const std::optional<QueryHit>& hit)
    {
        if (!hit)
            return {{"hit", false}};
        Object object{{"hit", true}, {"at", hit->at}, {"normal", hit->normal}, {"time", hit->time}};
        addUnless(object, "inside", hit->inside);
        return merged(object, writeTarget(hit->target));
    }

    Object ray()
    {
        const Vec2 from = m_members.require("from").point();
        const Vec2 to = m_members.require("to").point();
        const auto hit = raycast(scene().simulation, scene().state, from, to, filter());
        if (!hit || hit->target.cell)
            return writeHit(hit);
        constexpr double kJustInside = 1e-6;
        const Cell cell = map().cellAt(hit->at - hit->normal * kJustInside);
        return merged(writeHit(hit), {{"col", cell.col}, {"row", cell.row}});
    }

    Object sweep()
    {
        const Box box = m_members.require("box").box();
        const Vec2 delta = m_members.require("delta").point();
        return writeHit(sweepBox(scene().simulation, scene().state, box, delta, filter()));
    }

    Object area()
    {
        constexpr std::size_t kMostListed = 1'000'000;
        const Field field = m_members.require("box");
        const Box box = field.box();
        const CellRange cells = map().cellsUnder(box).clippedTo(map().range());
        if (!cells.empty() && static_cast<std::size_t>(cells.cols()) * cells.rows() > kMostListed)
            field.refuse(concat("it covers more than the limit of ", kMostListed, " cells"));
        const std::vector<QueryTarget> found = findInArea(scene().simulation, scene().state, box, filter());
        return {{"found", valuesOf(found, [this](const QueryTarget& target) { return writeTarget(target); })}};
    }

    Misspellings m_misspellings;
    Field m_field;
    Members m_members;
    QueryServer& m_server;
    const LoadOptions& m_options;
    std::optional<int> m_room;
    const TileMap* m_map = nullptr;
};

void QueryServer::serveRoomsOf(Project project)
{
    m_project = std::move(project);
    m_roomsSeen.clear();
    m_scenes.clear();
}

void QueryServer::serveEntities(Shared<std::vector<Entity>> entities)
{
    m_entities = std::move(entities);
    m_scenes.clear();
}

std::string QueryServer::answer(std::string request)
{
    constexpr std::array kGrids{GridPlace{"map.grid"}, GridPlace{"map.layers[].cells", true}, GridPlace{"map"}};
    const auto parsed = parseJson(std::move(request), kGrids);
    const auto result = parsed ? guarded([&] { return Request(parsed->root, *this).answer(); }) : parsed.error();
    return toJsonLine(result ? *result : Object{{"error", result.error().message()}});
}

} // namespace tilestep
