#pragma once

#include "canvas/editor_settings.h"
#include "playback/survey.h"

namespace tilestep {

/// The objects that make up one open level, for the views and panels to work with. All of them outlive those.
struct Workbench {
    EditContext& context;
    Playback& playback;
    Investigation& investigation;
    Survey& survey;
    ImageStore& images;
    EditorSettings& settings;

    [[nodiscard]] Document& document() const { return context.document(); }
    [[nodiscard]] const Level& level() const { return context.level(); }
    [[nodiscard]] Scene scene() const { return Scene::of(level(), playback, investigation); }
};

} // namespace tilestep
