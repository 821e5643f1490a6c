#include "formats/tiled/tiled_reader.h"
#include "map_folder.h"
#include "render/map_painter.h"

#include <QPainter>
#include <QStringEncoder>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

namespace tilestep::test {

class TiledReaderTest : public QObject {
    Q_OBJECT

    MapFolder m_folder;

    static QString dataLayer(const QString& attributes, const QString& content)
    {
        return QString("<layer name='a' width='3' height='2'><data %1>%2</data></layer>").arg(attributes, content);
    }

    static QString jsonMap(const QString& layer)
    {
        return "{'layers': [{'type': 'group', 'layers': [{'type': 'tilelayer', 'width': 3, 'height': 2, " + layer
               + "}]}], 'width': 3, 'height': 2, 'tilewidth': 8, 'tileheight': 8}";
    }

    ImportedMap importedFromText(QString text, const QString& name = "map") const
    {
        QDir().mkpath(QFileInfo(m_folder.path(name)).path());
        return readTiledMap(text.replace('\'', '"').toStdString(), m_folder.path(name));
    }

    static QImage pictureOf(const Level& level)
    {
        QImage picture(24, 16, QImage::Format_RGB32);
        QPainter painter(&picture);
        ImageStore images;
        MapPainter(level, images, {Theme::dark(), MapLook::Art}).paintBehind(painter, {.size = picture.size()});
        painter.end();
        return picture;
    }

private slots:
    void readsEveryEncoding_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("csv") << smallTmx(csvLayer("a", "\r\n1,0,2,\r\n0,2147483651,268435460\r\n"));
        QTest::newRow("elements") << smallTmx(
            dataLayer("", "<tile gid='1'/><tile/><tile gid='2'/><tile/><tile gid='2147483651'/><tile gid='4'/>"));
        QTest::newRow("base64") << smallTmx(dataLayer("encoding='base64'", "\n AQAAAAAAAAACAAAAAAAAAAMAAIAEAAAA\n"));
        QTest::newRow("zlib") << smallTmx(
            dataLayer("encoding='base64' compression='zlib'", "eJxjZIAAJijNzMDQwAKkAQL4AIs="));
        QTest::newRow("gzip") << smallTmx(
            dataLayer("encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NkgAAmKM3MwNDAAqQBQqpPFRgAAAA="));
        QTest::newRow("zstd") << smallTmx(
            dataLayer("encoding='base64' compression='zstd'", "KLUv/SAYpQAAYAEAAgADAACABAAAAAIAYOABYAE="));
        QTest::newRow("json") << jsonMap("'data': [1, 0, 2.0, 0, 2147483651, 4,] /* by hand */");
        QTest::newRow("json, zlib") << jsonMap("'compression': 'zlib', 'data': 'eJxjZIAAJijNzMDQwAKkAQL4AIs='");
    }

    void readsEveryEncoding()
    {
        QFETCH(QString, text);
        const auto opened = m_folder.read(text);
        VERIFY_OK(opened);
        const Grid& cells = opened->level.layers->at(0).cells;
        QCOMPARE(cells.filledCount(), 4);
        QCOMPARE(cells.at({2, 0}), 2);
        QCOMPARE(cells.at({1, 1}), (ArtCell{3, ArtCell::kFlipX}.packed()));
        QCOMPARE(cells.at({2, 1}), 4);
    }

    void forgivesTextEditors()
    {
        const QString text = smallTmx(csvLayer("é", "1,0,0,0,0,0")).replace("'1.0'", "'1.0' encoding='UTF-8'");
        const QByteArray wide = QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(text);
        for (const QByteArray& bytes :
             QList<QByteArray>{wide, "\r\n" + text.toUtf8(), "\xef\xbb\xbf" + text.toUtf8()}) {
            const auto opened = readLevelBytes(bytes.toStdString(), m_folder.path("MAP.TMX"));
            VERIFY_OK(opened);
            QCOMPARE(opened->level.layers->at(0).name, "é");
        }
    }

