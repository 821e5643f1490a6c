#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace tilestep {

/// Counts the bits that two pictures have in common, with one family of processor instructions.
struct BitCounter {
    /// A counter may read this many words past the last row. They must be clear in at least one of the pictures.
    static constexpr int kOverrun = 7;

    /// Strips of 64 pixel columns side by side, each a word for every row.
    struct Strips {
        const std::uint64_t* words;
        std::ptrdiff_t stride; ///< from one strip to the next
    };

    std::string_view name;

    /// Each strip of `a` meets the 64 columns of `b` that begin `shift` (0 to 63) into its strip of the same number.
    int (*countCommon)(Strips a, Strips b, int strips, int rows, int shift);
};

/// The counters that this processor can run, from the portable one to the fastest. All give the same counts.
[[nodiscard]] std::span<const BitCounter> bitCounters();

} // namespace tilestep
