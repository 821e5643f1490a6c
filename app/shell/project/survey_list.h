#pragma once

#include "canvas/workbench.h"

#include <QStandardItemModel>
#include <QWidget>

class QTreeView;

namespace tilestep {

/// What a survey has found, in words: the order of the keys, the softlocks and the rooms. A click opens the way to one.
/// It is hidden while there is nothing to tell.
class SurveyList : public QWidget {
    Q_OBJECT

public:
    explicit SurveyList(const Workbench& bench, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override { return {220, 200}; }

private:
    void fill();
    [[nodiscard]] QStandardItem& addHeading(const QString& text);
    void addLine(QStandardItem& heading, const QString& text, std::function<void()> open = {});
    void openLine(const QModelIndex& index);
    void showRoom(int room);

    Workbench m_bench;
    QStandardItemModel m_model;
    QTreeView* m_view;
    std::vector<std::function<void()>> m_openers;
};

} // namespace tilestep
