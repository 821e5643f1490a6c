#include "ray_cast.h"

#include "box_cast.h"

// A ray is followed as two, a hair to its left and a hair to its right, and ends where the later of them does. Neither
// can pass through a corner or run along a face, so each meets an outline cleanly, whatever parts that is made of.

namespace tilestep {
namespace {

double slackOfRay(Vec2 from, Vec2 to)
{
    return std::max(1e-7, 1e-15 * std::max({std::abs(from.x), std::abs(from.y), std::abs(to.x), std::abs(to.y)}));
}

class RayCaster final : public PartVisitor {
public:
    RayCaster(const TileMap& map, Vec2 from, Vec2 to)
        : m_map(map), m_path{Box{}.at(from), to - from}, m_hair(slackOfRay(from, to) * m_path.delta.length()),
          m_instant(slackOfRay(from, to) / m_path.delta.length())
    {
    }

    [[nodiscard]] const QueryPath& path() const { return m_path; }

    void assume(const QueryHit& hit) { m_flanks[0].first = m_flanks[1].first = Crossing{hit, HUGE_VAL}; }

    [[nodiscard]] double horizon() const override
    {
        const auto& [left, right] = m_flanks;
        return left.first && right.first ? std::max(left.first->hit.time, right.first->hit.time) + m_instant : 1;
    }

    void visit(const ConvexPart& part) override
    {
        const Outline corners{part.top.from, part.top.to, part.bottom.to, part.bottom.from};
        Offsets offsets{};
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const Vec2 away = corners[index] - m_path.box.position();
            offsets[index] = m_path.delta.x * away.y - m_path.delta.y * away.x;
        }
        cross(part, corners, offsets, -m_hair, m_flanks[0]);
        cross(part, corners, offsets, m_hair, m_flanks[1]);
    }

    [[nodiscard]] std::optional<QueryHit> hit() const
    {
        if (!m_flanks[0].first || !m_flanks[1].first)
            return std::nullopt;
        const QueryHit left = m_flanks[0].hit();
        const QueryHit right = m_flanks[1].hit();
        if (left.inside != right.inside)
            return left.inside ? right : left;
        if (std::abs(left.time - right.time) > m_instant)
            return left.time > right.time ? left : right;
        return winsTie(left, right, m_path, m_map) ? left : right;
    }

private:
    using Outline = std::array<Vec2, 4>;   ///< clockwise from the top left
    using Offsets = std::array<double, 4>; ///< of those corners to the ray's right, times its length

    struct Crossing {
        QueryHit hit;
        double exit = 0;
    };

    /// What one of the two rays has met.
    struct Flank {
        std::optional<Crossing> first;
        std::optional<Vec2> clipped; ///< the normal of a corner that it cuts as it starts, which hides what is behind

        [[nodiscard]] QueryHit hit() const
        {
            QueryHit found = first->hit;
            if (clipped && found.time == 0 && !found.inside)
                found.normal = *clipped;
            return found;
        }
    };

    /// When the ray meets the face from `a` to `b`, or else is level with the nearer end.
    [[nodiscard]] double timeAt(Vec2 a, Vec2 b, double offsetA, double offsetB) const
    {
        const Vec2 from = m_path.box.position();
        const Vec2 delta = m_path.delta;
        const double share = offsetA / (offsetA - offsetB);
        if (share >= 0 && share <= 1 && (a.x == b.x || a.y == b.y))
            return a.x == b.x ? (a.x - from.x) / delta.x : (a.y - from.y) / delta.y;
        const Vec2 away = (share >= 1 ? b : a + (b - a) * std::max(share, 0.0)) - from;
        return (away.x * delta.x + away.y * delta.y) / (delta.x * delta.x + delta.y * delta.y);
    }

    void cross(const ConvexPart& part, const Outline& corners, const Offsets& offsets, double shift, Flank& flank) const
    {
        std::optional<std::size_t> face;
        double entry = 0;
        double exit = 0;
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const std::size_t next = (index + 1) % corners.size();
            const bool enters = offsets[index] > shift;
            if (enters == (offsets[next] > shift))
                continue;
            (enters ? entry : exit) = timeAt(corners[index], corners[next], offsets[index], offsets[next]);
            face = enters ? index : face;
        }
        if (!face || entry > 1 + m_instant)
            return;

