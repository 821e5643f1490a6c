#pragma once

#include <QList>
#include <QString>

#include <functional>
#include <optional>

class QWidget;

// The questions that come before another program is run. Each answer is remembered, and is absent if the user cancels.

namespace tilestep {

/// Something that could be typed in the dialog, and why.
struct Suggestion {
    QString text;
    QString reason;
};

[[nodiscard]] std::optional<QString> askForEngineCommand(QWidget* parent);

/// As the options --game, --entity and --keys, and $GODOT.
struct GameAnswer {
    QString game;
    QString entity;
    QString keys;
    QString godot;
};

/// `found` are the games near the level in `levelPath`, and `godot` is the program if there is one. `check` says what
/// is wrong with an answer, or nothing.
[[nodiscard]] std::optional<GameAnswer> askForGame(QWidget* parent, const QString& levelPath,
                                                   const QList<Suggestion>& found, const QString& godot,
                                                   const std::function<QString(const GameAnswer&)>& check);

} // namespace tilestep
