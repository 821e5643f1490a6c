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

} // namespace tilestep
