#include "document/edits/tile_rule_edits.h"
#include "panels/panels.h"
#include "panels/widgets.h"
#include "rule_tree.h"
#include "tile_rule_form.h"
#include "tools/long_work.h"

#include <QComboBox>
#include <QLabel>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QSplitter>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

class TileRulesPanel final : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(TileRulesPanel)

public:
    explicit TileRulesPanel(const Workbench& bench) : m_bench(bench), m_context(bench.context) {}

protected:
    void showEvent(QShowEvent* /*event*/) override
    {
        // Most levels are edited without ever opening it.
        if (!m_view)
            build();
        m_context.showRuleMatches(true);
    }

    void hideEvent(QHideEvent* /*event*/) override { m_context.showRuleMatches(false); }

private:
    void build()
    {
        m_layers = new QComboBox;
        m_layers->setAccessibleName(tr("Layer with rules"));
        m_layers->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        m_layers->setPlaceholderText(tr("No layer has rules"));
        connect(m_layers, &QComboBox::activated, this,
                [this](int index) { m_context.chooseRule(ruleLayers()[index]); });

        m_model = new RuleTree(m_bench, this);
        m_view = tableView(m_model, tr("Tile rules"), [] {
            return tr(
                "Rules paint the art as you paint collision. Paint a small example by hand, select it, and choose "
                "Map > Make Rules from Selection. Or press + above, and write your own.");
        });
        m_view->setHeaderHidden(true);
        m_view->setUniformRowHeights(false);
        m_view->setRootIsDecorated(true);
        m_view->setIndentation(12);
        m_view->setIconSize({RuleTree::kPictureSide * 13 / 6, RuleTree::kPictureSide});
        connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
            if (const auto layer = m_context.ruleLayer(); layer && index.isValid() && !m_isFollowing)
                m_context.chooseRule(*layer, RuleTree::placeOf(index));
        });
        connect(m_model, &QAbstractItemModel::modelReset, m_view, &QTreeView::expandAll);
        m_view->expandAll();

        m_buttons = sideBySide({smallButton(tr("Add a rule"), "add", [this] { addRule(false); }),
                                smallButton(tr("Duplicate this rule"), "duplicate", [this] { addRule(true); }),
                                smallButton(tr("Remove this rule or group"), "remove",
                                            [this] { rearrange(tr("Remove rule"), removeRule); }),
                                smallButton(tr("Apply it earlier"), "up", [this] { shift(-1); }),
                                smallButton(tr("Apply it later"), "down", [this] { shift(1); }), nullptr,
                                smallButton(tr("Add group"), {}, [this] { addGroup(); })});
        auto* list = new QWidget;
        stackIn(list,
                {sideBySide({m_layers, smallButton(tr("Add a layer with rules"), "add", [this] { addRuledLayer(); })}),
                 m_view, m_buttons},
                1);
        auto* splitter = new QSplitter(Qt::Vertical);
        splitter->setChildrenCollapsible(false);
        splitter->addWidget(list);
        splitter->addWidget(makeForms());
        splitter->setSizes({1000, 1200});
        stackIn(this, {splitter}, 0);
        splitter->show();

        connect(&m_context, &EditContext::changed, this, [this] { follow(); });
        connect(&m_bench.images, &ImageStore::changed, this, [this] { follow(); });
        follow();
    }

    QWidget* makeForms()
    {
        m_ruleForm = new Form;
        m_groupForm = new Form;
        fillTileRuleForm(*m_ruleForm, m_bench);
        fillRuleGroupForm(*m_groupForm, m_bench);
        connect(m_groupForm, &Form::refused, &m_context, &EditContext::notice);
        auto* both = new QWidget;
        stackIn(both, {m_ruleForm, m_groupForm, new QWidget}, 2);
        auto* area = new QScrollArea;
        area->setWidgetResizable(true);
        area->setFrameShape(QFrame::NoFrame);
        area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        area->setWidget(both);
        return area;
    }

    [[nodiscard]] std::vector<int> ruleLayers() const
    {
        std::vector<int> layers;
        for (int layer = static_cast<int>(m_bench.level().layers->size()) - 1; layer >= 0; --layer) {
            if ((*m_bench.level().layers)[layer].rules)
                layers.push_back(layer);
        }
        return layers;
    }

    void follow()
    {
        const QScopedValueRollback following(m_isFollowing, true);
        const std::vector<int> layers = ruleLayers();
        const auto current = std::ranges::find(layers, m_context.ruleLayer());
        setChoices(m_layers, toQtList(layers, [this](int layer) { return (*m_bench.level().layers)[layer].name; }),
                   current == layers.end() ? -1 : static_cast<int>(current - layers.begin()));
        if (const QModelIndex index = m_model->indexOf(m_context.rulePlace()); index != m_view->currentIndex())
            m_view->setCurrentIndex(index);
        m_buttons->setEnabled(m_context.tileRules() != nullptr);
        m_ruleForm->setVisible(m_context.tileRule() != nullptr);
        m_groupForm->setVisible(m_context.tileRules() && !m_context.tileRule());
        Form* form = m_context.tileRule() ? m_ruleForm : m_groupForm;
        if (std::exchange(m_place, m_context.rulePlace()) != m_place)
            form->endGesture();
        form->refresh();
    }

    void addRuledLayer()
    {
        std::optional<int> added;
        m_context.document().edit(tr("Add layer"), [&](Level& level) {
            added = addRuleLayer(level, m_context.layer(), tr("rules %1").arg(ruleLayers().size() + 1).toStdString());
        });
        if (added)
            m_context.chooseRule(*added);
        else
            emit m_context.notice(tr("The level has reached the limit of %1 layers.").arg(limits::kLayers));
    }

    /// `change` returns the place that is in hand afterwards.
    void rearrange(const QString& text, const std::function<RulePlace(TileRules&, RulePlace)>& change,
                   bool adds = false)
    {
        const auto layer = m_context.ruleLayer();
        if (!layer || (!adds && m_context.tileRules()->groups.empty()))
            return;
        TileRules rules = *m_context.tileRules();
        const RulePlace place = change(rules, m_context.rulePlace());
        const auto apply = [layer, rules](Level& level) {
            nameSheetsApart(level);
            level.layers.edit()[*layer].rules = rules;
        };
        if (editWithProgress(m_context.document(), text, apply))
            m_context.chooseRule(*layer, place);
    }

    void shift(int direction)
    {
        rearrange(tr("Move rule"),
                  [=](TileRules& rules, RulePlace place) { return moveRule(rules, place, direction); });
    }

    void addGroup()
    {
        const auto add = [](TileRules& rules, RulePlace /*place*/) {
            rules.groups.push_back({.name = tr("Group %1").arg(rules.groups.size() + 1).toStdString()});
            return RulePlace{static_cast<int>(rules.groups.size()) - 1};
        };
        rearrange(tr("Add group"), add, true);
    }

    /// A new rule paints the tiles that are selected in Sheets on the id that is chosen in the Palette.
    void addRule(bool duplicates)
    {
        Level level = m_bench.level();
        nameSheetsApart(level);
        TileRule rule{.pattern = {{CellTest::Kind::Id, false, m_context.tileId()}}, .outside = m_context.tileId()};
        resizePattern(rule, 3);
        if (m_context.tileset())
            rule.sheet = (*level.tilesets)[m_context.sheet().tileset].name;
        for (const int index : m_context.sheet().indices)
            rule.tiles.push_back({{index}});
        if (duplicates && m_context.tileRule())
            rule = *m_context.tileRule();
        rule.seed = unusedRuleSeed(level);
        rearrange(
            tr("Add rule"), [&](TileRules& rules, RulePlace place) { return insertRule(rules, place, rule); }, true);
    }

    Workbench m_bench;
    EditContext& m_context;
    QComboBox* m_layers = nullptr;
    RuleTree* m_model = nullptr;
    QTreeView* m_view = nullptr;
    QWidget* m_buttons = nullptr;
    Form* m_ruleForm = nullptr;
    Form* m_groupForm = nullptr;
    RulePlace m_place;
    bool m_isFollowing = false;
};

} // namespace

const PanelFactory kTileRulesPanel = kFactoryOf<TileRulesPanel>;

} // namespace tilestep
