#include "application.h"

#include "panels/widgets.h"

#include <QScopedValueRollback>

namespace tilestep {

bool Application::notify(QObject* receiver, QEvent* event)
{
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::bad_alloc&) {
    } catch (const std::length_error&) {
    }
    QMetaObject::invokeMethod(this, &Application::reportLackOfMemory, Qt::QueuedConnection);
    return true;
}

void Application::reportLackOfMemory()
{
    if (m_isReporting)
        return;
    const QScopedValueRollback reporting(m_isReporting, true);
    showMessage(activeWindow(), QMessageBox::Critical,
                tr("There was not enough memory for that. Save your work, and close what you do not need."));
}

} // namespace tilestep
