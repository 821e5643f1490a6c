#pragma once

#include "badges.h"
#include "render/overlay_painter.h"
#include "world_layout.h"

#include <tilestep/analysis/survey.h>

namespace tilestep {

/// Tints an area by what a visit needs. Each verdict also has a pattern of its own.
void paintVerdict(QPainter& painter, const QRectF& area, const Survey& survey, const Survey::Visit& visit);

/// The verdict in words and the items held, in the bottom-left corner of `area`, as far as there is space.
void paintVerdictBadges(QPainter& painter, const QRectF& area, const Survey& survey, const Survey::Visit& visit,
                        Badges& badges);

/// A key or a softlock, where it is on the surface.
struct SurveyMark {
    static constexpr double kRadius = 8;

    bool isSoftlock = false;
    int index = 0;
    QPointF at;
};

/// Those that are in sight.
[[nodiscard]] std::vector<SurveyMark> surveyMarksOf(const WorldLayout& layout, const Survey& survey);

/// The view of `overlay` is the surface itself.
void paintSurveyMarks(OverlayPainter& overlay, const WorldLayout& layout, const Survey& survey);

} // namespace tilestep
