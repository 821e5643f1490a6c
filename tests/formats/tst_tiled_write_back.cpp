#include "document/edits/reshape.h"
#include "formats/import/source_id.h"
#include "tiled_sample.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QStringEncoder>

namespace tilestep::test {

/// A Tiled map keeps its form when it is written back: its encodings, its paths, and in the other syntax its meaning.
class TiledWriteBackTest : public QObject {
    Q_OBJECT

    WriteBackFolder m_folder;

    static void paintCorner(Level& level) { level.layers.edit()[0].cells.set({0, 0}, 7); }

    static QString mapWithData(const QString& attributes, const QString& content, const QString& ofMap = {})
    {
        return smallTmx(
            QString("<layer name='a' width='3' height='2'><data %1>%2</data></layer>").arg(attributes, content), "",
            ofMap);
    }

    /// The sample, with what only a tileset within the map shows of the two syntaxes.
    static QString fullerSample()
    {
        return sampleTmx()
            .replace(" <group",
                     R"( <tileset firstgid='9' name='inner' tilewidth='8' tileheight='8' tilecount='8' columns='4'>
  <tileoffset x='1' y='2'/><transformations hflip='1' vflip='0' rotate='1' preferuntransformed='0'/>
  <image source='sheet.png' trans='ff00ff' width='32' height='16'/>
  <tile id='1' type='Rock' probability='0.5'>
   <objectgroup draworder='index'><object id='1' x='1' y='1' width='2' height='2'/></objectgroup>
   <animation><frame tileid='1' duration='50'/><frame tileid='2' duration='60'/></animation>
  </tile>
  <wangsets><wangset name='soil' type='corner' tile='-1'>
   <wangcolor name='007' color='#ff0000' tile='-1' probability='1'/><wangtile tileid='0' wangid='0,1,0,1,0,1,0,0'/>
  </wangset></wangsets>
 </tileset>
 <group)")
            .replace("  <object id='42'",
                     R"(  <object id='45' x='1' y='1' width='9' height='9' rotation='30' visible='0'>
   <properties><property name='note'>two
lines</property></properties><text wrap='1' color='#00ff00' halign='center'> a &amp; b</text></object>
  <object id='42')");
    }

    /// The map as Tiled itself understands it.
    QString exportedByTiled(const QString& name) const
    {
        QProcess tiled;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("QT_QPA_PLATFORM", "offscreen");
        environment.insert("XDG_CONFIG_HOME", m_folder.path("config"));
        tiled.setProcessEnvironment(environment);
        tiled.start("tiled", {"--export-map", "tmx", m_folder.path(name), m_folder.path("by tiled.tmx")});
        return tiled.waitForFinished() && tiled.exitCode() == 0 ? m_folder.text("by tiled.tmx") : "refused " + name;
    }

private slots:
    void cellsKeepTheirEncoding_data()
    {
        QTest::addColumn<QString>("attributes");
        QTest::addColumn<QString>("content");
        QTest::newRow("elements")
            << ""
            << "<tile gid='1'/><tile/><tile gid='2'/><tile/><tile gid='2147483651'/><tile gid='4'/>";
        QTest::newRow("base64") << "encoding='base64'"
                                << "\n AQAAAAAAAAACAAAAAAAAAAMAAIAEAAAA\n";
        QTest::newRow("zlib") << "encoding='base64' compression='zlib'"
                              << "eJxjZIAAJijNzMDQwAKkAQL4AIs=";
        QTest::newRow("gzip") << "encoding='base64' compression='gzip'"
                              << "H4sIAAAAAAACA2NkgAAmKM3MwNDAAqQBQqpPFRgAAAA=";
        QTest::newRow("zstd") << "encoding='base64' compression='zstd'"
                              << "KLUv/SAYpQAAYAEAAgADAACABAAAAAIAYOABYAE=";
    }

