#pragma once

#include <tilestep/resolve/resolver.h>

namespace tilestep::test {

inline Resolver ghostResolver()
{
    return {"ghost", "Goes through walls.",
            [](const TileMap&, const Move& move, Tracer) { return Resolution{move.box.moved(move.delta)}; }};
}

} // namespace tilestep::test
