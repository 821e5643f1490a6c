#pragma once

#include <tilestep/geometry/compact.h>

#include <string>
#include <string_view>
#include <type_traits>

namespace tilestep {

/// The shortest decimal that reads back as exactly `value`, whatever the locale.
[[nodiscard]] std::string exactText(double value);

/// `value` for a reader: at most `decimals` places, and more only where it would otherwise read as zero.
[[nodiscard]] std::string roundedText(double value, int decimals = 2);

/// As roundedText(), with a sign on everything but zero.
[[nodiscard]] std::string signedText(double value, int decimals = 2);

/// Joins strings and numbers into one string.
template <typename... Parts>
[[nodiscard]] std::string concat(const Parts&... parts)
{
    std::string text;
    const auto append = [&text]<typename Part>(const Part& part) {
        if constexpr (std::is_floating_point_v<Part> || (kCompact && std::is_integral_v<Part>))
            text += exactText(static_cast<double>(part));
        else if constexpr (std::is_integral_v<Part>)
            text += std::to_string(part);
        else
            text += part;
    };
    (append(parts), ...);
    return text;
}

/// The names, separated by commas.
template <typename Names>
[[nodiscard]] std::string commaList(const Names& names)
{
    std::string text;
    for (const auto& name : names)
        text += concat(text.empty() ? "" : ", ", name);
    return text;
}

} // namespace tilestep
