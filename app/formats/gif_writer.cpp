#include "gif_writer.h"

#include <QHash>

#include <gif_lib.h>

#include <array>
#include <vector>

namespace tilestep {
namespace {

constexpr int kGifColors = 256;
constexpr int kUnchanged = kGifColors - 1; ///< the transparent index

/// Gives the commonest colours of a frame an index each, and every other colour the nearest of those. Pixel art has
/// few colours, so only the smoothed edges of overlays are approximated, and nothing is dithered.
class FramePalette {
public:
    explicit FramePalette(const QHash<QRgb, int>& uses)
    {
        std::vector<std::pair<int, QRgb>> byUse;
        for (auto use = uses.begin(); use != uses.end(); ++use)
            byUse.emplace_back(use.value(), use.key());
        std::ranges::sort(byUse, std::greater());
        for (const auto& [count, color] : byUse) {
            if (m_size < kUnchanged) {
                m_colors[m_size] = {static_cast<GifByteType>(qRed(color)), static_cast<GifByteType>(qGreen(color)),
                                    static_cast<GifByteType>(qBlue(color))};
                m_indices[color] = m_size++;
            } else {
                m_indices[color] = nearest(color);
            }
        }
    }

    [[nodiscard]] GifPixelType indexOf(QRgb color) const { return static_cast<GifPixelType>(m_indices.value(color)); }
    [[nodiscard]] ColorMapObject colorMap()
    {
        return {.ColorCount = kGifColors, .BitsPerPixel = 8, .Colors = m_colors.data()};
    }

private:
    [[nodiscard]] int nearest(QRgb color) const
    {
        const auto distance = [color](GifColorType other) {
            const auto square = [](int difference) { return difference * difference; };
            return square(other.Red - qRed(color)) + square(other.Green - qGreen(color))
                   + square(other.Blue - qBlue(color));
        };
        return static_cast<int>(std::ranges::min_element(m_colors.begin(), m_colors.begin() + m_size, {}, distance)
                                - m_colors.begin());
    }

    std::array<GifColorType, kGifColors> m_colors{};
    int m_size = 0;
    QHash<QRgb, int> m_indices;
};

} // namespace

GifWriter::GifWriter(QSize size)
{
    const auto append = [](GifFileType* gif, const GifByteType* bytes, int count) {
        static_cast<std::string*>(gif->UserData)->append(bytes, bytes + count);
        return count;
    };
    m_gif = EGifOpen(&m_bytes, append, &m_failure);
    Q_CHECK_PTR(m_gif);
    EGifSetGifVersion(m_gif, true);
    check(EGifPutScreenDesc(m_gif, size.width(), size.height(), 8, 0, nullptr));

    constexpr std::string_view kApplication = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kLoopForever{1, 0, 0};
    check(EGifPutExtensionLeader(m_gif, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(m_gif, kApplication.size(), kApplication.data()));
    check(EGifPutExtensionBlock(m_gif, kLoopForever.size(), kLoopForever.data()));
    check(EGifPutExtensionTrailer(m_gif));
}

GifWriter::~GifWriter()
{
    if (m_gif)
        EGifCloseFile(m_gif, &m_failure);
}

void GifWriter::check(int status)
{
    if (status == GIF_ERROR && m_failure == 0)
        m_failure = m_gif->Error;
}

void GifWriter::add(const QImage& image, int centiseconds)
{
    const QImage frame = image.convertToFormat(QImage::Format_RGB32);
    const auto colorAt = [](const QImage& source, int x, int y) {
        return reinterpret_cast<const QRgb*>(source.constScanLine(y))[x];
    };
    const auto changed = [&](int x, int y) {
        return m_previous.isNull() || colorAt(frame, x, y) != colorAt(m_previous, x, y);
    };

    QRect area;
    QHash<QRgb, int> uses;
    for (int y = 0; y < frame.height(); ++y) {
        for (int x = 0; x < frame.width(); ++x) {
            if (changed(x, y)) {
                area |= QRect(x, y, 1, 1);
                ++uses[colorAt(frame, x, y)];
            }
        }
    }
    if (area.isEmpty())
        area = QRect(0, 0, 1, 1);

    const GraphicsControlBlock control{
        .DisposalMode = DISPOSE_DO_NOT, .DelayTime = centiseconds, .TransparentColor = kUnchanged};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(m_gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()));

    FramePalette palette(uses);
    const ColorMapObject colorMap = palette.colorMap();
    check(EGifPutImageDesc(m_gif, area.x(), area.y(), area.width(), area.height(), false, &colorMap));
    std::vector<GifPixelType> line(area.width());
    for (int y = area.top(); y <= area.bottom(); ++y) {
        for (int x = area.left(); x <= area.right(); ++x)
            line[x - area.left()] = changed(x, y) ? palette.indexOf(colorAt(frame, x, y)) : kUnchanged;
        check(EGifPutLine(m_gif, line.data(), area.width()));
    }
    m_previous = frame;
}

Result<std::string> GifWriter::finish()
{
    int closing = 0;
    EGifCloseFile(std::exchange(m_gif, nullptr), &closing);
    if (const int failure = m_failure != 0 ? m_failure : closing; failure != 0)
        return Error{.cause = GifErrorString(failure)};
    return std::move(m_bytes);
}

} // namespace tilestep
