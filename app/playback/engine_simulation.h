#pragma once

#include "playback/engine.h"

#include <tilestep/analysis/comparison.h>

namespace tilestep {

/// The name of the resolver that asks an engine, and of the controller if the engine owns the movement.
inline constexpr std::string_view kEngineName = "engine";

/// An engine, and what to do when it fails.
struct EngineUse {
    std::shared_ptr<Engine> engine;

    bool forgiving = false; ///< step() throws nothing, and leaves a move that fails to the built-in resolver
};

/// `builtIn`, with the engine in charge of `entity`, or by default of the first entity that input drives.
/// The engine is started if it has not been yet, and an error may be its failure to load the map.
[[nodiscard]] Result<Simulation> withEngine(const Simulation& builtIn, const EngineUse& use,
                                            std::optional<int> entity = {});

/// Whether `simulation` came from withEngine(), so that a step can take any time at all.
[[nodiscard]] bool asksEngine(const Simulation& simulation);

/// As compareResolvers(), but one of `resolvers` may be kEngineName if `use` has an engine.
[[nodiscard]] Result<Comparison> compareWithEngine(const Level& level, const Replay& replay, int entity,
                                                   std::span<const std::string> resolvers, const EngineUse& use,
                                                   const KeepGoing& keepGoing = always);

} // namespace tilestep
