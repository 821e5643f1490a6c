#pragma once

#include "abilities.h"
#include "position_grid.h"

#include <tilestep/sim/broad_phase.h>

namespace tilestep {

struct Collider;

/// What one region of a PositionGrid is like for the hero. What stops it holds all over the region; what helps it may
/// hold only somewhere.
struct Site {
    bool isBlocked = false;
    bool isClear = true; ///< nothing solid can overlap the box anywhere in it
    Contacts barred;     ///< the directions in which it cannot be entered

    /// The heights of the box at which it can stand.
    double highestFooting = HUGE_VAL;
    double lowestFooting = -HUGE_VAL;
    bool hasSlope = false;

    bool hasHold = false;       ///< a jump can begin anywhere: from a ladder, a wall or something that moves
    bool hasLift = false;       ///< and that may add its speed
    bool slowsFall = false;     ///< against a wall
    bool slides = false;        ///< a slanted wall can move the hero across in no time
    bool isUnderCorner = false; ///< and so can corner correction, while it rises

    bool mayKill = false;
    bool kills = false;      ///< every frame that passes through it ends in a death, and in nothing else
    bool mayPushOut = false; ///< something solid can come into the hero

    std::vector<int> ranges; ///< among the EntityRanges, those with rules that are near, and the target's
};

/// Works out sites. All that it is given must outlive it, and may change between calls.
class SiteSurvey {
public:
    SiteSurvey(const ReachProblem& problem, const PositionGrid& grid, const EntityRanges& entities,
               const RuleOutlook& outlook, const Abilities& abilities);

    /// `stride` is the furthest that the hero can go in one frame, along each axis.
    [[nodiscard]] Site at(const Box& region, Vec2 stride) const;

    /// Whether the hero's real box would overlap anything that may be solid.
    [[nodiscard]] bool mayOverlapSolid(Vec2 position) const;

private:
    void addCollider(Site& site, const Box& region, const Collider& collider, bool isCertain, Vec2 stride) const;
    void addFooting(Site& site, const Box& region, const Collider& collider, Vec2 stride) const;
    void addEntities(Site& site, const Box& region, Vec2 stride) const;
    [[nodiscard]] bool fills(const Collider& collider, const Box& region) const;
    [[nodiscard]] bool killsWhoStandsOn(const Collider& floor, const Box& box, Vec2 stride) const;
    [[nodiscard]] bool killsWhoPasses(const Box& region, Vec2 stride) const;
    [[nodiscard]] bool isDeadlyAllOver(Cell cell) const;
    [[nodiscard]] bool mapMayKillIn(const Box& area) const;

    const ReachProblem& m_problem;
    const TileMap& m_map;
    const PositionGrid& m_grid;
    const EntityRanges& m_entities;
    const RuleOutlook& m_outlook;
    const Abilities& m_abilities;
    Move m_move;
    BroadPhase m_index; ///< of the ranges
    mutable std::vector<int> m_near;
};

} // namespace tilestep
