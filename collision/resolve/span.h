#pragma once

#include <tilestep/resolve/move.h>

namespace tilestep {

/// Moves a box exactly as zx-kit does: X, then Y, each testing the line of cells under its leading pixel.
///
/// Its faults are kept: it tunnels above a tile a frame, sinks up to a pixel into walls at fractional positions, and
/// is thrown back a whole tile at the map's edge. Option: staleRect.
[[nodiscard]] Resolution resolveSpan(const TileMap& map, const Move& move, Tracer tracer = {});

/// Where one axis of resolveSpan() ended.
struct SpanResult {
    double position = 0;
    std::optional<Side> contact;
};

/// zx-kit's horizontal call: moves `box` to the x `target`.
[[nodiscard]] SpanResult resolveSpanX(const TileMap& map, const Box& box, double target, std::string_view group = {},
                                      Tracer tracer = {});

/// zx-kit's vertical call: moves `box` to the y `target`.
[[nodiscard]] SpanResult resolveSpanY(const TileMap& map, const Box& box, double target, std::string_view group = {},
                                      Tracer tracer = {});

} // namespace tilestep
