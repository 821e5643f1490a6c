#pragma once

#include <tilestep/io/level_json.h>

namespace tilestep {

/// Answers the query protocol: one line of JSON for each line of JSON. It remembers only the map last loaded.
class QueryServer {
public:
    /// `options` also apply to every map that a `load` request brings.
    explicit QueryServer(std::optional<TileMap> map = {}, LoadOptions options = {})
        : m_map(std::move(map)), m_options(std::move(options))
    {
    }

    /// The answer, without a line end. A bad request gets `{"error": "..."}` and changes nothing.
    [[nodiscard]] std::string answer(std::string request);

private:
    std::optional<TileMap> m_map;
    LoadOptions m_options;
};

} // namespace tilestep
