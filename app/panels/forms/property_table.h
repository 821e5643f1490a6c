#pragma once

#include "panels/table_model.h"

#include <tilestep/world/value.h>

class QWidget;

namespace tilestep {

/// Custom properties as rows of name, type and value. It shows what it is given, and asks for changes by signal.
class PropertyModel : public TableModel {
    Q_OBJECT

public:
    enum Column : std::uint8_t { Name, Type, Content };

    explicit PropertyModel(QObject* parent = nullptr);

    [[nodiscard]] static QStringList typeNames();

    void show(const Object& properties);
    void add();
    void remove(int row);

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void edited(const tilestep::Object& properties);
    void refused(const QString& why);

private:
    void propose(const std::vector<Object::Member>& members);

    std::vector<Object::Member> m_members;
};

[[nodiscard]] QWidget* createPropertyTable(PropertyModel* model);

} // namespace tilestep
