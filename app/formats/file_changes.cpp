#include "file_changes.h"

#include "references.h"
#include "strings.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <mutex>
#include <random>
#include <set>

namespace tilestep {
namespace {

namespace fs = std::filesystem;

std::mutex committing;

class OpenFolder {
public:
    explicit OpenFolder(const QString& path) : m_handle(::open(toPath(path).c_str(), O_RDONLY | O_CLOEXEC)) {}
    Q_DISABLE_COPY_MOVE(OpenFolder)
    ~OpenFolder()
    {
        if (m_handle >= 0)
            ::close(m_handle);
    }

    /// Keeps other processes' saves out until it is closed, where the file system has locks.
    void lock() const { ::flock(m_handle, LOCK_EX); }

    /// Returns once the names in it are on the disk.
    void flush() const { ::fsync(m_handle); }

private:
    int m_handle;
};

/// Empty for a file that cannot be read.
std::string fingerprintOf(const QString& path)
{
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Blake2b_160);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && hash.addData(&file)
               ? hash.result().toHex().toStdString()
               : "";
}

Result<> outcomeFor(const QString& path, const std::error_code& error)
{
    return error ? fileError(path, "cannot be written: " + toQt(error.message())) : Result<>();
}

Result<> renameOver(const QString& from, const QString& to)
{
    std::error_code error;
    fs::rename(toPath(from), toPath(to), error);
    return outcomeFor(to, error);
}

struct JournalEntry {
    QString file;
    std::string before; ///< its fingerprint
    bool isRemoved = false;
    QString staged; ///< its new content, which is there until the file has been changed
    QString backup;
};

/// One save. It lies on the disk as .NAME.staging while it can still be dropped, and then as .NAME.saving.
class Journal {
public:
    Journal(const QString& main, std::function<void()> onStep)
        : m_folder(QFileInfo(resolvedPath(absolutePath(main))).path()), m_onStep(std::move(onStep)),
          m_staging(m_folder.filePath('.' + QFileInfo(main).fileName().left(60) + ".staging")),
          m_saving(m_folder.filePath('.' + QFileInfo(main).fileName().left(60) + ".saving"))
    {
    }

    [[nodiscard]] QString folder() const { return m_folder.path(); }
    [[nodiscard]] bool isOnDisk() const { return QFileInfo::exists(m_staging) || QFileInfo::exists(m_saving); }

    Result<> commit(const FileChanges::Contents& contents)
    {
        m_id = static_cast<int>(std::random_device()() >> 1U);
        for (const auto& [path, content] : contents) {
            if (auto allowed = checkWritable(path); !allowed)
                return allowed;
            // A link is followed when its file is written, and is itself what is removed.
            add(content ? resolvedPath(path) : path, fingerprintOf(path), !content);
            for (QDir parent = QFileInfo(m_entries.back().file).dir(); !QFileInfo::exists(parent.path());
                 parent.setPath(QFileInfo(parent.path()).path()))
                m_newFolders.insert(parent.path());
        }
        Result<> outcome = stage(contents);
        outcome = outcome ? replaceAll() : outcome;
        cleanUp();
        return outcome;
    }

    /// Returns sentences about what it did.
    Result<std::vector<std::string>> resume()
    {
        const bool isDecided = QFileInfo::exists(m_saving);
        if (auto loaded = load(isDecided ? m_saving : m_staging); !loaded)
            return loaded.error();
        std::vector<std::string> sentences{isDecided ? "A save was cut short, and has now been completed."
                                                     : "A save was cut short before it changed any file."};
        for (const JournalEntry& entry : m_entries) {
            if (!isDecided || !QFileInfo::exists(entry.staged))
                continue;
            const std::string now = fingerprintOf(entry.file);
            if (now == entry.before || !QFileInfo::exists(entry.file)) {
                if (auto replaced = replace(entry); !replaced)
                    return replaced.error();
            } else if (!entry.isRemoved) {
                const QString aside = entry.file + QString(".saved-%1").arg(m_id);
                if (auto kept = renameOver(entry.staged, aside); !kept)
                    return kept.error();
                sentences.push_back(concat(entry.file.toStdString(),
                                           " has changed since, so what was to be saved in it", " is in ",
                                           QFileInfo(aside).fileName().toStdString(), "."));
            }
        }
        flushFolders();
        cleanUp();
        return sentences;
    }

private:
    /// A rename would replace a read-only file without a word.
    static Result<> checkWritable(const QString& path)
    {
        const QFileInfo file(path);
        if (file.exists() && !file.isFile())
            return fileError(path, file.isDir() ? "cannot be written: it is a folder"
                                                : "cannot be written: it is not a regular file");
        return outcomeFor(path, file.exists() && !std::ofstream(toPath(path), std::ios::app)
                                    ? std::error_code(errno, std::generic_category())
                                    : std::error_code());
    }

    /// The other names follow from the file's, so that no journal can move a file into another folder.
    void add(const QString& file, std::string before, bool isRemoved)
    {
        const QString stem = QFileInfo(file).dir().filePath(QString(".tilestep-%1-%2").arg(m_id).arg(m_entries.size()));
        m_entries.push_back({file, std::move(before), isRemoved, stem + ".new", stem + ".old"});
    }

    void step() const
    {
        if (m_onStep)
            m_onStep();
    }

    [[nodiscard]] std::string text() const
    {
        Array files;
        for (const JournalEntry& entry : m_entries)
            files.emplace_back(Object{{"file", m_folder.relativeFilePath(entry.file).toStdString()},
                                      {"before", entry.before},
                                      {"removed", entry.isRemoved}});
        Array folders;
        for (const QString& made : m_newFolders)
            folders.emplace_back(m_folder.relativeFilePath(made).toStdString());
        return toJsonDocument(Object{{"id", m_id}, {"files", std::move(files)}, {"new_folders", std::move(folders)}});
    }

