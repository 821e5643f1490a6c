#pragma once

#include "entity_access.h"

namespace tilestep {

/// With several entities selected, a change is made to the same rule of each.
void addRuleRows(const EntityAccess& access);

/// All that decides which rows those are.
[[nodiscard]] std::string layoutOfRules(const Entity& entity);

} // namespace tilestep
