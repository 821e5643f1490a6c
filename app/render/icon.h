#pragma once

#include <QIcon>

namespace tilestep {

/// One of the program's line icons, drawn in the current palette's text colour at whatever size is asked for.
[[nodiscard]] QIcon icon(const QString& name);

} // namespace tilestep
