#include "world_page.h"

#include "panels/widgets.h"
#include "survey_list.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>
#include <QToolButton>

namespace tilestep {
namespace {

/// It is hidden while there is only one layer.
QComboBox* worldLayerChoice(RoomSelection& rooms, QWidget* parent)
{
    auto* box = new QComboBox(parent);
    box->setAccessibleName(WorldPage::tr("World layer"));
    box->setToolTip(WorldPage::tr("The layer that is shown (PgUp, PgDown)"));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const auto follow = [box, &rooms] {
        const std::vector<int> layers = rooms.layers();
        QStringList names;
        for (const int layer : layers)
            names << WorldPage::tr("Layer %1").arg(layer);
        setChoices(box, names, static_cast<int>(std::ranges::find(layers, rooms.layer()) - layers.begin()));
        box->setVisible(layers.size() > 1);
    };
    QObject::connect(&rooms, &RoomSelection::changed, box, follow);
    QObject::connect(box, &QComboBox::activated, box, [&rooms](int index) { rooms.showLayer(rooms.layers()[index]); });
    follow();
    return box;
}

} // namespace

WorldPage::WorldPage(const Workbench& bench, QWidget* parent) : QWidget(parent), m_view(new WorldView(bench))
{
    RoomSelection& rooms = bench.session.rooms;
    WorldSurvey& survey = bench.session.survey;
    auto* bar = new QHBoxLayout;
    bar->setContentsMargins(2, 2, 2, 2);
    bar->setSpacing(2);

    const auto addButton = [&](const QString& text, const QString& iconName, const std::function<void()>& act) {
        QToolButton* button = smallButton(text, iconName, act);
        button->setFocusPolicy(Qt::TabFocus);
        bar->addWidget(button);
        return button;
    };
    addButton(tr("Add a room"), "add", [&rooms] { rooms.add(); });
    const QList needSelection{
        addButton(tr("Duplicate the rooms"), "duplicate", [&rooms] { rooms.duplicate(); }),
        addButton(tr("Delete the rooms"), "remove", [&rooms] { rooms.remove(); }),
        addButton(tr("Rename the room"), "rename", [this] { m_view->startRenaming(); }),
        addButton(tr("Make the room the start"), "start-room", [&rooms] { rooms.makeStart(); }),
        addButton(tr("Put the rooms on the shelf, or into the world"), "shelf", [&rooms] { rooms.togglePlace(); })};
    bar->addWidget(worldLayerChoice(rooms, this));
    bar->addStretch();
    QToolButton* start = addButton(tr("Survey"), "survey", [&survey] { survey.start(); });
    start->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    start->setToolTip(tr("Find out which rooms can be reached, with which keys, and where the softlocks are"));
    QToolButton* clear = addButton(tr("Clear"), {}, [&survey] { survey.clear(); });
    clear->setAccessibleName(tr("Clear the survey"));
    clear->setAutoRaise(true);

    auto* sides = new QSplitter;
    sides->addWidget(m_view);
    sides->addWidget(new SurveyList(bench));
    sides->setStretchFactor(0, 1);
    sides->setCollapsible(0, false);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(bar);
    layout->addWidget(sides, 1);
    setFocusProxy(m_view);

    const auto follow = [=, &rooms, &survey] {
        for (QToolButton* button : needSelection)
            button->setEnabled(!rooms.rooms().empty());
        start->setEnabled(!survey.isRunning());
        clear->setVisible(survey.result() || survey.isVoid());
    };
    connect(&rooms, &RoomSelection::changed, this, follow);
    connect(&survey, &WorldSurvey::changed, this, follow);
    follow();
}

} // namespace tilestep
