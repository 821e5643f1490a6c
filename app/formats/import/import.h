#pragma once

#include <tilestep/io/level_json.h>

#include <QString>

// What the readers of other programs' files take and give.

namespace tilestep {

/// What a layer, a group of tiles or a kind of object is to a moving entity. ByTile is for tile layers: only those of
/// its tiles collide that say so themselves.
enum class Role : std::uint8_t { None, Solid, OneWay, Ladder, Deadly, ByTile };
inline constexpr std::array<std::string_view, 6> kRoleNames{"none", "solid", "one_way", "ladder", "deadly", "by_tile"};

[[nodiscard]] constexpr std::string_view nameOf(Role role)
{
    return kRoleNames[static_cast<std::size_t>(role)];
}

/// Something in a file that could collide. No format says what does, so each comes with a guess.
struct CollisionSource {
    std::string key;   ///< its kind and name, such as "layer:Walls"; unique, and the same when the file is read again
    std::string label; ///< the same for a reader
    Role guess = Role::None;
    std::string reason;       ///< for the guess
    Role role = Role::None;   ///< the guess, unless the user chose otherwise
    std::optional<TileId> id; ///< set if it stands for one id of the level's grid
};

/// What the user has decided about an import.
struct ImportChoices {
    std::string level; ///< empty for the first

    /// By a source's key, or by its name alone.
    std::vector<std::pair<std::string, Role>> roles;

    /// Sources that `roles` does not name take no part, whatever the guess.
    bool onlyNamed = false;

    /// The controller of the hero, or "none" for no hero. Empty for a guess.
    std::string hero;
};

class ReadMemo;
struct Format;
using Formats = std::vector<Format>;
[[nodiscard]] const Formats& builtInFormats();

struct ReadOptions : LoadOptions {
    const Formats* formats = &builtInFormats();
    ImportChoices choices;

    /// Adds a hero to a level that names no player's start, as `choices.hero` does when it names a controller.
    bool offersHero = false;

    /// A choice that fits nothing in the file is a warning, not an error: the file may have changed since.
    bool forgivesChoices = false;

    /// Marks what each entity, layer and shape came from, so that the level can be written back; see source_id.h.
    bool marksSources = false;
    /// Writing back paints every layer that has rules anew, in all levels unless one is chosen.
    bool retiles = false;
    /// It is a room of a project, so a hero that is guessed must be able to get out through its sides.
    bool isRoom = false;
    ReadMemo* memo = nullptr; ///< for reading many levels in one go
};

/// How an import fails when it is played, which means that what collides, or the view, is wrong.
struct ImportDoubt {
    std::string kind; ///< starts_in_wall or falls_out
    std::string message;
    Box area;                       ///< the hero's start
    std::vector<std::string> flags; ///< the arguments that give the next best guess, if there is one that plays
};

/// A level as it was read from a file of any format.
struct OpenedLevel : LoadedLevel {
    std::string format;              ///< such as "Tiled map"; empty for Tilestep's own JSON
    std::vector<std::string> levels; ///< the names of all that the file holds
    std::vector<CollisionSource> sources;
    ImportChoices choices; ///< as they were applied
    std::string heroNote;  ///< where the hero starts, and why

    /// The file's own layers of cells with how many are filled, where those are not simply the level's.
    std::optional<std::vector<std::pair<std::string, std::int64_t>>> layers;
    std::set<QString> namedFiles; ///< another program's tilesets, templates, levels and images, used or not
    /// With ReadOptions::marksSources, the other files that writing back needs, as they were when it was read.
    std::map<QString, std::string> partFiles;
    QString formatId;                    ///< of the Format that read it
    std::optional<ImportDoubt> doubt;    ///< its message is among the warnings too
    std::optional<Vec2> guessedHeroSize; ///< set if the file does not say how large the hero's body is
    Vec2 corner;                         ///< where the level begins in the file's pixels, as in an infinite map
};

} // namespace tilestep
