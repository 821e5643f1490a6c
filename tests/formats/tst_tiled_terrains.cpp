#include "map_folder.h"

namespace tilestep::test {

class TiledTerrainsTest : public QObject {
    Q_OBJECT

    [[nodiscard]] std::vector<Terrain> terrainsOf(const QString& inTileset) const
    {
        return m_folder.read(smallTmx(csvLayer("art", "1,0,0,0,0,0"), inTileset))->level.tilesets->front().terrains;
    }

    static QString wangSet(const QStringList& ids)
    {
        QString text = "<wangsets><wangset name='set'><wangcolor name='grass'/><wangcolor name='sand'/>";
        for (int tile = 0; tile < ids.size(); ++tile)
            text += QString("<wangtile tileid='%1' wangid='%2'/>").arg(tile).arg(ids[tile]);
        return text + "</wangset></wangsets>";
    }

    MapFolder m_folder;

private slots:
    void eachColourOfACornerSetIsATerrain()
    {
        const auto terrains = terrainsOf(wangSet({"0,1,0,1,0,1,0,1", "0,2,0,1,0,2,0,2", "0,2,0,1,0,1,0,2"}));
        QCOMPARE(terrains.size(), 2U);
        QCOMPARE(terrains[0].name, "grass");
        QVERIFY(terrains[0].corners);
        QCOMPARE(terrains[0].tiles.at(255), 0);
        QCOMPARE(terrains[0].tiles.at(4 + 8 + 16), 1);
        QCOMPARE(terrains[0].tiles.at(4 + 8 + 16 + 32 + 64), 2);
        QCOMPARE(terrains[1].tiles.at(255 - 8), 1);
    }

    void edgeAndMixedSetsKeepTheirSides()
    {
        const auto roads = terrainsOf(wangSet({"1,0,0,0,1,0,0,0", "0,0,1,0,0,0,0,0"}));
        QVERIFY(!roads.at(0).corners && roads[0].tiles == (std::map<int, int>{{4, 1}, {17, 0}}));
        const auto blobs = terrainsOf(wangSet({"1,1,1,0,0,0,0,0", "1,0,1,0,0,0,0,0"}));
        QVERIFY(blobs.at(0).corners && blobs[0].tiles == (std::map<int, int>{{5, 1}, {7, 0}}));
    }

    void readsTheTerrainsOfOldVersions()
    {
        const auto terrains = terrainsOf("<terraintypes><terrain name='mud' tile='0'/></terraintypes>"
                                         "<tile id='3' terrain='0,0,0,0'/><tile id='5' terrain=',,,0'/>");
        QCOMPARE(terrains.at(0).tiles.at(255), 3);
        QCOMPARE(terrains.at(0).tiles.at(4 + 8 + 16), 5);
    }
};

TILESTEP_SUITE(TiledTerrainsTest);

} // namespace tilestep::test

#include "tst_tiled_terrains.moc"
