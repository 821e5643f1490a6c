#pragma once

#include <tilestep/geometry/polygon.h>
#include <tilestep/world/art.h>
#include <tilestep/world/entity.h>
#include <tilestep/world/entity_type.h>
#include <tilestep/world/tile_map.h>

namespace tilestep {

/// An outline that moving entities are meant to stay inside, such as a road. Leaving it is an event, not a collision.
struct Boundary {
    std::string name;
    Polygon polygon;
    std::string group; ///< the entity group that it applies to; empty for all
    bool deadly = false;
    Object unknown;

    friend bool operator==(const Boundary&, const Boundary&) = default;
};

/// The file of another program that a level was imported from.
struct Origin {
    std::string file; ///< a path, relative to the level's file
    Object choices;   ///< what the importer was told, so that it can read the file again in the same way

    friend bool operator==(const Origin&, const Origin&) = default;
};

/// Everything in a level file. A copy shares all of its data until one side is edited, so snapshots are cheap.
struct Level {
    TileMap map;
    Shared<std::vector<Entity>> entities;
    Shared<std::vector<Boundary>> boundaries;
    Shared<std::vector<Tileset>> tilesets;
    Shared<std::vector<ArtLayer>> layers; ///< bottom to top, those behind the collision layer first
    Shared<Object> unknown;
    std::string background; ///< "#rrggbb", behind the art
    std::optional<Origin> origin;
    Shared<EntityTypes> types;

    [[nodiscard]] std::optional<int> findEntity(std::string_view name) const
    {
        for (int index = 0; index < entities.size(); ++index) {
            if (entities[index].name == name)
                return index;
        }
        return std::nullopt;
    }

    /// The tileset that holds an ArtCell's number, or null.
    [[nodiscard]] const Tileset* tilesetOf(int number) const
    {
        const auto found =
            std::ranges::find_if(*tilesets, [&](const Tileset& tileset) { return tileset.holds(number); });
        return found == tilesets->end() ? nullptr : &*found;
    }

    friend bool operator==(const Level&, const Level&) = default;
};

} // namespace tilestep
