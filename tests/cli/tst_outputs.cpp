#include "cli/program_user.h"
#include "support/suite.h"

#include <QDirIterator>
#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QXmlStreamReader>

#include <csignal>
#include <filesystem>

namespace tilestep::test {

/// What the commands write, and what they leave alone.
class OutputsTest : public QObject, ProgramUser {
    Q_OBJECT

    int tilestep(const QString& words) { return execute(QProcess::splitCommand(words)); }
    [[nodiscard]] QString path(const QString& name) const { return m_folder->filePath(name); }

    void writeRoom(const QString& name, double heroX, const std::string& more = {}) const
    {
        write(name, "{'solid_tiles': [1], 'grid': [[1, 0, 0, 1], [1, 1, 1, 1]], 'entities': [{'name': 'hero', 'box': ["
                        + std::to_string(heroX)
                        + ", 2, 12, 14], 'controller': 'platformer', 'sprite': 'hero.png'}], 'tilesets': "
                          "[{'image': 'sheet.png', 'columns': 1, 'tile_count': 1}]"
                        + more + "}");
    }

    /// The content of every file in the folder and below, by its path.
    [[nodiscard]] QMap<QString, QByteArray> everything() const
    {
        QMap<QString, QByteArray> files;
        for (QDirIterator each(m_folder->path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories);
             each.hasNext();) {
            const QString name = QDir(m_folder->path()).relativeFilePath(each.next());
            files[name] = read(name);
        }
        return files;
    }

    [[nodiscard]] QStringList found() const { return QDir(path("found")).entryList(QDir::Files); }

private slots:
    void init()
    {
        m_folder.emplace();
        QImage picture(16, 16, QImage::Format_RGB32);
        picture.fill(Qt::red);
        for (const char* name : {"sheet.png", "hero.png", "unused.png"})
            QVERIFY(picture.save(path(name)));
        writeRoom("room.json", 18);
        write("walk.json", "{'inputs': [{'frames': 3, 'keys': ['right']}]}");
    }

    void noOutputReplacesAnInput_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("output");
        const auto row = [](const char* name, const char* command, const char* output) {
            QTest::newRow(name) << command << output;
        };
        row("sheet", "render room.json", "sheet.png");
        row("sprite", "render room.json", "./hero.png");
        row("symbolic link", "render room.json", "link.gif");
        row("hard link", "convert room.json --plain", "twin.json");
        row("out of a missing folder", "reach room.json --to 2,0 --out", "nowhere/../room.json");
        row("out of a linked folder", "reach room.json --to 2,0 --out", "deep/../../room.json");
        row("replay", "reach room.json --to 2,0 --replay walk.json --out", "walk.json");
        row("engine", "reach room.json --to 2,0 --engine \"python3 engine.py\" --out", "engine.py");
        row("imported map", "convert map.json", "map.json");
        row("external tileset", "convert map.json", "tiles.json");
        row("another level of the project", "convert game.ldtk", "second.json");
        row("an unused sheet of the project", "render game.ldtk", "unused.png");
    }
    void noOutputReplacesAnInput()
    {
        QFETCH(QString, command);
        QFETCH(QString, output);
        QVERIFY(QDir().mkpath(path("a/b")) && QFile::link("a/b", path("deep")));
        QVERIFY(QFile::link("sheet.png", path("link.gif")));
        std::filesystem::create_hard_link(path("room.json").toStdString(), path("twin.json").toStdString());
        QVERIFY(QFile::copy(TILESTEP_SOURCE_DIR "/resources/adapters/engine.py", path("engine.py")));
        write("tiles.json", "{'type': 'tileset', 'image': 'sheet.png', 'tilewidth': 16, 'tileheight': 16}");
        write("map.json", "{'width': 1, 'height': 1, 'tilewidth': 16, 'tileheight': 16, 'layers': [{'type': "
                          "'tilelayer', 'width': 1, 'height': 1, 'data': [1]}], 'tilesets': [{'firstgid': 1, "
                          "'source': 'tiles.json'}]}");
        write("second.json", "{}");
        write("game.ldtk", "{'defs': {'tilesets': [{'uid': 1, 'relPath': 'unused.png'}]}, 'levels': [{'identifier': "
                           "'A', 'pxWid': 16, 'pxHei': 16, 'layerInstances': []}, {'identifier': 'B', "
                           "'externalRelPath': 'second.json'}]}");

        const auto before = everything();
        QCOMPARE(tilestep(command + ' ' + output), 2);
        QVERIFY2(m_err.contains(output.toUtf8()) && m_err.contains("under another name"), m_err);
        QCOMPARE(everything(), before);
    }

