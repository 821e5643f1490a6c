#pragma once

#include <QApplication>

namespace tilestep {

/// Turns running out of memory, in whatever the user has set off, into a message. An edit changes a copy of the level,
/// so the level is then as it was.
class Application final : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

private:
    void reportLackOfMemory();

    bool m_isReporting = false;
};

} // namespace tilestep
