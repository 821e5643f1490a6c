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
/// For these two, what follows a zero byte is the file beside it: an IntGrid layer's CSV, and the project.
void fuzzSimple(const std::string& bytes);
void fuzzOgmo(const std::string& bytes);
void fuzzFusion(const std::string& bytes);
void fuzzPico8(const std::string& bytes);
void fuzzAseprite(const std::string& bytes);
void fuzzGodot(const std::string& bytes);
void fuzzTable(const std::string& bytes);
void fuzzText(const std::string& bytes);
void fuzzImage(const std::string& bytes);
/// These three read a project of several rooms. What follows a zero byte is its side file.
void fuzzProject(const std::string& bytes);
void fuzzWorld(const std::string& bytes);
void fuzzLdtkWorld(const std::string& bytes);

} // namespace tilestep::test
