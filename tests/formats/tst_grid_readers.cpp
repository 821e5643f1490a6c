#include "formats/grids/bare_grid.h"
#include "formats/strings.h"
#include "support/suite.h"

#include <tilestep/io/json.h>

#include <QBuffer>
#include <QImage>
#include <QStringEncoder>

#include <numeric>

namespace tilestep::test {

class GridReadersTest : public QObject {
    Q_OBJECT

    static QString cellsOf(const Result<BareGrid>& loaded)
    {
        return toQt(loaded ? toJsonLine(loaded->level.map.grid()) : loaded.error().message());
    }

    static bool warnsOf(const Result<BareGrid>& loaded, std::string_view words)
    {
        return std::ranges::any_of(loaded->warnings,
                                   [&](const std::string& text) { return text.find(words) != std::string::npos; });
    }

    static std::string encoded(const QImage& image)
    {
        QBuffer buffer;
        image.save(&buffer, "png");
        return buffer.data().toStdString();
    }

    static std::string rowOfPixels(const std::vector<QRgb>& pixels)
    {
        QImage image(static_cast<int>(pixels.size()), 1, QImage::Format_ARGB32);
        for (int x = 0; x < image.width(); ++x)
            image.setPixel(x, 0, pixels[x]);
        return encoded(image);
    }

private slots:
    void tableReadsTheSameHoweverItIsSaved_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        const auto row = [](const char* name, const QByteArray& bytes) { QTest::newRow(name) << bytes; };
        row("clean", "1,0,16\n2,0,1\n");
        row("mark and CRLF", "\xef\xbb\xbf"
                             "1,0,16\r\n2,0,1");
        row("CR", "1,0,16\r2,0,1\r");
        row("UTF-16",
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(u"1\t0\t16\r\n2\t0\t1\r\n"));
        row("semicolons and decimal commas", "1,0;0,0;16,0\n2;0;1\n");
        row("bars", "1|0|16\n2|0|1\n");
        row("aligned with spaces", "  1  0 16\n  2  0  1 \n");
        row("padded", "1, 0, 16\n 2 ,0 ,1\n");
        row("commas and tabs", "1,\t0,\t16\n2,\t0,\t1\n");
        row("quotes", "\"1\",\"0\", \"16\"\n'2',=\"0\",1\n");
        row("quoted rows", "\"1,0,16\"\n\"2,0,1\"\n");
        row("declared separator", "sep=:\n1:0:16\n2:0:1\n");
        row("title", "Level 1, the cave\n\nA;B;C\n1;0;16\n2;0;1\n");
        row("trailing separators", "1,0,16,\n2,0,1\n");
        row("margins", ",,,,\n,1,0,16,\n,,,,\n,2,0,1,\n,,,,\n");
        row("blank lines", "\n1,0,16\n  \n\n2,0,1\n\n");
        row("decimals", "1.0,0.000,1.6e+01\n+2,0,1.000\n");
        row("empty cells", "1,,16\n2,,1\n");
        row("pasted from Markdown", "```csv\n1,0,16\n2,0,1\n```\n");
        row("numbered from 0", ",0,1,2\n0,1,0,16\n1,2,0,1\n");
        row("numbered from 1, with a named corner", "y;1;2;3\n1;1;0;16\n2;2;0;1\n");
        row("named columns and numbered rows", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,16\n\"2\",2,0,1\n");
        row("comments", "# cave\n1,0,16\n// floor\n2,0,1\n");
    }

    void tableReadsTheSameHoweverItIsSaved()
    {
        QFETCH(QByteArray, bytes);
        const auto loaded = readTable(bytes.toStdString());
        QCOMPARE(cellsOf(loaded), "[[1, 0, 16], [2, 0, 1]]");
        QCOMPARE(loaded->level.map.solidIds(), (std::set{1, 2, 16}));
        QVERIFY(looksLikeTable(bytes.toStdString()));
    }

    void tableWithMinusOneCountsFromZero()
    {
        const auto loaded = readTable("-1,0\n4,-1\n");
        QCOMPARE(cellsOf(loaded), "[[0, 1], [5, 0]]");
        QVERIFY(warnsOf(loaded, "up by one"));
    }

    void aCountWithNoCornerIsNumberingOnlyIfItOutgrowsTheIds()
    {
        const auto header = readTable("0,1,2,3\n1,0,0,1\n1,1,1,1\n");
        QCOMPARE(cellsOf(header), "[[1, 0, 0, 1], [1, 1, 1, 1]]");
        QVERIFY(warnsOf(header, "Line 1 numbers the columns"));
        QCOMPARE(cellsOf(readTable("0,1,1\n1,1,0\n2,0,0\n3,1,1\n")), "[[1, 1], [1, 0], [0, 0], [1, 1]]");

        const auto everyTile = readTable("0,1,2,3\n4,5,6,7\n");
        QCOMPARE(cellsOf(everyTile), "[[0, 1, 2, 3], [4, 5, 6, 7]]");
        QVERIFY(warnsOf(everyTile, "Line 1 is read as cells"));
    }

    void sparseSheetKeepsItsEmptyRows()
    {
        QCOMPARE(cellsOf(readTable(",,\n1,,\n1,1,1\n")), "[[0, 0, 0], [1, 0, 0], [1, 1, 1]]");
    }

    void emptyFieldsAreMentioned()
    {
        const auto sparse = readTable(",1,,1\n,1,1,1\n");
        QCOMPARE(cellsOf(sparse), "[[0, 1, 0, 1], [0, 1, 1, 1]]");
        QVERIFY(warnsOf(sparse, "read as id 0"));
        QVERIFY(warnsOf(readTable(",1,0\n,1,1\n"), "starts in column 2"));
    }

