#pragma once

#include <tilestep/io/level_json.h>
#include <tilestep/sim/simulation.h>
#include <tilestep/world/project.h>

namespace tilestep {

/// Answers the query protocol: one line of JSON for each line of JSON. It remembers only the level last loaded.
class QueryServer {
public:
    /// `options` also apply to every map that a `load` request brings.
    explicit QueryServer(std::optional<TileMap> map = {}, LoadOptions options = {})
        : m_map(std::move(map)), m_options(std::move(options))
    {
    }

    /// Until the next `load`, a request may name one of a project's rooms as its `level`, and a move there meets the
    /// rooms around. One that names none is about the server's own map or, if it has none, the start.
    void serveRoomsOf(Project project);

    /// Until the next `load`, these stand in the server's own map, for `raycast`, `sweep` and `area` to find.
    void serveEntities(Shared<std::vector<Entity>> entities);

    /// The answer, without a line end. A bad request gets `{"error": "..."}` and changes nothing.
    [[nodiscard]] std::string answer(std::string request);

private:
    class Request;

    /// A level at its start.
    struct Scene {
        Simulation simulation;
        State state;
    };

    std::optional<TileMap> m_map;
    Shared<std::vector<Entity>> m_entities;
    std::map<std::optional<int>, Scene> m_scenes; ///< by room; with none, the server's own map
    std::optional<Project> m_project;
    std::map<std::pair<int, bool>, TileMap> m_roomsSeen; ///< by room, and by whether the resolver knows shapes
    LoadOptions m_options;
};

} // namespace tilestep
