#include "box_cast.h"

namespace tilestep {
namespace {

/// A line that keeps a box and a part apart, until the box's top-left corner is behind it.
struct PartingLine {
    Vec2 normal;
    Vec2 through;

    [[nodiscard]] double depthOf(Vec2 corner) const
    {
        return normal.x * (through.x - corner.x) + normal.y * (through.y - corner.y);
    }
};

/// A box overlaps a part while it is behind all of these. Slanted faces come first and sides last, which is the order
/// of choice where it crosses two at once.
std::array<PartingLine, 6> partingLines(const ConvexPart& part, Vec2 size)
{
    const PartingLine above{{0, -1}, {0, std::min(part.top.from.y, part.top.to.y) - size.y}};
    const PartingLine below{{0, 1}, {0, std::max(part.bottom.from.y, part.bottom.to.y)}};
    const auto along = [size](Vec2 normal, Vec2 point) {
        return PartingLine{normal, point - Vec2{normal.x < 0 ? size.x : 0, normal.y < 0 ? size.y : 0}};
    };
    return {along(part.topNormal, part.top.from),
            along(part.bottomNormal, part.bottom.from),
            above,
            below,
            PartingLine{{-1, 0}, {part.top.from.x - size.x, 0}},
            PartingLine{{1, 0}, {part.top.to.x, 0}}};
}

class BoxCaster final : public PartVisitor {
public:
    BoxCaster(const TileMap& map, const QueryPath& path)
        : m_map(map), m_path(path), m_slack(slackFor(path.box)),
          m_instant(m_slack / std::max(path.delta.length(), m_slack))
    {
    }

    [[nodiscard]] const std::optional<QueryHit>& hit() const { return m_hit; }
    [[nodiscard]] double horizon() const override { return m_hit ? m_hit->time + m_instant : 1; }

    void visit(const ConvexPart& part) override
    {
        const Vec2 from = m_path.box.position();
        const auto lines = partingLines(part, m_path.box.size());
        std::array<double, 6> crossings{};
        double entry = -1;
        double deepFrom = 0;
        double deepUntil = 1;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            const double depth = lines[index].depthOf(from);
            const double gain = -(lines[index].normal.x * m_path.delta.x + lines[index].normal.y * m_path.delta.y);
            crossings[index] = -HUGE_VAL;
            if (depth > m_slack) {
                if (gain < 0)
                    deepUntil = std::min(deepUntil, (m_slack - depth) / gain);
                continue;
            }
            if (depth + gain <= m_slack)
                return;
            crossings[index] = std::max(0.0, -depth / gain);
            entry = std::max(entry, crossings[index]);
            deepFrom = std::max(deepFrom, (m_slack - depth) / gain);
        }
        if (entry < 0) {
            if (part.kind == ConvexPart::Kind::Solid)
                offer({.at = from, .target = part.target, .inside = true}, false);
            return;
        }
        if (deepFrom >= deepUntil)
            return;

        const PartingLine* met = nullptr;
        bool atCorner = false;
        for (std::size_t index = 0; index < lines.size(); ++index) {
            if (crossings[index] < entry - m_instant)
                continue;
            if (met)
                atCorner = atCorner || met->normal != lines[index].normal;
            if ((!met || met->normal == lines[index].normal) && part.stopsAt(lines[index].normal))
                met = &lines[index];
        }
        if (!met)
            return;
        Vec2 at = from + m_path.delta * entry;
        for (const Axis axis : kAxes) {
            if (met->normal[across(axis)] == 0 && entry > 0)
                at[axis] = met->through[axis];
        }
        offer({.time = entry, .at = at, .normal = met->normal, .target = part.target}, atCorner);
    }

private:
    /// A corner yields to a face that is met at the same time, since it may be no more than a seam in that face.
    void offer(const QueryHit& hit, bool atCorner)
    {
        const auto wins = [&](const QueryHit& other) {
            if (hit.inside != other.inside)
                return hit.inside;
            if (std::abs(hit.time - other.time) > m_instant)
                return hit.time < other.time;
            return atCorner != m_atCorner ? m_atCorner : winsTie(hit, other, m_path, m_map);
        };
        if (!m_hit || wins(*m_hit)) {
            m_hit = hit;
            m_atCorner = atCorner;
        }
    }

    const TileMap& m_map;
    QueryPath m_path;
    double m_slack;
    double m_instant; ///< the share of the move that covers the slack
    std::optional<QueryHit> m_hit;
    bool m_atCorner = false;
};

} // namespace

std::optional<QueryHit> castBox(const QueryScene& scene, const QueryPath& path)
{
    BoxCaster caster(scene.map(), path);
    scene.visitMapAlong(path, caster);
    scene.visitEntities(path, caster);
    return caster.hit();
}

bool overlaps(const Box& box, const ConvexPart& part)
{
    return std::ranges::all_of(partingLines(part, box.size()),
                               [&](const PartingLine& line) { return line.depthOf(box.position()) > slackFor(box); });
}

} // namespace tilestep
