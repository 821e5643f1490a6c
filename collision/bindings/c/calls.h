#pragma once

#include "tilestep.h"

#include <tilestep/geometry/box.h>
#include <tilestep/geometry/compact.h>
#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/result.h>
#include <tilestep/world/value.h>

#include <filesystem>

// What every function of the C interface does: check its arguments, and turn whatever is thrown into a status.

namespace tilestep::c {

/// Ends the call with this status and message.
[[noreturn]] void failCall(TilestepStatus status, const std::string& message);
[[noreturn]] void failAsNull(const char* name);

/// The status of the exception that is being handled. Its message is kept for tilestep_error().
[[nodiscard]] TilestepStatus statusOfException() noexcept;

template <typename Work>
[[nodiscard]] TilestepStatus statusOf(Work work) noexcept(!kCompact)
{
    if constexpr (kCompact) { // a failure is an exception of JavaScript's, which goes on into the game
        work();
    } else {
        try {
            work();
        } catch (...) {
            return statusOfException();
        }
    }
    return TILESTEP_OK;
}

template <typename T>
T& required(T* pointer, const char* name)
{
    if (!pointer) [[unlikely]]
        failAsNull(name);
    return *pointer;
}

[[nodiscard]] inline std::string_view requiredText(const char* text, const char* name)
{
    return &required(text, name);
}

/// Sets `*handle` to a new one from what `make` returns, or to null if that fails.
template <typename Handle, typename Make>
[[nodiscard]] TilestepStatus createHandle(Handle** handle, Make make)
{
    return statusOf([&] {
        required(handle, "the place for the handle") = nullptr;
        *handle = new Handle(make());
    });
}

/// Keeps `text` until this thread next calls it.
[[nodiscard]] const char* keptText(std::string text);

template <typename Make>
[[nodiscard]] TilestepStatus returnText(const char** text, Make make)
{
    return statusOf([&] {
        const char*& result = required(text, "text");
        result = keptText(make());
    });
}

template <typename T>
T valueOr(TilestepStatus status, Result<T> result)
{
    if (!result)
        failCall(status, result.error().message());
    return *std::move(result);
}

[[noreturn]] void failAsBadNumber(const char* name, std::initializer_list<double> numbers);
[[noreturn]] void failAsBadBox(const char* name, const TilestepBox& box);

/// False for a NaN.
[[nodiscard]] inline bool isWithinLimits(double number)
{
    return std::abs(number) <= limits::kCoordinate;
}

[[nodiscard]] inline Vec2 checkedVec(TilestepVec vec, const char* name)
{
    if (!isWithinLimits(vec.x) || !isWithinLimits(vec.y)) [[unlikely]]
        failAsBadNumber(name, {vec.x, vec.y});
    return {vec.x, vec.y};
}

[[nodiscard]] inline Box checkedBox(const TilestepBox& box, const char* name)
{
    if (!(isWithinLimits(box.x) && isWithinLimits(box.y) && box.w > 0 && box.w <= limits::kCoordinate && box.h > 0
          && box.h <= limits::kCoordinate)) [[unlikely]]
        failAsBadBox(name, box);
    return {box.x, box.y, box.w, box.h};
}

[[nodiscard]] Value checkedJson(const char* text, const char* name);

/// Fails if `bits` has any that `known` lacks.
void checkBits(std::uint32_t bits, std::uint32_t known, const char* name);

/// Fails unless `index` is from 0 up to `count`.
void checkIndex(std::int32_t index, std::size_t count, const char* things);

[[nodiscard]] std::filesystem::path checkedPath(const char* path);

} // namespace tilestep::c
