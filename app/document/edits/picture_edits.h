#pragma once

#include "document/edit_context.h"

// Changes to the decals of art layers, which the window calls pictures.

namespace tilestep {

/// A point of a decal, from (0, 0) at its own top left to (1, 1), in the pixels of its layer.
[[nodiscard]] Vec2 pointOfPicture(const Decal& decal, Vec2 share);

/// The reverse.
[[nodiscard]] Vec2 shareOfPicture(const Decal& decal, Vec2 point);

/// Gives it another size and rotation, and keeps the point at `share` where it is.
void reshapePicture(Decal& decal, Vec2 size, double rotation, Vec2 share);

/// Flips it in its place, or rotates it about its middle.
void turnPicture(Decal& decal, Flips flips);

/// What is selected in the chosen sheet, at its own size and at (0, 0). Absent if nothing is.
[[nodiscard]] std::optional<Decal> pictureOfSheetTiles(const EditContext& context);

/// Adds a picture on top of the current layer's and selects it. On the collision layer, it takes the nearest art layer
/// behind that, or makes one.
void addPicture(EditContext& context, const QString& text, const Decal& decal, const QString& gesture = {});

/// Adds a layer behind all others that has only this picture, and selects that.
void addImageLayer(EditContext& context, const std::string& name, const Decal& decal);

void deleteSelectedPicture(EditContext& context);

/// Moves the selected picture one place up (+1) or down (-1) among its layer's.
void restackSelectedPicture(EditContext& context, int direction);

} // namespace tilestep
