#pragma once

#include <QAbstractTableModel>

namespace tilestep {

/// What Copy puts on the clipboard from a line, where that has more than is shown.
inline constexpr int kCopiedRole = Qt::UserRole + 100;

/// A table that is a live view of data held elsewhere. A subclass supplies data() and calls refresh() after any change.
class TableModel : public QAbstractTableModel {
public:
    TableModel(QStringList headers, QObject* parent) : QAbstractTableModel(parent), m_headers(std::move(headers)) {}

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : m_rows; }
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_headers.size());
    }
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? m_headers.value(section) : QVariant();
    }

protected:
    void refresh(std::size_t rows)
    {
        if (static_cast<int>(rows) != m_rows) {
            beginResetModel();
            m_rows = static_cast<int>(rows);
            endResetModel();
        } else if (m_rows > 0) {
            emit dataChanged(index(0, 0), index(m_rows - 1, columnCount() - 1));
        }
    }

    [[nodiscard]] static QVariant checkState(bool checked) { return checked ? Qt::Checked : Qt::Unchecked; }

private:
    QStringList m_headers;
    int m_rows = 0;
};

} // namespace tilestep
