#include "canvas_overlays.h"

#include "cell_painter.h"
#include "document/edits/shape_edits.h"

namespace tilestep {
namespace {

void paintProofs(OverlayPainter& overlay, const LevelAnalysis& analysis, int room)
{
    if (const auto& obstacle = analysis.reached()->obstacle; obstacle && analysis.reached()->obstacleRoom == room) {
        overlay.fill(*obstacle, QBrush(colors::kContact, Qt::BDiagPattern));
        overlay.outline(*obstacle, {colors::kContact, Qt::SolidLine, 2});
        overlay.label({obstacle->centre().x, obstacle->bottom()}, LevelAnalysis::tr("obstacle"), colors::kContact,
                      Side::Down);
    }
    for (int number = 0; const Softlock& softlock : analysis.reached()->softlocks) {
        ++number;
        if (softlock.room != room)
            continue;
        const Box box = analysis.boxOf(softlock);
        const OverlayPainter::Pen pen{softlock.isProved ? colors::kContact : colors::kMiss,
                                      softlock.isProved ? Qt::SolidLine : Qt::DashLine, 2};
        overlay.outline(box, pen);
        overlay.cross(box, pen);
        overlay.label({box.centre().x, box.bottom()}, LevelAnalysis::tr("softlock %1").arg(number), pen.color,
                      Side::Down, 5);
    }
}

void paintSearches(OverlayPainter& overlay, const LevelAnalysis& analysis)
{
    const Simulation searched = analysis.searchedInHand();
    const Level& level = searched.level();
    const int room = searched.room();
    const QColor unseen = faded(colors::kRim, 0.6);
    const auto tint = [&](const Grid& cells, const std::function<QColor(std::int32_t)>& colorOf) {
        CellColorPainter(colorOf).paint(overlay.painter(), overlay.view(), {cells, level.map.tileSize()});
    };
    if (const auto& hunted = analysis.hunted(); hunted && !analysis.reached()) {
        tint(analysis.heatIn(room) ? *analysis.heatIn(room) : Grid(level.map.cols(), level.map.rows()),
             [&](std::int32_t frames) {
                 const double warmth = std::min(std::log10(frames + 1.0) / 5, 1.0);
                 return warmth == 0 ? unseen
                                    : faded(QColor::fromHsv(floorToInt(300 + 110 * warmth) % 360, 220,
                                                            floorToInt(130 + 125 * warmth)),
                                            0.65);
             });
        for (const HuntFinding& found : hunted->findings) {
            if (found.finding.room != room)
                continue;
            const Box box = level.entities[found.finding.entity].box.at(found.finding.at);
            overlay.cross(box, {colors::kPlain, Qt::SolidLine, 2});
            if (hunted->findings.size() <= 16)
                overlay.label({box.centre().x, box.y}, toQt(found.finding.kindName()), colors::kContact);
        }
    }
    if (analysis.reached()) {
        const ReachResult::RoomMap reached = analysis.reachedIn(room);
        // With a proof, dark means that the hero can never be there, and not just that it was not seen there.
        const bool isBounded = reached.within.rows() > 0;
        if (isBounded)
            tint(reached.within, [&](std::int32_t within) { return faded(unseen, within != 0 ? 0 : 1); });
        if (reached.visited.rows() > 0)
            tint(reached.visited, [&](std::int32_t visited) {
                return visited != 0 ? faded(colors::kGood, 0.25) : faded(unseen, isBounded ? 0 : 1);
            });
        paintProofs(overlay, analysis, room);
        for (const Cell trap : reached.traps)
            overlay.cross(level.map.boundsOf(trap), {colors::kContact});
        for (const int entity : reached.missed) {
            const Box box = level.entities[entity].box;
            overlay.outline(box.grown(2), {colors::kMiss, Qt::SolidLine, 2});
            overlay.label({box.centre().x, box.bottom()}, LevelAnalysis::tr("not reached"), colors::kMiss, Side::Down,
                          5);
        }
    }
}

} // namespace

void paintAnalysis(OverlayPainter& overlay, const LevelAnalysis& analysis)
{
    if (analysis.hunted() || analysis.reached())
        paintSearches(overlay, analysis);
    if (analysis.pointedAt())
        overlay.outline(analysis.pointedAt()->grown(2 / overlay.view().zoom), {colors::kMiss, Qt::SolidLine, 3});
}

void paintSelection(OverlayPainter& overlay, const TileMap& map, const CellSet& cells)
{
    if (cells.empty())
        return;
    const Viewport& view = overlay.view();
    CellColorPainter tint([](std::int32_t member) { return faded(colors::kBox, member != 0 ? 0.2 : 0); });
    tint.paint(overlay.painter(), view, {cells.members(), map.tileSize()});
    if (!view.tellsCellsApart(map))
        return overlay.outline(boundsOf(map, cells.bounds()), {colors::kBox, Qt::DashLine});
    for (const Cell cell : cells.bounds().clippedTo(view.visibleCells(map))) {
        if (!cells.contains(cell))
            continue;
        const Box box = map.boundsOf(cell);
        for (const Side side : kSides) {
            Cell neighbour = cell;
            neighbour[axisOf(side)] += signOf(side);
            if (!cells.contains(neighbour))
                overlay.painter().fillRect(
                    view.snapped(intersection(box, map.boundsOf(neighbour))).adjusted(-1, -1, 1, 1), colors::kBox);
        }
    }
}

void paintShapeOutline(OverlayPainter& overlay, const CollisionShape& shape, const OverlayPainter::Pen& pen)
{
    std::vector<Vec2> points = shape.points;
    if (!shape.isLine)
        points.push_back(points.front());
    overlay.path(points, {}, pen);
}

void paintShapeHandles(OverlayPainter& overlay, std::span<const CollisionShape> shapes, int shape)
{
    const Box visible = overlay.view().visible();
    for (const auto& [grip, place] : handlesOf(shapes, shape)) {
        if (!visible.contains(place))
            continue;
        if (grip.part == ShapeGrip::Part::Side)
            overlay.dot(place, colors::kPlain, false, 2);
        else
            overlay.handle(place, colors::kPlain);
    }
}

} // namespace tilestep
