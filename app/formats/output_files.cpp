#include "output_files.h"

#include "references.h"

#include <tilestep/io/files.h>

#include <QBuffer>

namespace tilestep {

OutputFiles::OutputFiles(QString path, InputFiles inputs, const FileChanges* earlier)
    : m_path(std::move(path)), m_inputs(std::move(inputs)), m_folder(QFileInfo(absolutePath(m_path)).dir()),
      m_earlier(earlier)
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
        const QString path = m_folder.filePath(tried);
        const auto existing = m_earlier ? m_earlier->read(path) : readFile(toPath(path));
        if (existing && *existing == bytes)
            return tried;
        if (m_earlier && m_earlier->contents().contains(path))
            continue;
        if (existing ? replaceable(*existing) && m_inputs.allow(path) : !m_folder.exists(tried)) {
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

Result<> OutputFiles::addTo(FileChanges& changes, std::string bytes) const
{
    if (auto allowed = m_inputs.allow(m_path); !allowed)
        return allowed;
    addCompanionsTo(changes);
    changes.write(m_path, std::move(bytes));
    return {};
}

void OutputFiles::addCompanionsTo(FileChanges& changes) const
{
    for (const auto& [name, content] : m_companions)
        changes.write(m_folder.filePath(name), content);
}

Result<> OutputFiles::commit(std::string_view bytes) const
{
    if (auto allowed = m_inputs.allow(m_path); !allowed || m_companions.empty())
        return allowed ? commitOneFile(m_path, bytes) : allowed;
    FileChanges changes;
    addCompanionsTo(changes);
    changes.write(m_path, std::string(bytes));
    const Result<> outcome = changes.commit(m_path);
    return outcome ? outcome : inFile(toPath(m_path), outcome.error());
}

} // namespace tilestep
