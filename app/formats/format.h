#pragma once

#include "formats/import/import.h"
#include "output_files.h"

#include <tilestep/io/files.h>

#include <QCoreApplication>
#include <QString>
#include <QStringList>

#include <optional>
#include <set>
#include <string>

namespace tilestep {

/// A file, as the formats see it when they are asked whether it is theirs.
struct FileSample {
    /// `content` must outlive it.
    FileSample(const std::string& content, const QString& path);

    [[nodiscard]] bool hasJsonKey(std::initializer_list<const char*> anyOf) const;

    const std::string& bytes;
    QString extension; ///< in lower case
    /// The keys of the root, if it looks like JSON. It cannot be parsed yet, since which lists hold cells is not known.
    std::optional<std::set<std::string>> jsonKeys;
};

/// How sure a format is that a file is its own. The surest reads it, and among equals the first in the list.
enum class Likeness : std::uint8_t { None, LastResort, Extension, Likely, Certain };

/// A level in the bytes of some format.
struct Written {
    std::string bytes;
    std::vector<std::string> lost;     ///< a phrase for each kind of thing that was left out
    std::vector<std::string> warnings; ///< any other sentences
};

/// Another program's file as it is on disk, and the level that it reads as with `options`, which mark sources.
struct SourceFile {
    QString path;
    std::string bytes;
    ReadOptions options;
    OpenedLevel opened;
};

/// A kind of level file. The commands, the dialogs and the help know formats only from a list of these.
struct Format {
    Q_DECLARE_TR_FUNCTIONS(Format)

public:
    QString id;
    QString name;           ///< for file dialogs
    QStringList extensions; ///< in lower case, with no dot; it is written under the first

    /// Judges by content alone. A file that no format recognises goes by its extension.
    std::function<Likeness(const FileSample&)> recognise;
    /// Null if it cannot be read. The level's paths are absolute, and an error names no file.
    std::function<Result<OpenedLevel>(std::string bytes, const QString& path, const ReadOptions&)> read;
    OpeningCheck checkOpening = opensAsJsonOrXml;
    bool isSeldomALevel = false; ///< most files with these extensions are something else

    /// Null if it cannot be written. Images and other files that go with it are added to the OutputFiles.
    std::function<Result<Written>(const Level&, OutputFiles&)> write;

    /// Writes `source` again with only the changes that turn its level into this one. The output may be the source
    /// itself, or lie in another folder. Null if the format cannot do that.
    std::function<Result<Written>(const Level&, const SourceFile& source, OutputFiles&)> writeBack;
    QString family; ///< set on formats that can write back each other's files

    QString engine;   ///< set if `convert --for` chooses it, by this name
    std::string noun; ///< begins the sentence about what is lost, as in "A CSV file"
    QString flagHelp; ///< set if it shares its extension, so that `convert` chooses it with the flag --ID

    [[nodiscard]] bool writesBack(const Format& source) const
    {
        return writeBack && (id == source.id || (!family.isEmpty() && family == source.family));
    }

    /// Such as "Grid of ids (*.csv *.tsv)".
    [[nodiscard]] static QString filter(const QString& name, const QStringList& extensions);
};

/// The format in which to read a file.
[[nodiscard]] const Format& formatOfFile(const Formats& formats, const FileSample& sample);

/// Null if none has that id.
[[nodiscard]] const Format* formatWithId(const Formats& formats, const QString& id);

/// The format that is written under a name with this extension, in any letter case, or null.
[[nodiscard]] const Format* formatForPath(const Formats& formats, const QString& path);

[[nodiscard]] Format nativeFormat();
[[nodiscard]] Format plainFormat();
[[nodiscard]] Format ldtkFormat();
[[nodiscard]] Format godotFormat();
[[nodiscard]] Format tmxFormat();
[[nodiscard]] Format tmjFormat();
[[nodiscard]] Format imageFormat();
[[nodiscard]] Format tableFormat();
[[nodiscard]] Format textMapFormat();
[[nodiscard]] Format shapesFormat();

} // namespace tilestep
