#pragma once

#include <tilestep/geometry/mask.h>

namespace tilestep {

/// The pixels that something covers: its mask, or its whole box if it has none, at floor(x), floor(y).
/// It does not own the mask.
class Silhouette {
public:
    Silhouette(const Box& box, const Mask* mask)
        : m_origin(Pixel::containing(box.position())), m_mask(mask),
          m_bounds(
              (mask ? mask->opaqueBounds() : Box{0, 0, std::ceil(box.w), std::ceil(box.h)}).moved(m_origin.corner()))
    {
    }
    Silhouette(const Mask& mask, Pixel at) : Silhouette(Box{}.at(at.corner()), &mask) {}

    /// The smallest box around the opaque pixels.
    [[nodiscard]] const Box& bounds() const { return m_bounds; }

    [[nodiscard]] bool covers(Pixel pixel) const { return countIn(Box{0, 0, 1, 1}.at(pixel.corner())) > 0; }
    [[nodiscard]] std::int64_t count() const { return m_mask ? m_mask->count() : countIn(m_bounds); }

    /// The number of opaque pixels in `area`, whose edges lie on whole pixels.
    [[nodiscard]] std::int64_t countIn(const Box& area) const
    {
        if (m_mask)
            return m_mask->countIn(area.at(area.position() - m_origin.corner()));
        const Box common = intersection(area, m_bounds);
        return common.empty() ? 0 : static_cast<std::int64_t>(common.w * common.h);
    }

    /// The number of pixels that both cover.
    [[nodiscard]] std::int64_t countOn(const Silhouette& other) const
    {
        if (m_mask && other.m_mask)
            return overlapCount(*m_mask, m_origin, *other.m_mask, other.m_origin);
        return m_mask ? countIn(other.m_bounds) : other.countIn(m_bounds);
    }

private:
    Pixel m_origin;
    const Mask* m_mask;
    Box m_bounds;
};

} // namespace tilestep
