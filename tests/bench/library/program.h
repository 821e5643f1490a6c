#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tilestep::bench {

/// What a program prints on its standard output, if it succeeds.
[[nodiscard]] std::optional<std::string> outputOf(const std::vector<std::string>& command);

} // namespace tilestep::bench