    void refuses_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        for (const char* kind : {"isometric", "staggered", "hexagonal"})
            QTest::newRow(kind) << smallTmx("", "", QString("orientation='%1'").arg(kind)) << kind;
        QTest::newRow("cut off") << smallTmx(csvLayer("a", "1,1,1,1,1,1")).chopped(20) << "ends too soon";
        QTest::newRow("too few") << smallTmx(csvLayer("a", "1,1")) << "line 4, layer.data: expected 6 cells";
        QTest::newRow("fraction") << jsonMap("'data': [1, 1.5]") << "data[1]: expected a whole number";
        QTest::newRow("bad base64") << smallTmx(dataLayer("encoding='base64'", "*")) << "base64";
        QTest::newRow("zlib bomb") << smallTmx(
            dataLayer("encoding='base64' compression='zlib'", qCompress(QByteArray(1 << 20, '\0')).mid(4).toBase64()))
                                   << "past its declared size of 24";
        QTest::newRow("zstd bomb") << smallTmx(
            dataLayer("encoding='base64' compression='zstd'", "KLUv/aCghgEAVQAAEAAAAQCbhjnAAg=="))
                                   << "past its declared size of 24";
        QTest::newRow("zstd cut off") << smallTmx(
            dataLayer("encoding='base64' compression='zstd'", "KLUv/SAYpQAAYAEAAgADAACABAAAAAIA"))
                                      << "cut off";
        QTest::newRow("wide") << "<map width='8193' height='1' tilewidth='8' tileheight='8'/>"
                              << "limit of 8192";
        QTest::newRow("large tiles") << "<map width='1' height='1' tilewidth='4097' tileheight='8'/>"
                                     << "limit of 4096";
        QTest::newRow("layers") << smallTmx(csvLayer("a", "0,0,0,0,0,0").repeated(65)) << "limit of 64 layers";
        QTest::newRow("nesting") << smallTmx(QString("<group>").repeated(5000)) << "nesting 64";
        QTest::newRow("chunks far apart")
            << smallTmx(dataLayer("encoding='csv'", "<chunk x='0' y='0' width='1' height='1'>1</chunk>"
                                                    "<chunk x='900000000' y='0' width='1' height='1'>1</chunk>"),
                        "", "infinite='1'")
            << "limit of 8192";
        QTest::newRow("own tileset") << smallTmx("<tileset firstgid='9' source='map'/>") << "found a map";
        QTest::newRow("own template") << smallTmx("<objectgroup><object template='map'/></objectgroup>")
                                      << "\"object\" is missing";
        QTest::newRow("folder") << smallTmx("<tileset firstgid='9' source='.'/>") << "it is a folder";
        QTest::newRow("a tileset") << "<tileset tilewidth='8' tileheight='8'/>"
                                   << "not a map";
    }

    void refuses()
    {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const auto opened = m_folder.read(text);
        QVERIFY(!opened);
        QCOMPARE(toQt(opened.error().file), m_folder.path("map"));
        QVERIFY2(toQt(opened.error().message()).contains(cause), opened.error().message().c_str());
    }

#ifdef Q_OS_UNIX
    void neverWaitsForAPipe()
    {
        QCOMPARE(mkfifo(qPrintable(m_folder.path("pipe")), S_IRUSR | S_IWUSR), 0);
        QVERIFY(!m_folder.read(smallTmx("<tileset firstgid='9' source='pipe'/>")));
        const auto opened = m_folder.read(smallTmx("<imagelayer><image source='pipe'/></imagelayer>"));
        VERIFY_OK(opened);
        QCOMPARE(missingImages(opened->level), QStringList{m_folder.path("pipe")});
    }
