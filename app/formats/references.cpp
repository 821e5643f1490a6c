#include "references.h"

#include "strings.h"

#include <tilestep/io/files.h>

#include <QDir>
#include <QFileInfo>
#include <QImageReader>

namespace tilestep {
namespace {

/// `path` as it is spelt on disk, or nothing. macOS also stores accents apart from their letters.
QString spellingOnDisk(const QString& path)
{
    const auto folded = [](const QString& name) {
        return name.normalized(QString::NormalizationForm_C).toCaseFolded();
    };
    QStringList parts = path.split('/');
    QString found = parts.takeFirst();
    for (const QString& part : parts) {
        found += '/';
        if (QFileInfo::exists(found + part)) {
            found += part;
            continue;
        }
        const QStringList names = QDir(found).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
        const auto same = std::ranges::find(names, folded(part), folded);
        if (same == names.end())
            return {};
        found += *same;
    }
    return found;
}

} // namespace

QString referencedPath(const QString& from, std::string_view reference)
{
    QString path = QDir::cleanPath(QFileInfo(from).absoluteDir().absoluteFilePath(toQt(reference).replace('\\', '/')));
    if (QFileInfo::exists(path))
        return path;
    const QString respelt = spellingOnDisk(path);
    return respelt.isEmpty() ? path : respelt;
}

void withinFile(const Field& referrer, const QString& path, const std::function<void()>& read)
{
    try {
        read();
    } catch (const Refusal& refusal) {
        referrer.refuse(Error{path.toStdString(), refusal.error.place, refusal.error.cause}.message());
    }
}

bool isResource(const QString& path)
{
    return path.startsWith(":/");
}

Result<std::string> readBytes(const QString& path)
{
    QFile resource(path);
    if (isResource(path) && resource.open(QIODevice::ReadOnly))
        return resource.readAll().toStdString();
    return readFile(toPath(path));
}

QSize imageSize(const QString& path)
{
    // Opening a pipe would wait for its writer.
    if (!QFileInfo(path).isFile())
        return {};
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    return reader.size();
}

} // namespace tilestep
