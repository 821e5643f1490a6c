#pragma once

#include <tilestep/geometry/result.h>

#include <QStringList>

namespace tilestep {

/// Splits a command at spaces, with a POSIX shell's quotes and backslashes. Nothing is expanded or redirected.
[[nodiscard]] Result<QStringList> shellWords(const QString& command);

} // namespace tilestep
