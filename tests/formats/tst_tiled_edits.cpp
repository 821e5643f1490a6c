#include "document/edits/layer_edits.h"
#include "document/edits/reshape.h"
#include "tiled_sample.h"

namespace tilestep::test {

/// Each edit of a level changes exactly the text that it should in the Tiled map that the level came from.
class TiledEditsTest : public QObject {
    Q_OBJECT

    WriteBackFolder m_folder;

    /// `replacements` has each piece of the sample that changes, and then what it becomes. The same edit of the map in
    /// JSON must come to the same.
    void check(const WriteBackFolder::Edit& edit, const QStringList& replacements, const QString& said = {})
    {
        QString expected = sampleTmx();
        for (qsizetype index = 0; index < replacements.size(); index += 2) {
            QCOMPARE(expected.count(replacements[index]), 1);
            expected.replace(replacements[index], replacements[index + 1]);
        }
        QCOMPARE(m_folder.edit("map.tmx", "out.tmx", edit), said);
        QCOMPARE(m_folder.text("out.tmx").split('\n'), expected.split('\n'));

        QCOMPARE(m_folder.edit("map.tmj", "out.tmj", edit), said);
        QCOMPARE(m_folder.copy("out.tmx", "twin.tmj"), "");
        QCOMPARE(m_folder.json("out.tmj").toJson().split('\n'), m_folder.json("twin.tmj").toJson().split('\n'));
    }

    static WriteBackFolder::Edit ofShapes(const std::function<void(std::vector<CollisionShape>&)>& change)
    {
        return [change](Level& level) {
            std::vector<CollisionShape> shapes = level.map.collisionShapes();
            change(shapes);
            level.map.setCollisionShapes(shapes);
        };
    }

    static QString pieceOfSample(const QString& start, const QString& end)
    {
        const QString rest = sampleTmx().mid(sampleTmx().indexOf(start));
        return rest.left(rest.indexOf(end) + end.size());
    }

private slots:
    void initTestCase()
    {
        m_folder.write("map.tmx", sampleTmx());
        QCOMPARE(m_folder.copy("map.tmx", "map.tmj"), "");
    }

    void nothing()
    {
        check([](Level&) {}, {});
    }

    void paintedArt()
    {
        check(
            [](Level& level) {
                layerNamed(level, "Hills").cells.set({1, 1}, ArtCell{6, ArtCell::kFlipX}.packed());
            },
            {"0, 0,0,0,0, 0", "0, 0,2147483654,0,0, 0"});
    }

    void paintedCollisionBecomesTheCommonestTile()
    {
        check([](Level& level) { level.map.set({2, 1}, level.map.at({0, 2})); }, {"0,0,0,2,", "0,0,1,2,"});
    }

    void erasedCollisionErasesItsTile()
    {
        check([](Level& level) { level.map.set({3, 1}, 0); }, {"0,0,0,2,", "0,0,0,0,"});
    }

    void collisionThatNoTileGivesIsAWarning()
    {
        check(
            [](Level& level) {
                level.map.setTile(9, {.shape = Shape::slope(0, 1)});
                level.map.set({2, 1}, 9);
            },
            {}, "The map's tiles cannot give the collision that the level has in 1 cell, at column 2, row 1.");
    }

    void movedEntities()
    {
        check(
            [](Level& level) {
                for (const char* name : {"player", "sign", "coin"})
                    entityNamed(level, name).box.x += 0.1;
            },
            {"x='4' y='8'", "x='4.1' y='8'", "x='16' y='2.50'", "x='16.1' y='2.50'", "x='10' y='6'", "x='10.1' y='6'"});
    }

    void aResizedTileObjectKeepsItsAnchor()
    {
        check(
            [](Level& level) {
                entityNamed(level, "coin").box = {10, 1, 6, 6};
            },
            {"x='10' y='6'", "x='10' y='6' width='6' height='6'"});
    }

