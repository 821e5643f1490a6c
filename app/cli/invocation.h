#pragma once

#include "document/project/project_files.h"
#include "engine/engine.h"
#include "engine/game/game_choice.h"
#include "formats/input_files.h"
#include "formats/level_file.h"
#include "tools/catalog.h"

#include <tilestep/sim/replay.h>

#include <QCommandLineParser>

#include <iostream>

namespace tilestep {

/// A level with a replay's frame rate, ready to run from the replay's start.
struct LoadedRun {
    Simulation simulation;
    Replay replay;
    State start;
    InputFiles inputs;
};

/// One use of a subcommand: its parsed arguments and its streams.
struct Invocation {
    /// What a run is loaded for. Looking never steps it, and judging needs nothing but the detectors' findings.
    enum class Purpose : std::uint8_t { Looking, Playing, Judging };

    const Catalog& catalog;
    const QCommandLineParser& arguments;
    std::istream& in;
    std::ostream& out;
    std::ostream& err;
    std::vector<std::string>& warnings; ///< held back, so that a command which fails prints only why

    [[nodiscard]] QString positional(int index) const { return arguments.positionalArguments().value(index); }

    /// An option's whole number, or `fallback` if it was not given.
    [[nodiscard]] Result<int> number(const QString& option, int fallback, int minimum, int maximum) const;

    /// The index of an option's value among its choices, or 0 if it was not given.
    [[nodiscard]] Result<int> choice(const QCommandLineOption& option) const;

    /// What levelOptions() say.
    [[nodiscard]] Result<ReadOptions> readOptions() const;

    /// The level in a positional argument. What its reader warns of joins `warnings`.
    [[nodiscard]] Result<OpenedLevel> level(int index = 0) const;

    /// The project in a positional argument, if that is one. What its reader warns of joins `warnings`.
    [[nodiscard]] Result<std::optional<OpenedProject>> project(int index = 0) const;

    /// The replay in --replay, or one with no inputs if there is none. What its reader warns of joins `warnings`.
    [[nodiscard]] Result<Replay> replay() const;

    /// The level with replay(). With --engine, that is in charge of the input-driven entity, and with --game the game
    /// is in charge of all. Stepping may then throw EngineFailure. A pile of solid entities is refused unless the
    /// caller is only looking.
    [[nodiscard]] Result<LoadedRun> run(Purpose purpose = Purpose::Playing) const;

    /// As run(), whatever --engine says, except that an engine is given one level and never a project.
    [[nodiscard]] Result<LoadedRun> builtInRun(bool steps = true) const;

    /// As run(), with a game. Its first notes are printed at once, and later ones join `warnings`.
    [[nodiscard]] Result<LoadedRun> gameRun(const GameChoice& choice, Purpose purpose) const;

    /// What gameOptions() say. Absent if there is no game.
    [[nodiscard]] Result<std::optional<GameChoice>> game() const;

    /// --engine and --engine-timeout. Null if there is no engine.
    [[nodiscard]] Result<std::shared_ptr<Engine>> engine() const;

    /// The entity in --entity, or the hero, or failing that the first that moves. It is one of `simulation`'s room.
    [[nodiscard]] Result<std::optional<int>> entity(const Simulation& simulation) const;

    /// The files that the arguments name for reading, and those that `opened`, the level, names in turn.
    [[nodiscard]] InputFiles inputs(const OpenedLevel& opened) const;

    /// Prints the one with --json, and otherwise the other.
    void print(const Object& json, const std::string& text) const;

    void warn(const QString& file, const std::vector<std::string>& sentences) const;

    /// Moves the warnings so far to `err`.
    void printWarnings() const;
};

} // namespace tilestep
