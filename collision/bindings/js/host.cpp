// In place of the other sources that CMakeLists.txt leaves out.

#include "host.h"

#include <tilestep/c/calls.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/parse_error.h>
#include <tilestep/io/project_paths.h>

#include <new>

namespace tilestep {
namespace {

Error latestParseError;

/// A trap runs no destructors, so no allocation needs code for cleaning up after it. JavaScript makes it an error.
[[gnu::constructor]] void trapWhenMemoryRunsOut()
{
    std::set_new_handler([] {
        host::noteNoMemory();
        __builtin_trap();
    });
}

} // namespace

void throwParseError(Error error)
{
    latestParseError = std::move(error);
    host::refuse();
}

std::optional<Error> parseErrorOf(FunctionRef<void()> work)
{
    return host::attempt(work) ? std::nullopt : std::optional(std::move(latestParseError));
}

/// For host::attempt().
[[clang::export_name("doWork")]] void doWork(const FunctionRef<void()>& work)
{
    work();
}

void c::failCall(TilestepStatus status, const std::string& message)
{
    host::fail(status, message.c_str());
}

std::string exactText(double value)
{
    return host::answerOf(host::writeNumber(value));
}

std::string pathSeenFrom(const std::string& path, const std::filesystem::path& /*folder*/, const std::string& file)
{
    return host::answerOf(host::pathSeenFrom(path.c_str(), file.c_str()));
}

} // namespace tilestep