    void namesAreEscaped()
    {
        check([](Level& level) { entityNamed(level, "sign").name = "<a> & \"é\"\n"; },
              {"name='sign'", "name='&lt;a&gt; &amp; &quot;é&quot;&#10;'"});
    }

    void propertiesKeepTheirTypes()
    {
        check(
            [](Level& level) {
                entityNamed(level, "sign").properties = {
                    {"glow", "#ff000000"}, {"weight", 3}, {"lit", true}, {"class", "Lamp"}};
                entityNamed(level, "coin").properties.set("worth", 5);
            },
            {"#ff102030", "#ff000000", "\n    <property name='opens' type='object' value='7'/>", "", "value='2'/>",
             "value='3'/>\n    <property name='lit' type='bool' value='true'/>", "height='6'>",
             "height='6' type='Lamp'>", "y='6'/>",
             ("y='6'>\n   <properties>\n    <property name='worth' type='float' value='5'/>\n   </properties>\n  "
              "</object>")});
    }

    void aDeletedEntityLeavesItsComment()
    {
        check(
            [](Level& level) {
                level.entities.edit().erase(level.entities.edit().begin() + *level.findEntity("sign"));
            },
            {pieceOfSample("\n  <object id='41'", "</object>"), ""});
    }

    void copiesAndNewEntitiesGetFreshIds()
    {
        check(
            [](Level& level) {
                Entity copy = entityNamed(level, "coin");
                copy.name = "coin 2";
                copy.box.x = 1;
                level.entities.edit().insert(level.entities.edit().begin() + 1, copy);
                level.entities.edit().push_back({.name = "bell", .box = {1, 2, 3, 4}});
            },
            {"nextobjectid='50'", "nextobjectid='52'", "y='6'/>",
             "y='6'/>\n  <object id='50' template='parts/coin.tx' x='1' y='6'/>\n"
             "  <object id='51' name='bell' x='1' y='1' width='3' height='4'/>"});
    }

    void tuningIsSaidToBeLost()
    {
        check([](Level& level) { entityNamed(level, "player").fields.set("speed", 3); }, {},
              "A Tiled map leaves out the controllers and settings of entities.");
    }

    void aDraggedPointIsTheOnlyChange()
    {
        check(ofShapes([](auto& shapes) { shapes[0].points[2] = {22, 5}; }), {" 3,2'", " 2,4'"});
    }

    void anEllipseStaysOneWhenItIsMovedAndStretched()
    {
        check(ofShapes([](auto& shapes) {
                  for (Vec2& point : shapes[1].points)
                      point = {point.x - 1, point.y * 2};
              }),
              {"x='26' y='1' width='4' height='2'", "x='25' y='2' width='4' height='4'"});
    }

    void shapesAreAddedAndDeleted()
    {
        check(ofShapes([](auto& shapes) {
                  shapes[1] = {.points = {{9, 1}, {12, 2}}, .isLine = true};
              }),
              {"nextobjectid='50'", "nextobjectid='51'", pieceOfSample("<object id='44'", "</object>"),
               "<object id='50' x='9' y='1'>\n   <properties>\n    <property name='solid' type='bool' value='true'/>\n"
               "   </properties>\n   <polyline points='0,0 3,1'/>\n  </object>"});
    }

    void aNewRoleIsReadBack()
    {
        const auto role = CollisionShape::Role::OneWay;
        QCOMPARE(m_folder.edit("map.tmx", "out.tmx", ofShapes([&](auto& shapes) { shapes[0].role = role; })), "");
        QCOMPARE(readLevelFile(m_folder.path("out.tmx"))->level.map.collisionShapes().at(0).role, role);
    }

    void aLayersLooksAllowForItsGroup()
    {
        check(
            [](Level& level) {
                ArtLayer& hills = layerNamed(level, "Hills");
                hills.name = "Peaks";
                hills.visible = false;
                hills.opacity = 0.25;
            },
            {"name='Hills' width='4' height='3'", "name='Peaks' width='4' height='3' visible='0' opacity='0.5'"});
    }