#endif

    void cutsAnInfiniteMapToItsTiles()
    {
        const auto opened = m_folder.read(
            smallTmx(dataLayer("encoding='csv'", "<chunk x='-2' y='-2' width='2' height='2'>0,0,0,1</chunk>"
                                                 "<chunk x='2' y='0' width='2' height='2'>2,0,0,0</chunk>")
                         + "<objectgroup><object name='sign' x='0' y='0' width='4' height='4'/></objectgroup>",
                     "", "infinite='1'"));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.map.range().last, (Cell{3, 1}));
        QCOMPARE(opened->level.layers->at(0).cells.at({3, 1}), 2);
        QCOMPARE(opened->level.entities->at(0).box, (Box{8, 8, 4, 4}));
        QVERIFY(warnsOf(*opened, "column -1, row -1"));
    }

    void groupsPassOnTheirLooks()
    {
        const auto opened = m_folder.read(smallTmx("<group offsetx='2' opacity='0.5' visible='0' tintcolor='#ff0000'>"
                                                   "<group offsetx='1' opacity='0.5'>"
                                                   + csvLayer("a", "0,0,0,0,0,0") + "</group></group>"));
        VERIFY_OK(opened);
        const ArtLayer& layer = opened->level.layers->at(0);
        QCOMPARE(layer.offset, (Vec2{3, 0}));
        QCOMPARE(layer.opacity, 0.25);
        QCOMPARE(layer.tint, "#ff0000");
        QVERIFY(!layer.visible);
    }

    void findsFilesNamedOnWindows()
    {
        m_folder.write("Mes décors/Set.TSJ",
                       "{'name': 'far', 'tilewidth': 8, 'tileheight': 8, 'image': '..\\\\SHEET.png'}");
        const auto opened = m_folder.read(smallTmx("<tileset firstgid='9' source='mes DÉCORS\\set.tsj'/>"));
        VERIFY_OK(opened);
        QCOMPARE(toQt(opened->level.tilesets->at(1).image), m_folder.path("sheet.png"));

        const auto own =
            m_folder.read("{'grid': [[0]], 'tilesets': [{'image': '.\\\\Sheet.PNG', 'columns': 1, 'tile_count': 1}]}");
        VERIFY_OK(own);
        QVERIFY(missingImages(own->level).empty());
        QVERIFY(importedFrom(own->level).isEmpty());
    }

    void objectsOverrideTheirTemplates()
    {
        m_folder.write("parts/coins.tsx",
                       "<tileset name='coins' tilewidth='8' tileheight='8'><image source='../sheet.png'/>"
                       "<tile id='1' class='pickup'/></tileset>");
        m_folder.write("parts/coin.tx",
                       "<template><tileset firstgid='1' source='coins.tsx'/>"
                       "<object name='coin' gid='2' width='4' height='4'><properties>"
                       "<property name='worth' type='int' value='1'/><property name='note'>a&amp;b</property>"
                       "</properties></object></template>");
        const auto opened =
            m_folder.read(smallTmx("<objectgroup><object template='parts/coin.tx' x='8' y='8'><properties>"
                                   "<property name='worth' type='int' value='5'/></properties></object>"
                                   "<object template='parts/coin.tx' x='0' y='16'/></objectgroup>"));
        VERIFY_OK(opened);
        const Entity& coin = opened->level.entities->at(0);
        QCOMPARE(coin.box, (Box{8, 4, 4, 4}));
        QVERIFY(coin.properties == (Object{{"worth", 5}, {"note", "a&b"}, {"class", "pickup"}}));
        QVERIFY(coin.sprite
                == (Sprite{
                    .image = m_folder.path("sheet.png").toStdString(), .rect = Box{8, 0, 8, 8}, .size = Vec2{4, 4}}));
        QCOMPARE(opened->level.entities->at(1).name, "coin 2");
    }

    void anInfiniteMapHoldsItsObjectsAndPlainData()
    {
        const auto opened = m_folder.read(
            smallTmx(csvLayer("a", "0,0,0,1,1,1")
                         + "<objectgroup><object name='sign' x='4' y='-20' width='4' height='4'/>"
                           "<object name='KillZone' x='-90' y='40' width='200' height='4'/></objectgroup>",
                     "", "infinite='1'"));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.map.range().last, (Cell{2, 4}));
        QCOMPARE(opened->level.layers->at(0).cells.at({2, 4}), 1);
        QCOMPARE(opened->level.entities->at(0).box, (Box{4, 4, 4, 4}));
    }

    void placesLayersByTheirXAndY()
    {
        const auto opened = m_folder.read(
            smallTmx("<layer x='2' y='1' width='1' height='1'><data encoding='csv'>3</data></layer>"
                     "<imagelayer x='5' y='6'><image source='sheet.png'/></imagelayer>"
                     "<imagelayer x='5' offsetx='1'><image source='sheet.png'/></imagelayer>"
                     "<objectgroup name='o' x='1'><object name='sign' width='4' height='4'/></objectgroup>"));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.layers->at(0).cells.at({2, 1}), 3);
        QCOMPARE(opened->level.layers->at(1).decals->at(0).box.position(), (Vec2{5, 6}));
        QCOMPARE(opened->level.layers->at(2).decals->at(0).box.position(), Vec2{});
        QCOMPARE(opened->level.entities->at(0).box.position(), Vec2{});
        QVERIFY(warnsOf(*opened, "x and y of the layer \"o\""));
    }

    void anInstanceOverridesShapeAndClass()
    {
        m_folder.write("wedge.tx", "<template><object name='w' class='Old' x='9' width='6' height='6'>"
                                   "<polygon points='0,0 4,0 4,4'/></object></template>");
        const ImportedMap map = importedFromText(
            smallTmx("<objectgroup><object template='wedge.tx' type='New'><ellipse/></object>"
                     "<object template='wedge.tx' name='' type=''><polyline points='0,0 2,2'/></object>"
                     "<object template='wedge.tx'><point/></object></objectgroup>",
                     "<tile id='0'><objectgroup><object template='wedge.tx' x='1'><properties>"
                     "<property name='grip' type='int' value='2'/></properties></object></objectgroup></tile>"));
        const std::vector<ImportedObject>& objects = map.layers.at(0).objects;
        QCOMPARE(objects[0].type, "New");
        QCOMPARE(objects[0].box, (Box{0, 0, 6, 6}));
        QCOMPARE(objects[1].name + objects[1].type, "wOld");
        QVERIFY(objects[1].outlines.at(0).isLine);
        QVERIFY(objects[2].outlines.empty());

        const ImportedShape& shape = map.tile(1)->shapes.at(0);
        QCOMPARE(shape.points, (std::vector<Vec2>{{1, 0}, {5, 0}, {5, 4}}));
        QCOMPARE(shape.name + shape.type, "wOld");
        QVERIFY(shape.properties == (Object{{"grip", 2}}));
    }

    void listsAreTheSameInBothSyntaxes()
    {
        const Object expected{{"loot", Array{10, "key", Array{true}}}, {"none", 0}};
        QVERIFY(
            importedFromText(
                smallTmx("<properties><property name='loot' type='list'><item type='int' value='10'/><item>key</item>"
                         "<item type='list'><item type='bool' value='true'/></item></property>"
                         "<property name='none' type='int'/></properties>"))
                .properties
            == expected);
        QVERIFY(importedFromText(
                    "{'width': 1, 'height': 1, 'tilewidth': 8, 'tileheight': 8, 'properties': ["
                    "{'name': 'loot', 'type': 'list', 'value': [{'type': 'int', 'value': 10}, {'value': 'key'},"
                    "{'type': 'list', 'value': [{'type': 'bool', 'value': true}]}]},"
                    "{'name': 'none', 'type': 'int', 'value': 0}]}")
                    .properties
                == expected);
    }

    void classesHaveTheProjectsDefaults()
    {
        m_folder.write("game/types.xml", "<objecttypes><objecttype name='Bat'>"
                                         "<property name='wings' type='int' default='2'/></objecttype></objecttypes>");
        m_folder.write(
            "game/game.tiled-project",
            "{'folders': ['maps'], 'objectTypesFile': 'types.xml', 'propertyTypes': ["
            "{'name': 'Loot', 'type': 'class', 'useAs': ['property'], 'members': ["
            "{'name': 'gold', 'type': 'int', 'value': 1}, {'name': 'gems', 'type': 'int', 'value': 0}]},"
            "{'name': 'Chest', 'type': 'class', 'members': [{'name': 'open', 'type': 'bool', 'value': false},"
            "{'name': 'loot', 'type': 'class', 'propertyType': 'Loot', 'value': {'gold': 5}}]}]}");
        const QString text = smallTmx("<objectgroup><object type='Chest'><properties>"
                                      "<property name='open' type='bool' value='true'/></properties></object>"
                                      "<object type='Loot'/><object type='Bat'/></objectgroup>");
        const auto objects = importedFromText(text, "game/maps/cave/map.tmx").layers.at(0).objects;
        QVERIFY(objects[0].properties == (Object{{"open", true}, {"loot", Object{{"gold", 5}, {"gems", 0}}}}));
        QVERIFY(objects[1].properties.empty());
        QVERIFY(objects[2].properties == (Object{{"wings", 2}}));
        QVERIFY(importedFromText(text, "game/other/map.tmx").layers.at(0).objects[2].properties.empty());

        m_folder.write("game/game.tiled-project", "{");
        QVERIFY(toQt(importedFromText(text, "game/map.tmx").warnings.at(0)).contains("game.tiled-project"));
    }

    void anOffsetIsStretchedWithItsTiles()
    {
        const ImportedMap map = importedFromText(smallTmx(
            "<tileset firstgid='9' tilewidth='16' tileheight='16' tilerendersize='grid'><tileoffset x='4' y='-2'/>"
            "<image source='sheet.png'/></tileset>"
            "<objectgroup><object gid='9' x='0' y='16' width='16' height='16'/></objectgroup>"));
        QCOMPARE(map.tilesets.at(1).offset, (Vec2{2, -1}));
        QCOMPARE(map.layers.at(0).objects.at(0).box, (Box{4, -2, 16, 16}));
    }

    void opensWithImagesThatAreHugeOrUnreadable()
    {
        m_folder.write("broken.png", "not a picture");
        const auto opened =
            m_folder.read(smallTmx("<tileset firstgid='9' tilewidth='9000' tileheight='16'>"
                                   "<tile id='0'><image source='broken.png' width='9000' height='16'/></tile></tileset>"
                                   "<objectgroup><object gid='9' y='16'/></objectgroup>"));
        VERIFY_OK(opened);
        QCOMPARE(opened->level.layers->at(0).decals->at(0).box, (Box{0, 0, 9000, 16}));
        QVERIFY(warnsOf(*opened, "broken.png cannot be read"));
        VERIFY_OK(writeLevelFile(m_folder.path("saved.json"), opened->level));
        VERIFY_OK(readLevelFile(m_folder.path("saved.json")));
    }

    void aTableOfTiledsLosesItsFlipBits()
    {
        for (const char* table : {"-1,-2147483646\n1073741826,2\n", "0,2147483651\n1073741827,3\n"}) {
            const auto opened = readLevelBytes(table, m_folder.path("map.csv"));
            VERIFY_OK(opened);
            QCOMPARE(opened->level.map.grid().distinctValues(), (std::vector{0, 3}));
            QVERIFY(warnsOf(*opened, "flip"));
        }
    }

    void warnsOfWhatIsLeftOut()
    {
        const auto opened = m_folder.read(
            smallTmx("<tileset firstgid='9' source='gone.tsx'/><novelty/><group name='far' parallaxx='2'/>"
                         + csvLayer("a", "9,0,0,0,0,0"),
                     "<wangsets><wangset/></wangsets>"));
        VERIFY_OK(opened);
        for (const char* words : {"gone.tsx is missing", "<novelty>", "terrain", "in no tileset"})
            QVERIFY2(warnsOf(*opened, words), words);
    }

    void drawsLargeTilesFromTheBottomLeft()
    {
        const auto opened = m_folder.read(
            smallTmx("<tileset firstgid='9' name='props' tilewidth='16' tileheight='16'><tileoffset x='1' y='0'/>"
                     "<tile id='5' x='4' y='0' width='10' height='16'><image source='sheet.png'/></tile></tileset>"
                     + csvLayer("a", "0,0,0,0,14,0")));
        VERIFY_OK(opened);
        const QImage picture = pictureOf(opened->level);
        QCOMPARE(picture.pixel(9, 0), qRgb(32, 0, 255));
        QCOMPARE(picture.pixel(18, 15), qRgb(104, 240, 255));
        QCOMPARE(picture.pixelColor(8, 0), Theme::dark().paper);
    }

    void picturesSurviveASave()
    {
        const auto opened =
            m_folder.read(smallTmx("<imagelayer offsetx='3' repeatx='1' tintcolor='#00ffff'><image source='sheet.png' "
                                   "trans='0000ff'/></imagelayer>"
                                   "<objectgroup><object gid='2147483650' x='8' y='8' rotation='90'/></objectgroup>",
                                   "<tile id='0'><animation><frame tileid='1' duration='50'/></animation></tile>",
                                   "backgroundcolor='#102030'"));
        VERIFY_OK(opened);
        const QImage picture = pictureOf(opened->level);
        QCOMPARE(picture.pixel(3, 0), qRgb(0x10, 0x20, 0x30));
        QCOMPARE(picture.pixel(0, 1), qRgb(0, 16, 255));
        QCOMPARE(opened->level.layers->at(1).decals->at(0).box, (Box{16, 8, 8, 8}));
        QCOMPARE(opened->level.tilesets->at(0).tiles.at(0).animation, (std::vector<AnimationFrame>{{1, 50}}));

        VERIFY_OK(writeLevelFile(m_folder.path("saved.json"), opened->level));
        auto saved = readLevelFile(m_folder.path("saved.json"));
        VERIFY_OK(saved);
        saved->level.origin = opened->level.origin;
        QVERIFY(saved->level == opened->level);
    }
};

TILESTEP_SUITE(TiledReaderTest);

} // namespace tilestep::test

#include "tst_tiled_reader.moc"