    void cellsKeepTheirEncoding()
    {
        QFETCH(QString, attributes);
        QFETCH(QString, content);
        m_folder.write("map.tmx", mapWithData(attributes, content));
        Level edited = readLevelFile(m_folder.path("map.tmx"))->level;
        paintCorner(edited);
        QCOMPARE(m_folder.copy("map.tmx", "map.tmj"), "");
        for (const QString syntax : {".tmx", ".tmj"}) {
            QCOMPARE(m_folder.edit("map" + syntax, "out" + syntax, paintCorner), "");
            const auto again = readLevelFile(m_folder.path("out" + syntax));
            VERIFY_OK(again);
            QVERIFY(again->level.layers == edited.layers);
        }
        // Each compression is known by how it begins.
        QVERIFY(m_folder.text("out.tmx").contains("<data " + attributes + ">" + content.left(2)));
    }

    void textKeepsItsEncoding()
    {
        const QString text = sampleTmx().replace('\'', '"').replace("\n", "\r\n").replace("hand", "händ");
        const auto rename = [](Level& level) { entityNamed(level, "sign").name = "é"; };
        const auto check = [&](const QByteArray& before, const QByteArray& after) {
            VERIFY_OK(writeFile(toPath(m_folder.path("map.tmx")), before.toStdString()));
            QCOMPARE(m_folder.edit("map.tmx", "out.tmx", rename), "");
            QCOMPARE(QByteArray::fromStdString(m_folder.bytes("out.tmx")), after);
        };
        const auto wide = [](const QString& narrow) {
            return QByteArray(QStringEncoder(QStringEncoder::Utf16BE, QStringEncoder::Flag::WriteBom)(narrow));
        };
        const QString renamed = QString(text).replace("sign", "é");
        check("\xef\xbb\xbf" + text.toUtf8(), "\xef\xbb\xbf" + renamed.toUtf8());
        check(wide(text), wide(renamed));
        const QByteArray latin = QString(text).replace("UTF-8", "ISO-8859-1").toLatin1();
        check(latin, QByteArray(latin).replace("sign", "&#233;"));
    }

    void jsonKeepsItsLayoutAndOldForms()
    {
        const QString text = "{ 'width':3, 'height':1, 'tilewidth':8, 'tileheight':8, 'mine': [1.50, {}], // note\n"
                             "'properties': {'a': 1.0, 'b': 'x'}, 'propertytypes': {'a': 'float', 'b': 'color'},\n"
                             "'layers':[{'type':'tilelayer', 'width':3, 'height':1, 'data':[1,\n  2 , 2147483651,]}]}";
        m_folder.write("map.tmj", text);
        const auto edit = [](Level& level) {
            paintCorner(level);
            level.unknown.edit().set("properties", Object{{"a", 1}, {"b", "y"}});
        };
        QCOMPARE(m_folder.edit("map.tmj", "out.tmj", edit), "");
        QCOMPARE(m_folder.text("out.tmj"), QString(text).replace("[1,", "[7,").replace("'x'", "'y'"));
        QCOMPARE(m_folder.copy("map.tmj", "out.tmx"), "A Tiled map leaves out the key \"mine\".");
        QVERIFY(m_folder.text("out.tmx").contains("<property name='a' type='float' value='1'/>"));
    }

    void aPropertyIsChangedWhereverItHadItsValue()
    {
        const auto mapWith = [](const QString& properties) {
            return smallTmx("<properties>" + properties + "</properties>");
        };
        m_folder.write("map.tmx",
                       mapWith("<property name='a' value='x&#10;y'/><property name='b'>z</property>"
                               "<property name='c' type='class' propertytype='C'><properties>"
                               "<property name='f' type='float' value='1'/></properties></property>"
                               "<property name='d' type='list'><item type='color' value='#000'/></property>"));
        const Object edited{{"a", "x\nz"}, {"b", ""}, {"c", Object{{"f", 2}}}, {"d", Array{"#fff", 1}}};
        QCOMPARE(
            m_folder.edit("map.tmx", "out.tmx", [&](Level& level) { level.unknown.edit().set("properties", edited); }),
            "");
        QCOMPARE(m_folder.text("out.tmx"), mapWith("<property name='a'>x\nz</property><property name='b' value=''/>"
                                                   "<property name='c' type='class' propertytype='C'><properties>"
                                                   "<property name='f' type='float' value='2'/></properties></property>"
                                                   "<property name='d' type='list'><item type='color' "
                                                   "value='#fff'/><item type='int' value='1'/></property>"));
    }

