#pragma once

#include <tilestep/io/files.h>

#include <QString>

#include <map>

namespace tilestep {

/// Files that are written and removed together: after a failure none has changed, and after a crash or a kill,
/// finishInterruptedSave() changes either all of them or none.
///
/// A journal beside the main file lists them. Each new content is first written whole beside its file. Only then is the
/// journal renamed, which decides the save, and what remains is renames, which need no room on the disk.
class FileChanges {
public:
    /// By absolute path. A file with no content is removed.
    using Contents = std::map<QString, std::optional<std::string>>;

    void write(const QString& path, std::string bytes);
    void remove(const QString& path);

    [[nodiscard]] Contents& contents() { return m_contents; }
    [[nodiscard]] const Contents& contents() const { return m_contents; }

    /// What a file will hold.
    [[nodiscard]] Result<std::string> read(const QString& path) const;

    /// `main` is the file by which all are opened. Its folder must exist, and those of the others are made. `onStep` is
    /// called before each change to the disk.
    [[nodiscard]] Result<> commit(const QString& main, const std::function<void()>& onStep = {}) const;

    /// Waits for the commits under way and holds back all later ones, so that the process can be ended.
    static void stopAll();

private:
    Contents m_contents;
};

/// As writeFile(), but FileChanges::stopAll() waits for it.
[[nodiscard]] Result<> commitOneFile(const QString& path, std::string_view bytes);

/// Completes or undoes a save of `main` that was cut short, and returns sentences that say which. It waits for one that
/// another process has under way.
[[nodiscard]] Result<std::vector<std::string>> finishInterruptedSave(const QString& main);

} // namespace tilestep
