#include "calls.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/field.h>
#include <tilestep/io/json.h>

namespace tilestep::c {
namespace {

struct CallFailure : std::exception {
    CallFailure(TilestepStatus code, std::string sentence) : status(code), message(std::move(sentence)) {}

    TilestepStatus status;
    std::string message;
};

thread_local std::string lastMessageText;
thread_local const char* lastMessage = "";

TilestepStatus failedWith(TilestepStatus status, std::string message)
{
    lastMessageText = std::move(message);
    lastMessage = lastMessageText.c_str();
    return status;
}

TilestepStatus describeException()
{
    try {
        throw;
    } catch (CallFailure& failure) {
        return failedWith(failure.status, std::move(failure.message));
    } catch (const ParseError& failure) {
        return failedWith(TILESTEP_BAD_ARGUMENT, failure.error.message());
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return failedWith(TILESTEP_INTERNAL_ERROR, failure.what());
    } catch (...) {
        return failedWith(TILESTEP_INTERNAL_ERROR, "an unknown exception was thrown");
    }
}

} // namespace

void failCall(TilestepStatus status, std::string message)
{
    throw CallFailure(status, std::move(message));
}

void failAsNull(const char* name)
{
    failCall(TILESTEP_NULL_ARGUMENT, concat(name, " is null"));
}

TilestepStatus statusOfException() noexcept
{
    try {
        return describeException();
    } catch (...) { // there is not even the memory for a message
        lastMessage = "out of memory";
        return TILESTEP_NO_MEMORY;
    }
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
    const std::string_view text = requiredText(path, "path");
    return std::u8string(text.begin(), text.end());
}

} // namespace tilestep::c

const char* tilestep_error()
{
    return tilestep::c::lastMessage;
}

const char* tilestep_version()
{
    return TILESTEP_C_VERSION;
}
