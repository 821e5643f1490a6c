#include "survey_painter.h"

#include "formats/strings.h"
#include "session/world_survey.h"

namespace tilestep {
namespace {

QColor colorOfKeyStep(int step)
{
    constexpr std::array kOfSteps{colors::kSweep, colors::kBox, colors::kMask, colors::kMiss};
    return step > 0 ? kOfSteps[(step - 1) % kOfSteps.size()] : colors::kGhost;
}

/// That of the last key that it needs.
QColor colorOfVerdict(const Survey& survey, const Survey::Visit& visit)
{
    if (visit.outcome != ReachResult::Outcome::Reached)
        return visit.outcome == ReachResult::Outcome::Unreachable ? colors::kContact : colors::kGhost;
    int step = 0;
    for (const Survey::Need& need : visit.needs)
        step = std::max(step, survey.keys[need.key].step);
    return visit.needs.empty() ? colors::kGood : colorOfKeyStep(step);
}

} // namespace

void paintVerdict(QPainter& painter, const QRectF& area, const Survey& survey, const Survey::Visit& visit)
{
    const QColor color = colorOfVerdict(survey, visit);
    const QRect rect = area.toRect();
    if (visit.outcome == ReachResult::Outcome::Reached) {
        painter.fillRect(rect, faded(color, visit.needs.empty() ? 0.12 : 0.22));
        if (!visit.needs.empty())
            painter.fillRect(rect, QBrush(faded(color, 0.5), Qt::BDiagPattern));
    } else {
        painter.fillRect(rect, faded(colors::kRim, 0.55));
        painter.fillRect(rect, QBrush(faded(color, 0.6), visit.outcome == ReachResult::Outcome::Unreachable
                                                             ? Qt::DiagCrossPattern
                                                             : Qt::Dense7Pattern));
    }
}

void paintVerdictBadges(QPainter& painter, const QRectF& area, const Survey& survey, const Survey::Visit& visit,
                        Badges& badges)
{
    constexpr int kLine = Badges::kHeight + 2;
    int lines = floorToInt(area.height() / kLine) - 1; // the first has the room's name
    QPointF corner = area.bottomLeft() + QPointF(2, -kLine);
    if (const QString held = lines >= 2 ? heldOn(visit) : QString(); !held.isEmpty()) {
        badges.paint(painter, corner, {held}, area.width() - 4);
        corner.ry() -= kLine;
        --lines;
    }
    if (lines >= 1)
        badges.paint(painter, corner, {verdictOf(survey, visit), colors::kRim, colorOfVerdict(survey, visit)},
                     area.width() - 4);
}

std::vector<SurveyMark> surveyMarksOf(const WorldLayout& layout, const Survey& survey)
{
    const Project& project = layout.project();
    std::vector<SurveyMark> marks;
    const auto add = [&](int room, const SurveyMark& mark) {
        const QRectF seen = layout.seenPartOf(room);
        if (!layout.isFaint(room) && !seen.isEmpty() && seen.adjusted(-8, -8, 8, 8).contains(mark.at))
            marks.push_back(mark);
    };
    for (int key = 0; key < std::ssize(survey.keys); ++key) {
        for (const EntityId giver : survey.keys[key].from)
            add(giver.room, {false, key, layout.centreOf(giver)});
    }
    for (int index = 0; index < std::ssize(survey.softlocks); ++index) {
        const Softlock& softlock = survey.softlocks[index];
        const Vec2 middle = softlock.at + project[softlock.room].level.map.tileSize() / 2;
        add(softlock.room, {true, index, layout.toScreen(softlock.room, middle)});
    }
    return marks;
}

void paintSurveyMarks(OverlayPainter& overlay, const WorldLayout& layout, const Survey& survey)
{
    constexpr std::size_t kMostNamed = 24;
    const std::vector<SurveyMark> marks = surveyMarksOf(layout, survey);
    for (const SurveyMark& mark : marks) {
        const Vec2 at = fromQt(mark.at);
        const Box box = Box{}.at(at).grown(SurveyMark::kRadius);
        if (mark.isSoftlock) {
            const bool isProved = survey.softlocks[mark.index].isProved;
            const OverlayPainter::Pen pen{isProved ? colors::kContact : colors::kMiss,
                                          isProved ? Qt::SolidLine : Qt::DashLine, 2};
            overlay.outline(box.grown(-1), pen);
            overlay.cross(box.grown(-1), {pen.color, Qt::SolidLine, 2});
            if (marks.size() <= kMostNamed)
                overlay.label(at, QObject::tr("softlock %1").arg(mark.index + 1), pen.color, Side::Right, 11);
            continue;
        }
        const Survey::Key& key = survey.keys[mark.index];
        overlay.dot(at, colorOfKeyStep(key.step), true, SurveyMark::kRadius);
        overlay.painter().setPen(colors::kRim);
        overlay.painter().drawText(overlay.view().toScreen(box.grown(4)), Qt::AlignCenter,
                                   key.step > 0 ? QString::number(key.step) : "?");
        if (marks.size() <= kMostNamed)
            overlay.label(at, toQt(key.name), colorOfKeyStep(key.step), Side::Right, 10);
    }
}

} // namespace tilestep
