#include "document/ruled_level.h"
#include "formats/references.h"
#include "map_folder.h"

#include <tilestep/geometry/text.h>

namespace tilestep::test {

class LdtkRulesTest : public QObject {
    Q_OBJECT

    /// Three by two cells, of which the lower row is wall, under a layer of other values.
    static QString levelText(const QString& name, const QString& tiles)
    {
        return QString("{'identifier': '%1', 'iid': '%1', 'pxWid': 24, 'pxHei': 16, 'layerInstances': [\n"
                       "{'__identifier': 'Zones', '__type': 'IntGrid', 'layerDefUid': 3, %3, 'intGridCsv': "
                       "[1,0,0,0,0,0]},\n"
                       "{'__identifier': 'Map', '__type': 'IntGrid', 'layerDefUid': 1, %3, 'seed': 5,"
                       " 'optionalRules': [], 'intGridCsv': [0,0,0,1,1,1], 'autoLayerTiles': [%2]}]}")
            .arg(name, tiles, "'__gridSize': 8, '__cWid': 3, '__cHei': 2");
    }

    static QString projectText(const QString& tiles)
    {
        return "{'jsonVersion': '1.5.3', 'nextUid': 20, 'defs': {'layers': ["
               "{'uid': 3, 'intGridValues': [{'value': 1, 'identifier': 'water'}]},"
               "{'uid': 1, 'gridSize': 8, 'tilesetDefUid': 2, 'intGridValuesGroups': [{'uid': 1, 'identifier': "
               "'rock'}],"
               "'intGridValues': [{'value': 1, 'identifier': 'wall', 'groupUid': 1},"
               " {'value': 2, 'identifier': 'ladder'}], 'autoRuleGroups': [\n"
               "{'uid': 10, 'name': 'Snow', 'active': true, 'isOptional': true, 'rules': ["
               "{'uid': 11, 'size': 1, 'pattern': [1], 'tileIds': [7], 'breakOnMatch': true}]},\n"
               "{'uid': 12, 'name': 'Walls', 'active': true, 'rules': [\n"
               "{'uid': 13, 'size': 3, 'pattern': [0,-1000001,0, 0,2000,0, 0,0,0], 'tileRectsIds': [[1]], 'chance': "
               "1.0},\n"
               "{'uid': 14, 'size': 1, 'pattern': [1000001], 'tileRectsIds': [[2]], 'breakOnMatch': true}]}]}],"
               "'tilesets': [{'uid': 2, 'identifier': 'art', 'relPath': 'sheet.png', 'tileGridSize': 8, 'pxWid': 32,"
               " 'pxHei': 16, 'cachedPixelData': {'opaqueTiles': '01000000'}}]},"
               "'levels': ["
               + levelText("A", tiles) + "," + levelText("B", tiles) + "]}";
    }

    static QString storedTiles()
    {
        QStringList tiles;
        for (int col = 0; col < 3; ++col)
            tiles << QString("\n{'px': [%1,8], 'src': [8,0], 'f': 0, 't': 1, 'd': [13,%2], 'a': 1}")
                         .arg(8 * col)
                         .arg(3 + col);
        return tiles.join(',');
    }

    [[nodiscard]] Level levelOf(const QString& file, const std::string& name = "A") const
    {
        return orThrow(readLevelFile(m_folder.path(file), {.choices = {.level = name}})).level;
    }

    [[nodiscard]] QString textOf(const QString& name) const
    {
        return toQt(*readBytes(m_folder.path(name))).replace('"', '\'');
    }

    /// Returns the warnings.
    QString writeBack(const std::function<void(Level&)>& edit, bool retiles = false)
    {
        const SourceFile source = orThrow(readSourceFile(m_folder.path("game.ldtk"), {.retiles = retiles}));
        Level level = source.opened.level;
        edit(level);
        followTileRules(source.opened.level, level);
        return toQt(
            commaList(orThrow(writeBackLevelFile(m_folder.path("again.ldtk"), level, source, {}, ldtkFormat()))));
    }

    static TileRules& rulesOf(Level& level) { return level.layers.edit()[0].rules->edit(); }

    MapFolder m_folder;

private slots:
    void init() { m_folder.write("game.ldtk", projectText(storedTiles())); }

    void rulesComeInAndPaintWhatWasStored()
    {
        Level level = levelOf("game.ldtk");
        QCOMPARE(lettersOf(level), "...|bbb");
        QVERIFY(!rulesOf(level).groups[0].enabled);
        QCOMPARE(rulesOf(level).groups[1].rules[0].pattern[4].set, "rock");
        QVERIFY(rulesOf(level).ignored == std::set{level.map.at({0, 0})});
        retileLevel(level);
        QCOMPARE(lettersOf(level), "...|bbb");
        QCOMPARE(lettersOf(level, 1), "...|...");
    }

