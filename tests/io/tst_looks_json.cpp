#include "quotes.h"
#include "support/suite.h"

#include <tilestep/io/level_json.h>

namespace tilestep::test {

/// Parallax, groups of layers, flipped pictures and animated sprites in a level's file.
class LooksJsonTest : public QObject {
    Q_OBJECT

    static LoadedLevel loaded(const std::string& version, const std::string& layer, const std::string& sprite = {})
    {
        return *levelFromJson(quotes("{" + version + "'grid': [[0]], 'layers': [{'name': 'far', " + layer
                                     + "'cells': [[0]]}], 'entities': [{'name': 'bat', 'box': [0, 0, 8, 8], 'sprite': {"
                                     + sprite + "'image': 'bat.png'}}]}"));
    }

private slots:
    void comeBackAsTheyWereAndNeedNoNewVersion()
    {
        const Level level = loaded("", "'group': 'sky/high', 'parallax': [0.5, 0], 'parallax_origin': [3, 4], ",
                                   "'animations': {'run': [{'rect': [0, 0, 8, 8], 'duration': 50}]}, ")
                                .level;
        const ArtLayer& layer = level.layers->front();
        QCOMPARE(layer.group, "sky/high");
        QCOMPARE(layer.shiftFor({13, 10}, level.map.bounds()), (Vec2{5, 6}));
        QCOMPARE(level.entities[0].sprite->animations.at("run").front().milliseconds, 50);
        QVERIFY(layer.unknown.empty() && level.entities[0].sprite->unknown.empty());
        const std::string text = levelToJson(level);
        QVERIFY(text.find(quotes("'format_version': 1")) != std::string::npos);
        QVERIFY(levelFromJson(text)->level == level);
    }

    void aUsersOwnKeysOfThoseNamesStay()
    {
        for (const std::string version : {"'format_version': 1, ", ""}) {
            const LoadedLevel read = loaded(version, "'group': 3, 'parallax': 0.5, ", "'animations': {'run': []}, ");
            QVERIFY(!read.level.layers->front().hasParallax());
            QCOMPARE(*levelFromJson(levelToJson(read.level))->level.layers->front().unknown.find("parallax"),
                     Value(0.5));
            QCOMPARE(read.warnings.size(), version.empty() ? 3U : 0U);
        }
        QCOMPARE(loaded("", "'parallax': [1, 500], ").warnings.front().substr(0, 38),
                 quotes("In the layer 'far', parallax: expected"));
    }

    void aFlippedImageNeedsVersion2()
    {
        const Level level = loaded("", "'decals': [{'box': [0, 0, 4, 4], 'image': 'a.png', 'flip_y': true}], ").level;
        QCOMPARE(level.layers->front().decals->front().flips, ArtCell::kFlipY);
        const std::string text = levelToJson(level);
        QVERIFY(text.find(quotes("'format_version': 2")) != std::string::npos);
        QVERIFY(levelFromJson(text)->level == level);
    }
};

TILESTEP_SUITE(LooksJsonTest);

} // namespace tilestep::test

#include "tst_looks_json.moc"
