#include "formats/aseprite/aseprite.h"
#include "formats/references.h"
#include "map_folder.h"

namespace tilestep::test {

class ImageFileTest : public QObject {
    Q_OBJECT

    static QByteArray words(std::initializer_list<qsizetype> numbers)
    {
        QByteArray bytes;
        for (const qsizetype number : numbers)
            bytes.append(static_cast<char>(number)).append(static_cast<char>(number >> 8));
        return bytes;
    }

    static QByteArray chunk(int type, const QByteArray& data) { return words({data.size() + 6, 0, type}) + data; }
    static QByteArray deflated(const char* hex) { return qCompress(QByteArray::fromHex(hex)).mid(4); }

    static QByteArray layer(int flags = 1, int type = 0, int depth = 0, int opacity = 255)
    {
        return chunk(0x2004, words({flags, type, depth, 0, 0, 0, opacity, 0, 0, 0, 0}));
    }

    static QByteArray cel(int index, int x, int type, const QByteArray& data, int raised = 0)
    {
        return chunk(0x2005, words({index, x, 0}) + '\xff' + words({type, raised, 0, 0}) + '\0' + data);
    }

    static QByteArray dot(int index, int x, const char* hex, int raised = 0)
    {
        return cel(index, x, 2, words({1, 1}) + deflated(hex), raised);
    }

    /// Two pixels wide and one high.
    static std::string sprite(int depth, const QList<QByteArrayList>& frames, int flags = 1)
    {
        QByteArray bytes = words({0, 0, 0xa5e0, frames.size(), 2, 1, depth, flags}).leftJustified(128, '\0');
        for (const QByteArrayList& chunks : frames)
            bytes += words({chunks.join().size() + 16, 0, 0xf1fa, chunks.size(), 0, 0, 0, 0}) + chunks.join();
        return bytes.toStdString();
    }

    static QString colorsOf(const Result<QImage>& image)
    {
        return image ? image->pixelColor(0, 0).name(QColor::HexArgb) + image->pixelColor(1, 0).name(QColor::HexArgb)
                     : toQt(image.error().message());
    }

private slots:
    void asepriteHasThreeColourDepths()
    {
        QCOMPARE(colorsOf(decodeAseprite(sprite(32, {{layer(), dot(0, 1, "102030ff")}}))), "#00000000#ff102030");
        QCOMPARE(colorsOf(decodeAseprite(sprite(16, {{layer(), cel(0, 0, 0, words({1, 1, 0xff40}))}}))),
                 "#ff404040#00000000");
        const QByteArray palette =
            chunk(0x2019, words({2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0x0201, 0xff03, 0, 0x0504, 0xff06}));
        const QByteArray both = cel(0, 0, 2, words({2, 1}) + deflated("0001"));
        QCOMPARE(colorsOf(decodeAseprite(sprite(8, {{palette, layer(), both}}))), "#00000000#ff040506");
        // A background has no transparent index.
        QCOMPARE(colorsOf(decodeAseprite(sprite(8, {{palette, layer(9), both}}))), "#ff010203#ff040506");
    }

    void asepriteLayersHideFadeAndChangePlaces()
    {
        // The opacities of a layer in a group of 20%, and of one of 40% beside it, in percent.
        const auto grouped = [](int groupFlags, int fileFlags) {
            const QByteArrayList chunks{layer(groupFlags, 1, 0, 51), layer(1, 0, 1), layer(1, 0, 0, 102),
                                        dot(1, 0, "ff0000ff"), dot(2, 1, "00ff00ff")};
            const QImage image = *decodeAseprite(sprite(32, {chunks}, fileFlags));
            return QPoint(qRound(qAlpha(image.pixel(0, 0)) / 25.5), qRound(qAlpha(image.pixel(1, 0)) / 25.5)) * 10;
        };
        QCOMPARE(grouped(1, 1), QPoint(100, 40));
        QCOMPARE(grouped(1, 3), QPoint(20, 40));
        QCOMPARE(grouped(0, 1), QPoint(0, 40));
        QCOMPARE(
            colorsOf(decodeAseprite(sprite(32, {{layer(), layer(), dot(0, 0, "ff0000ff", 1), dot(1, 0, "00ff00ff")}}))),
            "#ffff0000#00000000");
    }

    void asepriteTilemapsFlipTheirTiles()
    {
        const QByteArray tiles = deflated("0000000000000000ff0000ff0000ffff");
        const QByteArray tileset =
            chunk(0x2023, words({0, 0, 2, 0, 2, 0, 2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, tiles.size(), 0}) + tiles);
        const QByteArray map = words({1, 1, 32, 0xffff, 0x1fff, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0});
        QCOMPARE(
            colorsOf(decodeAseprite(sprite(32, {{tileset, layer(1, 2), cel(0, 0, 3, map + deflated("01000080"))}}))),
            "#ff0000ff#ffff0000");
    }

    void aPathNamesAFrameWhoseCelsMayBeLinked()
    {
        const MapFolder folder;
        const QString path = folder.path("hero.aseprite");
        VERIFY_OK(writeFile(toPath(path), sprite(32, {{layer(), dot(0, 0, "ff0000ff")}, {cel(0, 1, 1, words({0}))}})));
        QCOMPARE(colorsOf(readImage(path)), "#ffff0000#00000000");
        QCOMPARE(colorsOf(readImage(path + "#2")), "#00000000#ffff0000");
        QCOMPARE(colorsOf(readImage(path + "#3")), "there is no such frame; the file has 2");

        OutputFiles files(folder.path("out.tmx"), {});
        const QString picture = toQt(files.referToPicture(path.toStdString()));
        VERIFY_OK(files.commit(""));
        QCOMPARE(colorsOf(QImage(folder.path(picture))), "#ffff0000#00000000");
    }

    void asepriteThatIsCutOffIsRefused()
    {
        const std::string whole = sprite(32, {{layer(), dot(0, 1, "102030ff")}});
        for (std::size_t length = 0; length < whole.size(); ++length)
            QVERIFY(!decodeAseprite(whole.substr(0, length)));
    }

    void webpIsRead()
    {
        const MapFolder folder;
        const QImage sheet(folder.path("sheet.png"));
        QVERIFY2(sheet.save(folder.path("sheet.webp"), "webp", 100), "Qt's image format plugins are not installed");
        QCOMPARE(readImage(folder.path("sheet.webp"))->pixel(9, 3), sheet.pixel(9, 3));
    }

    void aBadImageGivesAWarningAndTheLevelOpens_data()
    {
        QTest::addColumn<QString>("content");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no image") << "text"
                                  << "it is damaged";
        QTest::newRow("huge") << "P5 20000 20000 255 0"
                              << "20000 by 20000 pixels are past the limit";
    }

    void aBadImageGivesAWarningAndTheLevelOpens()
    {
        QFETCH(QString, content);
        QFETCH(QString, cause);
        const MapFolder folder;
        folder.write("sheet.png", content);
        const auto opened = folder.read(smallTmx(csvLayer("Art", "1,0,0,0,0,0")));
        VERIFY_OK(opened);
        QVERIFY(toQt(missingImageWarnings(opened->level).at(0)).contains("sheet.png cannot be drawn: " + cause));
    }
};

TILESTEP_SUITE(ImageFileTest);

} // namespace tilestep::test

#include "tst_image_file.moc"
