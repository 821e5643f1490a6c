#include "command.h"
#include "formats/engines/engine_formats.h"
#include "formats/level_file.h"

namespace tilestep {
namespace {

Result<const Format*> chosenFormat(const Invocation& call, const QString& output)
{
    const Formats& formats = call.catalog.formats;
    const bool isForEngine = call.arguments.isSet("for");
    const auto named = isForEngine ? formatForEngine(formats, call.arguments.value("for").toLower(), output)
                                   : writtenFormatFor(formats, output);
    if (!named)
        return named.error();
    const Format* chosen = *named;
    for (const Format& format : formats) {
        if (format.flagHelp.isEmpty() || !call.arguments.isSet(format.id))
            continue;
        if (isForEngine || !chosen->flagHelp.isEmpty())
            return fileError(
                output,
                QString("--%1 and --%2 are two formats: choose one").arg(isForEngine ? "for" : chosen->id, format.id));
        if (const QString& extension = format.extensions.first(); extension != chosen->extensions.first())
            return fileError(output, QString("--%1 writes %2: expected a name that ends in .%3")
                                         .arg(format.id, extension.toUpper(), extension));
        chosen = &format;
    }
    return chosen;
}

/// Between two files of one format, all that Tilestep has no word for stays as it is.
Result<std::vector<std::string>> writeOutput(const Invocation& call, const OpenedLevel& loaded, const Format& format)
{
    const QString output = call.positional(1);
    const InputFiles inputs = call.inputs(loaded);
    const ReadOptions options = *call.readOptions();
    if (format.writesBack(*formatWithId(call.catalog.formats, loaded.formatId)) && !options.tileSize) {
        const auto source = readSourceFile(call.positional(0), options);
        return source ? writeBackLevelFile(output, source->opened.level, *source, inputs, format) : source.error();
    }
    // A full level may be written over itself, which tidies it and loses nothing.
    const bool isFull = format.id == nativeFormat().id;
    return writeLevelFile(output, loaded.level, isFull ? inputs.without(InputFiles::Kind::Level) : inputs, format);
}

Result<ExitStatus> convertLevel(const Invocation& call)
{
    const QString output = call.positional(1);
    const auto format = chosenFormat(call, output);
    if (!format)
        return format.error();
    const auto loaded = call.level();
    if (!loaded)
        return loaded.error();
    const auto losses = writeOutput(call, *loaded, **format);
    if (!losses)
        return losses.error();

    call.warn(output, *losses);
    std::vector<std::string> warnings = loaded->warnings;
    warnings.insert(warnings.end(), losses->begin(), losses->end());
    call.print({{"written", output.toStdString()}, {"warnings", Value::arrayOf(warnings)}}, "");
    return ExitStatus::Fine;
}

} // namespace

Command convertCommand(const Formats& formats)
{
    Command command{.name = "convert",
                    .summary = QString("Write a level as %1, by the name of OUT.").arg(writtenEndings(formats)),
                    .positionals = {"IN", "OUT"},
                    .execute = convertLevel};
    for (const Format& format : formats) {
        if (!format.flagHelp.isEmpty())
            command.options.emplace_back(format.id, format.flagHelp);
    }
    command.options.emplace_back("for", "Write a map that this engine loads with its collision working.",
                                 enginesOf(formats).join('|'));
    return command;
}

} // namespace tilestep
