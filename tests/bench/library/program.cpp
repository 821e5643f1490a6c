#include "program.h"

#include <cstdio>

namespace tilestep::bench {

std::optional<std::string> outputOf(const std::vector<std::string>& command)
{
    std::string line;
    for (const std::string& word : command) {
        line += " '";
        for (const char letter : word)
            line += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
        line += "'";
    }
    std::FILE* pipe = popen(line.c_str(), "r");
    if (!pipe)
        return std::nullopt;
    std::string output;
    for (int letter = std::fgetc(pipe); letter != EOF; letter = std::fgetc(pipe))
        output += static_cast<char>(letter);
    return pclose(pipe) == 0 ? std::optional(output) : std::nullopt;
}

} // namespace tilestep::bench
