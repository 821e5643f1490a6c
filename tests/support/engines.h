#pragma once

#include <QString>

namespace tilestep::test {

/// The command for tests/engines/scripted.py in one of its modes.
inline QString scriptedEngine(const QString& mode)
{
    return "python3 -E '" TILESTEP_SOURCE_DIR "/tests/engines/scripted.py' " + mode;
}

/// What --game takes for tests/engines/scripted_game.py in one of its modes.
inline QString scriptedGame(const QString& mode)
{
    return "command:python3 -E '" TILESTEP_SOURCE_DIR "/tests/engines/scripted_game.py' " + mode;
}

/// The command for one of the adapters that Tilestep ships.
inline QString adapterEngine(const QString& interpreter, const QString& file)
{
    return interpreter + " '" TILESTEP_SOURCE_DIR "/resources/adapters/" + file + "'";
}

} // namespace tilestep::test
