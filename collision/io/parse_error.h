#pragma once

#include <tilestep/geometry/function_ref.h>
#include <tilestep/geometry/result.h>

#include <exception>
#include <optional>

namespace tilestep {

/// Thrown by Field and caught by guarded(), so that readers can be written as if their input were good.
/// It never leaves a reader.
struct ParseError : std::exception {
    explicit ParseError(Error reason) : error(std::move(reason)) {}

    Error error;
};

// The library throws and catches one only through these two, because a compact build has no C++ exceptions.
[[noreturn]] void throwParseError(Error error);
[[nodiscard]] std::optional<Error> parseErrorOf(FunctionRef<void()> work);

/// Calls `read`, and returns its result or the error that a Field refused with.
template <typename Read>
[[nodiscard]] auto guarded(Read read) -> Result<decltype(read())>
{
    std::optional<decltype(read())> value;
    if (auto error = parseErrorOf([&] { value.emplace(read()); }))
        return *std::move(error);
    return *std::move(value);
}

/// The value of `result`, whose error is thrown for guarded() to catch.
template <typename T>
T orThrow(Result<T> result)
{
    if (!result)
        throwParseError(result.error());
    return *std::move(result);
}

} // namespace tilestep
