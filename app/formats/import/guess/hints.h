#pragma once

#include "guess.h"

// What one layer, tile, shape or object says about itself.

namespace tilestep {

[[nodiscard]] RoleHint statedHint(Role role);

/// From what the file states, or from its properties or parallax.
[[nodiscard]] std::optional<RoleHint> hintInLayerSettings(const ImportedLayer& layer);

/// From those, or else from its name, class or groups.
[[nodiscard]] std::optional<RoleHint> hintInLayer(const ImportedLayer& layer);

[[nodiscard]] std::optional<RoleHint> hintInTile(const ImportedTile& tile);
[[nodiscard]] std::optional<RoleHint> hintInShape(const ImportedShape& shape);
[[nodiscard]] RoleHint hintInShapesOf(const Tileset& tileset);

/// Absent if the object says nothing, or only what its layer does.
[[nodiscard]] std::optional<RoleHint> hintInObject(const ImportedMap& imported, const ImportedObject& object,
                                                   const LayerGuess& layer);
[[nodiscard]] std::string keyOfObjects(const ImportedLayer& layer, const RoleHint& hint);

/// Whether a name is that of something that is solid when it is an object, such as a crate.
[[nodiscard]] bool namesSolidObject(std::string_view name);

/// Whether one of its properties is about a pickup, an enemy or the like.
[[nodiscard]] bool marksItemOrCharacter(const ImportedObject& object);

/// Whether an object is flat enough to be jumped through.
[[nodiscard]] bool isThinObject(const ImportedMap& imported, const ImportedObject& object);

/// Whether a polygon is drawn around the place of play, so that only its edge can be meant to collide.
[[nodiscard]] bool isDrawnAround(const ImportedMap& imported, const ImportedShape& outline, const HeroStart& start);

} // namespace tilestep
