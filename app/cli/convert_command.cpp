#include "command.h"
#include "document/project/project_export.h"
#include "document/project/project_files.h"
#include "document/project/room_edits.h"
#include "formats/engines/engine_formats.h"
#include "formats/import/imported_types.h"
#include "formats/level_file.h"
#include "formats/tiling/rule_painting.h"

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

/// As copyLevelFile(). Of a world it is the wanted map that is copied.
Result<std::optional<CopyWarnings>> copyWantedLevel(const QString& input, const QString& output, ReadOptions options,
                                                    const Format& format)
{
    if (!listsLevelFiles(input))
        return copyLevelFile(input, output, options, format);
    const auto opened = format.writeBack ? readProjectFile(input, options) : Error();
    const std::string wanted = std::exchange(options.choices.level, {});
    const auto room = !opened || !opened->link.isInPlace() ? std::nullopt
                      : wanted.empty()                     ? std::optional(0)
                                                           : opened->project.findRoom(wanted);
    if (!room || !opened->link.inputs().allow(output))
        return std::optional<CopyWarnings>();
    return copyLevelFile(toQt(opened->project[*room].file), output, options, format);
}

Result<CopyWarnings> writeOutput(const Invocation& call, const Format& format)
{
    const QString output = call.positional(1);
    auto options = call.readOptions();
    if (!options)
        return options.error();
    options->retiles = call.arguments.isSet("retile");
    // Between two files of one format, all that Tilestep has no word for stays as it is.
    if (!changesTheLevel(*options)) {
        const auto copied = copyWantedLevel(call.positional(0), output, *options, format);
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
    Level level = loaded->format.empty() ? loaded->level : withImportedKeysStated(loaded->level);
    if (options->retiles)
        retileLevel(level);
    auto losses = writeLevelFile(output, level, isFull ? inputs.without(InputFiles::Kind::Level) : inputs, format);
    if (losses && !listsLevelFiles(call.positional(0))
        && format.writesBack(*formatWithId(call.catalog.formats, loaded->formatId)))
        losses->emplace_back("These options make it an export, not a copy: ids, groups, templates and what else "
                             "Tilestep has no word for are left out.");
    return losses ? Result(CopyWarnings{loaded->warnings, *losses}) : losses.error();
}

/// The format of the rooms' files. Null if no option chooses one.
Result<const Format*> chosenRoomFormat(const Invocation& call)
{
    const Formats& formats = call.catalog.formats;
    const bool hasFlag = std::ranges::any_of(
        formats, [&](const Format& format) { return !format.flagHelp.isEmpty() && call.arguments.isSet(format.id); });
    if (!hasFlag && !call.arguments.isSet("for") && !call.arguments.isSet("format"))
        return static_cast<const Format*>(nullptr);
    QString extension = "json";
    if (call.arguments.isSet("for"))
        extension = extensionsForEngine(formats, call.arguments.value("for").toLower()).value(0, extension);
    if (call.arguments.isSet("format"))
        extension = call.arguments.value("format").section('.', -1);
    const auto format = chosenFormat(call, "room." + extension);
    return format
               ? format
               : Error{.place = call.arguments.isSet("format") ? "--format" : "--for", .cause = format.error().cause};
}

/// The input as a project, which has one room if the input is a level.
Result<OpenedProject> projectToConvert(const Invocation& call, const ReadOptions& options, InputFiles& inputs)
{
    if (opensAsProject(call.positional(0), options)) {
        auto opened = readProjectFile(call.positional(0), options);
        if (opened) {
            call.warn(call.positional(0), opened->warnings);
            inputs = opened->link.inputs();
        }
        return opened;
    }
    const auto loaded = call.level();
    if (!loaded)
        return loaded.error();
    inputs = call.inputs(*loaded);
    const std::string& name = loaded->choices.level.empty() ? loaded->levels.front() : loaded->choices.level;
    return OpenedProject{projectOfLevel(loaded->level, name.empty() ? "room" : name), ProjectLink(), loaded->warnings};
}

Result<CopyWarnings> writeProject(const Invocation& call, const ReadOptions& options, bool isFolder)
{
    const QString output = call.positional(1);
    InputFiles inputs;
    const auto format = chosenRoomFormat(call);
    auto opened = format ? projectToConvert(call, options, inputs) : format.error();
    if (!opened)
        return opened.error();
    for (int room = 0; call.arguments.isSet("retile") && room < opened->project.size(); ++room)
        retileLevel(opened->project.rooms[room].edit().level);

    // From one world to another, all that Tilestep has no word for stays as it is.
    if (opened->link.isInPlace() && listsLevelFiles(call.positional(0)) && !*format && !changesTheLevel(options)
        && output.endsWith(".world", Qt::CaseInsensitive)) {
        const auto allowed = inputs.allow(output);
        const auto saved = allowed ? opened->link.save(opened->project, output) : allowed.error();
        return saved ? Result(CopyWarnings{opened->warnings, saved->warnings}) : saved.error();
    }
    const bool makesFolder = isFolder && QDir().mkdir(output);
    const auto losses = exportProject(opened->project, isFolder ? QDir(output).filePath("index.json") : output, inputs,
                                      *format, call.catalog.rules);
    if (!losses && makesFolder)
        QDir().rmdir(output);
    return losses ? Result(CopyWarnings{opened->warnings, *losses}) : losses.error();
}

Result<CopyWarnings> writeLevelOrProject(const Invocation& call)
{
    const QString input = call.positional(0);
    const QString output = call.positional(1);
    const auto options = call.readOptions();
    if (!options)
        return options.error();
    const bool isFolder =
        output.endsWith('/')
        || (!output.isEmpty() && QFileInfo(output).suffix().isEmpty() && opensAsProject(input, *options));
    // One LDtk file is copied to another as it is.
    const bool isList = listsLevelFiles(input) && options->choices.level.empty();
    if (isFolder || listsLevelFiles(output) || (isList && namesWholeProject(output)))
        return writeProject(call, *options, isFolder);
    if (call.arguments.isSet("format"))
        return fileError(output, "--format is for the rooms of a project: end the name with /, .tilestep or .world");
    const auto format = chosenFormat(call, output);
    return format ? writeOutput(call, **format) : format.error();
}

Result<ExitStatus> convertLevel(const Invocation& call)
{
    const QString output = call.positional(1);
    const auto said = writeLevelOrProject(call);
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
    Command command{
        .name = "convert",
        .summary =
            QString("Write a level as %1, or a project as .tilestep, .world, .ldtk or FOLDER/, by the name of OUT.")
                .arg(writtenEndings(formats)),
        .positionals = {"IN", "OUT"},
        .execute = convertLevel};
    for (const Format& format : formats) {
        if (!format.flagHelp.isEmpty())
            command.options.emplace_back(format.id, format.flagHelp);
    }
    command.options.emplace_back("for", "Write a map that this engine loads with its collision working.",
                                 enginesOf(formats).join('|'));
    command.options.emplace_back("format", "The ending of the rooms' files, when a project is written.", "ENDING");
    command.options.emplace_back("retile", "First paint every layer that has rules anew from them.");
    return command;
}

} // namespace tilestep
