#pragma once

#include <tilestep/sim/controller.h>

namespace tilestep {

/// How a platformer falls. Speeds are in pixels a second, and downward.
struct Gravity {
    double pull = 0;
    double maxFall = 0;
    double apexSpeed = 0; ///< a held jump is at its apex while it is slower than this
    double apexShare = 1; ///< of `pull`, there

    /// The speed one frame on.
    [[nodiscard]] double after(double speed, double dt, bool isJumpHeld) const;

    struct Rise {
        double pixels = 0; ///< infinite if it never ends
        int frames = 0;
    };

    /// Of a held jump that takes off at `speed`, upward.
    [[nodiscard]] Rise riseFrom(double speed, double dt) const;
};

/// The most that any keys can get out of a controller, on which proofs rest. Speeds are in pixels a second.
struct Mobility {
    double speed = 0; ///< across, and for one that does not fall, up and down too
    double nudge = 0; ///< pixels of corner correction

    std::optional<Gravity> gravity;
    double jumpSpeed = 0;
    double climbSpeed = 0;
    double airJumps = 0;
    double coyoteFrames = 0;
    double dashFrames = 0; ///< 0 if it has no dash
    bool jumpsOffWalls = false;
    bool slidesDownWalls = false;
    bool isBoostedByLifts = false;
};

/// A controller that knows its limits.
class BoundedController : public Controller {
public:
    [[nodiscard]] virtual Mobility mobility(double dt) const = 0;
};

} // namespace tilestep
