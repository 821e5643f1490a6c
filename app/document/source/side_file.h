#pragma once

#include "formats/file_changes.h"
#include "formats/import/import.h"

// The side file keeps, beside another program's file, what the user has decided about the levels in it.

namespace tilestep {

inline constexpr int kSideFileVersion = 1;

/// Such as "map.tmx.tilestep.json".
[[nodiscard]] QString sideFileOf(const QString& source);

/// The file that a side file belongs to. Any other path is returned as it is.
[[nodiscard]] QString sourceOfSideFile(const QString& path);

/// What is kept for one level.
struct KeptSettings {
    Object choices;    ///< as an Origin has them, without the level's name and without those that say nothing
    Object tuning;     ///< see tuning.h
    std::string place; ///< where they stand in the file, for errors

    [[nodiscard]] bool empty() const { return choices.empty() && tuning.empty(); }
    friend bool operator==(const KeptSettings& a, const KeptSettings& b)
    {
        return a.choices == b.choices && a.tuning == b.tuning;
    }
};

/// KeptSettings::choices for a level that was read with `options`.
[[nodiscard]] Object choicesToKeep(const ReadOptions& options);

/// All that a side file holds, for reading or changing it for many levels at once.
class SideFile {
public:
    /// With no file, nothing is kept.
    [[nodiscard]] static Result<SideFile> of(const QString& source);

    /// `level` is as for readKeptSettings().
    [[nodiscard]] Result<KeptSettings> kept(const std::string& level) const;
    void keep(const std::string& level, const KeptSettings& settings);

    /// What is kept for the source as a whole project. Null if there is nothing.
    [[nodiscard]] Value project() const;
    void keepProject(const Object& keys);

    /// As they were read, unless something has changed. Absent if there is nothing to keep.
    [[nodiscard]] std::optional<std::string> bytes() const;

    /// Writes it as the side file of `source`, or removes that.
    void addTo(FileChanges& changes, const QString& source) const;

private:
    QString m_path;
    std::optional<std::string> m_bytes;
    Object m_read; ///< the root's members, other than its version
    Object m_root;
};

/// `level` is empty for a source whose one level has no name. With no side file, nothing is kept.
[[nodiscard]] Result<KeptSettings> readKeptSettings(const QString& source, const std::string& level);

/// Leaves what is kept for other levels as it is. The file is removed when it has nothing left to keep.
[[nodiscard]] Result<> writeKeptSettings(const QString& source, const std::string& level, const KeptSettings& kept);

/// Adds the kept choices to `flags`, which win, and drops from the kept tuning what they overrule. `warnings` gets a
/// sentence about that.
[[nodiscard]] ReadOptions withKeptChoices(ReadOptions flags, KeptSettings& kept, std::vector<std::string>& warnings);

} // namespace tilestep
