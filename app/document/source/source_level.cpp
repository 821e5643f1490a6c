#include "source_level.h"

#include "formats/import/origin.h"
#include "formats/import/source_id.h"
#include "formats/import/start_trial.h"
#include "formats/level_file.h"
#include "tuning.h"

#include <QFileInfo>

namespace tilestep {
namespace {

Result<Level> tunedLevel(Level level, const QString& source, const KeptSettings& kept, const Rules& rules,
                         std::vector<std::string>& warnings)
{
    const QString sideFile = sideFileOf(source);
    const auto unused = guarded([&] {
        return applyTuning(level, Field(Value(kept.tuning), kept.place), {sideFile, level.map.tileSize(), rules});
    });
    if (!unused)
        return inFile(toPath(sideFile), unused.error());
    warnings.insert(warnings.end(), unused->begin(), unused->end());
    return level;
}

/// The start was tried before it was tuned.
void dropSettledDoubt(OpenedLevel& opened, const Rules& rules)
{
    if (!opened.doubt || tryImportedHero(opened.level, rules))
        return;
    std::erase_if(opened.warnings,
                  [&](const std::string& warning) { return warning.starts_with(opened.doubt->message); });
    opened.doubt.reset();
}

} // namespace

Result<FoundLevel> findLevel(const QString& path, const ReadOptions& flags)
{
    const auto finished = finishInterruptedSave(path);
    if (!finished)
        return finished.error();
    ReadOptions options = flags;
    options.marksSources = flags.marksSources || QFileInfo::exists(sideFileOf(path));
    // Only reading tells what format the file has, and which of its levels is meant.
    auto opened = readLevelFile(path, options);
    if (!opened)
        return opened.error();
    opened->warnings.insert(opened->warnings.begin(), finished->begin(), finished->end());
    auto kept = opened->format.empty() ? KeptSettings() : readKeptSettings(path, opened->choices.level);
    if (!kept)
        return kept.error();
    if (kept->empty())
        return FoundLevel{*std::move(opened), options};

    std::vector<std::string> warnings;
    const ReadOptions chosen = withKeptChoices(options, *kept, warnings);
    if (choicesToKeep(chosen) != choicesToKeep(options) || chosen.offersHero != options.offersHero)
        opened = readLevelFile(path, chosen);
    // The file and the flags were good by themselves.
    if (!opened)
        return Error{sideFileOf(path).toStdString(), kept->place.empty() ? "import" : kept->place + ".import",
                     opened.error().cause};
    opened->warnings.insert(opened->warnings.end(), warnings.begin(), warnings.end());
    return FoundLevel{*std::move(opened), chosen, *std::move(kept)};
}

Result<OpenedLevel> readTunedLevel(const QString& path, const ReadOptions& flags)
{
    auto found = findLevel(path, flags);
    if (!found)
        return found.error();
    OpenedLevel& opened = found->opened;
    if (opened.format.empty() || !found->options.marksSources)
        return std::move(opened);
    const auto level = tunedLevel(opened.level, path, found->kept, *flags.rules, opened.warnings);
    if (!level)
        return level.error();
    opened.level = flags.marksSources ? *level : withoutSourceIds(*level);
    if (!found->kept.tuning.empty())
        dropSettledDoubt(opened, *flags.rules);
    opened.namedFiles.insert(absolutePath(sideFileOf(path)));
    return std::move(opened);
}

bool SourceLevel::isCurrent() const
{
    return stampsOf(otherFiles) == otherStamps && digestOfFile(file.path) == digest;
}

Result<Level> SourceLevel::tunedWith(const Object& tuning, std::vector<std::string>& sentences) const
{
    return tunedLevel(untuned(), file.path, {.tuning = tuning, .place = kept.place}, *file.options.rules, sentences);
}

Result<SourceLevel> readSourceLevel(const QString& path, ReadOptions options)
{
    options.offersHero = options.forgivesChoices = true;
    // Before reading, so that a change in between draws a question and is not lost.
    const QString digest = digestOfFile(path);
    auto file = readSourceFile(path, std::move(options));
    if (!file)
        return file.error();
    if (file->opened.format.empty())
        return fileError(path, "it is a Tilestep level now; open it instead");
    auto kept = readKeptSettings(path, file->opened.choices.level);
    if (!kept)
        return kept.error();

    SourceLevel source{.file = *std::move(file), .kept = *std::move(kept), .digest = digest};
    OpenedLevel& opened = source.file.opened;
    source.file.options.choices.level = opened.choices.level;
    rememberImport(opened.level, source.file.options);
    source.warnings = opened.warnings;
    const auto level = source.tunedWith(source.kept.tuning, source.warnings);
    if (!level)
        return level.error();
    source.level = *level;
    source.otherFiles = QStringList(opened.namedFiles.begin(), opened.namedFiles.end()) << sideFileOf(source.file.path);
    source.otherStamps = stampsOf(source.otherFiles);
    return source;
}

} // namespace tilestep
