#include "godot_probes.h"
#include "support/sketch.h"

#include <QProcess>
#include <QStandardPaths>

namespace tilestep::test {

class GodotExportTest : public QObject {
    Q_OBJECT

    std::optional<MapFolder> m_folder;

    /// A hero of 8 by 8 stands over each kind of ground. The first is under a one-way tile, and can jump onto it.
    static Level playground()
    {
        Level level = sketchLevel({"....................", //
                                   "....................", //
                                   "....................", //
                                   "....................", //
                                   "-.-.....H...........", //
                                   "....a/x.H...........", //
                                   "#########........v.."},
                                  {});
        level.map.setTile(
            'x',
            {.friction = 0.5,
             .collisionShapes = {CollisionShape::rectangle({0, 9, 6, 7}),
                                 {.points = {{6, 3}, {16, 3}}, .isLine = true, .role = CollisionShape::Role::OneWay}}});
        level.map.setCollisionShapes({{.points = {{150, 100}, {200, 75}, {200, 90}, {180, 95}, {200, 108}},
                                       .name = "Hill",
                                       .properties = {{"grass", true}}},
                                      {.points = {{210, 70}, {240, 80}}, .isLine = true},
                                      CollisionShape::rectangle({250, 0, 10, 10}, CollisionShape::Role::Deadly)});
        level.map.setPits({Side::Up});
        for (const Vec2 at : {Vec2{4, 80},
                              {20, 40},
                              {36, 40},
                              {66, 40},
                              {84, 40},
                              {103, 40},
                              {132, 40},
                              {170, 40},
                              {220, 40},
                              {308, 40}})
            level.entities.edit().push_back({.name = "hero " + std::to_string(level.entities.size()),
                                             .box = {at.x, at.y, 8, 8},
                                             .controller = "platformer"});
        level.entities.edit().push_back(
            {.name = "coin: \"gold\"/1",
             .box = {20, 70, 6, 6},
             .sprite = Sprite{},
             .properties = {{"worth", 5}, {"note", "a \"b\"\n[node] \\"}, {"two words", true}}});
        return level;
    }

    void addArt(Level& level) const
    {
        level.tilesets = std::vector<Tileset>{
            {.name = "set", .image = m_folder->path("sheet.png").toStdString(), .columns = 2, .tileCount = 2}};
        ArtLayer layer{.name = "Collision", .cells = Grid(level.map.cols(), level.map.rows())};
        layer.cells.set({1, 1}, 2);
        layer.cells.set({2, 1}, ArtCell{1, ArtCell::kFlipDiagonal | ArtCell::kFlipX}.packed());
        layer.decals = std::vector<Decal>{
            {.box = {5, 6, 64, 16}, .image = level.tilesets->front().image, .rect = Box{0, 0, 32, 16}}};
        level.layers = std::vector{layer};
    }

    [[nodiscard]] Result<OpenedLevel> exported(const Level& level, const QString& name = "game/levels/level.tscn") const
    {
        QDir().mkpath(QFileInfo(m_folder->path(name)).path());
        const auto written = writeLevelFile(m_folder->path(name), level, {}, godotFormat());
        return written ? readLevelFile(m_folder->path(name)) : written.error();
    }

    [[nodiscard]] Result<OpenedLevel> edited(const QByteArray& from, const QByteArray& to) const
    {
        const QString path = m_folder->path("game/levels/level.tscn");
        return readLevelBytes(QByteArray::fromStdString(*readBytes(path)).replace(from, to).toStdString(), path);
    }

