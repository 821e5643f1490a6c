#pragma once

#include "level_keys.h"

// Tuning is what the user has changed in a level and its source cannot hold. It is kept as JSON, and names things by
// what lasts while the source is edited in its own program: a tile by its meaning, and an object by its id.

namespace tilestep {

/// One level three times over, all with the marks of their sources.
struct LevelVersions {
    const Level& original; ///< as the source gave it
    const Level& edited;   ///< that, with the user's changes, and with the same ids
    const Level& written;  ///< as the source gives it now, with as many of them as it could hold
};

/// What the user has changed, and `written` lacks. Empty if there is nothing.
[[nodiscard]] Object tuningOf(const LevelVersions& versions, const LevelKeys& keys);

/// Changes a level as its source gave it. Returns a sentence for each part of the tuning that fits nothing now. It
/// refuses through the field.
std::vector<std::string> applyTuning(Level& level, const Field& tuning, const LevelKeys& keys);

/// The parts of a tuning that are about ids, and those that are measured in pixels.
inline constexpr std::array<std::string_view, 4> kTuningOfIds{"tiles", "sheet_tiles", "layers", "cells"};
inline constexpr std::array<std::string_view, 6> kTuningInPixels{"hero",   "entities",     "added_entities",
                                                                 "shapes", "added_shapes", "boundaries"};

/// Drops how the hero moves, unless that is with `controller`. Its box stays.
void yieldToController(Object& tuning, const std::string& controller);

/// What a source should be given of `edited`: it is as `original` in how entities play, in the hero's size, in what
/// tiles mean, and in its pits and boundaries. The hero's feet are at `start`.
[[nodiscard]] Level withoutTuning(Level edited, const Level& original, Vec2 start, const Rules& rules);

/// Carries tuning over into a level that has been imported again, when what the source gave before is not known.
void guessTuning(Level& fresh, const Level& old, const Rules& rules);

/// The middle of a box's lower edge, which stays put when its size is tuned.
[[nodiscard]] inline Vec2 feetOf(const Box& box)
{
    return {box.centre().x, box.bottom()};
}

// The two halves of tuningOf() and applyTuning().
void noteTileTuning(Object& tuning, const LevelVersions& versions, const LevelKeys& keys);
void noteObjectTuning(Object& tuning, const LevelVersions& versions, const LevelKeys& keys);
void applyTileTuning(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings);
void applyObjectTuning(Level& level, Members& tuning, const LevelKeys& keys, std::vector<std::string>& warnings);

} // namespace tilestep
