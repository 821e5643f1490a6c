#pragma once

#include "sketch.h"

namespace tilestep {

/// A layer, or one value of a layer, with what it claims to be when it is looked at alone.
struct Contender {
    enum class Claim : std::uint8_t {
        Settled,   ///< by the file, or by a name that leaves no doubt
        Marked,    ///< its tiles' properties say which of them collide
        Walls,     ///< but it may be the picture of walls that something else marks
        Ground,    ///< which may be stood on, or walked over
        Platforms, ///< as ground, and perhaps one-way
        Unknown,
        Scenery, ///< by a name that people also give to their only layer
    };

    const ImportedLayer* layer = nullptr;
    LayerGuess* guess = nullptr;
    std::string key;
    RoleHint* hint = nullptr; ///< its role so far, in `guess`
    Claim claim = Claim::Unknown;
    Patch cells;              ///< all that it covers
    Patch marked;             ///< the part of that which collides whatever its role, by shapes, properties or names
    bool isCollision = false; ///< it is made to collide, and is no picture
    bool isMostlyShaped = false;

    [[nodiscard]] bool collidesWholly() const { return hint->role == Role::Solid || hint->role == Role::OneWay; }
    [[nodiscard]] bool isTiles() const { return layer->kind == ImportedLayer::Kind::Tiles; }
};

/// Gives each of `guess.layers` its key and the role that it claims, and lists them. They point into both arguments.
[[nodiscard]] std::vector<Contender> listContenders(const ImportedMap& imported, Guess& guess, Sketch& sketch);

} // namespace tilestep
