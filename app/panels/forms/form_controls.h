#pragma once

#include "formats/strings.h"

#include <tilestep/geometry/text.h>

#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QWheelEvent>

namespace tilestep {

/// A control that leaves the wheel to the scrolling form unless it has the keyboard.
template <typename Control>
class FormControl : public Control {
public:
    FormControl()
    {
        this->setFocusPolicy(Qt::StrongFocus);
        this->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        this->setMinimumWidth(56);
    }

protected:
    void wheelEvent(QWheelEvent* event) override { this->hasFocus() ? Control::wheelEvent(event) : event->ignore(); }
};

/// Shows a few digits, and all of them while it has the keyboard. It reads numbers as level files write them.
class NumberBox final : public FormControl<QDoubleSpinBox> {
public:
    NumberBox() { setLocale(QLocale::c()); }

    [[nodiscard]] QString textFromValue(double value) const override
    {
        constexpr int kFewDecimals = 3;
        return toQt(roundedText(value, hasFocus() ? decimals() : std::min(decimals(), kFewDecimals)));
    }

protected:
    void focusInEvent(QFocusEvent* event) override
    {
        setSuffix(suffix()); // which writes the number anew
        FormControl::focusInEvent(event);
        if (event->reason() == Qt::ActiveWindowFocusReason)
            selectAll();
    }
};

} // namespace tilestep
