#pragma once

#include <tilestep/world/level.h>

namespace tilestep {

/// Tells the solid entities that another program may take for walls from those, such as doors, that come or go.
class LastingSolids {
public:
    explicit LastingSolids(const Level& level)
    {
        for (const Entity& entity : *level.entities) {
            for (const TouchRule& rule : entity.onTouch)
                m_toggled.insert(rule.toggle.begin(), rule.toggle.end());
        }
    }

    [[nodiscard]] bool contains(const Entity& entity) const
    {
        return entity.solid.value_or(false) && entity.present && !m_toggled.contains(entity.name)
               && std::ranges::none_of(entity.onTouch, &TouchRule::remove);
    }

private:
    std::set<std::string> m_toggled;
};

} // namespace tilestep
