#pragma once

#include "formats/input_files.h"
#include "render/scene.h"

#include <tilestep/analysis/keep_going.h>

namespace tilestep {

/// How a run is turned into a picture.
struct PictureOptions {
    Look look;
    Theme theme = Theme::dark();
    Viewport view;
    bool follows = false; ///< each frame is centred on the followed entity

    /// A view of the whole map at `zoom`, or less if it would be too large, with room for the legend below.
    void showWholeMap(const TileMap& map, double zoom);
};

/// Writes what `paint` draws as PNG or SVG, by the extension of `path`.
[[nodiscard]] Result<> exportPicture(const QString& path, const InputFiles& inputs, QSize size, const QString& title,
                                     const std::function<void(QPaintDevice&)>& paint);

/// Writes one frame in the same way.
[[nodiscard]] Result<> exportFrame(const QString& path, const InputFiles& inputs, const Scene& scene,
                                   const PictureOptions& options, ImageStore& images);

/// Writes frames of the scene's recording as a looping GIF at about 30 pictures a second. Nothing is written if it
/// is cancelled.
[[nodiscard]] Result<> exportAnimation(const QString& path, const InputFiles& inputs, const Scene& scene,
                                       FrameSpan frames, const PictureOptions& options, ImageStore& images,
                                       const KeepGoing& keepGoing);

} // namespace tilestep
