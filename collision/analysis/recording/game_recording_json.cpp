#include "game_recording_json.h"

#include <tilestep/geometry/text.h>
#include <tilestep/io/files.h>
#include <tilestep/io/json.h>

#include <fstream>

namespace tilestep {
namespace {

using namespace std::string_view_literals;

/// After a crash, a file system may fill what was never written with zero bytes.
constexpr std::string_view kBlankBytes = " \t\r\n\0"sv;

Result<GameRecording> readRecordingStream(std::istream& stream, const Rules& rules)
{
    GameRecordingReader reader(rules);
    for (std::array<char, 4096> block{}; stream;) {
        stream.read(block.data(), block.size());
        if (const auto read = reader.read({block.data(), static_cast<std::size_t>(stream.gcount())}); !read)
            return read.error();
    }
    const auto finished = reader.finish();
    return finished ? Result<GameRecording>(reader.recording()) : finished.error();
}

} // namespace

Result<> GameRecordingReader::read(std::string_view bytes)
{
    for (std::size_t end = bytes.find('\n'); end != std::string_view::npos; end = bytes.find('\n')) {
        m_unfinished += bytes.substr(0, end);
        bytes.remove_prefix(end + 1);
        if (auto taken = readLine(std::exchange(m_unfinished, {})); !taken)
            return taken;
    }
    m_unfinished += bytes;
    if (std::cmp_greater(m_unfinished.size(), limits::kFileBytes))
        return Error{.place = concat("line ", m_line + 1), .cause = "it does not end"};
    return {};
}

Result<> GameRecordingReader::finish()
{
    const std::size_t end = m_unfinished.find_last_not_of(kBlankBytes) + 1;
    const bool endsInZeros = m_unfinished.find('\0', end) != std::string::npos;
    if (auto taken = readLine(std::exchange(m_unfinished, {}).substr(0, end)); !taken)
        return taken;
    if (frames() == 0)
        return m_cutOff.value_or(Error{.cause = "the recording has no frames"});
    if (m_cutOff)
        warnOnce(concat("Line ", m_cutOffLine,
                        " is cut off, by a crash or because it is still being written, and is left out."));
    else if (endsInZeros)
        warnOnce("The file ends in zero bytes, as after a crash, so its last frames may be lost.");
    return {};
}

GameRecording GameRecordingReader::recording() const
{
    GameRecording copy = m_recording;
    const std::vector<std::string> misspelt = m_misspellings.warnings();
    copy.warnings.insert(copy.warnings.begin(), misspelt.begin(), misspelt.end());
    return copy;
}

Result<> GameRecordingReader::readLine(std::string line)
{
    ++m_line;
    line.resize(line.find_last_not_of(" \t\r") + 1);
    if (line.empty())
        return {};
    if (m_cutOff)
        return *m_cutOff;
    const auto parsed = parseJson(std::move(line));
    m_misspellings.setLine(m_line);
    const auto read = parsed ? guarded([&] {
        readFrame(Field(parsed->root, "", &m_misspellings));
        return true;
    })
                             : parsed.error();
    if (read)
        return {};
    constexpr std::string_view kOwnLine = "line 1, ";
    const std::string& within = read.error().place;
    Error error{.place = concat("line ", m_line, within.empty() ? "" : ", ",
                                within.substr(within.starts_with(kOwnLine) ? kOwnLine.size() : 0)),
                .cause = read.error().cause};
    if (error.cause != kJsonCutOff)
        return error;
    m_cutOff = std::move(error);
    m_cutOffLine = m_line;
    return {};
}

void GameRecordingReader::readFrame(const Field& line)
{
    if (frames() > limits::kFrames)
        line.refuse(concat("past the limit of ", limits::kFrames, " frames"));
    Members members(line);
    if (const auto number = members.find("frame"))
        checkSequence(*number);
    const auto frame = std::make_shared<const GameFrame>(readGameFrame(members));
    members.noteMisspellings();

    addTracks(frame, line);
    addInput(*frame);
    for (const std::string& note : frame->notes)
        warnOnce(note);
    if (frames() == 0)
        m_recording.fps = frame->fps;
    m_recording.frames.push_back(frame);
}

/// A dropped frame would look like one long move, and be blamed on the game's collision code.
void GameRecordingReader::checkSequence(const Field& number)
{
    const std::int64_t offset = std::int64_t{number.integer(0)} - frames();
    if (m_offset && offset != *m_offset)
        number.expected(concat(*m_offset + frames(), ", since each line is the next frame"));
    m_offset = offset;
}

void GameRecordingReader::addInput(const GameFrame& frame)
{
    std::vector<std::string>& actions = m_recording.actions;
    Input input{.axis = frame.axis};
    for (const std::string& key : frame.keys.value_or(std::vector<std::string>())) {
        const auto action = std::ranges::find(actions, key) - actions.begin();
        if (action >= Input::kMostActions) {
            warnOnce(concat("Only ", Input::kMostActions, " different keys are shown."));
            continue;
        }
        if (action == std::ssize(actions))
            actions.push_back(key);
        input.set(static_cast<Action>(action));
    }
    m_recording.hasInputs = m_recording.hasInputs || frame.axis || frame.keys;
    if (frames() > 0)
        m_recording.inputs.append(input);
}

void GameRecordingReader::addTracks(const GameFramePtr& frame, const Field& line)
{
    for (const GameFrame::Pose& pose : frame->poses) {
        if (m_tracks.size() >= limits::kEntities && !m_tracks.contains(pose.name))
            line.refuse(concat("past the limit of ", limits::kEntities, " entities"));
        const auto [entry, isNew] = m_tracks.emplace(pose.name, m_tracks.size());
        if (isNew)
            m_recording.tracks.push_back({.first = {frame, &pose}});
        GameRecording::Track& track = m_recording.tracks[entry->second];
        ++track.frames;
        track.hasDeltas = track.hasDeltas || pose.delta;
    }
}

void GameRecordingReader::warnOnce(const std::string& sentence)
{
    constexpr std::size_t kMostWarnings = 50;
    std::vector<std::string>& warnings = m_recording.warnings;
    if (warnings.size() < kMostWarnings && std::ranges::count(warnings, sentence) == 0)
        warnings.push_back(sentence);
}

Result<GameRecording> gameRecordingFromJson(std::string_view text, const Rules& rules)
{
    GameRecordingReader reader(rules);
    const auto read = reader.read(text);
    const auto finished = read ? reader.finish() : read;
    return finished ? Result<GameRecording>(reader.recording()) : finished.error();
}

Result<GameRecording> loadGameRecording(const std::filesystem::path& path, const Rules& rules)
{
    const auto read = [&]() -> Result<GameRecording> {
        if (std::error_code ignored; std::filesystem::is_fifo(path, ignored)) {
            std::ifstream pipe(path, std::ios::binary);
            return readRecordingStream(pipe, rules);
        }
        const auto text = readFile(path, opensAsJsonOrXml);
        return text ? gameRecordingFromJson(*text, rules) : text.error();
    };
    auto recording = read();
    return recording ? std::move(recording) : inFile(path, recording.error());
}

} // namespace tilestep
