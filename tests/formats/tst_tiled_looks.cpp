#include "map_folder.h"
#include "support/suite.h"

namespace tilestep::test {

/// Parallax, groups and animated objects, from Tiled and back.
class TiledLooksTest : public QObject {
    Q_OBJECT

    MapFolder m_folder;

    Level sample()
    {
        return m_folder
            .read(smallTmx("<group name='far' parallaxx='0.5'>" + csvLayer("sky", "1,0,0,0,0,0")
                               + "<group name='low' parallaxx='0.5' parallaxy='0'>" + csvLayer("hills", "0,2,0,0,0,0")
                               + "</group></group>" + csvLayer("near", "0,0,3,0,0,0")
                               + "<objectgroup name='things'><object id='1' name='coin' gid='5' x='0' y='8' width='8' "
                                 "height='8'/></objectgroup>",
                           "<tile id='4'><animation><frame tileid='4' duration='50'/><frame tileid='5' "
                           "duration='70'/></animation></tile>",
                           "parallaxoriginx='4' parallaxoriginy='6'"))
            ->level;
    }

private slots:
    void groupsPassOnTheirParallax()
    {
        const Level level = sample();
        const std::vector<ArtLayer>& layers = *level.layers;
        QCOMPARE(layers[0].group + ' ' + layers[1].group + ' ' + layers[2].group, "far far/low ");
        QCOMPARE(layers[1].parallax, (Vec2{0.25, 0}));
        QCOMPARE(layers[1].shiftFor({8, 8}, level.map.bounds()), (Vec2{3, 2}));
        QVERIFY(!layers[2].hasParallax() && !layers[2].parallaxOrigin);
        const std::vector<SpriteFrame> frames{{{0, 8, 8, 8}, 50}, {{8, 8, 8, 8}, 70}};
        QVERIFY(level.entities[*level.findEntity("coin")].sprite->animations.at("idle") == frames);
    }

    void imageLayersAndParallaxAreWrittenBack()
    {
        m_folder.write(
            "map.tmx",
            smallTmx("<imagelayer name='sky'><image source='sheet.png'/></imagelayer><group name='far' parallaxx='0.5'>"
                     + csvLayer("hills", "1,0,0,0,0,0") + "</group>"));
        const QString path = m_folder.path("map.tmx");
        const auto source = readSourceFile(path, {});
        Level level = source->opened.level;
        std::vector<ArtLayer>& layers = level.layers.edit();
        Decal& sky = layers[0].decals.edit()[0];
        sky.box.x = 3;
        sky.repeatsX = true;
        layers[1].parallax.x = 0.25;
        layers.push_back({.name = "mist",
                          .cells = Grid(3, 2),
                          .decals = std::vector{Decal{.box = {1, 2, 32, 16}, .image = sky.image}}});
        QCOMPARE(*writeBackLevelFile(path, level, *source, {}, *formatForPath(builtInFormats(), path)),
                 std::vector<std::string>());
        const Level back = readLevelFile(path)->level;
        const auto placeOf = [&](int layer) {
            return (*back.layers)[layer].decals->at(0).box.position() + (*back.layers)[layer].offset;
        };
        QCOMPARE(placeOf(0), (Vec2{3, 0}));
        QVERIFY(back.layers->front().decals->front().repeatsX);
        QCOMPARE((*back.layers)[1].parallax.x, 0.25);
        QCOMPARE(placeOf(2), (Vec2{1, 2}));
    }

    void anExportScrollsAndNestsAlike()
    {
        Level level = sample();
        level.layers.edit()[0].parallaxOrigin.reset();
        for (const char* name : {"out.tmx", "out.tmj"}) {
            const QString path = m_folder.path(name);
            VERIFY_OK(writeLevelFile(path, level, {}, *formatForPath(builtInFormats(), path)));
            const Level back = readLevelFile(path)->level;
            QCOMPARE(back.layers->size(), level.layers->size());
            for (std::size_t index = 0; index < level.layers->size(); ++index) {
                const auto placeOf = [index](const Level& of) {
                    const ArtLayer& layer = (*of.layers)[index];
                    return layer.offset + layer.shiftFor({40, -8}, of.map.bounds());
                };
                QCOMPARE(placeOf(back), placeOf(level));
                QCOMPARE((*back.layers)[index].group, (*level.layers)[index].group);
            }
            QVERIFY(back.entities[*back.findEntity("coin")].sprite == level.entities[*level.findEntity("coin")].sprite);
        }
    }
};

TILESTEP_SUITE(TiledLooksTest);

} // namespace tilestep::test

#include "tst_tiled_looks.moc"
