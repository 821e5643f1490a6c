#pragma once

#include <cstdint>

namespace tilestep {

enum class Appearance : std::uint8_t { System, Light, Dark };

/// The one that was chosen last.
[[nodiscard]] Appearance savedAppearance();

/// Changes the whole program's colours, and remembers the choice.
void applyAppearance(Appearance appearance);

} // namespace tilestep
