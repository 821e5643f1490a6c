#pragma once

#include "formats/level_file.h"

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

    /// That level with the replay in --replay, or with no inputs if there is none.
    [[nodiscard]] Result<LoadedRun> run() const;

    /// The entity in --entity, or the hero, or failing that the first that moves.
    [[nodiscard]] Result<std::optional<int>> entity(const Simulation& simulation) const;
};

/// A subcommand. An Error from `execute` is printed and becomes ExitStatus::BadInput.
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
};

[[nodiscard]] Command windowCommand();
[[nodiscard]] Command runCommand();
[[nodiscard]] Command queryCommand();
[[nodiscard]] Command infoCommand();
[[nodiscard]] Command convertCommand();
[[nodiscard]] Command renderCommand();
[[nodiscard]] Command compareCommand();

} // namespace tilestep
