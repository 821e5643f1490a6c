#pragma once

#include <tilestep/analysis/comparison.h>
#include <tilestep/sim/frame_source.h>

namespace tilestep {

/// As compareResolvers(), with the source's rules. The source's own name may be among `resolvers`.
[[nodiscard]] Result<Comparison> compareOnSource(FrameSource& source, const Level& level, const Replay& replay,
                                                 int entity, std::span<const std::string> resolvers,
                                                 bool forgiving = false, const KeepGoing& keepGoing = always);

} // namespace tilestep