    void layersAreReorderedWithinTheirGroup()
    {
        const QString sky = pieceOfSample("\n  <imagelayer", "</imagelayer>");
        check([](Level& level) { moveLayer(level, 0, 1); }, {sky, "", "\n </group>", sky + "\n </group>"});
    }

    void aLayerThatPassesAGroupKeepsItsLooks()
    {
        const auto edit = [](Level& level) { moveLayer(level, moveLayer(level, 0, 1), 1); };
        QCOMPARE(m_folder.edit("map.tmx", "out.tmx", edit), "");
        const ArtLayer sky = readLevelFile(m_folder.path("out.tmx"))->level.layers->at(2);
        QCOMPARE(sky.name, "Sky");
        QCOMPARE(sky.offset, (Vec2{2, 0}));
        QCOMPARE(sky.opacity, 0.5);
    }

    void layersAreAddedAndRemoved()
    {
        check(
            [](Level& level) {
                level.layers.edit()[addLayer(level, 2, "Moss", false).value()].cells.set({0, 1}, 3);
                removeLayer(level, 0);
            },
            {"nextlayerid='9'", "nextlayerid='10'", pieceOfSample("\n  <imagelayer", "</imagelayer>"), "",
             " <objectgroup id='3'",
             (" <layer id='9' name='Moss' width='4' height='3'>\n  <data encoding='csv'>\n0,0,0,0,\n3,0,0,0,\n0,0,0,0\n"
              "</data>\n </layer>\n <objectgroup id='3'")});
    }

    void aResizeMovesEverything_data()
    {
        QTest::addColumn<CellRange>("frame");
        QTest::newRow("grown") << CellRange{{-2, -1}, {4, 5}};
        QTest::newRow("cropped") << CellRange{{0, 1}, {3, 2}};
    }

    void aResizeMovesEverything()
    {
        QFETCH(CellRange, frame);
        for (const QString syntax : {".tmx", ".tmj"}) {
            Level resized;
            const auto edit = [&](Level& level) {
                reframe(level, frame);
                level.map.setCollisionShapes({});
                resized = level;
            };
            QCOMPARE(m_folder.edit("map" + syntax, "out" + syntax, edit), "");
            Level again = readLevelFile(m_folder.path("out" + syntax))->level;
            QVERIFY(again.map.grid() == resized.map.grid());
            QVERIFY(layerNamed(again, "Hills").cells == layerNamed(resized, "Hills").cells);
            QCOMPARE(entityNamed(again, "sign").box, entityNamed(resized, "sign").box);
            QCOMPARE(layerNamed(again, "Sky").offset - Vec2({2, 0}),
                     layerNamed(resized, "Sky").decals->at(0).box.position());
            QVERIFY(m_folder.text("out" + syntax).contains("268435457"));
        }
    }

    void aNewTilesetGetsNumbersThatAreFree()
    {
        m_folder.write("gap.tmx",
                       sampleTmx().replace(" <group", " <tileset firstgid='9' source='gone.tsx'/>\n <group"));
        const auto edit = [&](Level& level) {
            Tileset more = level.tilesets->front();
            more.name = "more";
            more.tiles.clear();
            const int index = addTileset(level, more);
            layerNamed(level, "Hills").cells.set({0, 0}, (*level.tilesets)[index].firstNumber + 2);
        };
        QCOMPARE(m_folder.edit("gap.tmx", "out.tmx", edit), "");
        QVERIFY(m_folder.text("out.tmx").contains("gone.tsx'/>\n <tileset firstgid='10' name='more'"));
        QVERIFY(m_folder.text("out.tmx").contains(">12,5,0,0,"));
    }
};

TILESTEP_SUITE(TiledEditsTest);

} // namespace tilestep::test

#include "tst_tiled_edits.moc"
