#include "document/typed_project.h"
#include "user.h"

#include <QAbstractItemModelTester>
#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>

namespace tilestep::test {

class EntityTypesTest : public QObject {
    Q_OBJECT

    static bool shows(User& user, const QString& name)
    {
        QCoreApplication::processEvents();
        return std::ranges::any_of(user.window().findChildren<QWidget*>(), [&](const QWidget* widget) {
            return widget->accessibleName() == name && widget->isVisible();
        });
    }

    static void pick(User& user, const QString& name, const QString& choice)
    {
        auto& box = user.find<QComboBox>(name);
        box.showPopup();
        box.view()->setCurrentIndex(box.model()->index(box.findText(choice), 0));
        QTest::keyClick(box.view(), Qt::Key_Return);
    }

private slots:
    void aTypeIsMadePlacedOverriddenAndReset()
    {
        User user(roomWithHero());
        user.command("panels entities");
        user.command("place coin");
        user.clickCell({3, 10});
        QVERIFY(shows(user, "Name") && !shows(user, "Type") && !shows(user, "Types"));

        user.command("make type");
        user.enter("Type name", "gem");
        user.click("Add a field");
        user.enter("Field 1: Name", "value");
        user.enter("Field 1: Default", "2");
        const QAbstractItemModelTester tester(user.find<QAbstractItemView>("Types").model());
        user.clickLine("Types", "gem");
        user.clickCell({6, 10});
        const auto value = [&](int index) { return propertyOf(user.level().entities[index], "value"); };
        QVERIFY(user.level().entities[2].type == "gem" && user.level().entities[2].onTouch.size() == 1
                && value(2) == Value(2));

        QVERIFY(!shows(user, "Reset value"));
        user.enter("value", "5");
        user.click("Edit the type");
        user.enter("Field 1: Default", "5");
        user.enter("Field 1: Default", "3");
        user.click("Deadly");
        QVERIFY(value(1) == Value(3) && value(2) == Value(5) && user.level().entities[2].deadly);

        user.command("entity: gem");
        user.click("Deadly");
        user.click("Reset value");
        QVERIFY(value(2) == Value(3) && !shows(user, "Reset value") && shows(user, "Reset deadly"));
        user.click("Reset all");
        QVERIFY(user.level().entities[2].deadly);

        user.press("Ctrl+S");
        QTRY_VERIFY(!user.workspace().document().isModified());
        QVERIFY(loadLevel(toPath(user.path("level.json")))->level == user.level());
        user.click("Edit the type");
        user.click("Delete the type");
        QVERIFY(user.level().types->empty() && value(2) == Value(3) && !shows(user, "Types"));
        user.workspace().document().undoStack().setIndex(0);
        QVERIFY(user.level() == roomWithHero());
    }

    void eachKindHasItsEditor()
    {
        Level level = projectWithGems()[0].level;
        EntityTypes types = *level.types;
        using Kind = TypeField::Kind;
        types["gem"].fields.insert(
            types["gem"].fields.end(),
            {{"<b>note", Kind::Text}, {"rare", Kind::Flag}, {"tint", Kind::Colour}, {"home", Kind::Point}});
        setTypes(level, types);
        User user(level);
        user.command("gem2");
        pick(user, "cut", "square");
        user.enter("twin", "nobody");
        user.enter("tint", "red");
        QCOMPARE(user.workspace().document().undoStack().count(), 1);
        user.enter("twin", "gem");
        user.enter("<b>note", "hello");
        user.click("rare");
        user.enter("tint", "#ff0000");
        user.enter("home y", "7");
        QVERIFY(user.level().entities[2].properties
                == (Object{{"value", 1},
                           {"cut", "square"},
                           {"twin", "gem"},
                           {"<b>note", "hello"},
                           {"rare", true},
                           {"tint", "#ff0000"},
                           {"home", Vec2{0, 7}}}));

        user.click("Edit the type");
        pick(user, "Field 1: Kind", "choice");
        user.enter("Field 1: Choices", "few, many");
        QCOMPARE(propertyOf(user.level().entities[1], "value"), Value("few"));
        user.click("Field 1: Remove");
        QVERIFY(propertyOf(user.level().entities[1], "value").isNull());
        user.command("gem2");
        pick(user, "Type", "(none)");
        QVERIFY(user.level().entities[2].type.empty() && user.level().entities[2].onTouch.size() == 1);
    }

    void anythingInAProjectIsFoundAndLinked()
    {
        Project project = projectWithGems();
        placePreset(project.rooms[2].edit().level, "door", {20, 10});
        User user(roomWithHero());
        user.window().tabs().open(project);
        Document& document = user.workspace().document();

        user.command("place gem");
        QCOMPARE(user.workspace().bench().settings.values().toolOptions.preset, presetOfType("gem"));
        user.command("room1");
        QCOMPARE(document.room(), 1);
        user.command("room0/gem2");
        QVERIFY(document.room() == 0 && user.context().entities() == std::set<std::string>{"gem2"});
        user.click("Rule 1: Add a condition or effect");
        clickThroughMenu({"Send the hero to", "In another room", "room2", "door"});
        user.enter("twin", "room2/door");
        QVERIFY(user.level().entities[2].onTouch[0].goTo == "room2/door" && !shows(user, "twin is missing"));

        user.command("spends key");
        QVERIFY(document.room() == 2 && user.workspace().canvas().isVisible());
        QVERIFY(user.workspace().canvas().viewport().visible().contains(user.context().firstEntity().box.centre()));
        user.enter("Name", "gate");
        QCOMPARE(((*document.project())[{0, 2}].onTouch[0].goTo), "room2/gate");
        user.command("edit: delete");
        user.command("room0/gem2");
        QCOMPARE(user.find<QLineEdit>("twin").text(), "room2/gate");
        QVERIFY(shows(user, "twin is missing") && shows(user, "Rule 1: Sends to is missing"));
    }
};

TILESTEP_SUITE(EntityTypesTest);

} // namespace tilestep::test

#include "tst_entity_types.moc"
