#pragma once

#include <QTimer>

#include <functional>

namespace tilestep {

/// Calls a function once, some time after start(). Starting it again meanwhile puts the call off.
class Delay : public QTimer {
public:
    Delay(int milliseconds, std::function<void()> call)
    {
        setSingleShot(true);
        setInterval(milliseconds);
        callOnTimeout(this, std::move(call));
    }

    void startUnlessActive()
    {
        if (!isActive())
            start();
    }
};

} // namespace tilestep
