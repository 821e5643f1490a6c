#include "document/edits/presets.h"
#include "document/search_index.h"
#include "menus.h"
#include "panels/table_model.h"
#include "panels/widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QHeaderView>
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

/// The commands whose titles have all the words of a filter, and with a document, what can be found in that too.
class CommandModel final : public TableModel {
    Q_DECLARE_TR_FUNCTIONS(CommandModel)

public:
    /// One of the two is null.
    struct Line {
        QAction* action = nullptr;
        const SearchIndex::Entry* found = nullptr;
    };

    CommandModel(const ActionRegistry& actions, const Document* document, QObject* parent)
        : TableModel({tr("Command"), tr("Shortcut")}, parent), m_actions(actions), m_document(document)
    {
        filter({});
    }

    void filter(const QString& text)
    {
        const QStringList words = text.split(' ', Qt::SkipEmptyParts);
        m_shown.clear();
        for (QAction* action : m_actions.all()) {
            const QString title = ActionRegistry::titleOf(action);
            if ((action->isVisible() || !m_document) && std::ranges::all_of(words, [&](const QString& word) {
                    return title.contains(word, Qt::CaseInsensitive);
                }))
                m_shown.push_back({action});
        }
        const auto leading =
            std::stable_partition(m_shown.begin(), m_shown.end(),
                                  [&](const Line& line) {
                                      return line.action->iconText().startsWith(text.trimmed(), Qt::CaseInsensitive);
                                  })
            - m_shown.begin();
        if (m_document && !words.empty()) {
            const auto matches = (m_index ? *m_index : m_index.emplace(*m_document)).find(text);
            const auto commands = std::ssize(m_shown);
            for (const SearchIndex::Entry* entry : matches.entries)
                m_shown.push_back({.found = entry});
            // A thing of exactly that name goes before the commands that only contain it.
            std::rotate(m_shown.begin() + leading, m_shown.begin() + commands,
                        m_shown.begin() + commands + matches.exactCount);
        }
        refresh(m_shown.size());
    }

    [[nodiscard]] Line lineAt(const QModelIndex& index) const
    {
        return index.isValid() && index.row() < std::ssize(m_shown) ? m_shown[index.row()] : Line();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const auto [action, found] = lineAt(index);
        if ((!action && !found) || role != Qt::DisplayRole)
            return {};
        if (found)
            return index.column() == 0 ? found->title : found->detail;
        return index.column() == 0 ? ActionRegistry::titleOf(action)
                                   : QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText);
    }

private:
    const ActionRegistry& m_actions;
    const Document* m_document;
    std::optional<SearchIndex> m_index; ///< made at the first word
    std::vector<Line> m_shown;
};

/// A filter box over the list of commands. The up and down keys move through the list while typing.
class CommandDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(CommandDialog)

public:
    CommandDialog(QWidget* parent, const QString& title, const ActionRegistry& actions,
                  const Document* document = nullptr)
        : QDialog(parent), search(new QLineEdit), model(new CommandModel(actions, document, this)),
          view(tableView(model, tr("Commands"), [document] {
              return document ? tr("Nothing has those words.") : tr("No command has those words.");
          }))
    {
        setWindowTitle(title);
        resize(520, 440);
        search->setAccessibleName(tr("Search"));
        search->setPlaceholderText(document ? tr("Type the name of a command, a room, an entity, a type or an item")
                                            : tr("Type part of a command's name"));
        view->header()->setResizeContentsPrecision(0);
        view->setHeaderHidden(document != nullptr);
        auto* rows = new QVBoxLayout(this);
        rows->addWidget(search);
        rows->addWidget(view);
        view->setCurrentIndex(model->index(0, 0));
        connect(search, &QLineEdit::textChanged, this, [this](const QString& text) {
            model->filter(text);
            view->setCurrentIndex(model->index(0, 0));
        });
    }

    [[nodiscard]] QAction* current() const { return model->lineAt(view->currentIndex()).action; }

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

void showFound(const Shell& shell, const SearchIndex::Entry& found)
{
    using Kind = SearchIndex::Entry::Kind;
    Workspace& workspace = shell.workspace();
    const Workbench& bench = workspace.bench();
    // The file may have been read again while the list was open.
    if (const Project* project = bench.document().project(); project && found.room < project->size())
        bench.document().showRoom(found.room);
    if (found.kind == Kind::Type)
        return bench.context.chooseType(found.name);
    workspace.showWorld(false);
    if (found.kind == Kind::Placing)
        bench.settings.choosePreset(presetOfType(found.name));
    if (!found.entity || *found.entity >= bench.level().entities.size())
        return;
    const Entity entity = bench.level().entities[*found.entity];
    bench.settings.chooseTool("entity");
    bench.context.selectNothing();
    bench.context.selectEntities({entity.name});
    EditCanvas& canvas = workspace.canvas();
    if (canvas.viewport().zoom < 1)
        canvas.setZoom(1);
    if (const Box visible = canvas.viewport().visible(); !visible.contains(entity.box.centre()))
        canvas.centreOn(entity.box.centre());
}

/// Finds a command by words from its name and runs it, or finds something in the level or the project and shows it.
void searchCommands(const Shell& shell)
{
    CommandDialog dialog(&shell.window, CommandDialog::tr("Find Anything"), shell.actions,
                         &shell.workspace().document());
    QObject::connect(dialog.search, &QLineEdit::returnPressed, &dialog, &QDialog::accept);
    QObject::connect(dialog.view, &QTreeView::activated, &dialog, &QDialog::accept);
    if (dialog.exec() != QDialog::Accepted)
        return;
    const auto [action, found] = dialog.model->lineAt(dialog.view->currentIndex());
    if (action)
        action->trigger();
    else if (found)
        showFound(shell, *found);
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
    shell.actions.add(menu, {"help.search", QMenu::tr("&Find Anything…"), "Ctrl+Shift+P; Ctrl+F"},
                      [shell] { searchCommands(shell); });
    shell.actions.add(menu, {"help.shortcuts", QMenu::tr("&Keyboard Shortcuts…"), "F1"},
                      [shell] { editShortcuts(&shell.window, shell.actions); });
    shell.actions.add(menu, {"help.about", QMenu::tr("&About Tilestep")}, [shell] {
        showMessage(&shell.window, QMessageBox::NoIcon,
                    QMenu::tr("Tilestep %1\nA level editor and collision debugger for 2D tile games.\nMIT licence.")
                        .arg(TILESTEP_VERSION));
    });
}

} // namespace tilestep