    void shortRowIsKeptAndMentioned()
    {
        const auto loaded = readTable("1,0,1\n1,0\n");
        QCOMPARE(cellsOf(loaded), "[[1, 0, 1], [1, 0]]");
        QVERIFY(warnsOf(loaded, "Row 1 has 2 of 3"));
    }

    void tableWithoutZeroKeepsItsFloorOpen()
    {
        QCOMPARE(readTable("3,3,3\n3,7,3\n3,3,3\n")->level.map.solidIds(), std::set{3});
    }

    void badTableIsRefusedWithItsPlace_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("start");
        const auto row = [](const char* name, const QByteArray& bytes, const char* start) {
            QTest::newRow(name) << bytes << start;
        };
        row("fraction", "Cave\n1,0\n0,1.5\n", "line 3, column 2: expected a whole number");
        row("decimal comma", "1;1,5\n", "line 1, column 2: expected a whole number");
        row("slip in the first row", "l,0,1\n1,0,1\n", "line 1, column 1: expected a whole number");
        row("spreadsheet error", "1,0\n#REF!,0\n", "line 2, column 1: expected a whole number");
        row("too large", "1,2147483648\n", "line 1, column 2: expected a whole number");
        row("too large to go up", "-1,2147483647\n", "line 1, column 2: the file holds -1");
        row("thousands", "0;1.000\n", "line 1, column 2: \"1.000\" could be 1 or 1000");
        row("only words", "a,b\n", "line 1: expected rows of ids");
        row("wide", QByteArray("0,").repeated(8193), "line 1, column 8193: past the limit of 8192 columns");
        row("tall", QByteArray("0,0\n").repeated(8193), "line 8193: past the limit of 8192 rows");
    }

    void badTableIsRefusedWithItsPlace()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, start);
        QCOMPARE(cellsOf(readTable(bytes.toStdString())).left(start.size()), start);
    }

    void drawingsAreNotTables()
    {
        QVERIFY(!looksLikeTable("#####\n# 1 #\n#####\n"));
        QVERIFY(!looksLikeTable("111\n101\n111\n"));
    }

    void charactersBecomeNamedIds()
    {
        const auto loaded = readTextMap("\r\n####\r\n#@$   \r\n\r\n#.é#\r\n\r\n");
        QCOMPARE(cellsOf(loaded), "[[1, 1, 1, 1], [1, 0, 36, 0], [0, 0, 0, 0], [1, 0, 233, 1]]");
        QCOMPARE(loaded->level.map.solidIds(), std::set{1});
        QCOMPARE(loaded->level.map.tile(233)->name, "é");
        QCOMPARE(loaded->level.entities->at(0).box, (Box{18, 18, 12, 12}));
        QVERIFY(loaded->guess.ends_with("walls: #"));
    }

    void markdownFenceIsNoPartOfADrawing() { QCOMPARE(cellsOf(readTextMap("```text\n#.#\n```\n")), "[[1, 0, 1]]"); }

    void digitsAreTheirOwnIds()
    {
        const auto loaded = readTextMap("112\n0P1\n");
        QCOMPARE(cellsOf(loaded), "[[1, 1, 2], [0, 0, 1]]");
        QCOMPARE(loaded->level.map.solidIds(), (std::set{1, 2}));
        QCOMPARE(loaded->level.entities->size(), 1U);
    }

    void textThatIsNoMapIsRefused()
    {
        QVERIFY(cellsOf(readTextMap("Dear reader,\nthis is a letter.\n")).contains("not a level"));
        QVERIFY(cellsOf(readTextMap("###\n#\t#\n")).startsWith("line 2, column 2: a tab"));
        QVERIFY(cellsOf(readTextMap("##\x01")).startsWith("line 1, column 3: this is not text"));
        QVERIFY(cellsOf(readTextMap(std::string(8193, '#'))).contains("limit of 8192 columns"));
        QVERIFY(cellsOf(readTextMap("#" + std::string(8192, '\n') + "#")).contains("limit of 8192 rows"));
        QVERIFY(cellsOf(readTextMap(" \n")).contains("empty"));
    }

    void coloursBecomeIds()
    {
        const auto loaded = readImageGrid(rowOfPixels({0xffff0000, 0xffffffff, 0xff000000}));
        QCOMPARE(cellsOf(loaded), "[[2, 0, 1]]");
        QCOMPARE(loaded->level.map.tile(2)->color, "#ff0000");
        QCOMPARE(loaded->level.map.solidIds(), std::set{1});
    }

    void transparencyIsTheBackground()
    {
        const auto loaded = readImageGrid(rowOfPixels({0x00123456, 0xffffffff, 0xff00ff00, 0x10ffffff}));
        QCOMPARE(cellsOf(loaded), "[[0, 2, 1, 0]]");
        QCOMPARE(loaded->level.map.solidIds(), (std::set{1, 2}));
    }

    void imageThatIsNoMapIsRefused()
    {
        std::vector<QRgb> gradient(300);
        std::iota(gradient.begin(), gradient.end(), 0xff000000);
        QVERIFY(cellsOf(readImageGrid(rowOfPixels(gradient))).contains("limit of 256 colours"));
        QVERIFY(cellsOf(readImageGrid("P5\n9000 9000\n255\n")).contains("limit of 8192 cells"));
        QVERIFY(cellsOf(readImageGrid(rowOfPixels(gradient).substr(0, 70))).contains("damaged"));
    }
};

TILESTEP_SUITE(GridReadersTest);

} // namespace tilestep::test

#include "tst_grid_readers.moc"
