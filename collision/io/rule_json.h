#pragma once

#include <tilestep/io/field.h>
#include <tilestep/world/touch_rule.h>

namespace tilestep {

/// An object of counts, none of them below `least`.
[[nodiscard]] Items readItems(const Field& field, int least);
[[nodiscard]] Object writeItems(const Items& items);

/// One rule, or a list of them.
[[nodiscard]] std::vector<TouchRule> readTouchRules(const Field& field);
[[nodiscard]] Value writeTouchRules(const std::vector<TouchRule>& rules);

} // namespace tilestep
