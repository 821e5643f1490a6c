#pragma once

#include "import.h"

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What people call the things that collide.

namespace tilestep {

/// A name or a property that says what something is.
struct RoleHint {
    Role role = Role::None; ///< None if it says that the thing does not collide
    std::string mark;       ///< the word or the property that says so
    std::string reason;
    bool isScenery = false; ///< so that all on it or in it is only a picture, whatever its name
};

using Words = std::initializer_list<std::string_view>;

/// In lower case. A word ends at anything but a letter, and before a capital that follows a small letter.
[[nodiscard]] std::vector<std::string> wordsOfName(std::string_view name);

/// Whether `word` is one of `words`, which are in lower case, or its plural.
[[nodiscard]] bool isOneOfWords(std::string_view word, Words words);

/// Whether a name such as "WallShadows_2" has one of `words`.
[[nodiscard]] bool hasWord(std::string_view name, Words words);

/// The word that says what a thing is: "torch" in "wall_torch_left".
[[nodiscard]] std::string headWordOf(std::string_view name);

/// Whether a name says that the thing is there only to collide, and so is no picture.
[[nodiscard]] bool namesCollision(std::string_view name);

// These may be what one stands on, or what one walks over when seen from above.
[[nodiscard]] bool namesGround(std::string_view name);
[[nodiscard]] bool namesPlatform(std::string_view name);

[[nodiscard]] bool namesEnemy(std::string_view name);

/// Whether a name is that of something which is hardly ever stood on, though it may not say that it is passable.
[[nodiscard]] bool namesOpenSpace(std::string_view name);

/// `what` is how the reason speaks of the name, such as "Its class".
[[nodiscard]] std::optional<RoleHint> hintInName(std::string_view name, std::string_view what = "Its name");
[[nodiscard]] std::optional<RoleHint> hintInProperties(const Object& properties);

/// The names of the properties that are true or bare, and that give no hint.
[[nodiscard]] std::vector<std::string> unknownFlagsOf(const Object& properties);

} // namespace tilestep
