#pragma once

#include "canvas/workbench.h"
#include "panels/forms/form.h"

namespace tilestep {

/// For whichever rule is in hand. It can be refreshed while none is.
void fillTileRuleForm(Form& form, const Workbench& bench);

/// The same for the group in hand, and for what holds for all of the layer's rules.
void fillRuleGroupForm(Form& form, const Workbench& bench);

} // namespace tilestep
