#include "command.h"

#include <tilestep/geometry/text.h>

#include <ostream>

namespace tilestep {
namespace {

Result<ExitStatus> convertLevel(const Invocation& call)
{
    const QString output = call.positional(1);
    if (!output.endsWith(".json", Qt::CaseInsensitive))
        return fileError(output, "unknown output format: expected a name that ends in .json");
    const auto loaded = call.level();
    if (!loaded)
        return loaded.error();
    const bool plain = call.arguments.isSet("plain");
    if (const auto written = writeLevelFile(output, loaded->level, plain ? LevelFlavor::Plain : LevelFlavor::Full);
        !written)
        return written.error();

    std::vector<std::string> warnings = loaded->warnings;
    if (const auto lost = lostInPlainJson(loaded->level); plain && !lost.empty())
        warnings.push_back(concat("A plain map leaves out ", commaList(lost), "."));
    for (const std::string& warning : warnings)
        call.err << "warning: " << warning << '\n';
    if (call.arguments.isSet("json"))
        call.out << toJsonLine(Object{{"written", output.toStdString()}, {"warnings", Value::arrayOf(warnings)}})
                 << '\n';
    return ExitStatus::Fine;
}

} // namespace

Command convertCommand()
{
    return {.name = "convert",
            .summary = "Write a level again as Tilestep JSON, or as a plain texastoast map.",
            .positionals = {"IN", "OUT"},
            .options = {{"plain", "Write only grid, tile_size and solid_tiles."}},
            .execute = convertLevel};
}

} // namespace tilestep
