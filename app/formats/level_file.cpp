#include "level_file.h"

#include "formats/import/source_id.h"
#include "references.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/replay_json.h>
#include <tilestep/world/instances.h>

#include <QFileInfo>

namespace tilestep {
namespace {

/// Other editors let objects share a name.
void numberDuplicateNames(Level& level)
{
    std::set<std::string> taken;
    std::vector<Entity*> duplicates;
    for (Entity& entity : level.entities.edit()) {
        if (!taken.insert(entity.name).second)
            duplicates.push_back(&entity);
    }
    std::map<std::string, int> numbers;
    for (Entity* entity : duplicates) {
        const std::string name = entity->name;
        int& number = numbers.try_emplace(name, 1).first->second;
        while (!taken.insert(entity->name).second)
            entity->name = concat(name, " ", ++number);
    }
}

Result<std::vector<std::string>> commitLevel(const QString& path, Result<Written> written, const OutputFiles& files,
                                             const Format& format)
{
    if (const auto committed = written ? files.commit(written->bytes) : written.error(); !committed)
        return inFile(toPath(path), committed.error());
    if (!written->lost.empty())
        written->warnings.insert(written->warnings.begin(),
                                 concat(format.noun, " leaves out ", commaList(written->lost), "."));
    return std::move(written->warnings);
}

Result<SourceFile> sourceOfBytes(std::string bytes, const QString& path, ReadOptions options)
{
    options.marksSources = true;
    auto opened = readLevelBytes(bytes, path, options);
    if (!opened)
        return opened.error();
    return SourceFile{absolutePath(path), std::move(bytes), std::move(options), std::move(*opened)};
}

Result<CopyWarnings> copyByRewriting(std::string bytes, const QString& input, OutputFiles& files, const Format& format)
{
    auto rewritten = format.rewrite(std::move(bytes), input, files);
    if (!rewritten)
        return inFile(toPath(input), rewritten.error());
    CopyWarnings warnings;
    InputFiles named;
    for (const QString& file : rewritten->namedFiles) {
        named.add(InputFiles::Kind::Named, file);
        if (!QFileInfo::exists(file))
            warnings.ofInput.push_back(concat("The file ", file.toStdString(), " is missing."));
    }
    const auto allowed = named.allow(files.path());
    auto sentences =
        allowed ? commitLevel(files.path(), static_cast<Written&&>(*rewritten), files, format) : allowed.error();
    if (!sentences)
        return sentences.error();
    warnings.ofOutput = *std::move(sentences);
    return warnings;
}

Result<CopyWarnings> copyByWritingBack(Result<SourceFile> source, const QString& output, InputFiles inputs,
                                       const Format& format)
{
    if (!source)
        return source.error();
    inputs.addNamedBy(source->opened);
    inputs.addNamedBy(source->opened.level);
    auto sentences = writeBackLevelFile(output, source->opened.level, *source, std::move(inputs), format);
    if (!sentences)
        return sentences.error();
    return CopyWarnings{source->opened.warnings, *std::move(sentences)};
}

} // namespace

Result<std::string> bytesOfLevelFile(const QString& path, const Formats& formats)
{
    auto bytes = readBytes(path, [&](const std::string& opening) {
        return formatOfFile(formats, {opening, path}).checkOpening(opening);
    });
    return bytes ? std::move(bytes) : inFile(toPath(path), bytes.error());
}

QString importedFrom(const Level& level)
{
    return level.origin ? toQt(level.origin->file) : QString();
}

Result<OpenedLevel> readLevelFile(const QString& path, const ReadOptions& options)
{
    auto bytes = bytesOfLevelFile(path, *options.formats);
    return bytes ? readLevelBytes(std::move(*bytes), path, options) : bytes.error();
}

Result<OpenedLevel> readLevelBytes(std::string bytes, const QString& path, const ReadOptions& options)
{
    const Format& format = formatOfFile(*options.formats, {bytes, path});
    return finishReading(format.read(std::move(bytes), path, options), format, path, options);
}

Result<OpenedLevel> finishReading(Result<OpenedLevel> opened, const Format& format, const QString& path,
                                  const ReadOptions& options)
{
    if (!opened)
        return inFile(toPath(path), opened.error());

    opened->formatId = format.id;
    if (!options.marksSources && !opened->format.empty())
        opened->level = withoutSourceIds(std::move(opened->level));
    const std::string& wanted = options.choices.level;
    if (opened->levels.empty())
        opened->levels = {QFileInfo(path).completeBaseName().toStdString()};
    if (const std::string& only = opened->levels.front();
        opened->levels.size() == 1 && !wanted.empty() && wanted != only)
        return inFile(toPath(path),
                      {.cause = concat("no level is named ", inQuotes(wanted), "; there is only ", only)});
    if (!opened->format.empty() || !options.choices.hero.empty())
        numberDuplicateNames(opened->level);
    if (!opened->format.empty())
        opened->level.origin = Origin{.file = absolutePath(path).toStdString()};
    if (!opened->format.empty())
        inheritTypes(opened->level, *options.types);
    return opened;
}

Result<std::vector<std::string>> writeLevelFile(const QString& path, const Level& level, InputFiles inputs,
                                                const Format& format)
{
    inputs.addNamedBy(level);
    OutputFiles files(path, std::move(inputs));
    return commitLevel(path, format.write(withoutSourceIds(level), files), files, format);
}

Result<SourceFile> readSourceFile(const QString& path, ReadOptions options)
{
    auto bytes = bytesOfLevelFile(path, *options.formats);
    return bytes ? sourceOfBytes(std::move(*bytes), path, std::move(options)) : bytes.error();
}

Result<std::vector<std::string>> writeBackLevelFile(const QString& path, const Level& level, const SourceFile& source,
                                                    InputFiles inputs, const Format& format)
{
    OutputFiles files(path, std::move(inputs));
    return commitLevel(path, format.writeBack(level, source, files), files, format);
}

Result<std::optional<CopyWarnings>> copyLevelFile(const QString& input, const QString& output,
                                                  const ReadOptions& options, const Format& format)
{
    if (!format.writeBack)
        return std::optional<CopyWarnings>();
    auto bytes = bytesOfLevelFile(input, *options.formats);
    if (!bytes)
        return bytes.error();
    if (!format.writesBack(formatOfFile(*options.formats, {*bytes, input})))
        return std::optional<CopyWarnings>();

    InputFiles inputs;
    inputs.add(InputFiles::Kind::Source, input);
    OutputFiles files(output, inputs);
    auto warnings = format.rewrite && options.choices.level.empty()
                        ? copyByRewriting(std::move(*bytes), input, files, format)
                        : copyByWritingBack(sourceOfBytes(std::move(*bytes), input, options), output, inputs, format);
    return warnings ? Result(std::optional(*std::move(warnings))) : warnings.error();
}

Result<> writeReplayFile(const QString& path, const Replay& replay, const InputFiles& inputs, const Rules& rules)
{
    return OutputFiles(path, inputs).commit(replayToJson(replay, rules));
}

Result<Replay> readReplayFile(const QString& path, const Rules& rules, std::vector<std::string>* warnings)
{
    auto bytes = readBytes(path, opensAsJsonOrXml);
    auto replay = bytes ? replayFromJson(std::move(*bytes), rules, warnings) : bytes.error();
    return replay ? std::move(replay) : inFile(toPath(path), replay.error());
}

} // namespace tilestep
