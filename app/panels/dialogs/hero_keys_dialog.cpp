#include "hero_keys_dialog.h"

#include "panels/widgets.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace tilestep {
namespace {

/// Shows one key of an action. Once it is clicked, the next key that is pressed becomes that.
class KeyButton final : public QPushButton {
    Q_DECLARE_TR_FUNCTIONS(KeyButton)

public:
    KeyButton(HeroKeys& keys, Action action, int slot, std::function<void()> changed)
        : m_keys(keys), m_action(action), m_slot(slot), m_changed(std::move(changed))
    {
        setCheckable(true);
        setAutoDefault(false);
        connect(this, &QPushButton::toggled, this, &KeyButton::refresh);
        refresh();
    }

    void refresh()
    {
        const int code = m_keys.keyOf(m_action, m_slot).code;
        setText(isChecked() ? tr("Press a key")
                : code == 0 ? tr("none")
                            : QKeySequence(code).toString(QKeySequence::NativeText).replace('&', "&&"));
    }

protected:
    void keyPressEvent(QKeyEvent* event) override
    {
        if (!isChecked())
            return QPushButton::keyPressEvent(event);
        if (event->key() != Qt::Key_Escape)
            m_keys.bind(m_action, m_slot,
                        event->key() == Qt::Key_Backspace ? HeroKeys::Key() : HeroKeys::Key::of(*event));
        setChecked(false);
        m_changed();
    }

    void focusOutEvent(QFocusEvent* event) override
    {
        setChecked(false);
        QPushButton::focusOutEvent(event);
    }

private:
    HeroKeys& m_keys;
    Action m_action;
    int m_slot;
    std::function<void()> m_changed;
};

} // namespace

std::optional<HeroKeys> askForHeroKeys(QWidget* parent, HeroKeys keys)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(KeyButton::tr("The Hero's Keys"));
    const std::array<QString, HeroKeys::kActions> names{KeyButton::tr("Left"), KeyButton::tr("Right"),
                                                        KeyButton::tr("Up"),   KeyButton::tr("Down"),
                                                        KeyButton::tr("Jump"), KeyButton::tr("Dash")};
    std::vector<KeyButton*> buttons;
    const auto refresh = [&buttons] { std::ranges::for_each(buttons, &KeyButton::refresh); };
    auto* grid = new QGridLayout(&dialog);
    for (int action = 0; action < HeroKeys::kActions; ++action) {
        grid->addWidget(plainLabel(names[action]), action, 0);
        for (int slot = 0; slot < HeroKeys::kKeysOfAnAction; ++slot) {
            KeyButton* button = buttons.emplace_back(new KeyButton(keys, static_cast<Action>(action), slot, refresh));
            button->setAccessibleName(KeyButton::tr("%1, key %2").arg(names[action]).arg(slot + 1));
            grid->addWidget(button, action, 1 + slot);
        }
    }
    grid->addWidget(
        plainLabel(KeyButton::tr("Click one, then press its new key, or Backspace for none. A key keeps its "
                                 "place in any keyboard layout.")),
        HeroKeys::kActions, 0, 1, -1);
    QDialogButtonBox* box = dialogButtons(&dialog);
    QObject::connect(box->addButton(QDialogButtonBox::RestoreDefaults), &QPushButton::clicked, &dialog, [&] {
        keys = {};
        refresh();
    });
    grid->addWidget(box, HeroKeys::kActions + 1, 0, 1, -1);
    return dialog.exec() == QDialog::Accepted ? std::optional(keys) : std::nullopt;
}

} // namespace tilestep
