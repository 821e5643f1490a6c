#include "disk_file.h"

#include "formats/strings.h"

#include <tilestep/io/files.h>

#include <QCryptographicHash>

namespace tilestep {

QString resolvedPath(const QString& path)
{
    std::error_code error;
    const std::filesystem::path resolved = std::filesystem::weakly_canonical(toPath(path), error);
    return error ? path : QString::fromStdU16String(resolved.u16string());
}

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
