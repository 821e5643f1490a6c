#pragma once

#include "solids.h"

#include <tilestep/analysis/detector.h>

namespace tilestep {

/// A move with all that it is judged against. What it refers to must outlive it.
struct JudgedMove {
    static constexpr double kLeastTolerance = 1e-6;

    const TileMap& map;
    const Resolver& resolver;
    const Move& move;
    Box end;
    double tolerance = kLeastTolerance;

    /// The run that it is part of, if any, which has the names of the obstacles and a game's own bodies.
    const Simulation* simulation = nullptr;
    const State* state = nullptr;
    int entity = 0;

    [[nodiscard]] static JudgedMove in(const Simulation& run, const State& frame, int mover, const Resolver& judge,
                                       const Move& made, const Box& endBox, std::optional<double> chosenTolerance = {});

    [[nodiscard]] bool isRound() const;

    /// False for a game's entity that is neither a box, a circle nor a capsule.
    [[nodiscard]] bool canBeJudged() const;

    /// Whether it is for judgeRoughly(): it has a tolerance, or its mover or a body is more than a box of one size.
    [[nodiscard]] bool isRough() const;

    /// Whether it begins clear of all that is solid.
    [[nodiscard]] bool beginsFree() const;

    /// What can stop the mover in `area`, and perhaps a little more.
    [[nodiscard]] std::vector<Solid> solidsIn(const Box& area) const;
};

/// Each of these appends what is wrong with a move. The first is exact, and knows every resolver's grain.
void judgeExactly(const JudgedMove& judged, std::vector<Finding>& findings);

/// The second is for a game's own physics, which keeps margins and slides in ways of its own. It judges what a move
/// wanted only among level floors and upright walls that stand still, and returns whether this move was among such.
bool judgeRoughly(const JudgedMove& judged, std::vector<Finding>& findings);

} // namespace tilestep