    void anEarlierOutputAndALevelItselfAreReplaced()
    {
        write("out.png", "earlier");
        QCOMPARE(tilestep("render room.json out.png"), 0);
        QVERIFY(read("out.png").startsWith("\x89PNG"));
        QCOMPARE(tilestep("convert room.json ./room.json"), 0);
        QVERIFY(read("room.json").contains("format_version"));
    }

    void imagesAreFoundFromALinkedFolder()
    {
        QVERIFY(QDir().mkpath(path("game/data/maps")) && QFile::link("game/data/maps", path("maps")));
        QCOMPARE(tilestep("convert room.json maps/first.json"), 0);
        QCOMPARE(QJsonDocument::fromJson(read("maps/first.json"))["tilesets"][0]["image"], "../../../sheet.png");

        // Tiled would name the same image from there as if the link were a folder.
        write("maps/second.json", read("maps/first.json").replace("../../../", "../").toStdString());
        for (const QString level : {"maps/first.json", "game/data/maps/first.json", "maps/second.json"}) {
            QCOMPARE(tilestep("info " + level), 0);
            QVERIFY2(!m_out.contains("missing"), m_out);
        }
    }

    void aHuntReplacesItsOwnFindingsAndNoOtherFile()
    {
        const QString hunt = "hunt room.json --frames 200 --no-shrink --out found ";
        const QString finding = "1-spawn_in_solid.replay.json";
        writeRoom("room.json", 10);
        QCOMPARE(tilestep(hunt), 1);
        QCOMPARE(found(), QStringList{finding});
        QCOMPARE(tilestep(hunt + "--replay found/" + finding), 2);

        write("found/" + finding, "{'inputs': [], 'expect': {'hero': {'x': 16}}}");
        const QByteArray edited = read("found/" + finding);
        QCOMPARE(tilestep(hunt), 1);
        QCOMPARE(found(), (QStringList{finding, "2-spawn_in_solid.replay.json"}));
        QVERIFY(QFile::copy(path("found/2-spawn_in_solid.replay.json"), path("found/s0-1-jitter.replay.json")));

        writeRoom("room.json", 18);
        QCOMPARE(tilestep(hunt + "--shard 1/2"), 0);
        QCOMPARE(found(), (QStringList{finding, "s0-1-jitter.replay.json"}));
        QCOMPARE(tilestep(hunt), 0);
        QCOMPARE(found(), QStringList{finding});
        QCOMPARE(read("found/" + finding), edited);
    }

    void anSvgIsXmlWhateverTheNames()
    {
        writeRoom("room.json", 18, R"(, 'boundaries': {'back\u001b<yard>\uffff': [[16, 0], [48, 0], [48, 16]]})");
        QCOMPARE(tilestep("render room.json frame.svg --view both"), 0);
        QString text;
        QXmlStreamReader xml(read("frame.svg"));
        while (!xml.atEnd())
            text += xml.readNext() == QXmlStreamReader::Characters ? xml.text().toString() : "";
        QVERIFY2(!xml.hasError(), qPrintable(xml.errorString()));
        QVERIFY(text.contains("back<yard>"));
    }

    void aBackdropIsExportedWhateverPartOfItsImageItShows()
    {
        writeRoom("room.json", 18,
                  ", 'layers': [{'cells': [[0]], 'decals': ["
                  "{'box': [0, 0, 64, 32], 'image': 'unused.png', 'rect': [0, 0, 16, 16]},"
                  "{'box': [0, 0, 16, 16], 'image': 'unused.png', 'rect': [0, 0, 16, 16]},"
                  "{'box': [0, 0, 8, 8], 'image': 'unused.png', 'rect': [0, 0, 8, 8]},"
                  "{'box': [0, 0, 8, 8], 'image': 'gone.png', 'rect': [0, 0, 4, 4]}]}]");
        for (const QString map : {"map.tmx", "map.tmj"}) {
            QCOMPARE(tilestep("convert room.json " + map), 0);
            QCOMPARE(tilestep("convert " + map + " back.json"), 0);
            QList<double> widths;
            for (const auto layer : QJsonDocument::fromJson(read("back.json"))["layers"].toArray()) {
                for (const auto decal : layer.toObject()["decals"].toArray())
                    widths << decal.toObject()["box"].toArray()[2].toDouble();
            }
            QCOMPARE(widths, (QList<double>{64, 16, 8, 8}));
        }
    }

