#pragma once

#include "formats/import/imported_map.h"

#include <QImage>

#include <map>

namespace tilestep {

/// What can be told of a tile from the alpha of its picture. A picture that cannot be read tells nothing.
struct TileLook {
    bool isKnown = false;
    bool isSeeThrough = false;  ///< a small, ragged thing, such as a tuft of grass
    bool isPlank = false;       ///< it is wide at the top, and its lower part is all but empty
    std::optional<Shape> slope; ///< if it is clearly one, or a level slab
};

/// Looks at the pictures of a map's tiles. Each image is read when it is first needed, and only so many of them are.
class TileArt {
public:
    explicit TileArt(const ImportedMap& imported) : m_imported(imported) {}

    /// `number` is an ArtCell's.
    [[nodiscard]] const TileLook& lookOf(int number);

private:
    [[nodiscard]] const QImage& alphaOf(const std::string& path, const std::string& transparent);
    [[nodiscard]] TileLook examine(int number);

    const ImportedMap& m_imported;
    std::map<std::string, QImage> m_alphas;
    std::map<int, TileLook> m_looks;
    std::int64_t m_pixelsRead = 0;
    std::int64_t m_pixelsExamined = 0;
};

} // namespace tilestep
