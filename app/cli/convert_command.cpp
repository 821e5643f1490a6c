#include "command.h"
#include "formats/engines/engine_formats.h"
#include "formats/import/imported_types.h"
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

bool changesTheLevel(const ReadOptions& options)
{
    const ImportChoices& choices = options.choices;
    return options.tileSize || options.solidIds || !choices.roles.empty() || choices.onlyNamed || !choices.hero.empty();
}

Result<CopyWarnings> writeOutput(const Invocation& call, const Format& format)
{
    const QString output = call.positional(1);
    const auto options = call.readOptions();
    if (!options)
        return options.error();
    // Between two files of one format, all that Tilestep has no word for stays as it is.
    if (!changesTheLevel(*options)) {
        const auto copied = copyLevelFile(call.positional(0), output, *options, format);
        if (!copied)
            return copied.error();
        if (const std::optional<CopyWarnings>& warnings = *copied) {
            call.warn(call.positional(0), warnings->ofInput);
            return *warnings;
        }
    }
    const auto loaded = call.level();
    if (!loaded)
        return loaded.error();
    // A full level may be written over itself, which tidies it and loses nothing.
    const InputFiles inputs = call.inputs(*loaded);
    const bool isFull = format.id == nativeFormat().id;
    const Level level = loaded->format.empty() ? loaded->level : withImportedKeysStated(loaded->level);
    auto losses = writeLevelFile(output, level, isFull ? inputs.without(InputFiles::Kind::Level) : inputs, format);
    if (losses && format.writeBack && format.writesBack(*formatWithId(call.catalog.formats, loaded->formatId)))
        losses->emplace_back("These options make it an export, not a copy: ids, groups, templates and what else "
                             "Tilestep has no word for are left out.");
    return losses ? Result(CopyWarnings{loaded->warnings, *losses}) : losses.error();
}

Result<ExitStatus> convertLevel(const Invocation& call)
{
    const QString output = call.positional(1);
    const auto format = chosenFormat(call, output);
    const auto said = format ? writeOutput(call, **format) : format.error();
    if (!said)
        return said.error();

    call.warn(output, said->ofOutput);
    std::vector<std::string> warnings = said->ofInput;
    warnings.insert(warnings.end(), said->ofOutput.begin(), said->ofOutput.end());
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
