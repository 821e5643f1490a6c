#pragma once

#include <tilestep/resolve/move.h>
#include <tilestep/sim/state.h>

namespace tilestep {

class MoveMemo;

/// Something that happened to an entity during one frame. Entities and boundaries are indices into the level's.
struct Event {
    enum class Kind : std::uint8_t { ContactBegan, ContactEnded, Hit, EnteredTile, LeftBoundary, Crushed, Died };
    static constexpr std::array<std::string_view, 7> kKindNames{"contact_began", "contact_ended", "hit", "entered_tile",
                                                                "left_boundary", "crushed",       "died"};

    enum class Cause : std::uint8_t { Tile, Entity, Boundary, Pit, Crushed };
    static constexpr std::array<std::string_view, 5> kCauseNames{"tile", "entity", "boundary", "pit", "crushed"};

    Kind kind = Kind::ContactBegan;
    int entity = 0;
    int other = -1;            ///< the entity that hit, crushed or killed it, the boundary, or the map's deadly shape
    Side side = Side::Down;    ///< of a contact
    Cell cell;                 ///< the tile that was entered, or that killed it
    std::int64_t pixels = 0;   ///< overlapping in a hit, or outside the boundary
    double damage = 0;         ///< that the hit dealt to `entity`
    bool began = false;        ///< the hit was not there a frame earlier
    Cause cause = Cause::Tile; ///< of death

    friend bool operator==(const Event&, const Event&) = default;
};

/// What an entity's rules did in one frame, or why they did nothing.
struct Reaction {
    enum class Kind : std::uint8_t {
        Fired,
        Refused,    ///< a touch began, and no rule applied
        TookEffect, ///< the `after` of a rule has run out
        Undone,     ///< and its `back`
    };

    Kind kind = Kind::Fired;
    int entity = 0;
    int rule = -1;                     ///< among the entity's; -1 if it was refused
    int player = -1;                   ///< who touched it, in this frame
    std::vector<std::string> refusals; ///< if the player is traced, why each rule before `rule` did not apply

    friend bool operator==(const Reaction&, const Reaction&) = default;
};

/// One call of an entity's resolver.
struct TracedMove {
    enum class Purpose : std::uint8_t { Own, Carried, Pushed };

    Purpose purpose = Purpose::Own;
    int platform = -1; ///< the entity that carried or pushed it
    Box from;
    Vec2 delta;
    Resolution resolution;
    std::vector<int> obstacles; ///< the entity behind each of the move's obstacles
    Trace trace;
    bool knowsDelta = true; ///< false if a game has not said what it wanted, and `delta` is what it got
};

/// Two entities whose boxes overlap, whether or not that made a hit.
struct Encounter {
    int other = 0;
    Box box; ///< where each of them was; a death may have moved them since
    Box otherBox;
    std::int64_t pixels = 0;
    bool hit = false;
};

/// Everything that was worked out for one entity in one frame.
struct EntityTrace {
    int entity = 0;
    std::vector<std::string> notes; ///< the controller's decisions
    std::vector<TracedMove> moves;
    std::vector<Encounter> encounters;

    /// What an outside engine or a game says that it keeps for the entity, after this frame and before it.
    Value state;
    Value stateBefore;
};

/// What step() tells a caller who asks. Asking never changes the result.
struct FrameReport {
    std::vector<Event> events;

    /// Set this, with its `entity`, to have that entity traced.
    std::optional<EntityTrace> trace;

    /// Set this to be told of each move that any entity's resolver makes.
    std::function<void(int entity, const Move&, const Resolution&)> onMove;

    /// More than limits::kOverlaps pairs of entities overlap, so `events` has no hits. Deaths are as ever.
    bool omitsHits = false;
    /// While `onMove` is called, what caused the move.
    TracedMove::Purpose movePurpose = TracedMove::Purpose::Own;

    std::vector<Reaction> reactions;

    /// Set this to have no events but deaths and crushes, which is much faster.
    bool isBrief = false;

    /// In a project, the room in which the frame was played. All entities and places above are that room's.
    int room = 0;
    /// Set if the player then went into another room: the end of the frame, as it was in this one.
    std::optional<State> departure;
    int enteredRoom = 0; ///< that other room

    /// Set if a player died, unless `isBrief`: the end of the frame, before it was put back.
    std::optional<State> beforeRespawn;

    /// Set this to have the entities that are not traced told of as with `isBrief`, which is much faster in a crowd.
    bool isBriefOfOthers = false;

    /// The library's searches set this, so that a move is not worked out twice.
    MoveMemo* memo = nullptr;

    /// Null unless that entity is being traced.
    [[nodiscard]] EntityTrace* traceOf(int entity)
    {
        return !kCompact && trace && trace->entity == entity ? &*trace : nullptr;
    }
};

} // namespace tilestep
