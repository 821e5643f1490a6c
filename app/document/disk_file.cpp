#include "disk_file.h"

#include "formats/strings.h"

#include <tilestep/io/files.h>

#include <QCryptographicHash>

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
        std::error_code missing; // which has a stamp of its own
        stamps.emplace_back(last_write_time(toPath(path), missing), file_size(toPath(path), missing));
    }
    return stamps;
}

} // namespace tilestep
