#pragma once

#include <tilestep/world/art.h>
#include <tilestep/world/entity.h>

// The objects of LDtk's JSON, version 1.5.3, with every key that its schema requires.

namespace tilestep {

/// The IntGrid layer of a project that Tilestep wrote.
inline constexpr std::string_view kLdtkCollisionLayer = "Collision";

/// With no definitions and no levels.
[[nodiscard]] Object ldtkProjectRecord(const std::string& seed, int gridSize);

/// With no layers and no fields.
[[nodiscard]] Object ldtkLevelRecord(const std::string& name, const std::string& iid, Vec2 pixels,
                                     const std::string& background);

/// `type` is "IntGrid", "Tiles", "AutoLayer" or "Entities".
[[nodiscard]] Object ldtkLayerDefinition(const std::string& name, std::string_view type, int uid, int gridSize);

/// An empty layer of the level whose uid is 0.
[[nodiscard]] Object ldtkLayerRecord(const Object& definition, const std::string& iid, Cell size);

[[nodiscard]] Object ldtkTilesetDefinition(const std::string& name, int uid, const Tileset& tileset,
                                           const std::string& image, Cell pixels);

/// `source` is the tile's corner in its sheet, and `cell` its place in a layer of `columns`.
[[nodiscard]] Object ldtkTileRecord(const Object& tileset, Vec2 source, std::uint32_t flips, Cell cell, int columns,
                                    int gridSize);

/// `type` is "Int", "Float", "Bool", "String", "Multilines" or "FilePath".
[[nodiscard]] Object ldtkFieldDefinition(const std::string& name, std::string_view type, int uid);

/// The type of field for a property. Absent if it is not a plain value, or LDtk would not take its name.
[[nodiscard]] std::optional<std::string_view> ldtkTypeOfProperty(const std::string& name, const Value& value);

/// What the editor loads in place of `__value`. Absent if the value is not of that type.
[[nodiscard]] std::optional<Array> ldtkEditorValues(std::string_view type, const Value& value);

/// A field that has `value` if that is of its type, and else its default.
[[nodiscard]] Object ldtkFieldRecord(const Object& definition, const Value& value);

[[nodiscard]] Object ldtkEntityDefinition(const std::string& name, int uid, Vec2 size, Array fields);

/// An instance whose fields are those of `properties` that its definition has. `box` is in its layer's pixels.
[[nodiscard]] Object ldtkEntityRecord(const Object& definition, const std::string& iid, const Box& box, int gridSize,
                                      const Object& properties);

/// `__grid` of an entity whose pivot is at `px`.
[[nodiscard]] Vec2 ldtkCellOfEntity(Vec2 px, Vec2 pivot, int gridSize);

/// LDtk counts whole pixels.
[[nodiscard]] Box ldtkBoxOf(const Box& box);

/// The property `class`, the type, or else the name without the number that tells it from others, as an identifier.
[[nodiscard]] std::string ldtkTypeOfEntity(const Entity& entity);

/// Only letters, digits and underscores, and no digit first.
[[nodiscard]] std::string ldtkIdentifier(std::string_view name);

/// A UUID that follows from `seed`, so that writing a level twice gives the same file.
[[nodiscard]] std::string ldtkIid(const std::string& seed);

} // namespace tilestep
