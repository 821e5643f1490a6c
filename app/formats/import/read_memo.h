#pragma once

#include <QImage>
#include <QStringList>

#include <map>
#include <mutex>

namespace tilestep {

/// What the levels of one project would each find out again from the disk. Several threads may ask at once.
class ReadMemo {
public:
    /// Each returns what `make` gave for the same key before, or else calls it.
    template <typename Make>
    [[nodiscard]] QStringList listing(const QString& folder, Make make)
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_listings.find(folder);
        return found != m_listings.end() ? found->second : m_listings[folder] = make();
    }

    template <typename Make>
    [[nodiscard]] QImage picture(const std::string& key, Make make)
    {
        constexpr qsizetype kMostBytes = 1 << 27;
        const std::scoped_lock lock(m_mutex);
        if (const auto found = m_pictures.find(key); found != m_pictures.end())
            return found->second;
        QImage made = make();
        if ((m_bytes += made.sizeInBytes()) <= kMostBytes)
            m_pictures[key] = made;
        return made;
    }

private:
    std::mutex m_mutex;
    std::map<QString, QStringList> m_listings;
    std::map<std::string, QImage> m_pictures;
    qsizetype m_bytes = 0;
};

} // namespace tilestep
