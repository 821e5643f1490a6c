#pragma once

#include "document/delay.h"

#include <tilestep/world/level.h>

#include <QFileSystemWatcher>
#include <QImage>

#include <mutex>

namespace tilestep {

/// The images that levels name, read when first asked for and again when their files change.
/// Several threads may ask at once.
class ImageStore : public QObject {
    Q_OBJECT

public:
    ImageStore();

    /// Null if the file is missing or is no image.
    [[nodiscard]] QImage image(const std::string& path);

    /// One tile of a sheet, turned by an ArtCell's flips. A placeholder stands in for what is missing.
    [[nodiscard]] QImage tile(const Tileset& tileset, int index, std::uint32_t flips = 0);

    /// Null if its image is missing.
    [[nodiscard]] QImage sprite(const Sprite& sprite, std::uint32_t flips = 0);

    /// The picture of a decal that is not a tile. Null if its image is missing.
    [[nodiscard]] QImage decal(const Decal& decal);

    [[nodiscard]] static bool isPlaceholder(const QImage& picture);

    /// Counts the times that images have changed.
    [[nodiscard]] int revision() const { return m_revision; }

signals:
    void changed();

private:
    /// All of the image if `rect` is absent. Pixels of the colour `transparent` are cleared.
    [[nodiscard]] QImage part(const std::string& path, const std::optional<Box>& rect, std::uint32_t flips = 0,
                              const std::string& transparent = {});
    void forgetAll();

    struct Entry {
        QImage image;
        std::map<std::array<std::int64_t, 6>, QImage> parts; ///< by rectangle, flips and transparent colour
    };

    std::recursive_mutex m_mutex;
    std::map<std::string, Entry> m_entries;
    int m_revision = 0;
    QFileSystemWatcher m_watcher;
    Delay m_settle{150, [this] { forgetAll(); }};
};

} // namespace tilestep
