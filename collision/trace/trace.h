#pragma once

#include <tilestep/geometry/box.h>
#include <tilestep/world/cell.h>
#include <tilestep/world/collision_shape.h>

#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace tilestep {

/// An index into a move's obstacles.
struct ObstacleIndex {
    int index = 0;

    friend constexpr bool operator==(ObstacleIndex, ObstacleIndex) = default;
};

/// What a test looked at: nothing in particular, a cell, an obstacle, the edge of the map on one side, or a
/// collision shape.
using Subject = std::variant<std::monostate, Cell, ObstacleIndex, Side, ShapeId>;

/// What a test found. Where a verdict has a number, it is the test's `amount`, in pixels.
enum class Verdict : std::uint8_t {
    Empty,
    Blocked,
    BlockedBehind,   ///< solid, but going flush would move the box backwards
    Overlapped,      ///< the box was already inside it
    PixelsBlocked,   ///< `amount` opaque pixels would lie on it
    PixelsSupported, ///< `amount` opaque pixels stand on it
    Supported,
    Lifted,  ///< by `amount`
    Lowered, ///< by `amount`, following the ground
    LeftGround,
    SteppedUp,       ///< by `amount`
    TooTall,         ///< a face `amount` high is more than step_up
    Wedged,          ///< it left no room to be lifted
    OneWayFromBelow, ///< the bottom edge began `amount` below its top
    OneWayNotFalling,
    DroppedThrough,
    LedgePassed,
    OtherGroup,
    ShapeIgnored, ///< it has a shape, which this resolver does not know
    SampleSolid,
    SampleEmpty,
    WithinTolerance, ///< solid and overlapped, but only by a corner that is not sampled
    BetweenSamples,  ///< solid and overlapped, but between two samples
    LeaptOver,       ///< solid and crossed, but never tested
    SunkInto,        ///< the box ends `amount` deep in it
    SlidAlong,       ///< too steep to be a floor or a ceiling, it turned the box aside by `amount`
};

/// One thing that a resolver looked at.
struct Test {
    Verdict verdict = Verdict::Empty;
    Subject subject;
    Box area;               ///< where the subject is
    Side side = Side::Down; ///< the side of the box that met it
    double amount = 0;
    std::optional<Vec2> point;      ///< the sample, for a point test
    std::optional<Segment> surface; ///< the edge that the box stands on or slides along, or a shape's that it met
    std::string text;               ///< an outside engine's own words, which replace ours
};

/// One step of a resolver's work, with the tests that decided it.
struct Stage {
    enum class Kind : std::uint8_t {
        Shorten, ///< the displacement was cut against obstacles
        PushOut,
        Stuck, ///< no push frees the box
        Cap,   ///< the move needed `wanted` substeps and got fewer
        Sweep,
        Leap,   ///< the whole displacement, unchecked
        Sample, ///< one edge's probe points; `margin` is the tolerance
        Correct,
        Trial,  ///< a copy of the box, one cell on
        Ground, ///< the test for `down`
        Unseen, ///< solid cells that the resolver missed
        Remark, ///< only `text`
    };

    Kind kind = Kind::Sweep;
    std::int64_t substep = 1; ///< counted from 1
    std::int64_t substeps = 1;
    std::int64_t merged = 1; ///< how many substeps were taken as one, where nothing could change between them
    Side side = Side::Down;  ///< the direction of travel, or the edge in question
    double wanted = 0;       ///< signed pixels along that side's axis
    double margin = 0;
    Box from;
    Box to;
    bool contact = false;
    std::vector<Test> tests;
    std::string text; ///< an outside engine's own words, which replace ours

    [[nodiscard]] Axis axis() const { return axisOf(side); }
    [[nodiscard]] double moved() const { return to.low(axis()) - from.low(axis()); }
};

/// The facts of one move, in the order in which the resolver established them.
using Trace = std::vector<Stage>;

/// A resolver's handle on a trace that may not exist. It takes functions, not facts, so that nothing is built
/// unless someone is looking.
class Tracer {
public:
    Tracer() = default;
    Tracer(Trace& trace) : m_trace(&trace) {}

    explicit operator bool() const { return !kCompact && m_trace != nullptr; }

    /// Opens the Stage that `make` returns.
    template <typename Make>
    void begin(Make make) const
    {
        if (*this) [[unlikely]]
            m_trace->push_back(make());
    }

    /// Adds the Test that `make` returns to the open stage.
    template <typename Make>
    void test(Make make) const
    {
        if (*this) [[unlikely]]
            add(make());
    }

    /// Closes the open stage.
    void end(const Box& to, bool contact = false) const
    {
        if (*this) [[unlikely]] {
            m_trace->back().to = to;
            m_trace->back().contact = contact;
        }
    }

private:
    void add(const Test& found) const;

    Trace* m_trace = nullptr;
};

/// Whether the verdict stopped the box or holds it up.
[[nodiscard]] bool isContact(Verdict verdict);

/// Whether the verdict explains why something that might have stopped the box did not.
[[nodiscard]] bool isMiss(Verdict verdict);

} // namespace tilestep
