#pragma once

#include <tilestep/world/level.h>

#include <map>

namespace tilestep {

/// Level::findEntity() for many names, without a search for each. The level's entities must outlive it unedited.
class EntityIndex {
public:
    explicit EntityIndex(const Level& level)
    {
        for (int index = 0; const Entity& entity : *level.entities)
            m_indices.emplace(entity.name, index++);
    }

    [[nodiscard]] std::optional<int> find(std::string_view name) const
    {
        const auto found = m_indices.find(name);
        return found == m_indices.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::map<std::string_view, int> m_indices;
};

} // namespace tilestep
