#pragma once

#include <tilestep/geometry/contacts.h>
#include <tilestep/world/value.h>

#include <map>

namespace tilestep {

/// Counts by the name of the item.
using Items = std::map<std::string, int>;

/// A velocity to give, in pixels a second. An axis that is absent keeps its speed.
struct Launch {
    std::optional<double> x;
    std::optional<double> y;

    friend bool operator==(const Launch&, const Launch&) = default;
};

/// What happens when a player begins to overlap an entity, or to touch it if it is solid.
struct TouchRule {
    // When it applies.
    Items need;
    Items spend;              ///< needed, and then taken
    std::optional<Side> from; ///< the side of the entity; a touch from above is a stomp, which is not deadly

    // What it does at once.
    Items give;
    Object set; ///< fields of the player's controller
    Launch launch;
    bool checkpoint = false;
    std::string goTo; ///< the name of an entity

    // What it does to presence.
    std::vector<std::string> toggle;
    bool remove = false;
    int after = 0; ///< frames until that takes effect
    int back = 0;  ///< frames from then until it is undone; 0 for never

    friend bool operator==(const TouchRule&, const TouchRule&) = default;
};

} // namespace tilestep
