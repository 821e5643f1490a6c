#include "calls.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>
#include <tilestep/io/project_paths.h>

namespace tilestep::c {
void failAsNull(const char* name)
{
    failCall(TILESTEP_NULL_ARGUMENT, concat(name, " is null"));
}

const char* keptText(std::string text)
{
    thread_local std::string kept;
    kept.swap(text);
    return kept.c_str();
}

void failAsBadNumber(const char* name, std::initializer_list<double> numbers)
{
    failCall(TILESTEP_BAD_ARGUMENT, concat(name, ": expected a number within the limit of 1e9, found ",
                                           *std::ranges::find_if_not(numbers, isWithinLimits)));
}

void failAsBadBox(const char* name, const TilestepBox& box)
{
    if (const auto numbers = {box.x, box.y, box.w, box.h}; !std::ranges::all_of(numbers, isWithinLimits))
        failAsBadNumber(name, numbers);
    failCall(TILESTEP_BAD_ARGUMENT, concat(name, ": the size must be above zero, but is ", box.w, " by ", box.h));
}

Value checkedJson(const char* text, const char* name)
{
    auto parsed = parseJson(std::string(requiredText(text, name)));
    if (!parsed)
        failCall(TILESTEP_BAD_ARGUMENT, concat(name, ": ", parsed.error().message()));
    return std::move(parsed->root);
}

void checkBits(std::uint32_t bits, std::uint32_t known, const char* name)
{
    if ((bits & ~known) != 0) [[unlikely]]
        failCall(TILESTEP_BAD_ARGUMENT, concat(name, ": the bits ", bits & ~known, " mean nothing"));
}

void checkIndex(std::int32_t index, std::size_t count, const char* things)
{
    if (index < 0 || std::cmp_greater_equal(index, count))
        failCall(TILESTEP_NOT_FOUND, concat("there are ", count, " ", things, ", so none has the index ", index));
}

std::filesystem::path checkedPath(const char* path)
{
    return pathOfUtf8(requiredText(path, "path"));
}

} // namespace tilestep::c

const char* tilestep_version()
{
    return TILESTEP_C_VERSION;
}
