#include "help.h"

namespace tilestep {
namespace {

/// How one shell asks for each kind of value.
struct ValueSyntax {
    QString file;
    QString folder;
    QString choices; ///< with %1 for the words
    QString other;

    [[nodiscard]] QString of(const QCommandLineOption& option) const
    {
        if (const QStringList words = choicesOf(option); !words.empty())
            return choices.arg(words.join(' '));
        return option.valueName() == "FILE" ? file : option.valueName() == "DIR" ? folder : other;
    }
};

QString shellQuoted(QString text)
{
    return '\'' + text.replace('\'', "'\\''") + '\'';
}

QString subcommandNames(const Catalog& catalog)
{
    QStringList names;
    for (const Command& command : subcommands(catalog))
        names << command.name;
    return names.join(' ');
}

/// The arms of a shell's `case` over the first argument, with the window as the default.
QString caseArms(const Catalog& catalog, QString (*bodyOf)(const Catalog&, const Command&))
{
    std::vector<Command> commands = subcommands(catalog);
    commands.push_back(windowCommand());
    QString arms;
    for (const Command& command : commands)
        arms += QString("    %1)\n%2        ;;\n")
                    .arg(command.name.isEmpty() ? "*" : command.name, bodyOf(catalog, command));
    return arms;
}

QString bashArm(const Catalog& catalog, const Command& command)
{
    const ValueSyntax syntax{"offer=(-f)", "offer=(-d)", "offer=(-W '%1')", "return"};
    QStringList names;
    QString values;
    for (const QCommandLineOption& option : command.allOptions(catalog)) {
        names << "--" + option.names().last();
        if (!option.valueName().isEmpty())
            values += QString("        %1) %2 ;;\n").arg(names.last(), syntax.of(option));
    }
    return QString("        options='%1'\n        case $previous in\n%2        esac\n").arg(names.join(' '), values);
}

QString zshArm(const Catalog& catalog, const Command& command)
{
    const ValueSyntax syntax{"_files", "_files -/", "(%1)", " "};
    QString text = command.name.isEmpty() ? "        _arguments '1: :_tilestep_first' \\\n"
                                          : "        shift words && (( CURRENT-- ))\n        _arguments \\\n";
    for (const QCommandLineOption& option : command.allOptions(catalog)) {
        QString spec = QString("*--%1[%2]").arg(option.names().last(), option.description().replace(']', "\\]"));
        if (!option.valueName().isEmpty())
            spec += QString(":%1:%2").arg(option.valueName(), syntax.of(option));
        text += "            " + shellQuoted(spec) + " \\\n";
    }
    return text + "            '*:file:_files'\n";
}

QString fishLines(const Catalog& catalog, const Command& command)
{
    const ValueSyntax syntax{" -r", " -x -a '(__fish_complete_directories)'", " -x -a '%1'", " -x"};
    const QString condition =
        command.name.isEmpty() ? "not __tilestep_runs " + subcommandNames(catalog) : "__tilestep_runs " + command.name;
    QString text;
    for (const QCommandLineOption& option : command.allOptions(catalog))
        text += QString("complete -c tilestep -n '%1' -l %2%3 -d %4\n")
                    .arg(condition, option.names().last(), option.valueName().isEmpty() ? "" : syntax.of(option),
                         shellQuoted(option.description()));
    return text;
}

} // namespace

QString bashCompletion(const Catalog& catalog)
{
    return QString(R"sh(# Completes the arguments of tilestep in bash.
_tilestep() {
    local current=$2 previous=$3 options offer=(-f)
    ((COMP_CWORD > 1)) || offer+=(-W '%1')
    case ${COMP_WORDS[1]} in
%2    esac
    [[ $current != -* ]] || offer=(-W "$options")
    [[ ${offer[0]} == -W ]] || compopt -o filenames
    local word
    COMPREPLY=()
    while IFS= read -r word; do
        COMPREPLY+=("$word")
    done < <(compgen "${offer[@]}" -- "$current")
}
complete -F _tilestep tilestep
)sh")
        .arg(subcommandNames(catalog), caseArms(catalog, bashArm));
}

QString zshCompletion(const Catalog& catalog)
{
    QString described;
    for (const Command& command : subcommands(catalog))
        described += "        " + shellQuoted(command.name + ':' + command.summary) + '\n';
    return QString(R"sh(#compdef tilestep

_tilestep_first() {
    local -a described=(
%1    )
    _describe command described
    _files
}

_tilestep_arguments() {
    case ${${words[1,CURRENT-1]}[2]} in
%2    esac
}

_tilestep_arguments
)sh")
        .arg(described, caseArms(catalog, zshArm));
}

QString fishCompletion(const Catalog& catalog)
{
    QString text = R"sh(# Completes the arguments of tilestep in fish.
function __tilestep_runs
    set -l words (commandline -opc)
    contains -- "$words[2]" $argv
end

)sh";
    for (const Command& command : subcommands(catalog))
        text += QString("complete -c tilestep -n '__tilestep_runs \"\"' -a %1 -d %2\n")
                    .arg(command.name, shellQuoted(command.summary))
                + fishLines(catalog, command);
    return text + fishLines(catalog, windowCommand());
}

} // namespace tilestep
