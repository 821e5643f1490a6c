#include "shell_words.h"

#include <tilestep/geometry/text.h>

namespace tilestep {

Result<std::vector<std::string>> shellWords(std::string_view command)
{
    const auto isOneOf = [](char letter, std::string_view set) { return set.find(letter) != std::string_view::npos; };
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t at = 0; at < command.size(); ++at) {
        const char letter = command[at];
        if (quote == 0 && isOneOf(letter, " \t\r\n")) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true))
            words.emplace_back();
        if (letter == '\\' && quote != '\'' && at + 1 < command.size()
            && (quote == 0 || isOneOf(command[at + 1], "\"\\$`")))
            words.back() += command[++at];
        else if (quote == 0 ? isOneOf(letter, "'\"") : letter == quote)
            quote = quote == 0 ? letter : '\0';
        else
            words.back() += letter;
    }
    if (quote != 0)
        return Error{.cause = concat("the command has a ", std::string(1, quote), " that is never closed")};
    if (words.empty())
        return Error{.cause = "the command is empty"};
    return words;
}

} // namespace tilestep
