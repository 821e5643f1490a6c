#pragma once

#include <tilestep/geometry/result.h>

#include <string_view>
#include <vector>

namespace tilestep {

/// Splits a command at spaces, with a POSIX shell's quotes and backslashes. Nothing is expanded or redirected.
[[nodiscard]] Result<std::vector<std::string>> shellWords(std::string_view command);

} // namespace tilestep
