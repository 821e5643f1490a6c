#pragma once

#include "file_changes.h"
#include "formats/strings.h"
#include "input_files.h"

#include <QDir>
#include <QImage>

#include <functional>
#include <map>

namespace tilestep {

/// The one way in which a command or a dialog writes: a file, and the images that go beside it. Nothing is written
/// until commit(), and then all or nothing, and never over one of the inputs.
class OutputFiles {
public:
    /// `earlier` are files that will be written along with it, and must outlive it.
    OutputFiles(QString path, InputFiles inputs, const FileChanges* earlier = nullptr);

    [[nodiscard]] const QString& path() const { return m_path; }

    /// The path by which the file names another. An image in the program's resources is copied beside it.
    [[nodiscard]] std::string refer(const std::string& image);

    /// As refer(), for programs that load only ordinary images. An Aseprite file, or a picture within another file, is
    /// written beside it as a PNG.
    [[nodiscard]] std::string referToPicture(const std::string& image);

    /// Adds a file that is a part of this one, such as one level of a project. Its folder is made if need be.
    void addFile(const QString& file, std::string bytes);

    [[nodiscard]] const InputFiles& inputs() const { return m_inputs; }

    /// Adds a PNG that is made for this export, and returns its name. It replaces only an earlier one of its kind.
    [[nodiscard]] std::string addPicture(const QString& ending, QImage picture);

    /// Writes the images, and then `bytes` as the file itself.
    [[nodiscard]] Result<> commit(std::string_view bytes) const;

    /// In place of commit(), for a file that is written together with others.
    [[nodiscard]] Result<> addTo(FileChanges& changes, std::string bytes) const;
    void addCompanionsTo(FileChanges& changes) const;

private:
    /// Takes the first of name.png, name-2.png and so on that is free, or whose content is `replaceable`.
    QString place(const QString& name, std::string bytes, const std::function<bool(const std::string&)>& replaceable);

    QString m_path;
    InputFiles m_inputs;
    QDir m_folder;
    const FileChanges* m_earlier;
    std::map<QString, std::string> m_companions; ///< by name
    std::map<std::string, std::string> m_referred;
    std::map<std::string, std::string> m_converted;
};

} // namespace tilestep
