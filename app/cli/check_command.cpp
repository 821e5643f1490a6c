#include "command.h"

#include <tilestep/analysis/level_check.h>
#include <tilestep/io/field.h>

namespace tilestep {
namespace {

Result<ExitStatus> checkFiles(const Invocation& call)
{
    Array findings;
    Array warnings;
    std::string text;
    for (int index = 0; index < call.arguments.positionalArguments().size(); ++index) {
        const QString path = call.positional(index);
        const auto loaded = call.level(index);
        if (!loaded)
            return loaded.error();
        for (const std::string& warning : loaded->warnings)
            warnings.emplace_back(Object{{"message", warning}, {"file", path.toStdString()}});
        for (const Problem& problem : checkLevel(*Simulation::create(loaded->level, 60, call.catalog.rules))) {
            findings.emplace_back(Object{{"kind", problem.kind},
                                         {"message", problem.message},
                                         {"file", path.toStdString()},
                                         {"area", toValue(problem.area)}});
            text += path.toStdString() + ": " + problem.kind + ": " + problem.message + '\n';
        }
    }
    Object answer{{"findings", findings}};
    if (!warnings.empty())
        answer.append("warnings", warnings);
    call.printWarnings();
    call.print(answer, text.empty() ? "No problems.\n" : text);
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
