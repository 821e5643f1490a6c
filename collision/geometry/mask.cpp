#include "mask.h"

#include "bit_counter.h"

#include <tilestep/geometry/limits.h>
#include <tilestep/geometry/text.h>

#include <bit>
#include <optional>

namespace tilestep {
namespace {

constexpr int kWordBits = 64;

std::optional<Error> checkMaskSize(std::size_t width, std::size_t height)
{
    if (width == 0 || height == 0)
        return Error{.cause = "a mask needs at least one pixel"};
    if (std::max(width, height) > limits::kPixelsPerSide)
        return Error{.cause = concat("a mask of ", width, " by ", height, " is past the limit of ",
                                     limits::kPixelsPerSide, " pixels a side")};
    return std::nullopt;
}

} // namespace

Mask::Mask(int width, int height, const std::function<bool(int, int)>& opaque) : m_width(width), m_height(height)
{
    const std::size_t strips = (width + kWordBits - 1) / kWordBits + 2;
    std::vector<std::uint64_t> words(strips * stride());
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (!opaque(x, y))
                continue;
            words[(x / kWordBits + 1) * stride() + y] |= std::uint64_t{1} << (x % kWordBits);
            m_opaqueFirst = m_count == 0 ? Pixel{x, y} : Pixel{std::min(m_opaqueFirst.x, x), m_opaqueFirst.y};
            m_opaqueEnd = {std::max(m_opaqueEnd.x, x + 1), y + 1};
            ++m_count;
        }
    }
    m_words = std::make_shared<const std::vector<std::uint64_t>>(std::move(words));
}

Result<Mask> Mask::fromRows(std::span<const std::string> rows)
{
    std::size_t width = 0;
    for (std::size_t y = 0; y < rows.size(); ++y) {
        if (const auto x = rows[y].find_first_not_of("#."); x != std::string::npos)
            return Error{.cause = concat("row ", y, " has a character other than '#' and '.' at pixel ", x)};
        width = std::max(width, rows[y].size());
    }
    if (auto error = checkMaskSize(width, rows.size()))
        return *error;
    return Mask(static_cast<int>(width), static_cast<int>(rows.size()),
                [&](int x, int y) { return x < std::ssize(rows[y]) && rows[y][x] == '#'; });
}

Result<Mask> Mask::fromBitmap(std::span<const std::uint8_t> bytes, int width)
{
    if (width <= 0 || width % 8 != 0)
        return Error{.cause = concat("a bitmap's width must be a positive multiple of 8, not ", width)};
    const std::size_t stride = width / 8;
    if (bytes.size() % stride != 0)
        return Error{.cause = concat(bytes.size(), " bytes do not make whole rows of ", width, " pixels")};
    if (auto error = checkMaskSize(width, bytes.size() / stride))
        return *error;
    return Mask(width, static_cast<int>(bytes.size() / stride),
                [&](int x, int y) { return (bytes[y * stride + x / 8] & (0x80U >> (x % 8))) != 0; });
}

Result<Mask> Mask::fromAlpha(std::span<const std::uint8_t> alpha, int width, std::uint8_t threshold)
{
    if (width <= 0 || alpha.size() % width != 0)
        return Error{.cause = concat(alpha.size(), " bytes do not make whole rows of ", width, " pixels")};
    if (auto error = checkMaskSize(width, alpha.size() / width))
        return *error;
    return Mask(width, static_cast<int>(alpha.size() / width),
                [&](int x, int y) { return alpha[y * width + x] >= threshold; });
}

const std::uint64_t* Mask::strip(int index) const
{
    return m_words->data() + (index + 1) * stride();
}

std::ptrdiff_t Mask::stride() const
{
    return m_height + BitCounter::kOverrun;
}

bool Mask::at(int x, int y) const
{
    return x >= 0 && y >= 0 && x < m_width && y < m_height && (strip(x / kWordBits)[y] >> (x % kWordBits) & 1U) != 0;
}

int Mask::countIn(const Box& area) const
{
    const Box common = intersection(area, opaqueBounds());
    if (common.empty())
        return 0;
    const Pixel first = Pixel::containing(common.position());
    const Pixel end = Pixel::containing(common.position() + common.size());

    int total = 0;
    for (int index = first.x / kWordBits; index * kWordBits < end.x; ++index) {
        const int skippedLow = std::max(first.x - index * kWordBits, 0);
        const int skippedHigh = std::max((index + 1) * kWordBits - end.x, 0);
        const std::uint64_t columns = (~std::uint64_t{0} << skippedLow) & (~std::uint64_t{0} >> skippedHigh);
        const std::uint64_t* words = strip(index);
        for (int y = first.y; y < end.y; ++y)
            total += std::popcount(words[y] & columns);
    }
    return total;
}

std::vector<std::string> Mask::toRows() const
{
    std::vector<std::string> rows(m_height);
    for (int y = 0; y < m_height; ++y) {
        for (int x = 0; x < m_width; ++x)
            rows[y] += at(x, y) ? '#' : '.';
    }
    return rows;
}

bool operator==(const Mask& a, const Mask& b)
{
    if (a.m_width != b.m_width || a.m_height != b.m_height || a.m_count != b.m_count)
        return false;
    return a.m_count == 0 || a.m_words == b.m_words || *a.m_words == *b.m_words;
}

int overlapCount(const Mask& a, Pixel atA, const Mask& b, Pixel atB)
{
    // All in the pixels of `a`.
    const std::int64_t offsetX = std::int64_t{atB.x} - atA.x;
    const std::int64_t offsetY = std::int64_t{atB.y} - atA.y;
    const auto left = std::max<std::int64_t>(a.m_opaqueFirst.x, b.m_opaqueFirst.x + offsetX);
    const auto right = std::min<std::int64_t>(a.m_opaqueEnd.x, b.m_opaqueEnd.x + offsetX);
    const auto top = std::max<std::int64_t>(a.m_opaqueFirst.y, b.m_opaqueFirst.y + offsetY);
    const auto bottom = std::min<std::int64_t>(a.m_opaqueEnd.y, b.m_opaqueEnd.y + offsetY);
    if (left >= right || top >= bottom)
        return 0;

    // Each strip of `a` lies across two neighbouring strips of `b`.
    const auto firstStrip = static_cast<int>(left / kWordBits);
    const auto strips = static_cast<int>((right - 1) / kWordBits) - firstStrip + 1;
    const auto column = static_cast<int>((firstStrip + 1) * kWordBits - offsetX);
    static const auto countCommon = bitCounters().back().countCommon;
    return countCommon({a.strip(firstStrip) + top, a.stride()},
                       {b.strip(column / kWordBits - 1) + (top - offsetY), b.stride()}, strips,
                       static_cast<int>(bottom - top), column % kWordBits);
}

int countOutside(const Mask& mask, Pixel at, const std::function<bool(Vec2)>& inside)
{
    int total = 0;
    for (int y = 0; y < mask.height(); ++y) {
        for (int x = 0; x < mask.width(); ++x)
            total += static_cast<int>(mask.at(x, y) && !inside(at.corner() + Vec2{x + 0.5, y + 0.5}));
    }
    return total;
}

} // namespace tilestep
