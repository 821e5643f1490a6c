#pragma once

#include "import.h"

// What people call the things that collide.

namespace tilestep {

/// A name or a property that says what something is.
struct RoleHint {
    Role role = Role::None; ///< None if it says that the thing does not collide
    std::string mark;       ///< the word or the property that says so
    std::string reason;
};

/// Whether a name such as "WallShadows_2" has one of `words`, which are in lower case, or its plural.
[[nodiscard]] bool hasWord(std::string_view name, std::initializer_list<std::string_view> words);

/// `what` is how the reason speaks of the name, such as "Its class".
[[nodiscard]] std::optional<RoleHint> hintInName(std::string_view name, std::string_view what = "Its name");
[[nodiscard]] std::optional<RoleHint> hintInProperties(const Object& properties);

} // namespace tilestep
