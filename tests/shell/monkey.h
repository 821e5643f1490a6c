#pragma once

#include "shell/main_window.h"

#include <QDir>
#include <QEventLoop>
#include <QPointer>
#include <QRandomGenerator>

#include <deque>

class QFileDialog;

namespace tilestep::test {

/// Uses the real window at random, by mouse and key events, going on inside whatever dialog or menu that opens.
///
/// It gives no random input to the two kinds of dialog that reach outside: a file dialog gets a path in its folder,
/// and the engine's gets one of our adapters.
class Monkey : public QObject {
public:
    /// How many presses each part of the window has had: docks, views, menus and dialogs, by title or name.
    using Coverage = std::map<QString, int>;

    /// Puts some files to open in `folder`. `log` is told of each action before it is done.
    Monkey(MainWindow& window, const QDir& folder, quint32 seed, Coverage& coverage,
           std::function<void(const QString&)> log);

    /// Returns with no dialog or menu open.
    void run(int actions);

    /// The parts of `window` that are missing from `coverage`.
    [[nodiscard]] static QStringList missedParts(MainWindow& window, const Coverage& coverage);

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override;

private:
    [[nodiscard]] static QWidget* popupOrDialog();
    [[nodiscard]] static QPoint heldInside(const QWindow& window, QPoint point);

    [[nodiscard]] int below(qsizetype count) { return m_random.bounded(static_cast<int>(count)); }
    [[nodiscard]] bool oneIn(int count) { return below(count) == 0; }
    template <typename T>
    [[nodiscard]] T anyOf(const QList<T>& choices)
    {
        return choices[below(choices.size())];
    }
    [[nodiscard]] Qt::KeyboardModifiers anyModifiers();
    [[nodiscard]] QPoint anyPointOf(const QWidget& widget);
    [[nodiscard]] QWidget& anyControlOf(QWidget& part);

    void takeStep();
    void paintWindows();
    void stopRunningWork();

    // Each of these plans one action, as steps.
    void planAction();
    void useWindow();
    void useDialog(QDialog& dialog);
    void useMenu(QMenu& menu);
    void usePart(QWidget& part);
    void useControl(QWidget& control);
    void useCanvas();
    void useWorld();
    void useShapes();
    void playSomeFrames();
    void openRarestDialog();
    void chooseFile(QFileDialog& dialog);
    void chooseEngine(QWidget& field);

    // Each of these adds steps. An event whose widget has gone by its turn is left out.
    void command(const QString& id);
    void command(QAction& action);
    void clickEntry(QWidget& menu, QAction& entry);
    void click(QWidget& widget, QPoint at) { drag(widget, {at}); }
    void drag(QWidget& widget, const QList<QPoint>& points, Qt::MouseButton button = Qt::LeftButton,
              Qt::KeyboardModifiers modifiers = {}, const std::function<void()>& midway = {});
    void press(QKeyCombination keys);
    void hold(QKeyCombination keys, bool down);
    void type(const QString& text);

    MainWindow& m_window;
    QDir m_folder;
    QRandomGenerator m_random;
    Coverage& m_coverage;
    std::function<void(const QString&)> m_log;
    QEventLoop m_loop;
    std::deque<std::function<void()>> m_steps;
    bool m_paints = false;
    int m_actionsLeft = 0;
    int m_waitingLevel = 0;      ///< of the event loop whose step is under way
    QPointer<QWidget> m_planned; ///< the window that was in front when the action was planned
    QString m_wantedFile;        ///< the answer to the next file dialog, if that is not left to chance
};

} // namespace tilestep::test
