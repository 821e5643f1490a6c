#pragma once

#include "document/edits/tile_meaning.h"

#include <tilestep/io/field.h>
#include <tilestep/sim/rules.h>
#include <tilestep/world/instances.h>

#include <QString>

// The parts of a level as JSON, each exactly as a level file has it. Readers refuse through the Field.

namespace tilestep {

/// Reads and writes the parts that stand in one file, for one level.
struct LevelKeys {
    QString file; ///< images are named relative to it
    Vec2 tileSize;
    const Rules& rules;

    /// With only what it overrides, if its type is among `types`.
    [[nodiscard]] Object of(Entity entity, const EntityTypes& types = {}) const;
    [[nodiscard]] Object of(const EntityType& type) const;
    [[nodiscard]] Object of(const CollisionShape& shape) const;
    /// A tile's keys, and `solid`.
    [[nodiscard]] Object of(const TileMeaning& meaning) const;
    /// One key of a whole level, such as `edges`. Null if a file would leave it out.
    [[nodiscard]] static Value keyOf(const Level& level, std::string_view key);

    /// Each reads `keys`, which stand at `place`.
    [[nodiscard]] Entity entity(const Object& keys, const Field& place, const Shared<EntityTypes>& types = {}) const;
    [[nodiscard]] EntityType type(const Object& keys, const Field& place) const;
    [[nodiscard]] CollisionShape shape(const Object& keys, const Field& place) const;
    [[nodiscard]] TileMeaning meaning(const Field& place) const;
    /// A level with only that key. `within` is the path from the key to what `place` holds.
    [[nodiscard]] Level levelWith(const std::string& key, Value value, const Field& place,
                                  const std::string& within = {}, const Shared<EntityTypes>& types = {}) const;
};

/// Refuses an error whose place begins with `path` as one about the same part of `place`.
[[noreturn]] void refuseWithin(const Field& place, const Error& error, const std::string& path);

/// Sets a key, unless the list is empty.
void setUnlessEmpty(Object& object, std::string_view key, Array list);

} // namespace tilestep
