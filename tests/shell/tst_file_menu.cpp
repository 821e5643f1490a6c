#include "document/project/room_edits.h"
#include "shell/user.h"

#include <tilestep/io/files.h>

#include <QComboBox>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QMenu>

namespace tilestep::test {

class FileMenuTest : public QObject {
    Q_OBJECT

    static Level steps() { return sketchLevel({"...#", "####"}, {heroIn({0, 0})}); }

    static QByteArray exported(User& user, const QString& name, int filter)
    {
        user.willChooseFile(user.path(name), filter);
        user.press("Ctrl+Shift+E");
        QFile file(user.path(name));
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

private slots:
    void recentFileOpensAgain()
    {
        User user(steps());
        user.press("Ctrl+W");
        QVERIFY(user.level().map != steps().map);
        const QList<QMenu*> menus = user.window().findChildren<QMenu*>();
        QMenu* recent = *std::ranges::find(menus, "Open &Recent", &QMenu::title);
        recent->popup({});
        QCOMPARE(recent->actions().size(), 1);
        QTest::mouseClick(recent, Qt::LeftButton, {}, recent->actionGeometry(recent->actions().first()).center());
        QCOMPARE(user.workspace().document().path(), user.path("level.json"));
        QVERIFY(user.level().map == steps().map);
    }

    void exportsTiledCsvAndShapes()
    {
        User user(steps());
        // The filter is chosen in steps down from that of the export before.
        QVERIFY(exported(user, "out.tmx", 2).contains("<map "));
        QCOMPARE(QJsonDocument::fromJson(exported(user, "out.tmj", 1)).object().value("width").toInt(), 4);
        for (const char* name : {"out.tmx", "out.tmj"})
            QVERIFY(readLevelFile(user.path(name))->level.map.grid() == steps().map.grid());
        QCOMPARE(exported(user, "out.csv", 1), "0,0,0,1\n1,1,1,1\n");

        const QJsonObject shapes = QJsonDocument::fromJson(exported(user, "shapes.json", 1)).object();
        QCOMPARE(shapes.value("rectangles").toArray().size(), 2);
        QCOMPARE(shapes.value("outlines").toArray().size(), 1);
        QVERIFY(!user.window().isWindowModified());
    }

    void exportsAProjectWholeOrByTheRoom()
    {
        User user(steps());
        auto* room = user.window().findChild<QAction*>("file.export_room");
        QVERIFY(!room->isVisible());
        Project project = projectOfLevel(steps(), "cave");
        duplicateRooms(project, {0});
        project.rooms[1].edit().name = "hall";
        user.window().tabs().open(project, ProjectSource{});

        QVERIFY(exported(user, "out.world", 0).contains("hall.tmx"));
        QVERIFY(QFile::remove(user.path("hall.tmx")));
        user.willChooseFile(user.path("one.csv"));
        user.command("export this room");
        QVERIFY(QFile::exists(user.path("one.csv")));
        user.press("Ctrl+E");
        QVERIFY(QFile::exists(user.path("hall.tmx")));

        // After the three kinds of project come the formats, of which the fourth is Godot's.
        QVERIFY(exported(user, "index.json", 6).contains("hall.tscn"));
    }

    void exportsForAnEngine()
    {
        User user(steps());
        const auto exportFor = [&user](const QString& engine, const QString& name) {
            user.onDialog([&user, engine, name](QDialog& dialog) {
                auto* types = dialog.findChild<QComboBox*>("fileTypeCombo");
                QTest::keyClick(types, Qt::Key_Home);
                for (int step = 0; step < types->count() && !types->currentText().contains(engine); ++step)
                    QTest::keyClick(types, Qt::Key_Down);
                auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
                field->selectAll();
                QTest::keyClicks(field, user.path(name));
                QTest::keyClick(field, Qt::Key_Return);
            });
        };
        const auto contentOf = [&user](const QString& name) { return readFile(toPath(user.path(name))); };

        exportFor("Excalibur", "out.json");
        user.press("Ctrl+Shift+E");
        QVERIFY(toQt(*contentOf("out.json")).contains("collisiontype"));
        QVERIFY(QFile::remove(user.path("out.json")));
        user.press("Ctrl+E");
        QVERIFY(toQt(*contentOf("out.json")).contains("collisiontype"));

        for (const auto& [type, name] : {std::pair{"Phaser", "out.tmx"}, std::pair{"Tiled", "out.png"}}) {
            exportFor(type, name);
            user.willAnswer(QMessageBox::Ok);
            user.press("Ctrl+Shift+E");
            QVERIFY(user.lastMessage().contains("expected a name that ends in"));
            QVERIFY(!contentOf(name));
        }
    }
};

TILESTEP_SUITE(FileMenuTest);

} // namespace tilestep::test

#include "tst_file_menu.moc"
