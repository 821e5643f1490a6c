#pragma once

#include "document/edits/links.h"
#include "tool.h"

// The handles beside the selected entity: one from which a link is dragged, and one at the top of its jump.

namespace tilestep {

/// Absent for a player with no rules. `zoom` is as a Viewport's.
[[nodiscard]] std::optional<Vec2> linkHandleOf(const Entity& entity, const Rules& rules, double zoom);

[[nodiscard]] std::optional<Vec2> jumpHandleOf(const Entity& entity);

/// The link whose arrow is nearest to the pointer, if any is within its reach.
[[nodiscard]] std::optional<Link> linkAt(const Level& level, const Pointer& pointer);

void paintLinkHandle(OverlayPainter& overlay, Vec2 place, Link::Kind kind);

/// The jump with nothing in its way, its handle, and its height and time.
void paintJumpHandle(OverlayPainter& overlay, const Entity& entity, Vec2 tileSize);

} // namespace tilestep
