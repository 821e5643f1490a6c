#include "formats/gif_writer.h"
#include "support/suite.h"

#include <QBuffer>
#include <QImageReader>

namespace tilestep::test {

class GifWriterTest : public QObject {
    Q_OBJECT

    static QList<QImage> throughGif(const QList<QImage>& frames)
    {
        GifWriter writer(frames.first().size());
        for (const QImage& frame : frames)
            writer.add(frame, 3);
        QByteArray bytes = QByteArray::fromStdString(*writer.finish());
        QBuffer buffer(&bytes);
        QImageReader reader(&buffer, "gif");
        QList<QImage> decoded;
        for (QImage frame; reader.read(&frame);)
            decoded << frame.convertToFormat(QImage::Format_RGB32);
        return decoded;
    }

private slots:
    void changedAndRepeatedFramesComeBackExactly()
    {
        QImage plain(9, 5, QImage::Format_RGB32);
        plain.fill(Qt::darkBlue);
        QImage dotted = plain;
        dotted.setPixelColor(2, 1, Qt::red);
        dotted.setPixelColor(8, 4, Qt::black);
        const QList frames{plain, dotted, dotted, plain};
        QCOMPARE(throughGif(frames), frames);
    }

    void surplusColoursTakeTheNearest()
    {
        QImage greys(256, 1, QImage::Format_RGB32);
        for (int x = 0; x < 256; ++x)
            greys.setPixel(x, 0, qRgb(x, x, x));
        QImage expected = greys;
        expected.setPixel(0, 0, qRgb(1, 1, 1));
        QCOMPARE(throughGif({greys}), QList{expected});
    }
};

TILESTEP_SUITE(GifWriterTest);

} // namespace tilestep::test

#include "tst_gif_writer.moc"
