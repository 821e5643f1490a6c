#include "formats/level_file.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/files.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTemporaryDir>

namespace tilestep::test {

class ExportTest : public QObject {
    Q_OBJECT

    std::optional<QTemporaryDir> m_folder;

    [[nodiscard]] QString path(const QString& name) const { return m_folder->filePath(name); }
    [[nodiscard]] std::string contentOf(const QString& name) const { return *readFile(toPath(path(name))); }
    [[nodiscard]] QStringList written() const { return QDir(m_folder->path()).entryList(QDir::Files | QDir::Hidden); }

private slots:
    void init() { m_folder.emplace(); }

    void csvHoldsTheGridAndSaysWhatItLoses()
    {
        Level level = sketchLevel({"#./", "##"}, {{.name = "hero", .box = {0, 0, 1, 1}}});
        const auto losses = writeLevelFile(path("a.csv"), level, {}, tableFormat());
        VERIFY_OK(losses);
        QCOMPARE(contentOf("a.csv"), "1,0,47\n1,1\n");
        QCOMPARE(*losses, std::vector<std::string>{"A CSV file leaves out the tile size, which ids are solid, 1 tile "
                                                   "shape, 1 tile description, 1 entity."});
        QCOMPARE(readLevelFile(path("a.csv"))->level.map.grid(), level.map.grid());

        level.map.set({0, 0}, -1);
        QVERIFY(toQt(writeLevelFile(path("a.csv"), level, {}, tableFormat())->back()).contains("one higher"));
    }

    void shapesAreWrittenForEachGroup()
    {
        Level level = sketchLevel({"--g", "###"}, {{.name = "a&b", .box = {1, 2, 3, 4}, .solid = true}});
        level.map.setTile('g', {.blocks = std::vector<std::string>{"enemy"}});
        level.map.setSolid('g', true);
        VERIFY_OK(writeLevelFile(path("a.json"), level, {}, shapesFormat()));
        const QJsonDocument shapes = QJsonDocument::fromJson(QByteArray::fromStdString(contentOf("a.json")));
        QCOMPARE(shapes["rectangles"],
                 QJsonValue(QJsonArray{QJsonObject{{"x", 0}, {"y", 16}, {"width", 48}, {"height", 16}}}));
        QCOMPARE(shapes["outlines"][0]["hole"], QJsonValue(false));
        QCOMPARE(shapes["one_way"][0]["to"], QJsonValue(QJsonArray{32, 0}));
        QCOMPARE(shapes["obstacles"][0]["name"].toString(), "a&b");
        QCOMPARE(shapes["groups"]["enemy"]["outlines"][0]["points"].toArray().size(), 6);
    }

    void imagesInResourcesAreCopiedWithoutReplacingOthers()
    {
        VERIFY_OK(writeFile(toPath(path("platformer-sprites.png")), "mine"));
        VERIFY_OK(writeFile(toPath(path("a.tmx.collision.png")), "mine too"));
        Level level = readLevelFile(":/examples/platformer.json")->level;
        VERIFY_OK(writeLevelFile(path("a.tmx"), level, {}, tmxFormat()));
        QCOMPARE(contentOf("platformer-sprites.png"), "mine");
        QCOMPARE(contentOf("a.tmx.collision.png"), "mine too");
        QVERIFY(toQt(contentOf("a.tmx")).contains("platformer-sprites-2.png"));

        const QStringList first = written();
        const std::string picture = contentOf("a.tmx.collision-2.png");
        level.map.setSolid(99, true);
        VERIFY_OK(writeLevelFile(path("a.tmx"), level, {}, tmxFormat()));
        QCOMPARE(written(), first);
        QVERIFY(contentOf("a.tmx.collision-2.png") != picture);
    }

    void failureWritesNothing()
    {
        QVERIFY(QDir().mkdir(path("a.tmj")));
        const auto outcome =
            writeLevelFile(path("a.tmj"), readLevelFile(":/examples/platformer.json")->level, {}, tmjFormat());
        QVERIFY(!outcome);
        QVERIFY(toQt(outcome.error().message()).endsWith("a.tmj: cannot be written: it is a folder"));
        QCOMPARE(written(), QStringList());
    }

    void importedFileIsNeverReplaced()
    {
        VERIFY_OK(writeFile(toPath(path("a.csv")), "1;0\n"));
        QVERIFY(!writeLevelFile(path("./a.csv"), readLevelFile(path("a.csv"))->level, {}, tableFormat()));
        QCOMPARE(contentOf("a.csv"), "1;0\n");
    }
};

TILESTEP_SUITE(ExportTest);

} // namespace tilestep::test

#include "tst_export.moc"
