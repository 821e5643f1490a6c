#pragma once

#include "formats/input_files.h"

#include <tilestep/analysis/hunt.h>
#include <tilestep/sim/replay.h>

#include <QDir>

namespace tilestep {

/// Writes a replay for each finding, with the start and frame rate of `base`, and returns their paths. They take the
/// place of what an earlier hunt left in the folder. The inputs, other shards' findings and the user's own files stay.
[[nodiscard]] Result<QStringList> writeFindings(const QDir& folder, const HuntResult& result,
                                                const HuntOptions& options, const Replay& base,
                                                const InputFiles& inputs, const Rules& rules);

} // namespace tilestep
