#include "overlays.h"

#include "entity_painter.h"
#include "formats/strings.h"
#include "tile_symbols.h"

#include <tilestep/geometry/text.h>

namespace tilestep {
namespace {

const OverlayPainter::Pen kBoxPen{colors::kBox};
const OverlayPainter::Pen kSweepPen{colors::kSweep, Qt::DashLine};
const OverlayPainter::Pen kTestedPen{faded(colors::kPlain, 0.75), Qt::DotLine, 1};
const OverlayPainter::Pen kBlockingPen{colors::kContact, Qt::SolidLine, 1.5};
const OverlayPainter::Pen kMissedPen{colors::kMiss, Qt::DashDotLine, 2};

Segment edgeOf(const Box& box, Side side)
{
    const Axis along = across(axisOf(side));
    const Vec2 from = box.at(axisOf(side), box.edge(side)).position();
    return {from, from + Vec2::along(along, box.size()[along])};
}

/// A bar on the side, and a wedge that presses on it from outside.
void paintContactFlag(OverlayPainter& overlay, const Box& box, Side side)
{
    const Segment edge = edgeOf(box, side);
    overlay.line(edge.from, edge.to, {colors::kContact, Qt::SolidLine, 3});
    const Vec2 outward = Vec2::along(axisOf(side), signOf(side));
    const QPointF tip = overlay.view().toScreen((edge.from + edge.to) / 2);
    const QPointF out(outward.x * 8, outward.y * 8);
    const QPointF aside(outward.y * 5, outward.x * 5);
    overlay.polygon(QList{tip, tip + out + aside, tip + out - aside}, colors::kContact);
}

void paintMaskPixels(OverlayPainter& overlay, const Box& box, const Mask& mask, QColor color)
{
    const Box area =
        Box::between({}, Pixel{mask.width(), mask.height()}.corner()).at(Pixel::containing(box.position()).corner());
    if (!overlaps(area, overlay.view().visible()))
        return;
    // A checker of two strengths shows each pixel, and tells a mask from a tint.
    const Mask even(mask.width(), mask.height(), [&](int x, int y) { return (x + y) % 2 == 0 && mask.at(x, y); });
    overlay.painter().drawImage(overlay.view().toScreen(area), maskImage(mask, faded(color, 0.35)));
    overlay.painter().drawImage(overlay.view().toScreen(area), maskImage(even, faded(color, 0.6)));
}

void paintBlocking(OverlayPainter& overlay, const Box& area)
{
    overlay.fill(area, QBrush(colors::kContact, Qt::BDiagPattern));
    overlay.outline(area, kBlockingPen);
}

/// A slope blocks with its own part of the cell, not with the air beside it.
void paintBlockingSlope(OverlayPainter& overlay, const Box& cell, const Shape& slope)
{
    const double base = slope.ceiling ? cell.y : cell.bottom();
    const double up = slope.ceiling ? cell.h : -cell.h;
    const std::array<Vec2, 5> corners{{{cell.x, base},
                                       {cell.x, base + up * slope.left},
                                       {cell.right(), base + up * slope.right},
                                       {cell.right(), base},
                                       {cell.x, base}}};
    QPolygonF onScreen;
    for (const Vec2 corner : corners)
        onScreen << overlay.view().toScreen(corner);
    overlay.painter().setPen(Qt::NoPen);
    overlay.painter().setBrush(QBrush(colors::kContact, Qt::BDiagPattern));
    overlay.painter().drawPolygon(onScreen);
    overlay.path(corners, {}, kBlockingPen);
}

/// `shaped` is the map if the resolver knows its slopes, and otherwise null.
void paintTest(OverlayPainter& overlay, const Test& test, const TileMap* shaped)
{
    const auto* cell = std::get_if<Cell>(&test.subject);
    const bool isShape = std::holds_alternative<ShapeId>(test.subject);
    const Tile* tile = cell && shaped ? shaped->tileAt(*cell) : nullptr;
    if (isContact(test.verdict) && tile && tile->hasShape(Shape::Type::Slope))
        paintBlockingSlope(overlay, test.area, tile->shape);
    else if (isContact(test.verdict) && !std::holds_alternative<std::monostate>(test.subject) && !test.surface)
        paintBlocking(overlay, test.area);
    else if (isShape && test.surface && !isContact(test.verdict))
        return overlay.line(test.surface->from, test.surface->to, isMiss(test.verdict) ? kMissedPen : kTestedPen);
    else if (isMiss(test.verdict))
        overlay.outline(test.area, kMissedPen);
    else if (!test.point && !isContact(test.verdict))
        overlay.outline(test.area, kTestedPen);
    if (test.surface)
        overlay.line(test.surface->from, test.surface->to, {colors::kGood, Qt::SolidLine, 3});
    if (test.point)
        overlay.dot(*test.point, isContact(test.verdict) ? colors::kContact : colors::kPlain, isContact(test.verdict));
    if (test.verdict == Verdict::PixelsBlocked || test.verdict == Verdict::PixelsSupported)
        overlay.label(test.area.centre(), QObject::tr("%1 px").arg(test.amount), colors::kMask, Side::Down, 0);
}

void paintStage(OverlayPainter& overlay, const Stage& stage, const TileMap* shaped, bool labelled)
{
    for (const Test& test : stage.tests)
        paintTest(overlay, test, shaped);
    const Box wanted = stage.from.moved(stage.axis(), stage.wanted);
    switch (stage.kind) {
    case Stage::Kind::Sample:
        // The corners that the tolerance leaves unsampled.
        for (const Vec2 corner : {edgeOf(stage.from, stage.side).from, edgeOf(stage.from, stage.side).to})
            overlay.fill(intersection(stage.from, Box{}.at(corner).grown(stage.margin)),
                         QBrush(colors::kMiss, Qt::Dense6Pattern));
        return;
    case Stage::Kind::Trial:
        overlay.outline(wanted, kSweepPen);
        overlay.label(wanted.centre(), stage.contact ? QObject::tr("trial refused") : QObject::tr("trial"),
                      colors::kSweep);
        return;
    case Stage::Kind::Ground:
    case Stage::Kind::Unseen:
    case Stage::Kind::Stuck:
    case Stage::Kind::Remark:
    case Stage::Kind::Cap: return;
    default: break;
    }

    overlay.fill(hull(stage.from, stage.to), faded(colors::kSweep, 0.1));
    overlay.outline(stage.from, {faded(colors::kSweep, 0.8), Qt::DashLine, 1});
    overlay.arrow(stage.from.centre(), stage.to.centre(), {colors::kSweep});
    if (stage.contact && stage.kind != Stage::Kind::Correct && labelled)
        overlay.outline(wanted, {colors::kContact, Qt::DotLine, 1});
    if (labelled) {
        const QString axis = stage.kind == Stage::Kind::Leap
                                 ? QObject::tr("leap")
                                 : QString(stage.axis() == Axis::X ? "X " : "Y ") + toQt(signedText(stage.moved()));
        const QString ordinal =
            stage.substeps > 1 ? QString("%1/%2 ").arg(stage.substep).arg(stage.substeps) : QString();
        overlay.label({stage.to.centre().x, stage.to.y}, ordinal + axis, colors::kSweep, Side::Up, 10);
    }
}

void paintEncounter(OverlayPainter& overlay, const Simulation& simulation, const State& state, int entity,
                    const Encounter& encounter)
{
    const Silhouette own(encounter.box, simulation.actors()[entity].maskIn(state.entities[entity]));
    const Silhouette other(encounter.otherBox,
                           simulation.actors()[encounter.other].maskIn(state.entities[encounter.other]));
    const Box common = intersection(intersection(own.bounds(), other.bounds()), overlay.view().visible().grown(1));
    if (!common.empty() && common.w * common.h < 1e6) {
        const Pixel corner = Pixel::containing(common.position());
        const Mask shared(ceilToInt(common.w), ceilToInt(common.h), [&](int x, int y) {
            return own.covers({corner.x + x, corner.y + y}) && other.covers({corner.x + x, corner.y + y});
        });
        paintMaskPixels(overlay, common, shared, Qt::white);
    }
    const QString verdict = encounter.hit ? QObject::tr("hit: %1 px") : QObject::tr("graze: %1 px");
    overlay.label({encounter.otherBox.centre().x, encounter.otherBox.y}, verdict.arg(encounter.pixels),
                  encounter.hit ? colors::kContact : colors::kMiss);
}

/// Crosses out a player where it died, and marks what killed it.
void paintDeath(OverlayPainter& overlay, const Simulation& simulation, const State& state, const Event& death)
{
    const TileMap& map = *simulation.actors()[death.entity].map;
    const Box box = simulation.boxOf(state, death.entity);
    QString killer = QObject::tr("a pit");
    if (death.cause == Event::Cause::Tile) {
        const bool isShape = death.other >= 0;
        paintBlocking(overlay, isShape ? map.collisionShapes()[death.other].bounds() : map.boundsOf(death.cell));
        const std::string& name = isShape ? map.collisionShapes()[death.other].name : map.tileAt(death.cell)->name;
        killer = !name.empty() ? toQt(name) : isShape ? QObject::tr("a deadly shape") : QObject::tr("a deadly tile");
    } else if (death.cause == Event::Cause::Boundary) {
        killer = QObject::tr("leaving %1").arg(toQt((*simulation.level().boundaries)[death.other].name));
    } else if (death.cause != Event::Cause::Pit && death.other >= 0) {
        paintBlocking(overlay, simulation.boxOf(state, death.other));
        killer = toQt(simulation.actors()[death.other].entity->name);
    }
    overlay.cross(box, {colors::kContact, Qt::SolidLine, 3});
    const Box visible = overlay.view().visible();
    overlay.label(
        {std::clamp(box.centre().x, visible.x, visible.right()), std::clamp(box.y, visible.y, visible.bottom())},
        QObject::tr("killed by %1").arg(killer), colors::kContact, Side::Up, 28);
}

/// The entities in play and in view, or in a crowd only the followed one.
std::vector<int> entitiesToMark(const Viewport& view, const Simulation& simulation, const FrameSnapshot& snapshot)
{
    const Box visible = view.visible();
    const int followed = snapshot.report.trace ? snapshot.report.trace->entity : -1;
    std::vector<int> inView;
    for (int index = 0; index < std::ssize(snapshot.played().entities); ++index) {
        if (snapshot.played().entities[index].isInPlay()
            && (index == followed || overlaps(simulation.boxOf(snapshot.played(), index), visible)))
            inView.push_back(index);
    }
    if (inView.size() > kCrowd)
        std::erase_if(inView, [&](int index) { return index != followed; });
    return inView;
}

struct LegendEntry {
    QString text;
    std::function<void(OverlayPainter&, const Box&)> paint;
    QPointF place;
};

constexpr double kLegendRow = 18;
constexpr double kSwatch = 11;

std::vector<LegendEntry> layOutLegend(QFont font, double width, const Overlays& overlays)
{
    std::vector<LegendEntry> entries;
    const auto addOutline = [&](const char* text, const OverlayPainter::Pen& pen) {
        entries.push_back(
            {QObject::tr(text), [pen](OverlayPainter& overlay, const Box& box) { overlay.outline(box, pen); }});
    };
    if (overlays.boxes)
        addOutline("box", kBoxPen);
    if (overlays.substeps) {
        addOutline("substep", kSweepPen);
        addOutline("tested", kTestedPen);
        entries.push_back({QObject::tr("blocks"), paintBlocking});
        addOutline("missed", kMissedPen);
        entries.push_back(
            {QObject::tr("ground"), [](OverlayPainter& overlay, const Box& box) {
                 overlay.line({box.x, box.bottom()}, {box.right(), box.y + 3}, {colors::kGood, Qt::SolidLine, 3});
             }});
    }
    if (overlays.masks)
        entries.push_back({QObject::tr("mask"), [](OverlayPainter& overlay, const Box& box) {
                               overlay.fill(box, QBrush(colors::kMask, Qt::Dense4Pattern));
                           }});
    if (overlays.contacts)
        entries.push_back({QObject::tr("contact"), [](OverlayPainter& overlay, const Box& box) {
                               paintContactFlag(overlay, {box.x, box.y, 2, box.h}, Side::Right);
                           }});

    font.setPixelSize(11);
    QPointF place(6, 4);
    for (LegendEntry& entry : entries) {
        const double length = kSwatch + 5 + QFontMetricsF(font).horizontalAdvance(entry.text);
        if (place.x() + length > width - 4 && place.x() > 6)
            place = {6, place.y() + kLegendRow};
        entry.place = place;
        place.rx() += length + 10;
    }
    return entries;
}

} // namespace

void paintOverlays(OverlayPainter& overlay, const Simulation& simulation, const FrameSnapshot& snapshot,
                   std::optional<int> stage, const Overlays& overlays)
{
    const std::vector<const Stage*> stages = snapshot.stages();
    const std::optional<EntityTrace>& trace = snapshot.report.trace;
    if (overlays.substeps) {
        constexpr std::ptrdiff_t kMostLabelled = 6;
        const std::ptrdiff_t shown = stage ? *stage + 1 : std::ssize(stages);
        for (int index = 0; index < shown; ++index) {
            overlay.painter().setOpacity(stage && index < *stage ? 0.35 : 1);
            const Resolver& resolver = *simulation.actors()[trace->entity].resolver;
            paintStage(overlay, *stages[index],
                       resolver.knowsShapes && resolver.grain != Resolver::Grain::Cell
                           ? simulation.actors()[trace->entity].map
                           : nullptr,
                       stage ? index == *stage
                             : shown <= kMostLabelled && overlay.view().zoom >= 4 && stages[index]->moved() != 0);
        }
        overlay.painter().setOpacity(1);
    }

    for (const int index : entitiesToMark(overlay.view(), simulation, snapshot)) {
        const EntityState& state = snapshot.played().entities[index];
        const Simulation::Actor& actor = simulation.actors()[index];
        const bool followed = trace && trace->entity == index;
        const Box box = followed && stage ? stages[*stage]->to : simulation.boxOf(snapshot.played(), index);

        if (overlays.masks && actor.entity->mask)
            paintMaskPixels(overlay, box, *actor.maskIn(state), colors::kMask);
        else if (overlays.masks && actor.resolver->grain == Resolver::Grain::Pixel && actor.usesResolver())
            overlay.fill(Silhouette(box, nullptr).bounds(), QBrush(colors::kMask, Qt::Dense4Pattern));
        if (overlays.boxes)
            overlay.outline(box, followed ? kBoxPen : OverlayPainter::Pen{faded(colors::kBox, 0.7), Qt::SolidLine, 1});

        for (const Side side : kSides) {
            const bool touching =
                followed && stage ? stages[*stage]->contact && stages[*stage]->side == side : state.contacts.has(side);
            if (!overlays.contacts || !touching)
                continue;
            paintContactFlag(overlay, box, side);
            if (followed)
                overlay.label((edgeOf(box, side).from + edgeOf(box, side).to) / 2, toQt(nameOf(side)), colors::kContact,
                              side, 10);
        }
    }

    if (overlays.masks && trace && !stage) {
        for (const Encounter& encounter : trace->encounters)
            paintEncounter(overlay, simulation, snapshot.played(), trace->entity, encounter);
    }
    for (const Event& event : snapshot.report.events) {
        if (event.kind == Event::Kind::Died && overlays.boxes && trace && event.entity == trace->entity && !stage
            && snapshot.report.beforeRespawn)
            paintDeath(overlay, simulation, snapshot.played(), event);
    }
}

void paintLitReason(OverlayPainter& overlay, const Reason& reason)
{
    for (const Box& area : reason.areas) {
        overlay.fill(area, faded(Qt::white, 0.3));
        overlay.outline(area, {Qt::white, Qt::SolidLine, 3});
    }
    for (const Segment& edge : reason.edges)
        overlay.line(edge.from, edge.to, {Qt::white, Qt::SolidLine, 4});
    if (reason.point)
        overlay.dot(*reason.point, Qt::white, true, 6);
}

double legendHeight(const QFont& font, double width, const Overlays& overlays)
{
    const std::vector<LegendEntry> entries = layOutLegend(font, width, overlays);
    return entries.empty() ? 0 : entries.back().place.y() + kLegendRow;
}

void paintLegend(QPainter& painter, const QRectF& area, const Overlays& overlays)
{
    const QPointF corner(area.x(), area.bottom() - legendHeight(painter.font(), area.width(), overlays));
    painter.fillRect(QRectF(corner, area.bottomRight()), faded(colors::kRim, 0.88));
    OverlayPainter overlay(painter, {.size = {area.right(), area.bottom()}});
    for (const LegendEntry& entry : layOutLegend(painter.font(), area.width(), overlays)) {
        const QPointF place = corner + entry.place;
        entry.paint(overlay, {place.x(), place.y() + 1, kSwatch, kSwatch});
        painter.setPen(colors::kPlain);
        painter.drawText(place + QPointF(kSwatch + 5, kSwatch), entry.text);
    }
}

} // namespace tilestep
