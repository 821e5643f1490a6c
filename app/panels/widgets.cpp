#include "widgets.h"

#include "formats/image_file.h"
#include "render/icon.h"
#include "table_model.h"

#include <QAbstractSpinBox>
#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

class HintedTreeView final : public QTreeView {
public:
    HintedTreeView(QAbstractItemModel* shown, const QString& name, std::function<QString()> hint)
        : m_hint(std::move(hint))
    {
        setModel(shown);
        setAccessibleName(name);
        setMinimumHeight(48);
        setRootIsDecorated(false);
    }

protected:
    /// Where a letter would be typed into a cell, it is no shortcut.
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride && copies(*static_cast<QKeyEvent*>(event))) {
            event->accept();
            return true;
        }
        const bool takesLetters =
            event->type() == QEvent::ShortcutOverride
            && (state() == EditingState || (isForTyping() && currentIndex().flags().testFlag(Qt::ItemIsEditable)));
        const auto* key = takesLetters ? static_cast<QKeyEvent*>(event) : nullptr;
        if (!key || key->key() >= Qt::Key_Escape
            || key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
            return QTreeView::event(event);
        event->accept();
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (copies(*event))
            QGuiApplication::clipboard()->setText(currentIndex().data(kCopiedRole).toString());
        else
            QTreeView::keyPressEvent(event);
    }

    /// Tab goes along the row.
    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override
    {
        if (isForTyping() && (action == MoveNext || action == MovePrevious))
            return currentIndex().siblingAtColumn(currentIndex().column() + (action == MoveNext ? 1 : -1));
        return QTreeView::moveCursor(action, modifiers);
    }

    void paintEvent(QPaintEvent* event) override
    {
        QTreeView::paintEvent(event);
        if (model()->rowCount() > 0 || !m_hint)
            return;
        QPainter painter(viewport());
        painter.setPen(palette().color(QPalette::PlaceholderText));
        painter.drawText(viewport()->rect().adjusted(8, 4, -8, -4), Qt::AlignCenter | Qt::TextWordWrap, m_hint());
    }

    /// Without this, part of a new row can stay unpainted when its data changes again before the delayed layout.
    void reset() override
    {
        QTreeView::reset();
        viewport()->update();
    }

    void resizeEvent(QResizeEvent* event) override
    {
        QTreeView::resizeEvent(event);
        if (wordWrap())
            scheduleDelayedItemsLayout();
    }

private:
    [[nodiscard]] bool copies(const QKeyEvent& key) const
    {
        return key.matches(QKeySequence::Copy) && currentIndex().data(kCopiedRole).isValid();
    }
    [[nodiscard]] bool isForTyping() const { return editTriggers().testFlag(AnyKeyPressed); }

    std::function<QString()> m_hint;
};

/// QTreeView does not tell a delegate the width at which a row's text will wrap.
class WrappingDelegate final : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView* view) : QStyledItemDelegate(view), m_view(view) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem styled = option;
        initStyleOption(&styled, index);
        int width = m_view->viewport()->width() - 10;
        for (QModelIndex level = index; level.isValid(); level = level.parent())
            width -= level.parent().isValid() || m_view->rootIsDecorated() ? m_view->indentation() : 0;
        const QRect text =
            QFontMetrics(styled.font).boundingRect(0, 0, std::max(width, 40), 0, Qt::TextWordWrap, styled.text);
        return {width, text.height() + 6};
    }

private:
    QTreeView* m_view;
};

} // namespace

void setChoices(QComboBox* box, const QStringList& choices, int current)
{
    if (box->property("choices") != choices) {
        box->setProperty("choices", choices);
        box->clear();
        box->addItems(choices);
    }
    box->setCurrentIndex(current);
}

void finishTyping()
{
    QWidget* field = QApplication::focusWidget();
    QWidget* holder = field ? field->parentWidget() : nullptr;
    if (auto* view = qobject_cast<QAbstractItemView*>(holder ? holder->parentWidget() : nullptr)) {
        view->setFocus(); // a cell's editor enters its value as it is left
    } else if (auto* number = qobject_cast<QAbstractSpinBox*>(field)) {
        number->interpretText();
        emit number->editingFinished();
    } else if (auto* text = qobject_cast<QLineEdit*>(field)) {
        emit text->editingFinished();
    }
}

QLabel* plainLabel(const QString& text)
{
    auto* label = new QLabel(text);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    return label;
}

QToolButton* smallButton(const QString& text, const QString& iconName, const std::function<void()>& clicked)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setAccessibleName(text);
    if (!iconName.isEmpty()) {
        button->setIcon(icon(iconName));
        button->setToolTip(text);
        button->setAutoRaise(true);
    }
    QObject::connect(button, &QToolButton::pressed, button, finishTyping);
    QObject::connect(button, &QToolButton::clicked, button, clicked);
    return button;
}

QWidget* sideBySide(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(3);
    for (QWidget* widget : widgets)
        widget ? layout->addWidget(widget) : layout->addStretch();
    return row;
}

void stackIn(QWidget* panel, std::initializer_list<QWidget*> widgets, int stretching)
{
    auto* layout = new QVBoxLayout(panel);
    layout->setContentsMargins(3, 3, 3, 3);
    layout->setSpacing(3);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, layout->count() == stretching ? 1 : 0);
}

QTreeView* tableView(QAbstractItemModel* model, const QString& name, const std::function<QString()>& emptyHint)
{
    auto* view = new HintedTreeView(model, name, emptyHint);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    return view;
}

QTreeView* sentenceView(QAbstractItemModel* model, const QString& name, const std::function<QString()>& emptyHint)
{
    auto* view = new HintedTreeView(model, name, emptyHint);
    view->setHeaderHidden(true);
    view->setWordWrap(true);
    view->setIndentation(12);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view->setItemDelegate(new WrappingDelegate(view));
    return view;
}

QDialogButtonBox* dialogButtons(QDialog* dialog)
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, finishTyping);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    return buttons;
}

QMessageBox::StandardButton showMessage(QWidget* parent, QMessageBox::Icon kind, const QString& text,
                                        QMessageBox::StandardButtons buttons,
                                        const std::map<QMessageBox::StandardButton, QString>& labels)
{
    QMessageBox box(kind, "Tilestep", text, buttons, parent);
    box.setTextFormat(Qt::PlainText);
    for (const auto& [button, label] : labels)
        box.button(button)->setText(label);
    for (const auto harmless : {QMessageBox::Cancel, QMessageBox::Open, QMessageBox::Save}) {
        if (buttons.testFlag(harmless))
            box.setDefaultButton(harmless);
    }
    return static_cast<QMessageBox::StandardButton>(box.exec());
}

void showWarnings(QWidget* parent, const QString& path, const std::vector<std::string>& warnings)
{
    constexpr qsizetype kMostLines = 12;
    const QStringList lines = QStringList{QFileInfo(path).fileName() + ':'} + toQtList(warnings);
    if (!warnings.empty())
        showMessage(parent, QMessageBox::Warning, lines.mid(0, kMostLines).join('\n'));
}

void showError(QWidget* parent, const Error& error)
{
    showMessage(parent, QMessageBox::Critical, QString::fromStdString(error.message()));
}

QString askForImage(QWidget* parent, const QString& title, const QString& near)
{
    const QString patterns = "*." + imageExtensions().join(" *.");
    return QFileDialog::getOpenFileName(parent, title, QFileInfo(near).path(),
                                        QFileDialog::tr("Images (%1)").arg(patterns));
}

} // namespace tilestep
