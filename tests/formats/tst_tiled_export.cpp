#include "formats/level_file.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/files.h>

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>

namespace tilestep::test {

class TiledExportTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    /// Everything that is awkward to write: markup in names, odd ids, a short row, flips, decals and nested properties.
    static Level awkwardLevel()
    {
        Level level = sketchLevel({"#./7-", "Hvm", "##_##"}, {{.name = "<b>x</b> \"a&b\"\n",
                                                               .box = {17.1, 0.3, 5, 6},
                                                               .controller = "platformer",
                                                               .properties = {{"lives", 3}, {"loot", Array{1, 2}}}}});
        level.map.setTileSize(16, 12);
        level.map.set({0, 0}, INT32_MIN);
        level.map.set({0, 2}, 70'000);
        level.map.setSolidIds({1, 9, INT32_MIN});
        level.map.setTile(0, {.name = "air"});
        level.map.setTile(
            'm', {.name = "a&b",
                  .shape = {.type = Shape::Type::Mask, .mask = Mask(3, 3, [](int x, int y) { return x <= y; })},
                  .properties = {{"weight", 0.5}, {"wet", true}}});
        level.map.setPits({Side::Left, Side::Down});
        level.boundaries =
            std::vector<Boundary>{{.name = "]]>", .polygon = {{{0.1, 0}, {70, 0.7}, {0, 40}}}, .deadly = true}};

        const Tileset sheet = readLevelFile(":/examples/platformer.json")->level.tilesets->front();
        level.tilesets = std::vector{sheet};
        level.tilesets.edit()[0].tiles = {{1, {.animation = {{1, 100}, {2, 250}}}}};
        ArtLayer layer{.name = "<i>art</i>", .opacity = 0.5, .cells = Grid(5, 3), .offset = {3, -2}};
        layer.cells.set({1, 1}, ArtCell{2, ArtCell::kFlipX | ArtCell::kFlipDiagonal}.packed());
        layer.decals = std::vector<Decal>{{.box = {10, 20, 32, 16}, .tile = 3, .rotation = 90},
                                          {.box = {0, 0, 7, 7}, .image = sheet.image, .opacity = 0.5}};
        level.layers = std::vector{layer};
        return level;
    }

    static Level levelNamed(const QString& name)
    {
        return name == "awkward" ? awkwardLevel() : readLevelFile(":/examples/" + name + ".json")->level;
    }

    static void addRows()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("extension");
        for (const char* name : {"platformer", "dungeon", "puzzle", "shooter", "faults", "awkward"}) {
            for (const char* extension : {".tmx", ".tmj"})
                QTest::addRow("%s%s", name, extension) << name << extension;
        }
    }

    static QJsonDocument jsonIn(const QString& path)
    {
        return QJsonDocument::fromJson(QByteArray::fromStdString(*readFile(toPath(path))));
    }

    /// The element of a list whose `key` is `value`.
    static QJsonValue entryWith(const QJsonValue& list, const char* key, const QJsonValue& value)
    {
        for (QJsonValue element : list.toArray()) {
            if (element[key] == value)
                return element;
        }
        return {};
    }

    static QJsonValue propertyOf(const QJsonValue& owner, const char* name, const char* part = "value")
    {
        return entryWith(owner["properties"], "name", name)[part];
    }

    static std::uint64_t hashOfRun(const Level& level, const Replay& replay)
    {
        const Simulation simulation = *Simulation::create(level, replay.fps);
        State state = *startState(simulation, replay.start);
        std::uint64_t hash = hashOf(state);
        for (const InputTrack::Stretch& stretch : replay.inputs.stretches()) {
            for (int frame = stretch.begin; frame < stretch.end; ++frame) {
                simulation.step(state, stretch.input);
                hash = hashOf(state, hash);
            }
        }
        return hash;
    }

    static void compareCollision(const Level& back, const Level& level)
    {
        QCOMPARE(back.map.range(), level.map.range());
        QCOMPARE(back.map.tileSize(), level.map.tileSize());
        QCOMPARE(back.map.pits(), level.map.pits());
        QCOMPARE(back.map.tiles(), level.map.tiles());
        for (const Cell cell : level.map.range()) {
            QCOMPARE(back.map.at(cell), level.map.at(cell));
            QCOMPARE(back.map.isSolid(cell), level.map.isSolid(cell));
        }
        QCOMPARE(*back.boundaries, *level.boundaries);
        QCOMPARE(back.entities->size(), level.entities->size());
        for (std::size_t index = 0; index < level.entities->size(); ++index) {
            Entity entity = back.entities->at(index);
            if (entity.sprite) {
                QVERIFY(QFileInfo::exists(toQt(entity.sprite->image)));
                entity.sprite->image = level.entities->at(index).sprite->image;
            }
            QCOMPARE(entity, level.entities->at(index));
        }
    }

private slots:
    void comesBackCollidingTheSame_data() { addRows(); }
    void comesBackCollidingTheSame()
    {
        QFETCH(QString, name);
        QFETCH(QString, extension);
        const Level level = levelNamed(name);
        const QString path = m_folder.filePath(name + extension);
        VERIFY_OK(writeLevelFile(path, level, {}, *formatForPath(builtInFormats(), path)));
        const auto back = readLevelFile(path);
        VERIFY_OK(back);
        compareCollision(back->level, level);
        QCOMPARE(back->level.layers->front().cells, level.layers->front().cells);

        const Replay replay =
            *readReplayFile(":/examples/" + (name == "awkward" ? "platformer" : name) + ".replay.json");
        QCOMPARE(hashOfRun(back->level, replay), hashOfRun(level, replay));
    }

