#include "rule_tree.h"

#include "rule_pictures.h"
#include "tools/long_work.h"

#include <QIcon>

namespace tilestep {

void editTileRules(EditContext& context, const QString& text, std::function<void(TileRules&)> change,
                   const QString& gesture)
{
    if (const auto layer = context.ruleLayer())
        editWithProgress(
            context.document(), text,
            [layer, change = std::move(change)](Level& level) { change(level.layers.edit()[*layer].rules->edit()); },
            gesture);
}

RuleTree::RuleTree(const Workbench& bench, QObject* parent) : QAbstractItemModel(parent), m_bench(bench)
{
    connect(&bench.context, &EditContext::changed, this, [this] { follow(); });
    connect(&bench.images, &ImageStore::changed, this, [this] { refreshRows(); });
    follow();
}

void RuleTree::follow()
{
    const auto layer = m_bench.context.ruleLayer();
    const Shared<TileRules> rules = layer ? *(*m_bench.level().layers)[*layer].rules : Shared<TileRules>();
    const auto countOf = [](const TileRuleGroup& group) { return group.rules.size(); };
    const bool hasOtherSheets = std::exchange(m_sheets, m_bench.level().tilesets) != m_sheets;
    if (!std::ranges::equal(rules->groups, m_rules->groups, {}, countOf, countOf)) {
        beginResetModel();
        m_rules = rules;
        endResetModel();
    } else if (std::exchange(m_rules, rules) != rules || hasOtherSheets) {
        refreshRows();
    }
}

void RuleTree::refreshRows()
{
    for (int group = 0; group < std::ssize(m_rules->groups); ++group) {
        emit dataChanged(indexOf({group}), indexOf({group}));
        if (const int count = rowCount(indexOf({group})); count > 0)
            emit dataChanged(indexOf({group, 0}), indexOf({group, count - 1}));
    }
}

// A rule's index holds one more than its group's row, and a group's holds 0.

RulePlace RuleTree::placeOf(const QModelIndex& index)
{
    return index.internalId() == 0 ? RulePlace{index.row()}
                                   : RulePlace{static_cast<int>(index.internalId()) - 1, index.row()};
}

QModelIndex RuleTree::indexOf(RulePlace place) const
{
    const QModelIndex group = index(place.group, 0, {});
    return place.rule < 0 || !group.isValid() ? group : index(place.rule, 0, group);
}

QModelIndex RuleTree::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, static_cast<quintptr>(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex RuleTree::parent(const QModelIndex& child) const
{
    return child.isValid() && child.internalId() != 0 ? createIndex(placeOf(child).group, 0) : QModelIndex();
}

int RuleTree::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid())
        return static_cast<int>(m_rules->groups.size());
    return parent.internalId() == 0 ? static_cast<int>(m_rules->groups[parent.row()].rules.size()) : 0;
}

QString RuleTree::textOf(const TileRuleGroup& group) const
{
    const auto broken = std::ranges::count_if(
        group.rules, [this](const TileRule& rule) { return faultOf(m_bench.level(), rule).has_value(); });
    return toQt(group.name) + (broken == 0 ? QString() : tr(" (%1 broken)").arg(broken));
}

QString RuleTree::textOf(const TileRule& rule) const
{
    if (const auto fault = faultOf(m_bench.level(), rule))
        return tr("Broken: %1").arg(toQt(*fault));
    QStringList parts{labelOfTest(m_bench.level().map, rule.pattern[rule.pattern.size() / 2])};
    if (rule.tiles.size() > 1)
        parts << tr("%1 choices").arg(rule.tiles.size());
    if (rule.chance < 1)
        parts << tr("%1%").arg(rule.chance * 100);
    if (rule.modulo != Cell{1, 1})
        parts << tr("every %1 × %2").arg(rule.modulo.col).arg(rule.modulo.row);
    if (rule.noise)
        parts << tr("in patches");
    if (rule.flipsX || rule.flipsY)
        parts << tr("mirrored");
    if (!rule.stops)
        parts << tr("stacks");
    return parts.join(", ");
}

QVariant RuleTree::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const RulePlace place = placeOf(index);
    const TileRuleGroup& group = m_rules->groups[place.group];
    const TileRule* rule = place.rule < 0 ? nullptr : &group.rules[place.rule];
    switch (role) {
    case Qt::DisplayRole: return rule ? textOf(*rule) : textOf(group);
    case Qt::CheckStateRole: return (rule ? rule->enabled : group.enabled) ? Qt::Checked : Qt::Unchecked;
    case Qt::DecorationRole:
        return rule ? QIcon(QPixmap::fromImage(pictureOfRule(m_bench.level(), m_bench.images, *rule, 2 * kPictureSide)))
                    : QVariant();
    case Qt::ForegroundRole: return rule && faultOf(m_bench.level(), *rule) ? QColor(214, 62, 48) : QVariant();
    default: return {};
    }
}

Qt::ItemFlags RuleTree::flags(const QModelIndex& index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
}

bool RuleTree::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole)
        return false;
    editTileRules(m_bench.context, tr("Switch rule"),
                  [place = placeOf(index), isOn = value.toInt() == Qt::Checked](TileRules& rules) {
                      TileRuleGroup& group = rules.groups[place.group];
                      (place.rule < 0 ? group.enabled : group.rules[place.rule].enabled) = isOn;
                  });
    return true;
}

} // namespace tilestep
