#include "short_move.h"

// Which way a box goes, and on which axis it meets a wall, cannot be predicted. So both are arithmetic here, and the
// only branches are for what is rare.

namespace tilestep::short_move {
namespace {

/// The columns or rows that a box covers.
struct Cover {
    int first;
    int last;
    bool clearCut; ///< it covers none of them by only a hair
};

Cover coverOf(const TileMap& map, const Box& box, Axis axis)
{
    const WallLookup walls(map);
    const int first = walls.lineAt(axis, box.low(axis));
    const int last = walls.lineAt(axis, box.high(axis) - kRounding);
    return {first, last,
            first == walls.lineAt(axis, box.low(axis) + kHair) && last == walls.lineAt(axis, box.high(axis) - kHair)};
}

bool hasWall(const TileMap& map, Cover cols, Cover rows)
{
    return WallLookup(map).contentsOf({{cols.first, rows.first}, {cols.last, rows.last}}) != Contents::Nothing;
}

/// The outcome on one axis.
struct Slide {
    double end;
    bool touches;
    bool blocked;
    bool clearCut;
};

/// Slides a box that covers `beside` across `axis`. With no displacement, it looks right or down.
template <Axis axis>
Slide slide(const TileMap& map, const Move& move, Cover beside)
{
    const double distance = move.delta[axis] + 0.0;
    const double from = move.box.low(axis);
    const double to = from + distance;
    const double sign = std::copysign(1.0, distance);
    const double forward = (sign + 1) / 2;
    const double lead = forward * move.box.size()[axis];

    const int line = WallLookup(map).lineAt(axis, to + lead + sign * kHair);
    const bool wall = axis == Axis::X ? hasWall(map, {line, line}, beside) : hasWall(map, beside, {line, line});
    const double flush = (line + 1 - forward) * map.tileSize()[axis] - lead;
    const double overshoot = sign * (to - flush);
    if (wall & ((overshoot <= kHair) | (sign * (flush - from) < 0))) [[unlikely]] {
        const bool arrivesFlush = overshoot == 0 && (distance == 0 || std::abs(distance) > kHair)
                                  && coverOf(map, move.box.at(axis, to), axis).clearCut;
        return {.end = to, .touches = true, .blocked = false, .clearCut = arrivesFlush};
    }
    return {.end = std::array{to, flush}[wall ? 1 : 0], .touches = wall, .blocked = wall, .clearCut = true};
}

} // namespace

[[gnu::noinline]] TILESTEP_FLATTEN Resolution resolveAmongWalls(const TileMap& map, const Move& move,
                                                                ResolveInFull inFull, Down down)
{
    if (std::abs(move.delta.x) + kMargin > map.tileSize().x || std::abs(move.delta.y) + kMargin > map.tileSize().y
        || move.box.w < kMargin || move.box.h < kMargin) [[unlikely]]
        return inFull(map, move, {});

    const Cover cols = coverOf(map, move.box, Axis::X);
    const Cover rows = coverOf(map, move.box, Axis::Y);
    const Slide x = slide<Axis::X>(map, move, rows);
    const Cover newCols = coverOf(map, move.box.at(Axis::X, x.end), Axis::X);
    const Slide y = slide<Axis::Y>(map, move, newCols);
    const bool clearCut = cols.clearCut && rows.clearCut && x.clearCut && newCols.clearCut && y.clearCut;
    if (!clearCut || hasWall(map, cols, rows) || (move.options.stepUp > 0 && x.blocked)) [[unlikely]]
        return inFull(map, move, {});

    Contacts contacts;
    contacts.set(Side::Left, x.blocked & (move.delta.x < 0));
    contacts.set(Side::Right, x.blocked & (move.delta.x > 0));
    contacts.set(Side::Up, y.blocked & (move.delta.y < 0));
    contacts.set(Side::Down, (down == Down::WhenResting ? y.touches : y.blocked) & (move.delta.y >= 0));
    return {.box = move.box.at(Vec2{x.end, y.end}), .contacts = contacts};
}

} // namespace tilestep::short_move
