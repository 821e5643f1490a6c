#include "rule_chance.h"

#include <noisegen.h>

namespace tilestep {
namespace {

/// Perlin's gradient noise, on a lattice that repeats.
double latticeNoise(int seed, Vec2 point)
{
    constexpr int kPeriod = 50;
    const Pixel first = Pixel::containing(point);
    const Vec2 within = point - first.corner();
    const auto fromCorner = [&](int right, int down) {
        const int x = (first.x + right) % kPeriod;
        const int y = (first.y + down) % kPeriod;
        return noise::GradientNoise3D(x + within.x - right, y + within.y - down, 0, x, y, 0, seed);
    };
    const auto blend = [](double from, double to, double part) {
        return std::lerp(from, to, part * part * part * (part * (part * 6 - 15) + 10));
    };
    return blend(blend(fromCorner(0, 0), fromCorner(1, 0), within.x),
                 blend(fromCorner(0, 1), fromCorner(1, 1), within.x), within.y);
}

} // namespace

int randomAt(std::int64_t seed, Cell cell, int count)
{
    const auto folded = [](std::int64_t wide, unsigned shift) {
        const auto low = static_cast<std::int32_t>(wide);
        return low ^ (low >> shift);
    };
    const std::int32_t mixed =
        folded(seed + cell.col * std::int64_t{374'761'393} + cell.row * std::int64_t{668'265'263}, 13);
    // LDtk runs as JavaScript, in which this product is rounded to a double before its low bits are taken.
    return folded(static_cast<std::int64_t>(mixed * 1'274'126'177.0), 16) % count;
}

bool isInPatch(const RuleNoise& noise, int layerSeed, Cell cell)
{
    Vec2 point = Pixel{cell.col, cell.row}.corner() * noise.scale;
    double sum = 0;
    for (int octave = 0; octave < noise.octaves; ++octave, point = point * 2) {
        // Only a seed's low bits count, and the high ones would overflow.
        const auto seed = static_cast<std::uint16_t>(std::int64_t{layerSeed} + noise.seed + octave);
        sum += std::ldexp(latticeNoise(seed, point), -octave);
    }
    return sum >= 0;
}

} // namespace tilestep
