#pragma once

#include "canvas/workbench.h"
#include "form.h"

namespace tilestep {

/// The rules of the first selected entity. A change is made to the same rule of each, through `change`.
void addRuleRows(Form& form, const Workbench& bench, const Form::Set<const std::function<void(Entity&)>&>& change);

/// All that decides which rows those are.
[[nodiscard]] std::string layoutOfRules(const Entity& entity);

} // namespace tilestep
