#include "format.h"

#include <tilestep/io/json_text.h>

#include <QFileInfo>

namespace tilestep {
namespace {

std::set<std::string> keysOfRoot(std::string_view text)
{
    std::set<std::string> keys;
    std::string_view lastString;
    int depth = 0;
    // Nothing outweighs a level's `grid`, which may be most of a very large file.
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '/') {
            const std::size_t start = std::exchange(at, endOfStringOrComment(text, at) - 1);
            lastString = letter == '"' ? text.substr(start + 1, at - start - 1) : lastString;
        } else if (letter == '{' || letter == '[') {
            ++depth;
        } else if (letter == '}' || letter == ']') {
            --depth;
        } else if (letter == ':' && depth == 1 && *keys.emplace(lastString).first == "grid") {
            break;
        }
    }
    return keys;
}

} // namespace

FileSample::FileSample(const std::string& content, const QString& path)
    : bytes(content), extension(QFileInfo(path).suffix().toLower())
{
    const std::string first = firstLetters(bytes);
    const bool isCommented =
        (first.starts_with("//") || first.starts_with("/*")) && bytes.find('[') != std::string::npos;
    if (!first.starts_with('{') && !first.starts_with("[[") && !first.starts_with("[/") && !isCommented)
        return;
    const auto decoded =
        std::string_view(bytes).substr(0, 4).find('\0') != std::string_view::npos ? toUtf8(bytes) : Error();
    jsonKeys = keysOfRoot(decoded ? *decoded : bytes);
}

bool FileSample::hasJsonKey(std::initializer_list<const char*> anyOf) const
{
    return jsonKeys && std::ranges::any_of(anyOf, [this](const char* key) { return jsonKeys->contains(key); });
}

const Formats& builtInFormats()
{
    static const Formats formats{nativeFormat(), plainFormat(), ldtkFormat(),  godotFormat(),   tmxFormat(),
                                 tmjFormat(),    imageFormat(), tableFormat(), textMapFormat(), shapesFormat()};
    return formats;
}

QString Format::filter(const QString& name, const QStringList& extensions)
{
    return QString("%1 (*.%2)").arg(name, extensions.join(" *."));
}

const Format& formatOfFile(const Formats& formats, const FileSample& sample)
{
    std::pair<Likeness, const Format*> best;
    for (const Format& format : formats) {
        if (!format.read || best.first == Likeness::Certain)
            continue;
        const Likeness likeness =
            std::max(format.recognise ? format.recognise(sample) : Likeness::None,
                     format.extensions.contains(sample.extension) ? Likeness::Extension : Likeness::None);
        if (likeness > best.first || !best.second)
            best = {likeness, &format};
    }
    return *best.second;
}

const Format* formatWithId(const Formats& formats, const QString& id)
{
    const auto found = std::ranges::find(formats, id, &Format::id);
    return found == formats.end() ? nullptr : &*found;
}

const Format* formatForPath(const Formats& formats, const QString& path)
{
    const auto found = std::ranges::find_if(formats, [&](const Format& format) {
        return format.write && path.endsWith('.' + format.extensions.first(), Qt::CaseInsensitive);
    });
    return found == formats.end() ? nullptr : &*found;
}

} // namespace tilestep
