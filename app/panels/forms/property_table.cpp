#include "property_table.h"

#include "formats/strings.h"
#include "panels/widgets.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/json.h>

#include <QComboBox>
#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

enum PropertyType : std::uint8_t { TextType, NumberType, FlagType, JsonType };

PropertyType typeOf(const Value& value)
{
    return value.as<std::string>() ? TextType
           : value.as<Number>()    ? NumberType
           : value.as<bool>()      ? FlagType
                                   : JsonType;
}

std::string propertyText(const Value& value)
{
    return value.as<std::string>() ? *value.as<std::string>() : toJsonLine(value);
}

std::optional<Value> propertyFromText(const std::string& text, int type)
{
    if (type == TextType)
        return text;
    const auto parsed = parseJson(text);
    return parsed && (type == JsonType || typeOf(parsed->root) == type) ? std::optional(parsed->root) : std::nullopt;
}

class TypeDelegate final : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override
    {
        auto* box = new QComboBox(parent);
        box->addItems(PropertyModel::typeNames());
        return box;
    }
};

} // namespace

PropertyModel::PropertyModel(QObject* parent) : TableModel({tr("Name"), tr("Type"), tr("Value")}, parent) {}

QStringList PropertyModel::typeNames()
{
    return {tr("text"), tr("number"), tr("flag"), tr("JSON")};
}

void PropertyModel::show(const Object& properties)
{
    if (std::ranges::equal(properties, m_members))
        return;
    m_members.assign(properties.begin(), properties.end());
    refresh(m_members.size());
}

void PropertyModel::propose(const std::vector<Object::Member>& members)
{
    Object properties;
    for (const auto& [name, value] : members)
        properties.append(name, value);
    emit edited(properties);
}

void PropertyModel::add()
{
    int number = 1;
    while (std::ranges::count(m_members, concat("property", number), &Object::Member::first) > 0)
        ++number;
    auto members = m_members;
    members.emplace_back(concat("property", number), "");
    propose(members);
}

void PropertyModel::remove(int row)
{
    if (row < 0 || row >= rowCount())
        return;
    auto members = m_members;
    members.erase(members.begin() + row);
    propose(members);
}

QVariant PropertyModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || index.row() >= std::ssize(m_members))
        return {};
    const auto& [name, value] = m_members[index.row()];
    if (index.column() == Content && value.as<bool>())
        return role == Qt::CheckStateRole ? checkState(*value.as<bool>()) : QVariant();
    if (role != Qt::DisplayRole && role != Qt::EditRole)
        return {};
    return index.column() == Type ? typeNames()[typeOf(value)]
                                  : toQt(index.column() == Name ? name : propertyText(value));
}

Qt::ItemFlags PropertyModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    return TableModel::flags(index)
           | (data(index, Qt::CheckStateRole).isValid() ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool PropertyModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid())
        return false;
    auto members = m_members;
    auto& [name, content] = members[index.row()];
    const std::string text = value.toString().toStdString();
    if (role == Qt::CheckStateRole) {
        content = value.toInt() == Qt::Checked;
    } else if (index.column() == Name) {
        if (text != name && std::ranges::count(members, text, &Object::Member::first) > 0) {
            emit refused(tr("There is already a property named \"%1\".").arg(value.toString()));
            return false;
        }
        name = text;
    } else if (index.column() == Type) {
        const auto type = static_cast<int>(std::max<qsizetype>(typeNames().indexOf(value.toString()), 0));
        const auto kept = propertyFromText(propertyText(content), type);
        content = kept && typeOf(*kept) == type ? *kept : std::array<Value, 4>{"", 0, false, Array{}}[type];
    } else if (const auto parsed = propertyFromText(text, typeOf(content))) {
        content = *parsed;
    } else {
        emit refused(tr("\"%1\" is not of the type %2.").arg(value.toString(), typeNames()[typeOf(content)]));
        return false;
    }
    propose(members);
    return true;
}

QWidget* createPropertyTable(PropertyModel* model)
{
    QTreeView* view = tableView(model, PropertyModel::tr("Custom properties"),
                                [] { return PropertyModel::tr("Press + to add one."); });
    view->setItemDelegateForColumn(PropertyModel::Type, new TypeDelegate(view));
    view->header()->setSectionResizeMode(QHeaderView::Stretch);
    view->setFixedHeight(96);
    view->setEditTriggers(view->editTriggers() | QAbstractItemView::AnyKeyPressed);
    const auto addAndName = [view, model] {
        const QWidget* window = view->window();
        view->setFocus();
        model->add();
        // The edit may have replaced the form, whose new table then has the keyboard.
        if (auto* shown = qobject_cast<QTreeView*>(window->focusWidget())) {
            shown->setCurrentIndex(shown->model()->index(shown->model()->rowCount() - 1, PropertyModel::Name));
            shown->edit(shown->currentIndex());
        }
    };
    auto* table = new QWidget;
    stackIn(table,
            {view, sideBySide({smallButton(PropertyModel::tr("Add a property"), "add", addAndName),
                               smallButton(PropertyModel::tr("Remove this property"), "remove",
                                           [=] { model->remove(view->currentIndex().row()); }),
                               nullptr})},
            0);
    return table;
}

} // namespace tilestep

#include "moc_property_table.cpp"
