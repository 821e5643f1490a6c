#include "bit_counter.h"

#include <bit>
#include <vector>

#if defined(__x86_64__) && defined(__GNUC__)
#define TILESTEP_X86_VECTORS
#include <immintrin.h>
#endif

namespace tilestep {
namespace {

using Strips = BitCounter::Strips;

int countPortably(Strips a, Strips b, int strips, int rows, int shift)
{
    int total = 0;
    for (; strips > 0; --strips, a.words += a.stride, b.words += b.stride) {
        // Two shifts of the higher word, because one of 64 places is undefined.
        for (int row = 0; row < rows; ++row)
            total +=
                std::popcount(a.words[row] & (b.words[row] >> shift | b.words[row + b.stride] << 1U << (63 - shift)));
    }
    return total;
}

#ifdef TILESTEP_X86_VECTORS

[[gnu::target("avx2")]] __m256i loadFour(const std::uint64_t* words)
{
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(words));
}

[[gnu::target("avx2")]] int sumOfFour(__m256i totals)
{
    return static_cast<int>(totals[0] + totals[1] + totals[2] + totals[3]);
}

/// AVX2 cannot count bits, but it can look up the count of each half of a byte.
[[gnu::target("avx2")]] int countWithAvx2(Strips a, Strips b, int strips, int rows, int shift)
{
    const __m256i counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    const __m256i lowHalves = _mm256_set1_epi8(0x0f);
    const __m256i down = _mm256_set1_epi64x(shift);
    const __m256i up = _mm256_set1_epi64x(64 - shift);
    __m256i totals = _mm256_setzero_si256();
    for (; strips > 0; --strips, a.words += a.stride, b.words += b.stride) {
        for (int row = 0; row < rows; row += 4) {
            const __m256i common = loadFour(a.words + row)
                                   & (_mm256_srlv_epi64(loadFour(b.words + row), down)
                                      | _mm256_sllv_epi64(loadFour(b.words + row + b.stride), up));
            const __m256i byByte =
                _mm256_add_epi8(_mm256_shuffle_epi8(counts, common & lowHalves),
                                _mm256_shuffle_epi8(counts, _mm256_srli_epi16(common, 4) & lowHalves));
            totals += _mm256_sad_epu8(byByte, _mm256_setzero_si256());
        }
    }
    return sumOfFour(totals);
}

[[gnu::target("avx512f,avx512vpopcntdq")]] int countWithAvx512(Strips a, Strips b, int strips, int rows, int shift)
{
    constexpr __mmask8 kAll = 0xff; // the forms without a mask trip a warning in GCC 12's own header
    const __m512i down = _mm512_set1_epi64(shift);
    const __m512i up = _mm512_set1_epi64(64 - shift);
    __m512i totals = _mm512_setzero_si512();
    for (; strips > 0; --strips, a.words += a.stride, b.words += b.stride) {
        for (int row = 0; row < rows; row += 8) {
            const __m512i low = _mm512_maskz_srlv_epi64(kAll, _mm512_loadu_si512(b.words + row), down);
            const __m512i high = _mm512_maskz_sllv_epi64(kAll, _mm512_loadu_si512(b.words + row + b.stride), up);
            totals += _mm512_popcnt_epi64(_mm512_loadu_si512(a.words + row) & (low | high));
        }
    }
    return sumOfFour(_mm512_maskz_extracti64x4_epi64(kAll, totals, 0)
                     + _mm512_maskz_extracti64x4_epi64(kAll, totals, 1));
}

#endif

} // namespace

std::span<const BitCounter> bitCounters()
{
    static const std::vector<BitCounter> counters = [] {
        std::vector<BitCounter> usable{{"portable", countPortably}};
#ifdef TILESTEP_X86_VECTORS
        __builtin_cpu_init();
        if (__builtin_cpu_supports("avx2"))
            usable.push_back({"AVX2", countWithAvx2});
        if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vpopcntdq"))
            usable.push_back({"AVX-512", countWithAvx512});
#endif
        return usable;
    }();
    return counters;
}

} // namespace tilestep