    void anInfiniteMapGrowsByChunks()
    {
        const QString first = "<chunk x='-2' y='0' width='2' height='2'>0,1,0,2</chunk>";
        m_folder.write("map.tmx", mapWithData("encoding='csv'", first, "infinite='1'"));
        const auto edit = [](Level& level) {
            reframe(level, {{-3, -1}, {0, 1}});
            paintCorner(level);
        };
        QCOMPARE(m_folder.edit("map.tmx", "out.tmx", edit), "");
        QCOMPARE(m_folder.text("out.tmx"),
                 mapWithData("encoding='csv'",
                             first + "<chunk x='-4' y='-2' width='2' height='2'>\n0,0,\n7,0\n</chunk>",
                             "infinite='1'"));
    }

    void aCropOfAFullMapMovesWhatTheLevelDoesNotShow()
    {
        const QString wall = "<objectgroup name='Collision'><object x='%1' y='%2' width='8' height='8'/></objectgroup>";
        m_folder.write("map.tmx", smallTmx(csvLayer("a", "1,2,3,4,5,6") + wall.arg(16).arg(8)));
        QCOMPARE(m_folder.edit("map.tmx", "out.tmx", [](Level& level) { reframe(level, {{1, 1}, {2, 1}}); }), "");
        QVERIFY(m_folder.text("out.tmx").contains(wall.arg(8).arg(0)));
    }

    void pathsAreRebased()
    {
        const QString loot = "<property name='loot' type='class' propertytype='Loot'><properties>"
                             "<property name='icon' type='file' value='sheet.png'/></properties></property>";
        QString text = sampleTmx().replace("<property name='music'", loot + "<property name='music'");
        m_folder.write("map.tmx", text);
        for (const QString path : {"'out/", "'tune", "'parts/", "'sheet"})
            text.replace(path, "'../" + path.mid(1));
        m_folder.write("game.tiled-project", "{'folders': ['.'], 'propertyTypes': [{'name': 'Loot', 'type': 'class', "
                                             "'members': [{'name': 'icon', 'type': 'file', 'value': ''}]}]}");
        QDir().mkpath(m_folder.path("deeper"));
        QCOMPARE(m_folder.copy("map.tmx", "deeper/copy.tmx"), "");
        QCOMPARE(m_folder.text("deeper/copy.tmx"), text);
        QCOMPARE(m_folder.edit("map.tmx", "deeper/saved.tmx", [](Level&) {}), "");
        QCOMPARE(m_folder.text("deeper/saved.tmx"), text);

        // JSON leaves the types of a class's members to the project.
        QCOMPARE(m_folder.copy("map.tmx", "map.tmj"), "");
        QCOMPARE(m_folder.copy("map.tmj", "deeper/copy.tmj"), "");
        QCOMPARE(m_folder.json("deeper/copy.tmj")["properties"][1]["value"]["icon"].toString(), "../sheet.png");
    }

    void aHeroThatWasMadeUpIsNotWritten()
    {
        m_folder.write("map.tmx", smallTmx(csvLayer("Walls", "0,0,0,1,1,1")));
        QCOMPARE(m_folder.edit("map.tmx", "out.tmx", [](Level& level) { level.entities.edit(0).name = "Ada"; }), "");
        QCOMPARE(m_folder.bytes("out.tmx"), m_folder.bytes("map.tmx"));
    }

