#include "main_window.h"

#include "appearance.h"
#include "panels/widgets.h"

#include <QCloseEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QThreadPool>

namespace tilestep {

MainWindow::MainWindow(const Catalog& catalog, QWidget* parent)
    : QMainWindow(parent), m_actions(*this), m_docks(*this), m_tabs(catalog, m_docks, m_settings),
      m_layouts(*this, m_docks, m_tabs), m_files(m_tabs)
{
    applyAppearance(savedAppearance());
    // Long searches must not keep a re-run or a recovery copy waiting for a thread.
    QThreadPool::globalInstance()->setMaxThreadCount(QThread::idealThreadCount() + 8);
    setWindowIcon(QIcon(":/icons/tilestep.svg"));
    setAcceptDrops(true);
    setCentralWidget(&m_tabs);

    const Shell shell{*this, m_actions, m_settings, m_docks, m_tabs, m_layouts, m_files, catalog};
    for (const auto add : {addFileMenu, addEditMenu, addMapMenu, addWorldMenu, addToolsMenu, addRunMenu, addViewMenu,
                           addHelpMenu, addToolBars, addStatusBar})
        add(shell);

    connect(&m_tabs, &LevelTabs::statusChanged, this, [this] {
        const Document& document = m_tabs.current().document();
        setWindowTitle(document.name().replace("[*]", "[*][*]") + "[*] – Tilestep");
        setWindowModified(document.isModified());
    });
    connect(qGuiApp, &QGuiApplication::commitDataRequest, this, &MainWindow::keepWork);

    constexpr QSize kRoomForFrame(10, 40); // its true size is not known until the window shows
    resize(QSize(1600, 940).boundedTo(screen()->availableSize() - kRoomForFrame));
    restoreGeometry(QSettings().value("window/geometry").toByteArray());
}

void MainWindow::start(const QStringList& paths, const ReadOptions& options, const QString& exampleName)
{
    m_files.openExample(exampleName);
    Workspace& example = m_tabs.current();
    show();
    m_layouts.start();
    m_files.offerRecovery();
    for (const QString& path : paths)
        m_files.open(path, options);
    if (m_tabs.count() > 1)
        m_tabs.discard(example);
}

void MainWindow::keepWork()
{
    finishTyping();
    std::ranges::for_each(m_tabs.openLevels().levels(), &LevelSession::keepWork);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.confirmClosingAll());
    if (event->isAccepted())
        std::ranges::for_each(m_tabs.openLevels().levels(), &LevelSession::discardUnsavedWork);
    if (!isFullScreen())
        QSettings().setValue("window/geometry", saveGeometry());
    m_layouts.save();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    // After the drop has ended, or a dialog would hold up the program that the files came from.
    QTimer::singleShot(0, this, [this, urls = event->mimeData()->urls()] {
        for (const QUrl& url : urls)
            m_files.openDropped(url.toLocalFile());
    });
    event->acceptProposedAction();
}

} // namespace tilestep

#include "moc_main_window.cpp"
