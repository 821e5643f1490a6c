#pragma once

#include <tilestep/io/field.h>
#include <tilestep/trace/trace.h>

namespace tilestep {

/// The `trace` in which an outside engine or a game explains a move that ended at `end`. It is empty if there is none.
[[nodiscard]] Trace readOutsideTrace(Members& members, const Box& end);

} // namespace tilestep