        const Vec2 from = m_path.box.position();
        if (entry < -m_instant) {
            if (exit > m_instant && part.kind == ConvexPart::Kind::Solid)
                offer({{.at = from, .target = part.target, .inside = true}, exit}, flank);
            return;
        }
        const Vec2 normal = std::array{part.topNormal, Vec2{1, 0}, part.bottomNormal, Vec2{-1, 0}}[*face];
        if (!part.stopsAt(normal))
            return;
        if (exit <= m_instant && part.kind != ConvexPart::Kind::OneWay) {
            if (part.top != part.bottom && part.top.from.x != part.top.to.x)
                flank.clipped = normal;
            return;
        }
        const double time = entry <= m_instant ? 0 : std::min(entry, 1.0);
        Vec2 at = from + m_path.delta * time;
        for (const Axis axis : kAxes) {
            if (normal[across(axis)] == 0)
                at[axis] = corners[*face][axis];
        }
        offer({{.time = time, .at = at, .normal = normal, .target = part.target}, exit}, flank);
    }

    void offer(const Crossing& crossing, Flank& flank) const
    {
        const auto wins = [&](const Crossing& other) {
            const QueryHit& a = crossing.hit;
            const QueryHit& b = other.hit;
            if (a.inside != b.inside)
                return a.inside;
            if (std::abs(a.time - b.time) > m_instant)
                return a.time < b.time;
            // Near a seam, the ray cuts the corner of one part and then enters the next by a face that is hidden.
            const bool alike =
                (a.target.kind == QueryTarget::Kind::Entity) == (b.target.kind == QueryTarget::Kind::Entity);
            if (alike && a.normal != b.normal && crossing.exit != other.exit)
                return crossing.exit < other.exit;
            return winsTie(a, b, m_path, m_map);
        };
        if (!flank.first || wins(*flank.first))
            flank.first = crossing;
    }

    const TileMap& m_map;
    QueryPath m_path;
    double m_hair;    ///< the slack, as an offset
    double m_instant; ///< and as a share of the ray
    std::array<Flank, 2> m_flanks;
};

/// Finds the first solid thing that a box overlaps.
class SolidFinder final : public PartVisitor {
public:
    explicit SolidFinder(const Box& box) : m_box(box) {}

    [[nodiscard]] const std::optional<QueryTarget>& found() const { return m_found; }

    void visit(const ConvexPart& part) override
    {
        if (!m_found && part.kind == ConvexPart::Kind::Solid && overlaps(m_box, part))
            m_found = part.target;
    }

private:
    Box m_box;
    std::optional<QueryTarget> m_found;
};

/// A point is inside if it has something solid all around it, as it has on the seam between two tiles.
std::optional<QueryHit> hitAround(const QueryScene& scene, Vec2 point)
{
    const double step = 16 * slackOfRay(point, point);
    std::optional<QueryTarget> target;
    for (const Vec2 way :
         std::array<Vec2, 8>{{{-1, -2}, {1, -2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1}, {-1, 2}, {1, 2}}}) {
        const Box probe = Box{}.at(point + way * step).grown(step / 4);
        SolidFinder finder(probe);
        scene.visitMapIn(probe, finder);
        scene.visitEntities({probe}, finder);
        target = finder.found();
        if (!target)
            return std::nullopt;
    }
    return QueryHit{.at = point, .target = *target, .inside = true};
}

std::optional<QueryHit> finishRay(const QueryScene& scene, RayCaster& caster)
{
    scene.visitEntities(caster.path(), caster);
    const auto hit = caster.hit();
    if (hit && hit->time == 0 && !hit->inside)
        return hitAround(scene, caster.path().box.position()).value_or(*hit);
    return hit;
}

} // namespace

std::optional<QueryHit> castRay(const QueryScene& scene, Vec2 from, Vec2 to)
{
    if ((to - from).length() <= 2 * slackOfRay(from, to))
        return hitAround(scene, from);
    RayCaster caster(scene.map(), from, to);
    scene.visitMapAlong(caster.path(), caster);
    return finishRay(scene, caster);
}

std::optional<QueryHit> castRayAtEntities(const QueryScene& scene, Vec2 from, Vec2 to,
                                          const std::optional<QueryHit>& onMap)
{
    RayCaster caster(scene.map(), from, to);
    if (onMap)
        caster.assume(*onMap);
    return finishRay(scene, caster);
}

} // namespace tilestep
