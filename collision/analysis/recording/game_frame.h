#pragma once

#include <tilestep/analysis/detector.h>
#include <tilestep/io/field.h>

namespace tilestep {

/// What a game says of one frame: a line of a recording, or an answer of a running game. Whatever it leaves out stays
/// as it was.
struct GameFrame {
    /// A circle or a capsule fills its entity's box.
    enum class Form : std::uint8_t { Box, Circle, Capsule, Other };
    static constexpr std::array<std::string_view, 4> kFormNames{"box", "circle", "capsule", "other"};

    struct Pose {
        std::string name;
        Vec2 position;
        std::optional<Vec2> size;
        std::optional<Vec2> velocity;
        std::optional<Vec2> delta; ///< what it asked of the game's collision code on the way here
        std::optional<Vec2> from;  ///< where that move began, if something else moved it first
        Contacts contacts;
        bool teleported = false; ///< it was put here, and did not travel
        bool alive = true;
        std::optional<Form> form;
        std::optional<bool> solid;
        std::optional<bool> oneWay;
        std::shared_ptr<const std::vector<CollisionShape>> shapes; ///< in pixels from its box's top-left corner
        Trace trace;
        Value state;
    };

    std::vector<Pose> poses;
    std::shared_ptr<const TileMap> map; ///< the game's own, in place of the level's
    std::vector<std::pair<Cell, TileId>> tiles;
    std::vector<std::string> notes; ///< for the user, who should see each only once

    /// The input that led to it.
    std::optional<std::vector<std::string>> keys;
    std::optional<Vec2> axis;

    // These count only in the first frame.
    double fps = 60;
    std::optional<double> tolerance;
    std::set<Finding::Kind> ignored;
};

using GameFramePtr = std::shared_ptr<const GameFrame>;

/// Reads one line's members, and throws a ParseError at a bad one. It does not look at `frame`.
[[nodiscard]] GameFrame readGameFrame(Members& members);

/// A line that has an `error` gives that as the cause, with no place.
[[nodiscard]] Result<GameFrame> gameFrameFromJson(std::string line);

} // namespace tilestep
