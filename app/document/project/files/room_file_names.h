#pragma once

#include "formats/input_files.h"

#include <QDir>

namespace tilestep {

/// Hands out the files for rooms that need one. A file that is there already is taken only if it was offered.
class RoomFileNames {
public:
    /// Offers the rooms' files of whatever project or index is at `path` now, other than `inputs`.
    void offerFilesOf(const QString& path, const InputFiles& inputs);
    void offer(const QString& file) { m_offered.insert(file); }

    void claim(const QString& file) { m_claimed.insert(file.toCaseFolded()); }
    [[nodiscard]] bool isClaimed(const QString& file) const { return m_claimed.contains(file.toCaseFolded()); }

    /// Claims `wanted`, or else the first that is free of that with -2, -3 and so on.
    [[nodiscard]] QString claimLike(const QString& wanted);

    /// The same for a room's name, as far as a file's can be like it.
    [[nodiscard]] QString claimFor(const std::string& room, const QDir& folder, const QString& extension);

private:
    std::set<QString> m_offered;
    std::set<QString> m_claimed;
};

} // namespace tilestep
