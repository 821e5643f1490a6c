#pragma once

#include "canvas/workbench.h"
#include "form.h"

// What the Properties panel shows for each kind of subject.

namespace tilestep {

void fillLevelForm(Form& form, const Workbench& bench);

/// The fields of a collision id. `art` gives the picture to show its shape over.
void fillTileForm(Form& form, const Workbench& bench, TileId id, const Form::Get<QImage>& art = {});

/// The selected tiles of the chosen sheet, followed by the id that they name.
void fillSheetForm(Form& form, const Workbench& bench);

/// Shows the first of the selected entities, and changes all of them.
void fillEntityForm(Form& form, const Workbench& bench);

/// The id that all of the selected sheet tiles name, if they agree on one.
[[nodiscard]] std::optional<TileId> commonCollision(const EditContext& context);

} // namespace tilestep
