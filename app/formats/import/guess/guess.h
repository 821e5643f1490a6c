#pragma once

#include "formats/import/imported_map.h"
#include "formats/import/role_words.h"

#include <map>

// What a person would take an imported map to mean, from all the evidence that is in it.

namespace tilestep {

class TileArt;

/// Where the file puts the player.
struct HeroStart {
    std::optional<Box> box;                 ///< absent if it does not say; a point has no size
    const ImportedObject* object = nullptr; ///< null if a cell marks it
    const ImportedLayer* layer = nullptr;
};

struct ValueGuess {
    std::string key;
    RoleHint hint;
};

struct LayerGuess {
    /// Which slopes in the pictures of its solid tiles are taken for their shapes.
    enum class Slopes : std::uint8_t { None, Ramps, All };

    std::string key;
    RoleHint hint; ///< for a layer of tiles or of objects
    std::map<int, ValueGuess> values;
    std::vector<std::int32_t> used; ///< what its cells hold, other than 0
    Slopes slopes = Slopes::None;
    bool hasDecorations = false; ///< its see-through tiles do not collide
    bool isStated = false;       ///< the file says what it is
    bool holdsStart = false;
};

/// Another role for one source.
struct Amendment {
    std::string key;
    RoleHint hint;
    bool isBold = false; ///< it goes against what the file says, so it is only ever offered
};

struct ViewGuess {
    bool isSideView = false;
    bool isSure = false;
    std::string reason;
};

struct Guess {
    std::vector<LayerGuess> layers; ///< one for each of the map's
    HeroStart start;
    ViewGuess view;
    std::map<std::string, RoleHint> amended; ///< by key, in place of what the source would have

    // What to try next, best first.
    std::vector<Amendment> ifItFalls;
    std::vector<Amendment> ifInWall;
    std::vector<HeroStart> otherStarts;
};

/// The guess that has not been played yet. It points into `imported`. `isSideView` is whether the user has said so.
[[nodiscard]] Guess firstGuess(const ImportedMap& imported, TileArt& art, const QString& path, bool isSideView);

} // namespace tilestep
