#pragma once

#include <algorithm>
#include <string>

namespace tilestep::test {

/// Turns single quotes into double ones, so that JSON in a test needs no escapes.
inline std::string quotes(std::string text)
{
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace tilestep::test
