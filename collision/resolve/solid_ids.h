#pragma once

#include <tilestep/resolve/move.h>

// What the three reproduced engines have in common: they know only solid ids, and nothing of obstacles or shapes.

namespace tilestep {

/// A displacement that no longer runs into an obstacle, and the sides on which it was cut.
struct Shortened {
    Vec2 delta;
    Contacts contacts;
};

/// Cuts the displacement against the move's obstacles, X and then Y. Obstacles that the box is already in are ignored.
[[nodiscard]] Shortened shortenAgainstObstacles(const Move& move, Tracer tracer);

/// Whether a cell in a line is solid for `group`. The line is at index `line` along `side`'s axis, and runs from
/// `first` to `last` across it. Each cell is traced, a solid one under `verdict`.
[[nodiscard]] bool lineIsSolid(const TileMap& map, std::string_view group, Side side, double line, double first,
                               double last, Tracer tracer, Verdict verdict = Verdict::Blocked);

/// Adds a stage that names the solid cells which a finished move crossed or ended in, if there are any.
/// `turn` is the corner of the path that the box is taken to have followed.
void traceUnseen(const TileMap& map, const Move& move, const Box& turn, const Box& end, Tracer tracer,
                 const std::function<Test(Test)>& explainOverlap = {});

} // namespace tilestep
