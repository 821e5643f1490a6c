#pragma once

#include <tilestep/world/entity.h>
#include <tilestep/world/level.h>

#include <QFileSystemWatcher>
#include <QHash>
#include <QImage>
#include <QTimer>

namespace tilestep {

/// The images that levels name, read when first asked for and again when their files change.
class ImageStore : public QObject {
    Q_OBJECT

public:
    explicit ImageStore(QObject* parent = nullptr);

    /// Null if the file is missing or is no image.
    [[nodiscard]] QImage image(const std::string& path);

    /// One tile of a sheet, turned by an ArtCell's flips. A placeholder stands in for what is missing.
    [[nodiscard]] QImage tile(const Tileset& tileset, int index, std::uint32_t flips = 0);

    /// Null if its image is missing.
    [[nodiscard]] QImage sprite(const Sprite& sprite);

signals:
    void changed();

private:
    [[nodiscard]] QImage part(const std::string& path, QRect rect, std::uint32_t flips);

    struct Entry {
        QImage image;
        std::map<std::array<std::int64_t, 5>, QImage> parts; ///< by rectangle and flips
    };

    std::map<std::string, Entry> m_entries;
    QFileSystemWatcher m_watcher;
    QTimer m_settle;
};

} // namespace tilestep
