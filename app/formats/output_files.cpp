#include "output_files.h"

#include "references.h"

#include <tilestep/io/files.h>

#include <QBuffer>

#include <mutex>

namespace tilestep {
namespace {

std::mutex committing;

} // namespace

OutputFiles::OutputFiles(QString path, InputFiles inputs)
    : m_path(std::move(path)), m_inputs(std::move(inputs)), m_folder(QFileInfo(absolutePath(m_path)).dir())
{
}

QString OutputFiles::place(const QString& name, std::string bytes,
                           const std::function<bool(const std::string&)>& replaceable)
{
    const QFileInfo wanted(name);
    for (int attempt = 1;; ++attempt) {
        QString tried =
            attempt == 1
                ? name
                : QString("%1-%2.%3").arg(wanted.completeBaseName(), QString::number(attempt), wanted.suffix());
        if (m_companions.contains(tried))
            continue;
        const auto existing = readFile(toPath(m_folder.filePath(tried)));
        if (existing && *existing == bytes)
            return tried;
        if (existing ? replaceable(*existing) && m_inputs.allow(m_folder.filePath(tried)) : !m_folder.exists(tried)) {
            m_companions[tried] = std::move(bytes);
            return tried;
        }
    }
}

std::string OutputFiles::refer(const std::string& image)
{
    const auto [known, isNew] = m_referred.try_emplace(image);
    if (!isNew || image.empty())
        return known->second;
    const QString path = toQt(image);
    const auto resource = isResource(path) ? readBytes(path) : Error{};
    const QString name = resource
                             ? place(QFileInfo(path).fileName(), *resource, [](const std::string&) { return false; })
                             : referenceTo(path, m_path);
    return known->second = name.toStdString();
}

std::string OutputFiles::referToPicture(const std::string& image)
{
    if (isPlainImage(toQt(image)))
        return refer(image);
    const auto [known, isNew] = m_converted.try_emplace(image);
    if (isNew) {
        const auto picture = readImage(toQt(image));
        known->second = picture ? addPicture('.' + QFileInfo(toQt(image)).baseName() + ".png", *picture) : refer(image);
    }
    return known->second;
}

void OutputFiles::addFile(const QString& file, std::string bytes)
{
    m_companions[m_folder.relativeFilePath(file)] = std::move(bytes);
}

std::string OutputFiles::addPicture(const QString& ending, QImage picture)
{
    // The mark is short enough for PNG to store it uncompressed.
    constexpr std::string_view kMark = "Made by a Tilestep export";
    picture.setText("Comment", toQt(kMark));
    QBuffer png;
    picture.save(&png, "png");
    return place(QFileInfo(m_path).fileName() + ending, png.data().toStdString(),
                 [&](const std::string& existing) { return existing.find(kMark) != std::string::npos; })
        .toStdString();
}

void OutputFiles::stopAll()
{
    committing.lock();
}

Result<> OutputFiles::commit(std::string_view bytes) const
{
    if (auto allowed = m_inputs.allow(m_path); !allowed)
        return allowed;

    const std::scoped_lock lock(committing);
    std::vector<std::pair<QString, Result<std::string>>> replaced;
    QStringList madeFolders;
    Result<> outcome;
    for (const auto& [name, content] : m_companions) {
        const QString path = m_folder.filePath(name);
        auto before = readFile(toPath(path));
        if (const QString folder = QFileInfo(path).path(); m_folder.exists() && m_folder.mkdir(folder))
            madeFolders << folder;
        outcome = writeFile(toPath(path), content);
        if (!outcome)
            break;
        replaced.emplace_back(path, std::move(before));
    }
    if (outcome)
        outcome = writeFile(toPath(m_path), bytes);
    if (outcome)
        return outcome;
    for (const auto& [path, before] : replaced) {
        if (before)
            std::ignore = writeFile(toPath(path), *before);
        else
            QFile::remove(path);
    }
    for (const QString& folder : madeFolders)
        m_folder.rmdir(folder);
    return inFile(toPath(m_path), outcome.error());
}

} // namespace tilestep