    Result<> load(const QString& path)
    {
        const auto absolute = [this](const Field& field) {
            return QDir::cleanPath(m_folder.filePath(toQt(field.text())));
        };
        const auto loaded = guarded([&] {
            const Value root = orThrow(parseJson(orThrow(readFile(toPath(path))))).root;
            Members members{Field(root)};
            m_id = members.require("id").integer(0);
            for (const Field& element : members.elements("files")) {
                Members entry(element);
                add(absolute(entry.require("file")), entry.require("before").text(), entry.require("removed").flag());
            }
            for (const Field& element : members.elements("new_folders")) {
                if (absolute(element).startsWith(folder() + '/'))
                    m_newFolders.insert(absolute(element));
            }
            return std::monostate();
        });
        if (loaded)
            return {};
        return Error{path.toStdString(), loaded.error().place,
                     loaded.error().cause + "; it lists the files of a save that was cut short. Delete it to go on"};
    }

    Result<> stage(const FileChanges::Contents& contents)
    {
        step();
        if (auto written = writeFile(toPath(m_staging), text()); !written)
            return inFile(toPath(contents.begin()->first), written.error());
        auto entry = m_entries.begin();
        for (const auto& [path, content] : contents) {
            step();
            QDir().mkpath(QFileInfo(entry->file).path());
            if (auto written = writeFile(toPath(entry->staged), content ? *content : std::string_view()); !written)
                return inFile(toPath(path), written.error());
            if (QFileInfo::exists(entry->file)) {
                step();
                QFile::setPermissions(entry->staged, QFile::permissions(entry->file));
                std::error_code error;
                fs::create_hard_link(toPath(entry->file), toPath(entry->backup), error);
                if (error && !fs::copy_file(toPath(entry->file), toPath(entry->backup), error))
                    return outcomeFor(path, error);
            }
            ++entry;
        }
        flushFolders();
        step();
        Result<> decided = renameOver(m_staging, m_saving);
        OpenFolder(folder()).flush();
        return decided;
    }

    [[nodiscard]] Result<> replace(const JournalEntry& entry) const
    {
        step();
        if (!entry.isRemoved)
            return renameOver(entry.staged, entry.file);
        std::error_code error;
        fs::remove(toPath(entry.file), error);
        return outcomeFor(entry.file, error);
    }

    Result<> replaceAll()
    {
        for (auto entry = m_entries.begin(); entry != m_entries.end(); ++entry) {
            Result<> replaced = replace(*entry);
            if (replaced)
                continue;
            // Each new content goes back to where it was staged, so that a kill now still leaves a whole save.
            for (const JournalEntry& done : std::span(m_entries.begin(), entry)) {
                std::ignore = renameOver(done.file, done.staged);
                std::ignore = renameOver(done.backup, done.file);
            }
            std::ignore = renameOver(m_saving, m_staging);
            return replaced;
        }
        flushFolders();
        return {};
    }

    void flushFolders() const
    {
        std::set<QString> folders{folder()};
        for (const JournalEntry& entry : m_entries)
            folders.insert(QFileInfo(entry.file).path());
        for (const QString& path : folders)
            OpenFolder(path).flush();
    }

    void cleanUp() const
    {
        for (const JournalEntry& entry : m_entries) {
            step();
            QFile::remove(entry.staged);
            QFile::remove(entry.backup);
        }
        // Only those that are empty go, the deepest first.
        for (auto made = m_newFolders.rbegin(); made != m_newFolders.rend(); ++made)
            m_folder.rmdir(*made);
        step();
        QFile::remove(m_staging);
        QFile::remove(m_saving);
    }

    QDir m_folder;
    std::function<void()> m_onStep;
    QString m_staging;
    QString m_saving;
    int m_id = 0;
    std::vector<JournalEntry> m_entries;
    std::set<QString> m_newFolders;
};

} // namespace

void FileChanges::write(const QString& path, std::string bytes)
{
    m_contents[absolutePath(path)] = std::move(bytes);
}

void FileChanges::remove(const QString& path)
{
    m_contents[absolutePath(path)].reset();
}

Result<std::string> FileChanges::read(const QString& path) const
{
    const auto found = m_contents.find(absolutePath(path));
    if (found == m_contents.end())
        return readBytes(path);
    return found->second ? Result(*found->second) : fileError(path, "cannot be read: it is being removed");
}

Result<> FileChanges::commit(const QString& main, const std::function<void()>& onStep) const
{
    if (m_contents.empty())
        return {};
    Journal journal(main, onStep);
    if (!QFileInfo(journal.folder()).isDir())
        return outcomeFor(main, std::make_error_code(std::errc::no_such_file_or_directory));
    const std::scoped_lock lock(committing);
    const OpenFolder folder(journal.folder());
    folder.lock();
    if (Journal earlier(main, {}); earlier.isOnDisk()) {
        if (const auto finished = earlier.resume(); !finished)
            return finished.error();
    }
    return journal.commit(m_contents);
}

void FileChanges::stopAll()
{
    committing.lock();
}

Result<> commitOneFile(const QString& path, std::string_view bytes)
{
    const std::scoped_lock lock(committing);
    return writeFile(toPath(path), bytes);
}

Result<std::vector<std::string>> finishInterruptedSave(const QString& main)
{
    Journal journal(main, {});
    if (isResource(main) || !journal.isOnDisk())
        return std::vector<std::string>();
    const std::scoped_lock lock(committing);
    const OpenFolder folder(journal.folder());
    folder.lock();
    return journal.isOnDisk() ? journal.resume() : std::vector<std::string>();
}

} // namespace tilestep
