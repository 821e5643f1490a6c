#pragma once

#include <tilestep/sim/input.h>

#include <QString>

#include <array>
#include <optional>

class QKeyEvent;

namespace tilestep {

/// The keys that steer the hero. A key is known by its place on the keyboard, whatever letter a layout gives it.
class HeroKeys {
public:
    static constexpr int kActions = static_cast<int>(Action::Dash) + 1;
    static constexpr int kKeysOfAnAction = 2;

    struct Key {
        int code = 0;      ///< a Qt::Key, or 0 for none
        quint32 place = 0; ///< a native scan code, or 0 where only the code is known

        [[nodiscard]] static Key of(const QKeyEvent& event);
        [[nodiscard]] bool isAt(Key other) const
        {
            return place != 0 && other.place != 0 ? place == other.place : code != 0 && code == other.code;
        }
    };

    /// The arrows and WASD, Space and Z, and X, as a QWERTY keyboard has them.
    HeroKeys();

    /// The usual ones, with the user's changes.
    [[nodiscard]] static HeroKeys saved();
    void save() const;

    [[nodiscard]] std::optional<Action> actionOf(Key key) const;
    [[nodiscard]] Key keyOf(Action action, int slot) const { return m_keys[static_cast<int>(action)][slot]; }

    /// Takes the key from any other action that has it.
    void bind(Action action, int slot, Key key);

private:
    std::array<std::array<Key, kKeysOfAnAction>, kActions> m_keys;
};

} // namespace tilestep
