#pragma once

#include <tilestep/analysis/recording/game_frame.h>
#include <tilestep/sim/frame_source.h>
#include <tilestep/world/entity_index.h>

namespace tilestep {

/// A game's world in one frame: all that its frames so far add up to.
class GameScene final : public OutsideFrame {
public:
    struct Body {
        std::shared_ptr<const GameFrame::Pose> pose; ///< the latest; for an entity that has had none, just its name
        Box box;
        double moved = 0;  ///< pixels, in this frame
        int listedIn = -2; ///< the latest frame to have a pose for it
        bool teleported = false;
        bool alive = true;
        bool solid = false;
        bool oneWay = false;
        GameFrame::Form form = GameFrame::Form::Box;
        std::shared_ptr<const std::vector<CollisionShape>> shapes; ///< null if it is just its form

        [[nodiscard]] bool stopsOthers() const { return alive && (solid || oneWay); }
        [[nodiscard]] bool isPlainBox() const { return !shapes && !oneWay && form == GameFrame::Form::Box; }
    };

    /// Null unless the state is of a game or a recording.
    [[nodiscard]] static const GameScene* of(const State& state)
    {
        return static_cast<const GameScene*>(state.outside.get());
    }

    /// Becomes the scene of frame `number`. `entities` are those of the simulation. With no `next`, nothing changes.
    void advance(const GameFramePtr& next, int number, const EntityIndex& entities);

    [[nodiscard]] const TileMap& map() const override { return *tiles; }
    [[nodiscard]] Vec2 sizeOf(int entity) const override { return bodies[entity].box.size(); }
    [[nodiscard]] bool isTeleported(int entity) const override { return bodies[entity].teleported; }

    GameFramePtr first;
    GameFramePtr frame; ///< the latest
    std::shared_ptr<const TileMap> tiles;
    bool isMapChanged = false; ///< from the level's

    /// The simulation's entities, and then those that the game has made since it began.
    std::vector<Body> bodies;
    std::size_t entityCount = 0;
    bool hasShapedSolids = false; ///< a body stops others, and is not a plain box

private:
    /// Null if there is no room for another.
    [[nodiscard]] Body* latecomer(const GameFrame::Pose& pose, int number);
};

} // namespace tilestep
