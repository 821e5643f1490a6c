#pragma once

#include "invocation.h"

namespace tilestep {

enum class ExitStatus : std::uint8_t { Fine, Findings, BadInput };

/// A subcommand, or the window. An Error or an EngineFailure from `execute` is printed and becomes
/// ExitStatus::BadInput. Shells complete an option's value if its name is FILE, DIR, or choices such as "dark|light".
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
    bool takesEngine = false; ///< it has engineOptions()
    bool takesGame = false;   ///< it has gameOptions()
    bool readsLevel = true;   ///< it has levelOptions()

    /// Such as "tilestep run".
    [[nodiscard]] QString title() const;

    /// What follows the title, such as "FILE --replay FILE [OPTION...]".
    [[nodiscard]] QString usage() const;

    [[nodiscard]] QList<QCommandLineOption> allOptions(const Catalog& catalog) const;
};

[[nodiscard]] std::vector<Command> subcommands(const Catalog& catalog);
[[nodiscard]] std::optional<Command> findSubcommand(const Catalog& catalog, const QString& name);

[[nodiscard]] QList<QCommandLineOption> engineOptions();
[[nodiscard]] QList<QCommandLineOption> gameOptions();
[[nodiscard]] QCommandLineOption heroOfGameOption(); ///< for a command that has no other use for --entity
[[nodiscard]] QList<QCommandLineOption> levelOptions(const Catalog& catalog);
[[nodiscard]] QList<QCommandLineOption> generalOptions();

/// Such as "--zoom N".
[[nodiscard]] QString spellingOf(const QCommandLineOption& option);

/// Empty unless the option's value is one of a few words.
[[nodiscard]] QStringList choicesOf(const QCommandLineOption& option);

[[nodiscard]] Command windowCommand();
[[nodiscard]] Command runCommand();
[[nodiscard]] Command queryCommand();
[[nodiscard]] Command infoCommand();
[[nodiscard]] Command convertCommand(const Formats& formats);
[[nodiscard]] Command renderCommand();
[[nodiscard]] Command compareCommand();
[[nodiscard]] Command matchCommand();
[[nodiscard]] Command checkCommand();
[[nodiscard]] Command huntCommand();
[[nodiscard]] Command reachCommand();
[[nodiscard]] Command testCommand();
[[nodiscard]] Command helpCommand();

} // namespace tilestep
