#include "command.h"
#include "formats/export.h"

#include <tilestep/io/json.h>

#include <ostream>

namespace tilestep {
namespace {

Result<ExportFormat> chosenFormat(const Invocation& call, const QString& output)
{
    const auto format = exportFormatOf(output);
    if (!format)
        return fileError(output, "unknown output format: expected a name that ends in .json, .tmx, .tmj or .csv");
    const bool plain = call.arguments.isSet("plain");
    const bool shapes = call.arguments.isSet("shapes");
    if (plain && shapes)
        return fileError(output, "--plain and --shapes are two formats: choose one");
    if (!plain && !shapes)
        return *format;
    if (*format != ExportFormat::Full)
        return fileError(
            output, QString("--%1 writes JSON: expected a name that ends in .json").arg(plain ? "plain" : "shapes"));
    return plain ? ExportFormat::Plain : ExportFormat::Shapes;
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
    // A full level may be written over itself, which tidies it and loses nothing.
    const InputFiles inputs = call.inputs(*loaded);
    const auto losses = exportLevel(output, loaded->level, *format,
                                    *format == ExportFormat::Full ? inputs.without(InputFiles::Kind::Level) : inputs);
    if (!losses)
        return losses.error();

    call.warn(output, *losses);
    std::vector<std::string> warnings = loaded->warnings;
    warnings.insert(warnings.end(), losses->begin(), losses->end());
    if (call.arguments.isSet("json"))
        call.out << toJsonLine(Object{{"written", output.toStdString()}, {"warnings", Value::arrayOf(warnings)}})
                 << '\n';
    return ExitStatus::Fine;
}

} // namespace

Command convertCommand()
{
    return {.name = "convert",
            .summary = "Write a level as .json, .tmx, .tmj or .csv, by the name of OUT.",
            .positionals = {"IN", "OUT"},
            .options = {{"plain", "Write a texastoast map: only grid, tile_size and solid_tiles."},
                        {"shapes", "Write merged rectangles and outlines for a physics engine."}},
            .execute = convertLevel};
}

} // namespace tilestep
