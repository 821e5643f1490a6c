#include "disk_file.h"

#include "formats/strings.h"

#include <tilestep/io/files.h>

#include <QCryptographicHash>
#include <QFileInfo>

namespace tilestep {

QString digestOf(std::string_view bytes)
{
    return QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Blake2b_160).toHex();
}

QString digestOfFile(const QString& path)
{
    const auto bytes = readFile(toPath(path));
    return bytes ? digestOf(*bytes) : QString();
}

FileStamps stampsOf(const QStringList& paths)
{
    FileStamps stamps;
    for (const QString& path : paths) {
        const QFileInfo file(path);
        stamps.emplace_back(file.lastModified(), file.size());
    }
    return stamps;
}

} // namespace tilestep
