#pragma once

#include "engine/exit_guard.h"

#include <tilestep/analysis/keep_going.h>
#include <tilestep/geometry/result.h>

#include <QTemporaryDir>

#include <optional>

namespace tilestep {

/// A temporary folder that goes however the program ends.
class ScratchFolder {
public:
    ScratchFolder();

    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// Copies a folder on disk or among the program's resources to path(`name`), less the hidden folders in it.
    [[nodiscard]] Result<> copyIn(const QString& folder, const QString& name, const KeepGoing& keepGoing) const;

private:
    QTemporaryDir m_folder;
    std::optional<ExitGuard> m_guard;
};

} // namespace tilestep
