#include "shell/user.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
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
};

TILESTEP_SUITE(FileMenuTest);

} // namespace tilestep::test

#include "tst_file_menu.moc"
