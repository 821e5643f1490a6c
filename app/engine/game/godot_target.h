#pragma once

#include <tilestep/geometry/result.h>

#include <QString>

namespace tilestep {

/// $GODOT, or Godot on the path. Empty if there is neither.
[[nodiscard]] QString findGodot();

/// A Godot project, and the scene in it that is to be played.
struct GodotTarget {
    /// `file` is a scene, a project.godot or a project's folder.
    [[nodiscard]] static Result<GodotTarget> of(const QString& file);

    QString folder;
    QString scene; ///< such as "res://level.tscn"; empty for the project's main scene
    int ticksPerSecond = 60;
    bool isImported = false; ///< Godot has made its cache, without which no scene loads
};

} // namespace tilestep
