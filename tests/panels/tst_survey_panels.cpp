#include "shell/user.h"

namespace tilestep::test {

class SurveyPanelsTest : public QObject {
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

    void findingOpensOnItsFrameWithWhyExplainingIt()
    {
        User user(sketchLevel({"...", "###"}, {heroIn({1, 0}, "platformer", "span")}));
        user.command("panels hunt");
        user.click("Hunt");
        QTRY_VERIFY(user.workspace().bench().survey.progress() > 0);
        user.workspace().bench().survey.stop();
        QTRY_VERIFY(user.workspace().bench().survey.hunted());
        user.clickLine("Findings", "embedded");
        QCOMPARE(user.playback().frame(), 1);
        QVERIFY(user.linesOf("Why").first().startsWith("Fault, embedded: The box ends at"));
        QCOMPARE(user.hero().position.y, 2.25);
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

TILESTEP_SUITE(SurveyPanelsTest);

} // namespace tilestep::test

#include "tst_survey_panels.moc"
