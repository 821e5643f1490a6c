#pragma once

#include "canvas/workbench.h"

#include <QAbstractItemModel>

namespace tilestep {

/// Changes the rules in hand, as a step that can be undone. `change` may run on another thread.
void editTileRules(EditContext& context, const QString& text, std::function<void(TileRules&)> change,
                   const QString& gesture = {});

/// The groups of the rules in hand, each with its rules under it. A tick switches one on.
class RuleTree : public QAbstractItemModel {
    Q_DECLARE_TR_FUNCTIONS(RuleTree)

public:
    static constexpr int kPictureSide = 24;

    RuleTree(const Workbench& bench, QObject* parent);

    [[nodiscard]] static RulePlace placeOf(const QModelIndex& index);
    [[nodiscard]] QModelIndex indexOf(RulePlace place) const;

    [[nodiscard]] QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void follow();
    void refreshRows();
    [[nodiscard]] QString textOf(const TileRuleGroup& group) const;
    [[nodiscard]] QString textOf(const TileRule& rule) const;

    Workbench m_bench;
    Shared<TileRules> m_rules;
    Shared<std::vector<Tileset>> m_sheets;
};

} // namespace tilestep
