#pragma once

#include "shell/main_window.h"
#include "support/sketch.h"
#include "support/suite.h"

#include <QDialog>
#include <QMessageBox>
#include <QTemporaryDir>

namespace tilestep::test {

[[nodiscard]] inline const Catalog& usualCatalog()
{
    static const Catalog catalog;
    return catalog;
}

/// Someone at the real main window, with a mouse, a keyboard and a folder of their own. They work in the Debug layout,
/// unless the settings name another.
class User {
public:
    /// Opens the window on `level`, saved as level.json, or with none as the program starts.
    explicit User(const std::optional<Level>& level = {}, const Catalog& catalog = usualCatalog());

    /// Opens the window on a file that is there already.
    explicit User(const QString& file);
    ~User();
    Q_DISABLE_COPY_MOVE(User)

    /// Makes the window end as if it were killed, leaving whatever it has written by then.
    void willCrash() { m_crashes = true; }

    [[nodiscard]] MainWindow& window() { return m_window; }
    [[nodiscard]] Workspace& workspace() { return m_window.tabs().current(); }
    [[nodiscard]] const Level& level() { return workspace().document().level(); }
    [[nodiscard]] EditContext& context() { return workspace().bench().context; }
    [[nodiscard]] Playback& playback() { return workspace().bench().playback; }
    [[nodiscard]] const EntityState& hero() { return playback().snapshot().state.entities.front(); }
    [[nodiscard]] QString path(const QString& name) const { return m_folder.filePath(name); }

    /// A row of the collision grid, as sketch() would read it.
    [[nodiscard]] QString row(int index);

    /// The visible control with this accessible name, in the open dialog if there is one.
    template <typename Widget = QWidget>
    [[nodiscard]] Widget& find(const QString& name)
    {
        for (Widget* widget : front().findChildren<Widget*>()) {
            if (widget->accessibleName() == name && widget->isVisible())
                return *widget;
        }
        qFatal("No control named \"%s\" is showing.", qPrintable(name));
    }

    /// Every line of the view with this accessible name, its columns joined by "|".
    [[nodiscard]] QStringList linesOf(const QString& name);

    /// Keys such as "Ctrl+Z", to whatever has the keyboard.
    void press(const QString& keys);
    void type(const QString& text);
    void hold(Qt::Key key, bool down = true);

    /// Steps `frames` on with `key` held in the simulation.
    void stepHolding(Qt::Key key, int frames);

    /// Finds a command with the command search, and runs it.
    void command(const QString& words);

    void click(QWidget& widget, std::optional<QPointF> at = {}, Qt::KeyboardModifiers modifiers = {});
    void click(const QString& name) { click(find(name)); }
    void clickLine(const QString& view, const QString& text, int column = 0);
    void drag(QWidget& widget, const QList<QPointF>& points, Qt::KeyboardModifiers modifiers = {},
              Qt::MouseButton button = Qt::LeftButton);
    void hover(QWidget& widget, QPointF at);

    /// Replaces the text of a field, and stays in it.
    void fill(const QString& name, const QString& text);

    /// Replaces the text of a field and enters it.
    void enter(const QString& name, const QString& text);

    /// The middle of a cell, on the canvas.
    [[nodiscard]] QPointF onCanvas(Cell cell);
    void dragCells(Cell from, Cell to, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton);
    void clickCell(Cell cell, Qt::KeyboardModifiers modifiers = {}) { dragCells(cell, cell, modifiers); }

    // Each of these queues the answer to the next dialog that opens. A dialog that has none fails the test.
    void onDialog(std::function<void(QDialog&)> answer);
    void willChooseFile(const QString& file, int filter = 0);
    void willAnswer(QMessageBox::StandardButton button);

    /// The text of the last message that was answered.
    [[nodiscard]] const QString& lastMessage() const { return m_lastMessage; }
    [[nodiscard]] bool allDialogsCame() const { return m_answers.empty(); }

private:
    void start(const QStringList& paths);
    [[nodiscard]] QWidget& front();
    void settle();
    void answerDialog();

    QTemporaryDir m_folder;
    MainWindow m_window;
    QTimer m_dialogWatch;
    QList<std::function<void(QDialog&)>> m_answers;
    QString m_lastMessage;
    bool m_crashes = false;
};

/// Clicks an entry of the menu that is open, and so on through its submenus.
void clickThroughMenu(const QStringList& path);

/// A hero of 12 by 14 that stands in a cell.
[[nodiscard]] Entity heroIn(Cell cell, std::string controller = "platformer", std::string resolver = {});

} // namespace tilestep::test
