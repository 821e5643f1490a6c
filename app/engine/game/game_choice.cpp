#include "game_choice.h"

#include "engine/shell_words.h"
#include "formats/strings.h"

#include <tilestep/geometry/text.h>

#include <QFileInfo>

namespace tilestep {

Result<GameChoice> GameChoice::parse(const QString& text)
{
    const qsizetype kind = QStringList{"godot", "pygame", "phaser", "love", "command"}.indexOf(
        text.section(':', 0, 0).trimmed().toLower());
    const QString rest = text.section(':', 1).trimmed();
    if (kind < 0 || (kind > 0 && rest.isEmpty()))
        return Error{.cause = "expected godot, pygame:SCRIPT, phaser:PAGE, love:FOLDER or command:COMMAND, found "
                              + inQuotes(text.toStdString())};
    GameChoice choice{.kind = static_cast<Kind>(kind), .text = text};
    if (rest.isEmpty())
        return choice;

    // A path with spaces in it needs no quotes of its own.
    const auto words = QFileInfo::exists(rest) ? QStringList{rest} : shellWords(rest);
    if (!words)
        return words.error();
    choice.words = *words;
    return choice;
}

Result<Object> parseGameKeys(const QString& text, const Rules& rules)
{
    Object keys;
    for (const QString& pair : text.trimmed().split(',', Qt::SkipEmptyParts)) {
        const std::string action = pair.section('=', 0, 0).trimmed().toStdString();
        if (!pair.contains('=') || std::ranges::count(rules.actions, action) == 0)
            return Error{.cause = concat("expected ACTION=NAME, where ACTION is one of ", commaList(rules.actions),
                                         ", found ", inQuotes(pair.toStdString()))};
        keys.set(action, pair.section('=', 1).trimmed().toStdString());
    }
    return keys;
}

} // namespace tilestep
