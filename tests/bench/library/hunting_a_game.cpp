#include "bench.h"
#include "program.h"

#include <cstdlib>
#include <filesystem>
#include <future>
#include <thread>

namespace tilestep::bench {
namespace {

/// It plays the example, or a copy of the project in $TILESTEP_BENCH_GAME, whose ticks a second are
/// $TILESTEP_BENCH_TICKS.
bool huntingAGame()
{
    namespace fs = std::filesystem;
    const auto setting = [](const char* name, const char* fallback) {
        const char* value = std::getenv(name);
        return std::string(value ? value : fallback);
    };
    const std::string godot = setting("GODOT", "godot");
    const fs::path folder = fs::temp_directory_path() / "tilestep-bench-game";
    const std::string project = (folder / "project").string();
    fs::remove_all(folder);
    fs::create_directories(folder);
    fs::copy(setting("TILESTEP_BENCH_GAME", TILESTEP_GAMES "/godot"), project, fs::copy_options::recursive);
    if (!outputOf({godot, "--headless", "--path", project, "--import"})) {
        remark("Hunting a game is SKIPPED: Godot 4 is not on the path, and GODOT is not set.");
        return true;
    }

    // Starting costs the same however long the run, so the time of a run of one frame is taken off.
    constexpr int kTicksACore = 100'000;
    bool ran = true;
    const auto timeOfTicks = [](const auto& run) {
        return bestMilliseconds([&] { run(kTicksACore); }, 2) - bestMilliseconds([&] { run(1); }, 2);
    };
    for (const int cores : {1, static_cast<int>(std::thread::hardware_concurrency())}) {
        const double alone = timeOfTicks([&](int ticks) {
            std::vector<std::future<std::optional<std::string>>> games(cores);
            for (auto& game : games)
                game = std::async(std::launch::async, outputOf,
                                  std::vector<std::string>{godot, "--headless", "--fixed-fps",
                                                           setting("TILESTEP_BENCH_TICKS", "60"), "--path", project,
                                                           "--quit-after", std::to_string(ticks)});
            for (auto& game : games)
                ran = game.get() && ran;
        });
        const double hunted = timeOfTicks([&](int ticks) {
            // Findings are status 1.
            ran = outputOf({"sh", "-c", R"("$@" 2>/dev/null; [ $? -le 1 ])", "sh", TILESTEP_PROGRAM, "hunt",
                            project + "/project.godot", "--game", "godot", "--no-shrink", "--out",
                            (folder / "found").string(), "--frames", std::to_string(ticks * cores), "--threads",
                            std::to_string(cores)})
                  && ran;
        });
        report({"hunt 100,000 ticks of a Godot game on each of " + std::to_string(cores) + " cores", "ms", hunted,
                "the game alone, with no keys", alone, 0.7});
    }
    fs::remove_all(folder);
    return ran;
}

const bool kHuntingAGame = add("hunting-a-game", huntingAGame);

} // namespace
} // namespace tilestep::bench
