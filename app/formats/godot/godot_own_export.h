#pragma once

#include "godot_reader.h"

// A scene that Tilestep wrote says in its metadata what Godot has no word for. That is believed only as far as the
// nodes still bear it out, since they may have been edited.

namespace tilestep {

/// The key of the metadata that describes the level, on the root, and each entity.
inline constexpr std::string_view kGodotDescription = "tilestep";

/// The key of the metadata that marks a node as one of the parts below.
inline constexpr std::string_view kGodotPart = "tilestep_part";
inline constexpr std::string_view kGodotCollisionPart = "collision";
inline constexpr std::string_view kGodotEdgesPart = "edges";
inline constexpr std::string_view kGodotShapesPart = "shapes";
inline constexpr std::string_view kGodotStandInsPart = "stand_ins"; ///< for ledges and the tops of ladder shapes

[[nodiscard]] bool isGodotPart(const GodotNode& node, std::string_view part);

struct GodotExport {
    Level level;               ///< its entities, boundaries and edges
    bool hasCollision = false; ///< its map is whole too, and the scene is left with only art and new entities
};

/// If the scene is an export whose tiles keep within its map, gives the import that map's size, and takes the nodes
/// that the result stands for.
[[nodiscard]] std::optional<GodotExport> takeGodotExport(GodotReader& reader, const ReadOptions& options);

/// As levelFromImport(), for what takeGodotExport() took and what it left.
[[nodiscard]] OpenedLevel levelFromGodotExport(const GodotExport& exported, ImportedMap imported, const QString& path,
                                               const ReadOptions& options);

} // namespace tilestep
