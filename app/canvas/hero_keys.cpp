#include "hero_keys.h"

#include <QKeyEvent>
#include <QSettings>

namespace tilestep {
namespace {

/// A letter, with its number among a PC keyboard's scan codes. X11 and Wayland add 8 to those, and macOS has none.
HeroKeys::Key letterAt(Qt::Key code, [[maybe_unused]] quint32 number)
{
#if defined(Q_OS_WIN)
    return {code, number};
#elif defined(Q_OS_MACOS)
    return {code};
#else
    return {code, number + 8};
#endif
}

} // namespace

HeroKeys::Key HeroKeys::Key::of(const QKeyEvent& event)
{
    return {event.key(), event.nativeScanCode() > 1 ? event.nativeScanCode() : 0};
}

HeroKeys::HeroKeys()
{
    const auto give = [this](Action action, Key first, Key second) {
        m_keys[static_cast<int>(action)] = {first, second};
    };
    give(Action::Left, {Qt::Key_Left}, letterAt(Qt::Key_A, 30));
    give(Action::Right, {Qt::Key_Right}, letterAt(Qt::Key_D, 32));
    give(Action::Up, {Qt::Key_Up}, letterAt(Qt::Key_W, 17));
    give(Action::Down, {Qt::Key_Down}, letterAt(Qt::Key_S, 31));
    give(Action::Jump, {Qt::Key_Space}, letterAt(Qt::Key_Z, 44));
    give(Action::Dash, letterAt(Qt::Key_X, 45), {});
}

HeroKeys HeroKeys::saved()
{
    HeroKeys keys;
    const QStringList texts = QSettings().value("hero_keys").toStringList();
    for (int index = 0; index < std::min<qsizetype>(texts.size(), kActions * kKeysOfAnAction); ++index)
        keys.m_keys[index / kKeysOfAnAction][index % kKeysOfAnAction] = {texts[index].section(':', 0, 0).toInt(),
                                                                         texts[index].section(':', 1).toUInt()};
    return keys;
}

void HeroKeys::save() const
{
    QStringList texts;
    for (const auto& keys : m_keys) {
        for (const Key key : keys)
            texts << QString("%1:%2").arg(key.code).arg(key.place);
    }
    QSettings().setValue("hero_keys", texts);
}

std::optional<Action> HeroKeys::actionOf(Key key) const
{
    for (int action = 0; action < kActions; ++action) {
        if (std::ranges::any_of(m_keys[action], [key](Key own) { return own.isAt(key); }))
            return static_cast<Action>(action);
    }
    return std::nullopt;
}

void HeroKeys::bind(Action action, int slot, Key key)
{
    for (auto& keys : m_keys)
        std::ranges::replace_if(
            keys, [key](Key own) { return own.isAt(key); }, Key());
    m_keys[static_cast<int>(action)][slot] = key;
}

} // namespace tilestep
