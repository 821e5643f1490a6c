#pragma once

#include <tilestep/sim/controller.h>

// A controller that is told where its entity ends, by a game's own code or by a recording, still moves it through the
// resolver. That is where Why and the detectors look, so they treat such a move like any other.

namespace tilestep {

/// Says where a move ends.
using Dictation = std::function<Resolution(const Move&, Tracer)>;

/// `resolver`, except that it obeys moveAsDictated(). A platform's push is still its own work.
[[nodiscard]] Resolver obedient(Resolver resolver);

/// Moves a body whose resolver is obedient(). It wanted `delta`, and ends as `dictation` says.
void moveAsDictated(Body& body, Vec2 delta, Stance stance, const Dictation& dictation);

/// The solid entities within `distance` pixels of a body whose resolver is obedient(), and perhaps a few beyond.
[[nodiscard]] std::vector<Box> obstaclesAround(const Body& body, double distance);

} // namespace tilestep
