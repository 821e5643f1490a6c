#include "format.h"

namespace tilestep {

const Formats& builtInFormats()
{
    static const Formats formats{nativeFormat(), plainFormat(), ldtkFormat(),    tmxFormat(),   tmjFormat(),
                                 imageFormat(),  tableFormat(), textMapFormat(), shapesFormat()};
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

const Format* formatForPath(const Formats& formats, const QString& path)
{
    const auto found = std::ranges::find_if(formats, [&](const Format& format) {
        return format.write && path.endsWith('.' + format.extensions.first(), Qt::CaseInsensitive);
    });
    return found == formats.end() ? nullptr : &*found;
}

} // namespace tilestep
