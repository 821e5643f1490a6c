#pragma once

#include "formats/strings.h"

#include <QMessageBox>

#include <functional>
#include <map>

class QAbstractItemModel;

class QComboBox;
class QDialogButtonBox;
class QLabel;
class QToolButton;
class QTreeView;

// The small parts that panels and dialogs are made of.

namespace tilestep {

/// Each of `items` as text, or what `nameOf` gives for it.
template <typename Items, typename NameOf = std::identity>
[[nodiscard]] QStringList toQtList(const Items& items, NameOf nameOf = {})
{
    QStringList list;
    for (const auto& item : items)
        list << toQt(std::invoke(nameOf, item));
    return list;
}

/// Fills a combo box anew only if its choices differ, so that an open list stays as it is.
void setChoices(QComboBox* box, const QStringList& choices, int current);

/// Enters what has been typed in the field or table cell that has the keyboard. Whatever acts without taking the
/// keyboard, such as a shortcut or a tool button, calls this first.
void finishTyping();

/// A label that wraps and never reads its text as markup.
[[nodiscard]] QLabel* plainLabel(const QString& text = {});

/// A button that shows an icon, or its text if `iconName` is empty.
[[nodiscard]] QToolButton* smallButton(const QString& text, const QString& iconName,
                                       const std::function<void()>& clicked);

/// Widgets side by side. A null one is stretch.
[[nodiscard]] QWidget* sideBySide(std::initializer_list<QWidget*> widgets);

/// Stacks widgets in a panel, with narrow margins. The one at `stretching` takes the spare height.
void stackIn(QWidget* panel, std::initializer_list<QWidget*> widgets, int stretching);

/// A flat table whose first column stretches. While it has no rows it shows `emptyHint`.
[[nodiscard]] QTreeView* tableView(QAbstractItemModel* model, const QString& name,
                                   const std::function<QString()>& emptyHint = {});

/// A list of sentences, which wrap. While it has no rows it shows `emptyHint`.
[[nodiscard]] QTreeView* sentenceView(QAbstractItemModel* model, const QString& name,
                                      const std::function<QString()>& emptyHint);

/// OK and Cancel, connected to the dialog.
[[nodiscard]] QDialogButtonBox* dialogButtons(QDialog* dialog);

/// A modal message that is never read as markup. Returns the button that was pressed. `labels` renames buttons.
/// Return presses Save or Open if there is one, and otherwise Cancel.
QMessageBox::StandardButton showMessage(QWidget* parent, QMessageBox::Icon kind, const QString& text,
                                        QMessageBox::StandardButtons buttons = QMessageBox::Ok,
                                        const std::map<QMessageBox::StandardButton, QString>& labels = {});
/// Does nothing if there are none.
void showWarnings(QWidget* parent, const QString& path, const std::vector<std::string>& warnings);

void showError(QWidget* parent, const Error& error);

/// Asks for an image file. Empty if the user cancels.
[[nodiscard]] QString askForImage(QWidget* parent, const QString& title, const QString& near);

} // namespace tilestep
