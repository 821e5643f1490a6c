#include "shell/user.h"

#include <QProgressBar>
#include <QToolButton>

namespace tilestep::test {

class AnalysisPanelsTest : public QObject {
    Q_OBJECT

private slots:
    void problemAppearsWhilePaintingAndIsFixedInAClick()
    {
        User user(sketchLevel({"....", "....", "####"}, {heroIn({1, 1})}));
        user.command("panels problems");
        user.clickCell({1, 1});
        QTRY_COMPARE(user.linesOf("Problems"), QStringList{"hero starts overlapping solid area."});
        user.clickLine("Problems", "hero");
        user.click("Fix");
        QCOMPARE(user.level().entities->front().box, (Box{4, 18, 12, 14}));
    }

    void checkCanBeStoppedAndStartedAgain()
    {
        User user(sketchLevel({"....", "....", "####"}, {heroIn({1, 1})}));
        user.command("panels problems");
        const LevelAnalysis& analysis = user.workspace().bench().analysis;
        QTRY_VERIFY(analysis.problems());

        // With no event loop between the edit and the click, the check cannot finish first.
        QWidget* row = user.find("Problems").parentWidget()->findChild<QProgressBar*>()->parentWidget();
        QVERIFY(!row->isVisible());
        user.workspace().document().edit("Wall", [](Level& level) { level.map.set({1, 1}, 1); });
        QVERIFY(row->isVisible());
        QTest::mouseClick(row->findChild<QToolButton*>(), Qt::LeftButton);
        QVERIFY(!row->isVisible() && !analysis.isRunning(LevelAnalysis::Task::Check) && !analysis.problems());

        user.click("Check again");
        QTRY_COMPARE(user.linesOf("Problems"), QStringList{"hero starts overlapping solid area."});
    }

    void findingOpensOnItsFrameWithWhyExplainingIt()
    {
        User user(sketchLevel({"...", "###"}, {heroIn({1, 0}, "platformer", "span")}));
        user.command("panels hunt");
        user.click("Hunt");
        QTRY_VERIFY(user.workspace().bench().analysis.progress(LevelAnalysis::Task::Hunt) > 0);
        user.workspace().bench().analysis.stop(LevelAnalysis::Task::Hunt);
        QTRY_VERIFY(user.workspace().bench().analysis.hunted());
        user.command("panels touches");
        user.clickLine("Findings", "embedded");
        QVERIFY(!user.find("Why").visibleRegion().isEmpty());
        const auto isEmbedded = [](const HuntFinding& hunted) {
            return hunted.finding.kind == Finding::Kind::Embedded;
        };
        QCOMPARE(user.playback().frame(),
                 std::ranges::find_if(user.workspace().bench().analysis.hunted()->findings, isEmbedded)->finding.frame);
        QVERIFY2(user.linesOf("Why").first().startsWith("Fault, embedded: It ends at"),
                 qPrintable(user.linesOf("Why").first()));
        QVERIFY(user.hero().position.y > 2);
    }

    void findingsAreListedWhileTheHuntGoesOn()
    {
        User user(sketchLevel({"...", "###"}, {heroIn({1, 0}, "platformer", "span")}));
        user.command("panels hunt");
        LevelAnalysis& analysis = user.workspace().bench().analysis;
        analysis.startHunt(std::int64_t{1} << 40U, 1);
        QTRY_VERIFY(!user.linesOf("Findings").filter("embedded").empty());
        QVERIFY(analysis.isRunning(LevelAnalysis::Task::Hunt));
        analysis.clear(LevelAnalysis::Task::Hunt);
        QCOMPARE(user.linesOf("Findings"), QStringList());
    }

