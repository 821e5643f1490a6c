#include "bench.h"
#include "program.h"

#include <tilestep/geometry/mask.h>
#include <tilestep/geometry/text.h>

#include <sstream>

namespace tilestep::bench {
namespace {

/// Counts the overlap of a disc with itself at 16 by 16 offsets of up to half its size, as pygame_peer.py does.
bool overlapDiscs(int size)
{
    constexpr int kRounds = 200;
    const Mask disc(size, size, [size](int x, int y) {
        return (2 * x + 1 - size) * (2 * x + 1 - size) + (2 * y + 1 - size) * (2 * y + 1 - size) <= size * size;
    });
    std::vector<Pixel> offsets;
    for (int y = -size / 2; y < size / 2; y += size / 16) {
        for (int x = -size / 2; x < size / 2; x += size / 16)
            offsets.push_back({x + 1, y + 1});
    }

    std::int64_t total = 0;
    const auto run = [&] {
        total = 0;
        for (int round = 0; round < kRounds; ++round) {
            for (const Pixel offset : offsets)
                total += overlapCount(disc, {}, disc, offset);
        }
    };
    const double ours = bestMilliseconds(run, 10) * 1e6 / kRounds / static_cast<double>(offsets.size());

    std::istringstream answer(
        outputOf({TILESTEP_PYGAME_PYTHON, TILESTEP_PYGAME_PEER, concat(size), concat(kRounds)}).value_or(""));
    double theirs = 0;
    std::int64_t theirTotal = 0;
    if (!(answer >> theirs >> theirTotal))
        return false;
    report({concat("overlap count of two ", size, " px discs"), "ns", ours, "pygame", theirs, 5});
    return total == theirTotal;
}

const bool kMasks = add("masks", [] { return overlapDiscs(64) && overlapDiscs(256); });

} // namespace
} // namespace tilestep::bench
