#include "bench.h"

#include <cstdio>
#include <map>
#include <set>

namespace tilestep::bench {
namespace {

auto& benchmarks()
{
    static std::map<std::string, std::function<bool()>> byName;
    return byName;
}

} // namespace

bool add(std::string name, std::function<bool()> run)
{
    return benchmarks().emplace(std::move(name), std::move(run)).second;
}

void report(const Figure& figure)
{
    const double ratio = figure.theirs / figure.ours;
    const std::string unit(figure.unit);
    std::printf("  %-44s %9.4g %-4s %-26s %9.4g %-4s %8.2fx", figure.work.c_str(), figure.ours, unit.c_str(),
                std::string(figure.peer).c_str(), figure.theirs, unit.c_str(), ratio);
    if (figure.target > 0)
        std::printf("  target %.3gx: %s", figure.target, ratio >= figure.target ? "met" : "MISSED");
    std::puts("");
    std::fflush(stdout);
}

void remark(const std::string& text)
{
    std::printf("  %s\n", text.c_str());
}

} // namespace tilestep::bench

/// Usage: PROGRAM [NAME...]. With no name, every benchmark runs.
int main(int argc, char** argv)
{
    const std::set<std::string> chosen(argv + 1, argv + argc);
    int status = 0;
    for (const auto& [name, run] : tilestep::bench::benchmarks()) {
        if (!chosen.empty() && !chosen.contains(name))
            continue;
        std::printf("%s\n", name.c_str());
        if (!run()) {
            std::puts("  FAILED: the work that was timed came out wrong.");
            status = 1;
        }
    }
    return status;
}
