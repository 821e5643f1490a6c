#pragma once

#include "layer_painter.h"

namespace tilestep {

/// Paints slopes that meet end to end from one cell to another, with solid cells beneath them, or above for a
/// `ceiling`. A ramp is never steeper than one tile up for each tile across.
///
/// On an art layer it uses the sheet tiles that have those shapes, flipped if need be. Where no tile has one, it paints
/// only the collision.
void paintRamp(LayerPainter& painter, Cell from, Cell to, bool ceiling = false);

} // namespace tilestep
