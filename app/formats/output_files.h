#pragma once

#include "formats/strings.h"

#include <QDir>
#include <QImage>

#include <functional>
#include <map>

namespace tilestep {

/// A saved or exported file and the images that go beside it. Nothing is written until commit(), and then all or
/// nothing.
class OutputFiles {
public:
    explicit OutputFiles(const QString& path);

    /// The path by which the file names another. An image in the program's resources is copied beside it.
    [[nodiscard]] std::string refer(const std::string& image);

    /// Adds a PNG that is made for this export, and returns its name. It replaces only an earlier one of its kind.
    [[nodiscard]] std::string addPicture(const QString& ending, QImage picture);

    /// Writes the images, and then calls `writeMain` for the file itself.
    [[nodiscard]] Result<> commit(const std::function<Result<>()>& writeMain) const;

private:
    /// Takes the first of name.png, name-2.png and so on that is free, or whose content is `replaceable`.
    QString place(const QString& name, std::string bytes, const std::function<bool(const std::string&)>& replaceable);

    QString m_path;
    QDir m_folder;
    std::map<QString, std::string> m_companions; ///< by name
    std::map<std::string, std::string> m_referred;
};

} // namespace tilestep
