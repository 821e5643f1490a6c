#pragma once

#include <tilestep/c/tilestep.h>
#include <tilestep/geometry/function_ref.h>

#include <string>

// What the WebAssembly leaves to JavaScript, which has it already: JSON, numbers as text, paths and exceptions. wasm.js
// is the other side.

#define TILESTEP_HOST extern "C" [[clang::import_module("host")]]

namespace tilestep::host {

// These have text for an answer, and return its size for answerOf().
TILESTEP_HOST std::size_t writeNumber(double number) noexcept;
TILESTEP_HOST std::size_t writeString(const char* text, std::size_t size) noexcept;
TILESTEP_HOST std::size_t pathSeenFrom(const char* path, const char* file) noexcept;
/// The answer is what is wrong with the text, if anything.
TILESTEP_HOST std::size_t parse(const char* text, std::size_t size, bool isLevel) noexcept;
TILESTEP_HOST void takeAnswer(char* text) noexcept;

[[nodiscard]] inline std::string answerOf(std::size_t size)
{
    std::string text(size, 0);
    takeAnswer(text.data());
    return text;
}

enum class Kind : int { Null, Flag, Number, Text, List, Object };

/// Goes to the next value of what was parsed. A list is followed by its elements, and an object by its keys and values.
TILESTEP_HOST Kind nextValue() noexcept;
/// For a list or an object, its length.
TILESTEP_HOST double valueAsNumber() noexcept;
TILESTEP_HOST std::size_t valueAsText() noexcept;

// These two throw. Destructors run for an exception of JavaScript's as for any, but only JavaScript can catch it.
TILESTEP_HOST [[noreturn]] void fail(TilestepStatus status, const char* message);
TILESTEP_HOST [[noreturn]] void refuse();
/// Calls `work`, and returns false if that ended in refuse().
TILESTEP_HOST bool attempt(const FunctionRef<void()>& work);

/// Says why the trap that follows has come.
TILESTEP_HOST void noteNoMemory() noexcept;

} // namespace tilestep::host
