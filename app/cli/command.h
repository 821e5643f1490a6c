#pragma once

#include "formats/level_file.h"
#include "playback/engine_simulation.h"

#include <QCommandLineParser>

#include <iosfwd>

namespace tilestep {

enum class ExitStatus : std::uint8_t { Fine, Findings, BadInput };

/// A level with a replay's frame rate, ready to run from the replay's start.
struct LoadedRun {
    Simulation simulation;
    Replay replay;
    State start;
};

/// One use of a subcommand: its parsed arguments and its streams.
struct Invocation {
    const QCommandLineParser& arguments;
    std::istream& in;
    std::ostream& out;
    std::ostream& err;

    [[nodiscard]] QString positional(int index) const { return arguments.positionalArguments().value(index); }

    /// An option's whole number, or `fallback` if it was not given.
    [[nodiscard]] Result<int> number(const QString& option, int fallback, int minimum, int maximum) const;

    /// The options that every command has for reading a level.
    [[nodiscard]] Result<ReadOptions> loadOptions() const;

    /// The level in the first positional argument.
    [[nodiscard]] Result<OpenedLevel> level() const;

    /// That level with the replay in --replay, or with no inputs if there is none. With --engine, that is in
    /// charge of the input-driven entity, and stepping may throw EngineFailure.
    [[nodiscard]] Result<LoadedRun> run() const;

    /// As run(), whatever --engine says.
    [[nodiscard]] Result<LoadedRun> builtInRun() const;

    /// --engine and --engine-timeout. Null if there is no engine.
    [[nodiscard]] Result<std::shared_ptr<Engine>> engine() const;

    /// The entity in --entity, or the hero, or failing that the first that moves.
    [[nodiscard]] Result<std::optional<int>> entity(const Simulation& simulation) const;
};

/// A subcommand. An Error or an EngineFailure from `execute` is printed and becomes ExitStatus::BadInput.
struct Command {
    /// How much of Qt must be running.
    enum class Needs : std::uint8_t { Nothing, Fonts, Display };

    QString name; ///< empty for the window
    QString summary;
    QStringList positionals; ///< an optional one is in brackets
    QList<QCommandLineOption> options;
    QStringList required; ///< the options that must be given
    std::function<Result<ExitStatus>(const Invocation&)> execute;
    Needs needs = Needs::Nothing;
    bool takesEngine = false; ///< it has the options that Invocation::engine() reads
};

[[nodiscard]] Command windowCommand();
[[nodiscard]] Command runCommand();
[[nodiscard]] Command queryCommand();
[[nodiscard]] Command infoCommand();
[[nodiscard]] Command convertCommand();
[[nodiscard]] Command renderCommand();
[[nodiscard]] Command compareCommand();
[[nodiscard]] Command matchCommand();
[[nodiscard]] Command checkCommand();
[[nodiscard]] Command huntCommand();
[[nodiscard]] Command reachCommand();

} // namespace tilestep
