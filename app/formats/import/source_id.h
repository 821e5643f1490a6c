#pragma once

#include <tilestep/world/level.h>

// While a level stands for another program's file, its entities, art layers and collision shapes say what they came
// from, so that they can be renamed and reordered and still be written back over the same things. The mark is a key
// that the library does not know, and a copy of a marked thing has it too.

namespace tilestep {

inline constexpr std::string_view kSourceIdKey = "tilestep_source_id";

/// Of an Entity's `fields`, or another thing's `unknown`. Empty for something that was made in Tilestep.
[[nodiscard]] inline std::string sourceIdOf(const Object& keys)
{
    const Value* id = keys.find(kSourceIdKey);
    return id && id->as<std::string>() ? *id->as<std::string>() : std::string();
}

inline void markSource(Object& keys, const std::string& id)
{
    if (!id.empty())
        keys.set(kSourceIdKey, id);
}

[[nodiscard]] Level withoutSourceIds(Level level);

} // namespace tilestep
