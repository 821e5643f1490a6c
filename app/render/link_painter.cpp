#include "link_painter.h"

#include "entity_painter.h"
#include "formats/strings.h"

namespace tilestep {
namespace {

/// The share of `step`, from the middle of a box, that lies inside it.
double shareInside(const Box& box, Vec2 step)
{
    return 0.5 / std::max(std::abs(step.x) / box.w, std::abs(step.y) / box.h);
}

} // namespace

OverlayPainter::Pen penOfLink(Link::Kind kind)
{
    return kind == Link::Kind::GoTo ? OverlayPainter::Pen{colors::kMask, Qt::DashLine}
                                    : OverlayPainter::Pen{colors::kMiss};
}

Segment arrowOf(const Level& level, const Link& link, double zoom)
{
    const Box& from = level.entities[link.entity].box;
    const Box& to = level.entities[link.target.value_or(link.entity)].box;
    const Vec2 step = to.centre() - from.centre();
    if (step == Vec2{})
        return {{from.right(), from.y}, Vec2{from.right(), from.y} + Vec2{22, -22} / zoom};
    const Vec2 start = from.centre() + Vec2{-step.y, step.x} * (4 / zoom / step.length());
    const double leaves = shareInside(from, step);
    const double arrives = 1 - shareInside(to, step);
    const bool hasRoom = (arrives - leaves) * step.length() * zoom >= 12;
    return hasRoom ? Segment{start + step * leaves, start + step * arrives} : Segment{start, start + step};
}

void paintLinks(OverlayPainter& overlay, const Level& level, const std::set<std::string>& selected, bool isCrowded,
                const std::function<bool(const std::string&)>& isElsewhere)
{
    const bool singlesOut = !selected.empty() && std::ssize(selected) <= kCrowd;
    if (isCrowded && !singlesOut)
        return;
    for (const Link& link : linksOf(level)) {
        const bool isChosen =
            singlesOut && (selected.contains(level.entities[link.entity].name) || selected.contains(link.name));
        const Segment arrow = arrowOf(level, link, overlay.view().zoom);
        const Box bounds = Box{}.at(arrow.from).swept(arrow.to - arrow.from).grown(1);
        if ((isCrowded && !isChosen) || !overlaps(bounds, overlay.view().visible()))
            continue;
        if (!link.target && isElsewhere(link.name)) {
            overlay.arrow(arrow.from, arrow.to, penOfLink(link.kind));
            overlay.label(arrow.to, toQt(link.name), penOfLink(link.kind).color, Side::Right);
            continue;
        }
        if (!link.target) {
            overlay.arrow(arrow.from, arrow.to, {colors::kContact, Qt::DotLine});
            overlay.label(arrow.to, QObject::tr("%1 is missing").arg(toQt(link.name)), colors::kContact, Side::Right);
            continue;
        }
        OverlayPainter::Pen pen = penOfLink(link.kind);
        pen.width = isChosen ? 2 : 1.2;
        overlay.arrow(arrow.from, arrow.to, pen);
        constexpr double kShortestNamed = 110;
        if ((arrow.to - arrow.from).length() * overlay.view().zoom >= kShortestNamed && selected.size() == 1
            && selected.contains(level.entities[link.entity].name))
            overlay.label((arrow.from + arrow.to) / 2,
                          link.kind == Link::Kind::GoTo ? QObject::tr("sends to") : QObject::tr("toggles"), pen.color,
                          Side::Down);
    }
}

} // namespace tilestep
