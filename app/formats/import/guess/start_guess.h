#pragma once

#include "guess.h"

namespace tilestep {

/// The few places that may be the player's start, likeliest first. `layers` need only say which cells are used.
[[nodiscard]] std::vector<HeroStart> guessStarts(const ImportedMap& imported, const std::vector<LayerGuess>& layers);

} // namespace tilestep
