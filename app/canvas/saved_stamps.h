#pragma once

#include "document/edit_context.h"
#include "document/image_store.h"

#include <QAbstractListModel>

namespace tilestep {

/// The stamps that the user has kept, for any level. They are in the settings, each with what its values mean.
class SavedStamps : public QAbstractListModel {
    Q_OBJECT

public:
    SavedStamps();

    /// Keeps the current stamp. Returns false, after a notice, if it is empty or too large.
    bool add(EditContext& context, ImageStore& images);
    void remove(int row);

    /// Makes one the current stamp. The level gets the ids and sheets that it lacks for that.
    bool use(int row, EditContext& context) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    struct Entry {
        QString name;
        QImage picture;
        QVariantMap clipping;
    };

    void save() const;

    QList<Entry> m_entries;
};

} // namespace tilestep
