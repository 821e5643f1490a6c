#pragma once

#include "document/image_store.h"
#include "render/theme.h"
#include "render/viewport.h"

class QPainter;

namespace tilestep {

enum class MapLook : std::uint8_t { Art, Collision, Both };

/// Which lines are drawn over a map. Close up, there are also lines between pixels.
enum class GridLines : std::uint8_t { None, CloseUp, Always };

/// Cells of fewer pixels than this are too small to tell apart, and get one colour each.
inline constexpr double kSmallestPicture = 6;

struct MapStyle {
    Theme theme;
    MapLook look = MapLook::Both; ///< a level with no art always shows its collision
    GridLines lines = GridLines::None;
    double milliseconds = 0; ///< for animated tiles

    friend bool operator==(const MapStyle&, const MapStyle&) = default;
};

/// Paints the parts of a level that do not move, at a cost that never grows with the map. A part of a view that begins
/// on a whole pixel comes out as it does in the whole.
class MapPainter {
public:
    /// The level's cells may change between calls, but nothing else about it. Views are in device pixels, of which
    /// there are `pixelRatio` to the unit that line widths are in.
    MapPainter(const Level& level, ImageStore& images, const MapStyle& style, double pixelRatio = 1);

    /// Everything behind the entities. It covers the whole view.
    void paintBehind(QPainter& painter, const Viewport& view);

    /// The art in front of the entities.
    void paintInFront(QPainter& painter, const Viewport& view);
    [[nodiscard]] bool hasArtInFront() const;

    /// Just the collision layer. `overArt` leaves it see-through.
    void paintCollision(QPainter& painter, const Viewport& view, bool overArt);

    /// Whether cells are large enough to be shown as pictures.
    [[nodiscard]] bool showsPictures(const Viewport& view) const;

private:
    void paintArt(QPainter& painter, const Viewport& view, bool front);
    void paintLayer(QPainter& painter, const Viewport& view, const ArtLayer& layer);
    void paintPits(QPainter& painter, const Viewport& view) const;
    void paintGridLines(QPainter& painter, const Viewport& view) const;
    void paintId(QPainter& painter, const QRectF& rect, TileId id, bool overArt) const;
    [[nodiscard]] QImage pictureOfId(TileId id, QSize size, bool overArt);

    const Level& m_level;
    ImageStore& m_images;
    MapStyle m_style;
    double m_pixelRatio;
    std::map<std::tuple<TileId, int, int, bool>, QImage> m_idPictures; ///< smoothed lines are slow to draw again
};

/// Whether a painter's output is made of pixels, unlike that of an SVG file.
[[nodiscard]] bool paintsPixels(const QPainter& painter);

} // namespace tilestep
