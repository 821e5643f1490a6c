#pragma once

#include "panels/table_model.h"
#include "playback/playback.h"

#include <tilestep/analysis/explanation.h>

#include <QStandardItemModel>

namespace tilestep {

/// The followed entity's exact state in one frame. What differs from the frame before is marked, with its old value.
class InspectorModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Field, Now, Before };

    struct Row {
        QString field;
        QString value;
        QString meaning;
    };

    explicit InspectorModel(QObject* parent = nullptr);

    void show(const Recording& recording, const FrameSnapshot& snapshot);

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    std::vector<Row> m_now;
    std::vector<Row> m_before;
};

/// The explanation of one frame, as a tree of sentences.
class WhyModel : public QStandardItemModel {
    Q_OBJECT

public:
    using QStandardItemModel::QStandardItemModel;

    void show(std::vector<Reason> reasons);

    [[nodiscard]] const Reason& reasonAt(const QModelIndex& index) const;

    /// The line of a stage, by its place among the frame's stages.
    [[nodiscard]] QModelIndex indexOfStage(int stage) const;

private:
    std::vector<Reason> m_reasons;
};

} // namespace tilestep
