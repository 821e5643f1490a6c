#pragma once

#include "engine/child_process.h"

#include <tilestep/sim/rules.h>
#include <tilestep/world/value.h>

#include <QStringList>

namespace tilestep {

/// Which game the user wants played, and how.
struct GameChoice {
    enum class Kind : std::uint8_t { Godot, Pygame, Phaser, Love, Command };

    static constexpr int kDefaultTimeoutSeconds = 10;

    /// `text` is such as "godot" or "pygame:game.py". It starts nothing.
    [[nodiscard]] static Result<GameChoice> parse(const QString& text);

    Kind kind = Kind::Godot;
    QString text;
    QStringList words; ///< after the colon
    QString file;      ///< the level's, or empty if it has none
    QString godot;     ///< the program; if empty, findGodot()
    std::string entity;
    Object keys; ///< the game's name for each action that is not to be guessed

    /// For a frame. Starting may take kTimeoutsToStart times as long.
    ChildProcess::Seconds timeout{kDefaultTimeoutSeconds};
    static constexpr int kTimeoutsToStart = 6;
};

/// Reads such as "left=move_left,jump=ui_accept".
[[nodiscard]] Result<Object> parseGameKeys(const QString& text, const Rules& rules);

} // namespace tilestep
