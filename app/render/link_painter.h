#pragma once

#include "document/edits/links.h"
#include "overlay_painter.h"

namespace tilestep {

[[nodiscard]] OverlayPainter::Pen penOfLink(Link::Kind kind);

/// The arrow of a link, from the edge of one box to that of the other, or a stub if it leads to nothing. It keeps to
/// its own side, so that one which leads back lies beside it. `zoom` is as a Viewport's.
[[nodiscard]] Segment arrowOf(const Level& level, const Link& link, double zoom);

/// Those of the `selected` entities stand out. In a crowd, they alone are drawn. `isElsewhere` tells whether
/// a name that the level lacks is that of an entity in another room.
void paintLinks(OverlayPainter& overlay, const Level& level, const std::set<std::string>& selected, bool isCrowded,
                const std::function<bool(const std::string&)>& isElsewhere);

} // namespace tilestep
