#include "text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace tilestep {
namespace {

template <typename... Format>
std::string toChars(double value, Format... format)
{
    std::array<char, 400> buffer; // the largest double has 309 digits
    const double withoutNegativeZero = value + 0.0;
    return {buffer.data(),
            std::to_chars(buffer.data(), buffer.data() + buffer.size(), withoutNegativeZero, format...).ptr};
}

} // namespace

std::string exactText(double value)
{
    const bool whole = value == std::trunc(value) && std::abs(value) < 1e15;
    return whole ? toChars(value, std::chars_format::fixed) : toChars(value);
}

std::string roundedText(double value, int decimals)
{
    constexpr double kRoundingNoise = 1e-10;
    if (std::abs(value) < kRoundingNoise)
        return "0";
    if (std::abs(value) < std::pow(10.0, -decimals))
        return toChars(value, std::chars_format::general, 2);

    std::string text = toChars(value, std::chars_format::fixed, decimals);
    if (const auto point = text.find('.'); point != std::string::npos) {
        const auto last = text.find_last_not_of('0');
        text.resize(last == point ? point : last + 1);
    }
    return text;
}

std::string signedText(double value, int decimals)
{
    const std::string text = roundedText(value, decimals);
    return value > 0 && text != "0" ? "+" + text : text;
}

} // namespace tilestep