    void aLargeFileOfAnotherKindIsRefusedByItsOpening_data()
    {
        QTest::addColumn<QString>("command");
        QTest::addColumn<QString>("name");
        QTest::addColumn<QByteArray>("opening");
        const QByteArray video("\0\0\0\x20"
                               "ftypisom",
                               12);
        QTest::newRow("video") << "info"
                               << "clip.mp4" << video;
        QTest::newRow("misnamed archive") << "info"
                                          << "level.json" << QByteArray("PK\3\4");
        QTest::newRow("log") << "info"
                             << "game.log" << QByteArray("Started the game\nLoaded a level of it\n");
        QTest::newRow("replay") << "run room.json --replay"
                                << "clip.mp4" << video;
        QTest::newRow("recording") << "match room.json --recording"
                                   << "clip.mp4" << video;
    }
    void aLargeFileOfAnotherKindIsRefusedByItsOpening()
    {
        QFETCH(QString, command);
        QFETCH(QString, name);
        QFETCH(QByteArray, opening);
        write(name, opening.toStdString());
        QVERIFY(QFile::resize(path(name), 900'000'000));
        QCOMPARE(executeWithin(kMemoryMiB, QProcess::splitCommand(command) << name), 2);
        QVERIFY2(m_err.contains(name.toUtf8() + ": line 1"), m_err);
    }

    void runningOutOfMemoryIsAnError()
    {
        if (!kCanLimitMemory)
            QSKIP("The sanitizers need all of the address space.");
        write("huge.json", "{'grid': [");
        QVERIFY(QFile::resize(path("huge.json"), 900'000'000));
        QCOMPARE(executeWithin(kMemoryMiB, {"info", "huge.json"}), 2);
        QCOMPARE(m_err, "tilestep: huge.json: there is not enough memory for this\n");
    }

    void aSignalLeavesNoTemporaryFile_data()
    {
        QTest::addColumn<int>("number");
        QTest::newRow("SIGTERM") << SIGTERM;
        QTest::newRow("SIGKILL") << SIGKILL;
    }
    void aSignalLeavesNoTemporaryFile()
    {
        QFETCH(int, number);
        write("long.json", "{'grid': [[0]], 'notes': '" + std::string(std::size_t{20} << 20U, 'a') + "'}");
        QVERIFY(QDir().mkdir(path("out")));
        QProcess process;
        process.start(TILESTEP_PROGRAM, {"convert", path("long.json"), path("out/long.json")});
        QVERIFY(process.waitForStarted());

        // The signal goes as soon as the program has a file open in that folder.
        const QDir handles(QString("/proc/%1/fd").arg(process.processId()));
        if (!handles.exists())
            QSKIP("This system does not list a process's files.");
        const auto isWriting = [&] {
            return std::ranges::any_of(QDir(handles.path()).entryInfoList(QDir::Files | QDir::System),
                                       [](const QFileInfo& link) { return link.symLinkTarget().contains("/out/"); });
        };
        while (!isWriting() && !process.waitForFinished(1)) {
        }
        if (process.state() != QProcess::Running)
            QSKIP("The file was written too quickly to be interrupted.");
        kill(static_cast<pid_t>(process.processId()), number);
        QVERIFY(process.waitForFinished());
        QStringList left = QDir(path("out")).entryList(QDir::Files | QDir::Hidden);
        if (left.removeOne("long.json"))
            QCOMPARE(tilestep("info out/long.json"), 0);
        QCOMPARE(left, QStringList());
    }

private:
    static constexpr int kMemoryMiB = 600;
};

TILESTEP_SUITE(OutputsTest);

} // namespace tilestep::test

#include "tst_outputs.moc"
