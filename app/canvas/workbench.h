#pragma once

#include "editor_settings.h"
#include "render/scene.h"
#include "session/open_levels.h"
#include "tools/catalog.h"

namespace tilestep {

/// What the views and panels of one level work with: its session, and what all levels share. All of it outlives them.
struct Workbench {
    LevelSession& session;
    ImageStore& images;
    EditorSettings& settings;
    const Catalog& catalog;

    EditContext& context = session.context;
    Playback& playback = session.playback;
    TakeQueries& queries = session.queries;
    LevelAnalysis& analysis = session.analysis;

    [[nodiscard]] Document& document() const { return session.document; }
    [[nodiscard]] const Level& level() const { return context.level(); }
    [[nodiscard]] const Rules& rules() const { return catalog.rules; }
    [[nodiscard]] Scene scene() const
    {
        const auto orNull = [](const auto& optional) { return optional ? &*optional : nullptr; };
        Scene scene{level(), playback.recording(), playback.snapshot(), playback.stage()};
        scene.ghost = orNull(playback.takes().ghost());
        scene.comparison = orNull(queries.comparison());
        scene.litReason = orNull(queries.litReason());
        scene.project = document().project();
        if (const Project* recorded = playback.recording().simulation().project(); recorded && scene.project)
            scene.room = recorded->findRoom((*scene.project)[document().room()].name);
        return scene;
    }
};

} // namespace tilestep
