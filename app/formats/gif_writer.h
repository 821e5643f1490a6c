#pragma once

#include <tilestep/geometry/result.h>

#include <QImage>

struct GifFileType;

namespace tilestep {

/// Encodes a looping animated GIF in memory. Each frame stores only the rectangle that changed.
class GifWriter {
public:
    explicit GifWriter(QSize size);
    ~GifWriter();
    Q_DISABLE_COPY_MOVE(GifWriter)

    /// `image` has the writer's size.
    void add(const QImage& image, int centiseconds);

    /// The file's bytes. Nothing can be added afterwards.
    [[nodiscard]] Result<std::string> finish();

private:
    void check(int status);

    std::string m_bytes;
    GifFileType* m_gif = nullptr;
    int m_failure = 0;
    QImage m_previous;
};

} // namespace tilestep
