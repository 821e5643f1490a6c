#pragma once

#include <tilestep/trace/trace.h>
#include <tilestep/world/tile_map.h>

namespace tilestep {

/// Each resolver reads the options that are its own and ignores the rest.
struct ResolverOptions {
    bool grounded = false;    ///< smooth: follow descending ground, and allow stepUp
    bool dropThrough = false; ///< smooth, pixel, grid: ignore one-way tiles
    double stepUp = 0;        ///< smooth, pixel: the tallest face to climb, in pixels
    bool holdFlush = false;   ///< pixel: part of a pixel toward something solid counts as blocked

    double tolerance = 6;      ///< probe: pixels from each corner that are not sampled
    double approximation = 10; ///< probe: pixels between samples, at least 1
    bool outsideSolid = true;  ///< probe: what id -1 counts as

    bool staleRect = false; ///< span: resolve Y from the X that the box had before the move

    double maxSlope = 2; ///< smooth: the steepest edge of a collision shape that is no wall, as rise over run; 1 to 20
};

/// One frame's displacement of one box. All numbers are finite and within limits::kCoordinate, and the box's size is
/// positive. What it points to need only outlive the call.
struct Move {
    Box box;
    Vec2 delta;
    ResolverOptions options;
    const Mask* mask = nullptr;     ///< for the pixel resolver; the whole box if null
    std::span<const Box> obstacles; ///< solid entities
    std::string_view group;         ///< tiles that block only other groups are empty
};

/// Where a move ended.
struct Resolution {
    Box box;
    Contacts contacts;
    std::int64_t groundPixels = 0; ///< pixel: opaque pixels that would touch solid one pixel lower
    std::int64_t wallPixels = 0;   ///< pixel: opaque pixels that met a wall
    double grip = 0;               ///< pixel: groundPixels over all opaque pixels

    friend bool operator==(const Resolution&, const Resolution&) = default;
};

} // namespace tilestep
