#include "document/disk_file.h"
#include "document/edits/clipping.h"
#include "document/edits/entity_edits.h"
#include "document/edits/reshape.h"
#include "document/image_store.h"
#include "document/recovery.h"
#include "scenes.h"
#include "support/suite.h"

#include <QSignalSpy>
#include <QTemporaryDir>

namespace tilestep::test {

class DocumentTest : public QObject {
    Q_OBJECT

    static void put(Document& document, int col, TileId id, const QString& gesture = {})
    {
        document.edit(
            "Paint",
            [&](Level& level) {
                level.map.set({col, 0}, id);
            },
            gesture);
    }

private slots:
    void editThatChangesNothingIsNoStep()
    {
        Document document(blankLevel());
        put(document, 1, 0);
        QCOMPARE(document.undoStack().count(), 0);
    }

    void gestureIsOneUndoStep()
    {
        Document document(sketchLevel({"...."}, {}));
        const QString drag = document.newGesture();
        put(document, 0, 1, drag);
        put(document, 1, 1, drag);
        put(document, 2, 1, document.newGesture());
        QCOMPARE(document.undoStack().count(), 2);
        document.undoStack().setIndex(0);
        QCOMPARE(drawn(document.level().map.grid()), "....");
        QVERIFY(!document.isModified());
        document.undoStack().redo();
        QCOMPARE(drawn(document.level().map.grid()), "##..");
    }

    void noticesOtherProgramsWritingTheFile()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("level.json");
        VERIFY_OK(writeLevelFile(path, sketchLevel({".."}, {})));
        Document document(readLevelFile(path)->level, path);
        QSignalSpy changed(&document, &Document::changedOnDisk);
        for (const char* row : {"#..", "##.."}) {
            VERIFY_OK(writeLevelFile(path, sketchLevel({row}, {})));
            QVERIFY(changed.wait());
            document.reload(readLevelFile(path)->level, digestOfFile(path));
            QCOMPARE(drawn(document.level().map.grid()), row);
            QVERIFY(!document.isModified());
        }
        QFile::remove(path);
        QTRY_VERIFY(document.isModified());
    }

