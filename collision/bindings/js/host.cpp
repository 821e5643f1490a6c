// In place of the other sources that CMakeLists.txt leaves out.

#include "host.h"

#include <tilestep/c/calls.h>
#include <tilestep/geometry/text.h>
#include <tilestep/io/parse_error.h>
#include <tilestep/io/project_paths.h>

#include <cstdlib>

namespace tilestep {
namespace {

Error latestParseError;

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

void c::failCall(TilestepStatus status, std::string message)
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

/// A trap runs no destructors, so no allocation needs code for cleaning up after it. JavaScript makes it an error.
void* operator new(std::size_t size) noexcept
{
    if (void* memory = std::malloc(size))
        return memory;
    tilestep::host::noteNoMemory();
    __builtin_trap();
}