    [[nodiscard]] QString runGodot(const QString& program, const QStringList& arguments) const
    {
        QProcess godot;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"})
            environment.insert(variable, m_folder->path("home"));
        godot.setProcessEnvironment(environment);
        godot.setProcessChannelMode(QProcess::MergedChannels);
        godot.start(program, QStringList{"--headless", "--path", m_folder->path("game")} + arguments);
        godot.waitForFinished(120'000);
        return godot.readAll();
    }

private slots:
    void init() { m_folder.emplace(); }

    void aLevelComesBackWhole()
    {
        const Level level = playground();
        const auto opened = exported(level);
        VERIFY_OK(opened);
        QVERIFY(opened->level.map == level.map);
        QVERIFY(opened->level.entities == level.entities);
        QVERIFY(opened->level.layers->empty() && opened->warnings.empty());
        QCOMPARE(QDir(m_folder->path("game/levels")).entryList(QDir::Files), QStringList{"level.tscn"});
    }

    void whatWasEditedInGodotWins()
    {
        const Level level = playground();
        VERIFY_OK(exported(level));
        const auto opened =
            edited("PackedVector2Array(-8, -8, 8, -8, 8, 8, -8, 8)", "PackedVector2Array(-8, -5, 8, -5, 8, 8, -8, 8)");
        VERIFY_OK(opened);
        COMPARE_NEAR(godotGroundAt(opened->level, 24), 99);
        for (const double x : {40, 70, 88, 99, 107, 136, 174, 224})
            COMPARE_NEAR(godotGroundAt(opened->level, x), godotGroundAt(level, x));
        QVERIFY(opened->level.entities == level.entities);
        QCOMPARE(*edited("metadata/worth = 5", "metadata/worth = 7")->level.entities->back().properties.find("worth"),
                 Value(7));
    }

    void artComesBackWhereItWas()
    {
        Level level = playground();
        addArt(level);
        const auto opened = exported(level);
        VERIFY_OK(opened);
        QVERIFY(opened->level.layers->front().cells == level.layers->front().cells);
        QCOMPARE(opened->level.layers->back().decals->front().box, (Box{5, 6, 64, 16}));
        // Godot loads nothing from outside the project.
        QCOMPARE(imagesOf(opened->level), QStringList{m_folder->path("game/levels/level.tscn.sheet.png")});

        m_folder->write("project.godot", "config_version=5\n");
        QCOMPARE(imagesOf(exported(level, "other/level.tscn")->level), QStringList{m_folder->path("sheet.png")});
    }

    void aSceneThatWasOpenedIsNeverWrittenOver()
    {
        const auto opened = exported(playground());
        VERIFY_OK(opened);
        const QString path = m_folder->path("game/levels/level.tscn");
        const std::string before = *readBytes(path);
        QVERIFY(!writeLevelFile(path, opened->level, {}, godotFormat()));
        QVERIFY(!writeLevelFile(path, opened->level));
        QCOMPARE(*readBytes(path), before);
    }

    void bodiesLandInGodotWhereOursDo()
    {
        const QString program = qEnvironmentVariable("GODOT", QStandardPaths::findExecutable("godot"));
        if (program.isEmpty())
            QSKIP("Godot 4 was not found: set GODOT, or put godot on the path");
        Level level = playground();
        addArt(level);
        VERIFY_OK(exported(level));
        for (const QFileInfo& file : QDir(TILESTEP_SOURCE_DIR "/tests/engines/godot_export").entryInfoList(QDir::Files))
            QVERIFY(QFile::copy(file.filePath(), m_folder->path("game/" + file.fileName())));
        const QString imported = runGodot(program, {"--import"});
        const QString output = runGodot(program, {"--fixed-fps", "60", "--quit-after", "125"});
        QVERIFY2(!output.contains("ERROR") && !output.contains("WARNING"), qPrintable(imported + output));

        const auto simulation = Simulation::create(level);
        State state = simulation->start();
        for (const int frames : {60, 120}) {
            for (int frame = 0; frame < 60; ++frame)
                simulation->step(state, frames == 120 ? Input::holding({Action::Jump}) : Input{});
            for (int index = 0; index + 1 < level.entities.size(); ++index) {
                const QString start = QString("landed %1 %2 ").arg(level.entities[index].box.centre().x).arg(frames);
                const QStringList words = output.section(start, 1).section('\n', 0, 0).split(' ');
                QVERIFY2(words.size() == 2, qPrintable(output));
                const Vec2 ours = state.entities[index].position + Vec2{4, 4};
                // Godot keeps a body a little way from what it touches.
                QVERIFY2(
                    (ours - Vec2{words[0].toDouble(), words[1].toDouble()}).length() < 0.25,
                    qPrintable(QString("%1%2, but ours at %3 %4").arg(start, words.join(' ')).arg(ours.x).arg(ours.y)));
            }
        }
        QCOMPARE(state.entities[0].position.y + 8, 64);
    }
};

TILESTEP_SUITE(GodotExportTest);

} // namespace tilestep::test

#include "tst_godot_export.moc"
