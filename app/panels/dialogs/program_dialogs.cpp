#include "program_dialogs.h"

#include "panels/widgets.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QDialog>
#include <QDialogButtonBox>
#include <QDir>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QStandardItemModel>
#include <QTreeView>

namespace tilestep {
namespace {

/// Asks for a command, with a list of some to choose from or to go by.
class ProgramDialog final : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ProgramDialog)

public:
    ProgramDialog(QWidget* parent, const QString& title, const QString& introduction) : QDialog(parent)
    {
        setWindowTitle(title);
        setMinimumWidth(680);
        m_form->addRow(plainLabel(introduction));
    }

    QLineEdit* addField(const QString& label, const QString& name, const QString& text, const QString& hint)
    {
        auto* field = new QLineEdit(text);
        field->setAccessibleName(name);
        field->setPlaceholderText(hint);
        m_form->addRow(label, field);
        return field;
    }

    /// Choosing one puts it in `field`.
    void addSuggestions(const QList<Suggestion>& suggestions, QLineEdit* field)
    {
        for (const Suggestion& suggestion : suggestions) {
            const QList row{new QStandardItem(suggestion.text), new QStandardItem(suggestion.reason)};
            for (QStandardItem* item : row)
                item->setEditable(false);
            m_suggestions.appendRow(row);
        }
        QTreeView* view = tableView(&m_suggestions, tr("Suggestions"));
        view->setHeaderHidden(true);
        view->setTextElideMode(Qt::ElideMiddle);
        view->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
        view->setFixedHeight((std::min(m_suggestions.rowCount(), 10) + 1) * view->sizeHintForRow(0));
        view->setFocusPolicy(Qt::ClickFocus);
        connect(view->selectionModel(), &QItemSelectionModel::currentRowChanged, field,
                [field](const QModelIndex& index) { field->setText(index.siblingAtColumn(0).data().toString()); });
        m_form->addRow(view);
        field->selectAll();
    }

    /// It stays open for as long as `mistake` has something to say.
    [[nodiscard]] bool ask(std::function<QString()> mistake = {})
    {
        m_mistake = std::move(mistake);
        m_form->addRow(m_message);
        m_form->addRow(dialogButtons(this));
        return exec() == Accepted;
    }

    void accept() override
    {
        m_message->setText(m_mistake ? m_mistake() : QString());
        if (m_message->text().isEmpty())
            QDialog::accept();
    }

private:
    QFormLayout* m_form = new QFormLayout(this);
    QLabel* m_message = plainLabel();
    QStandardItemModel m_suggestions;
    std::function<QString()> m_mistake;
};

} // namespace

std::optional<QString> askForEngineCommand(QWidget* parent)
{
    ProgramDialog dialog(parent, ProgramDialog::tr("Use My Engine"),
                         ProgramDialog::tr("A program that answers the query protocol will move the entity that input "
                                           "drives. It starts in %1, without a shell.")
                             .arg(QDir::currentPath()));
    QLineEdit* command = dialog.addField(ProgramDialog::tr("&Command"), ProgramDialog::tr("Engine command"),
                                         QSettings().value("engine/command").toString(), "python3 engine.py");
    dialog.addSuggestions(
        {{"python3 engine.py", ProgramDialog::tr("Example: your copy of the Python adapter")},
         {"node engine.js", ProgramDialog::tr("Example: your copy of the JavaScript adapter")},
         {"lua engine.lua", ProgramDialog::tr("Example: your copy of the Lua adapter")},
         {"node phaser/engine.js", ProgramDialog::tr("Example: the adapter for Phaser's Arcade physics")},
         {"lua love/engine.lua", ProgramDialog::tr("Example: the adapter for bump.lua")},
         {'"' + QCoreApplication::applicationFilePath() + "\" query",
          ProgramDialog::tr("Tilestep itself, to try it out")}},
        command);
    if (!dialog.ask())
        return std::nullopt;
    QSettings().setValue("engine/command", command->text());
    return command->text();
}

std::optional<GameAnswer> askForGame(QWidget* parent, const QString& levelPath, const QList<Suggestion>& found,
                                     const QString& godot, const std::function<QString(const GameAnswer&)>& check)
{
    QSettings general;
    QSettings ofLevel;
    ofLevel.beginGroup("game/" + QCryptographicHash::hash(levelPath.toUtf8(), QCryptographicHash::Sha1).toHex());

    ProgramDialog dialog(parent, ProgramDialog::tr("Play My Game"),
                         ProgramDialog::tr("Your game runs unchanged and with no window, and you play it here, over "
                                           "the map. Paths are from %1.")
                             .arg(QDir::currentPath()));
    QLineEdit* game = dialog.addField(ProgramDialog::tr("&Game"), ProgramDialog::tr("Game"),
                                      ofLevel.value("game", found.value(0).text).toString(), "pygame:game.py");
    dialog.addSuggestions(
        found
            + QList<Suggestion>{{"godot:my_game/level.tscn", ProgramDialog::tr("Example: a Godot scene")},
                                {"pygame:game.py", ProgramDialog::tr("Example: a pygame script")},
                                {"phaser:index.html", ProgramDialog::tr("Example: a Phaser page")},
                                {"love:my_game", ProgramDialog::tr("Example: a LÖVE folder")},
                                {"command:./my_game --tilestep", ProgramDialog::tr("Example: any other engine")}},
        game);
    QLineEdit* entity = dialog.addField(ProgramDialog::tr("&Hero"), ProgramDialog::tr("Hero"),
                                        ofLevel.value("entity").toString(), ProgramDialog::tr("guessed, or its name"));
    QLineEdit* keys =
        dialog.addField(ProgramDialog::tr("&Keys"), ProgramDialog::tr("Keys"), ofLevel.value("keys").toString(),
                        ProgramDialog::tr("guessed, or such as left=move_left,jump=ui_accept"));
    QLineEdit* program = dialog.addField(
        ProgramDialog::tr("Godot &program"), ProgramDialog::tr("Godot program"), general.value("game/godot").toString(),
        godot.isEmpty() ? ProgramDialog::tr("not on the path; only a Godot game needs it") : godot);
    const auto answer = [&] {
        return GameAnswer{game->text(), entity->text().trimmed(), keys->text(), program->text().trimmed()};
    };
    if (!dialog.ask([&] { return check(answer()); }))
        return std::nullopt;
    ofLevel.setValue("game", game->text());
    ofLevel.setValue("entity", entity->text());
    ofLevel.setValue("keys", keys->text());
    general.setValue("game/godot", program->text());
    return answer();
}

} // namespace tilestep