    void anUneditedProjectKeepsEveryByteAndRetilingMendsAWipedOne()
    {
        QCOMPARE(writeBack([](Level&) {}), "");
        QCOMPARE(textOf("again.ldtk"), textOf("game.ldtk"));
        writeBack([](Level&) {}, true);
        QCOMPARE(textOf("again.ldtk"), textOf("game.ldtk"));

        m_folder.write("game.ldtk", projectText(""));
        QCOMPARE(lettersOf(levelOf("game.ldtk")), "...|...");
        writeBack([](Level&) {}, true);
        QVERIFY(parseJson(quotes(projectText(storedTiles()).toStdString()))->root
                == parseJson(*readBytes(m_folder.path("again.ldtk")))->root);
    }

    void aPaintedCellGetsItsTiles()
    {
        QCOMPARE(writeBack([](Level& level) { level.map.set({2, 0}, level.map.at({2, 1})); }), "");
        QCOMPARE(lettersOf(levelOf("again.ldtk")), "..c|bbc");
        QVERIFY(textOf("again.ldtk").contains(levelText("B", storedTiles())));
    }

    void editedRulesGoBackAndPaintEveryLevel()
    {
        QCOMPARE(writeBack([](Level& level) {
                     std::vector<TileRule>& rules = rulesOf(level).groups[1].rules;
                     TileRule added = rules[1];
                     added.seed = 100'000;
                     added.modulo = {2, 1};
                     added.tiles = {{{3}}};
                     rules.insert(rules.begin(), added);
                 }),
                 "");
        QCOMPARE(lettersOf(levelOf("again.ldtk", "B")), "...|dbd");
        QVERIFY(textOf("again.ldtk").contains("'nextUid': 100001"));
        Level again = levelOf("again.ldtk");
        QCOMPARE(rulesOf(again).groups[1].rules[0].modulo.col, 2);
    }

    void anOptionalGroupIsSwitchedInOneLevel()
    {
        writeBack([](Level& level) { rulesOf(level).groups[0].enabled = true; });
        QCOMPARE(lettersOf(levelOf("again.ldtk")), "...|hhh");
        QCOMPARE(lettersOf(levelOf("again.ldtk", "B")), "...|bbb");
    }

    void saysWhichRulesLdtkCannotHold()
    {
        const auto flip = [](Level& level) { rulesOf(level).groups[1].rules[0].tiles = {{{INT32_MIN + 1}}}; };
        QVERIFY(writeBack(flip).contains("rules with flipped tiles"));
        QCOMPARE(textOf("again.ldtk"), textOf("game.ldtk"));
    }

    void damagedRulesLeaveTheTiles()
    {
        const auto opened = m_folder.read(projectText(storedTiles()).replace("'size': 3", "'size': 5"));
        QVERIFY(warnsOf(*opened, "The rules of \"Map\" were left out: defs.layers[1].autoRuleGroups[1].rules[0]"));
        QCOMPARE(lettersOf(opened->level), "...|bbb");
    }

    void aNewProjectCarriesTheRules()
    {
        Level level =
            ruledLevel({"./#.", "####"},
                       "{'pattern': ['? !solid ?', '? solid ?', '? ? ?'], 'outside': 0, 'seed': 1, 'tiles': [0, 1]},"
                       "{'pattern': ['1'], 'seed': 2, 'tiles': [2]}");
        level.map.setTileSize(8, 8);
        level.tilesets = std::vector<Tileset>{{"art", m_folder.path("sheet.png").toStdString(), 1, 8, 8, 0, 0, 4, 8}};
        retileLevel(level);
        const auto exported = [&] {
            const auto said = writeLevelFile(m_folder.path("new.ldtk"), level, {}, ldtkFormat());
            return std::pair(levelOf("new.ldtk", ""), toQt(commaList(*said)));
        };
        Level back = exported().first;
        QVERIFY(back.layers->front().rules);
        QCOMPARE(lettersOf(back), lettersOf(level));
        retileLevel(back);
        QCOMPARE(lettersOf(back), lettersOf(level));

        rulesOf(level).groups[0].rules[1].tiles.emplace_back();
        const auto [plain, said] = exported();
        QVERIFY2(said.contains("rules that may paint nothing"), qPrintable(said));
        QVERIFY(!plain.layers->front().rules);
        QCOMPARE(lettersOf(plain), lettersOf(level));
    }
};

TILESTEP_SUITE(LdtkRulesTest);

} // namespace tilestep::test

#include "tst_ldtk_rules.moc"
