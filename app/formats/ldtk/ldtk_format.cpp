#include "formats/format.h"
#include "formats/import/imported_level.h"
#include "ldtk_reader.h"

namespace tilestep {

Format ldtkFormat()
{
    const auto recognise = [](const FileSample& file) {
        return file.hasJsonKey({"jsonVersion", "layerInstances", "__header__", "defs"}) ? Likeness::Certain
                                                                                        : Likeness::None;
    };
    const auto read = [](std::string bytes, const QString& path, const ReadOptions& options) {
        return levelFromImport(readLdtk(std::move(bytes), path, options.choices.level), path, options);
    };
    return {.id = "ldtk",
            .name = Format::tr("LDtk project"),
            .extensions = {"ldtk", "ldtkl"},
            .recognise = recognise,
            .read = read};
}

} // namespace tilestep
