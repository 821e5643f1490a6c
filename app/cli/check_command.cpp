#include "command.h"

#include <tilestep/analysis/level_check.h>
#include <tilestep/io/field.h>

#include <ostream>

namespace tilestep {
namespace {

Result<ExitStatus> checkFiles(const Invocation& call)
{
    const auto options = call.loadOptions();
    if (!options)
        return options.error();
    Array findings;
    std::string text;
    for (const QString& path : call.arguments.positionalArguments()) {
        const auto loaded = readLevelFile(path, *options);
        if (!loaded)
            return loaded.error();
        for (const Problem& problem : checkLevel(*Simulation::create(loaded->level))) {
            findings.emplace_back(Object{{"kind", problem.kind},
                                         {"message", problem.message},
                                         {"file", path.toStdString()},
                                         {"area", toValue(problem.area)}});
            text += path.toStdString() + ": " + problem.kind + ": " + problem.message + '\n';
        }
    }
    call.out << (call.arguments.isSet("json") ? toJsonLine(Object{{"findings", findings}}) + '\n'
                 : text.empty()               ? "No problems.\n"
                                              : text);
    return findings.empty() ? ExitStatus::Fine : ExitStatus::Findings;
}

} // namespace

Command checkCommand()
{
    return {.name = "check",
            .summary = "List a level's problems without running it. Exits 1 if there are any.",
            .positionals = {"FILE..."},
            .execute = checkFiles};
}

} // namespace tilestep
