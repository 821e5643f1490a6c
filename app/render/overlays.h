#pragma once

#include "overlay_painter.h"

#include <tilestep/analysis/debug/breakpoint.h>
#include <tilestep/analysis/explanation.h>

namespace tilestep {

/// The overlays that are switched on.
struct Overlays {
    bool boxes = true;
    bool substeps = true;
    bool masks = true;
    bool contacts = true;
    bool trail = true;
    bool onionSkins = false;

    [[nodiscard]] static Overlays none() { return {false, false, false, false, false, false}; }
};

/// Paints what the collision code saw and did in one frame. With a `stage`, the frame is shown only that far.
void paintOverlays(OverlayPainter& overlay, const Simulation& simulation, const FrameSnapshot& snapshot,
                   std::optional<int> stage, const Overlays& overlays);

/// Lights up the geometry of one line of an explanation.
void paintLitReason(OverlayPainter& overlay, const Reason& reason);

/// A key to the overlays that are on, along the bottom of `area`.
void paintLegend(QPainter& painter, const QRectF& area, const Overlays& overlays);

/// The height that paintLegend() takes at a width.
[[nodiscard]] double legendHeight(const QFont& font, double width, const Overlays& overlays);

} // namespace tilestep