    void tiledReadsTheSameCells_data() { addRows(); }
    void tiledReadsTheSameCells()
    {
        if (QStandardPaths::findExecutable("tiled").isEmpty())
            QSKIP("Tiled is not installed.");
        QFETCH(QString, name);
        QFETCH(QString, extension);
        const Level level = levelNamed(name);
        const QString ours = m_folder.filePath(name + extension);
        const QString theirs = ours + ".saved.tmj";
        VERIFY_OK(writeLevelFile(ours, level, {}, *formatForPath(builtInFormats(), ours)));
        QCOMPARE(QProcess::execute("tiled", {"--export-map", "json", ours, theirs}), 0);

        const QJsonDocument map = jsonIn(theirs);
        const QJsonValue tileset = entryWith(map["tilesets"], "name", "Collision");
        const QJsonArray numbers = entryWith(map["layers"], "name", "Collision")["data"].toArray();
        QCOMPARE(numbers.size(), level.map.cols() * level.map.rows());
        for (const Cell cell : level.map.range()) {
            const int number = numbers[cell.row * level.map.cols() + cell.col].toInt();
            const QJsonValue tile = entryWith(tileset["tiles"], "id", number - tileset["firstgid"].toInt());
            QCOMPARE(number == 0 ? 0 : propertyOf(tile, "tilestep_id").toInt(), level.map.at(cell));
        }
        for (const ArtLayer& layer : *level.layers) {
            const QJsonArray art = entryWith(map["layers"], "name", toQt(layer.name))["data"].toArray();
            for (const Cell cell : level.map.range())
                QCOMPARE(art[cell.row * level.map.cols() + cell.col].toInteger(-1),
                         static_cast<std::uint32_t>(layer.cells.at(cell)));
        }

        const auto back = readLevelFile(theirs);
        VERIFY_OK(back);
        compareCollision(back->level, level);
    }

    void enginesFindShapesPropertiesAndAnimations()
    {
        const QString path = m_folder.filePath("engine.tmj");
        VERIFY_OK(writeLevelFile(path, awkwardLevel(), {}, tmjFormat()));
        const QJsonDocument map = jsonIn(path);
        const QJsonValue tiles = entryWith(map["tilesets"], "name", "Collision")["tiles"];
        const auto shapesOf = [&](TileId id) { return entryWith(tiles, "id", id - 1)["objectgroup"]["objects"]; };
        QCOMPARE(shapesOf(1)[0]["height"].toInt(), 12);
        QCOMPARE(shapesOf('/')[0]["polygon"].toArray().size(), 3);
        QCOMPARE(shapesOf('-')[0]["type"].toString(), "one_way");
        QCOMPARE(shapesOf('m').toArray().size(), 3);
        QCOMPARE(propertyOf(entryWith(tiles, "id", 'm' - 1), "weight", "type").toString(), "float");
        QCOMPARE(propertyOf(entryWith(tiles, "id", 'm' - 1), "wet"), QJsonValue(true));

        const QJsonValue hero = entryWith(map["layers"], "name", "Entities")["objects"][0];
        QCOMPARE(propertyOf(hero, "lives", "type").toString(), "int");
        QCOMPARE(propertyOf(hero, "loot").toString(), "[1, 2]");
        QCOMPARE(map["tilesets"][0]["tiles"][0]["animation"][1]["duration"].toInt(), 250);

        // Turned a quarter about its top-left corner, a picture's bottom-left corner lies to the left of that.
        const QJsonValue decal = map["layers"][1]["objects"][0];
        COMPARE_NEAR(decal["x"].toDouble(), -6);
        COMPARE_NEAR(decal["y"].toDouble(), 20);
    }

    void whatCannotBeWrittenIsNamed()
    {
        Level level = sketchLevel({"#"}, {});
        level.unknown = Object{{"music", "cave.ogg"}};
        level.layers = std::vector<ArtLayer>{{.name = "bell\a", .cells = Grid(1, 1)}};
        level.layers.edit()[0].cells.set({0, 0}, 5);
        const QString path = m_folder.filePath("lossy.tmx");
        QCOMPARE(
            *writeLevelFile(path, level, {}, tmxFormat()),
            std::vector<std::string>{"A Tiled map leaves out art cells that belong to no tileset, control characters "
                                     "in names (XML forbids them), the key \"music\" of the level."});
        VERIFY_OK(readLevelFile(path));
    }
};

TILESTEP_SUITE(TiledExportTest);

} // namespace tilestep::test

#include "tst_tiled_export.moc"
