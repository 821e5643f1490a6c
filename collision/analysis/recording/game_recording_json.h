#pragma once

#include "game_recording.h"

#include <filesystem>
#include <unordered_map>

namespace tilestep {

/// Reads a recording, a JSON line for each frame, as it is being written. What `tilestep run` prints is a recording
/// too. An error's place names the line, and the frames before that are kept.
class GameRecordingReader {
public:
    explicit GameRecordingReader(const Rules& rules) { m_recording.actions = rules.actions; }

    /// Takes the next bytes, which may end anywhere.
    [[nodiscard]] Result<> read(std::string_view bytes);

    /// There are no more. A last line that was cut off is left out with a warning.
    [[nodiscard]] Result<> finish();

    [[nodiscard]] int frames() const { return static_cast<int>(m_recording.frames.size()); }

    /// Of the whole lines so far.
    [[nodiscard]] GameRecording recording() const;

private:
    [[nodiscard]] Result<> readLine(std::string line);
    void readFrame(const Field& line);
    void checkSequence(const Field& number);
    void addInput(const GameFrame& frame);
    void addTracks(const GameFramePtr& frame, const Field& line);
    void warnOnce(const std::string& sentence);

    GameRecording m_recording;
    std::unordered_map<std::string_view, std::size_t> m_tracks;
    Misspellings m_misspellings;
    std::string m_unfinished; ///< the bytes after the last line's end
    int m_line = 0;
    std::optional<Error> m_cutOff; ///< of a line that is forgiven if it turns out to be the last
    int m_cutOffLine = 0;
    std::optional<std::int64_t> m_offset; ///< from our frame numbers to the game's
};

[[nodiscard]] Result<GameRecording> gameRecordingFromJson(std::string_view text, const Rules& rules = Rules::builtIn());

/// A pipe is read until it is closed.
[[nodiscard]] Result<GameRecording> loadGameRecording(const std::filesystem::path& path, const Rules& rules);

} // namespace tilestep
