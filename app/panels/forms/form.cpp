#include "form.h"

#include "form_controls.h"
#include "panels/widgets.h"
#include "property_table.h"

#include <tilestep/io/json.h>

#include <QCheckBox>
#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLabel>
#include <QScopedValueRollback>
#include <QSlider>
#include <QStringListModel>
#include <QTextDocument>
#include <QToolButton>

namespace tilestep {
namespace {

/// Offers `completions` as the user types, and enters the one that is picked.
void completeFrom(QLineEdit* edit, const Form::Get<QStringList>& completions)
{
    auto* model = new QStringListModel(edit);
    auto* completer = new QCompleter(model, edit);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    edit->setCompleter(completer);
    QObject::connect(edit, &QLineEdit::textEdited, model, [=] { model->setStringList(completions()); });
    // Queued, because the field marks the text that it takes from the completer as not modified.
    QObject::connect(
        completer, qOverload<const QString&>(&QCompleter::highlighted), edit, [edit] { edit->setModified(true); },
        Qt::QueuedConnection);
    QObject::connect(
        completer, qOverload<const QString&>(&QCompleter::activated), edit,
        [edit] {
            edit->setModified(true);
            emit edit->editingFinished();
        },
        Qt::QueuedConnection);
}

} // namespace

QString labelOf(const Setting& setting)
{
    const QString words = toQt(setting.name).replace('_', ' ');
    return setting.label.empty() ? words.left(1).toUpper() + words.mid(1) : toQt(setting.label);
}

Form::Form(QWidget* parent) : QWidget(parent), m_layout(new QFormLayout(this))
{
    m_layout->setContentsMargins(6, 4, 6, 4);
    m_layout->setVerticalSpacing(3);
    m_layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
}

QString Form::gesture() const
{
    return QString("form %1 %2").arg(reinterpret_cast<quintptr>(this)).arg(m_uses);
}

void Form::commit(const std::function<void()>& set)
{
    if (m_refreshing || m_retired)
        return;
    set();
    refresh();
}

void Form::commitAsOneStep(const std::function<void()>& set)
{
    commit(set);
    endGesture();
}

void Form::onRefresh(std::function<void()> update)
{
    const QScopedValueRollback refreshing(m_refreshing, true);
    m_updates.emplace_back(std::move(update))();
}

void Form::refresh()
{
    if (m_retired)
        return;
    const QScopedValueRollback refreshing(m_refreshing, true);
    for (const auto& update : m_updates)
        update();
}

void Form::addRow(QWidget* widget, const QString& label)
{
    if (label.isEmpty())
        return m_layout->addRow(widget);
    // A label may be the name of a user's field.
    constexpr int kWidestLabel = 130;
    auto* text = new QLabel(fontMetrics().elidedText(label, Qt::ElideMiddle, kWidestLabel));
    text->setTextFormat(Qt::PlainText);
    m_layout->addRow(text, widget);
}

QWidget* Form::explain(QWidget* control, std::string_view key, const QString& help)
{
    control->setToolTip(
        Qt::convertFromPlainText(tr("%1\nIn the file: %2").arg(help, toQt(key)).trimmed(), Qt::WhiteSpaceNormal));
    for (QWidget* field = control; field && field != this; field = field->parentWidget()) {
        if (QWidget* label = m_layout->labelForField(field))
            label->setToolTip(control->toolTip());
    }
    return control;
}

QWidget* Form::added(QWidget* control, const QString& label)
{
    addRow(control, label);
    return control;
}

QWidget* Form::addHeading(const QString& text)
{
    QLabel* label = plainLabel(text);
    QFont bold = label->font();
    bold.setBold(true);
    label->setFont(bold);
    label->setContentsMargins(0, m_layout->rowCount() > 0 ? 8 : 0, 0, 0);
    return added(label);
}

QWidget* Form::addNote(const Get<QString>& text)
{
    QLabel* label = plainLabel();
    label->setForegroundRole(QPalette::PlaceholderText);
    onRefresh([=] { label->setText(text()); });
    return added(label);
}

QWidget* Form::addText(const QString& label, const Get<QString>& get, const Set<const QString&>& set)
{
    return added(textControl(label, get, set), label);
}

QWidget* Form::textControl(const QString& name, const Get<QString>& get, const Set<const QString&>& set,
                           const Get<QStringList>& completions)
{
    auto* edit = new FormControl<QLineEdit>;
    edit->setAccessibleName(name);
    if (completions)
        completeFrom(edit, completions);
    connect(edit, &QLineEdit::editingFinished, this, [=, this] {
        if (!edit->isModified())
            return;
        edit->setModified(false);
        commitAsOneStep([&] { set(edit->text()); });
    });
    onRefresh([=] {
        if (!edit->isModified() && edit->text() != get()) {
            edit->setText(get());
            edit->setCursorPosition(0);
        }
    });
    return edit;
}

QWidget* Form::addFlag(const QString& label, const Get<bool>& get, const Set<bool>& set)
{
    QCheckBox* box = flagControl(label, get, set);
    box->setText(label);
    return added(box);
}

QCheckBox* Form::flagControl(const QString& name, const Get<bool>& get, const Set<bool>& set)
{
    auto* box = new QCheckBox;
    box->setAccessibleName(name);
    connect(box, &QCheckBox::clicked, this, [=, this](bool checked) { commitAsOneStep([&] { set(checked); }); });
    onRefresh([=] { box->setChecked(get()); });
    return box;
}

QWidget* Form::addChoice(const QString& label, const QStringList& choices, const Get<int>& get, const Set<int>& set)
{
    return added(choiceControl(label, choices, get, set), label);
}

QWidget* Form::choiceControl(const QString& name, const QStringList& choices, const Get<int>& get, const Set<int>& set)
{
    auto* box = new FormControl<QComboBox>;
    box->setAccessibleName(name);
    box->addItems(choices);
    connect(box, &QComboBox::activated, this, [=, this](int index) { commitAsOneStep([&] { set(index); }); });
    onRefresh([=] { box->setCurrentIndex(get()); });
    return box;
}

QWidget* Form::numberControl(const QString& name, const NumberRange& range, const Get<double>& get,
                             const Set<double>& set)
{
    auto* box = new NumberBox;
    box->setAccessibleName(name);
    box->setDecimals(range.whole ? 0 : 6);
    box->setRange(range.minimum, range.maximum);
    box->setSingleStep(range.maximum <= 1 && !range.whole ? 0.125 : 1);
    box->setKeyboardTracking(range.live);
    box->setSuffix(range.unit.empty() ? QString() : ' ' + toQt(range.unit));
    connect(box, &QDoubleSpinBox::valueChanged, this, [=, this](double value) { commit([&] { set(value); }); });
    connect(box, &QDoubleSpinBox::editingFinished, this, &Form::endGesture);
    onRefresh([=] {
        if (const double value = get(); std::abs(box->value() - value) > 5e-7)
            box->setValue(value);
    });
    if (range.sliderTo == 0)
        return box;

    const double step = range.sliderTo <= 1 ? 0.01 : 1;
    auto* slider = new FormControl<QSlider>;
    slider->setOrientation(Qt::Horizontal);
    slider->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    slider->setAccessibleName(tr("%1 slider").arg(name));
    slider->setRange(floorToInt(range.minimum / step), floorToInt(range.sliderTo / step));
    connect(slider, &QSlider::valueChanged, this, [=, this](int value) { commit([&] { set(value / (1 / step)); }); });
    connect(slider, &QSlider::sliderReleased, this, &Form::endGesture);
    onRefresh([=] { slider->setValue(floorToInt(get() / step + 0.5)); });
    box->setMinimumWidth(box->fontMetrics().horizontalAdvance("0000" + box->suffix()) + 28);
    slider->setMinimumWidth(32);
    return sideBySide({box, slider});
}

QWidget* Form::addNumber(const QString& label, const NumberRange& range, const Get<double>& get, const Set<double>& set)
{
    return added(numberControl(label, range, get, set), label);
}

QWidget* Form::addPair(const QString& label, const NumberRange& range, const Get<Vec2>& get, const Set<Vec2>& set)
{
    return added(pairControl(label, range, get, set), label);
}

QWidget* Form::pairControl(const QString& name, const NumberRange& range, const Get<Vec2>& get, const Set<Vec2>& set)
{
    const auto half = [&](Axis axis) {
        return numberControl(
            name + (axis == Axis::X ? " x" : " y"), range, [=] { return get()[axis]; },
            [=](double value) {
                Vec2 pair = get();
                pair[axis] = value;
                set(pair);
            });
    };
    return sideBySide({half(Axis::X), half(Axis::Y)});
}

QWidget* Form::addSetting(const Setting& setting, const Get<Object>& values, const Set<const Value&>& set)
{
    const QString label = labelOf(setting);
    QWidget* control = settingControl(label, setting, values, set, true);
    auto* flag = qobject_cast<QCheckBox*>(control);
    if (flag)
        flag->setText(label);
    return explain(added(control, flag ? QString() : label), setting.name, toQt(setting.help));
}

QWidget* Form::settingControl(const QString& name, const Setting& setting, const Get<Object>& values,
                              const Set<const Value&>& set, bool withSlider)
{
    const auto read = [setting, values](auto accessor) {
        return std::invoke(accessor, Settings({&setting, 1}, values()), setting.name);
    };
    const auto value = [setting, values] { return Value(Settings({&setting, 1}, values()).value(setting.name)); };
    QWidget* control = nullptr;
    switch (setting.kind) {
    case Setting::Kind::Number:
    case Setting::Kind::Integer: {
        const double typical = std::max(
            {setting.fallback.as<Number>()->value, setting.whenTrue.value_or(0), read(&Settings::number), 4.0});
        const NumberRange range{setting.minimum,
                                setting.maximum,
                                setting.kind == Setting::Kind::Integer,
                                false,
                                withSlider ? std::min(3 * typical, setting.maximum) : 0,
                                setting.unit};
        control = numberControl(
            name, range, [read] { return read(&Settings::number); }, set);
        break;
    }
    case Setting::Kind::Flag:
        control = flagControl(
            name, [read] { return read(&Settings::flag); }, set);
        break;
    case Setting::Kind::Point:
        control = pairControl(
            name, {.minimum = -limits::kCoordinate, .unit = setting.unit}, [read] { return read(&Settings::point); },
            set);
        break;
    case Setting::Kind::Choice: {
        const QStringList choices = toQtList(setting.choices);
        control = choiceControl(
            name, choices, [=] { return static_cast<int>(choices.indexOf(toQt(*value().as<std::string>()))); },
            [=](int index) { set(choices[index].toStdString()); });
        break;
    }
    case Setting::Kind::Points:
        control = textControl(
            name, [value] { return toQt(toJsonLine(value())); },
            [=, this](const QString& text) {
                const auto parsed = parseJson(text.toStdString());
                if (const auto checked = parsed ? setting.check(parsed->root) : parsed.error(); checked)
                    set(parsed->root);
                else
                    emit refused(toQt(checked.error().message()));
            });
        break;
    }
    return explain(control, setting.name, toQt(setting.help));
}

ShapeEditor* Form::addShapeEditor(const Set<const Shape&>& set)
{
    auto* editor = new ShapeEditor;
    connect(editor, &ShapeEditor::edited, this, [=, this](const Shape& shape) { commit([&] { set(shape); }); });
    connect(editor, &ShapeEditor::dragEnded, this, &Form::endGesture);
    addRow(editor);
    return editor;
}

QWidget* Form::addProperties(const Get<Object>& get, const Set<const Object&>& set)
{
    QWidget* heading = addHeading(tr("Custom properties"));
    auto* model = new PropertyModel(this);
    connect(model, &PropertyModel::refused, this, &Form::refused);
    connect(model, &PropertyModel::edited, this,
            [=, this](const Object& properties) { commitAsOneStep([&] { set(properties); }); });
    onRefresh([=] { model->show(get()); });
    addRow(createPropertyTable(model));
    return heading;
}

void Form::markOverride(QWidget* control, const QString& resetName, const Get<bool>& isOverridden,
                        const std::function<void()>& reset)
{
    QWidget* label = qobject_cast<QCheckBox*>(control) && !m_layout->labelForField(control)
                         ? control
                         : m_layout->labelForField(control);
    QToolButton* button = smallButton(resetName, "undo", [this, reset] { commitAsOneStep(reset); });
    button->setToolTip(tr("Overrides the type. Click to follow the type again."));
    button->setIconSize({12, 12});
    QSizePolicy policy = button->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    button->setSizePolicy(policy);
    QWidget* row = sideBySide({});
    delete m_layout->replaceWidget(control, row);
    auto* layout = static_cast<QBoxLayout*>(row->layout());
    layout->addWidget(control, 1);
    layout->addWidget(button, 0, Qt::AlignBottom);
    onRefresh([=] {
        const bool isMarked = isOverridden();
        button->setVisible(isMarked);
        if (label) {
            QFont font = label->font();
            font.setBold(isMarked);
            label->setFont(font);
        }
    });
}

} // namespace tilestep

#include "moc_form.cpp"