    void aCopyIsCheckedButNeedsNoLevel()
    {
        m_folder.write("map.tmx", smallTmx(csvLayer("a", "0,0,0,1,1,1"), "", "orientation='isometric'"));
        QCOMPARE(m_folder.copy("map.tmx", "out.tmx"), "");
        QCOMPARE(m_folder.bytes("out.tmx"), m_folder.bytes("map.tmx"));
        QVERIFY(m_folder.copy("map.tmx", "map.tmx").contains("write under another name"));
        m_folder.write("map.tmx", smallTmx(csvLayer("a", "0,0")));
        QVERIFY(m_folder.copy("map.tmx", "out.tmx").contains("expected 6 cells"));
    }

    void anExportOfOursTakesEveryEdit_data()
    {
        QTest::addColumn<QString>("name");
        QTest::newRow("xml") << "ours.tmx";
        QTest::newRow("json") << "ours.tmj";
    }

    void anExportOfOursTakesEveryEdit()
    {
        QFETCH(QString, name);
        VERIFY_OK(writeLevelFile(m_folder.path(name), readLevelFile(":/examples/platformer.json")->level, {},
                                 *formatForPath(builtInFormats(), name)));
        const std::vector<WriteBackFolder::Edit> edits{
            [](Level& level) {
                level.map.set({3, 3}, *level.map.solidIds().begin());
            },
            [](Level& level) {
                level.map.setTile(77, {.name = "ice", .friction = 0.1});
                level.map.set({4, 3}, 77);
                level.map.setPits({Side::Left});
            },
            [](Level& level) {
                level.entities.edit(0).name = "Ada";
                level.entities.edit(0).fields.set("gravity", 123);
                level.entities.edit().insert(level.entities.edit().begin() + 1, {.name = "new", .box = {1, 2, 3, 4}});
                level.entities.edit().pop_back();
            },
            [](Level& level) { reframe(level, level.map.range().grown(2)); },
            [](Level& level) {
                level.map.setCollisionShapes({CollisionShape::rectangle({1, 2, 3.5, 4})});
            },
            [](Level& level) {
                level.map.setCollisionShapes({{.points = {{0, 1}, {9, 9}}, .isLine = true}});
            }};
        for (const WriteBackFolder::Edit& edit : edits) {
            Level expected;
            const auto editAndKeep = [&](Level& level) {
                edit(level);
                expected = withoutSourceIds(level);
            };
            QCOMPARE(m_folder.edit(name, name, editAndKeep), "");
            const auto again = readLevelFile(m_folder.path(name));
            VERIFY_OK(again);
            QCOMPARE(toQt(levelToJson(again->level)).split('\n'), toQt(levelToJson(expected)).split('\n'));
        }
    }

    void tiledSeesTheSameMapInBothSyntaxes()
    {
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("Tiled is not installed");
        m_folder.write("map.tmx", fullerSample());
        QCOMPARE(m_folder.copy("map.tmx", "map.tmj"), "");
        QCOMPARE(m_folder.copy("map.tmj", "back.tmx"), "");
        const QString original = exportedByTiled("map.tmx");
        QVERIFY(original.contains("wangtile"));
        QCOMPARE(exportedByTiled("map.tmj").split('\n'), original.split('\n'));
        QCOMPARE(exportedByTiled("back.tmx").split('\n'), original.split('\n'));

        const auto paint = [](Level& level) { layerNamed(level, "Hills").cells.set({0, 0}, 7); };
        QCOMPARE(m_folder.edit("map.tmj", "out.tmj", paint), "");
        QCOMPARE(exportedByTiled("out.tmj"), QString(original).replace("0,5,0,0", "7,5,0,0"));
    }
};

TILESTEP_SUITE(TiledWriteBackTest);

} // namespace tilestep::test

#include "tst_tiled_write_back.moc"