    void imageAppearsAndReloads()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("sheet.png");
        ImageStore images;
        QVERIFY(images.image(path.toStdString()).isNull());
        for (const QRgb color : {0xffff0000U, 0xff0000ffU}) {
            QImage image(1, 1, QImage::Format_RGB32);
            image.fill(color);
            QVERIFY(image.save(path));
            QVERIFY(QSignalSpy(&images, &ImageStore::changed).wait());
            QCOMPARE(images.image(path.toStdString()).pixel(0, 0), color);
        }
    }

    void onlyAbandonedCopiesAreRecoverable()
    {
        const QTemporaryDir folder;
        const QDir copies(folder.path());
        Document document(sketchLevel({"..."}, {}), {}, "cave");
        RecoveryCopy recoveryCopy(document, folder.path());
        put(document, 1, 1);
        recoveryCopy.flush();
        QCOMPARE(copies.entryList({"*.json"}).size(), 1);
        QVERIFY(findRecoverable(folder.path()).empty());

        QVERIFY(QFile::copy(copies.filePath(copies.entryList({"*.json"}).first()), copies.filePath("crashed.json")));
        const std::vector<Recoverable> found = findRecoverable(folder.path());
        QCOMPARE(found.size(), 1U);
        QCOMPARE(found[0].name, "cave");
        QVERIFY(found[0].level == document.level());
        found[0].discard();
        document.undoStack().undo();
        QCOMPARE(copies.entryList({"*.json"}), QStringList());
    }

    void largeLevelIsRecoveredFromItsCopyAndASmallPatch()
    {
        const QTemporaryDir folder;
        const QDir copies(folder.path());
        Level start = blankLevel({300, 200});
        addLayer(start, kCollisionLayer, "art", false);
        Document document(start);
        RecoveryCopy recoveryCopy(document, folder.path());
        const auto recoveredAfter = [&](const std::function<void(Level&)>& change) {
            document.edit("Edit", change);
            recoveryCopy.flush();
            const QTemporaryDir crashed;
            for (const QString& file : copies.entryList({"*.json", "*.patch"}))
                QFile::copy(copies.filePath(file), crashed.filePath(file));
            const std::vector<Recoverable> found = findRecoverable(crashed.path());
            return found.size() == 1 && found[0].level == document.level();
        };
        const auto sizeOf = [&](const char* pattern) { return copies.entryInfoList({pattern}).value(0).size(); };

        QVERIFY(recoveredAfter([](Level& level) { level.map.set({5, 5}, 1); }));
        QVERIFY(recoveredAfter([](Level& level) {
            level.map.set({299, 199}, -7);
            level.layers.edit()[0].cells.set({70, 130}, 3);
            level.entities.edit()[0].name = "renamed";
        }));
        QVERIFY(sizeOf("*.patch") > 0 && sizeOf("*.patch") < sizeOf("*.json") / 4);
        // This needs a new whole copy, to which the old patch does not apply.
        QVERIFY(recoveredAfter([](Level& level) { reframe(level, {{1, 1}, {300, 201}}); }));
        QVERIFY(recoveredAfter([](Level& level) { level.map.set({100, 100}, 1); }));
        document.undoStack().setIndex(0);
        QCOMPARE(copies.entryList({"*.json", "*.patch"}), QStringList());
    }

    void knownIdsFollowEditsAndUndo()
    {
        Document document(blankLevel({200, 100}));
        const EditContext context(document);
        const auto paint = [&](Cell cell, TileId id) {
            document.edit("Paint", [&](Level& level) { level.map.set(cell, id); });
        };
        paint({3, 3}, 900);
        paint({199, 99}, 900);
        paint({70, 70}, -5);
        paint({3, 3}, 0);
        QCOMPARE(context.knownIds(), (std::vector{-5, 0, 1, 900}));
        document.edit("Crop", [](Level& level) { reframe(level, {{0, 0}, {99, 99}}); });
        QCOMPARE(context.knownIds(), (std::vector{-5, 0, 1}));
        document.undoStack().setIndex(1);
        QCOMPARE(context.knownIds(), (std::vector{0, 1, 900}));
    }

    void recoveryCopySaysWhenItCannotWrite()
    {
        Document document(blankLevel());
        RecoveryCopy recoveryCopy(document, TILESTEP_SOURCE_DIR "/LICENSE/recovery");
        const QSignalSpy failed(&recoveryCopy, &RecoveryCopy::failed);
        put(document, 1, 1);
        QVERIFY(!recoveryCopy.flush());
        QCOMPARE(failed.size(), 1);
    }

    void patchThatCannotBeWrittenOrReadIsReported()
    {
        const QTemporaryDir folder;
        Document document(blankLevel({300, 200}));
        QString patch;
        {
            RecoveryCopy recoveryCopy(document, folder.path());
            put(document, 1, 1);
            QVERIFY(recoveryCopy.flush());
            patch = QDir(folder.path()).entryInfoList({"*.json"}).first().filePath() + ".patch";
            QVERIFY(QDir().mkdir(patch));
            put(document, 2, 1);
            QVERIFY(!recoveryCopy.flush());
            QVERIFY(QDir().rmdir(patch) && recoveryCopy.flush());
        }
        QVERIFY(QFile::resize(patch, 20));
        const std::vector<Recoverable> found = findRecoverable(folder.path());
        QCOMPARE(found.size(), 1U);
        QVERIFY(found[0].damage && toQt(found[0].damage->file) == patch);
        QCOMPARE(found[0].level->map.at({1, 0}), 1);
    }

    void copyIsOfferedToOneProgramWhateverItsLockFileSays()
    {
        const QTemporaryDir folder;
        VERIFY_OK(writeLevelFile(folder.filePath("copy.json"), blankLevel()));
        QVERIFY(QFile(folder.filePath("copy.json.lock")).open(QIODevice::WriteOnly));
        const std::vector<Recoverable> offered = findRecoverable(folder.path());
        QCOMPARE(offered.size(), 1U);
        QVERIFY(findRecoverable(folder.path()).empty());
    }

    void reshapingMovesEntitiesAndWaypoints()
    {
        Level level = sketchLevel({"#..", "..#"}, {{.name = "lift", .box = {16, 0, 16, 8}, .controller = "path"}});
        setWaypoints(level.entities.edit()[0], {{32, 16}});
        const auto layout = [&] {
            const Entity& lift = level.entities->front();
            return drawn(level.map.grid())
                   + QString::asprintf(" %g,%g to %g,%g", lift.box.x, lift.box.y, waypointsOf(lift)[0].x,
                                       waypointsOf(lift)[0].y);
        };
        insertLines(level, Axis::X, 2, 2);
        QCOMPARE(layout(), "#....|....# 16,0 to 64,16");
        deleteLines(level, Axis::X, 0, 1);
        QCOMPARE(layout(), "....|...# 0,0 to 48,16");
        reframe(level, anchoredRange(level.map, {5, 3}, {1, 1}));
        QCOMPARE(layout(), ".....|.....|....# 16,16 to 64,32");
        rescale(level, 8, 32, Rules::builtIn());
        QCOMPARE(layout(), ".....|.....|....# 8,32 to 32,64");
        deleteLines(level, Axis::Y, 0, 9);
        QCOMPARE(layout(), "....# 8,0 to 32,0");
    }

    void rescalingScalesEverySpeed()
    {
        Level level = sketchLevel(
            {".."}, {{.name = "hero", .box = {0, 0, 8, 8}, .controller = "top_down", .fields = {{"speed", 50}}},
                     {.name = "shot",
                      .box = {0, 0, 8, 8},
                      .controller = "projectile",
                      .fields = {{"velocity", Vec2{30, -10}}}}});
        rescale(level, 32, 32, Rules::builtIn());
        QVERIFY(*(*level.entities)[0].fields.find("speed") == Value(100));
        QVERIFY(*(*level.entities)[1].fields.find("velocity") == Value(Vec2{60, -20}));
    }

    void pastedIdsBringTheirMeaning()
    {
        Document source(sketchLevel({"#/"}, {}));
        Document target(sketchLevel({"..."}, {}));
        target.edit("Describe", [](Level& level) { level.map.setTile('/', {.deadly = true}); });
        EditContext from(source);
        EditContext to(target);
        from.selectCells({source.level().map.range(), source.level().map.range()});
        QVERIFY(paste(to, *copySelection(from)));
        to.paint("Paste", [&](LayerPainter& painter) { painter.put({1, 0}, to.stamp()); });
        QCOMPARE(drawn(target.level().map.grid()), ".#2");
        QVERIFY(target.level().map.tile(2)->shape == Shape::slope(0, 1));
        from.paint("Delete", &LayerPainter::eraseSelection);
        QCOMPARE(drawn(source.level().map.grid()), "..");
    }

    void pastedArtBringsItsSheet()
    {
        Level art = artLevel({".."});
        paintRow(art, 0, {1, ArtCell{2, ArtCell::kFlipX}.packed()});
        Document source(art);
        Document target(sketchLevel({".."}, {}));
        EditContext from(source);
        EditContext to(target);
        from.setLayer(0);
        from.selectCells({art.map.range(), art.map.range()});
        QVERIFY(paste(to, *copySelection(from)));
        to.paint("Paste", [&](LayerPainter& painter) { painter.put({0, 0}, to.stamp()); });
        QCOMPARE(target.level().map.at({0, 0}), 1);
        QVERIFY(target.level().map.tileAt({1, 0})->shape == Shape::slope(1, 0));
    }

    void pastedEntitiesGetUnusedNames()
    {
        Document document(blankLevel());
        EditContext context(document);
        QVERIFY(!paste(context, QMimeData()));
        context.selectEntities({"hero"});
        paste(context, *copySelection(context));
        QCOMPARE(context.entities(), std::set<std::string>{"hero2"});
        document.undoStack().undo();
        QVERIFY(context.entities().empty());
    }

    void stampIsDroppedWhenItsTilesAreRenumbered()
    {
        Document document(artLevel({".."}));
        EditContext context(document);
        context.chooseSheetTiles({0, {2}});
        document.edit("Collision", [](Level& level) { setSheetCollision(level, 0, std::array{2}, 1); });
        QCOMPARE(context.stamp().at({}), 3);
        document.edit("Recut", [](Level& level) { recutTileset(level, 0, {.columns = 3, .tileCount = 6}); });
        QVERIFY(context.stamp().empty());
        context.chooseSheetTiles({0, {2}});
        document.edit("Remove", [](Level& level) { removeTileset(level, 0); });
        QVERIFY(context.stamp().empty());
    }
};

TILESTEP_SUITE(DocumentTest);

} // namespace tilestep::test

#include "tst_document.moc"
