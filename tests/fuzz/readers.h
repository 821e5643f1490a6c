#pragma once

#include <string>

// Each of these gives any bytes to one reader. A refusal is fine. What a reader accepts must also survive a save, a few
// frames and an export, and the program aborts if it does not.

namespace tilestep::test {

void fuzzLevel(const std::string& bytes);
void fuzzReplay(const std::string& bytes);
void fuzzQuery(const std::string& bytes);
void fuzzTmx(const std::string& bytes);
void fuzzTmj(const std::string& bytes);
void fuzzLdtk(const std::string& bytes);
void fuzzGodot(const std::string& bytes);
void fuzzTable(const std::string& bytes);
void fuzzText(const std::string& bytes);
void fuzzImage(const std::string& bytes);

} // namespace tilestep::test
