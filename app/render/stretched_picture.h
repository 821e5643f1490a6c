#pragma once

#include <QImage>

#include <cstring>
#include <span>
#include <vector>

namespace tilestep {

/// A picture at the size of a cell, ready to be copied. Rows that stretching repeats are kept once.
class StretchedPicture {
public:
    /// Narrow rows are copied this many pixels at a time.
    static constexpr int kCopyStep = 8;

    /// A null picture is clear all over.
    StretchedPicture(QImage picture, QSize size);

    [[nodiscard]] bool isClear() const { return m_isClear; }

    /// Copies `part` to `target`, whose rows are `stride` pixels apart. It may spoil kCopyStep pixels after each row.
    void copy(const QRect& part, QRgb* target, std::ptrdiff_t stride) const
    {
        const QRgb* pixels = m_pixels.data() + part.x();
        const int width = part.width();
        for (const int rowStart : std::span(m_rowStarts).subspan(part.y(), part.height())) {
            if (width > 4 * kCopyStep) {
                std::memcpy(target, pixels + rowStart, width * sizeof(QRgb));
            } else {
                for (int x = 0; x < width; x += kCopyStep)
                    std::memcpy(target + x, pixels + rowStart + x, kCopyStep * sizeof(QRgb));
            }
            target += stride;
        }
    }

private:
    std::vector<QRgb> m_pixels;
    std::vector<int> m_rowStarts;
    bool m_isClear;
};

/// The one colour that a picture comes to from afar.
[[nodiscard]] QColor averageColor(const QImage& picture);

} // namespace tilestep
