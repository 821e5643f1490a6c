#include "menus.h"
#include "panels/table_model.h"
#include "panels/widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QLineEdit>
#include <QMainWindow>
#include <QMenu>
#include <QToolButton>
#include <QTreeView>

namespace tilestep {
namespace {

/// The commands whose titles have all the words of a filter.
class CommandModel final : public TableModel {
    Q_DECLARE_TR_FUNCTIONS(CommandModel)

public:
    CommandModel(const ActionRegistry& actions, QObject* parent)
        : TableModel({tr("Command"), tr("Shortcut")}, parent), m_actions(actions)
    {
        filter({});
    }

    void filter(const QString& text)
    {
        const QStringList words = text.split(' ', Qt::SkipEmptyParts);
        m_shown = m_actions.all();
        m_shown.removeIf([&](const QAction* action) {
            return std::ranges::any_of(words, [&](const QString& word) {
                return !ActionRegistry::titleOf(action).contains(word, Qt::CaseInsensitive);
            });
        });
        std::stable_partition(m_shown.begin(), m_shown.end(), [&](const QAction* action) {
            return action->iconText().startsWith(text.trimmed(), Qt::CaseInsensitive);
        });
        refresh(m_shown.size());
    }

    [[nodiscard]] QAction* actionAt(const QModelIndex& index) const { return m_shown.value(index.row()); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const QAction* action = actionAt(index);
        if (!action || role != Qt::DisplayRole)
            return {};
        return index.column() == 0 ? ActionRegistry::titleOf(action)
                                   : QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText);
    }

private:
    const ActionRegistry& m_actions;
    QList<QAction*> m_shown;
};

/// A filter box over the list of commands. The up and down keys move through the list while typing.
class CommandDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(CommandDialog)

public:
    CommandDialog(QWidget* parent, const QString& title, const ActionRegistry& actions)
        : QDialog(parent), search(new QLineEdit), model(new CommandModel(actions, this)),
          view(tableView(model, tr("Commands"), [] { return tr("No command has those words."); }))
    {
        setWindowTitle(title);
        resize(520, 440);
        search->setAccessibleName(tr("Search"));
        search->setPlaceholderText(tr("Type part of a command's name"));
        auto* rows = new QVBoxLayout(this);
        rows->addWidget(search);
        rows->addWidget(view);
        view->setCurrentIndex(model->index(0, 0));
        connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
            model->filter(text);
            view->setCurrentIndex(model->index(0, 0));
        });
    }

    [[nodiscard]] QAction* current() const { return model->actionAt(view->currentIndex()); }

    QLineEdit* search;
    CommandModel* model;
    QTreeView* view;

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (search->hasFocus() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down))
            view->setCurrentIndex(
                model->index(std::clamp(view->currentIndex().row() + (event->key() == Qt::Key_Up ? -1 : 1), 0,
                                        std::max(model->rowCount() - 1, 0)),
                             0));
        else
            QDialog::keyPressEvent(event);
    }
};

/// Reports a single key combination at once, where QKeySequenceEdit would wait for more.
class KeyCatcher final : public QKeySequenceEdit {
public:
    std::function<void(const QKeySequence&)> caught;

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        QKeySequenceEdit::keyPressEvent(event);
        if (const QKeySequence keys = keySequence(); !keys.isEmpty()) {
            clear();
            caught(keys);
        }
    }
};

/// Finds a command by words from its name, and runs it.
void searchCommands(QWidget* parent, const ActionRegistry& actions)
{
    CommandDialog dialog(parent, CommandDialog::tr("Search Commands"), actions);
    QObject::connect(dialog.search, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(dialog.view, &QTreeView::activated, &dialog, &QDialog::accept);
    if (dialog.exec() == QDialog::Accepted && dialog.current())
        dialog.current()->trigger();
}

/// Lists every command, and lets the user change its shortcut.
void editShortcuts(QWidget* parent, ActionRegistry& actions)
{
    CommandDialog dialog(parent, CommandDialog::tr("Shortcuts"), actions);
    auto* keys = new KeyCatcher;
    keys->setAccessibleName(CommandDialog::tr("New shortcut"));
    QLabel* note = plainLabel(CommandDialog::tr("Choose a command, then press its new keys in the box."));
    const auto assign = [&](const QKeySequence& shortcut) {
        if (!dialog.current())
            return;
        const auto holder = std::ranges::find_if(actions.all(), [&](const QAction* other) {
            return other != dialog.current() && other->shortcuts().contains(shortcut);
        });
        note->setText(holder != actions.all().end()
                          ? CommandDialog::tr("Taken from \"%1\".").arg(ActionRegistry::titleOf(*holder))
                          : QString());
        actions.setShortcut(dialog.current(), shortcut);
        dialog.model->filter(dialog.search->text());
    };
    keys->caught = [&](const QKeySequence& typed) {
        assign(typed);
        dialog.view->setFocus();
    };
    const auto reset = [&] {
        actions.resetShortcuts();
        dialog.model->filter(dialog.search->text());
    };
    auto* close = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(close, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    dialog.layout()->addWidget(sideBySide({keys, smallButton(CommandDialog::tr("No shortcut"), {}, [&] { assign({}); }),
                                           smallButton(CommandDialog::tr("Reset all"), {}, reset)}));
    dialog.layout()->addWidget(note);
    dialog.layout()->addWidget(close);
    dialog.exec();
}

} // namespace

void addHelpMenu(const Shell& shell)
{
    QMenu* menu = shell.addMenu(QMenu::tr("&Help"));
    shell.actions.add(menu, {"help.search", QMenu::tr("&Search Commands…"), "Ctrl+Shift+P"},
                      [shell] { searchCommands(&shell.window, shell.actions); });
    shell.actions.add(menu, {"help.shortcuts", QMenu::tr("&Keyboard Shortcuts…"), "F1"},
                      [shell] { editShortcuts(&shell.window, shell.actions); });
    shell.actions.add(menu, {"help.about", QMenu::tr("&About Tilestep")}, [shell] {
        showMessage(&shell.window, QMessageBox::NoIcon,
                    QMenu::tr("Tilestep %1\nA level editor and collision debugger for 2D tile games.\nMIT licence.")
                        .arg(TILESTEP_VERSION));
    });
}

} // namespace tilestep
