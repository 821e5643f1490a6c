#include "cli/program_user.h"
#include "extended_catalog.h"
#include "shell/user.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <tilestep/io/files.h>

#include <QAction>
#include <QComboBox>

namespace tilestep::test {

/// A controller, a resolver, a tool and a format, each one file and one line of the catalog, are found everywhere.
class ExtendingTest : public QObject, ProgramUser {
    Q_OBJECT

    const Catalog m_catalog = extendedCatalog();

    int tilestep(const QString& words) { return execute(QProcess::splitCommand(words)); }

private slots:
    void theCommandsKnowThem()
    {
        m_folder.emplace();
        write("room.dat", "STRIP00010");
        write("walk.json", "{'inputs': [{'frames': 4, 'keys': ['right']}]}");
        QCOMPARE(tilestep("convert room.dat room.json --hero hopper"), 0);
        QVERIFY(read("room.json").contains("hopper"));
        QCOMPARE(tilestep("compare room.json --replay walk.json --resolvers smooth,ghost"), 1);
        QVERIFY2(m_out.contains("ghost ends at"), m_out);
        QCOMPARE(tilestep("check room.json"), 0);
        QCOMPARE(tilestep("render room.json frame.png --replay walk.json"), 0);

        QCOMPARE(tilestep("convert room.json back.strip"), 0);
        QCOMPARE(read("back.strip"), "STRIP00010");
        QVERIFY(m_err.contains("A strip leaves out all but the first row."));
        QCOMPARE(tilestep("convert --help"), 0);
        QVERIFY2(m_out.contains(" or .strip") && m_out.contains("|hopper|"), m_out);
    }

    void theWindowKnowsThem()
    {
        User user(sketchLevel({"......", "......"}, {}), m_catalog);
        user.command("Pillar");
        user.clickCell({2, 0});
        QCOMPARE(user.row(0) + user.row(1), "..#.....#...");

        const QList<QAction*> actions = user.window().findChildren<QAction*>();
        const auto preset =
            std::ranges::find_if(actions, [](QAction* action) { return action->text().startsWith("Hopper"); });
        QVERIFY(preset != actions.end());
        (*preset)->trigger();
        user.clickCell({0, 0});
        QCOMPARE(user.level().entities->front().box, (Box{4, 4, 8, 8}));

        user.stepHolding(Qt::Key_Right, 4);
        QCOMPARE(user.hero().position.x, 24);
        user.context().selectEntities({"hero"});
        QTest::keyClick(&user.find<QComboBox>("Resolver"), Qt::Key_End);
        QTRY_COMPARE(user.hero().position.x, 44);
        user.command("Inspector");
        QTRY_VERIFY(user.linesOf("Inspector").join('\n').contains("hops so far|4"));

        user.willChooseFile("row.strip");
        user.command("Export As");
        QCOMPARE(*readFile(toPath(user.path("row.strip"))), "STRIP001000");
        user.willChooseFile("row.strip");
        user.onDialog([](QDialog& import) { import.accept(); });
        user.press("Ctrl+O");
        QCOMPARE(std::pair(user.level().map.rows(), user.row(0)), std::pair(1, QString("..#...")));
    }
};

TILESTEP_SUITE(ExtendingTest);

} // namespace tilestep::test

#include "tst_extending.moc"
