#pragma once

#include "game_recording.h"

#include <filesystem>

namespace tilestep {

/// Reads a JSON line for each frame. What `tilestep run` prints is a recording too. An error's place names the line.
/// A last line that was cut off is left out with a warning.
[[nodiscard]] Result<GameRecording> gameRecordingFromJson(std::string_view text, const Rules& rules = Rules::builtIn());
[[nodiscard]] Result<GameRecording> loadGameRecording(const std::filesystem::path& path, const Rules& rules);

} // namespace tilestep
