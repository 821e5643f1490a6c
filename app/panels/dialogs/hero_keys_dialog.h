#pragma once

#include "canvas/hero_keys.h"

class QWidget;

namespace tilestep {

/// Lets the user choose the hero's keys. Absent if that is cancelled.
[[nodiscard]] std::optional<HeroKeys> askForHeroKeys(QWidget* parent, HeroKeys keys);

} // namespace tilestep
