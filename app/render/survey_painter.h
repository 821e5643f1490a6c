#pragma once

#include "playback/survey.h"
#include "render/marker.h"

namespace tilestep {

/// Paints over the map where a hunt has been and what it caught, or all that the hero can reach and what it cannot.
void paintSurvey(Marker& marker, const Level& level, const Survey& survey);

} // namespace tilestep