    void findingsOutliveAReachButNotTheirEngine()
    {
        User user(sketchLevel({"....", "####"}, {heroIn({0, 0}), {.name = "exit", .box = {48, 0, 16, 16}}}));
        LevelAnalysis& analysis = user.workspace().bench().analysis;
        analysis.startHunt(100, 1);
        QTRY_VERIFY(analysis.hunted());
        user.command("panels reach");
        user.click("Find a way to");
        QTRY_VERIFY_WITH_TIMEOUT(analysis.reached(), 60'000);
        for (QToolButton* button : user.find("Way").parentWidget()->findChildren<QToolButton*>()) {
            if (button->text() == "Clear")
                user.click(*button);
        }
        QVERIFY(analysis.hunted() && !analysis.reached());
        user.playback().takes().useSource(nullptr);
        QVERIFY(!analysis.hunted());
    }

    void entityThatWasNotReachedCanBeDeleted()
    {
        User user(sketchLevel({"..#."}, {heroIn({0, 0}, "grid"), {.name = "exit", .box = {48, 0, 16, 16}}}));
        user.command("panels reach");
        user.click("Find a way to");
        QTRY_VERIFY_WITH_TIMEOUT(user.linesOf("Way").contains("No way was found to exit."), 60'000);
        user.command("tools edit entities");
        user.clickCell({3, 0});
        user.press("Del");
        QCOMPARE(user.level().entities->size(), 1U);
        QVERIFY(user.linesOf("Way").empty());
    }

    void reachSaysWhyAndDrawsIt()
    {
        User user(
            sketchLevel({"......", "......", "......", "######"},
                        {heroIn({0, 2}),
                         {.name = "door",
                          .box = {32, 0, 16, 48},
                          .solid = true,
                          .onTouch = {{.spend = {{"key", 1}}, .remove = true}}},
                         {.name = "key", .box = {68, 36, 8, 8}, .onTouch = {{.give = {{"key", 1}}, .remove = true}}},
                         {.name = "exit", .box = {80, 32, 16, 16}}}));
        user.command("panels reach");
        const auto lightAt = [&](Cell cell) {
            const QPoint place = user.onCanvas(cell).toPoint();
            return user.workspace().canvas().grab().toImage().pixelColor(place).lightness();
        };
        const int before = lightAt({4, 0});
        user.click("Find a way to");
        const LevelAnalysis& analysis = user.workspace().bench().analysis;
        QTRY_VERIFY_WITH_TIMEOUT(analysis.reached(), 60'000);
        QVERIFY(!analysis.reached()->reason.empty());
        QVERIFY(user.linesOf("Way").first().contains(toQt(analysis.reached()->reason).mid(1)));
        QVERIFY(lightAt({4, 0}) < before);
        user.clickLine("Way", "Unreachable");
        QCOMPARE(analysis.pointedAt(), user.level().entities[1].box);
    }

    void softlockOpensAsATakeOnItsLastFrame()
    {
        const std::vector<TouchRule> lock{{.spend = {{"key", 1}}, .remove = true}};
        User user(
            sketchLevel({".......", "#######"},
                        {heroIn({2, 0}),
                         {.name = "key", .box = {52, 4, 8, 8}, .onTouch = {{.give = {{"key", 1}}, .remove = true}}},
                         {.name = "closet", .box = {16, 0, 8, 16}, .solid = true, .onTouch = lock},
                         {.name = "door", .box = {80, 0, 8, 16}, .solid = true, .onTouch = lock},
                         {.name = "exit", .box = {96, 0, 16, 16}}}));
        user.command("panels reach");
        user.click("Find softlocks");
        user.click("Find a way to");
        const LevelAnalysis& analysis = user.workspace().bench().analysis;
        QTRY_VERIFY_WITH_TIMEOUT(analysis.reached(), 120'000);
        QVERIFY(!analysis.reached()->softlocks.empty());
        const Softlock& softlock = analysis.reached()->softlocks.front();
        user.clickLine("Way", softlock.isProved ? "Softlock 1, proved" : "Softlock 1, likely");
        QTRY_COMPARE(user.playback().frame(), softlock.inputs.size());
        QCOMPARE(user.hero().position, softlock.at);
        QVERIFY(!user.playback().snapshot().state.entities[2].present);
    }

    void reachOpensTheWayAsATake()
    {
        User user(sketchLevel({"....", "####"}, {heroIn({0, 0}), {.name = "exit", .box = {48, 0, 16, 16}}}));
        user.command("panels reach");
        user.click("Find a way to");
        QTRY_VERIFY_WITH_TIMEOUT(!user.linesOf("Way").empty(), 60'000);
        user.clickLine("Way", "Reached");
        QCOMPARE(user.hero().position.x, 36.5);
    }
};

TILESTEP_SUITE(AnalysisPanelsTest);

} // namespace tilestep::test

#include "tst_analysis_panels.moc"
