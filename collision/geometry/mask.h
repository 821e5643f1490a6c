#pragma once

#include <tilestep/geometry/box.h>
#include <tilestep/geometry/result.h>

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace tilestep {

/// An immutable picture of opaque and clear pixels, packed 64 to a word. Copies share their bits.
class Mask {
public:
    /// A mask of no pixels.
    Mask() = default;

    /// Asks `opaque(x, y)` about every pixel.
    Mask(int width, int height, const std::function<bool(int, int)>& opaque);

    /// `#` is opaque and `.` is clear. A short row ends in clear pixels.
    static Result<Mask> fromRows(std::span<const std::string> rows);

    /// One bit a pixel, the highest bit leftmost. `width` is a multiple of 8.
    static Result<Mask> fromBitmap(std::span<const std::uint8_t> bytes, int width);

    /// One alpha byte a pixel, row by row. Pixels of `threshold` or more are opaque.
    static Result<Mask> fromAlpha(std::span<const std::uint8_t> alpha, int width, std::uint8_t threshold = 128);

    [[nodiscard]] int width() const { return m_width; }
    [[nodiscard]] int height() const { return m_height; }

    /// Pixels outside the mask are clear.
    [[nodiscard]] bool at(int x, int y) const;

    /// The number of opaque pixels.
    [[nodiscard]] int count() const { return m_count; }

    /// The number of opaque pixels in `area`, whose edges lie on whole pixels.
    [[nodiscard]] int countIn(const Box& area) const;

    /// The smallest box around the opaque pixels.
    [[nodiscard]] Box opaqueBounds() const { return Box::between(m_opaqueFirst.corner(), m_opaqueEnd.corner()); }

    [[nodiscard]] std::vector<std::string> toRows() const;

    friend bool operator==(const Mask& a, const Mask& b);
    friend int overlapCount(const Mask& a, Pixel atA, const Mask& b, Pixel atB);

private:
    /// The words, top to bottom, of the pixel columns from 64 * `index`. The strips at -1 and one past the last
    /// exist and are clear, as are a few words below each strip, so shifted and vector reads need no bounds checks.
    [[nodiscard]] const std::uint64_t* strip(int index) const;
    [[nodiscard]] std::ptrdiff_t stride() const;

    int m_width = 0;
    int m_height = 0;
    int m_count = 0;
    Pixel m_opaqueFirst;
    Pixel m_opaqueEnd;
    std::shared_ptr<const std::vector<std::uint64_t>> m_words;
};

/// The number of pixels that are opaque in both masks, with their top-left pixels at `atA` and `atB`.
[[nodiscard]] int overlapCount(const Mask& a, Pixel atA, const Mask& b, Pixel atB);

/// The number of opaque pixels whose centre `inside` rejects.
[[nodiscard]] int countOutside(const Mask& mask, Pixel at, const std::function<bool(Vec2)>& inside);

} // namespace tilestep
