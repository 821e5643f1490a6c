#pragma once

#include <tilestep/sim/replay.h>

#include <filesystem>

namespace tilestep {

inline constexpr int kReplayFormatVersion = 1;

/// `rules` names the keys. `warnings`, if given, is set to a sentence for each JSON key that looks like a misspelling.
[[nodiscard]] Result<Replay> replayFromJson(std::string text, const Rules& rules = Rules::builtIn(),
                                            std::vector<std::string>* warnings = nullptr);
[[nodiscard]] Result<Replay> loadReplay(const std::filesystem::path& path, const Rules& rules = Rules::builtIn(),
                                        std::vector<std::string>* warnings = nullptr);

[[nodiscard]] std::string replayToJson(const Replay& replay, const Rules& rules = Rules::builtIn());
[[nodiscard]] Result<> saveReplay(const std::filesystem::path& path, const Replay& replay,
                                  const Rules& rules = Rules::builtIn());

/// One frame of a run as a line of JSON, without its line end: `frame`, `entities` and `events`.
[[nodiscard]] std::string frameToJson(const Simulation& simulation, const State& state, std::span<const Event> events);

/// The same with the events of `report`, among which each rule that fired is one.
[[nodiscard]] std::string reportedFrameToJson(const Simulation& simulation, const State& state,
                                              const FrameReport& report);

} // namespace tilestep
