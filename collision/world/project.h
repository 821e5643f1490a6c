#pragma once

#include <tilestep/geometry/result.h>
#include <tilestep/world/entity_id.h>
#include <tilestep/world/level.h>

namespace tilestep {

/// One of a project's levels.
struct Room {
    std::string name; ///< unique in its project
    std::string file;
    std::string part;       ///< which of the file's levels it is, if that holds several
    std::optional<Vec2> at; ///< its top-left corner in the world, in pixels; without one, only `go_to` leads there
    int layer = 0;          ///< rooms adjoin only those of the same layer
    Level level;            ///< with all that the project shares
    std::optional<Error> failure; ///< why it could not be read; its level is then empty
    Object unknown;

    /// Where it lies in the world. Absent if it has no place, or no cells.
    [[nodiscard]] std::optional<Box> bounds() const;

    friend bool operator==(const Room&, const Room&) = default;
};

/// What all of a project's levels have, unless they say otherwise.
struct SharedParts {
    std::map<TileId, Tile> tiles;
    std::set<TileId> solidIds;
    std::vector<Tileset> tilesets;
    EntityTypes types;

    friend bool operator==(const SharedParts&, const SharedParts&) = default;
};

/// What must hold of a project, besides that its levels have no problems.
struct ProjectTests {
    std::vector<std::string> replays; ///< files
    std::vector<std::string> reach;   ///< goals, each a room or "room/entity"
    bool softlocks = false;           ///< no goal can be lost for good
    std::int64_t huntFrames = 0;
    std::uint64_t huntSeed = 1;
    Object unknown;

    friend bool operator==(const ProjectTests&, const ProjectTests&) = default;
};

/// A game of several rooms. As with a Level, a copy shares all that neither side has edited.
struct Project {
    std::vector<Shared<Room>> rooms;
    int start = 0; ///< the room whose player plays
    Shared<SharedParts> shared;
    ProjectTests tests;
    Object unknown;

    [[nodiscard]] int size() const { return static_cast<int>(rooms.size()); }
    [[nodiscard]] const Room& operator[](int room) const { return *rooms[room]; }
    [[nodiscard]] const Entity& operator[](EntityId id) const { return rooms[id.room]->level.entities[id.entity]; }

    /// Whether every room could be read.
    [[nodiscard]] bool isWhole() const;

    [[nodiscard]] std::optional<int> findRoom(std::string_view name) const;

    /// The entity that a rule in the room `from` means by "name" or by "room/name".
    [[nodiscard]] std::optional<EntityId> findEntity(std::string_view name, int from) const;

    /// Such as "hall/door".
    [[nodiscard]] std::string nameOf(EntityId id) const { return rooms[id.room]->name + '/' + (*this)[id].name; }

    /// The other rooms of its layer that come within `distance` pixels of a room, ascending.
    [[nodiscard]] std::vector<int> roomsNear(int room, double distance = 0) const;

    friend bool operator==(const Project&, const Project&) = default;
};

} // namespace tilestep
