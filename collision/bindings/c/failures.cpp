// How a failure gets from failCall() to a status and tilestep_error().

#include "calls.h"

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
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return failedWith(TILESTEP_INTERNAL_ERROR, failure.what());
    } catch (...) {
        return failedWith(TILESTEP_INTERNAL_ERROR, "an unknown exception was thrown");
    }
}

} // namespace

void failCall(TilestepStatus status, const std::string& message)
{
    throw CallFailure(status, message);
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

} // namespace tilestep::c

const char* tilestep_error()
{
    return tilestep::c::lastMessage;
}
