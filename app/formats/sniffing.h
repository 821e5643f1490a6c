#pragma once

#include <QString>

#include <string>

namespace tilestep {

enum class FileFormat : std::uint8_t { Tilestep, Tiled, Ldtk, Table, TextMap, Image };

/// Tells a format by content. The name matters only when the content is in no format, so that the error is that of
/// the reader which the user expected.
[[nodiscard]] FileFormat sniffFormat(const std::string& bytes, const QString& path);

/// Whether the bytes, in any Unicode encoding, begin as XML does.
[[nodiscard]] bool startsAsXml(std::string_view bytes);

} // namespace tilestep
